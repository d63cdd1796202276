"""What the engine is asked about: a board, an attack and what has happened since."""

from enum import StrEnum

from msgspec import Struct

from app.cards.model import CardKind, Tag
from app.effects.action import Body
from app.effects.effect import KnownCard
from app.effects.selection import CardFilter
from app.effects.terms import Phase, Position, Step, SummonMethod, Window, Zone

CardId = str
Seat = str  # "1", "2"; in a Tag Duel "1A", "2A", "1B", "2B"
Team = str  # "1", "2"


class RuleSet(StrEnum):
    TCG = "tcg"
    OCG = "ocg"


class Format(StrEnum):
    SINGLE = "single"
    TAG = "tag"


class Status(StrEnum):
    DIRECT_ATTACK = "direct_attack"
    CANNOT_ATTACK = "cannot_attack"
    CANNOT_BE_ATTACKED = "cannot_be_attacked"
    PIERCING = "piercing"
    BATTLE_INDESTRUCTIBLE = "battle_indestructible"
    EFFECTS_NEGATED = "effects_negated"


class Ability(StrEnum):
    """What a monster is said to have, by some effect that is not listed."""

    UNTARGETABLE = "untargetable"
    UNAFFECTED = "unaffected"
    EFFECT_INDESTRUCTIBLE = "effect_indestructible"
    BATTLE_INDESTRUCTIBLE = "battle_indestructible"
    PIERCING = "piercing"
    DIRECT_ATTACK = "direct_attack"


class Negated(StrEnum):
    ACTIVATION = "activation"
    EFFECT = "effect"


class Toss(StrEnum):
    """How a coin fell, or how the call went."""

    HEADS = "heads"
    TAILS = "tails"
    RIGHT = "right"
    WRONG = "wrong"


class ImpossibleSituation(Exception):
    """The input cannot be judged, as against a play that is merely illegal."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")
        self.field = field
        self.problem = problem


class Traits(Struct, frozen=True, kw_only=True):
    kind: CardKind | None = None
    attribute: str | None = None
    type: str | None = None
    level: int | None = None
    scale: int | None = None
    archetype: str | None = None
    tags: tuple[Tag, ...] = ()  # words of its type line; any others but Tuner are left open


class Placed(Struct, frozen=True, kw_only=True):
    """A card and where it stands."""

    id: CardId
    known: KnownCard | None  # None: a Token, or a card that is hidden or unnamed
    seat: Seat
    owner: Seat
    zone: Zone
    position: Position
    token: bool = False
    traits: Traits = Traits()
    atk: int | None = None  # the current value, where it was given
    defense: int | None = None
    set_this_turn: bool = False
    materials: int | None = None
    equipped_to: CardId | None = None
    used: tuple[str, ...] = ()
    summoned: SummonMethod | None = None
    summoned_this_turn: bool = False
    attacks_declared: int = 0
    attacked: bool = False
    activated_turn: int | None = None
    counters: dict[str, int] | None = None
    column: int | None = None
    extra_zone: bool = False
    attached_to: CardId | None = None
    name: str | None = None  # these four: current values, where they were given
    level: int | None = None
    type: str | None = None
    attribute: str | None = None
    negated: bool = False
    abilities: tuple[Ability, ...] = ()
    copies: KnownCard | None = None  # the card whose effects it has gained
    moved_this_turn: bool | None = None  # to where it is now
    came_from: Zone | None = None
    arrival: int | None = None  # among the listed cards, a lower number was face-up first
    # Kept by the engine as events unfold.
    life: int = 0  # goes up with each change of location: it is then a new card to the rules
    since: int = -2  # the beat at which it came face-up; -1 is earlier this turn, and -2 before that
    body: Body | None = None  # what the effect that summoned it made of a Token, Spell or Trap
    placed_as: CardFilter | None = None  # what the effect that put it in the back row made of it
    buried: bool = False  # it was placed on the bottom of the Deck
    declared: str | None = None  # by its own effect, for as long as it stays
    summoned_again: bool = False  # a Gemini monster, since it came face-up
    lost_its_terms: bool = False  # it was negated, which ends for good what its way of summoning made of it
    turned_this_turn: bool = False  # by hand, which is allowed once
    made_of: tuple["Placed", ...] | None = None  # the Tributes or materials of its summon, if they are known
    proper: bool | None = None  # whether it was properly summoned, since it left the hand or a Deck
    linked_to: tuple[CardId, ...] = ()  # the targets that a Continuous card stays linked to


class BaseEvent(Struct, frozen=True, kw_only=True):
    at: Window | None = None
    link: int | None = None  # inside results: the link that did it
    together: bool | None = None


class Summon(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    how: SummonMethod
    seat: Seat | None = None
    position: Position | None = None
    attempt: bool = False
    by_effect: bool = False
    column: int | None = None
    extra_zone: bool = False
    came_from: Zone | None = None  # only in `earlier`, where the board no longer shows it


class Move(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    to: Zone
    seat: Seat | None = None
    position: Position | None = None
    destroyed: bool = False
    discarded: bool = False
    drawn: bool = False
    replaceable: bool = False  # it is only bound for that zone, and the effects in force have their say
    column: int | None = None
    came_from: Zone | None = None  # only in `earlier`


class ChangePosition(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    position: Position


class ChangeLp(BaseEvent, frozen=True, kw_only=True):
    team: Team
    change: int


class ChangeStats(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    atk: int | None = None
    defense: int | None = None


class ChangeCounters(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    counter: str
    change: int


class ChangeStatus(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    gains: Status | None = None
    loses: Status | None = None


class Negate(BaseEvent, frozen=True, kw_only=True):
    """Here `link` is the link negated."""

    what: Negated


class NegateAttack(BaseEvent, frozen=True, kw_only=True):
    pass


class Redirect(BaseEvent, frozen=True, kw_only=True):
    target: CardId | None


class CalculateDamage(BaseEvent, frozen=True, kw_only=True):
    target: CardId | None = None


class Retarget(BaseEvent, frozen=True, kw_only=True):
    target: CardId | None


class CancelAttack(BaseEvent, frozen=True, kw_only=True):
    pass


class Pass(BaseEvent, frozen=True, kw_only=True):
    pass


class Activate(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    effect: str | None = None
    targets: tuple[CardId, ...] | None = None
    cost: tuple["Event", ...] | None = None
    choice: int | None = None
    declares: str | None = None  # an English card name, a Type, an Attribute, a kind of card or a number
    by: Seat | None = None
    column: int | None = None
    negated: Negated | None = None  # these two only in `earlier`: how it fared, and the cards it chose
    chose: tuple[CardId, ...] | None = None
    came_from: Zone | None = None  # only in `earlier`: where it was activated from


class Choice(Struct, frozen=True, kw_only=True):
    """A decision made while a link resolves. With no `link`, it is for the first that asks."""

    link: int | None = None
    cards: tuple[CardId, ...] | None = None
    option: int | None = None
    declines: bool = False
    position: Position | None = None  # of a monster that it summons or turns
    declares: str | None = None
    coins: tuple[Toss, ...] | None = None
    dice: tuple[int, ...] | None = None


class Choose(BaseEvent, frozen=True, kw_only=True):
    """The answer, from now on, whenever this card's effect asks outside a chain. By default it is used."""

    card: CardId
    cards: tuple[CardId, ...] | None = None
    option: int | None = None
    declines: bool = False


