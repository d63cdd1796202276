"""The duel at one instant. Nothing here changes: an event makes a new state."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.effect import Effect, Topic
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.terms import DAMAGE_STEP, ON_FIELD, Phase, Position, Step, SummonMethod, Window, Zone
from app.engine.effort import Effort
from app.engine.ruling import LinkRuling, Reason
from app.engine.seating import Seating, team_of
from app.engine.situation import CardId, Correction, Negated, Placed, RuleSet, Seat, Team

# The engine's stand-ins for cards that an effect brought but the situation does not list.
UNLISTED = "\0"


def is_listed(card_id: CardId) -> bool:
    return not card_id.startswith(UNLISTED)


def is_face_up(card: Placed) -> bool:
    return card.zone in ON_FIELD and card.position is not Position.SET


class Duel(Struct, frozen=True, kw_only=True):
    """What no event changes."""

    rules: RuleSet
    seating: Seating
    turn_player: Seat
    turn: int | None
    phase: Phase
    step: Step
    complete: bool
    corrections: tuple[Correction, ...]
    effort: Effort
    with_lasting_effects: tuple[CardId, ...]  # so that each new state need not look at every card
    with_triggers: tuple[CardId, ...]


class Occurrence(Struct, frozen=True, kw_only=True):
    """Something that happened, which triggers may answer."""

    happenings: frozenset[Happening]
    card: Placed | None = None  # as it was before it left, or after it arrived
    other: Placed | None = None
    life: int = 0  # of `card` once this was over
    seat: Seat | None = None  # who took the damage, drew or summoned
    origin: Zone | None = None
    destination: Zone | None = None
    cause: Cause | None = None  # None: the situation does not say
    by_seat: Seat | None = None
    by_card: Placed | None = None
    method: SummonMethod | None = None
    amount: int | None = None
    beat: int = 0  # occurrences with one beat are simultaneous
    last: bool = True  # nothing has happened since
    recurred: bool = False  # the effects that apply each time have been applied to it
    sure: bool = True  # false for one possible end of a battle that cannot be worked out


class Link(Struct, frozen=True, kw_only=True):
    number: int
    card: Placed  # as it stood once activated, before its cost
    printed_on: Placed  # differs from `card` for a granted effect
    effect: Effect  # with its bullet folded in, where one was chosen
    seat: Seat
    card_activation: bool  # of a Spell, Trap or Pendulum Card itself
    origin: Zone
    life: int  # of `card` once the cost was paid
    targets: tuple[Placed, ...] | None = None  # None: chosen, but the situation does not say which
    paid: tuple[Placed, ...] | None = None
    declares: str | None = None
    event: Occurrence | None = None
    rank: int | None = None  # its place among simultaneous triggers
    negated: Negated | None = None
    negated_by: Placed | None = None


class InForce(Struct, frozen=True, kw_only=True):
    """A modifier that applies: a face-up card's, or one that an effect or event left behind."""

    modifier: Modifier
    source: Placed
    printed_on: Placed
    seat: Seat
    key: tuple[object, ...]
    effect: Effect | None = None  # None for a bare event
    link: Link | None = None  # that started it, whose "that target" and "that monster" it keeps
    previous: tuple[Placed, ...] | None = None
    lingers: bool = False
    affected: tuple[Placed, ...] | None = None  # where they were fixed as it began
    value: int | None = None  # its amount, where that was fixed as it began
    includes: dict[tuple[object, ...], int] | None = None  # the changes that a fixed value holds
    sure: bool = True

    @property
    def began(self) -> int:
        """The beat at which it began to linger; -1 for a face-up card's."""
        beat = self.key[-1] if self.lingers and self.key else -1
        return beat if isinstance(beat, int) else -1


class Doubt(Struct, frozen=True, kw_only=True):
    """Something resolved that the engine could not apply."""

    reason: Reason
    topics: frozenset[Topic]


class Use(Struct, frozen=True, kw_only=True):
    card: Placed
    label: str
    seat: Seat
    negated: bool = False  # its activation was
    choice: int | None = None  # the bullet, where that is known


