"""What reading or checking a deck can turn up. Sentences are made at the edge."""

from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from app.cards.model import Card
from app.cards.search import Match


class _Found(Protocol):
    @property
    def card(self) -> Card: ...


class Cards(Protocol):
    def find(self, ref: str | int) -> _Found | None: ...

    def search(self, text: str, limit: int = 10) -> list[Match]: ...


class BadList(ValueError):
    """A deck or limit list that cannot be read at all. The message gives the mend."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template, self.values = template, values  # kept apart, for translation


class Section(StrEnum):
    MAIN = "main"
    EXTRA = "extra"
    SIDE = "side"


class FindingKind(StrEnum):
    UNKNOWN_CARD = "unknown_card"
    BAD_LINK = "bad_link"
    BAD_CODE = "bad_code"
    FORBIDDEN = "forbidden"
    OVER_TEAM_LIMIT = "over_team_limit"
    TOO_MANY_COPIES = "too_many_copies"
    TOO_FEW_CARDS = "too_few_cards"
    TOO_MANY_CARDS = "too_many_cards"
    TOO_MANY_POINTS = "too_many_points"
    BARRED_KIND = "barred_kind"
    # The rest are notices, which leave a deck legal.
    READ_AS = "read_as"
    TITLE = "title"
    TOKEN = "token"
    UNRELEASED = "unreleased"
    POINTS = "points"


class Finding(Struct, frozen=True, kw_only=True):
    kind: FindingKind
    card: Card | None = None
    counts: dict[str, int] = {}  # by deck
    limit: int | None = None
    section: Section | None = None
    counted: tuple[Card, ...] = ()  # other cards that count as `card`
    deck: str | None = None  # the deck that `line` is in
    line: int | None = None
    written: str | None = None  # that line
    suggestions: tuple[Card, ...] = ()

    @property
    def decks(self) -> list[str]:
        return [self.deck] if self.deck else list(self.counts)
