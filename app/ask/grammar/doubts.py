"""Where the words could be read in more than one way, and which way this reading takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.ask.story import Thing
from app.engine.situation import Seat


@dataclass(frozen=True)
class Doubt:
    """A pronoun and the cards that it may stand for, or a card and the players who may hold it."""

    key: str  # the same in every reading of one text
    things: tuple[Thing, ...]  # the likeliest first
    seats: tuple[Seat, ...] = ()
    span: tuple[int, int] = (0, 0)  # of the pronoun
    is_even: bool = False  # otherwise the first way stands, unless it makes the story impossible

    @property
    def ways(self) -> int:
        return len(self.seats or self.things)


@dataclass
class Doubts:
    taken: Mapping[str, str] = field(default_factory=dict)  # the number of a way, by key
    open: list[Doubt] = field(default_factory=list)

    def pronoun(self, span: tuple[int, int], things: Sequence[Thing], *, is_even: bool) -> Thing:
        return things[self._way(Doubt(f"it{span[0]}", tuple(things), span=span, is_even=is_even))]

    def owner(self, number: int, thing: Thing, seats: tuple[Seat, Seat], *, is_even: bool) -> Seat:
        return seats[self._way(Doubt(f"whose{number}", (thing,), seats, is_even=is_even))]

    def _way(self, doubt: Doubt) -> int:
        ways = [str(way) for way in range(doubt.ways)]
        if self.taken.get(doubt.key) in ways:
            return int(self.taken[doubt.key])
        if doubt.ways > 1 and all(each.key != doubt.key for each in self.open):
            self.open.append(doubt)
        return 0
