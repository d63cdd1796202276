"""A situation under construction, with unnamed cards as props."""

import re
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, TypeVar

from msgspec import structs

from app.ask.story import across
from app.cards.model import CardKind, Tag
from app.contract.placing import default_position
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.effects.selection import CardFilter, Measure, Ref, Relation
from app.effects.terms import BACK_ROW, WINDOWS, Party, Phase, Position, Step, Window, Zone
from app.engine.situation import (
    Activate,
    CardId,
    Choice,
    Correction,
    Declaration,
    DeclareAttack,
    EndTurn,
    EnterPhase,
    Event,
    Pass,
    Placed,
    Resolve,
    RuleSet,
    Seat,
    Situation,
    Traits,
)

T = TypeVar("T", bound=str)

_LIKELIEST_ZONES = (
    Zone.MONSTER, Zone.SPELL_TRAP, Zone.HAND, Zone.GRAVEYARD, Zone.FIELD, Zone.PENDULUM, Zone.BANISHED,
    Zone.DECK, Zone.EXTRA,
)  # fmt: skip
_STEP_PAST = {Relation.LESS: -1, Relation.MORE: 1, Relation.DIFFERENT: 1}
_LONGEST_ID = 24
_PHASES = tuple(Phase)


@dataclass
class Stage:
    source: CardSource
    rules: RuleSet = RuleSet.TCG
    corrections: tuple[Correction, ...] = ()
    cards: dict[CardId, Placed] = field(default_factory=dict)
    earlier: list[Event] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    attack: Declaration | None = None
    window: Window | None = None
    phase: Phase | None = None
    step: Step = Step.BATTLE
    turn_player: Seat | None = None
    opening_phase: Phase | None = None  # set once the events have left it
    opening_player: Seat | None = None  # likewise, once they have left the turn
    turns_back: int = 0  # how many turns ago `earlier` happened
    turn: int | None = None
    complete: bool = False
    is_all_told: bool = False  # nothing else has happened this turn
    whole: frozenset[tuple[Seat, Zone]] = frozenset()  # the zones that hold just what is on the stage
    spoken_of: frozenset[CardId] = frozenset()  # as against props, which may be changed to suit
    choices: tuple[Choice, ...] = ()  # for the open chain to resolve with
    deck_size: dict[Seat, int] = field(default_factory=dict)
    summons: dict[Seat, int] = field(default_factory=dict)
    lp: dict[str, int] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    occasions: list[str] = field(default_factory=list)  # the triggers that were staged, in words

    def fork(self) -> "Stage":
        other = copy(self)
        other.cards, other.lp = dict(self.cards), dict(self.lp)
        other.events, other.assumed = list(self.events), list(self.assumed)
        other.earlier, other.occasions = list(self.earlier), list(self.occasions)
        return other

    def timeline(self) -> list[Event]:
        """The events, after those that lead from the turn of `earlier` to this one."""
        if not self.turns_back:
            return self.events
        phase = self.opening_phase or self.phase
        is_later = phase in (Phase.BATTLE, Phase.MAIN2, Phase.END)
        entering: list[Event] = [EnterPhase(phase=phase)] if phase and is_later else []
        return [*[EndTurn()] * self.turns_back, *entering, *self.events]

    def situation(self) -> Situation:
        events, attack = self.timeline(), None
        turn_player, phase = self.opening_player or self.turn_player, self.opening_phase or self.phase
        if events and isinstance(first := events[0], DeclareAttack):
            events, attack = events[1:], Declaration(attacker=first.attacker, target=first.target)
            turn_player, phase = turn_player if turn_player != self.cards[first.attacker].seat else None, None
        if self.turns_back:
            turn_player, phase = turn_player or "1", None
            turn_player = across(turn_player) if self.turns_back % 2 else turn_player
        return Situation(
            rules=self.rules,
            turn_player=turn_player,
            turn=self.turn,
            phase=phase,
            step=Step.BATTLE if attack else self.step,
            lp=self.lp,
            complete=self.complete,
            listed_in_full=self._listed_in_full(),
            deck_size=self.deck_size,
            summons_this_turn=self.summons,
            complete_history=bool(self.summons or self.is_all_told) and not self.turns_back,
            cards=tuple(self.cards.values()),
            attack=attack,
            earlier=tuple(self.earlier),
            events=tuple(events),
            corrections=self.corrections,
        )

    def _listed_in_full(self) -> dict[Seat, tuple[Zone, ...]]:
        seats = sorted({seat for seat, _ in self.whole})
        return {seat: tuple(zone for zone in Zone if (seat, zone) in self.whole) for seat in seats}

    def has_no_room_for(self, wanted: CardFilter, seat: Seat) -> bool:
        """Whether a prop would have to stand in a zone whose every card was told."""
        return (seat, usual_place(wanted)) in self.whole

    @property
    def open_chain(self) -> list[Activate]:
        links = takewhile(lambda event: isinstance(event, Activate), reversed(self.events))
        return [link for link in links if isinstance(link, Activate)][::-1]

    def resolve(self) -> None:
        if self.open_chain:
            self.events.append(Resolve(choices=self.choices))
        self.choices = ()

    def enter(self, phase: Phase) -> None:
        """Time only moves forward, so an earlier phase is left for the caller to notice."""
        current = self.phase or Phase.MAIN1
        if not self.events:
            self.phase = phase
        elif _PHASES.index(phase) > _PHASES.index(current):
            self.resolve()
            self.events.append(EnterPhase(phase=phase))
            self.opening_phase, self.phase = self.opening_phase or current, phase
            self.attack = self.window = None

    def enter_step(self, step: Step) -> None:
        if step is Step.END and self.attack:
            self.resolve()
            self.events.append(EnterPhase(phase=Phase.BATTLE, step=step))
            self.attack = self.window = None
        else:
            self.step = step

    def pass_the_turn(self) -> None:
        assert self.turn_player
        self.resolve()
        self.events.append(EndTurn())
        self.opening_player = self.opening_player or self.turn_player
        self.opening_phase = self.opening_phase or self.phase or Phase.MAIN1
        self.turn_player, self.phase = across(self.turn_player), Phase.MAIN1
        self.attack = self.window = None

    def place(
        self, known: KnownCard | None, seat: Seat, zone: Zone, position: Position | None = None, **facts: Any
    ) -> CardId:
        zone = _zone_for(known, zone) if known else zone
        position = _stance(known, zone, position or default_position(zone, equipped=False))
        card_id = self._fresh_id(known, facts.get("traits", Traits()))
        self.cards[card_id] = Placed(
            id=card_id, known=known, seat=seat, owner=seat, zone=zone, position=position, **facts
        )
        return card_id

    def change(self, card_id: CardId, **facts: Any) -> None:
        self.cards[card_id] = structs.replace(self.cards[card_id], **facts)

    def turn_to(self, card_id: CardId, position: Position) -> None:
        card = self.cards[card_id]
        self.change(card_id, position=_stance(card.known, card.zone, position))

    def duplicate(self, card_id: CardId) -> CardId:
        card = self.cards[card_id]
        copy_id = self._fresh_id(card.known, card.traits)
        self.cards[copy_id] = structs.replace(card, id=copy_id)
        return copy_id

    def set_fighting_value(self, card_id: CardId, value: int) -> None:
        """Its ATK or its DEF, whichever its position uses."""
        stat = "atk" if self.cards[card_id].position is Position.ATTACK else "defense"
        self.change(card_id, **{stat: value})

    def unnamed(self, kind: CardKind, seat: Seat, zone: Zone, position: Position | None = None) -> CardId:
        return self.place(None, seat, zone, position, traits=Traits(kind=kind))

    def some_spell(self, seat: Seat) -> CardId:
        """One to do what no named card does. It stays, so that its own leaving sets nothing off."""
        traits = Traits(kind=CardKind.SPELL, tags=(Tag.CONTINUOUS,))
        return self.place(None, seat, Zone.SPELL_TRAP, traits=traits)

    def prop(self, wanted: CardFilter | None, seat: Seat, zone: Zone | None = None) -> CardId:
        """A card that fits, as far as traits can say so. The engine assumes whatever is left unknown."""
        wanted = narrowed(wanted)
        zone = zone or usual_place(wanted)
        position = _position_for(wanted, zone)
        facts: dict[str, Any] = {"summoned": pick(wanted.summoned)} if zone is Zone.MONSTER else {}
        if named := next(filter(None, map(self.source.find, sorted(wanted.names))), None):
            return self.place(named, seat, zone, position, **facts)
        numbers = _numbers_for(wanted)
        traits = Traits(
            kind=_kind_for(wanted, zone),
            attribute=pick(wanted.attributes),
            type=pick(wanted.types),
            level=numbers.get(Measure.LEVEL),
            archetype=pick(wanted.archetypes),
            tags=tuple(sorted({*wanted.all_tags, *sorted(wanted.tags)[:1]} - {Tag.TOKEN})),
        )
        facts |= {"atk": numbers.get(Measure.ATK), "defense": numbers.get(Measure.DEF)}
        return self.place(
            None, seat, zone, position, traits=traits, token=wanted.tags == {Tag.TOKEN}, **facts
        )

    def monsters_of(self, seat: Seat) -> list[CardId]:
        return [card.id for card in self.cards.values() if card.seat == seat and card.zone is Zone.MONSTER]

    def is_defended(self, seat: Seat) -> bool:
        """By a monster of that player's, or of their partner's."""
        return any(it.zone is Zone.MONSTER and across(it.seat) == across(seat) for it in self.cards.values())

    def declare(self, attacker: CardId, target: CardId | None) -> None:
        if self.events:
            self.resolve()
            self.opening_phase = self.opening_phase or self.phase or Phase.MAIN1
        self.events.append(DeclareAttack(attacker=attacker, target=target))
        self.attack = Declaration(attacker=attacker, target=target)
        self.window, self.phase = Window.DECLARATION, Phase.BATTLE
        self.turn_player = self.turn_player or self.cards[attacker].seat

    def declare_any_attack(self, seat: Seat, *, direct: bool = False) -> None:
        """Between the monsters that are there already, or else unnamed ones."""
        upright = (each for each in self.monsters_of(seat) if self.cards[each].position is Position.ATTACK)
        attacker = next(upright, None) or self.prop(None, seat)
        target = next(iter(self.monsters_of(across(seat))), None)
        self.declare(attacker, target or (None if direct else self.prop(None, across(seat))))

    def go_to(self, window: Window) -> None:
        if self.window and WINDOWS.index(window) > WINDOWS.index(self.window):
            self.resolve()
            self.events.append(Pass(at=window))
            self.window = window

    def _fresh_id(self, known: KnownCard | None, traits: Traits) -> CardId:
        name = known.card.name if known else traits.kind or "card"
        stem = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:_LONGEST_ID].strip("-") or "card"
        numbered = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(self.cards) + 2))
        return next(card_id for card_id in numbered if card_id not in self.cards)


