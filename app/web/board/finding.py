"""Searching for a card to place."""

from app.cards.model import Card, Tag
from app.contract.source import CardSource
from app.effects.terms import Zone

_SHOWN = 8
_CONSIDERED = 24
_CERTAIN = 0.9


def cards_for(text: str, zone: str, cards: CardSource) -> list[Card]:
    """The best matches. Those that belong in the zone come first, after any that was named in full."""
    matches = cards.search(text, _CONSIDERED) if text.strip() else []
    found = [(match, known.card) for match in matches if (known := cards.find(match.key))]
    found.sort(key=lambda pair: (pair[0].score < _CERTAIN, not _belongs(pair[1], zone)))
    return [card for _match, card in found[:_SHOWN]]


def _belongs(card: Card, zone: str) -> bool:
    if zone == Zone.MONSTER:
        return card.is_monster
    if zone == Zone.SPELL_TRAP:
        return not card.is_monster
    if zone == Zone.FIELD:
        return Tag.FIELD in card.tags
    return zone != Zone.HAND or not card.lives_in_extra_deck
