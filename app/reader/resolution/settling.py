"""From the steps of a sentence to finished actions: riders are applied, and unsaid places filled in."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from app.cards.model import Tag
from app.effects.action import Action, Body, Join, Modifier
from app.effects.condition import AnyOf, Exists, Not
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import (
    THIS_CARD,
    Amount,
    Bond,
    CardFilter,
    Measure,
    Ref,
    Relation,
    Selection,
)
from app.effects.terms import DECKS, ON_FIELD, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.nouns.filters import (
    ANY_CARD,
    MONSTERS,
    all_of,
    as_monster_cards,
    both,
    bounded,
    placed,
)
from app.reader.resolution.clauses import done_by
from app.reader.resolution.materials import (
    either_step,
    gives_materials,
    made_from,
    mixed_ritual,
    ritual_paid_for,
    with_more_materials,
    with_placed_materials,
)
from app.reader.resolution.moving import zone_once_activated
from app.reader.resolution.step import Rider, Step, Such

_HAND, _DECK, _EXTRA, _MONSTER = (
    frozenset({zone}) for zone in (Zone.HAND, Zone.DECK, Zone.EXTRA, Zone.MONSTER)
)
_SPENT = frozenset({Zone.GRAVEYARD, Zone.BANISHED})
_ANYWHERE_HELD = _HAND | DECKS | {Zone.GRAVEYARD}
_LEAVES_THE_FIELD = (Done.SENT, Done.DESTROYED, Done.TRIBUTED, Done.DISCARDED, Done.USED, Done.BANISHED)
# Where a verb's cards are if the text does not say: those of the one who does it, and anyone's.
_OWN = {
    Verb.DISCARD: _HAND, Verb.TRIBUTE: _MONSTER, Verb.EXCAVATE: _DECK, Verb.SET: _HAND,
    Verb.NORMAL_SUMMON: _HAND, Verb.FLIP_SUMMON: _MONSTER,
}  # fmt: skip
_ANYONES = {
    Verb.REVEAL: _HAND, Verb.SPECIAL_SUMMON: _ANYWHERE_HELD, Verb.TAKE_CONTROL: _MONSTER,
    Verb.CHANGE_POSITION: _MONSTER, Verb.REDIRECT_ATTACK: _MONSTER,
    **dict.fromkeys((Verb.DESTROY, Verb.BANISH, Verb.SEND, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK), ON_FIELD),
    **dict.fromkeys((Verb.CHOOSE, Verb.PLACE, Verb.EQUIP, Verb.ATTACH, Verb.MOVE), ON_FIELD),
}  # fmt: skip
_NO_COUNTERS = Exists(both(THIS_CARD, bounded(Measure.COUNTERS, Relation.EQUAL, Amount(0))))
_BY_METHOD = {SummonMethod.RITUAL: _HAND, SummonMethod.PENDULUM: _HAND | _EXTRA}


def settled_steps(steps: Sequence[Action], earlier: Sequence[Action] = ()) -> tuple[Action, ...] | None:
    """`earlier` open the result, since a step may amend them. None if a rider has nothing to ride on."""
    actions = list(earlier)
    for step in steps:
        if not isinstance(step, Step):
            actions.append(step)
        elif step.rider or gives_materials(step, actions):
            if not _amend(actions, step):
                return None
        elif step.cards and isinstance(step.cards.cards, Such):
            model = next((each.cards for each in actions if each.verb is step.verb and each.cards), None)
            if model is None or step.cards.cards != Such():
                return None
            actions.append(_finished(replace(step, cards=replace(step.cards, cards=model.cards)), actions))
        elif step.join is Join.IF_NOT and actions and _takes_a_counter(actions[-1]):
            # It goes first, so that the counters are counted before one is removed.
            instead = replace(step, conditions=(_NO_COUNTERS,), join=Join.FIRST)
            actions.insert(-1, _finished(instead, actions))
        elif actions and (summon := made_from(actions[-1], step) or mixed_ritual(actions[-1], step)):
            actions[-1] = _finished(summon, actions)
        elif actions and (summon := ritual_paid_for(actions[-1], step)):
            actions[-1] = summon
        elif actions and (choice := _in_its_place(actions[-1], step, actions)):
            actions[-1] = choice
        elif step.verb is Verb.OTHER and not step.conditions:
            continue
        elif step.as_material and step.verb is not Verb.ATTACH and step.verb is not Verb.TRIBUTE:
            return None
        elif step.instead and step.join is Join.FIRST and actions and _stands_in_for(step, actions[-1]):
            actions[-1] = either_step(actions[-1], _finished(replace(step, optional=False), actions))
        else:
            if step.method is SummonMethod.RITUAL:  # "can be used to Ritual Summon" only announced it
                actions = [each for each in actions if each.method is not step.method or each.materials]
            actions.append(_finished(step, actions))
    return tuple(actions)


def _in_its_place(usual: Action, step: Step, before: Sequence[Action]) -> Action | None:
    """ "If X, draw 2 cards instead" leaves no choice, and "you can add it instead" takes the same cards."""
    if not (step.instead and step.conditions) or step.verb is Verb.APPLY:
        return None
    if step.verb is usual.verb and not step.optional:
        choice = either_step(usual, _finished(step, before))
        plain, other = choice.alternatives
        unless = Not(step.conditions[0], span=usual.span)
        return replace(
            choice, alternatives=(replace(plain, conditions=(unless,), settled=step.settled), other)
        )
    is_of_it = step.cards is not None and step.cards.cards == CardFilter(ref=Ref.PREVIOUS)
    if is_of_it and step.join is Join.FIRST and usual.cards and usual.cards.cards.ref is None:
        return either_step(usual, _finished(replace(step, cards=usual.cards, optional=False), before))
    return None


def _stands_in_for(step: Step, last: Action) -> bool:
    """What is done "instead" has the verb of the step before, or its cards, or is a whole list."""
    refs = {each.cards and each.cards.cards.ref for each in (step, last)}
    return step.verb in (last.verb, Verb.LISTED) or (step.optional and refs == {Ref.PREVIOUS})


def _takes_a_counter(action: Action) -> bool:
    is_own = action.cards is not None and action.cards.cards == THIS_CARD
    return action.verb is Verb.REMOVE_COUNTER and is_own and not action.delayed


def _amend(actions: list[Action], step: Step) -> bool:
    for index, action in reversed(list(enumerate(actions))):
        rider = step.rider
        amended = rider.amend(action, *rider.arguments) if rider else with_more_materials(action, step)
        if amended:
            actions[index] = amended
            if rider:
                actions[:index] = (_amended_with(action, each, rider) for each in actions[:index])
            return True
    return False


def _amended_with(last: Action, action: Action, rider: Rider) -> Action:
    """One clause may have made several steps, and its rider is for them all."""
    is_of_the_clause = rider.is_for_all or (action.verb, action.span) == (last.verb, last.span)
    return (rider.amend(action, *rider.arguments) if is_of_the_clause else None) or action


def _finished(action: Action, before: Sequence[Action]) -> Action:
    if not isinstance(action, Step):
        return action
    step = action
    if step.by_them:
        doers = (each.party for each in reversed(before) if each.party is not Party.YOU)
        (step,) = done_by((step,), next(doers, _asked_of(step)))
    if step.cards:
        step = _with_body(replace(step, cards=_located(step, step.cards, before)))
    if step.cards and step.cards.at_random and step.cards.cards.zones > _HAND:
        step = replace(step, cards=replace(step.cards, at_random=False), random_from=_HAND)
    if step.activates and before and before[-1].verb is Verb.CHOOSE and before[-1].cards:
        step = replace(step, to=zone_once_activated(before[-1].cards.cards))  # "take 1 Trap and activate it"
    if step.onto and step.verb in (Verb.EQUIP, Verb.ATTACH):
        step = replace(step, onto=replace(step.onto, cards=placed(step.onto.cards, _MONSTER)))
    done = Action(*astuple(step)[: len(Action.__struct_fields__)])
    choices = _sharing(done.alternatives)
    return replace(
        with_placed_materials(done),
        alternatives=tuple(_finished(each, before) for each in choices),
        followed_by=tuple(
            _finished(each, (*before, done)) for each in done.followed_by if each.verb is not Verb.OTHER
        ),
    )


def _asked_of(step: Action) -> Party:
    """After "if either player controls a monster", "they" is each of the two."""
    ways = (way for each in step.conditions if isinstance(each, AnyOf) for way in each.conditions)
    sides = {way.cards.party for way in ways if isinstance(way, Exists)}
    return Party.BOTH if sides == {Party.YOU, Party.OPPONENT} else Party.OPPONENT


def _sharing(choices: tuple[Action, ...]) -> list[Action]:
    """ "Special Summon 1 monster, or Set 1 Trap, from your hand": one place serves both."""
    named = (each.cards.cards for each in choices if each.cards and each.cards.cards.ref is None)
    source = next((cards for cards in named if cards.zones and cards.zones.isdisjoint(ON_FIELD)), None)
    takes_it = (Verb.SPECIAL_SUMMON, Verb.SET, Verb.ADD_TO_HAND, Verb.PLACE)
    return [
        replace(each, cards=replace(each.cards, cards=placed(each.cards.cards, source.zones, source.party)))
        if source and each.cards and each.verb in takes_it and not (each.cards.cards.zones or each.body)
        else each
        for each in choices
    ]


def _located(step: Step, selection: Selection, before: Sequence[Action]) -> Selection:
    cards, verb = selection.cards, step.verb
    if cards.ref is Ref.THIS and verb is Verb.DISCARD:
        return replace(selection, cards=replace(cards, zones=_HAND))
    if cards.ref is not None:
        return selection
    chosen = (each.cards.cards for each in before if each.verb is Verb.CHOOSE and each.cards)
    if cards.names and not cards.zones and any(cards.names <= it.names | it.archetypes for it in chosen):
        return replace(selection, cards=CardFilter(ref=Ref.PREVIOUS))  # old text says its name again
    shown = before[-1].cards if before and before[-1].verb is Verb.REVEAL else None
    if verb is Verb.CHOOSE and shown and shown.every and not cards.zones:  # "look at their hand and choose"
        return replace(selection, cards=placed(cards, shown.cards.zones, shown.cards.party))
    if verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON) and not cards.kinds:
        cards = as_monster_cards(replace(cards, kinds=MONSTERS.kinds))
    if step.summons_properly and step.method and step.method is not SummonMethod.PENDULUM:
        cards = both(cards, CardFilter(all_tags=frozenset({Tag(step.method)})))
    return replace(selection, cards=_placed(step, cards, before))


def _placed(step: Step, cards: CardFilter, before: Sequence[Action]) -> CardFilter:
    verb = step.verb
    if verb not in _OWN and verb not in _ANYONES:
        return cards
    if spent := where_spent(cards):
        return spent
    if verb is Verb.CHOOSE and any(tie.bond is Bond.MENTIONED_ON for tie in cards.ties):
        return placed(cards, _ANYWHERE_HELD)
    own = _BY_METHOD.get(step.method, _EXTRA) if step.summons_properly and step.method else _OWN.get(verb)
    if own or step.activates:
        is_own = not cards.zones or cards.zones <= _HAND | DECKS
        return placed(cards, own or _HAND, step.party if is_own else Party.ANY)
    summons = (each.cards.cards for each in before if each.verb is verb and each.cards and not each.glimpsed)
    first = next(summons, None) if verb is Verb.SPECIAL_SUMMON or step.instead else None
    if first and first.ref is None and Zone.NONE not in first.zones and not cards.zones:
        return placed(cards, first.zones, first.party)  # a further one comes from the same place
    return placed(cards, _ANYONES[verb])


def where_spent(cards: CardFilter) -> CardFilter | None:
    """Cards that are told by how they left the field are looked for where that took them."""
    past = next((past for past in cards.history if past.done in _LEAVES_THE_FIELD), None)
    if past is None:
        return None
    there = past.destination
    return placed(cards, there.zones, there.party) if there else placed(cards, _SPENT)


def _with_body(step: Step) -> Step:
    """A Token is described by its body; a Spell or Trap takes on the traits of its own."""
    if step.verb is not Verb.SPECIAL_SUMMON or step.cards is None:
        return step
    selection, cards, body = step.cards, step.cards.cards, step.body
    is_token = Tag.TOKEN in cards.tags and cards.ref is None
    if body is None and not is_token:
        return step
    # Its numbers say what it becomes, and ask nothing of it.
    copied = CardFilter(likenesses=cards.likenesses, bounds=cards.bounds)
    summoned_as = both(step.summoned_as or ANY_CARD, copied)
    cards = replace(cards, likenesses=(), bounds=())
    body = body or Body()
    body = replace(body, tags=body.tags | summoned_as.tags, name=min(cards.names, default=None))
    step = replace(step, body=body, summoned_as=None if summoned_as == ANY_CARD else summoned_as)
    if is_token:
        made = replace(both(cards, _described(body)), zones=frozenset({Zone.NONE}), party=Party.ANY)
        return replace(step, cards=replace(selection, cards=made, every=False))
    becomes = Modifier(Lasting.CHANGE_TRAITS, cards, traits=replace(_described(body), tags=body.tags))
    return replace(step, cards=replace(selection, cards=cards), modifiers=(becomes,))


def _described(body: Body) -> CardFilter:
    numbers = ((Measure.LEVEL, body.level), (Measure.ATK, body.atk), (Measure.DEF, body.defense))
    printed = replace(
        MONSTERS,
        all_tags=body.tags,
        types=frozenset(filter(None, [body.type])),
        attributes=frozenset(filter(None, [body.attribute])),
    )
    tests = (bounded(stat, Relation.EQUAL, Amount(value)) for stat, value in numbers if value is not None)
    return all_of((printed, *tests))
