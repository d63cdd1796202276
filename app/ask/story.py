"""What a question says: typed facts and one query. It knows nothing of words or of boards."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from app.cards.model import CardKind, Tag
from app.effects.effect import KnownCard
from app.effects.happening import Cause
from app.effects.terms import Phase, Position, Step, SummonMethod, Window, Zone
from app.engine.situation import Ability, Negated, RuleSet, Seat

# In a Tag Duel the asker sits at 1A, and the opponent is the one opposite.
ASKER: Seat = "1"
OPPONENT: Seat = "2"
PARTNER: Seat = "1B"
OTHER_OPPONENT: Seat = "2A"


def across(seat: Seat) -> Seat:
    return OPPONENT if seat.startswith(ASKER) else ASKER


class Act(StrEnum):
    """What players say that a card does, or has done to it."""

    DESTROY = "destroy"
    BANISH = "banish"
    SEND = "send"
    DISCARD = "discard"
    TRIBUTE = "tribute"
    BOUNCE = "bounce"
    SHUFFLE = "shuffle"
    REMOVE = "remove"  # off the field, in any way
    DETACH = "detach"
    MATERIAL = "material"
    SEARCH = "search"
    DRAW = "draw"
    SUMMON = "summon"
    SET = "set"
    FLIP = "flip"
    SWITCH = "switch"
    STEAL = "steal"
    NEGATE = "negate"
    TARGET = "target"
    DAMAGE = "damage"
    HEAL = "heal"
    BOOST = "boost"
    PAY = "pay"
    EQUIP = "equip"
    ATTACH = "attach"
    REVEAL = "reveal"
    PROTECT = "protect"
    ATTACK = "attack"


@dataclass
class Hint:
    """What the asker says of an effect, to tell it from the card's others."""

    acts: list[Act] = field(default_factory=list)
    after: list[Act] = field(default_factory=list)  # what happened to the card to set it off
    used_from: Zone | None = None
    zones: set[Zone] = field(default_factory=set)  # where the cards that it acts on are
    kinds: set[CardKind] = field(default_factory=set)
    on_itself: bool = False
    number: int | None = None
    count: int | None = None
    is_quick: bool = False
    phase: Phase | None = None
    is_card: bool = False  # the activation of the Spell or Trap Card itself
    label: str | None = None  # picked from a list
    words: list[tuple[int, int]] = field(default_factory=list, compare=False)

    def __bool__(self) -> bool:
        return self != Hint()


@dataclass(frozen=True)
class Time:
    turn: Seat | None = None
    phase: Phase | None = None
    step: Step | None = None
    windows: tuple[Window, ...] = ()  # any one of them
    turns_ago: int = 0
    is_earlier: bool = False  # in this turn, and over


@dataclass(eq=False)
class Thing:
    """A card in the story, named or only described. Its place is where it is at the start."""

    known: KnownCard | None = None
    seat: Seat | None = None
    kind: CardKind | None = None
    tags: frozenset[Tag] = frozenset()
    attribute: str | None = None
    type: str | None = None
    archetype: str | None = None
    level: int | None = None
    scale: int | None = None
    atk: int | None = None
    defense: int | None = None
    count: int = 1
    zone: Zone | None = None
    on_field: bool = False  # in whichever zone suits it
    position: Position | None = None
    materials: int | None = None
    counters: dict[str, int] | None = None
    summoned: SummonMethod | None = None
    arrived_this_turn: bool = False  # Set or summoned
    has_attacked: bool = False
    is_negated: bool = False
    abilities: frozenset[Ability] = frozenset()
    is_absent: bool = False
    in_extra_zone: bool = False
    column: int | None = None
    is_stronger: bool | None = None  # than the monster that it battles
    tied_to: "Thing | None" = None  # what it is equipped to, or goes on targeting
    hint: Hint = field(default_factory=Hint)  # for an effect of it that no play tells of
    means_effect: bool = False

    @property
    def card_kind(self) -> CardKind | None:
        return self.known.card.kind if self.known else self.kind

    @property
    def is_monster(self) -> bool:
        return self.card_kind is CardKind.MONSTER

    @property
    def is_placed(self) -> bool:
        return bool(self.zone or self.on_field or self.position)


@dataclass(eq=False, kw_only=True)
class Play:
    time: Time = Time()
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
    declares: str | None = None
    negated: Negated | None = None  # by some card that is not named
    by: Seat | None = None


@dataclass(eq=False)
class Summoning(Play):
    card: Thing
    method: SummonMethod | None = None
    materials: list[Thing] = field(default_factory=list)
    position: Position | None = None
    by_effect: bool = False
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
    position: Position | None = None  # in which it leaves the cards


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


class Quality(StrEnum):
    TARGETS = "targets"
    ONCE_PER_TURN = "once_per_turn"
    HARD_ONCE = "hard_once"
    SOFT_ONCE = "soft_once"
    COPIES = "copies"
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
    LASTS_ON = "lasts_on"
    BINDS_BOTH = "binds_both"
    OPEN_TO_RESPONSE = "open_to_response"
    STAYS_ON_FIELD = "stays_on_field"
    HAND_ONLY = "hand_only"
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
    amount: int | None = None  # of LP, for COST


@dataclass
class When:
    card: Thing
    edge: str | None = None  # "first" or "last"


@dataclass
class WhoIsMeant:
    card: Thing
    seat: Seat = "1A"
    claim: tuple[Seat, ...] = ()  # "does it affect my partner": the seats asked about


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


@dataclass
class Story:
    things: list[Thing] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)
    now: Time = Time()
    lp: dict[Seat, int] = field(default_factory=dict)
    deck_size: dict[Seat, int] = field(default_factory=dict)
    summons: dict[Seat, int] = field(default_factory=dict)
    closed: set[tuple[Seat, Zone]] = field(default_factory=set)  # zones whose every card was told
    denies_an_activation: bool = False  # "he has not used anything"
    turn_number: int | None = None
    is_tag: bool = False
    rules: RuleSet | None = None
    query: Query | None = None
    also: list[tuple[Query, bool]] = field(default_factory=list)  # must hold too; whether each is reversed
    horizon: Horizon | None = None
    settled: dict[str, str] = field(default_factory=dict)  # the answers to follow-up questions
    is_reversed: bool = False  # "is it illegal"
    expects_no: bool = False  # "why can't I"
    in_battle: bool = False  # of an effect that a battle may set off

    def uses_of(self, thing: Thing) -> list[Use]:
        return [play for play in self.plays if isinstance(play, Use) and play.card is thing]

    @property
    def attack(self) -> Attacking | None:
        return next((play for play in reversed(self.plays) if isinstance(play, Attacking)), None)
