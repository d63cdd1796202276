"""The modifiers of battle damage, in the order in which they apply."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from app.effects.lasting import Lasting
from app.effects.terms import Party
from app.engine.continuous import in_force
from app.engine.continuous.layer import is_counted
from app.engine.continuous.standing import names_one_card
from app.engine.duel.reasons import because_of
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both
from app.engine.queries import matching
from app.engine.ruling import Reason
from app.engine.seating import TEAMS, other_team, team_of
from app.engine.situation import Placed, Team

_ADJUSTMENTS: tuple[tuple[Lasting, Callable[[int, int], int]], ...] = (
    (Lasting.NO_BATTLE_DAMAGE, lambda damage, _: 0),
    (Lasting.HALF_DAMAGE, lambda damage, _: math.ceil(damage / 2)),
    (Lasting.DOUBLE_DAMAGE, lambda damage, _: damage * 2),
    (Lasting.FIXED_DAMAGE, lambda _, amount: amount),
    (Lasting.NO_DAMAGE_UP_TO, lambda damage, amount: 0 if damage <= amount else damage),
)


@dataclass(slots=True)
class Calculation:
    """One battle being worked out, with each factor noted as it is applied."""

    state: State
    attacker: Placed
    target: Placed | None
    damage: dict[Team, int] = field(default_factory=lambda: dict.fromkeys(TEAMS, 0))
    passed_on_to: set[Team] = field(default_factory=set)
    healed: dict[Team, int] = field(default_factory=dict)
    applied: list[InForce] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)
    doubts: list[Reason] = field(default_factory=list)
    substitutes: list[tuple[InForce, Placed]] = field(default_factory=list)

    def rival_of(self, card: Placed) -> Placed | None:
        return self.target if card.id == self.attacker.id else self.attacker

    def applies(self, force: InForce, truth: Truth, rule: str, why: str, card: Placed | None = None) -> bool:
        """Note the modifier: as a reason if it surely applies, else as a doubt."""
        if truth and not force.modifier.optional and not self._may_be_spent(force):
            self.reasons.append(because_of(force, rule, why, card))
            self.applied.append(force)
            return True
        self.doubts.append(because_of(force, rule, "may_apply"))
        return False

    def _may_be_spent(self, force: InForce) -> bool:
        """A battle from before the situation began may have used it up."""
        state = self.state
        only_attacks = names_one_card(force.modifier) and force.source.id == self.attacker.id
        has_battled = self.attacker.attacks_declared > 1 if only_attacks else state.duel.earlier_battles
        return is_counted(force) and has_battled and not state.clock.turn and force.began <= 0

    def pierce(self, difference: int) -> None:
        """The damage goes to the opponent of the card that grants it, who may be the attacking player."""
        for kind, times in ((Lasting.DOUBLE_PIERCING, 2), (Lasting.PIERCING, 1)):
            for force, truth in in_force.between(self.state, kind, self.attacker, self.target):
                if self.applies(force, truth, "battle.damage-order", kind.value, self.attacker):
                    granter = self.attacker.seat if force.lingers else force.seat
                    self.damage[other_team(team_of(granter))] = difference * times
                    return

    def may_pierce(self) -> bool:
        kinds = (Lasting.DOUBLE_PIERCING, Lasting.PIERCING)
        return any(in_force.between(self.state, kind, self.attacker, self.target) for kind in kinds)

    def _involves(self, force: InForce, team: Team) -> Truth:
        if force.modifier.cards is None and force.affected is None:
            return True if force.sure else None
        return any_of(
            both(
                in_force.covers(self.state, force, card),
                in_force.aimed_at(self.state, force, self.rival_of(card)),
            )
            for card in (self.attacker, self.target)
            if card is not None
            and (force.modifier.party is not Party.CONTROLLER or team_of(card.seat) == team)
        )

    def _awaits_its_protection(self, force: InForce) -> bool:
        """ "The first time it would be destroyed, it is not, and you take no damage" is one application."""
        siblings = force.effect.modifiers if force.effect and is_counted(force) else ()
        shields = [it for it in siblings if it.kind is Lasting.BATTLE_INDESTRUCTIBLE and it.times]
        return bool(shields) and all(each.modifier not in shields for each in self.applied)

    def _modifier(self, kind: Lasting, team: Team) -> InForce | None:
        """One that applies to the damage this team takes; none stacks with its own kind."""
        if not self.damage[team]:
            return None
        for force in in_force.binding(self.state, kind, team):
            is_inflicted = force.modifier.party is Party.OPPONENT and force.modifier.cards is not None
            if kind is Lasting.DOUBLE_DAMAGE and is_inflicted and team in self.passed_on_to:
                continue
            truth = not self._awaits_its_protection(force) and self._involves(force, team)
            if truth is not False and self.applies(force, truth, "battle.damage-order", kind.value):
                return force
        return None

    def modify_damage(self) -> None:
        """What a monster does to the damage that it inflicts does not reach damage that was passed on."""
        self.passed_on_to = {team for team in TEAMS if not self.damage[team]}
        for team in [team for team in TEAMS if self._modifier(Lasting.BOTH_TAKE_DAMAGE, team)]:
            self.damage[other_team(team)] = self.damage[team]
        redirected = dict(self.damage)
        for team in TEAMS:
            instead = self._modifier(Lasting.DAMAGE_INSTEAD, team)
            if instead or self._modifier(Lasting.DAMAGE_TOO, team):
                redirected[other_team(team)] += self.damage[team]
                redirected[team] -= self.damage[team] if instead else 0
        self.damage = redirected
        for team in TEAMS:
            if self._modifier(Lasting.BATTLE_DAMAGE_HEALS, team):
                self.healed[team], self.damage[team] = self.damage[team], 0
        for kind, adjust in _ADJUSTMENTS:
            for team in TEAMS:
                if force := self._modifier(kind, team):
                    self.damage[team] = adjust(self.damage[team], self._amount(force))

    def _amount(self, force: InForce) -> int:
        if force.modifier.amount is None:
            return 0
        value = matching.value_of(force.modifier.amount, in_force.behind(self.state, force)).exactly
        if value is None:
            self.doubts.append(because_of(force, "battle.damage-order", "may_apply"))
        return value or 0
