"""Trying costs and steps to learn whether they can be done. The state that this leads to is thrown away."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from app.effects.terms import Zone
from app.engine.duel.records import InForce
from app.engine.duel.truth import Truth
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import CardId

T = TypeVar("T")


@dataclass(slots=True)
class Finding:
    """What trying one step showed."""

    truth: Truth = True
    ban: InForce | None = None  # what forbids it, where a restriction does
    hopeless: bool = False  # no other choice before it would help
    partner_zones: frozenset[Zone] | None = None  # where it has to use a partner's cards


@dataclass(slots=True)
class DryRun:
    """It differs from a resolution in three ways: each step must be possible in full, every choice is made
    at once, and nothing protects a card or replaces a change.
    """

    start: Standpoint  # before any cost
    picks: list[int] = field(default_factory=list)  # the way to take at each choice; the first by default
    stated: frozenset[CardId] = frozenset()  # the cards that an event says were paid or targeted
    has_other_ways: list[bool] = field(default_factory=list)  # for each choice so far
    finding: Finding = field(default_factory=Finding)  # of the step under way
    goes_on: bool = False  # a later step is to be tried, so this one is carried out
    paid: frozenset[CardId] = frozenset()  # a cost does not supply what the first step takes
    is_first: bool = True
    is_blind: bool = False  # an earlier step moved cards, and which is not known

    def pick(self, ways: Iterable[T]) -> T | None:
        made = len(self.has_other_ways)
        index = self.picks[made] if made < len(self.picks) else 0
        rest = list(islice(ways, index, index + 2))
        self.has_other_ways.append(len(rest) > 1)
        return rest[0] if rest else None

    def next_picks(self) -> list[int] | None:
        """The last choice that had another way takes it. None once all have been tried."""
        picks = self.picks + [0] * len(self.has_other_ways)
        for index in reversed(range(len(self.has_other_ways))):
            if self.has_other_ways[index]:
                return [*picks[:index], picks[index] + 1]
        return None

    def needs(self, truth: Truth) -> bool:
        """Whether the step goes ahead. What the situation does not show is assumed."""
        if truth is None:
            self.finding.truth = None
        return truth is not False

    def forbid(self, ban: InForce) -> None:
        self.finding.ban, self.finding.hopeless = ban, True
