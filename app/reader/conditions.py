"""State clauses: what must be true, as against what must have just happened."""

import dataclasses
import re

from msgspec.structs import replace

from app.effects.condition import AllOf, AnyOf, Condition
from app.effects.selection import THIS_CARD, Ref
from app.reader.lasting.battling import read_battle
from app.reader.lasting.comparisons import COMPARISONS
from app.reader.lasting.history import HISTORY
from app.reader.lasting.paraphrases import CONDITIONS, paraphrased
from app.reader.lasting.presence import PRESENCE, negated
from app.reader.lasting.states import STATES
from app.reader.lasting.table import joined, without
from app.reader.scope import Scope
from app.reader.text import Text

_OPENER = re.compile(r"(?:(?:and|or|but) )?(?:only )?(?:(?P<unless>unless)|if|while|when|as long as) ")
_ASIDE = re.compile(
    r" \((?:quick effect|your choice, if tied|even if [^)]*)\)|(?<= are) (?:both|all)(?= on| in| face-up)"
)
_NEW_CLAUSE = (
    r"(?:you|your|this|there|it|its|they|their|the|all|both|neither|either|an?|another|no|only|\d+|if|while"
    r"|have|has|control|controls|is|are|was|do|does)\b|\""
)
# "Or" binds less tightly than "and", so it is tried first.
_CONNECTIVES: tuple[tuple[re.Pattern[str], type[AllOf] | type[AnyOf]], ...] = (
    (re.compile(rf",? or (?={_NEW_CLAUSE})"), AnyOf),
    (
        re.compile(
            rf",? (?:and|but) (?={_NEW_CLAUSE})|,? (?=while |if |unless |during (?:your|the) )"
            r"|, (?=you|this card)"
        ),
        AllOf,
    ),
)
_OWN_NAME = re.compile(r"with (?:a different|the same) name$")
_PARTICIPLE = re.compile(
    r"^this card is (?:flipped|[\w/ ]*summoned)| is (?:not )?destroyed(?: by (?:the |that )?battle)?$"
)
_MUST = re.compile(r"(?<! that) must (?:also )?(?P<be>be )?(?!not |special summoned)|  +")
_SUBJECT = re.compile(r"(?:your opponent|you|this card|it)\b(?!')")
_BARE_VERB = re.compile(r"(?:have|has|control|controls|is|are|was|do|does) ")
_STARTS_CLAUSE = re.compile(
    r",? (?:and|or|but) (?:if |while )?(?:you (?:control|have|do)|this card is|there (?:is|are)"
    r"|your hand is) "
)


def _simple(text: Text, scope: Scope) -> Condition | None:
    past_first = _PARTICIPLE.search(text.words)
    for book in (
        (HISTORY, COMPARISONS, PRESENCE, STATES) if past_first else (COMPARISONS, PRESENCE, STATES, HISTORY)
    ):
        if condition := book.read(text, scope):
            return condition
    battle = read_battle(text, scope)
    return battle.condition if battle else None


def _second_clause(first: Text, second: Text) -> Text:
    """In "you control X and have Y" the second clause borrows the subject of the first."""
    subject = _SUBJECT.match(first.words)
    return joined(first.group(subject), second) if subject and _BARE_VERB.match(second.words) else second


def _compound(text: Text, scope: Scope) -> Condition | None:
    for connective, combine in _CONNECTIVES:
        for join in connective.finditer(text.words):
            first = text.cut(0, join.start())
            if (left := _read(first, scope)) and (
                right := _read(_second_clause(first, text.cut(join.end())), scope)
            ):
                parts = (part.conditions if isinstance(part, combine) else (part,) for part in (left, right))
                return combine(tuple(condition for part in parts for condition in part))
    return None


def _read(text: Text, scope: Scope) -> Condition | None:
    if opener := _OPENER.match(text.words):
        condition = _read(text.cut(opener.end()), scope)
        return negated(condition) if condition and opener["unless"] else condition
    if _STARTS_CLAUSE.search(text.words):
        return _compound(text, scope) or _simple(text, scope)
    return _simple(text, scope) or _compound(text, scope)


def _as_a_statement(text: Text) -> Text:
    """ "There must be a Field Spell" asks that "there is a Field Spell"."""
    while must := _MUST.search(text.words):
        text = joined(text.cut(0, must.start()), "is" if must["be"] else "", text.cut(must.end()))
    return text


def _is_about_its_name(text: Text, scope: Scope) -> bool:
    """A monster that needs "one with a different name" means different from its own, not from its foe's."""
    unclaimed = scope.that is None or scope.that.ref is Ref.THEIR_BATTLER
    return unclaimed and scope.it.ref in (Ref.THIS, Ref.THEIR_BATTLER) and bool(_OWN_NAME.search(text.words))


def read_condition(text: Text, scope: Scope) -> Condition | None:
    """One state clause, with or without its "if", "while" or "unless", or a list of them."""
    text = text.strip()
    if _is_about_its_name(text, scope):
        scope = dataclasses.replace(scope, that=THIS_CARD)
    statement = _as_a_statement(without(text, _ASIDE))
    condition = _read(statement, scope) if text else None
    if condition is None and (usual := paraphrased(statement, CONDITIONS)) is not statement:
        condition = _read(usual, scope)
    return replace(condition, span=text.span) if condition else None
