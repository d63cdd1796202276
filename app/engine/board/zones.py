"""How much room a duelist has. A partner's free zone is no help."""

from app.effects.terms import Zone
from app.engine.board.state import State
from app.engine.situation import Seat

_ROW = 5
_PENDULUM_ZONES = 2


def free_zones(state: State, seat: Seat, zone: Zone) -> int:
    def held(place: Zone) -> int:
        return sum(card.seat == seat and not card.extra_zone for card in state.in_zone(place))

    if zone is Zone.MONSTER:
        return _ROW - held(zone)
    back_row = _ROW - held(Zone.SPELL_TRAP) - held(Zone.PENDULUM)
    if zone is Zone.PENDULUM:
        return min(back_row, _PENDULUM_ZONES - held(zone))
    return back_row if zone is Zone.SPELL_TRAP else 1