class SetCard(BaseEvent, frozen=True, kw_only=True):
    card: CardId
    column: int | None = None


class Resolve(BaseEvent, frozen=True, kw_only=True):
    results: tuple["Event", ...] | None = None
    choices: tuple[Choice, ...] = ()


class DeclareAttack(BaseEvent, frozen=True, kw_only=True):
    attacker: CardId
    target: CardId | None = None


class EnterPhase(BaseEvent, frozen=True, kw_only=True):
    phase: Phase
    step: Step | None = None


class EndTurn(BaseEvent, frozen=True, kw_only=True):
    phase: Phase = Phase.MAIN1  # of the next turn, in which time stops


Event = (
    Activate
    | Resolve
    | DeclareAttack
    | EnterPhase
    | EndTurn
    | Choose
    | SetCard
    | Summon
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


class Declaration(Struct, frozen=True, kw_only=True):
    attacker: CardId
    target: CardId | None  # None is a direct attack


class Correction(Struct, frozen=True, kw_only=True):
    """An administrator's note that one effect can, or cannot, be used in these windows."""

    card_key: str
    effect: str
    windows: frozenset[Window]
    allowed: bool
    note_id: str
    title: str
    rules: RuleSet | None = None  # None: both


class Situation(Struct, frozen=True, kw_only=True):
    """Every id names a listed card and every seat fits the format; None takes the default."""

    rules: RuleSet = RuleSet.TCG
    format: Format = Format.SINGLE
    turn_player: Seat | None = None
    turn: int | None = None
    phase: Phase | None = None
    step: Step = Step.BATTLE
    lp: dict[Team, int] = {}
    complete: bool = False  # the field, hands, GYs and banishment hold just what is listed
    complete_deck: bool = False
    complete_extra_deck: bool = False
    listed_in_full: dict[Seat, tuple[Zone, ...]] = {}  # further zones that hold just what is listed
    complete_history: bool = False  # `earlier` holds all that has happened this turn
    deck_size: dict[Seat, int] = {}
    summons_this_turn: dict[Seat, int] = {}  # monsters Normal or Special Summoned before the events
    cards: tuple[Placed, ...] = ()
    attack: Declaration | None = None
    earlier: tuple[Event, ...] = ()
    events: tuple[Event, ...] = ()
    corrections: tuple[Correction, ...] = ()
