"""What a phrase needs to know of the words before it."""

from msgspec import Struct

from app.cards.model import Card
from app.effects.history import Done
from app.effects.selection import THIS_CARD, Amount, CardFilter, Selection, Trait
from app.effects.terms import Fact
from app.effects.verb import Verb


class Antecedent(Fact, frozen=True):
    """Cards that the text has named, and that a later word may stand for."""

    cards: CardFilter  # how a reading points at them
    known: CardFilter = CardFilter()  # what has been said of them; its zones are where they are by now
    several: bool | None = None  # None: one or more
    done: frozenset[Done] = frozenset()
    which: int | None = None  # of several targets
    named_by: Verb | None = None  # the step that picked them, if it is the first with that verb
    is_part: bool = False  # "1 of them"
    is_used: bool = False  # a step has acted on them
    is_previous: bool = False  # the last step to act on cards acted on these


class Scope(Struct, frozen=True):
    card: Card
    named: tuple[Antecedent, ...] = ()  # the latest last
    it: CardFilter = THIS_CARD  # the first that "it" is tried on
    that: CardFilter | None = None  # likewise for "that monster", where that is another
    targets: tuple[Selection, ...] = ()
    has_recalled: bool = False  # this step has gone back to an earlier one, and cannot go to another
    answers_link: bool = False
    old_wording: bool = False
    declared: frozenset[Trait] = frozenset()  # what a cost or a step has had a player declare
    compared: tuple[Amount, ...] = ()  # the two sides of a condition, for "the difference"
    in_battle: bool = False  # the effect speaks of an attack or a battle
    names_battlers: bool = False  # its trigger names both monsters of one
    after_battle_damage: bool = False  # so that "the damage" is battle damage
