"""Passcodes that card files leave out: alternate artworks and Tokens, numbered next to their card."""

from collections.abc import Callable
from typing import NamedTuple

from app.cards.model import ARTWORK_SPREAD, Card

_OFFSETS = [offset for distance in range(1, ARTWORK_SPREAD) for offset in (distance, -distance)]
_SHORTEST_PASSCODE = 10_000
LONGEST_PASSCODE = 99_999_999  # Simulators number unreleased cards consecutively, above this.


class Neighbour(NamedTuple):
    card: Card
    is_token: bool  # the passcode is a Token that the card makes, not an artwork of it


def artwork_passcodes(card: Card) -> list[int]:
    """Where its alternate artworks would be, if it has any."""
    return [card.passcode + offset for offset in _OFFSETS] if card.passcode else []


def neighbour_of(passcode: int, card_with: Callable[[int], Card | None]) -> Neighbour | None:
    if not _SHORTEST_PASSCODE <= passcode <= LONGEST_PASSCODE:
        return None
    for offset in _OFFSETS:
        if card := card_with(passcode - offset):
            return Neighbour(card, is_token=0 < offset <= card.token_count)
    return None
