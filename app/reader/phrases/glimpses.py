"""What can be told of a clause that was not wholly understood: its verbs, and where their cards are."""

import re

from app.effects.action import Action, Join
from app.effects.condition import Unseen
from app.effects.selection import CardFilter, Selection
from app.effects.terms import ON_FIELD, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.phrases.places import GY
from app.reader.scope import Scope
from app.reader.text import Text

_NOT_DONE = r"(?<!cannot )(?<!not )(?<!would )(?<!that )(?<!to )(?<!the )(?<!a )(?<!your )(?<!its )(?<!this )(?<!only )(?<!or )(?<!/)"
_SIGNS = (
    (r"(?:(?P<method>ritual|fusion|synchro|xyz|link)|special) summons?\b", Verb.SPECIAL_SUMMON),
    (r"destroy\b", Verb.DESTROY),
    (r"banish(?:es)?\b", Verb.BANISH),
    (rf"sends? (?=.*\bto (?:the|your|their) {GY})", Verb.SEND),
    (r"(?:add|return)s? (?=.*\bto (?:the|your|their|its owner's) hand)", Verb.ADD_TO_HAND),
    (r"(?:shuffle|return|place)s? (?=.*\b(?:to|into|of) (?:the|your|their) (?:extra )?deck)", Verb.RETURN_TO_DECK),
    (r"draws? (?!phase)", Verb.DRAW),
    (r"discards?\b", Verb.DISCARD),
    (r"inflict (?!piercing)", Verb.DAMAGE),
    (r"negate (?:the|that) activation", Verb.NEGATE_ACTIVATION),
    (r"negate (?:the|that) attack", Verb.NEGATE_ATTACK),
)
_PATTERNS = [(re.compile(rf"\b{_NOT_DONE}{sign}"), meaning) for sign, meaning in _SIGNS]
_SOURCE = re.compile(r"\b(?:from|in) ((?:(?!\b(?:to|into|on top|with|that|whose|by|using|except)\b).)*)")
_ZONE_SIGNS = (
    (r"\bhand", {Zone.HAND}),
    (r"(?<!extra )\bdeck", {Zone.DECK}),
    (r"extra deck", {Zone.EXTRA}),
    (rf"\b{GY}", {Zone.GRAVEYARD}),
    (r"banish", {Zone.BANISHED}),
    (r"field", ON_FIELD),
)


def glimpse(text: Text, scope: Scope) -> list[Action]:
    """Each action is conditional and its cards unseen, so that nothing is concluded from its details."""
    hits = sorted(
        ((match.start(), match, meaning) for pattern, meaning in _PATTERNS for match in pattern.finditer(text.words)),
        key=lambda hit: hit[0],
    )
    actions = []
    for index, (_, match, meaning) in enumerate(hits):
        rest = text.words[match.end() : hits[index + 1][0] if index + 1 < len(hits) else None]
        method = match.groupdict().get("method")
        actions.append(
            Action(
                verb=meaning,
                cards=_source(rest.strip(), scope),
                method=SummonMethod(method) if method else None,
                join=Join.ALSO,
                conditions=(Unseen(span=text.span),),
                span=text.span,
            )
        )
    return actions


def _source(words: str, scope: Scope) -> Selection | None:
    source = _SOURCE.search(words)
    zones = frozenset(zone for sign, zones in _ZONE_SIGNS if source and re.search(sign, source[1]) for zone in zones)
    if zones:
        return Selection(cards=CardFilter(zones=zones, unseen=True))
    if re.match(r"(?:it|them|that target|those targets)\b", words):
        return Selection(cards=CardFilter(ref=scope.it.ref, unseen=True))
    return None