def pick(choices: Iterable[T]) -> T | None:
    """One of a set, the same every time."""
    return min(choices, default=None)


def likeliest(zones: Iterable[Zone]) -> Zone | None:
    return next((zone for zone in _LIKELIEST_ZONES if zone in zones), None)


def seat_of(party: Party, holder: Seat, otherwise: Seat) -> Seat:
    return {Party.YOU: holder, Party.OPPONENT: across(holder)}.get(party, otherwise)


def is_this_card(wanted: CardFilter | None) -> bool:
    return wanted is not None and (wanted.ref is Ref.THIS or any(map(is_this_card, wanted.any_of)))


def narrowed(wanted: CardFilter | None) -> CardFilter:
    """The filter with the first of its alternatives folded in."""
    if wanted is None:
        return CardFilter()
    if not wanted.any_of:
        return wanted
    first, blank = structs.asdict(narrowed(wanted.any_of[0])), structs.asdict(CardFilter())
    said = {name: value for name, value in first.items() if value != blank[name]}
    return structs.replace(wanted, **said, any_of=())


def field_zone(known: KnownCard) -> Zone:
    if known.card.is_monster:
        return Zone.MONSTER
    return Zone.FIELD if Tag.FIELD in known.card.tags else Zone.SPELL_TRAP


