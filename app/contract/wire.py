"""A situation as JSON spells it. These types check a request and describe it in the OpenAPI document."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from app.cards.model import CardKind, Tag
from app.contract import limits
from app.effects.terms import Phase, Position, Step, SummonMethod, Window, Zone
from app.engine.situation import Ability, Format, Negated, RuleSet, Status, Toss

Id = Annotated[str, Meta(min_length=1, max_length=limits.MAX_ID_LENGTH, description="A listed card's id.")]
Name = Annotated[str, Meta(min_length=1, max_length=limits.MAX_NAME_LENGTH)]
Label = Annotated[str, Meta(min_length=1, max_length=8, description='An effect\'s label: "1", "P1", "0".')]
Count = Annotated[int, Meta(ge=0, le=limits.MAX_NUMBER)]
Ordinal = Annotated[int, Meta(ge=1, le=10_000)]
Column = Annotated[int, Meta(ge=1, le=5, description="From its controller's left.")]
Face = Annotated[int, Meta(ge=1, le=6)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=limits.MAX_CARDS)]
Coverage = Literal["partial", "complete"]
Seat = Literal["1", "2", "1A", "2A", "1B", "2B"]
Team = Literal["1", "2"]


class Wire(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Traits(Wire, kw_only=True):
    """What is known of a Token or an unnamed card."""

    kind: CardKind | None = None
    attribute: Name | None = None
    type: Name | None = None
    level: Annotated[int, Meta(ge=0, le=100)] | None = None
    scale: Annotated[int, Meta(ge=0, le=100)] | None = None
    archetype: Name | None = None
    tags: Annotated[tuple[Tag, ...], Meta(max_length=len(Tag))] = ()


class ListedCard(Wire, kw_only=True):
    """A card and where it stands. `card` is a key, passcode or name, "Token", or null if unnamed."""

    id: Id
    card: Name | Count | None = None
    seat: Seat
    zone: Zone
    position: Position | None = None
    owner: Seat | None = None
    traits: Traits | None = None
    atk: Count | None = None
    defense: Count | None = field(default=None, name="def")
    set_this_turn: bool = False
    materials: Count | None = None
    equipped_to: Id | None = None
    used: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()
    summoned: SummonMethod | None = None
    summoned_this_turn: bool = False
    attacks_declared: Count = 0
    attacked: bool = False
    activated_turn: Ordinal | None = None
    counters: Annotated[dict[Name, Count], Meta(max_length=20)] | None = None
    column: Column | None = None
    extra_zone: bool = False
    attached_to: Id | None = None
    name: Name | None = None
    level: Annotated[int, Meta(ge=0, le=100)] | None = None
    type: Name | None = None
    attribute: Name | None = None
    negated: bool = False
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=len(Ability))] = ()
    copies: Name | Count | None = None
    moved_this_turn: bool | None = None
    came_from: Zone | None = None
    arrival: Ordinal | None = None


class BaseEvent(Wire, kw_only=True, tag_field="do"):
    at: Window | None = None
    link: Ordinal | None = None
    together: bool | None = None


class Summon(BaseEvent, kw_only=True, tag="summon"):
    """A summon. With `attempt` it can still be negated. With `by_effect`, some effect did it."""

    card: Id
    how: SummonMethod
    seat: Seat | None = None
    position: Position | None = None
    attempt: bool = False
    by_effect: bool = False
    column: Column | None = None
    extra_zone: bool = False
    came_from: Zone | None = None


class Move(BaseEvent, kw_only=True, tag="move"):
    """A card changes zone or controller."""

    card: Id
    to: Zone
    seat: Seat | None = None
    position: Position | None = None
    destroyed: bool = False
    discarded: bool = False
    drawn: bool = False
    replaceable: bool = False
    column: Column | None = None
    came_from: Zone | None = None


class ChangePosition(BaseEvent, kw_only=True, tag="position"):
    card: Id
    position: Position


class ChangeLp(BaseEvent, kw_only=True, tag="lp"):
    team: Team
    change: Annotated[int, Meta(ge=-limits.MAX_NUMBER, le=limits.MAX_NUMBER)]


class ChangeStats(BaseEvent, kw_only=True, tag="stats"):
    """New current values."""

    card: Id
    atk: Count | None = None
    defense: Count | None = field(default=None, name="def")


class ChangeCounters(BaseEvent, kw_only=True, tag="counters"):
    """Counters are placed on a card, or with a negative `change` removed from it."""

    card: Id
    counter: Name
    change: Annotated[int, Meta(ge=-limits.MAX_NUMBER, le=limits.MAX_NUMBER)]


class ChangeStatus(BaseEvent, kw_only=True, tag="status"):
    card: Id
    gains: Status | None = None
    loses: Status | None = None


class Negate(BaseEvent, kw_only=True, tag="negate"):
    """Inside `results`. Here `link` is the link negated."""

    what: Negated


class NegateAttack(BaseEvent, kw_only=True, tag="negate_attack"):
    pass


class Redirect(BaseEvent, kw_only=True, tag="redirect"):
    """An effect changes the attack target."""

    target: Id | None


class CalculateDamage(BaseEvent, kw_only=True, tag="calculate_damage"):
    """An effect forces damage calculation."""

    target: Id | None = None


class Retarget(BaseEvent, kw_only=True, tag="retarget"):
    """The choice in a replay. A null target is a direct attack."""

    target: Id | None


class CancelAttack(BaseEvent, kw_only=True, tag="cancel_attack"):
    """The choice in a replay."""


class Pass(BaseEvent, kw_only=True, tag="pass"):
    """Nothing happens. With `at`, time moves on to that window."""


# A cost or a result holds no activation or resolution of its own, so events nest one level at most.
Change = (
    Summon
    | Move
    | ChangePosition
    | ChangeLp
    | ChangeStats
    | ChangeCounters
    | ChangeStatus
    | Negate
    | NegateAttack
    | Redirect
    | CalculateDamage
    | Retarget
    | CancelAttack
    | Pass
)
Changes = Annotated[tuple[Change, ...], Meta(max_length=limits.MAX_EVENTS)]


class Activate(BaseEvent, kw_only=True, tag="activate"):
    """Adds a chain link. Omitted costs and targets count as paid and chosen."""

    card: Id
    effect: Label | None = None
    targets: Ids | None = None
    cost: Changes | None = None
    choice: Ordinal | None = None
    declares: Name | None = None
    by: Seat | None = None
    column: Column | None = None
    negated: Negated | None = None
    chose: Ids | None = None
    came_from: Zone | None = None


class Choice(Wire, kw_only=True):
    """A decision made while a Chain Link resolves. Without `link`, it is for the first that asks."""

    link: Ordinal | None = None
    cards: Ids | None = None
    option: Ordinal | None = None
    declines: bool = False
    position: Position | None = None
    declares: Name | None = None
    coins: Annotated[tuple[Toss, ...], Meta(min_length=1, max_length=20)] | None = None
    dice: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=20)] | None = None


class Choose(BaseEvent, kw_only=True, tag="choose"):
    """The answer, from now on, whenever `card` asks outside a chain: a replacement, a maintenance cost."""

    card: Id
    cards: Ids | None = None
    option: Ordinal | None = None
    declines: bool = False


class SetCard(BaseEvent, kw_only=True, tag="set"):
    """A Spell or Trap is Set from the hand. It is judged."""

    card: Id
    column: Column | None = None


class Resolve(BaseEvent, kw_only=True, tag="resolve"):
    """The open chain resolves: as `results` says, or else as the cards read."""

    results: Changes | None = None
    choices: Annotated[tuple[Choice, ...], Meta(max_length=limits.MAX_EVENTS)] = ()


class DeclareAttack(BaseEvent, kw_only=True, tag="attack"):
    """Declares an attack now, entering the Battle Phase if need be. A null target is a direct attack."""

    attacker: Id
    target: Id | None = None


class EnterPhase(BaseEvent, kw_only=True, tag="phase"):
    """Time moves on to that phase of this turn, or to that step of the Battle Phase."""

    phase: Phase
    step: Step | None = None


class EndTurn(BaseEvent, kw_only=True, tag="end_turn"):
    """Through the End Phase, to the next duelist's `phase`, with their draw."""

    phase: Phase = Phase.MAIN1


