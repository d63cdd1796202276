"""One step of a cost or a resolution, and what lasts. Each can hold the other."""

from enum import StrEnum

from app.cards.model import CardKind, Tag
from app.effects.condition import Condition
from app.effects.lasting import BATTLE_STATS, STAT_CHANGES, Duration, Lasting
from app.effects.response import Deed, Response
from app.effects.selection import Amount, CardFilter, Measure, Ref, Selection, Trait
from app.effects.span import Span
from app.effects.terms import (
    DeckPlace,
    Fact,
    Moment,
    Party,
    Period,
    Phase,
    Position,
    SummonMethod,
    Window,
    Zone,
)
from app.effects.trigger import Trigger
from app.effects.verb import Verb


class Modifier(Fact, frozen=True):
    kind: Lasting
    cards: CardFilter | None = None
    party: Party = Party.ANY
    against: CardFilter | None = None
    stats: frozenset[Measure] = frozenset()
    amount: Amount | None = None
    traits: CardFilter | None = None
    activations: Response | None = None
    deeds: tuple[Deed, ...] = ()
    triggers: tuple[Trigger, ...] = ()  # of RECURRING, where its one deed is read in full
    phases: frozenset[Phase] = frozenset()
    activated_only: bool = False  # "unaffected by activated effects"
    untargeted_only: bool = False  # "unless they target this card"
    paid_kinds_only: bool = False  # a ban on just the kinds of card that were paid as the cost
    chosen: Selection | None = None  # `cards` with their count, until the step that starts it takes that over
    times: int | None = None  # it applies only so many times in each `per`
    per: Period = Period.TURN
    steps: tuple["Action", ...] = ()  # done instead (a substitute), each time (RECURRING), or as a cost
    survives_summon: bool = False  # put on cards in the hand, it holds "even after they are Summoned"
    deck_place: DeckPlace | None = None  # of GOES_ELSEWHERE
    exact: bool = False  # "loses exactly"; the one card threatened; the only material needed
    optional: bool = False  # its controller may choose to apply it
    conditions: tuple[Condition, ...] = ()
    duration: Duration = Duration.INDEFINITE  # when an action starts it
    moment: Moment | None = None  # of Duration.UNTIL and Duration.LATER
    span: Span | None = None

    @property
    def goes_on_negating(self) -> bool:
        """Whether it takes in Spells or Traps that are activated later, as "all Trap effects" does."""
        cards = self.cards
        if self.kind is not Lasting.NEGATED or cards is None or cards.face_up or cards.ref:
            return False
        return bool(cards.kinds) and CardKind.MONSTER not in cards.kinds

    @property
    def changes_stats(self) -> bool:
        """Whether it changes ATK or DEF, as against a Level or Scale."""
        changes = self.kind in STAT_CHANGES and not self.stats.isdisjoint(BATTLE_STATS)
        return changes or self.kind is Lasting.SWAP_STATS


class Join(StrEnum):
    """How an action hangs on the one before it."""

    FIRST = "first"  # it opens a sentence
    AND = "and"  # both or neither, at once
    IF_YOU_DO = "if_you_do"  # needs the one before, at once
    THEN = "then"  # needs the one before, and is later
    ALSO = "also"  # independent, at once
    AFTER_THAT = "after_that"  # independent, and later
    IF_NOT = "if_not"  # only if the one before was not done. This and the next also bear an Unseen condition
    OTHERWISE = "otherwise"  # only if the last condition stated did not hold


NEEDS_PREVIOUS = (Join.AND, Join.IF_YOU_DO, Join.THEN)


class Order(StrEnum):
    ANY = "any"
    SAME = "same"
    RANDOM = "random"


class Body(Fact, frozen=True):
    """What a Token, or a Spell or Trap summoned as a monster, is. None: "?" or not stated."""

    name: str | None = None
    tags: frozenset[Tag] = frozenset()
    type: str | None = None
    attribute: str | None = None
    level: int | None = None
    atk: int | None = None
    defense: int | None = None
    still_a_trap: bool = False


