"""The events so far."""

from dataclasses import dataclass, field

from app.effects.terms import Zone
from app.engine.duel.state import State
from app.engine.ruling import AttackRuling, Decision, Objection, Reason, Verdict
from app.engine.situation import Event, Move


@dataclass(slots=True)
class Replayed:
    """The events so far: the state that they lead to, and the verdict on each play."""

    state: State
    judged: dict[Verdict, list[Objection]] = field(
        default_factory=lambda: {verdict: [] for verdict in Verdict}
    )
    index: int = 0
    materials: list[Move] = field(default_factory=list)  # held back for the summon that follows them
    declaration: AttackRuling | None = None
    last_attack: tuple[State, State] | None = None  # once it is over: before it was played out, and after
    open: list[Decision] = field(default_factory=list)  # of the last chain that resolved
    last_fact: tuple[Event, Zone | None] | None = None

    def record(self, verdict: Verdict, reasons: list[Reason]) -> None:
        self.judged[verdict].append(Objection(event=self.index, reasons=reasons))

    def record_unless(self, objections: list[Reason], allowed: list[Reason]) -> None:
        self.record(Verdict.NO if objections else Verdict.YES, objections or allowed)
