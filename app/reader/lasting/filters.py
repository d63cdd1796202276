"""Narrowing a card filter."""

import re

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.selection import CardFilter, Mark, Ref
from app.reader.phrases.nouns import read_filter
from app.reader.phrases.phrasebook import reworded
from app.reader.scope import Scope
from app.reader.text import Text

_BATTLES_WITH = re.compile(r" that battles? (?:with )?(?:this card|the equipped monster)$")
# Old texts join a Type, an Attribute and a Level with slashes, and mean all three.
_SLASH_FOR_AND = re.compile(r"(?<=-type)/(?=(?:dark|light|earth|fire|water|wind)\b)|(?<=[a-z])/(?=level \d)")
_THIS_AND = re.compile(r"(this (?:[\w-]+ )?card),? (?:and|also) ")
_THE_ONE = re.compile(r"the (?:monster (?:you control|your opponent controls)|(?:fusion|synchro) monster)")
_MADE_FROM_THIS = re.compile(r" that used this card as (?:an? )?(?:\w+ )?material$")


def read_affected(text: Text, scope: Scope) -> CardFilter | None:
    """The cards that a clause acts on. Which "1 monster" was chosen, no board shows."""
    if made := _MADE_FROM_THIS.search(text.words):
        cards = read_filter(text.cut(0, made.start()), scope)
        return cards and replace(cards, unseen=True, other=True)
    if (
        text.words in ("that opponent's monster", "the opponent's monster")
        and scope.it.ref is None
        and scope.it.marks
    ):
        return CardFilter(ref=Ref.THEIR_BATTLER)
    if (
        text.words == "your monster"
        and not scope.targets
        and re.search("battle|attack", scope.card.texts.get("en", ""))
    ):
        return CardFilter(ref=Ref.YOUR_BATTLER)
    if rival := _BATTLES_WITH.search(text.words):
        cards = read_filter(text.cut(0, rival.start()), scope)
        return cards and marked(cards, Mark.BATTLING_THIS)
    if text.words.startswith("a non ") or text.words == "each one":
        text = Text.of("it") if text.words == "each one" else reworded(text, len("a non"), len("a non "), "-")
    while slash := _SLASH_FOR_AND.search(text.words):
        text = reworded(text, *slash.span(), " ")
    if pair := _THIS_AND.match(text.words):
        parts = (read_filter(text.group(pair, 1), scope), read_filter(text.cut(pair.end()), scope))
        if parts[0] and parts[1]:
            return CardFilter(any_of=(parts[0], parts[1]))
    cards = read_filter(text, scope)
    if cards and scope.targets and cards.ref is None and not cards.marks and _THE_ONE.fullmatch(text.words):
        return replace(cards, ref=Ref.TARGET)
    if cards and cards.other and Tag.EQUIP in scope.card.tags and CardKind.MONSTER in cards.kinds:
        return excepting(replace(cards, other=False), CardFilter(ref=Ref.EQUIPPED))
    if cards and cards.other and scope.targets and not scope.card.is_monster:
        return excepting(replace(cards, other=False), CardFilter(ref=Ref.TARGET))
    if (
        cards
        and cards.other
        and scope.it.ref is Ref.PREVIOUS
        and not scope.card.is_monster
        and CardKind.MONSTER in cards.kinds
    ):
        return excepting(replace(cards, other=False), scope.it)
    chosen = cards and re.match(
        r"\d of " if cards.ref else r"(?:up to )?(?:\d+|that many|a number of) ", text.words
    )
    return replace(cards, unseen=True) if cards and chosen else cards


def marked(cards: CardFilter, *marks: Mark) -> CardFilter:
    return replace(cards, marks=cards.marks.union(marks))


def excepting(cards: CardFilter, spared: CardFilter | None) -> CardFilter:
    return replace(cards, none_of=(*cards.none_of, spared)) if spared else cards
