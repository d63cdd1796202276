"""A ceiling on the work that one ruling may take. It counts steps and not time, so every machine agrees."""

from app.engine.situation import ImpossibleSituation

# A step is about one card held against one phrase. A real board takes a few hundred.
MOST_STEPS = 600_000


class TooIntricate(ImpossibleSituation):
    def __init__(self) -> None:
        super().__init__(
            "cards", "too many cards act on one another to judge at once; list only those that matter"
        )


class Effort:
    __slots__ = ("left",)

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooIntricate
