"""What a phrase needs to know of the words before it."""

from dataclasses import dataclass

from app.cards.model import Card
from app.effects.selection import THIS_CARD, CardFilter, Selection


@dataclass(frozen=True, slots=True)
class Scope:
    card: Card
    it: CardFilter = THIS_CARD  # what "it" or "that monster" stands for so far
    that: CardFilter | None = None  # "that monster", once "it" has come to mean this card
    targets: tuple[Selection, ...] = ()
    answers_link: bool = False
    old_wording: bool = False
