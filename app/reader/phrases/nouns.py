"""The noun grammar as the rules that still match by regular expression call it: on a cut piece of text."""

import re
from collections.abc import Sequence
from dataclasses import replace as rescoped
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from app.effects.history import Done
from app.effects.selection import Amount, CardFilter, Measure, Ref, Selection
from app.effects.span import Span
from app.effects.terms import Party, Zone
from app.reader.grammar.chart import Parse
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import with_parts
from app.reader.lexicon.numbers import NUMBER, STATS
from app.reader.lexicon.places import PLACE, PLACES, Place
from app.reader.nouns.amounts import AMOUNT
from app.reader.nouns.binding import settled
from app.reader.nouns.filters import SOME_EARLIER_CARDS
from app.reader.nouns.lists import CARDS, DESCRIPTION, GROUP, HOLDER, SELECTION, SELECTIONS
from app.reader.nouns.placing import in_places
from app.reader.scope import Scope
from app.reader.text import Text

T = TypeVar("T")

GY = r"(?:gy|graveyard)s?"
LP = r"(?:lp|life points?)"
COUNTER = (
    r"(?:(?!(?:an?|the|all|any|of|from|with|that|more|no|each|many|on) )[a-z\"_][\w\"'.!-]*+ "
    r"(?:the )?){0,4}(?:[a-z\"_][\w\"'.!-]{0,30}-)?counters?(?:\(s\))?"
)
UNSEEN_AMOUNT = Amount(measure=Measure.UNSEEN)

_COSTS = {
    Done.BANISHED: "banish|remov",
    Done.SENT: "send",
    Done.DISCARDED: "discard",
    Done.TRIBUTED: "tribut",
    Done.REVEALED: "reveal|show",
    Done.RETURNED: "return",
    Done.SHUFFLED: "shuffl",
    Done.DETACHED: "detach",
}
_COST = re.compile(rf"\b({'|'.join(_COSTS.values())})\w* (?=(?:this card and )?(?:\d|up to|any)[^;:.]*;)")
_TWO_BATTLERS = re.compile(r"(?:with|and|battles|attacks) an opponent's|attack is declared involving")


@lru_cache(maxsize=4)
def _background(printed: str) -> dict[str, Any]:
    """What a scope would know of the effect, guessed from the card's whole text."""
    stems = _COST.findall(printed)
    return {
        "paid": frozenset(done for done, verbs in _COSTS.items() if any(stem in verbs for stem in stems)),
        "in_battle": "battle" in printed or "attack" in printed,
        "names_battlers": _TWO_BATTLERS.search(printed) is not None,
        "after_battle_damage": "battle damage" in printed,
    }


@lru_cache(maxsize=8192)
def _parses(phrase: Phrase[Any], raw: str, words: str) -> list[Parse]:
    return phrase.parses(Text(raw, words))


def _moved(value: Any, text: Text) -> Any:
    if isinstance(value, tuple):
        return with_parts(value, lambda each: _moved(each, text))
    if isinstance(value, Selection) and (span := value.span):
        return replace(value, span=Span(span.start + text.start, span.end + text.start, text.box))
    return value


def _read(phrase: Phrase[T], text: Text, scope: Scope) -> T | None:
    text = text.strip()
    if not (parses := _parses(phrase, text.raw, text.words)):
        return None
    printed = f"{scope.card.pendulum_texts.get('en', '')} {scope.card.texts.get('en', '')}".lower()
    known = rescoped(scope, **_background(printed))
    return phrase.choose(parses, text, lambda value: _moved(settled(value, known), text))


def read_filter(text: Text, scope: Scope) -> CardFilter | None:
    return _read(CARDS, text, scope)


def read_selection(text: Text, scope: Scope) -> Selection | None:
    return _read(SELECTION, text, scope)


def read_group(text: Text, scope: Scope) -> Selection | None:
    return _read(GROUP, text, scope)


def read_selections(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    return _read(SELECTIONS, text, scope)


def read_description(text: Text, scope: Scope) -> CardFilter | None:
    return _read(DESCRIPTION, text, scope)


def read_holder(text: Text, scope: Scope) -> CardFilter | None:
    return _read(HOLDER, text, scope)


def read_amount(text: Text, scope: Scope) -> Amount | None:
    return _read(AMOUNT, text, scope)


def read_place(words: str) -> Place | None:
    return PLACE.read(Text.of(words))


def read_places(words: str, field: frozenset[Zone], holder: Party) -> CardFilter | None:
    places = PLACES.read(Text.of(words))
    return in_places(places, field, holder) if places else None


def stats_of(words: str) -> tuple[Measure, ...]:
    stats = STATS.read(Text.of(words[max(words.find("atk"), 0) if "atk" in words else words.find("def") :]))
    return stats.measures if stats else ()


def number_of(word: str) -> int:
    return NUMBER.read(Text.of(word)) or 1


def counter_named(words: str) -> str | None:
    return words[: words.rindex("counter")].strip(" -") or None


_NAMES_A_MONSTER = re.compile(r"\b(?:an?|\d|that|the) (?:\S+ ){0,4}monster\b")


def after_unread(clauses: Sequence[Text], scope: Scope) -> Scope:
    """After words that were not understood, "it" may be a monster that they named."""
    names_one = any(_NAMES_A_MONSTER.search(each.words) and "this card" not in each.words for each in clauses)
    return rescoped(scope, it=SOME_EARLIER_CARDS) if names_one and scope.it.ref is Ref.THIS else scope
