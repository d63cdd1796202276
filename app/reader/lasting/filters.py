"""Narrowing a card filter."""

from msgspec.structs import replace

from app.effects.selection import CardFilter, Mark


def marked(cards: CardFilter, *marks: Mark) -> CardFilter:
    return replace(cards, marks=cards.marks.union(marks))


def excepting(cards: CardFilter, spared: CardFilter | None) -> CardFilter:
    return replace(cards, none_of=(*cards.none_of, spared)) if spared else cards
