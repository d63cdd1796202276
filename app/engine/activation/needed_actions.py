"""Which of an effect's actions must be possible for it to be activated."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.condition import Exists
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import Measure, Ref
from app.effects.terms import Party, Zone
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.queries import conditions
from app.engine.queries.standpoint import Standpoint


def _is_restriction(action: Action) -> bool:
    needs_a_zone = action.verb is Verb.MOVE and action.to_zone is not None
    return (action.verb in WEIGHTLESS and not needs_a_zone) or (
        action.verb is Verb.APPLY
        and all(each.kind in (Lasting.CANNOT, Lasting.OTHER) for each in action.modifiers)
    )


def _binds_everyone(action: Action) -> bool:
    """A ban on both players is something to do, where one on its own player is only a price."""
    return any(each.kind is Lasting.CANNOT and each.party is Party.ANY for each in action.modifiers)


def _takes_its_like(action: Action) -> bool:
    """ "Then banish all cards with the same name" may find none."""
    return action.cards is not None and any(each.to.ref for each in action.cards.cards.likenesses)


def _boosts_your_monsters(action: Action) -> bool:
    """ "And if you do, all monsters you control gain ..." needs one to gain."""
    if action.join is not Join.IF_YOU_DO or action.cards or len(action.modifiers) != 1:
        return False
    gain = action.modifiers[0]
    is_fixed_gain = (
        gain.kind is Lasting.GAIN and gain.amount is not None and gain.amount.measure is Measure.FIXED
    )
    return is_fixed_gain and gain.cards is not None and gain.cards.party is Party.YOU and not gain.cards.ref


def _may_come_to_nothing(action: Action) -> bool:
    """Its number is that of such cards as happen to be among those that an earlier step took."""
    counted = action.amount.of if action.amount else None
    is_by_chance = counted is not None and any(
        past.this_way and past.done is Done.SENT for past in counted.history
    )
    return is_by_chance and counted is not None and bool(counted.archetypes or counted.types or counted.kinds)


def summons_in_prospect(actions: tuple[Action, ...], stand: Standpoint) -> Iterator[Action]:
    """A Special Summon that a card not yet seen will decide on, and a further Normal Summon."""
    is_unseen = False
    for action in (each for each in actions if not (each.delayed or each.optional or each.glimpsed)):
        is_yours = action.verb is Verb.SPECIAL_SUMMON and action.party is Party.YOU
        if is_yours and is_unseen and conditions.all_hold(action.conditions, stand) is not False:
            yield action
        if any(each.kind is Lasting.EXTRA_NORMAL_SUMMON for each in action.modifiers):
            yield replace(action, verb=Verb.NORMAL_SUMMON)
        is_unseen = is_unseen or action.verb in (Verb.DRAW, Verb.EXCAVATE, Verb.ROLL_DIE, Verb.TOSS_COIN)


def _is_called_for(action: Action, actions: tuple[Action, ...], stand: Standpoint) -> bool:
    """A step with a condition must be possible if that holds already and no other step would be done."""
    if not action.conditions:
        return True
    others = (it for it in actions if it is not action and not _is_restriction(it))
    is_alone = action is actions[0] and all(
        conditions.all_hold(it.conditions, stand) is False for it in others
    )
    return is_alone and not action.glimpsed and conditions.all_hold(action.conditions, stand) is True


def required_actions(actions: tuple[Action, ...], stand: Standpoint, *, stays: bool) -> Iterator[Action]:
    """`stays`: a card is being activated that remains on the field, for what it goes on doing."""
    started = False
    for action in _with_sweeps_pooled(actions):
        if _is_restriction(action):
            started = started or _binds_everyone(action)
            continue
        independent = started and action.join in (Join.FIRST, Join.ALSO, Join.AFTER_THAT)
        if independent or action.optional or action.delayed or not _is_called_for(action, actions, stand):
            return
        sweeps = action.cards.every if action.cards else action.verb is Verb.APPLY
        is_extra = (action.verb is Verb.APPLY and not _boosts_your_monsters(action)) or (
            sweeps and (action.join is Join.AND or _takes_its_like(action))
        )
        is_extra = is_extra or _may_come_to_nothing(action)
        if not (started and is_extra) and not (stays and sweeps):
            yield action if started else _from_its_zone(action)
        started = True


def _from_its_zone(action: Action) -> Action:
    """ "Declare a name; banish 1 of that card from your Deck" needs a card there to take."""
    picked = action.cards
    if picked is None or picked.cards.ref is not Ref.PREVIOUS or picked.cards.zones != {Zone.DECK}:
        return action
    return replace(action, cards=replace(picked, cards=replace(picked.cards, ref=None, unseen=False)))


def _with_sweeps_pooled(actions: tuple[Action, ...]) -> Sequence[Action]:
    """ "All X and all Y" needs only one card of either sort, and "A, also B" only one of two changes."""
    if len(actions) < 2:
        return actions
    first, second = actions[:2]
    if actions[-1].verb is Verb.LISTED and all(map(_is_a_case, actions[:-1])):  # one of them has to apply
        return (Action(verb=Verb.EITHER, alternatives=actions[:-1], span=actions[-1].span),)
    if other := next((each for each in actions[1:3] if _are_two_changes(first, each)), None):
        return (replace(first, verb=Verb.EITHER, cards=None, modifiers=(), alternatives=(first, other)),)
    sweeps = first.cards and first.cards.every and second.cards and second.cards.every
    if not sweeps or second.join is not Join.AND or second.verb is not first.verb or first.verb is Verb.APPLY:
        return actions
    pooled = replace(first, verb=Verb.EITHER, cards=None, alternatives=(first, second))
    return (pooled, *actions[2:])


def _is_a_case(action: Action) -> bool:
    """One bullet of "apply these effects, depending on" what is on the board."""
    asked = [
        it for it in action.conditions if isinstance(it, Exists) and not (it.cards.ref or it.cards.unseen)
    ]
    return bool(asked) and action.join is Join.FIRST and not (action.glimpsed or action.delayed)


def _are_two_changes(first: Action, second: Action) -> bool:
    """Both are made to cards that the player does not choose, and neither needs the other."""
    if first.verb is second.verb is Verb.DAMAGE:
        return first.span == second.span  # one sum, counted in two parts
    is_given = first.cards is None or first.cards.every or first.cards.cards.ref is not None
    return (
        first.verb in (Verb.APPLY, Verb.CHANGE_POSITION)
        and is_given
        and second.verb is Verb.APPLY
        and (second.join is Join.ALSO or (second.join is Join.FIRST and second.cards is None))
        and not (second.cards and second.cards.cards.ref is Ref.PREVIOUS)
        and not (first.optional or first.conditions or first.delayed or second.optional)
        and not (_is_restriction(first) or _is_restriction(second))
    )
