"""What a question says of a monster and no board is built for: "if it is dark", "that was milled"."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple, replace

from app.ask.mentions import Mention
from app.ask.reply import Answer
from app.ask.tokens import Token, Use
from app.cards.folding import words_of
from app.effects.selection import CardFilter
from app.engine.ruling import Verdict
from app.wording.grammar import say
from app.wording.labels import ATTRIBUTES_AND_TYPES

_TRAIT_WORDS = frozenset(word for trait in ATTRIBUTES_AND_TYPES for word in words_of(trait))
_PASTS = frozenset(
    {"sent", "discarded", "milled", "banished", "never", "wasnt", "not", "negated", "unaffected"}
)
_BEFORE_A_TRAIT = frozenset({"is", "its", "isnt", "not", "a", "an"})


def trait_places(tokens: list[Token], mentions: Iterable[Mention]) -> list[int]:
    """The indexes of the words that describe a monster, and are no part of a card's name."""
    places: list[int] = []
    # In "is dark legal", the first word only opens the question.
    for index in range(2, len(tokens)):
        is_introduced = tokens[index - 1].word in _BEFORE_A_TRAIT or index - 1 in places
        if is_introduced and tokens[index].word in _TRAIT_WORDS:
            places.append(index)
    for mention in mentions:
        span = range(mention.first, mention.last + 1)
        if mention.is_whole or any(tokens[index].use is Use.NAME and index not in places for index in span):
            places = [index for index in places if index not in span]
    return places


def unread_clause(text: str, tokens: list[Token], mentions: list[Mention]) -> str:
    """A last clause on where a card came from, as in "a Stardust that was sent from the Extra Deck"."""
    clause = tokens[mentions[-1].last + 1 :] if mentions else []
    words = [token.word for token in clause]
    if words[:1] in (["that"], ["which"], ["thats"]) and not _PASTS.isdisjoint(words):
        return text[clause[0].start : clause[-1].end]
    return ""


def admit_unchecked(answer: Answer, typed: str, *, matters: bool = False) -> None:
    """A yes is not certain if it `matters`, or one of the cards goes by an Attribute or a Type."""
    answer.assumed.insert(0, say('"%(typed)s" was not checked. Use the board for that.', typed=typed))
    matters = matters or any(_has_traits(each.reading) for each in answer.cards)
    if answer.headline.verdict is Verdict.YES and matters:
        text = say(
            'It depends: "%(typed)s" was not checked. For a monster that fits the text: %(answer)s',
            typed=typed,
            answer=answer.headline.text,
        )
        answer.headline = replace(answer.headline, verdict=Verdict.DEPENDS, text=text)


def _has_traits(fact: object) -> bool:
    if isinstance(fact, CardFilter) and (fact.attributes or fact.types):
        return True
    parts = astuple(fact) if isinstance(fact, Struct) else fact
    return isinstance(parts, tuple) and any(map(_has_traits, parts))
