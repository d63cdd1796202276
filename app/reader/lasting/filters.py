"""Narrowing a card filter."""

import re

from msgspec.structs import replace

from app.effects.selection import CardFilter, Mark
from app.reader.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

_MADE_FROM_THIS = re.compile(r" that used this card as (?:an? )?(?:\w+ )?material$")


def read_affected(text: Text, scope: Scope) -> CardFilter | None:
    """The cards that a clause acts on. Which "1 monster" was chosen, no board shows."""
    if made := _MADE_FROM_THIS.search(text.words):
        cards = read_filter(text.cut(0, made.start()), scope)
        return cards and replace(cards, unseen=True, other=True)
    cards = read_filter(text, scope)
    chosen = cards and cards.ref is None and re.match(r"(?:up to )?\d+ ", text.words)
    return replace(cards, unseen=True) if cards and chosen else cards


def marked(cards: CardFilter, *marks: Mark) -> CardFilter:
    return replace(cards, marks=cards.marks.union(marks))


def excepting(cards: CardFilter, spared: CardFilter | None) -> CardFilter:
    return replace(cards, none_of=(*cards.none_of, spared)) if spared else cards
