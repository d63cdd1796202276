"""What a question was understood to ask, before any board is built for it."""

from dataclasses import dataclass, field
from enum import Enum, auto

from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.terms import Phase, Position, SummonMethod, Window, Zone
from app.effects.verb import Verb
from app.engine.situation import RuleSet, Seat

ASKER: Seat = "1"
OPPONENT: Seat = "2"

# What of a card is answered, where it is not one of its effects.
SUMMON, ATTACK, RESULT = "summon", "attack", "result"


def across(seat: Seat) -> Seat:
    return OPPONENT if seat == ASKER else ASKER


class Topic(Enum):
    NAME = auto()  # only a card's name
    TIMING = auto()  # in which windows of a battle
    FACT = auto()  # does it target, is it once per turn
    TAG = auto()
    ACTIVATION = auto()  # can it be activated, or chained
    OUTCOME = auto()  # what it does to the link that it answers
    MISSED_TIMING = auto()
    REPLAY = auto()
    ATTACK_GOES_ON = auto()
    AFTER_REPLAY = auto()
    BATTLE = auto()
    ATTACK = auto()  # is the attack allowed
    FATE = auto()  # what it does to a card on the field
    AFTERMATH = auto()  # is it set off by what happens to it
    SUMMON = auto()  # is the summon allowed
    SECOND_COPY = auto()  # can another be used, once the first was answered
    RULE = auto()  # the rule book answers it, whichever card is named
    UNCLEAR = auto()  # the cards were recognised, but not what is asked of them


class Sense(Enum):
    """Which outcome would make the answer "yes"."""

    STOPPED = auto()  # "does it negate"
    GOES_THROUGH = auto()  # "does it still resolve"
    OPEN = auto()  # "what happens"


class Fact(Enum):
    TARGETS = auto()
    ONCE_PER_TURN = auto()
    TWICE = auto()
    COPIES = auto()  # in a Deck
    STAYS_PAID = auto()
    REFUNDED = auto()
    SPEED = auto()
    QUICK = auto()
    MANDATORY = auto()
    OPTIONAL = auto()
    STARTS_CHAIN = auto()
    COST = auto()
    NEGATES = auto()
    CAN_MISS_TIMING = auto()


class Manner(Enum):
    """How a card came to move, where no named card moved it."""

    TRIBUTED = auto()
    MATERIAL = auto()
    COST = auto()
    SUMMONED = auto()
    DESTROYED = auto()


class Harm(Enum):
    DESTROY = auto()
    TARGET = auto()
    ANY = auto()


class Edge(Enum):
    FIRST = auto()
    LAST = auto()


class Battler(Enum):
    """A monster that is pointed at by its place in the attack."""

    ATTACKER = auto()
    DEFENDER = auto()
    BYSTANDER = auto()  # another of the defender's


@dataclass(eq=False)
class Part:
    """One card's part in the question."""

    known: KnownCard
    seat: Seat | None = None
    count: int = 1
    position: Position | None = None
    zone: Zone | None = None
    effect: str | None = None  # the label of the effect meant
    does: Verb | None = None  # "its search effect"
    means_effect: bool = False  # its effect is meant, and not its summon
    by_battle: bool | None = None  # whether a battle set its effect off, where that was picked
    set_this_turn: bool = False
    was_used: bool = False  # its effect, earlier this turn
    has_attacked: bool = False
    pays_with_itself: bool = False
    is_token: bool = False  # the Tokens that it makes are meant
    is_partners: bool = False
    aimed_at: "Part | Battler | None" = None


@dataclass(frozen=True)
class Stranger:
    """A card on the field that is described and not named: "a set monster"."""

    kind: CardKind
    zone: Zone
    position: Position | None = None
    seat: Seat | None = None
    is_token: bool = False


@dataclass
class Attack:
    seat: Seat | None = None  # the attacker's
    attacker: Part | None = None
    defender: Part | None = None
    direct: bool = False
    defender_position: Position | None = None
    attacker_value: int | None = None  # of an unnamed monster
    defender_value: int | None = None


@dataclass
class Question:
    parts: list[Part]
    rules: RuleSet = RuleSet.TCG
    topic: Topic = Topic.NAME
    asked: Part | None = None
    links: list[Part] = field(default_factory=list)  # activated before the asked card, in order
    first_link_unnamed: bool = False
    present: list[Part] = field(default_factory=list)  # face-up on the field all along
    strangers: list[Stranger] = field(default_factory=list)  # "if I control a monster"
    victim: Part | Stranger | None = None
    harm: Harm | None = None
    summoned: Part | None = None
    summoner: Seat | None = None
    method: SummonMethod | None = None
    attack: Attack | None = None
    is_whole_board: bool = False  # "it is my only monster"
    either_order: bool = False  # "A vs B"
    says_chain: bool = False
    says_negate: bool = False  # as against "stop", which a lost target also does
    says_discard: bool = False
    expects_no: bool = False  # "why can't I"
    tells_a_claim: bool = False  # "he says I cannot; is he right?"
    asks_when: bool = False
    is_tag: bool = False
    tag_seat: Seat = "1A"
    sense: Sense = Sense.OPEN
    about: Part | None = None  # the link whose outcome is wanted
    windows: tuple[Window, ...] = ()
    edge: Edge | None = None
    phase: Phase | None = None
    turn: Seat | None = None
    fact: Fact | None = None
    manner: Manner | None = None
    answers_unnamed: str | None = None  # "spell", "trap", "monster", "summon": what the asked card answers
