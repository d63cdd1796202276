"""What a chain link "would destroy": only what is certain as it is activated."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import NEEDS_PREVIOUS, Action
from app.effects.condition import Compare, Condition, Exists, Unseen
from app.effects.selection import CardFilter, Measure, Ref, Selection
from app.effects.terms import DECKS, ON_FIELD, Position, Zone
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.answering.includes import agreed, ways_of
from app.engine.continuous import in_force
from app.engine.duel.records import Link
from app.engine.duel.truth import Truth, all_of, any_of, both
from app.engine.queries import conditions, groups, matching, pools
from app.engine.queries.activations import target_selections
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

_CHANCE = (Measure.HEADS, Measure.TAILS, Measure.RIGHT_CALLS)
_LEAVES_IN_PLACE = frozenset(
    {Verb.CHOOSE, Verb.REVEAL, Verb.APPLY, Verb.CHANGE_POSITION, Verb.NEGATE_ACTIVATION, Verb.NEGATE_EFFECT}
)


class _Victims(Struct, frozen=True):
    """The cards that an action chooses among."""

    cards: list[Placed]
    least: int  # how many of them it must take
    open: bool = False  # more may exist
    undisclosed: bool = False  # the choice is made, but the situation does not give it


def would_destroy(link: Link, wanted: Selection, asker: Standpoint) -> Truth:
    if link.printed_on.known is None:
        return None
    stand = in_force.resolving(asker.state, link)
    ways = map(_outcomes, ways_of(link))
    return agreed(
        [
            all_of(any_of(_each_destruction(actions, wanted, link, stand, asker)) for actions in outcomes)
            for outcomes in ways
        ]
    )


def _outcomes(actions: tuple[Action, ...]) -> list[tuple[Action, ...]]:
    """What is done on each side of a coin: destruction on both sides is certain."""
    sides = {action.conditions for action in actions if _is_left_to_chance(action)}
    if len(sides) != 2 or actions[0].verb not in WEIGHTLESS:
        return [actions]
    return [
        tuple(replace(action, conditions=()) if action.conditions == side else action for action in actions)
        for side in sides
    ]


def _is_left_to_chance(action: Action) -> bool:
    if action.glimpsed or len(action.conditions) != 1:
        return False
    condition = action.conditions[0]
    return isinstance(condition, Unseen) or (
        isinstance(condition, Compare) and condition.left.measure in _CHANCE
    )


def _each_destruction(
    actions: tuple[Action, ...], wanted: Selection, link: Link, stand: Standpoint, asker: Standpoint
) -> Iterator[Truth]:
    previous: Selection | None = None
    certain: Truth = True
    for action in actions:
        certain = both(_is_certain(action, stand), certain if action.join in NEEDS_PREVIOUS else True)
        if action.glimpsed:
            certain = True
            yield None if action.verb is Verb.DESTROY and not action.delayed else False
            continue
        possible = [
            each for each in action.alternatives if conditions.all_hold(each.conditions, stand) is not False
        ]
        if len(possible) == 1 and not action.optional:
            yield from _each_destruction((possible[0], *possible[0].followed_by), wanted, link, stand, asker)
        if action.alternatives and all(each.verb is Verb.DESTROY for each in action.alternatives):
            ways = [
                any_of(_each_destruction((each,), wanted, link, stand, asker)) for each in action.alternatives
            ]
            yield not action.optional and all(ways)
        cards = action.cards or next((each.cards for each in action.alternatives), None)
        if cards is not None and cards.cards.ref is Ref.PREVIOUS:
            cards = previous
        if action.verb is Verb.DESTROY and cards is not None and certain is not False:
            yield _may_overlap(cards.cards, wanted.cards) and both(
                certain, _takes(_victims(cards, link, stand), wanted, asker)
            )
        if action.cards or action.alternatives:
            stays = all(
                each.verb in _LEAVES_IN_PLACE or each.verb is Verb.NEGATE_SUMMON
                for each in action.alternatives or (action,)
            )
            previous = cards if stays else None


def _may_overlap(destroyed: CardFilter, wanted: CardFilter) -> bool:
    """Whatever is unlisted, an effect that destroys only Spells and Traps destroys no monster."""
    if destroyed.ref or not (destroyed.kinds and wanted.kinds):
        return True
    return not destroyed.kinds.isdisjoint(wanted.kinds) or not pools.zones_of(destroyed).isdisjoint(
        pools.zones_of(wanted) & {Zone.MONSTER}
    )


def _is_about_the_board(condition: Condition) -> bool:
    """A state that the players know now, whether or not the situation lists it."""
    if not isinstance(condition, Exists) or condition.cards.unseen:
        return False
    return condition.cards.ref in (None, Ref.THIS) and condition.cards.zones.isdisjoint(DECKS | {Zone.HAND})


def _is_certain(action: Action, stand: Standpoint) -> Truth:
    """A coin, a die or a hidden card leaves it open; a state that holds now does not."""
    if action.conditions and any(card.position is Position.SET for card in stand.targets or ()):
        return False
    later = action.delayed and (action.delayed_to is None or action.delayed_to is not stand.state.window)
    if action.optional or later:
        return False
    holds = conditions.all_hold(action.conditions, stand)
    return holds if holds is not None or all(map(_is_about_the_board, action.conditions)) else False


def _victims(selection: Selection, link: Link, stand: Standpoint) -> _Victims:
    ref = selection.cards.ref
    if ref is Ref.TARGET and link.targets is None:
        chosen = target_selections(link)
        at_risk = [matching.find(each.cards, stand) for each in chosen]
        on_field = any(not pools.zones_of(each.cards).isdisjoint(ON_FIELD) for each in chosen)
        cards = [card for pool in at_risk for card in pool.listed]
        return _Victims(
            cards, sum(each.least for each in chosen), on_field and at_risk[0].open, undisclosed=True
        )
    if ref is Ref.ACTIVATED and stand.answered and stand.answered.card_activation:
        steps = (each for action in link.effect.actions for each in (action, *action.alternatives))
        if any(each.verb is Verb.NEGATE_ACTIVATION for each in steps):
            return _Victims([], 0)
    found = matching.find(selection.cards, stand)
    cards = [stand.state.cards[card.id] for card in found.listed if stand.state.current(card)]
    if ref is None and link.card_activation:
        cards = [card for card in cards if card.id != link.card.id]
    zones = pools.zones_of(selection.cards)
    more = found.open and (not zones.isdisjoint(ON_FIELD) if selection.every else zones <= ON_FIELD)
    if selection.every or ref is not None:
        return _Victims(cards, len(cards) + more, more)
    if found.open and not zones <= ON_FIELD:
        return _Victims([], 0)
    return _Victims(cards, groups.fewest(selection, stand)[0], more)


def _takes(victims: _Victims, wanted: Selection, asker: Standpoint) -> Truth:
    """Whether enough wanted cards go, however the choice is made."""
    on_field = replace(wanted.cards, zones=pools.zones_of(wanted.cards))
    fitting = [matching.fits(on_field, card, asker, peek=True) for card in victims.cards]
    spared = fitting.count(False)
    if min(victims.least, len(fitting)) - spared >= wanted.least:
        return None if None in fitting else True
    if victims.undisclosed and len(fitting) - spared >= wanted.least:
        return None
    return (
        None
        if victims.open and (victims.least - spared >= wanted.least or victims.least > len(fitting))
        else False
    )
