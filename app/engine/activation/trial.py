"""One effect on trial: what is asked, and what the rules have said of it so far."""

from msgspec import Struct

from app.effects.action import Cost
from app.effects.effect import Effect, EffectKind, Part, Topic
from app.effects.lasting import Lasting
from app.effects.span import Span
from app.effects.verb import Verb
from app.engine.activation.damage_step import Admission
from app.engine.activation.feasibility import Check
from app.engine.activation.triggers import Met
from app.engine.answering import responses
from app.engine.continuous import in_force, unread
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import Covering, InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, both
from app.engine.queries.standpoint import Standpoint
from app.engine.ruling import Reason, Value, Verdict
from app.engine.situation import Placed, Seat


class Trial(Struct, eq=False):
    state: State
    card: Placed
    printed_on: Placed
    effect: Effect
    admission: Admission
    stand: Standpoint
    choice: int | None = None
    card_activation: bool = False
    met: Met | None = None
    in_response: bool = False
    works_from_here: bool = True
    targets: list[Placed] | None = None  # the listed cards that it could target
    waiver_costs: tuple[Cost, ...] = ()  # for using it from the hand, or in the turn that it was Set
    waivers: tuple[InForce, ...] = ()  # the other cards' permissions that it uses
    checks: list[Check] = []  # of its costs, targets and steps, as a dry run found them
    objection: Reason | None = None
    support: list[Reason] = []
    doubts: list[Reason] = []
    assumes: list[Reason] = []
    remarks: list[Reason] = []  # shown whatever the verdict

    @property
    def seat(self) -> Seat:
        return self.card.seat

    @property
    def verdict(self) -> Verdict:
        return Verdict.NO if self.objection else Verdict.DEPENDS if self.doubts else Verdict.YES

    @property
    def reasons(self) -> list[Reason]:
        return (
            [self.objection, *self.remarks] if self.objection else self.doubts + self.support + self.remarks
        )

    @property
    def waits_for_main_phase(self) -> bool:
        return self.effect.spell_speed < 2 and self.effect.kind in (
            EffectKind.IGNITION,
            EffectKind.ACTIVATION,
        )

    def reason(self, rule: str, why: str = "", span: Span | None = None, **values: Value) -> Reason:
        text = self.printed_on
        granter = None if text.id == self.card.id and text.known is self.card.known else text
        return because(rule, why, self.card, span, granter, **values)

    def require(self, truth: Truth, rule: str, why: str, span: Span | None) -> Reason | None:
        """An objection if it is false; an assumption if the situation does not show it."""
        if truth is None:
            self.assumes.append(self.reason(rule, f"{why}_assumed", span))
        return self.reason(rule, f"{why}_unmet", span) if truth is False else None

    def has_unread(self, *parts: Part) -> bool:
        return any(clause.part in parts for clause in self.effect.unread)

    def as_link(self) -> Link:
        """The link that it would be, for the bans to look at."""
        return Link(
            number=len(self.state.chain) + 1,
            card=self.card,
            printed_on=self.printed_on,
            effect=self.effect,
            seat=self.seat,
            card_activation=self.card_activation,
            origin=self.card.zone,
            life=self.card.life,
            event=self.met.occurrence if self.met else None,
            choice=None if self.effect.options else self.choice,
        )

    def _substitutes_for(self, verbs: set[Verb]) -> Covering:
        found = (
            (
                force,
                responses.describes(
                    force.modifier.activations, self.as_link(), in_force.behind(self.state, force)
                ),
            )
            for force in in_force.binding(self.state, Lasting.COST_SUBSTITUTE, self.seat)
            if not force.modifier.deeds or any(deed.verb in verbs for deed in force.modifier.deeds)
        )
        return [(force, both(truth, force.truth)) for force, truth in found if truth is not False]

    def other_ways_to_pay(self) -> list[Reason]:
        """The effects that may let something else be given up for its cost."""
        found = self._substitutes_for({cost.verb for cost in self.effect.costs})
        blind = unread.on_board(self.state, Topic.COST) if self.effect.costs else ()
        own = [it.reason for it in blind if it.source.seat == self.seat]
        return [because_of(force, "act.cost", "may_apply") for force, _ in found] + own

    def is_waived(self, cost: Cost) -> bool:
        """It surely need not be paid, and nothing is asked in its place."""
        found = self._substitutes_for({cost.verb})
        return any(truth and it.modifier.deeds and not it.modifier.steps for it, truth in found)
