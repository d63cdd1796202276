"""The duel at one instant. Nothing here changes: an event makes a new state."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from app.effects.lasting import Duration, Lasting
from app.effects.terms import DAMAGE_STEP, Moment, Window, Zone
from app.engine.duel.cards import UNLISTED, as_copied, is_same
from app.engine.duel.clock import Clock, Deadline, deadline
from app.engine.duel.records import Attack, Delayed, Doubt, InForce, Link, Occurrence, Use
from app.engine.duel.sheet import Sheet
from app.engine.effort import Effort
from app.engine.ruling import LinkRuling
from app.engine.seating import Seating, team_of
from app.engine.situation import CardId, Choose, Correction, Placed, RuleSet, Seat, Team

T = TypeVar("T")
_MOST_SHARED = 256
_NO_CARDS: frozenset[CardId] = frozenset()


class Duel(Struct, frozen=True, kw_only=True):
    """What no event changes."""

    rules: RuleSet
    seating: Seating
    complete_zones: frozenset[Zone]  # they hold just what is listed
    listed_in_full: dict[Seat, tuple[Zone, ...]]  # likewise, for one duelist
    complete_history: bool  # of the turn that the situation begins in
    counted_summons: frozenset[Seat]  # whose number of summons in that turn was given
    earlier_battles: bool  # that turn had battles before the situation began
    corrections: tuple[Correction, ...]
    effort: Effort
    with_lasting_effects: tuple[CardId, ...]  # so that each new state need not look at every card
    with_triggers: tuple[CardId, ...]
    with_mandatory_triggers: tuple[CardId, ...]
    with_grants: tuple[CardId, ...]
    with_copies: bool
    with_blind_spots: bool  # some card has a lasting effect that is not wholly read and applied
    lasting_kinds: frozenset[Lasting]  # in any card's text
    shared: dict[object, Any] = {}  # see `State.shared`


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
    clock: Clock
    cards: dict[CardId, Placed]
    lp: dict[Team, int]
    deck_size: dict[Seat, int] = {}  # where it is known
    winner: Team | None = None
    suspended: tuple[Link, ...] = ()  # Continuous cards that resolved while negated, and may yet apply
    # The attack under way.
    attack: Attack | None = None
    window: Window | None = None
    opened: dict[Window, "State"] = {}  # each window so far, as it opened
    chains_in_window: int = 0  # that have resolved
    battle_phase_ends: bool = False  # an effect has ended it
    # The chain, and what it answers.
    chain: tuple[Link, ...] = ()
    resolved_from: int | None = None  # while the chain resolves: the lowest link that is done
    last_chain: tuple[LinkRuling, ...] = ()
    answering: bool = False  # something has just happened, so the game state is not open
    answerable: tuple[Occurrence, ...] = ()  # what this chain, open or yet to start, is built on
    waiting: tuple[Occurrence, ...] = ()  # what the next chain will be built on
    attempt: Occurrence | None = None  # a summon that can still be negated
    # The past.
    beat: int = 0
    event: int | None = None  # the index of the situation's event that is being played
    history: tuple[Occurrence, ...] = ()
    battles: tuple[Occurrence, ...] = ()  # one for each monster in each damage calculation
    recurred: int = 0  # how much of the history the "each time" effects have seen
    uses: tuple[Use, ...] = ()
    applications: tuple[Use, ...] = ()  # of modifiers that apply only so many times
    arrived: dict[CardId, int] = {}  # the beat at which each card came to its place
    last_seen: dict[CardId, tuple["State", Sheet]] = {}  # for each monster that left, the duel just before
    normal_summons: tuple[Seat, ...] = ()  # this turn, and not by an effect
    # What the past left.
    lingering: tuple[InForce, ...] = ()
    delayed: tuple[Delayed, ...] = ()
    lost: frozenset[tuple[CardId, int, Lasting]] = frozenset()  # by a bare `status` event
    standing_choices: dict[CardId, Choose] = {}  # for the effects that ask outside a chain
    doubts: tuple[Doubt, ...] = ()
    frozen: Sheet | None = None  # in a dry run: the continuous effects as they were when it began

    memo = _Memo()

    @property
    def in_damage_step(self) -> bool:
        return self.window in DAMAGE_STEP

    @property
    def battle(self) -> Attack | None:
        """The attack, while it is under way."""
        return None if self.attack is None or self.attack.stopped else self.attack

    def may_have(self, kind: Lasting) -> bool:
        """False for most kinds in most duels, and then no continuous effect need be worked out."""
        return kind in self.duel.lasting_kinds or bool(self.lingering)

    def current(self, card: Placed) -> Placed | None:
        """That card as it stands now, unless it has changed location since."""
        now = self.cards.get(card.id)
        return now if now is not None and now.life == card.life else None

    def is_doomed(self, card: Placed) -> bool:
        result = self.attack and self.attack.result
        return bool(result and any(is_same(lost, card) for lost in result.doomed))

    def is_arriving(self, card: Placed) -> bool:
        """Its summon can still be negated, so it is not yet on the field."""
        return self.attempt is not None and self.attempt.card is not None and self.attempt.card.id == card.id

    def shared(self, name: str, work_out: Callable[["State"], T], *parts: object) -> T:
        """A result that depends on these parts alone, kept for every state that has the very same ones."""
        key = (name, *map(id, parts))
        kept: tuple[T, object] | None = self.duel.shared.get(key)
        if kept is None:
            if len(self.duel.shared) >= _MOST_SHARED:
                self.duel.shared.clear()
            kept = self.duel.shared[key] = work_out(self), parts  # holding the parts keeps their ids unique
        return kept[0]

    def _by_zone(self) -> dict[Zone, list[Placed]]:
        self.duel.effort.spend(len(self.cards) // 16)
        by_zone: dict[Zone, list[Placed]] = {}
        arriving = self.attempt and self.attempt.card and self.attempt.card.id
        for card in self.cards.values():
            if card.id != arriving:
                by_zone.setdefault(card.zone, []).append(card)
        return by_zone

    def in_zone(self, zone: Zone) -> list[Placed]:
        by_zone: dict[Zone, list[Placed]] | None = self.memo.get("by_zone")
        if by_zone is None:
            by_zone = self.memo["by_zone"] = self.shared("zones", State._by_zone, self.cards, self.attempt)
        return by_zone.get(zone, [])

    def monsters_of(self, team: Team) -> list[Placed]:
        return [card for card in self.in_zone(Zone.MONSTER) if team_of(card.seat) == team]

    def materials_of(self, host: Placed) -> list[Placed]:
        """Those that are listed."""
        return [card for card in self.in_zone(Zone.NONE) if card.attached_to == host.id]

    def shows_all(self, zones: Iterable[Zone], seats: Iterable[Seat] | None = None) -> bool:
        """Whether these zones, of these duelists or of all, hold no card that the state lacks."""
        duel = self.duel
        if not duel.complete_zones.issuperset(zones):
            if not duel.listed_in_full:
                return False
            rest = set(zones) - duel.complete_zones
            if not all(rest.issubset(duel.listed_in_full.get(it, ())) for it in seats or duel.seating.seats):
                return False
        return all(doubt.zones.isdisjoint(zones) for doubt in self.doubts)

    @property
    def unsettled(self) -> frozenset[CardId]:
        """The cards that may not be where, or as, the state has them."""
        if not self.doubts:
            return _NO_CARDS
        if "unsettled" not in self.memo:
            self.memo["unsettled"] = _NO_CARDS.union(*(doubt.moved for doubt in self.doubts))
        cards: frozenset[CardId] = self.memo["unsettled"]
        return cards

    @property
    def elsewhere(self) -> list[Placed]:
        """How else those cards may stand."""
        return [card for doubt in self.doubts if not doubt.stood_in for card in doubt.elsewhere]

    def copied_texts(self, card: Placed) -> list[Placed]:
        """The card once more for each text that it has copied, as if that were printed on it."""
        if not (card.copies or self.lingering) or card.zone is not Zone.MONSTER:
            return []
        models = [card.copies] if card.copies else []
        for force in self.lingering:
            if force.copied and force.copied.known and any(is_same(it, card) for it in force.affected or ()):
                models.append(force.copied.known)
        return [replace(card, known=as_copied(model)) for model in models]

    @property
    def copiers(self) -> list[Placed]:
        """All the texts that monsters have copied."""
        if not (self.duel.with_copies or self.lingering):
            return []
        if "copiers" not in self.memo:
            by_effect = any(force.copied for force in self.lingering)
            monsters = (card for card in self.in_zone(Zone.MONSTER) if by_effect or card.copies)
            self.memo["copiers"] = [text for card in monsters for text in self.copied_texts(card)]
        texts: list[Placed] = self.memo["copiers"]
        return texts

    def deadline(self, moment: Moment, seat: Seat) -> Deadline:
        return deadline(moment, seat, self.clock, self.duel.seating)

    def with_card(self, card: Placed) -> "State":
        return replace(self, cards={**self.cards, card.id: card})

    def with_stand_in(self, card: Placed) -> tuple["State", Placed]:
        card = replace(card, id=f"{UNLISTED}{len(self.cards)}")
        return self.with_card(card), card

    def with_link(self, link: Link) -> "State":
        return replace(self, chain=tuple(link if it.number == link.number else it for it in self.chain))

    def with_attack(self, **changes: object) -> "State":
        return self if self.attack is None else replace(self, attack=replace(self.attack, **changes))

    def noting(self, *occurrences: Occurrence) -> "State":
        clock = self.clock
        noted = tuple(
            replace(each, beat=self.beat, turn=clock.turn, phase=clock.phase, event=self.event)
            for each in occurrences
        )
        return replace(self, waiting=self.waiting + noted, history=self.history + noted)

    def dated(self, use: Use) -> Use:
        return replace(use, beat=self.beat, turn=self.clock.turn, phase=self.clock.phase)

    def later(self) -> "State":
        return replace(self, beat=self.beat + 1)

    def doubting(self, doubt: Doubt) -> "State":
        return replace(self, doubts=(*self.doubts, doubt))

    def lingered(self, force: InForce) -> "State":
        """With one more modifier that lasts by itself, until the end that its duration gives."""
        modifier, clock = force.modifier, self.clock
        ends = self.deadline(modifier.moment, force.seat) if modifier.moment else None
        if modifier.duration is Duration.TURN:
            ends = Deadline(clock.turn)
        elif modifier.duration is Duration.PHASE:
            ends = Deadline(clock.turn, clock.phase, at_end=True)
        serial = self.lingering[-1].serial + 1 if self.lingering else 0
        key = ("lingering", self.beat, serial)
        force = replace(force, key=key, lingers=True, began=self.beat, serial=serial, ends=ends)
        return replace(self, lingering=(*self.lingering, force))

    def expired(self, *durations: Duration) -> "State":
        kept = tuple(force for force in self.lingering if force.modifier.duration not in durations)
        return self if len(kept) == len(self.lingering) else replace(self, lingering=kept)
