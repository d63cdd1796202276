"""What can be told of a clause that was not wholly understood: its verbs, and where their cards are."""

import re

from app.effects.action import Action, Join
from app.effects.condition import Unseen
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import ON_FIELD, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.phrases.nouns import GY
from app.reader.scope import Scope
from app.reader.text import Text

_TO = r"(?=.*\b(?:to|into|of|on) (?:[\w'/]+ ){0,3}"
# A verb in any form: missing one would turn "may include" into a confident "does not".
_SIGNS = (
    (
        r"(?:(?P<method>ritual|fusion|synchro|xyz|link|pendulum)|special) summon(?:s|ed|ing)?\b",
        Verb.SPECIAL_SUMMON,
    ),
    (r"destroy(?:s|ed|ing)?\b", Verb.DESTROY),
    (r"banish(?:es|ed|ing)?\b|remov(?:es?|ed|ing)\b(?=.*from (?:play|the game))", Verb.BANISH),
    (rf"(?:sends?|sent|sending|returns?)\b{_TO}{GY})", Verb.SEND),
    (rf"(?:add|return|put|place)(?:s|e?d|ing)?\b{_TO}hand)", Verb.ADD_TO_HAND),
    (rf"(?:shuffl|return|plac|put|add)(?:e|e?s|ed|ing)?\b{_TO}deck)", Verb.RETURN_TO_DECK),
    (r"use\b(?=.* as (?:\w+ )?material)", Verb.SEND),
    (r"draw(?:s|n|ing)?\b(?! phase)", Verb.DRAW),
    (r"discard(?:s|ed|ing)?\b", Verb.DISCARD),
    (r"(?:inflicts?|takes?)\b(?! piercing)(?=.*damage)", Verb.DAMAGE),
    (r"gains?\b(?=.*(?:lp|life points))", Verb.GAIN_LP),
    (r"equips?\b(?! spell| card)", Verb.EQUIP),
    (r"negates? (?:the|that) activation", Verb.NEGATE_ACTIVATION),
    (r"negates? (?:the|that)(?: next)? attack", Verb.NEGATE_ATTACK),
)
_PATTERNS = [(re.compile(rf"\b(?:{sign})"), meaning) for sign, meaning in _SIGNS]
# Words before a verb which show that this clause does not do it.
_NOT_DONE = re.compile(
    r"(?:\b(?:cannot|neither player can|can only)\b[^,]*"
    r"|\b(?:(?:cards?|that) they|not|would|instead of|was|were|as an?|normal|by battle or)(?: be| being)? "
    r"|\b(?:if|when|each time|any time|unless|while|before) (?:(?!\bthen\b)[^,])*)$"
)
_PLAINLY_DONE = re.compile(
    r"(?:^|, |\b(?:and|or|either|can|then|also|immediately|must|you|to|opponent|player|they) )$"
)
_PASSIVE = re.compile(r"\b(?:is|are|be) (?:\w+ )?$")
_SOURCE = re.compile(
    r"\b(?:from|in) ((?:(?!\b(?:to|into|on top|with|that|whose|by|using|except|equal|for)\b).)*)"
)
_ZONE_SIGNS = (
    (r"\bhand", {Zone.HAND}),
    (r"(?<!extra )\bdeck|excavate", {Zone.DECK}),
    (r"extra deck", {Zone.EXTRA}),
    (rf"\b{GY}", {Zone.GRAVEYARD}),
    (r"banished|banishment", {Zone.BANISHED}),
    (r"field|control", ON_FIELD),
)
_LATER = re.compile(
    r"\b(?:during|at|in) (?:the (?:end|beginning|start) of )?(?:\S+ ){1,4}(?:end|standby|battle) phase"
    r"|\bwhen (?:\S+ ){1,9}(?:leaves|is removed from) the field|^each time|^after you use this effect"
)
_LOOKS_IN_DECK = re.compile(r"\bexcavate\b|\b(?:reveal|take|choose|looks? at)s? [^,]*\byour deck")
_DESTINATION = re.compile(rf"\b(?:to|into|top of|bottom of) (?:[\w'/]+ ){{1,2}}(?:hand|deck|{GY}|field)")


def glimpse(text: Text, scope: Scope) -> list[Action]:
    """Each action is conditional, so that nothing is concluded from its details."""
    words = text.words
    hits = [
        (match, meaning)
        for pattern, meaning in _PATTERNS
        for match in pattern.finditer(words)
        if _may_be_done(match)
    ]
    hits.sort(key=lambda hit: hit[0].start())
    actions = []
    for index, (match, meaning) in enumerate(hits):
        rest = words[match.end() : hits[index + 1][0].start() if index + 1 < len(hits) else None]
        plain = _PLAINLY_DONE.search(words, 0, match.start()) and not match[0].endswith(
            ("ed", "ing", "sent", "drawn")
        )
        method = match.groupdict().get("method")
        actions.append(
            Action(
                verb=meaning,
                cards=Selection(cards=_object_of(match, rest, scope)),
                method=SummonMethod(method) if method else None,
                join=Join.ALSO,
                optional=not plain,
                conditions=(Unseen(span=text.span),),
                glimpsed=True,
                delayed=meaning is Verb.DESTROY and bool(_LATER.search(words)),
                span=text.span,
            )
        )
    return actions


def _object_of(verb: re.Match[str], rest: str, scope: Scope) -> CardFilter:
    """Where a verb's cards are. Failing that, a ref with the zones that the clause names."""
    source = _SOURCE.search(rest)
    if stated := source and zones_named(source[1]):
        return CardFilter(zones=stated, unseen=True)
    if rest.startswith(" this card") and " and " not in rest[: len(" this card and ")]:
        return CardFilter(ref=Ref.THIS)
    named = zones_named(_DESTINATION.sub("", verb.string))
    if named == {Zone.DECK} and _LOOKS_IN_DECK.search(verb.string, 0, verb.start()):
        return CardFilter(zones=named, unseen=True)
    return CardFilter(ref=scope.it.ref or Ref.PREVIOUS, any_of=(CardFilter(zones=named),))


def _may_be_done(verb: re.Match[str]) -> bool:
    before = verb.string[: verb.start()]
    is_adjective = verb[0].endswith(("ed", "sent", "drawn")) and not _PASSIVE.search(before)
    is_noun = before.endswith(("a ", "the ", "your ", "its ", "this "))
    return not (is_adjective or is_noun or _NOT_DONE.search(before))


def zones_named(words: str) -> frozenset[Zone]:
    return frozenset(zone for sign, zones in _ZONE_SIGNS if re.search(sign, words) for zone in zones)