def _stance(known: KnownCard | None, zone: Zone, position: Position) -> Position:
    """The nearest position that the contract takes for such a card."""
    if known and zone is Zone.MONSTER and Tag.LINK in known.card.tags:
        return Position.ATTACK
    stances = (Position.ATTACK, Position.DEFENSE) if zone is Zone.MONSTER else (Position.FACE_UP,)
    return position if position is Position.SET or position in stances else stances[0]


def _zone_for(known: KnownCard, zone: Zone) -> Zone:
    """The nearest zone that this card can really be in."""
    card = known.card
    if zone in (Zone.HAND, Zone.DECK) and card.lives_in_extra_deck:
        return Zone.EXTRA
    if zone is Zone.EXTRA and not card.lives_in_extra_deck and Tag.PENDULUM not in card.tags:
        return Zone.DECK
    if zone is Zone.PENDULUM and Tag.PENDULUM in card.tags:
        return zone
    if card.is_monster:
        return Zone.MONSTER if zone in (Zone.FIELD, Zone.PENDULUM) else zone
    is_trap_monster = zone is Zone.MONSTER and card.kind is CardKind.TRAP
    return field_zone(known) if zone in BACK_ROW | {Zone.MONSTER} and not is_trap_monster else zone


def usual_place(wanted: CardFilter) -> Zone:
    zones = wanted.zones if _may_be_monster(wanted) else wanted.zones - {Zone.MONSTER}
    return likeliest(zones) or (Zone.MONSTER if _may_be_monster(wanted) else Zone.SPELL_TRAP)


def _may_be_monster(wanted: CardFilter) -> bool:
    return not wanted.kinds or CardKind.MONSTER in wanted.kinds


def _kind_for(wanted: CardFilter, zone: Zone) -> CardKind:
    if zone in BACK_ROW:
        return pick(wanted.kinds - {CardKind.MONSTER}) or pick(wanted.kinds) or CardKind.SPELL
    return CardKind.MONSTER if zone is Zone.MONSTER else pick(wanted.kinds) or CardKind.MONSTER


def _position_for(wanted: CardFilter, zone: Zone) -> Position | None:
    if wanted.face_up is False:
        return Position.SET
    if zone is Zone.MONSTER:
        return pick(wanted.positions)
    return Position.FACE_UP if wanted.face_up or wanted.names or wanted.archetypes else None


def _numbers_for(wanted: CardFilter) -> dict[Measure, int]:
    return {
        bound.measure: max(
            bound.amount.value + _STEP_PAST.get(bound.relation, 0), bound.measure is Measure.LEVEL
        )
        for bound in wanted.bounds
        if bound.amount.measure is Measure.FIXED
    }
