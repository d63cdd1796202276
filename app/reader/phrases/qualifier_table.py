"""The table of what can follow a noun, and the words that its rules share."""

from collections.abc import Callable

from app.effects.selection import (
    Amount,
    Bound,
    CardFilter,
    Measure,
    Relation,
    Selection,
)
from app.reader.phrases.phrasebook import Found, Phrasebook

Qualifier = Callable[[Found, Selection], Selection | CardFilter | None]
QUALIFIERS: Phrasebook[Qualifier] = Phrasebook()
WITH = r"(?:with|that has|that have|which has|having|and|but with|but|and with|each with)"
THAT_IS = r"(?:(?:that|which) (?:is|are|is/are) )?"
WAS = r"(?:(?:that|which) (?:was|were|was/were|is|are|has been|have been) )?"
_TRAIT = (
    r"(?:original |current |monster )?(?:card type|type of card|(?:card )?name|type|attribute|level|rank"
    r"|link rating|atk|def)s?(?:\(s\))?"
)
TRAITS = (
    rf"{_TRAIT}(?:(?:/|,? or |,? and |,? and/or |, ){_TRAIT})*"
    r"(?P<listed> \((?:monster|ritual|fusion)[a-z, /]+\))?"
)


def none_of(cards: CardFilter) -> CardFilter:
    return CardFilter(none_of=(cards,))


def bounded(measure: Measure, relation: Relation, amount: Amount, counter: str | None = None) -> CardFilter:
    return CardFilter(bounds=(Bound(measure=measure, relation=relation, amount=amount, counter=counter),))
