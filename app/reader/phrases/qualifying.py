"""Cutting what follows a noun into qualifiers, and applying them."""

import re

from msgspec.structs import replace

from app.effects.selection import CardFilter, Selection
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.phrases.filters import both
from app.reader.phrases.phrasebook import reworded
from app.reader.phrases.places import read_places
from app.reader.phrases.qualifier_table import QUALIFIERS
from app.reader.scope import Scope
from app.reader.text import Text

_BREAK = re.compile(
    r",? (?=\(|(?:with|without|that|which|whose|from|in|on|you|your|they|except|other than|and|but"
    r"|this card|it|of|at|"
    r"face-up|including|up to|equal to|equipped|owned|as possible|a|an|the|co-linked|linked|battling"
    r"|specifically|mentioned|listed|all with|"
    r"[a-z]+ed|sent|set|normal|special|directly|currently|each|either|so|adjacent|if|not|among|they|used"
    r"|owned)\b)|(?<=\)),? |, "
)
_UNFINISHED = re.compile(r"\b(?:or|and|by|in|the|of|as|for|from|with|your|an?|is|are)$")
_NEXT_ITEM = re.compile(
    r"(?<!\d)(?<!\d,) (?:or|and|and/or) (?:[1-9]|up to \d) "
    r"(?!atk|def|or |lower|higher|(?:original )?(?:level|rank)s? (?:lower|higher))"
)
_WHAT_WAS_COUNTED = re.compile(r" (?:banished|sent|tributed|discarded|destroyed|used) (?:to|by|for|as) ")
_TAKES_ALL_IT_CAN = ("equal to", "up to", "including")
_ENDS_EXCEPTION = ('"', ")", "this card", "this one")


def qualified(selection: Selection, text: Text, scope: Scope, standing: frozenset[Zone]) -> Selection | None:
    """Apply the qualifiers in turn, each as short as leaves the rest readable."""
    if text.words[:1] not in ("", " ", ","):
        return None
    text = text.strip(" ,")
    if not text:
        return selection
    words = text.words
    is_exception = words.startswith(("except", "other than"))
    ends = [*(found.start() for found in _BREAK.finditer(words)), len(words)]
    for end in reversed(ends) if words.startswith(_TAKES_ALL_IT_CAN) else ends:
        if (
            is_exception
            and end < len(words)
            and words[end] != ","
            and not words.endswith(_ENDS_EXCEPTION, 0, end)
        ):
            continue
        if _cuts_badly(words[:end], words[end:]):
            continue
        narrowed = qualify(selection, text.cut(0, end), scope, standing)
        if narrowed and (whole := qualified(narrowed, text.cut(end), scope, standing)):
            return whole
    return None


def _cuts_badly(qualifier: str, rest: str) -> bool:
    """A qualifier cannot stop short of its own words, nor take in the next item of a list."""
    if _UNFINISHED.search(qualifier) or (qualifier.endswith("summoned") and rest.startswith(" from ")):
        return True
    if qualifier.endswith(("a level", "a rank")) and rest.startswith(" equal to"):
        return True
    if " number of " in qualifier and _WHAT_WAS_COUNTED.match(rest):
        return True
    return not qualifier.startswith(("including", "(")) and _NEXT_ITEM.search(qualifier) is not None


def qualify(selection: Selection, text: Text, scope: Scope, standing: frozenset[Zone]) -> Selection | None:
    cards = selection.cards
    if re.match(r"and (?:is|are|was|were|has|mentions?|cannot) ", text.words):
        text = reworded(text, 0, len("and"), "that")
    if place := read_places(text.words, standing, cards.party):
        elsewhere = cards.zones and not (cards.zones & place.zones and cards.zones <= ON_FIELD)
        if elsewhere or (Party.ANY not in (cards.party, place.party) and cards.party is not place.party):
            return None
        return replace(selection, cards=both(cards, place))
    for build, found in QUALIFIERS.matches(text, scope):
        meaning = build(found, selection)
        if isinstance(meaning, CardFilter):
            return replace(selection, cards=both(cards, meaning))
        if meaning is not None:
            return meaning
    return None
