"""Phrases that name effects or activations: "your opponent's Spell/Trap effects"."""

import dataclasses
import re
from dataclasses import dataclass

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.response import Deed, Response
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.terms import ON_FIELD, Party, SummonMethod
from app.effects.verb import Verb
from app.reader.lasting.filters import excepting, read_affected
from app.reader.lasting.table import NotUnderstoodError, Phrase, Table, joined, need, without
from app.reader.nouns.filters import ANY_CARD, both, either
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text


@dataclass(frozen=True, slots=True)
class Source:
    """The effects of `cards`. Its zones are where they are used; empty is anywhere."""

    cards: CardFilter = ANY_CARD
    activated_only: bool = False
    card_only: bool = False
    targets: CardFilter | None = None
    untargeting: bool = False  # they do not target the card that is spoken of
    includes: tuple[Deed, ...] = ()

    def narrowed(self, further: CardFilter) -> "Source":
        return dataclasses.replace(self, cards=both(self.cards, further))

    def as_response(self, party: Party = Party.ANY) -> Response:
        cards = self.cards
        rest = replace(cards, kinds=frozenset(), party=Party.ANY)
        return Response(
            party=cards.party if party is Party.ANY else party,
            kinds=cards.kinds,
            card_only=self.card_only,
            includes=self.includes,
            unseen=self.untargeting,
            targets=Selection(self.targets, most=None) if self.targets else None,
            card=None if rest == ANY_CARD else rest,
        )


_SOURCES: Table[[], tuple[Source, ...]] = Table()
_EFFECTS = r"effects?(?:\(s\))?"
_NAMES_PLACE = re.compile(
    r"\b(?:field(?! spell)|hand|gys?|graveyards?|zones?|controls?|banish\w*|deck|column)\b"
)
_LIKENESS = re.compile(r" with the same [^,]{1,60}? (?:as|the) ")
_ACTIVATED_THERE = re.compile(r"(?<=cards) activated(?= on your)")
_KIND_WORDS = re.compile(r"(?:(?:spell|trap|monster)s?(?: cards?)?(?:/|,? or |,? and(?:/or)? |, |$))+")
_ITS_NAME = re.compile(r" with (?:its name|the same name that card had .+)$")
_WHOSE = r"(?:(?P<whose>your opponent's|an opponent's|the opponent's|their|your) )?"
_QUANTITY = re.compile(r"^(?:any|all|an?(?! opponent)) ")


def _cards(text: Text, scope: Scope) -> CardFilter:
    text = without(text, _ACTIVATED_THERE)
    if its := _ITS_NAME.search(text.words):
        text = joined(text.cut(0, its.start()), "with that name")
    if text.words in ("", "card", "cards"):
        return ANY_CARD
    if text.words in ("other", "other card", "other cards", "another card"):
        return CardFilter(other=True)
    if _KIND_WORDS.fullmatch(text.words):
        return CardFilter(kinds=frozenset(kind for kind in CardKind if kind in text.words))
    cards = need(read_affected(text, scope) or read_filter(joined(text, "card"), scope))
    if not _NAMES_PLACE.search(_LIKENESS.split(text.words)[0]) and cards.face_up is None:
        return replace(cards, zones=frozenset())
    return cards if cards.zones or cards.ref else replace(cards, zones=ON_FIELD)


def _whose(phrase: Phrase) -> CardFilter:
    whose = phrase.words("whose")
    return CardFilter(party=Party.YOU if whose == "your" else Party.OPPONENT if whose else Party.ANY)


@_SOURCES.rule(r"(?P<these>.+?),? (?:except|other than) (?:for )?(?:by |those of |that of )?(?P<spared>.+)")
def _except(phrase: Phrase) -> tuple[Source, ...]:
    if phrase.words("spared").endswith(("'", "'s")) and phrase.words("spared") != "this card's":
        spared = need(read_sources(joined(phrase["spared"], "effects"), phrase.scope))[0].cards
    elif phrase.words("spared") in ("its own", "their own"):
        spared = CardFilter(ref=Ref.AFFECTED)
    elif phrase.words("spared") in ("this card's", "this one", "this effect"):
        spared = CardFilter(ref=Ref.THIS)
    else:
        spared = either(tuple(source.cards for source in need(read_sources(phrase["spared"], phrase.scope))))
    these = need(read_sources(phrase["these"], phrase.scope))
    return tuple(
        dataclasses.replace(it, targets=excepting(it.targets, spared))
        if it.targets
        else dataclasses.replace(it, cards=excepting(it.cards, spared))
        for it in these
    )


@_SOURCES.rule(
    rf"(?P<these>.+ {_EFFECTS}|{_EFFECTS}),? (?P<activated>(?:that (?:is |are |was )?)?activate[ds]? )?"
    r"(?P<place>(?:in|on|from) (?:the|their|your|this|that|its|either) .+)"
)
def _in_place(phrase: Phrase) -> tuple[Source, ...]:
    place = _cards(joined("cards", phrase["place"]), phrase.scope)
    these = need(read_sources(phrase["these"], phrase.scope))
    return tuple(
        Source(both(it.cards, place), it.activated_only or bool(phrase["activated"]), it.card_only)
        for it in these
    )


