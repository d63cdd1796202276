"""The line of materials above an Extra Deck monster's effects."""

import re

from msgspec.structs import replace

from app.cards.model import Card, Tag
from app.effects.effect import Part, Procedure, Reading, Topic, Unread
from app.effects.selection import Selection
from app.effects.span import Box
from app.effects.terms import SummonMethod, Zone
from app.reader.lasting.table import joined
from app.reader.phrases.nouns import read_selection
from app.reader.scope import Scope
from app.reader.text import Text

_PLUS = re.compile(r" \+ ")
_COUNT = re.compile(r"(?P<least>\d+)(?:\+| or more)(?: \(max\. (?P<most>\d+)\))? |(?P<copies>\d+) x ")
_METHODS = {
    Tag.FUSION: SummonMethod.FUSION,
    Tag.SYNCHRO: SummonMethod.SYNCHRO,
    Tag.XYZ: SummonMethod.XYZ,
    Tag.LINK: SummonMethod.LINK,
}


def _item(text: Text, scope: Scope) -> Selection | None:
    count = _COUNT.match(text.words)
    if count is None:
        chosen = read_selection(text, scope)
    else:
        chosen = read_selection(
            joined(count["copies"] or f"{count['least']} or more", text.cut(count.end())), scope
        )
    if chosen is None:
        return None
    return replace(
        chosen, most=int(count["most"]) if count and count["most"] else chosen.most, span=text.span
    )


def _line(card: Card) -> Text:
    return Text.on(card, Box.ENGLISH).cut(0, len(card.materials or "")).strip()


def materials_of(card: Card) -> tuple[Selection, ...] | None:
    items = [_item(item, Scope(card)) for item in _line(card).split(_PLUS)]
    if not items or None in items:
        return None
    return tuple(filter(None, items))


def read_materials(card: Card) -> Reading:
    """The summon that the materials line gives, as a reading to merge with the rest."""
    method = next((method for tag, method in _METHODS.items() if tag in card.tags), None)
    if not card.materials or method is None:
        return Reading()
    span = _line(card).span
    if materials := materials_of(card):
        return Reading(
            procedures=(Procedure(method, frozenset({Zone.EXTRA}), materials=materials, span=span),)
        )
    return Reading(unread=(Unread(Part.PROCEDURE, span, frozenset({Topic.SUMMON})),))
