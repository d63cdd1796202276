"""What a question can ask."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from app.ask.story.plays import Play
from app.ask.story.things import Act, Thing
from app.effects.happening import Cause
from app.effects.terms import Phase, Position, Window, Zone
from app.engine.situation import Seat


@dataclass
class Allowed:
    play: Play
    must_resolve: bool = False  # "can it destroy that?" is a no if it would be negated


class Sense(Enum):
    NEGATES = auto()
    STOPS = auto()  # a lost target will do
    AFFECTS = auto()


@dataclass
class Stops:
    doer: Thing
    victim: Thing
    sense: Sense


@dataclass
class Resolves:
    card: Thing
    only_negation: bool = False


@dataclass
class Happens:
    """Does this step happen: a draw, a search, a summon, damage?"""

    act: Act
    seat: Seat | None = None
    source: Thing | None = None
    cause: Cause | None = None
    amount: int | None = None  # of LP or of cards
    origin: Zone | None = None
    is_of_tokens: bool = False
    position: Position | None = None  # in which it leaves the cards
    trend: "Trend | None" = None  # is the battle damage halved, or doubled?


@dataclass
class Fate:
    card: Thing
    act: Act
    by: Thing | None = None
    cause: Cause | None = None
    to: Zone | None = None  # with one of these three, it is asked where the card ends up, by whatever act
    position: Position | None = None
    controller: Seat | None = None


@dataclass
class MissesTiming:
    card: Thing


class AttackQuery(Enum):
    REPLAY = auto()
    GOES_ON = auto()
    GOES_ON_UNCHANGED = auto()
    MAY_GO_ON = auto()  # as it was declared, if only by choosing so in a replay


class Quality(StrEnum):
    TARGETS = "targets"
    ONCE_PER_TURN = "once_per_turn"
    HARD_ONCE = "hard_once"
    SOFT_ONCE = "soft_once"
    COPIES = "copies"
    TEAM_COPIES = "team_copies"  # may each partner have so many
    STAYS_PAID = "stays_paid"
    SPEED = "speed"
    QUICK = "quick"
    IGNITION = "ignition"
    TRIGGER = "trigger"
    CONTINUOUS = "continuous"
    MANDATORY = "mandatory"
    OPTIONAL = "optional"
    STARTS_CHAIN = "starts_chain"
    COST = "cost"
    DOES = "does"
    CAN_MISS_TIMING = "can_miss_timing"
    SUMMON_STARTS_CHAIN = "summon_starts_chain"
    FLIP = "flip"
    ENDS_BATTLE_PHASE = "ends_battle_phase"
    PIERCES = "pierces"
    NEGATES_ACTIVATION = "negates_activation"
    NEGATES_EFFECT = "negates_effect"
    DESTROYS_WHAT_IT_NEGATES = "destroys_what_it_negates"
    LASTS_THE_TURN = "lasts_the_turn"
    OUTLASTS_THE_TURN = "outlasts_the_turn"
    LASTS_ON = "lasts_on"
    BINDS_BOTH = "binds_both"
    OPEN_TO_RESPONSE = "open_to_response"
    STAYS_ON_FIELD = "stays_on_field"
    HAND_ONLY = "hand_only"
    TAKES_MATERIAL = "takes_material"  # from where `like` is
    HOLDER_CHOOSES = "holder_chooses"
    OPPONENT_CHOOSES = "opponent_chooses"
    PRINTED = "printed"  # is it a Tuner, a Counter Trap, DARK


@dataclass
class Has:
    card: Thing
    quality: Quality
    like: Thing | None = None  # for PRINTED
    speed: int | None = None
    act: Act | None = None  # for COST and DOES
    amount: int | None = None  # of LP, for COST; of cards, for TEAM_COPIES
    is_ruled_out: bool = False  # for DOES: it does that, but not in the way that was asked


@dataclass
class When:
    card: Thing
    edge: str | None = None  # "first" or "last"


@dataclass
class WhoIsMeant:
    card: Thing
    seat: Seat = "1A"
    claim: tuple[Seat, ...] = ()  # "does it affect my partner": the seats asked about
    is_of_its_reach: bool = False  # what it acts on, and not what its costs and conditions count


class Trend(StrEnum):
    RAISE = "raise"
    LOWER = "lower"
    HALVE = "halve"
    DOUBLE = "double"
    CHANGE = "boost"


@dataclass
class Value:
    card: Thing
    stat: str = "atk"  # or "def", "level", "materials", "counters"
    claim: int | None = None
    trend: Trend | None = None
    difference: int | None = None
    bound: int | None = None  # with RAISE or LOWER: is it above, or below, this?
    by: Thing | None = None


@dataclass
class LifePoints:
    seat: Seat
    claim: int | None = None


@dataclass
class Wins:
    seat: Seat | None  # None: whoever made the last play
    by: Thing | None = None


@dataclass
class Reaches:
    """Does this phase, or this window of the attack, take place?"""

    moment: Phase | Window
    seat: Seat | None = None


@dataclass
class Applies:
    """Is this clause of the card's text carried out? It was asked in the clause's own words."""

    card: Thing
    label: str


@dataclass(frozen=True)
class Horizon:
    """How far the duel is played on before the result is read."""

    phase: Phase | None = None
    turns: int = 0
    turn: Seat | None = None


@dataclass
class Versus:
    first: Thing
    second: Thing


@dataclass
class WhatHappens:
    pass


@dataclass
class Basic:
    """A question that the rule book answers as it stands."""

    rule: str
    holds: bool | None = None


Query = (
    Allowed
    | Stops
    | Resolves
    | Happens
    | Fate
    | MissesTiming
    | AttackQuery
    | Has
    | When
    | WhoIsMeant
    | Value
    | LifePoints
    | Wins
    | Reaches
    | Applies
    | Versus
    | WhatHappens
    | Basic
)
