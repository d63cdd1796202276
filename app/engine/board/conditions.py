"""Whether a condition holds."""

from collections.abc import Iterable

from app.effects.condition import AllOf, AnyOf, Compare, Condition, During, Exists, Not, Only
from app.effects.selection import Ref
from app.effects.terms import Party
from app.engine.board import amounts, matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.truth import Truth, all_of, any_of, both, opposite


def all_hold(conditions: Iterable[Condition], stand: Standpoint) -> Truth:
    return all_of(holds(condition, stand) for condition in conditions)


def holds(condition: Condition, stand: Standpoint) -> Truth:
    match condition:
        case Exists():
            return _exists(condition, stand)
        case Only():
            return _only(condition, stand)
        case Compare(left=left, relation=relation, right=right, margin=margin):
            return amounts.compare(
                amounts.value_of(left, stand), relation, amounts.value_of(right, stand).plus(margin)
            )
        case During():
            return _during(condition, stand)
        case Not():
            return opposite(holds(condition.condition, stand))
        case AnyOf():
            return any_of(holds(each, stand) for each in condition.conditions)
        case AllOf():
            return all_hold(condition.conditions, stand)
        case _:
            return None


def _exists(condition: Exists, stand: Standpoint) -> Truth:
    left = stand.event.card if stand.event and stand.event.destination else None
    if condition.cards.ref is Ref.THIS and condition.cards.positions and left and left.id == stand.card.id:
        # A trigger on leaving the field asks how the card last stood there.
        stood = matching.fits(condition.cards, left, stand)
        return stood if condition.least else opposite(stood)
    found = matching.find(condition.cards, stand)
    if condition.distinct_names:
        found = found.distinct_names()
    enough = found.at_least(condition.least)
    return enough if condition.most is None else both(enough, found.at_most(condition.most))


def _only(condition: Only, stand: Standpoint) -> Truth:
    found = matching.find(condition.among, stand)
    all_fit = all_of(matching.fits(condition.fits, card, stand) for card in found.sure)
    return all_of((found.at_least(1), all_fit, None if found.open or found.maybe else True))


def is_turn_of(party: Party, stand: Standpoint) -> bool:
    """In a Tag Duel a partner's turn counts as an opponent's."""
    own = stand.state.duel.turn_player == stand.seat
    return own if party is Party.YOU else not own if party is Party.OPPONENT else True


def _during(condition: During, stand: Standpoint) -> Truth:
    state = stand.state
    if condition.at_start:
        return False if state.last_chain or state.normal_summons or state.beat else None
    return (
        stand.on_side(condition.turn, state.duel.turn_player)
        and (not condition.phases or state.duel.phase in condition.phases)
        and (not condition.windows or (state.window in condition.windows and state.battle is not None))
    )
