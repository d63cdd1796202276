"""Replacements of effect damage and of LP gains."""

import math
from dataclasses import dataclass, field

from app.effects.effect import Topic
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.engine.actions.proposals import LifeChange
from app.engine.continuous import in_force, unread
from app.engine.duel.reasons import because_of
from app.engine.duel.records import Doer, InForce
from app.engine.duel.state import State
from app.engine.duel.truth import both
from app.engine.queries import matching
from app.engine.ruling import Reason
from app.engine.situation import CardId, Seat

_ANY_AMOUNT = 10**9


@dataclass(slots=True)
class Dealing:
    """LP changes being worked out. No replacement stacks with its own kind."""

    state: State
    doer: Doer
    applied: list[InForce] = field(default_factory=list)
    doubts: list[Reason] = field(default_factory=list)
    touched: set[CardId] = field(default_factory=set)  # the cards that may have changed in the damage's place

    def replaced(self, life: LifeChange) -> list[LifeChange]:
        seat, amount = life.seat, abs(life.change)
        if life.happening is Happening.LP_GAINED and self._modifier(Lasting.GAINS_HURT, seat):
            return self._taken(seat, amount, may_heal=False)
        if life.happening is not Happening.EFFECT_DAMAGE:
            return [life]
        self.doubts += unread.reasons(self.state, Topic.BATTLE, about=(self.doer.card,))
        across = self.state.duel.seating.facing(seat)
        if self._modifier(Lasting.EFFECT_DAMAGE_INSTEAD, seat):
            return self._taken(across, amount)
        too = self._taken(across, amount) if self._modifier(Lasting.EFFECT_DAMAGE_TOO, seat) else []
        return self._taken(seat, amount) + too

    def _taken(self, seat: Seat, amount: int, *, may_heal: bool = True) -> list[LifeChange]:
        if may_heal and self._modifier(Lasting.EFFECT_DAMAGE_HEALS, seat):
            return [LifeChange(seat, amount, Happening.LP_GAINED)]
        if self._modifier(Lasting.NO_EFFECT_DAMAGE, seat, up_to=_ANY_AMOUNT):  # no doubling is spent on it
            return []
        scaling = self._modifier(Lasting.SCALE_EFFECT_DAMAGE, seat)
        if scaling and (by := scaling.modifier.amount):
            amount = max(0, math.ceil(amount * by.value / by.divisor) + by.plus)
        if self._modifier(Lasting.NO_EFFECT_DAMAGE, seat, up_to=amount):
            return []
        if unknown := self._modifier(Lasting.EFFECT_DAMAGE, seat):
            self.applied.remove(unknown)
            self.doubts.append(because_of(unknown, "resolve.replacement", "may_apply"))
        return [LifeChange(seat, -amount, Happening.EFFECT_DAMAGE)]

    def _modifier(self, kind: Lasting, seat: Seat, up_to: int | None = None) -> InForce | None:
        state = self.state
        for force in in_force.binding(state, kind, seat):
            limit = force.modifier.amount
            if up_to and limit and up_to > matching.value_of(limit, in_force.behind(state, force)).high:
                continue
            truth = both(force.truth, in_force.aimed_at(state, force, self.doer.card))
            if truth and not force.modifier.optional:
                self.applied.append(force)
                return force
            if truth is not False:
                self.doubts.append(because_of(force, "resolve.replacement", "may_apply"))
                self.touched |= {force.source.id} if force.modifier.steps else set()
        return None
