"""A pasted deck, kept beside the situation as a list to pick from. A shared ruling does not show it."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from app.contract.limits import MAX_CARDS
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.engine.situation import Seat, Situation
from app.wording.cards import card_name

# Card keys by duelist, one for each copy.
Decks = dict[str, Annotated[list[str], Meta(max_length=MAX_CARDS)]]


def _duelist(seat: Seat) -> str:
    """Player 1 and Player 1A are one person, so a deck outlasts a change of format."""
    return seat.removesuffix("A")


def with_deck(decks: Decks, seat: Seat, cards: Iterable[KnownCard]) -> Decks:
    keys = sorted(known.card.key for known in cards)[:MAX_CARDS]
    return {duelist: deck for duelist, deck in (decks | {_duelist(seat): keys}).items() if deck}


def has_deck(decks: Decks, seat: Seat) -> bool:
    return _duelist(seat) in decks


def pick_list(decks: Decks, seat: Seat, situation: Situation, catalog: CardSource) -> list[KnownCard]:
    """By name, the cards of which a copy is not yet on the board."""
    left = Counter(decks.get(_duelist(seat), ()))
    left -= Counter(it.known.card.key for it in situation.cards if it.known and it.owner == seat)
    return sorted(filter(None, map(catalog.find, left)), key=lambda known: card_name(known.card))
