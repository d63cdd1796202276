"""Whose turn it is, which phase, and when something that lasts comes to its end."""

from msgspec import Struct

from app.effects.terms import Moment, Party, Phase, Step
from app.engine.seating import Seating, team_of
from app.engine.situation import Seat

PHASES = tuple(Phase)


class Clock(Struct, frozen=True, kw_only=True):
    player: Seat
    number: int | None  # of the turn, where the situation gives it
    phase: Phase
    step: Step
    turn: int = 0  # how many turns have ended since the situation began
    phase_began: int | None = None  # its first beat; None if it began before the situation did
    cut_short: bool = False  # an effect has made it the End Phase, as from the end of its chain

    @property
    def point(self) -> tuple[int, int]:
        return self.turn, PHASES.index(self.phase)


class Deadline(Struct, frozen=True):
    """A phase of one particular turn, or the whole of that turn."""

    turn: int
    phase: Phase | None = None
    at_end: bool = False

    def is_now(self, clock: Clock) -> bool:
        return clock.turn == self.turn and self.phase in (None, clock.phase)

    def has_come(self, clock: Clock) -> bool:
        """A whole turn falls due in its End Phase."""
        return clock.point >= self._point

    def has_gone(self, clock: Clock) -> bool:
        return clock.point > self._point

    @property
    def _point(self) -> tuple[int, int]:
        return self.turn, PHASES.index(self.phase or Phase.END)


def is_turn_of(party: Party, player: Seat, seat: Seat) -> bool:
    """In a count of turns, "your" and "your opponent's" take in a whole team."""
    own = team_of(player) == team_of(seat)
    return own if party is Party.YOU else not own if party is Party.OPPONENT else True


def deadline(moment: Moment, seat: Seat, clock: Clock, seating: Seating) -> Deadline:
    """When a moment that this seat's card speaks of now will come."""
    ahead = -1 if _counts_this_turn(moment, clock) else 0
    to_go = max(moment.nth, 1)
    while to_go:
        ahead += 1
        to_go -= is_turn_of(moment.turn, seating.after(clock.player, ahead), seat)
    return Deadline(clock.turn + ahead, moment.phase, moment.at_end)


def _counts_this_turn(moment: Moment, clock: Clock) -> bool:
    if moment.next_turn:
        return False
    if moment.phase is None:
        return moment.nth == 0
    phases_to_go = PHASES.index(moment.phase) - PHASES.index(clock.phase)
    return phases_to_go > 0 or (phases_to_go == 0 and moment.nth == 0)
