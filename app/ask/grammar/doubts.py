"""Where the words could be read in more than one way, and which way this reading takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from app.ask.story import Thing

Way = TypeVar("Way")


class Matter(StrEnum):
    PRONOUN = "it"  # its ways are things
    OWNER = "whose"  # seats
    NEGATION = "negated"  # the activation, or the effect
    ORIGIN = "from"  # zones
    COUNT = "count"
    NORMAL_SUMMON = "normal"  # how the first of those that were only counted was made
    SET_THIS_TURN = "set"  # false, or true


@dataclass(frozen=True)
class Doubt:
    matter: Matter
    key: str  # the same in every reading of one text
    ways: tuple[object, ...]  # the likeliest first
    about: Thing | tuple[int, int]  # a card, or where a pronoun is in the text
    is_even: bool  # otherwise the first way stands, unless it makes the story impossible


@dataclass
class Doubts:
    taken: Mapping[str, str] = field(default_factory=dict)  # the number of a way, by key
    open: list[Doubt] = field(default_factory=list)
    _numbers: dict[Thing, int] = field(default_factory=dict)

    def among(
        self, ways: Sequence[Way], matter: Matter, about: Thing | tuple[int, int], *, is_even: bool = True
    ) -> Way:
        key = f"{matter}{self._number(about)}"
        if self.taken.get(key) in [str(way) for way in range(len(ways))]:
            return ways[int(self.taken[key])]
        if len(ways) > 1 and all(each.key != key for each in self.open):
            self.open.append(Doubt(matter, key, tuple(ways), about, is_even))
        return ways[0]

    def _number(self, about: Thing | tuple[int, int]) -> int:
        if isinstance(about, Thing):
            return self._numbers.setdefault(about, len(self._numbers))
        return about[0]
