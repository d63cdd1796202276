"""What must be true: for an activation, one action, or a continuous effect."""

from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.selection import Amount, CardFilter, Relation, Trait
from app.effects.span import Span
from app.effects.terms import Fact, Moment, Party, Period, Phase, SummonMethod, Window, Zone


class Clause(Fact, frozen=True, tag=True, kw_only=True):
    span: Span | None = None


class Exists(Clause, frozen=True):
    """So many cards fit. "No monsters" is 0 to 0; with a ref it tests that one card."""

    cards: CardFilter
    least: int = 1
    most: int | None = None
    distinct_names: bool = False
    alike: frozenset[Trait] = frozenset()  # as a selection's; with either, `cards` is `unseen`
    unlike: frozenset[Trait] = frozenset()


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
    ends_in: frozenset[Zone] = frozenset()
    by_card: CardFilter | None = None
    direct: bool | None = None
    least_damage: int = 0
    except_by: CardFilter | None = None
    except_as: frozenset[Happening] = frozenset()
    least: int = 1  # each card counts as one
    most: int | None = None
    period: Period = Period.TURN
    meanwhile: tuple["Condition", ...] = ()  # what held at the time
    unseen: bool = False  # set with `meanwhile` and the exceptions


class Activated(Clause, frozen=True):
    """So many activations that fit have been made in the `period`."""

    activations: Response
    least: int = 1
    most: int | None = None
    period: Period = Period.TURN
    meanwhile: tuple["Condition", ...] = ()  # what held at the time; `activations` is then `unseen`


class Since(Clause, frozen=True):
    """It is this `moment`, counted from the `event`: "your next Standby Phase after it was banished"."""

    moment: Moment
    event: "Condition | None" = None  # None: the activation, or the effect before this one


class Unseen(Clause, frozen=True):
    """Understood, but nothing in a situation can show it, so it is assumed."""

    test: "Condition | None" = None  # what it asks, where the vocabulary can say that


class Not(Clause, frozen=True):
    condition: "Condition"


class AnyOf(Clause, frozen=True):
    conditions: tuple["Condition", ...]


class AllOf(Clause, frozen=True):
    conditions: tuple["Condition", ...]


Condition = Exists | Only | Compare | During | Happened | Activated | Since | Unseen | Not | AnyOf | AllOf