class BattleResult(Struct, frozen=True, kw_only=True):
    certain: bool
    doomed: tuple[Placed, ...]
    damage: dict[Team, int]
    reasons: tuple[Reason, ...]
    substitutes: tuple[tuple[InForce, Placed], ...] = ()  # paid after calculation, with the card saved


class Attack(Struct, frozen=True, kw_only=True):
    attacker: Placed  # the battlers, as they last stood on the field
    target: Placed | None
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


class _Memo:
    """What has been worked out from a state. A new state starts with none.

    It is `cached_property` without the lock, which costs more than most look-ups save.
    """

    def __get__(self, state: "State", _owner: type) -> dict[object, Any]:
        memo: dict[object, Any] = {}
        state.__dict__["memo"] = memo
        return memo


class State(Struct, frozen=True, kw_only=True, dict=True):
    duel: Duel
    cards: dict[CardId, Placed]
    lp: dict[Team, int]
    attack: Attack | None = None
    window: Window | None = None
    opened: dict[Window, "State"] = {}  # each window so far, as it opened
    chains_in_window: int = 0  # that have resolved
    chain: tuple[Link, ...] = ()
    resolved_from: int | None = None  # while the chain resolves: the lowest link that is done
    last_chain: tuple[LinkRuling, ...] = ()
    answering: bool = False  # something has just happened, so the game state is not open
    answerable: tuple[Occurrence, ...] = ()  # what this chain, open or yet to start, is built on
    waiting: tuple[Occurrence, ...] = ()  # what the next chain will be built on
    beat: int = 0
    arrived: dict[CardId, int] = {}  # the beat at which each card came to its place
    attempt: Occurrence | None = None  # a summon that can still be negated
    lingering: tuple[InForce, ...] = ()
    delayed: tuple[tuple[Link, Action], ...] = ()  # to be done in a later window
    lost: frozenset[tuple[CardId, int, Lasting]] = frozenset()  # by a bare `status` event
    uses: tuple[Use, ...] = ()
    normal_summons: tuple[Seat, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    winner: Team | None = None

    memo = _Memo()

    @property
    def in_damage_step(self) -> bool:
        return self.window in DAMAGE_STEP

    @property
    def battle(self) -> Attack | None:
        """The attack, while it is under way."""
        return None if self.attack is None or self.attack.stopped else self.attack

    def current(self, card: Placed) -> Placed | None:
        """That card as it stands now, unless it has changed location since."""
        now = self.cards[card.id]
        return now if now.life == card.life else None

    def is_doomed(self, card: Placed) -> bool:
        result = self.attack and self.attack.result
        return bool(result and any(lost.id == card.id and lost.life == card.life for lost in result.doomed))

    def in_zone(self, zone: Zone) -> list[Placed]:
        by_zone: dict[Zone, list[Placed]] | None = self.memo.get("by_zone")
        if by_zone is None:
            self.duel.effort.spend(len(self.cards) // 16)
            by_zone = self.memo["by_zone"] = {}
            arriving = self.attempt and self.attempt.card and self.attempt.card.id
            for card in self.cards.values():
                if card.id != arriving:
                    by_zone.setdefault(card.zone, []).append(card)
        return by_zone.get(zone, [])

    def monsters_of(self, team: Team) -> list[Placed]:
        return [card for card in self.in_zone(Zone.MONSTER) if team_of(card.seat) == team]

    def with_card(self, card: Placed) -> "State":
        return replace(self, cards={**self.cards, card.id: card})

    def with_attack(self, **changes: object) -> "State":
        return self if self.attack is None else replace(self, attack=replace(self.attack, **changes))

    def noting(self, *occurrences: Occurrence) -> "State":
        noted = (replace(occurrence, beat=self.beat) for occurrence in occurrences)
        return replace(self, waiting=(*self.waiting, *noted))

    def later(self) -> "State":
        return replace(self, beat=self.beat + 1)

    def doubting(self, reason: Reason, topics: frozenset[Topic]) -> "State":
        return replace(self, doubts=(*self.doubts, Doubt(reason=reason, topics=topics)))
