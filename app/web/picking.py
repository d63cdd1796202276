"""The card that someone typed into a form's field. When unsure it offers choices, and never guesses."""

from typing import NamedTuple

from app.cards.search import MAX_QUERY_LENGTH, MatchKind
from app.contract.errors import echo
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.language import _

_CHOICES = 5
_CERTAIN = 0.9


class Picked(NamedTuple):
    known: KnownCard | None = None
    error: str | None = None
    choices: tuple[str, ...] = ()  # names, each of which picks one card


def pick_card(text: str, cards: CardSource) -> Picked:
    text = text.strip()[:MAX_QUERY_LENGTH]
    if not text:
        return Picked(error=_("Type a card's name."))
    if known := cards.find(text):
        return Picked(known)
    matches = cards.search(text, _CHOICES)
    sure = [match for match in matches if match.score >= _CERTAIN]
    named = [match for match in matches if match.how is not MatchKind.TYPO]
    for candidates in (sure, named):
        if len(candidates) == 1:
            return Picked(cards.find(candidates[0].key))
    if not matches:
        return Picked(
            error=say("No card is called %(name)s. Check the spelling or the passcode.", name=echo(text))
        )
    offered = (found for match in matches if (found := cards.find(match.key)))
    return Picked(
        error=_("Which card do you mean?"), choices=tuple(unique_name(one, cards) for one in offered)
    )


def unique_name(known: KnownCard, cards: CardSource) -> str:
    """Its name in the reader's language, unless that would find another card."""
    for name in (card_name(known.card), known.card.name):
        if (found := cards.find(name)) and found.card.key == known.card.key:
            return name
    return known.card.key
