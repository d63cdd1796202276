"""The case that a bullet is for, where the sentence above says what is counted."""

import re

from msgspec.structs import replace

from app.effects.condition import AllOf, Compare, Condition, Exists
from app.effects.selection import Amount, Relation
from app.reader.amounts import read_amount
from app.reader.lasting.table import joined
from app.reader.nouns import read_description, read_filter
from app.reader.phrases.filters import both
from app.reader.scope import Scope
from app.reader.text import Text

_COUNTED = re.compile(r"(?:based|depending|depends) (?:up)?on (?P<amount>the (?:total )?number of .+?)[.:]?$")
_PRESENT = re.compile(
    r"there is a monster\(s\) with the following attribute\(s\) (?P<field>on the field)"
    r"|(?:based|depending) on the (?:attribute|type|card type)(?:s|\(s\))? of (?:the )?(?P<cards>.+?)[.:]?$"
)
_RANGE = re.compile(
    r"(?:at least )?(?P<low>\d+)(?:(?P<more>\+| or more)|(?P<less> or (?:fewer|less))|(?: to |-| or )"
    r"(?P<high>\d+))?"
)


def _in_range(counted: Amount, size: re.Match[str]) -> Condition:
    low = Amount(int(size["low"]))
    if size["high"]:
        most = Compare(counted, Relation.AT_MOST, Amount(int(size["high"])))
        return AllOf((Compare(counted, Relation.AT_LEAST, low), most))
    at_least = size["more"] or size[0].startswith("at least")
    return Compare(
        counted, Relation.AT_LEAST if at_least else Relation.AT_MOST if size["less"] else Relation.EQUAL, low
    )


def read_heading(heading: Text, intro: Text, scope: Scope) -> Condition | None:
    """ "3+" under "based on the number of cards in your hand"; "FIRE" under a list of Attributes."""
    size, counted = _RANGE.fullmatch(heading.words), _COUNTED.search(intro.words)
    if size and counted and (amount := read_amount(intro.group(counted, "amount"), scope)):
        return replace(_in_range(amount, size), span=heading.span)
    present = _PRESENT.search(intro.words)
    trait = read_description(heading, scope) if present else None
    if present is None or trait is None:
        return None
    among = read_filter(intro.group(present, "cards") or joined("monsters on the field"), scope)
    if among is None or among.unseen:
        return None
    return Exists(both(among, trait), span=heading.span)
