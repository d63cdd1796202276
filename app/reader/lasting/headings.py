"""The case that a bullet is for, where the sentence above says what is counted."""

import dataclasses
import re

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.condition import AllOf, Compare, Condition, Exists
from app.effects.selection import THIS_CARD, Amount, CardFilter, Ref, Relation
from app.reader.lasting.paraphrases import paraphrased, paraphrases
from app.reader.lasting.states import read_quality
from app.reader.lasting.table import joined
from app.reader.nouns.filters import both
from app.reader.phrases.nouns import read_amount, read_description, read_filter
from app.reader.scope import Scope
from app.reader.text import Text

_COUNTED = re.compile(r"(?:based|depending|depends) (?:up)?on (?P<amount>the (?:total )?number of .+?)[.:]?$")
_PRESENT = re.compile(
    r"there is a monster\(s\) with the following attribute\(s\) (?P<field>on the field)"
    r"|(?:based|depending) on the (?:attribute|type|card type)(?:s|\(s\))? of (?:the )?(?P<cards>.+?)[.:]?$"
)
_OWN = re.compile(
    r"(?:based|depending) on (?P<owner>its|this card's|the equipped monster's) "
    r"(?P<what>battle position|attribute|type|level(?:/rank)?|rank|atk)[.:]?$"
)
_EQUIPPED = CardFilter(ref=Ref.EQUIPPED)
_HAVE = paraphrases((r"(?<=different )(attributes|types) the (.+) have$", r"\1 among \2"))
_OF_ITS_MONSTER = paraphrases(
    (r"the (attribute|type|level) of the equipped monster", r"the equipped monster's \1")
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


def _own_case(heading: Text, intro: Text, own: re.Match[str], scope: Scope) -> Condition | None:
    """ "Attack Position" under "depending on its battle position"; "3+" under "based on its Level"."""
    if re.search(r"\b(?:if|while|using|used|material)\b", intro.words):
        return None
    cards = (
        THIS_CARD
        if own["owner"] != "the equipped monster's" and Tag.EQUIP not in scope.card.tags
        else _EQUIPPED
    )
    if size := _RANGE.fullmatch(heading.words):
        amount = read_amount(joined("its", own["what"]), dataclasses.replace(scope, it=cards))
        return replace(_in_range(amount, size), span=heading.span) if amount else None
    quality = read_quality(heading, scope)
    return Exists(both(cards, quality), span=heading.span) if quality else None


def read_heading(heading: Text, intro: Text, scope: Scope) -> Condition | None:
    """ "3+" under "based on the number of cards in your hand"; "FIRE" under a list of Attributes."""
    size, counted = _RANGE.fullmatch(heading.words), _COUNTED.search(intro.words)
    if (
        size
        and counted
        and (amount := read_amount(paraphrased(intro.group(counted, "amount"), _HAVE), scope))
    ):
        return replace(_in_range(amount, size), span=heading.span)
    if own := _OWN.search((intro := paraphrased(intro, _OF_ITS_MONSTER)).words):
        return _own_case(heading, intro, own, scope)
    present = _PRESENT.search(intro.words)
    trait = read_description(heading, scope) if present else None
    if present is None or trait is None:
        return None
    among = read_filter(intro.group(present, "cards") or joined("monsters on the field"), scope)
    if among is None or among.unseen:
        return None
    return Exists(both(among, trait), span=heading.span)
