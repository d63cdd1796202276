"""The players, cards and times that a question speaks of."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from app.cards.model import CardKind, Tag
from app.effects.effect import KnownCard
from app.effects.terms import Phase, Position, Step, SummonMethod, Window, Zone
from app.engine.situation import Ability, Seat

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


class Clue(NamedTuple):
    """One word of a free description. The effect does that act, uses that zone, or has it in print."""

    stems: frozenset[str]
    act: Act | None = None
    zone: Zone | None = None
    is_origin: bool = False  # "from" that zone, which print alone does not show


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
    clues: tuple[Clue, ...] = ()  # all of them must be borne out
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
    names: int | None = None  # how many different ones are among those counted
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
    is_another: bool = False  # than the one that an earlier play is about
    is_particular: bool = False  # it has a name and a text, which were not given
    is_definite: bool = False  # "my Tuner" is one card, where "a Tuner" is any that will do
    declines: bool = False  # to use its effect
    ally: "Thing | None" = None  # a card that it was said to be on the side of
    is_of_the_main_deck: bool = False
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
