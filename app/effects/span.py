"""Where in a card's text a fact came from."""

from enum import StrEnum

from msgspec import Struct

from app.cards.model import Card


class Box(StrEnum):
    """One of the texts printed on a card."""

    ENGLISH = "en"
    JAPANESE = "ja"
    PENDULUM_ENGLISH = "pendulum_en"
    PENDULUM_JAPANESE = "pendulum_ja"

    @property
    def language(self) -> str:
        return self[-2:]

    def text_of(self, card: Card) -> str:
        return card.pendulum_texts.get(self.language, "") if self in _PENDULUM else card.texts.get(self, "")


_PENDULUM = frozenset({Box.PENDULUM_ENGLISH, Box.PENDULUM_JAPANESE})


class Span(Struct, frozen=True, array_like=True, gc=False):
    """Offsets alone, so that a reading holds no card text and every quote is the card's own."""

    start: int
    end: int
    box: Box = Box.ENGLISH

    def quote(self, card: Card) -> str | None:
        """The clause, or None where the card's text is not at hand."""
        return self.box.text_of(card)[self.start : self.end] or None
