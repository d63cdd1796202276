"""Which of an effect's actions must be possible for it to be activated."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.lasting import Lasting
from app.effects.selection import Ref
from app.effects.terms import ON_FIELD, Party, Zone
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.actions.feasibility import Check, can_do
from app.engine.actions.proposals import DESTINATIONS
from app.engine.duel.zones import ROW
from app.engine.queries import matching
from app.engine.queries.standpoint import Standpoint


def _clears_zones(action: Action) -> int:
    if action.verb not in DESTINATIONS or action.cards is None:
        return 0
    cards = action.cards.cards
    if cards.zones and cards.zones.isdisjoint(ON_FIELD):
        return 0
    return ROW if action.cards.every else action.cards.most or ROW


def _is_restriction(action: Action) -> bool:
    return action.verb in WEIGHTLESS or (
        action.verb is Verb.APPLY
        and all(each.kind in (Lasting.CANNOT, Lasting.OTHER) for each in action.modifiers)
    )


def _binds_everyone(action: Action) -> bool:
    """A ban on both players is something to do, where one on its own player is only a price."""
    return any(each.kind is Lasting.CANNOT and each.party is Party.ANY for each in action.modifiers)


def required_actions(
    costs: tuple[Action, ...], actions: tuple[Action, ...], stand: Standpoint
) -> Iterator[tuple[Action, Check]]:
    """Each action that the effect must be able to do, with whether it can."""
    freed = sum(map(_clears_zones, costs))
    fed = {DESTINATIONS.get(cost.verb) for cost in costs}
    source: frozenset[Zone] = frozenset()
    started = False
    for action in _with_sweeps_pooled(actions):
        if _is_restriction(action):
            started = started or _binds_everyone(action)
            continue
        independent = started and action.join in (Join.FIRST, Join.ALSO, Join.AFTER_THAT)
        if independent or action.optional or action.conditions or action.delayed:
            return
        if started and action.verb is Verb.APPLY:
            continue
        check = can_do(_from(source, action), stand, freed=freed)
        supplied = started and any(_takes_from(fed, each) for each in (action, *action.alternatives))
        yield action, Check(True) if supplied and check.ban is None else check
        freed += max(map(_clears_zones, (action, *action.alternatives)))
        fed |= set(map(_feeds, (action, *action.alternatives)))
        keeps_cards = action.verb in (Verb.EXCAVATE, Verb.CHOOSE, Verb.REVEAL) and action.cards
        source = action.cards.cards.zones if keeps_cards and action.cards else frozenset()
        started = True


def _with_sweeps_pooled(actions: tuple[Action, ...]) -> Sequence[Action]:
    """ "All X and all Y" needs only one card of either sort, and "A, also B" only one of two changes."""
    if len(actions) < 2:
        return actions
    first, second = actions[:2]
    if other := next((each for each in actions[1:3] if _are_two_changes(first, each)), None):
        return (replace(first, verb=Verb.EITHER, cards=None, modifiers=(), alternatives=(first, other)),)
    sweeps = first.cards and first.cards.every and second.cards and second.cards.every
    if not sweeps or second.join is not Join.AND or second.verb is not first.verb or first.verb is Verb.APPLY:
        return actions
    pooled = replace(first, verb=Verb.EITHER, cards=None, alternatives=(first, second))
    return (pooled, *actions[2:])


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


def _takes_from(zones: set[Zone | None], action: Action) -> bool:
    taken = (each.cards for each in (action.cards, action.materials) if each)
    return any(not zones.isdisjoint(matching.zones_of(cards)) for cards in taken)


def _from(source: frozenset[Zone], action: Action) -> Action:
    """Cards that were only excavated or chosen are still where they were."""
    cards = action.cards
    named_again = cards is not None and cards.cards.names and cards.cards.zones == ON_FIELD
    if not source or cards is None or not (cards.cards.ref is Ref.PREVIOUS or named_again):
        return action
    return replace(action, cards=replace(cards, cards=replace(cards.cards, zones=source)))


def _feeds(action: Action) -> Zone | None:
    if action.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.TAKE_CONTROL, Verb.CHANGE_POSITION):
        return Zone.MONSTER
    if action.verb in (Verb.SET, Verb.PLACE, Verb.EQUIP):
        return action.to or Zone.SPELL_TRAP
    return Zone.HAND if action.verb is Verb.DRAW else DESTINATIONS.get(action.verb)
