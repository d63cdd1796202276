"""Changes of name, Type and Attribute."""

import re

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, CardFilter, Mark
from app.reader.lasting.clause import OF_CARDS, WHOLE, Modifiers, Setting
from app.reader.lasting.table import NotUnderstoodError, Phrase, joined, need, without
from app.reader.nouns.filters import UNSEEN
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

_TRAIT = r"(?:original )?(?:name|(?:monster )?type|attribute)s?(?:\(s\))?"
_TRAITS = rf"{_TRAIT}(?:(?:,? and |, |/| or )(?:{_TRAIT}|levels?))*"
_BORROWED = re.compile(
    rf"(?:the same as|that of|equal to) .+|(?:the same|that|the declared|the chosen) (?:{_TRAITS}|one)"
    r"(?: as .+| you declared)?"
    rf"|(?:the {_TRAITS} of .+|.+'s?(?: {_TRAITS})?)"
)
_SUFFIX = re.compile(r"-attribute|(?<=\w) attribute")


def _traits(text: Text, scope: Scope) -> CardFilter:
    if _BORROWED.fullmatch(text.words) and not re.search(
        r", (?:also|and|but|then)\b| and (?:gains|it|if)", text.words
    ):
        return CardFilter(unseen=True)
    text = without(text, _SUFFIX)
    traits = need(read_filter(text, scope) or read_filter(joined(text, "monster"), scope))
    if traits.ref or traits.positions or traits.marks or traits.face_up is not None or traits.summoned:
        raise NotUnderstoodError
    if not (
        traits.names
        or traits.archetypes
        or traits.types
        or traits.attributes
        or traits.tags
        or traits.all_tags
        or traits.any_of
        or traits.none_of
    ):
        raise NotUnderstoodError
    return replace(traits, zones=frozenset())


def _change(phrase: Phrase, cards: CardFilter) -> Modifiers:
    kind = Lasting.ADD_TRAITS if phrase["also"] else Lasting.CHANGE_TRAITS
    return (Modifier(kind, cards, traits=_traits(phrase["traits"], phrase.scope)),)


_BECOMES = r"(?:becomes?|(?:is|are) (?:(?P<also>also)(?: treated as)?|treated as|changed to))"


@OF_CARDS.rule(rf"{_BECOMES} (?P<traits>.+)")
def _become(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return _change(phrase, cards)


@WHOLE.rule(
    rf"(?:its|their|(?P<cards>.+?)(?:'s|')) {_TRAITS} {_BECOMES} (?P<traits>.+)",
    rf"the {_TRAITS} of (?P<cards>.+?) {_BECOMES} (?P<traits>.+)",
    rf"change (?:its|their|(?P<cards>.+?)(?:'s|')) {_TRAITS} to (?P<traits>.+)",
    r"treat (?P<cards>.+?) as (?P<traits>.+)",
)
def _trait_becomes(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _change(phrase, phrase.cards_if_any("cards") or phrase.scope.it)


@OF_CARDS.rule(r"is still treated as (?P<traits>.+)")
def _still(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.ADD_TRAITS, cards, traits=_traits(phrase["traits"], phrase.scope)),)


@WHOLE.rule(
    r"(?:(?P<renamed>(?:its|this card's) name .+), and )?replace (?:this effect|its effects) with "
    r"(?:that|the) [\w ]+'s original effects"
)
def _copies(phrase: Phrase, _setting: Setting) -> Modifiers:
    cards = phrase.scope.it if "its effects" in phrase.text.words else THIS_CARD
    renamed = (Modifier(Lasting.CHANGE_TRAITS, cards, traits=UNSEEN),) if phrase["renamed"] else ()
    return (*renamed, Modifier(Lasting.COPIES_EFFECTS, cards))


@OF_CARDS.rule(r"(?:can activate|gains) the \d\w\w effect listed above as if it were \".+\"")
def _lends_an_effect(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.OTHER, cards),)


@OF_CARDS.rule(r"(?:also )?gains (?:that|the) [\w ]+'s (?:original )?effects?(?:\(s\))?")
def _gains_effects(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.COPIES_EFFECTS, cards),)


@OF_CARDS.rule(
    r"(?:becomes?|are treated as|is treated as) (?:an )?effect monsters?,? and gains? (?:its|their) effects?"
)
def _gemini_summoned(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.ADD_TRAITS, cards, traits=CardFilter(marks=frozenset({Mark.GEMINI_SUMMONED}))),)
