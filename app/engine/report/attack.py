"""The parts of a ruling that are about the attack."""

from app.effects.effect import Topic
from app.effects.terms import WINDOWS, Window
from app.engine.actions import calculation
from app.engine.continuous import attacking
from app.engine.duel.cards import is_listed
from app.engine.duel.reasons import because, caveat
from app.engine.duel.records import Attack
from app.engine.duel.state import State
from app.engine.report.verdicts import Verdicts
from app.engine.ruling import (
    BattleRuling,
    CardVerdict,
    Reason,
    ReplayRuling,
    Verdict,
    WindowRuling,
    WindowStatus,
)

_MAY_REPLAY = frozenset({Topic.MOVEMENT, Topic.SUMMON, Topic.DESTRUCTION, Topic.ATTACK})


def replay_ruling(state: State) -> ReplayRuling | None:
    """For a state with no chain open."""
    attack = state.attack
    if attack is None:
        return None
    if attack.replay and not state.in_damage_step:
        offered = attacking.choices(state, attack.attacker)
        reasons = [
            *attack.replay,
            because("replay.choices", "", attack.attacker, targets=offered.listed_ids, direct=offered.direct),
            because("replay.timing"),
        ]
        return ReplayRuling(
            verdict=Verdict.YES, targets=offered.listed_ids, direct=offered.direct, reasons=reasons
        )
    verdict = Verdict.NO
    if attack.stopped:
        reasons = [*attack.stopped, because("replay.no-cause", "attack_over")]
    elif attack.forced:
        reasons = [because("ds.forced-calculation", "no_replay")]
    elif state.in_damage_step:
        reasons = [because("replay.damage-step")]
    elif doubts := [doubt.reason for doubt in state.doubts if doubt.topics & _MAY_REPLAY]:
        verdict, reasons = Verdict.DEPENDS, doubts
    else:
        reasons = list(attack.remarks) or [because("replay.no-cause")]
    return ReplayRuling(verdict=verdict, targets=[], direct=False, reasons=reasons)


def _why_skipped(attack: Attack) -> list[Reason]:
    if attack.stopped:
        return list(attack.stopped)
    if attack.forced and not attack.battler_left:
        return [because("ds.forced-calculation")]
    return [because("ds.battler-left"), caveat("battler-left")]


def window_rulings(
    state: State, final: State, current: list[CardVerdict], judged: Verdicts
) -> list[WindowRuling]:
    """`final` is the state as the attack ends, which remembers how each window opened."""
    return [_window(window, state, final, current, judged) for window in WINDOWS]


def _window(
    window: Window, state: State, final: State, current: list[CardVerdict], judged: Verdicts
) -> WindowRuling:
    if final.attack and window not in final.opened:
        reasons = _why_skipped(final.attack)
        cards = judged.refused(state, reasons[:1])
        return WindowRuling(window=window, status=WindowStatus.SKIPPED, cards=cards, reasons=reasons)
    reasons = [because("ds.sequence", window.value, window=window)]
    if window is state.window:
        return WindowRuling(window=window, status=WindowStatus.CURRENT, cards=current, reasons=reasons)
    status = WindowStatus.PAST if window in state.opened or state.attack is None else WindowStatus.AHEAD
    return WindowRuling(
        window=window, status=status, cards=judged.in_window(final.opened[window]), reasons=reasons
    )


def battle_ruling(final: State) -> BattleRuling | None:
    attack = final.attack
    if attack is None:
        return None
    result = attack.result or calculation.no_battle(attack)
    destroyed = [card.id for card in result.doomed if is_listed(card.id)]
    return BattleRuling(
        certain=result.certain,
        destroyed=destroyed,
        damage=result.damage,
        reasons=[*attack.used, *result.reasons],
    )
