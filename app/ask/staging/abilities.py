"""What kind of thing an effect does, as far as reading a question needs to know."""

from collections.abc import Iterable, Iterator

from app.effects.action import Action, Modifier
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Ref
from app.effects.terms import ON_FIELD, Period, Zone
from app.effects.verb import Verb

_NEGATIONS = frozenset({Verb.NEGATE_ACTIVATION, Verb.NEGATE_EFFECT, Verb.NEGATE_SUMMON, Verb.NEGATE_ATTACK})
_LASTING_NEGATIONS = frozenset({Lasting.NEGATED, Lasting.NEGATE_LINKS, Lasting.NEGATE_SAME_NAME})
_BARS = _LASTING_NEGATIONS | {Lasting.CANNOT_ACTIVATE, Lasting.CANNOT, Lasting.BANISH_INSTEAD}
_REMOVALS = frozenset(
    {Verb.DESTROY, Verb.BANISH, Verb.SEND, Verb.TRIBUTE, Verb.RETURN_TO_DECK, Verb.ADD_TO_HAND}
    | {Verb.CHANGE_POSITION, Verb.TAKE_CONTROL}
)


def nested(actions: Iterable[Action]) -> Iterator[Action]:
    for action in actions:
        yield action
        yield from nested((*action.alternatives, *action.followed_by))


def actions_of(effect: Effect) -> Iterator[Action]:
    """Every bullet's and every alternative's too."""
    return nested((*effect.actions, *(action for option in effect.options for action in option.actions)))


def does(effect: Effect, *verbs: Verb) -> bool:
    return any(action.verb in verbs for action in actions_of(effect))


def left_in_force(effect: Effect) -> list[Modifier]:
    steps = (*effect.costs, *actions_of(effect))
    return [*effect.oaths, *(each for action in steps for each in action.modifiers)]


def lasting_of(effect: Effect) -> list[Modifier]:
    return [*effect.modifiers, *left_in_force(effect)]


def outlasts_the_turn(effect: Effect) -> bool:
    durations = (Duration.UNTIL, Duration.LATER, Duration.DUEL)
    is_once_only = any(limit.per not in (Period.TURN, Period.CHAIN, Period.BATTLE) for limit in effect.limits)
    return is_once_only or any(each.duration in durations for each in left_in_force(effect))


def only_lingers(effect: Effect) -> bool:
    """Whether all that it does is to leave something in force."""
    actions = list(actions_of(effect))
    return bool(actions) and all(action.verb is Verb.APPLY or action.delayed for action in actions)


def works_by_standing(known: KnownCard) -> bool:
    """As against by an activation whose effect lingers."""
    if any(effect.modifiers for effect in known.reading.effects):
        return True
    return stays_in_play(known) and not any(
        only_lingers(effect) and not effect.targets for effect in known.reading.effects
    )


def negates(effect: Effect) -> bool:
    return does(effect, *_NEGATIONS) or any(each.kind in _LASTING_NEGATIONS for each in lasting_of(effect))


def keeps_in_force(known: KnownCard, *kinds: Lasting) -> bool:
    return any(each.kind in kinds for effect in known.reading.effects for each in effect.modifiers)


def gets_in_the_way(known: KnownCard) -> bool:
    """Whether it stops other cards just by being face-up."""
    return keeps_in_force(known, *_BARS)


def only_answers_links(known: KnownCard) -> bool:
    fast = [effect for effect in known.reading.effects if effect.spell_speed > 1]
    return bool(fast) and all(effect.responses for effect in fast)


def stays_in_play(known: KnownCard) -> bool:
    lasts = any(effect.modifiers or effect.turn_count for effect in known.reading.effects)
    return known.card.is_monster or known.card.stays_on_field or lasts


def targets(effect: Effect) -> bool:
    return bool(effect.targets) or any(option.targets for option in effect.options)


def can_target(known: KnownCard) -> bool:
    return any(map(targets, known.reading.effects))


def harms(known: KnownCard) -> bool:
    """Whether it can be used on another card without having to answer an activation."""
    free = [effect for effect in known.reading.effects if effect.activates and not effect.responses]
    return any(targets(effect) or any(map(_removes, actions_of(effect))) for effect in free)


def _removes(action: Action) -> bool:
    wanted = action.cards.cards if action.cards else None
    if wanted is None or action.verb not in _REMOVALS or wanted.ref is Ref.THIS:
        return False
    return not wanted.zones or not wanted.zones.isdisjoint(ON_FIELD)


def own_triggers(known: KnownCard) -> list[Effect]:
    """The effects that wait for something to happen to the card itself."""
    return [each for each in known.reading.effects if any(one.is_about_itself for one in each.triggers)]


def summons_itself(effect: Effect) -> bool:
    summons = (each for each in actions_of(effect) if each.verb is Verb.SPECIAL_SUMMON and each.cards)
    return effect.kind is not EffectKind.ACTIVATION and any(
        each.cards is not None and each.cards.cards.ref is Ref.THIS for each in summons
    )


def tributes_itself(effect: Effect) -> bool:
    costs = (each.cards for each in effect.costs if each.verb is Verb.TRIBUTE and each.cards)
    return any(each.cards.ref is Ref.THIS for each in costs)


def is_a_hand_trap(known: KnownCard | None) -> bool:
    effects = [each for each in known.reading.effects if each.activates] if known else []
    return bool(effects) and all(each.zones == {Zone.HAND} for each in effects)
