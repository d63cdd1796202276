"""What continuous effects do to cards as soon as the board calls for it."""

from app.cards.model import Tag
from app.effects.lasting import Lasting
from app.effects.terms import ON_FIELD, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import pipeline
from app.engine.actions.proposals import Moving, Turning
from app.engine.continuous import in_force
from app.engine.duel.cards import has_tag
from app.engine.duel.reasons import because_of
from app.engine.duel.records import Doubt
from app.engine.duel.state import State
from app.engine.duel.timestamps import timestamp
from app.engine.seating import team_of
from app.engine.situation import Placed


def force_positions(state: State) -> State:
    for force in in_force.applying(state, Lasting.FORCED_POSITION):
        position = min(force.modifier.traits.positions if force.modifier.traits else (), default=None)
        turned = [
            Turning(card, position)
            for card, truth in in_force.covered(state, force)
            if truth and position and card.zone is Zone.MONSTER and state.current(card)
            if card.position not in (Position.SET, position) and not has_tag(card, Tag.LINK)
        ]
        state = pipeline.change(state, force.doer, *turned)
    return state


def take_control(state: State) -> State:
    """Of two that claim one monster, the later has it."""
    claims = {
        card.id: (force, card)
        for force in sorted(in_force.applying(state, Lasting.CONTROLS), key=timestamp)
        for card, truth in in_force.covered(state, force)
        if truth and card.zone is Zone.MONSTER and state.current(card)
    }
    for force, card in claims.values():
        seat = in_force.behind(state, force).seat_of(force.modifier.party)
        if team_of(seat) != team_of(card.seat):
            state = pipeline.change(state, force.doer, Moving(card, Zone.MONSTER, Verb.TAKE_CONTROL, seat))
    return state


def self_destruct(state: State, only: Placed | None = None) -> State:
    for force in in_force.applying(state, Lasting.SELF_DESTRUCTS):
        card = state.current(force.source)
        if card is None or card.zone not in ON_FIELD or (only is not None and only.id != card.id):
            continue
        if force.sure:
            state = pipeline.change(state, force.doer, Moving(card, Zone.GRAVEYARD, Verb.DESTROY))
        elif state.shows_all(ON_FIELD):
            reason = because_of(force, "ds.continuous", "may_apply")
            state = state.doubting(Doubt(reason=reason, cards=frozenset({card.id})))
    return state
