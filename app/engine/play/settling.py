"""What continuous effects do by themselves as soon as the board calls for it."""

from app.cards.model import Tag
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.engine.board import in_force
from app.engine.board.state import State
from app.engine.board.traits import has_tag
from app.engine.play import changes, recurring
from app.engine.play.changes import Doer
from app.engine.situation import Placed


def force_positions(state: State) -> State:
    for force in in_force.applying(state, Lasting.FORCED_POSITION):
        position = min(force.modifier.traits.positions if force.modifier.traits else (), default=None)
        for card in state.in_zone(Zone.MONSTER):
            can_turn = card.position is not Position.SET and not has_tag(card, Tag.LINK)
            if position and can_turn and in_force.covers(state, force, card):
                state = changes.turn(state, card, position, Doer(Cause.EFFECT, force.seat, force.source))
    return state


def settle(state: State) -> State:
    """Before damage calculation is over, nothing destroys itself."""
    state = recurring.recur(force_positions(state))
    if state.in_damage_step and state.attack and state.attack.result is None:
        return state
    return self_destruct(state)


def self_destruct(state: State, only: Placed | None = None) -> State:
    for force in in_force.applying(state, Lasting.SELF_DESTRUCTS):
        card = state.current(force.source)
        if force.sure and card and (only is None or only.id == card.id):
            state = changes.send(
                state, card, Zone.GRAVEYARD, Doer(Cause.EFFECT, force.seat, card), Verb.DESTROY
            )
    return state
