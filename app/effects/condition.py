"""What must be true: for an activation, one action, or a continuous effect."""

from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.selection import Amount, CardFilter, Relation
from app.effects.span import Span
from app.effects.terms import Fact, Party, Period, Phase, SummonMethod, Window, Zone


class Clause(Fact, frozen=True, tag=True, kw_only=True):
    span: Span | None = None


class Exists(Clause, frozen=True):
    """So many cards fit. "No monsters" is 0 to 0; with a ref it tests that one card."""

    cards: CardFilter
    least: int = 1
    most: int | None = None
    distinct_names: bool = False


class Only(Clause, frozen=True):
    """There is a card `among` these, and every one `fits`."""

    among: CardFilter
    fits: CardFilter


class Compare(Clause, frozen=True):
    left: Amount
    relation: Relation
    right: Amount
    margin: int = 0  # added to `right`: "at least 2000 higher than"


class During(Clause, frozen=True):
    """It is this player's turn, one of these phases, and one of these windows; empty is any."""

    turn: Party = Party.ANY
    phases: frozenset[Phase] = frozenset()
    windows: frozenset[Window] = frozenset()
    at_start: bool = False  # nothing has been done in the phase yet


class Happened(Clause, frozen=True):
    """It has happened so many times in the `period`; the other fields are as a trigger's."""

    happening: Happening
    subject: CardFilter | None = None
    other: CardFilter | None = None
    party: Party = Party.ANY
    origins: frozenset[Zone] = frozenset()
    causes: frozenset[Cause] = frozenset()
    by: Party = Party.ANY
    methods: frozenset[SummonMethod] = frozenset()
    least: int = 1  # each card counts as one
    most: int | None = None
    period: Period = Period.TURN


class Activated(Clause, frozen=True):
    """So many activations that fit have been made in the `period`."""

    activations: Response
    least: int = 1
    most: int | None = None
    period: Period = Period.TURN


class Unseen(Clause, frozen=True):
    """Understood, but nothing in a situation can show it, so it is assumed."""

    test: "Condition | None" = None  # what it asks, where the vocabulary can say that


class Not(Clause, frozen=True):
    condition: "Condition"


class AnyOf(Clause, frozen=True):
    conditions: tuple["Condition", ...]


class AllOf(Clause, frozen=True):
    conditions: tuple["Condition", ...]


Condition = Exists | Only | Compare | During | Happened | Activated | Unseen | Not | AnyOf | AllOf
