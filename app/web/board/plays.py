"""Moving time on, and back."""

from msgspec.structs import replace

from app.effects.terms import WINDOWS, Phase, Step, Window
from app.engine.ruling import WindowStatus
from app.engine.situation import CardId, DeclareAttack, EnterPhase, Event, Pass, Resolve, Situation
from app.web.board.duel import PHASES, Duel


def then(situation: Situation, *events: Event) -> Situation:
    return replace(situation, events=(*situation.events, *events))


def declare_attack(duel: Duel, attacker: CardId, target: CardId | None) -> Situation:
    """Where nothing says whose turn it is, it is the attacker's."""
    situation = duel.situation
    if duel.is_anyones_turn:
        situation = replace(situation, turn_player=duel.now[attacker].seat)
    return then(situation, DeclareAttack(attacker=attacker, target=target))


def go_to_phase(duel: Duel, phase: Phase) -> Situation | None:
    """Time only goes forwards, but before the first play the board can start in an earlier phase."""
    if PHASES.index(phase) > PHASES.index(duel.phase):
        return then(duel.situation, EnterPhase(phase=phase))
    if duel.has_begun or phase is duel.phase:
        return None
    return replace(duel.situation, phase=phase, step=Step.BATTLE)


def go_to(duel: Duel, window: Window) -> Situation | None:
    """Forwards, resolving any open chain; or back, if that takes back nothing but waiting."""
    status = next((it.status for it in duel.ruling.windows if it.window is window), None)
    situation, events = duel.situation, duel.situation.events
    if duel.attack is None or status not in (WindowStatus.AHEAD, WindowStatus.PAST):
        return None
    if status is WindowStatus.AHEAD:
        return then(situation, *[Resolve()] * bool(duel.open_chain), Pass(at=window))
    while events and isinstance(events[-1], Pass) and _index(events[-1].at) > _index(window):
        events = events[:-1]
    reached = max((_index(event.at) for event in events[duel.attack.event + 1 :]), default=0)
    if reached > _index(window) or events == situation.events:
        return None
    return then(replace(situation, events=events), *[Pass(at=window)] * (reached < _index(window)))


def _index(window: Window | None) -> int:
    return WINDOWS.index(window) if window else 0


def without_last_play(situation: Situation) -> Situation:
    if situation.events:
        return replace(situation, events=situation.events[:-1])
    return replace(situation, attack=None)
