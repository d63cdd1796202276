"""What a duel keeps besides its cards: what happened, the chain, what lasts, and what is in doubt."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.effect import Effect, Topic
from app.effects.happening import Cause, Happening
from app.effects.selection import Measure
from app.effects.span import Span
from app.effects.terms import Phase, Position, SummonMethod, Zone
from app.engine.duel.clock import Deadline
from app.engine.duel.truth import Truth
from app.engine.ruling import Reason
from app.engine.situation import CardId, Negated, Placed, Seat, Team

ForceKey = tuple[object, ...]


class Occurrence(Struct, frozen=True, kw_only=True):
    """Something that happened. Triggers answer it, and it stays in the history."""

    happenings: frozenset[Happening]
    card: Placed | None = None  # as it was before it left, or after it arrived
    other: Placed | None = None
    life: int = 0  # of `card` once this was over
    seat: Seat | None = None  # who took the damage, drew or summoned
    origin: Zone | None = None
    destination: Zone | None = None
    turned_from: Position | None = None
    cause: Cause | None = None  # None: the situation does not say
    by_seat: Seat | None = None
    by_card: Placed | None = None
    method: SummonMethod | None = None
    amount: int | None = None
    together: int | None = None  # how many cards met the trigger at once, where that was counted
    sure: bool = True  # false for what only may have happened
    last: bool = True  # nothing has happened since
    beat: int = 0  # occurrences with one beat are simultaneous
    turn: int = 0
    phase: Phase | None = None
    event: int | None = None  # the index of the situation's event that led to it
    link: int | None = None


class Link(Struct, frozen=True, kw_only=True):
    number: int
    card: Placed  # as it stood once activated, before its cost
    printed_on: Placed  # differs from `card` for a granted or copied effect
    effect: Effect  # with its bullet folded in, where one was chosen
    seat: Seat
    card_activation: bool  # of a Spell, Trap or Pendulum Card itself
    origin: Zone
    life: int  # of `card` once the cost was paid
    choice: int | None = None  # the bullet, where that is known
    targets: tuple[Placed, ...] | None = None  # None: chosen, but the situation does not say which
    could_target: tuple[Placed, ...] = ()
    paid: tuple[Placed, ...] | None = None
    could_have_paid: tuple[Placed, ...] = ()  # where `paid` is not known
    figures: dict[Measure, int] = {}  # the LP and counters that its cost took
    declares: str | None = None
    prefers: frozenset[CardId] = frozenset()  # what it takes if it can, where no decision is given
    event: Occurrence | None = None
    rank: int | None = None  # its place among simultaneous triggers
    negated: Negated | None = None
    negated_by: Placed | None = None
    negation: Span | None = None  # the clause of `negated_by` that did it

    @staticmethod
    def unchained(card: Placed, printed_on: Placed, effect: Effect, seat: Seat) -> "Link":
        """For steps that are done with no activation."""
        return Link(
            number=0,
            card=card,
            printed_on=printed_on,
            effect=effect,
            seat=seat,
            card_activation=False,
            origin=card.zone,
            life=card.life,
        )


class Doer(Struct, frozen=True):
    """What brings a change about, as far as that is known."""

    cause: Cause | None = None
    seat: Seat | None = None
    card: Placed | None = None
    method: SummonMethod | None = None  # of the summon that a material is used for
    effect: Effect | None = None
    link: Link | None = None
    told: bool = False  # the situation says that it happened so: nothing prevents or replaces it

    def did(self, *happenings: Happening, **details: object) -> Occurrence:
        occurrence = Occurrence(
            happenings=frozenset(happenings),
            cause=self.cause,
            by_seat=self.seat,
            by_card=self.card,
            method=self.method,
            link=self.link.number if self.link else None,
        )
        return replace(occurrence, **details)


BY_RULE = Doer(Cause.RULE)


class InForce(Struct, frozen=True, kw_only=True):
    """A modifier that applies: a face-up card's, or one that an effect or event left behind."""

    modifier: Modifier
    source: Placed
    printed_on: Placed
    seat: Seat
    key: ForceKey = ()
    effect: Effect | None = None  # None for a bare event
    link: Link | None = None  # that started it, whose "that target" and "that monster" it keeps
    previous: tuple[Placed, ...] | None = None
    lingers: bool = False
    began: int = -1  # the beat at which it began to linger, or its card came face-up
    serial: int = 0  # its place among those that began to linger on that beat
    ends: Deadline | None = None
    affected: tuple[Placed, ...] | None = None  # where they were fixed as it began
    value: int | None = None  # its amount, where that was fixed as it began
    includes: dict[ForceKey, int | None] | None = None  # the changes that a fixed value holds
    in_vain: bool = False  # it left the numbers as they were
    copied: Placed | None = None  # whose effects it gives
    sure: bool = True

    @staticmethod
    def of_link(modifier: Modifier, link: Link) -> "InForce":
        return InForce(
            modifier=modifier,
            source=link.card,
            printed_on=link.printed_on,
            seat=link.seat,
            effect=link.effect,
            link=link,
        )

    @staticmethod
    def by_event(modifier: Modifier, card: Placed) -> "InForce":
        return InForce(modifier=modifier, source=card, printed_on=card, seat=card.seat, affected=(card,))

    @property
    def truth(self) -> Truth:
        return True if self.sure else None

    @property
    def doer(self) -> Doer:
        return Doer(Cause.EFFECT, self.seat, self.source, effect=self.effect)


