"""The cards that a phrase picks out."""

import math
from collections.abc import Callable, Collection

from msgspec import Struct

from app.engine.duel.numbers import Number
from app.engine.duel.truth import Truth, opposite
from app.engine.situation import Placed


class Found(Struct, frozen=True):
    sure: list[Placed]
    maybe: list[Placed]
    open: bool  # cards that are not listed may fit too

    @property
    def listed(self) -> list[Placed]:
        return self.sure + self.maybe

    @property
    def count(self) -> Number:
        sure = len(self.sure)
        return Number(sure, math.inf if self.open else sure + len(self.maybe), sure)

    def at_least(self, count: int) -> Truth:
        if len(self.sure) >= count:
            return True
        return None if self.open or len(self.sure) + len(self.maybe) >= count else False

    def at_most(self, count: int) -> Truth:
        return opposite(self.at_least(count + 1))

    def distinct_names(self) -> "Found":
        names = ((card.known.card.name if card.known else card.name, card) for card in self.sure)
        named = {name: card for name, card in names if name}
        unnamed = [card for card in self.sure if not (card.known or card.name)]
        return Found(list(named.values()), self.maybe + unnamed, self.open)

    def without(self, ids: Collection[str]) -> "Found":
        return self.narrowed(lambda card: card.id not in ids) if ids else self

    def narrowed(self, test: Callable[[Placed], Truth]) -> "Found":
        sure, maybe = [], []
        for index, card in enumerate(self.listed):
            truth = test(card)
            if truth and index < len(self.sure):
                sure.append(card)
            elif truth is not False:
                maybe.append(card)
        return Found(sure, maybe, self.open)
