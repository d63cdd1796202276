"""Clauses of a resolution that leave something in force."""

import re

from app.effects.action import Action
from app.effects.modifier import Modifier
from app.effects.selection import Selection
from app.effects.verb import Verb
from app.reader import nouns
from app.reader.phrases.rewording import as_statement
from app.reader.scope import Scope
from app.reader.text import Text

_MAY = re.compile(r"you can (?=make|have|negate|increase|reduce|decrease|double|halve|change|switch|treat|apply)")
_ONE_CARD = re.compile(
    r"(?<![\w-])(?<!level )(?<!rank )(?<!by )(?P<cards>(?:1|2|up to \d|that target|those targets|both) .*?)"
    r"(?='s | gains?\b| loses?\b| becomes?\b| cannot | can | (?:by|to) \d|,? until |$)"
)
_AGAIN = re.compile(
    r"(?:you can make )?(?P<who>.+?) (?:can )?(?:attack (?:an opponent's monster )?(?:once )?again|make (?:a second|another|1 more) attack(?: on an? (?:opponent's )?monster)?)"
    r"(?: on an opponent's monster)? in a row"
)


def read_lingering(text: Text, scope: Scope) -> list[Action] | None:
    # The two grammars call each other: "each time ..., draw 1 card" is a lasting clause.
    from app.reader.modifiers import read_modifiers

    if again := _AGAIN.fullmatch(text.words):
        attacker = nouns.read_selection(text.group(again, "who"), scope)
        return attacker and [Action(verb=Verb.ATTACK_AGAIN, cards=attacker, span=text.span)]
    may = _MAY.match(text.words)
    said = text.cut(may.end()) if may else text
    lasting = read_modifiers(said, scope)
    if not lasting and (statement := as_statement(said)):
        lasting = read_modifiers(statement, scope)
    if not lasting:
        return None
    cards = _affected(text, scope, lasting[0])
    return [Action(verb=Verb.APPLY, cards=cards, modifiers=lasting, optional=bool(may), span=text.span)]


def _affected(text: Text, scope: Scope, modifier: Modifier) -> Selection | None:
    """How many of the modifier's cards it is put on, where that is not all of them."""
    if modifier.cards is None:
        return None
    named = _ONE_CARD.search(text.words)
    counted = named and nouns.read_selection(text.group(named, "cards"), scope)
    if counted and counted.cards.ref is modifier.cards.ref and counted.cards.kinds == modifier.cards.kinds:
        return counted
    if modifier.cards.ref is None:
        return None
    return Selection(cards=modifier.cards, strict="that target" in text.words, span=text.span)
