"""Where cards are looked up."""

from typing import Protocol

from app.cards.search import Match
from app.effects.effect import KnownCard


class CardSource(Protocol):
    def find(self, ref: str | int) -> KnownCard | None:
        """The card with this key, passcode or exact name in any language."""

    def begins_a_name(self, folded: str) -> bool:
        """Whether any name or nickname, once folded, starts so."""

    def search(self, text: str, limit: int = 10) -> list[Match]:
        """The cards that `text` may mean, best first."""