@_SOURCES.rule(
    r"(?P<these>.+?) that includes? an effect that (?P<method>fusion|ritual|synchro|xyz|link) summons"
    r"(?: an? \w+ monster)?"
)
def _summoning(phrase: Phrase) -> tuple[Source, ...]:
    deed = Deed(Verb.SPECIAL_SUMMON, methods=frozenset({SummonMethod(phrase.words("method"))}))
    these = need(read_sources(phrase["these"], phrase.scope))
    return tuple(dataclasses.replace(it, includes=(deed,)) for it in these)


@_SOURCES.rule(r"(?P<these>.+?) activated by (?P<whose>your opponent)")
def _by_opponent(phrase: Phrase) -> tuple[Source, ...]:
    these = (it.narrowed(_whose(phrase)) for it in need(read_sources(phrase["these"], phrase.scope)))
    return tuple(dataclasses.replace(it, activated_only=True) for it in these)


@_SOURCES.rule(
    r"(?P<these>.+?) that (?P<not>do(?:es)? not )?(?:targets?|activates? by targeting) (?P<target>.+)"
)
def _targeting(phrase: Phrase) -> tuple[Source, ...]:
    targets, these = (
        THIS_CARD if phrase.words("target") == "this 1 card" else phrase.cards("target"),
        need(read_sources(phrase["these"], phrase.scope)),
    )
    if phrase["not"]:
        return tuple(dataclasses.replace(it, untargeting=True) for it in these)
    return tuple(dataclasses.replace(it, targets=targets) for it in these)


@_SOURCES.rule(
    rf"{_WHOSE}(?P<activated>activated )?(?P<cards>.*?cards?|.*?(?:spells?|traps?))"
    rf"(?:/|,? (?:and/or|or|and|nor) )(?:their |its )?{_EFFECTS}(?:,? (?P<more>(?:with|of) .+))?",
    rf"{_WHOSE}(?P<cards>.*?cards?),? (?:or|and|nor) (?:the )?{_EFFECTS} of (?:cards|a card),? (?P<more>.+)",
)
def _cards_or_effects(phrase: Phrase) -> tuple[Source, ...]:
    cards = both(_cards(joined(phrase["cards"], phrase["more"]), phrase.scope), _whose(phrase))
    return (Source(cards, activated_only=bool(phrase["activated"])),)


@_SOURCES.rule(
    rf"{_WHOSE}(?:the )?(?P<activated>activated )?(?P<kind>monster |card )?{_EFFECTS} (?:of|from) "
    r"(?P<cards>.+)",
    rf"{_WHOSE}(?P<other>other )?(?P<activated>activated )?(?:(?P<cards>.+?)(?:'s|')? )?"
    rf"(?P<late>activated )?{_EFFECTS}",
)
def _effects(phrase: Phrase) -> tuple[Source, ...]:
    named = phrase["cards"]
    if (phrase.words("whose"), named.words) == (
        "the opponent's",
        "monster",
    ) and "monster's" in phrase.text.words:
        cards = CardFilter(ref=Ref.THEIR_BATTLER)
    elif (named.words or phrase.words("whose")) in ("its", "its own", "their", "own"):
        cards = phrase.scope.it
    else:
        cards = both(_cards(named, phrase.scope), _whose(phrase))
    if phrase["other"]:
        cards = replace(cards, other=True)
    if phrase.words("kind") == "monster":
        cards = replace(cards, kinds=frozenset({CardKind.MONSTER}))
    return (Source(cards, activated_only=bool(phrase["activated"] or phrase["late"])),)


@_SOURCES.rule(rf"{_WHOSE}(?P<cards>.+)")
def _cards_alone(phrase: Phrase) -> tuple[Source, ...]:
    if re.search(r"\beffects?\b(?! monster)", phrase.words("cards")):
        raise NotUnderstoodError
    cards = both(_cards(phrase["cards"], phrase.scope), _whose(phrase))
    return (Source(cards, card_only=CardKind.MONSTER not in cards.kinds and cards.ref is None),)


_NEXT = re.compile(r",? (?:and/or|or|and|nor) (?:by )?|, ")


def read_sources(text: Text, scope: Scope) -> tuple[Source, ...] | None:
    """The effects that a phrase names; each item of a list gives its own."""
    text = without(text.strip(), _QUANTITY)
    if sources := _SOURCES.read(text, scope):
        return sources
    for join in _NEXT.finditer(text.words):
        first = _SOURCES.read(text.cut(0, join.start()), scope)
        if first and (rest := read_sources(text.cut(join.end()), scope)):
            owner = CardFilter(party=first[0].cards.party)
            return (*first, *(it.narrowed(owner) if it.cards.party is Party.ANY else it for it in rest))
    return None


def sources(phrase: Phrase, name: str) -> tuple[Source, ...]:
    return need(read_sources(phrase[name], phrase.scope))