# Modifiers that take in one card, each with whether it surely does.
Covering = list[tuple[InForce, Truth]]


class Use(Struct, frozen=True, kw_only=True):
    """One activation, or one application of an effect that applies only so many times."""

    card: Placed
    label: str
    seat: Seat
    link: Link | None = None  # None where only a card's `used` tells of it
    force: ForceKey | None = None
    negated: bool = False  # its activation was
    sure: bool = True
    beat: int = 0
    turn: int = 0
    phase: Phase | None = None


class Delayed(Struct, frozen=True, kw_only=True):
    """What a link left to be done later: at the deadline, or in the window that the action names."""

    link: Link
    action: Action
    rest: tuple[Action, ...] = ()  # the steps that go on from it, at the same moment
    due: Deadline | None = None
    previous: tuple[Placed, ...] | None = None
    candidates: tuple[Placed, ...] = ()  # what `previous` may be, where that is not known
    handled: tuple[Placed, ...] = ()  # the cards that the link moved, as it left them
    restores: tuple[Placed, ...] = ()  # as they stood before the action, if it is to be undone
    sure: bool = True


class Doubt(Struct, frozen=True, kw_only=True):
    """Something that may have happened and is not in the state, with all that it could have changed."""

    reason: Reason
    cards: frozenset[CardId] = frozenset()
    moved: frozenset[CardId] = frozenset()  # those of `cards` that may stand otherwise than the state says
    elsewhere: tuple[Placed, ...] = ()  # how they would then stand
    stood_in: bool = False  # a stand-in has made their move, so they do not count twice
    zones: frozenset[Zone] = frozenset()  # that unlisted cards may have come to
    teams: frozenset[Team] = frozenset()  # whose LP
    links: frozenset[int] = frozenset()  # of the chain that is resolving
    topics: frozenset[Topic] = frozenset()  # what else, for the rest of the turn
    bans: bool = False  # `topics` are what it may forbid

    def without(self, card: CardId) -> "Doubt":
        elsewhere = tuple(each for each in self.elsewhere if each.id != card)
        return replace(self, cards=self.cards - {card}, moved=self.moved - {card}, elsewhere=elsewhere)


class BattleResult(Struct, frozen=True, kw_only=True):
    certain: bool
    doomed: tuple[Placed, ...]
    damage: dict[Team, int]
    reasons: tuple[Reason, ...]
    healed: dict[Team, int] = {}  # gained in place of damage
    passed_on_to: frozenset[Team] = frozenset()  # no monster inflicts what these teams take
    applied: tuple[InForce, ...] = ()  # those that count their applications are spent by this
    substitutes: tuple[tuple[InForce, Placed], ...] = ()  # paid after calculation, with the card saved


class Attack(Struct, frozen=True, kw_only=True):
    attacker: Placed  # the battlers, as they last stood on the field
    target: Placed | None
    began: int = 0  # the beat of its declaration
    is_further: bool = False  # an effect allowed it, beyond the first of the turn
    could_attack: bool = True  # these three are as of the last choice of target
    could_hit_target: bool = True
    could_attack_directly: bool = False
    replay: tuple[Reason, ...] = ()  # the causes of a replay that is due
    remarks: tuple[Reason, ...] = ()  # why there is none
    stopped: tuple[Reason, ...] = ()
    used: tuple[Reason, ...] = ()  # the effects that the engine applied unasked
    battler_left: bool = False
    forced: bool = False
    flipped: bool = False
    target_assumed: bool = False  # time went on with a replay's choice not given
    result: BattleResult | None = None

    @property
    def battlers(self) -> list[tuple[Placed, Placed | None]]:
        """Each battling monster with its rival."""
        pairs: list[tuple[Placed, Placed | None]] = [(self.attacker, self.target)]
        return pairs if self.target is None else [*pairs, (self.target, self.attacker)]

    def involves(self, card: Placed) -> bool:
        return card.id == self.attacker.id or (self.target is not None and card.id == self.target.id)
