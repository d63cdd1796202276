"""A summon without a chain. Its positions and zones are those that the engine has no objection to."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from app.effects.terms import Position, SummonMethod, Zone
from app.engine.ruling import Reason
from app.engine.situation import CardId, Move, Pass, Placed, Situation, Summon
from app.web.board.duel import Duel
from app.web.board.fields import one_among
from app.web.board.layout import COLUMNS, EXTRA_COLUMNS, column_for, extra_monsters, in_columns
from app.web.board.plays import then
from app.web.board.setup import positions_in
from app.web.board.tap import Tap
from app.web.board.trying import objections_to_last


@dataclass(frozen=True)
class Landing:
    """A Monster Zone, counted from the summoning player's left."""

    column: int
    extra_zone: bool
    occupant: Placed | None

    @property
    def key(self) -> str:
        return f"{'extra' * self.extra_zone}{self.column}"


@dataclass(frozen=True)
class Summoning:
    duel: Duel
    card: Placed
    summon: Summon
    materials: tuple[CardId, ...]

    @classmethod
    def asked(cls, tap: Tap) -> "Summoning":
        form, card = tap.form, tap.card
        summon = Summon(card=card.id, how=form.one("how", SummonMethod), attempt=form.is_on("attempt"))
        return cls(tap.duel, card, summon, form.several("materials", tap.duel.now))

    def played(self, position: Position | None = None, landing: Landing | None = None) -> Situation:
        # Xyz Materials stay under the monster, so they do not reach the GY.
        to = Zone.NONE if self.summon.how is SummonMethod.XYZ else Zone.GRAVEYARD
        summon = replace(self.summon, position=position)
        if landing:
            summon = replace(summon, column=landing.column, extra_zone=landing.extra_zone)
        # Without a pass between them, a card that has just moved would be taken for a material.
        situation = self.duel.situation
        pause = [Pass() for last in situation.events[-1:] if isinstance(last, Move)]
        return then(situation, *pause, *(Move(card=it, to=to) for it in self.materials), summon)

    @cached_property
    def objections(self) -> list[Reason]:
        """To the summon itself, wherever it goes."""
        return objections_to_last(self.played())

    @cached_property
    def positions(self) -> list[Position]:
        return [it for it in positions_in(Zone.MONSTER) if self._adds_no_objection(self.played(position=it))]

    @cached_property
    def landings(self) -> list[Landing]:
        """The Extra Monster Zones, then the Main ones, once the materials have left."""
        seat = self.card.seat
        main = in_columns([it for it in self.duel.held(seat, Zone.MONSTER) if not it.extra_zone])
        shared = {} if self.duel.is_tag else extra_monsters(self.duel)
        held = [(it, True, shared.get(column_for(seat, it))) for it in EXTRA_COLUMNS]
        held += [(it, False, main.get(it)) for it in COLUMNS]
        return [
            Landing(column, is_extra, None if card is None or card.id in self.materials else card)
            for column, is_extra, card in held
        ]

    @cached_property
    def allowed(self) -> list[Landing]:
        free = (it for it in self.landings if it.occupant is None)
        return [it for it in free if self._adds_no_objection(self.played(landing=it))]

    def _adds_no_objection(self, situation: Situation) -> bool:
        tried = objections_to_last(
            replace(situation, complete=self._needs_no_unseen_card or situation.complete)
        )
        return all(reason in self.objections for reason in tried)

    @cached_property
    def _needs_no_unseen_card(self) -> bool:
        """If so, the board is taken as drawn, and no zone is offered for a Link Arrow that is not shown."""
        return not objections_to_last(replace(self.played(), complete=True))


def summon(tap: Tap) -> Situation:
    """With no zone named, its column stays unknown."""
    summoning = Summoning.asked(tap)
    landings = {it.key: it for it in summoning.landings}
    landing = landings[one_among("do", tap.argument, landings)] if tap.argument else None
    return summoning.played(tap.form.optional("summon_position", positions_in(Zone.MONSTER)), landing)


def summon_methods(duel: Duel, card: Placed) -> list[SummonMethod]:
    """The ways that the sheet lists, the likeliest first. The engine judges the one that is picked."""
    if card.zone is Zone.MONSTER:
        return [SummonMethod.FLIP] if card.position is Position.SET else []
    if card.known is None:
        return [SummonMethod.NORMAL, SummonMethod.SPECIAL] if card.zone is Zone.HAND else []
    reading = card.known.reading
    methods = [procedure.method for procedure in reading.procedures if card.zone in procedure.zones]
    if card.known.card.is_monster and card.zone in (Zone.HAND, Zone.EXTRA):
        methods += [SummonMethod.NORMAL] * (card.zone is Zone.HAND and not reading.cannot_normal_summon)
        methods += [SummonMethod.PENDULUM] * bool(duel.held(card.seat, Zone.PENDULUM))
        methods.append(SummonMethod.SPECIAL)
    return list(dict.fromkeys(methods))
