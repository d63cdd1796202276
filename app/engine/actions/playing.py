"""Putting a Spell, Trap or Pendulum Card face-up on the field as it is activated."""

from msgspec.structs import replace

from app.effects.terms import Position, Zone
from app.engine.actions import pipeline, settling
from app.engine.actions.proposals import Moving
from app.engine.duel.cards import home_zone
from app.engine.duel.records import BY_RULE
from app.engine.duel.state import State
from app.engine.situation import Placed


def show_card(state: State, card: Placed, column: int | None = None) -> State:
    if card.zone not in (Zone.HAND, Zone.SPELL_TRAP, Zone.FIELD):
        return state
    if card.zone is Zone.HAND:
        home = home_zone(card)
        old = (it for it in state.in_zone(home) if home is Zone.FIELD and it.seat == card.seat)
        state = pipeline.change(state, BY_RULE, *(Moving(each, Zone.GRAVEYARD) for each in old))
        state = settling.self_destruct(state) if home is Zone.FIELD and not state.frozen else state
        played = pipeline.change(
            state, BY_RULE, Moving(card, home, seat=card.seat, position=Position.FACE_UP)
        )
        state = replace(played, waiting=state.waiting, history=state.history)  # playing it is no event
    shown = replace(
        state.cards[card.id],
        position=Position.FACE_UP,
        since=state.beat,
        activated_turn=state.clock.number,
        column=column or card.column,
        counters=card.counters or {},
    )
    return state.with_card(shown)
