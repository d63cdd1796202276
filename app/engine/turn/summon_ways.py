"""One way of summoning a card without a chain, and what all the ways ask of the board."""

from msgspec import Struct

from app.effects.effect import Effect, EffectKind, Procedure
from app.effects.span import Span
from app.effects.terms import SummonMethod, Zone
from app.engine.activation import feasibility
from app.engine.activation.feasibility import Check, Demands
from app.engine.continuous import in_force
from app.engine.duel.reasons import because
from app.engine.duel.records import Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.duel.zones import free_zones
from app.engine.ruling import Reason, Verdict
from app.engine.seating import team_of
from app.engine.situation import Placed

RULE = "summon.procedure"
_SUMMONING = Effect(label="", kind=EffectKind.OTHER, span=Span(0, 0))


class Way(Struct, frozen=True):
    """One way of summoning a card, judged."""

    method: SummonMethod
    verdict: Verdict
    reasons: list[Reason]
    procedure: Procedure | None = None


def judged_way(card: Placed, method: SummonMethod, truth: Truth, why: str, span: Span | None = None) -> Way:
    suffix = "met" if truth else "unmet" if truth is False else "assumed"
    reason = because(RULE, f"{why}_{suffix}", card, span, method=method)
    return Way(method, Verdict.NO if truth is False else Verdict.YES, [reason])


def refused(card: Placed, method: SummonMethod, rule: str, why: str) -> Way:
    return Way(method, Verdict.NO, [because(rule, why, card)])


def team_monsters(state: State, card: Placed) -> list[Placed]:
    return state.monsters_of(team_of(card.seat))


def shows_own_monsters(state: State, card: Placed) -> bool:
    return state.shows_all((Zone.MONSTER,), state.duel.seating.team(card.seat))


def has_room(state: State, card: Placed, leaving: list[Placed]) -> bool:
    return free_zones(state, card.seat, Zone.MONSTER) > 0 or any(each.seat == card.seat for each in leaving)


def tried(state: State, card: Placed, demands: Demands) -> list[Check]:
    link = Link.unchained(card, card, _SUMMONING, card.seat)
    return feasibility.try_out(demands, link, in_force.standpoint(state, card))
