"""Drawing cards that the situation does not name."""

from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.actions import pipeline
from app.engine.actions.proposals import Moving
from app.engine.duel.cards import stand_in
from app.engine.duel.records import Doer, Doubt
from app.engine.duel.state import State
from app.engine.ruling import Reason
from app.engine.situation import Placed, Seat

_LARGEST_DECK = 60


def draw(
    state: State, seat: Seat, count: int, doer: Doer, reason: Reason, known: list[Placed] | None = None
) -> tuple[State, list[Placed]]:
    """Stand-ins come to the hand, and any listed card of that Deck may be one of them."""
    cards = list(known or ())
    if not cards:
        listed = frozenset(
            card.id for card in state.in_zone(Zone.DECK) if card.seat == seat and not card.buried
        )
        state = state.doubting(Doubt(reason=reason, cards=listed)) if listed else state
        for _ in range(min(count, _LARGEST_DECK)):
            state, card = state.with_stand_in(stand_in(seat, Zone.DECK))
            cards.append(card)
    state = pipeline.change(state, doer, *(Moving(card, Zone.HAND, Verb.DRAW) for card in cards))
    return state, [state.cards[card.id] for card in cards]
