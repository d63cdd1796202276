"""Who sits where. A single duel is the seating with one duelist a side."""

from dataclasses import dataclass

from app.engine.situation import Format, Seat, Team

TEAMS: tuple[Team, Team] = ("1", "2")


def team_of(seat: Seat) -> Team:
    return seat[0]


def other_team(team: Team) -> Team:
    return "2" if team == "1" else "1"


@dataclass(frozen=True, slots=True)
class Seating:
    seats: tuple[Seat, ...]  # in turn order
    starting_lp: int
    is_tag: bool = False

    @staticmethod
    def of(duel_format: Format) -> "Seating":
        return TAG if duel_format is Format.TAG else SINGLE

    @property
    def first_attack_turn(self) -> int:
        """Nobody attacks until the last duelist's first turn."""
        return len(self.seats)

    def team(self, seat: Seat) -> tuple[Seat, ...]:
        return tuple(other for other in self.seats if team_of(other) == team_of(seat))

    def opponents(self, seat: Seat) -> tuple[Seat, ...]:
        return tuple(other for other in self.seats if team_of(other) != team_of(seat))

    def facing(self, seat: Seat) -> Seat:
        """A sits on the right of each team, so 1A faces 2B."""
        return self.seats[-1 - self.seats.index(seat)]

    def after(self, seat: Seat, turns: int = 1) -> Seat:
        return self.seats[(self.seats.index(seat) + turns) % len(self.seats)]

    def round_from(self, seat: Seat) -> list[Seat]:
        return [self.after(seat, turns) for turns in range(len(self.seats))]


SINGLE = Seating(("1", "2"), 8000)
TAG = Seating(("1A", "2A", "1B", "2B"), 16000, is_tag=True)
