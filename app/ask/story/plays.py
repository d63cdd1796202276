"""What a question tells was done."""

from dataclasses import dataclass, field

from app.ask.story.things import Act, Hint, Thing, Time
from app.effects.happening import Cause
from app.effects.terms import Position, SummonMethod
from app.engine.situation import Negated, Seat


@dataclass(eq=False, kw_only=True)
class Play:
    time: Time = field(default_factory=Time)
    is_later: bool = False  # after what came before has resolved


def is_present(play: Play) -> bool:
    """As against earlier in this turn, or in another."""
    return not (play.time.is_earlier or play.time.turns_ago)


@dataclass(eq=False)
class Use(Play):
    card: Thing
    on: Thing | None = None  # its target, or what it answers
    answers: Thing | None = None  # said to be chained to this
    hint: Hint = field(default_factory=Hint)
    is_chained: bool = False
    is_resolved: bool = False
    is_repeat: bool = False  # the same effect as before
    is_set_off: bool = False  # only by what the story tells
    is_implied: bool = False
    paid: list[tuple[Act, Thing]] = field(default_factory=list)
    more_targets: list[Thing] = field(default_factory=list)
    picks: list[Thing] = field(default_factory=list)  # taken as it resolves, besides its targets
    declares: str | None = None
    negated: Negated | None = None  # by some card that is not named
    by: Seat | None = None


@dataclass(eq=False)
class Summoning(Play):
    card: Thing
    method: SummonMethod | None = None
    materials: list[Thing] = field(default_factory=list)
    position: Position | None = None
    paid_by: Act | None = None  # what is done with the materials, if they are not Tributed or used as such
    to: Seat | None = None  # whose field, if not that of the card's holder
    by_effect: bool = False
    has_succeeded: bool = False  # too late to be negated
    link: int | None = None


@dataclass(eq=False)
class Attacking(Play):
    attacker: Thing
    target: Thing | None = None
    is_direct: bool = False


@dataclass(eq=False)
class Moving(Play):
    """Something done to a card by nothing that is named."""

    card: Thing
    act: Act
    cause: Cause | None = None
    by: Seat | None = None
    link: int | None = None
    position: Position | None = None
    method: SummonMethod | None = None


@dataclass(eq=False)
class Replaying(Play):
    """A replay, and what the attacker made of it."""

    cancels: bool = False
    chooses: bool = False
    target: Thing | None = None
    is_direct: bool = False
