"""What a phrase needs to know of the words before it."""

from msgspec import Struct

from app.cards.model import Card
from app.effects.history import Done
from app.effects.selection import THIS_CARD, CardFilter, Selection, Trait


class Scope(Struct, frozen=True):
    card: Card
    it: CardFilter = THIS_CARD  # what "it" or "that monster" stands for so far
    that: CardFilter | None = None  # "that monster", once "it" has come to mean this card
    targets: tuple[Selection, ...] = ()
    answers_link: bool = False
    old_wording: bool = False
    paid: frozenset[Done] = frozenset()  # what the cost did to cards other than this one
    redone: frozenset[Done] = frozenset()  # those of them that a step has done since
    declared: frozenset[Trait] = frozenset()  # what a cost or a step has had a player declare
    told: CardFilter | None = None  # the cards that its conditions speak of, should nothing else be named
    has_acted: bool = False  # a step has been read
    in_battle: bool = False  # the effect speaks of an attack or a battle
    names_battlers: bool = False  # its trigger names both monsters of one
    after_battle_damage: bool = False  # so that "the damage" is battle damage
