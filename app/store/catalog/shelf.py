"""One set of cards, ready to be looked up. Cards are unpacked when first asked for."""

from array import array
from collections.abc import Callable
from datetime import date
from functools import cached_property, lru_cache

from app.cards.artworks import neighbour_of
from app.cards.model import Card
from app.cards.name_index import NameIndex
from app.cards.search import MAX_QUERY_LENGTH, Match, MatchKind, search
from app.effects.effect import KnownCard
from app.reader.coverage import Coverage

# About as many as are played in a season. Each takes 20 kB, with what the engine has worked out from it.
CACHED_CARDS = 1024
CACHED_REFERENCES = 2048
CACHED_SEARCHES = 512


class Shelf:
    def __init__(
        self,
        generation: str,
        data_date: date,
        index: NameIndex,
        card_at: Callable[[int], KnownCard],
        coverage: Callable[[], Coverage],
        konami_id_at: Callable[[int], int | None] | None = None,  # a quicker way than unpacking the card
    ) -> None:
        self.generation = generation
        self.data_date = data_date
        self.index = index
        self.card_at = lru_cache(CACHED_CARDS)(card_at)
        self._load_coverage = coverage
        self._konami_id_at = konami_id_at or (lambda position: card_at(position).card.konami_id)
        self._position_of = lru_cache(CACHED_REFERENCES)(self._locate)
        self._matches = lru_cache(CACHED_SEARCHES)(self._search)

    @cached_property
    def coverage(self) -> Coverage:
        return self._load_coverage()

    def find(self, reference: str | int) -> KnownCard | None:
        text = str(reference)
        position = self._position_of(text) if len(text) <= MAX_QUERY_LENGTH else None
        return None if position is None else self.card_at(position)

    def by_konami_id(self, konami_id: int) -> KnownCard | None:
        if konami_id <= 0 or konami_id not in self._konami_ids:
            return None
        return self.card_at(self._konami_ids.index(konami_id))

    @cached_property
    def _konami_ids(self) -> "array[int]":
        return array("q", (self._konami_id_at(position) or 0 for position in range(len(self.index.cards))))

    def begins_a_name(self, folded: str) -> bool:
        return self.index.by_whole_name.has_key_starting(folded)

    def search(self, text: str, limit: int) -> list[Match]:
        return list(self._matches(text[:MAX_QUERY_LENGTH], limit))

    def _locate(self, reference: str) -> int | None:
        position = self.index.locate(reference)
        if position is None and reference.strip().isdecimal():
            neighbour = neighbour_of(int(reference), self._card_with)
            return self.index.locate(neighbour.card.key) if neighbour and not neighbour.is_token else None
        return position

    def _card_with(self, passcode: int) -> Card | None:
        positions = self.index.card_by_key.get(str(passcode))
        return self.card_at(positions[0]).card if positions else None

    def _search(self, text: str, limit: int) -> list[Match]:
        matches = search(self.index, text, limit)
        if not matches and (artwork := self.find(text)):
            card = artwork.card
            return [Match(card.key, card.passcode, card.name, text.strip(), MatchKind.PASSCODE, 0.9)]
        return matches
