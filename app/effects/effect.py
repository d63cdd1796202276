"""An effect, and everything read from one card."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from app.cards.model import Card
from app.effects.action import Action, Cost, Modifier
from app.effects.condition import Condition
from app.effects.mention import Mention
from app.effects.response import Response
from app.effects.selection import Amount, CardFilter, Selection
from app.effects.span import Span
from app.effects.terms import Fact, Party, Period, Position, SummonMethod, Zone
from app.effects.trigger import Timing, Trigger

T = TypeVar("T")


class EffectKind(StrEnum):
    IGNITION = "ignition"
    TRIGGER = "trigger"
    FLIP = "flip"
    QUICK = "quick"
    ACTIVATION = "activation"  # of the Spell, Trap or Pendulum Card itself
    CONTINUOUS = "continuous"
    OTHER = "other"


PASSIVE_KINDS = frozenset({EffectKind.CONTINUOUS, EffectKind.OTHER})


class Part(StrEnum):
    KIND = "kind"
    TIMING = "timing"
    TRIGGER = "trigger"
    CONDITION = "condition"
    COST = "cost"
    TARGET = "target"
    RESOLUTION = "resolution"
    CONTINUOUS = "continuous"
    PROCEDURE = "procedure"


ACTIVATION_PARTS = frozenset({Part.KIND, Part.TIMING, Part.TRIGGER, Part.CONDITION, Part.COST, Part.TARGET})


class Topic(StrEnum):
    """What an unread clause might bear on, going by its words."""

    STATS = "stats"
    BATTLE = "battle"  # destruction or damage
    ATTACK = "attack"
    ACTIVATION = "activation"
    NEGATION = "negation"
    SUMMON = "summon"
    OWN_SUMMON = "own_summon"  # how this card itself is summoned
    DESTRUCTION = "destruction"
    MOVEMENT = "movement"
    LP = "lp"
    COST = "cost"  # how an effect's cost may be paid; this and the next only of a clause that lasts
    MATERIAL = "material"  # what a card counts as, or asks of the others, when it is used as one
    FROM_HAND = "from_hand"  # it may let a Trap or Quick-Play Spell be activated from the hand


class Unread(Fact, frozen=True):
    """A clause that was not understood, or on which the English and Japanese disagree."""

    part: Part
    span: Span
    topics: frozenset[Topic] = frozenset()
    cards: CardFilter | None = None  # the only card that it can bear on, if its words show that
    bans: bool = False  # it forbids something for a time, and so moves no card and no LP
    permits: bool = False  # likewise, it allows something for a time
    spare: bool = False  # one of several events, which does not matter when another is met
    outlined: bool = False  # an event whose kind is known: that of the trigger or response with this span


class Limit(Fact, frozen=True):
    """How often an effect may be used."""

    times: int = 1
    by_name: bool = False
    on_activation: bool = False  # "activate 1", which a negated activation does not spend
    shared_with: frozenset[str] = frozenset()  # labels: "only 1 effect per turn"
    per: Period = Period.TURN
    per_chain: bool = False
    up_to: Amount | None = None  # "a number of times up to ...", in place of `times`
    per_option: bool = False  # each bullet has a limit of its own
    span: Span | None = None


class Option(Fact, frozen=True):
    """One bullet of "activate 1 of these effects", on top of what the effect itself needs."""

    timing: Timing | None = None
    triggers: tuple[Trigger, ...] = ()
    responses: tuple[Response, ...] = ()
    conditions: tuple[Condition, ...] = ()
    costs: tuple[Cost, ...] = ()
    targets: tuple[Selection, ...] = ()
    actions: tuple[Action, ...] = ()
    oaths: tuple[Modifier, ...] = ()
    limits: tuple[Limit, ...] = ()
    span: Span | None = None


class Procedure(Fact, frozen=True):
    """A way to summon this monster without a chain."""

    method: SummonMethod
    zones: frozenset[Zone]
    conditions: tuple[Condition, ...] = ()
    costs: tuple[Cost, ...] = ()
    materials: tuple[Selection, ...] = ()
    side: Party = Party.YOU
    position: Position | None = None
    to_zone: CardFilter | None = None  # what must be true of a card in the zone that it goes to
    times: int | None = None  # "once per turn"
    modifiers: tuple[Modifier, ...] = ()  # what holds of a monster that came this way
    span: Span | None = None


class TurnCount(Fact, frozen=True):
    """The card runs out in the `turns`th turn of `party`; ANY counts this turn as the first."""

    turns: int
    party: Party = Party.ANY
    span: Span | None = None


class Exemption(Fact, frozen=True):
    """A one-off ruling that the text does not show. `damage_step` None: the sources differ."""

    damage_step: bool | None
    source: str


class Effect(Fact, frozen=True):
    """One effect. Those listed inside effect "2" follow it, labelled "2.1", "2.2"."""

    label: str
    kind: EffectKind
    span: Span
    japanese: Span | None = None
    spell_speed: int = 0  # 0: it is not activated
    mandatory: bool = False
    zones: frozenset[Zone] = frozenset()  # where it is activated or applies; face-up if on the field
    timing: Timing = Timing()
    triggers: tuple[Trigger, ...] = ()  # any one trigger or response will do
    responses: tuple[Response, ...] = ()
    conditions: tuple[Condition, ...] = ()
    costs: tuple[Cost, ...] = ()
    targets: tuple[Selection, ...] = ()
    actions: tuple[Action, ...] = ()
    options: tuple[Option, ...] = ()
    modifiers: tuple[Modifier, ...] = ()  # in force while the card is face-up in its place
    oaths: tuple[Modifier, ...] = ()  # "the turn you activate this", and bans on responding to it
    limits: tuple[Limit, ...] = ()
    wider_if: tuple[Condition, ...] = ()  # what a target's `wider_with` stands for, where it is `unseen`
    quick_if: tuple[Condition, ...] = ()  # an Ignition Effect that is a Quick Effect while these hold
    stat_change: Span | None = (
        None  # it changes ATK or DEF by words not in `actions`: unread, or another effect's
    )
    must_stay: Span | None = None  # "must be face-up on the field to resolve this effect"
    granted_to: CardFilter | None = None  # others that have it; `zones` is then where this card must be
    turn_count: TurnCount | None = None
    exemption: Exemption | None = None
    mentions: tuple[Mention, ...] = ()
    unread: tuple[Unread, ...] = ()

    @property
    def activates(self) -> bool:
        return self.kind not in PASSIVE_KINDS

    @property
    def family(self) -> str:
        """The label of the numbered effect that this one is, or is listed in."""
        return self.label.partition(".")[0]


class Reading(Fact, frozen=True):
    """A card's effects, and what its text says outside them."""

    effects: tuple[Effect, ...] = ()
    procedures: tuple[Procedure, ...] = ()
    permissions: tuple[Modifier, ...] = ()  # ACTIVATE_FROM_HAND and ACTIVATE_WHEN_SET, for itself
    cannot_normal_summon: bool = False
    cannot_special_summon: bool = False  # by other cards' effects
    must_be_summoned_properly: bool = False  # "must first be": not from the hand or Deck by effects
    not_summoned_from: frozenset[Zone] = frozenset()  # "cannot be Special Summoned from the GY"
    summon_conditions: tuple[Condition, ...] = ()  # "cannot be Normal Summoned unless"
    always_named: str | None = None
    always_archetypes: frozenset[str] = frozenset()
    never_archetypes: frozenset[str] = frozenset()
    mentions: frozenset[str] = frozenset()  # every quoted name in its text
    unread: tuple[Unread, ...] = ()


class KnownCard(Fact, frozen=True, eq=False, dict=True):
    """A printed card with its reading. Compared by identity."""

    card: Card
    reading: Reading

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        return {}


def per_card(work_out: Callable[[KnownCard], T]) -> Callable[[KnownCard], T]:
    """Keeps the result on the card, so that it takes memory only for as long as the card does."""

    def recalled(known: KnownCard) -> T:
        try:
            result: T = known.worked_out[work_out]
        except KeyError:
            result = known.worked_out.setdefault(work_out, work_out(known))
        return result

    return recalled
