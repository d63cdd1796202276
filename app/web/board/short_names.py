"""The part of a card's name that tells it from the rest of its archetype, for a tile."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from app.cards.model import Card
from app.wording.cards import card_name

# Widths in Latin letters: a name that is read at a glance, and one that fills a tile.
_BRIEF, _FITS = 17, 22
_AFTER_A_SERIES = re.compile(r" [-–] |: |[－―：]|(?<=[^\x00-\u024f])-")


def short_names(cards: Iterable[Card]) -> dict[str, str]:
    """By key. Two cards that would read alike keep their whole names."""
    distinct = {card.key: card for card in cards}
    names = {key: _shortened(card) for key, card in distinct.items()}
    uses = Counter(names.values())
    return {key: name if uses[name] == 1 else card_name(distinct[key]) for key, name in names.items()}


def _shortened(card: Card) -> str:
    name = card_name(card)
    if _width(name) <= _BRIEF:
        return name
    name = _AFTER_A_SERIES.split(name, maxsplit=1)[-1].strip() or name
    called, comma, title = name.partition(", ")
    if comma and _width(name) > _FITS:
        name = title if called in card.archetypes else called
    for archetype in sorted(card.archetypes, key=len, reverse=True):
        _before, found, rest = name.partition(f"{archetype} ")
        if found and rest[:1].isupper() and _width(name) > _FITS:
            name = rest
    return name


def _width(name: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in name)
