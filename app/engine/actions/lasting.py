"""Fixing a card's current numbers."""

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.engine.continuous import in_force
from app.engine.duel import tally
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.situation import Placed


def pin(state: State, card: Placed, stat: Measure, value: int | None, by: InForce | None = None) -> InForce:
    """A current value to linger, which holds every change now in force."""
    force = by or InForce.by_event(Modifier(kind=Lasting.BECOME), card)
    modifier = replace(force.modifier, kind=Lasting.BECOME, stats=frozenset({stat}), conditions=())
    includes = tally.held_by(in_force.sheet_of(state).changes_to(card), stat)
    return replace(force, modifier=modifier, affected=(card,), value=value, includes=includes)