Event = Activate | Resolve | DeclareAttack | EnterPhase | EndTurn | Choose | SetCard | Change


class Attack(Wire, kw_only=True, omit_defaults=False):
    """Declared on the board as listed, before the events. A null target is a direct attack."""

    attacker: Id
    target: Id | None = None


class Situation(Wire, kw_only=True):
    """A board, an attack if there is one, and what has happened since."""

    rules: RuleSet = RuleSet.TCG
    format: Format = Format.SINGLE
    turn_player: Seat | None = None
    turn: Ordinal | None = None
    phase: Phase | None = None
    step: Step = Step.BATTLE
    lp: dict[Team, Count] = {}
    board: Coverage = "partial"
    deck: Coverage = "partial"
    extra_deck: Coverage = "partial"
    listed_in_full: dict[Seat, Annotated[tuple[Zone, ...], Meta(max_length=len(Zone))]] = {}
    history: Coverage = "partial"
    deck_size: dict[Seat, Count] = {}
    summons_this_turn: dict[Seat, Count] = {}
    cards: Annotated[tuple[ListedCard, ...], Meta(max_length=limits.MAX_CARDS)]
    attack: Attack | None = None
    earlier: Annotated[tuple[Activate | Summon | Move, ...], Meta(max_length=limits.MAX_EVENTS)] = ()
    events: Annotated[tuple[Event, ...], Meta(max_length=limits.MAX_EVENTS)] = ()