class Action(Fact, frozen=True):
    verb: Verb
    cards: Selection | None = None
    party: Party = Party.YOU  # who does it, or whose LP or hand it touches
    amount: Amount | None = None  # LP, cards drawn, materials, counters (named in the amount)
    or_more: bool = False  # the player may choose more than `amount`
    at_most: Amount | None = None  # ... up to this; on ADD_COUNTER without `or_more`, all that a card holds
    in_multiples: bool = False  # ... of `amount`
    as_possible: bool = False  # less than `amount` will do, if there is no more
    to: Zone | None = None
    to_zone: CardFilter | None = None  # what must be true of a card in the zone that it goes to
    deck_place: DeckPlace | None = None
    order: Order | None = None
    stops_at: Selection | None = None  # "excavate until you excavate a monster"
    viewer: Party | None = None  # who alone sees what is revealed: "look at"
    placed_as: CardFilter | None = None  # "as a Continuous Spell"
    chooser: Party | None = None  # who picks `cards`, if not `party`
    random_from: frozenset[Zone] = frozenset()  # of `cards`, those in these zones are picked at random
    pointed_to_by: CardFilter | None = None  # "to a zone this card points to"
    body: Body | None = None
    summoned_as: CardFilter | None = None  # "as a Tuner"
    activates: bool = False  # on PLACE: the card counts as activated
    declares: frozenset[Trait] = frozenset()
    depends_on: frozenset[Trait] = frozenset()  # on LISTED: "depending on its Attribute"
    times: int = 1  # how many different ones are declared
    declared_among: CardFilter | None = None  # the cards whose name or trait may be declared
    undone_with: CardFilter | None = None  # it holds only while this card stays face-up
    undone_at: Moment | None = None  # a banishment or a change of control "until the End Phase"
    onto: Selection | None = None  # what a card is equipped or attached to, or may attack again
    side: Party = Party.YOU  # whose field or hand the cards go to
    position: Position | None = None  # None on CHANGE_POSITION: the other one
    positions: frozenset[Position] = frozenset()  # a choice of these, in place of `position`
    keeps_position: bool = False  # "in the same battle position"
    method: SummonMethod | None = None
    counts_as_by: CardFilter | None = None  # 'treated as a Fusion Summon with "Moth Fusion"'
    transfers_materials: bool = False  # those of the monster that it is put on
    summons_properly: bool = False  # with the monster's own materials, not just "treated as" `method`
    materials: Selection | None = None  # of a Fusion, Ritual or other summon
    further_materials: Selection | None = None  # the part of `materials` that "you can also" use
    materials_verb: Verb | None = None  # how they leave, if not to the GY
    modifiers: tuple[Modifier, ...] = ()
    alternatives: tuple["Action", ...] = ()
    followed_by: tuple["Action", ...] = ()  # the rest of an alternative that has several steps
    copied_trigger: tuple[Trigger, ...] = ()  # of COPY_EFFECT: the effect "that activates when" this happens
    copied: Response | None = None  # ... or the one that does this
    becomes: tuple["Action", ...] = ()  # of REPLACE_EFFECT, as that link's own player reads them
    recalls: Verb | None = (
        None  # from here on, Ref.PREVIOUS is the cards that the first step with this verb named
    )
    join: Join = Join.FIRST
    optional: bool = False  # "you can", inside a resolution
    conditions: tuple[Condition, ...] = ()  # checked as it resolves
    glimpsed: bool = False  # a verb in an unread clause; with a ref, `any_of` holds the zones named near it
    settled: bool = False  # its conditions are about the activation, and so known from then on
    ignores_conditions: bool = False  # "ignoring its Summoning conditions"
    negates_this: bool = False  # a way out: if it is done, this very effect is negated
    mutes_flips: bool = False  # "Flip Effects are not activated"
    delayed: bool = False  # it happens after the link has resolved: "during the End Phase"
    delayed_until: Moment | None = None  # ... at this moment
    delayed_to: Window | None = None  # ... in this window of a battle that involves this card
    delayed_for: tuple[Trigger, ...] = ()  # ... when one of these has happened
    span: Span | None = None


Cost = Action


def equips_this_card(action: Action) -> bool:
    return action.verb is Verb.EQUIP and action.cards is not None and action.cards.cards.ref is Ref.THIS
