"""A situation in, a ruling out."""

from app.effects.terms import ON_FIELD, WINDOWS, Window, Zone
from app.engine import parties, verdicts
from app.engine.board import stats
from app.engine.board.state import Attack, State, is_listed
from app.engine.chain import resolution
from app.engine.combat import battle, replay, timeline
from app.engine.effort import MOST_STEPS, Effort, TooIntricate
from app.engine.play import events, opening
from app.engine.reasons import because, caveat
from app.engine.ruling import (
    BattleRuling,
    BoardCard,
    CardVerdict,
    Objection,
    Reason,
    Ruling,
    Verdict,
    WindowRuling,
    WindowStatus,
)
from app.engine.situation import Placed, Situation

ENGINE_VERSION = "1"


def _board_card(state: State, card: Placed) -> BoardCard:
    shown = BoardCard(
        id=card.id, zone=card.zone, seat=card.seat, position=card.position if card.zone in ON_FIELD else None
    )
    if card.zone is Zone.MONSTER:
        shown.atk, shown.defense = (stats.current(state, card, stat).listed for stat in stats.STATS)
    return shown


def _why_skipped(attack: Attack) -> list[Reason]:
    if attack.stopped:
        return list(attack.stopped)
    if attack.forced and not attack.battler_left:
        return [because("ds.forced-calculation")]
    return [because("ds.battler-left"), caveat("battler-left")]


def _windows(state: State, final: State, current: list[CardVerdict]) -> list[WindowRuling]:
    settled: dict[object, CardVerdict] = {}
    return [_window(window, state, final, current, settled) for window in WINDOWS]


def _window(
    window: Window, state: State, final: State, current: list[CardVerdict], settled: dict[object, CardVerdict]
) -> WindowRuling:
    if final.attack and window not in final.opened:
        reasons = _why_skipped(final.attack)
        return WindowRuling(
            window=window,
            status=WindowStatus.SKIPPED,
            cards=verdicts.refuse_all(state, reasons[:1]),
            reasons=reasons,
        )
    reasons = [because("ds.sequence", window.value, window=window)]
    if window is state.window:
        return WindowRuling(window=window, status=WindowStatus.CURRENT, cards=current, reasons=reasons)
    status = WindowStatus.PAST if window in state.opened else WindowStatus.AHEAD
    cards = verdicts.card_verdicts(final.opened[window], settled)
    return WindowRuling(window=window, status=status, cards=cards, reasons=reasons)


def _battle(final: State) -> BattleRuling | None:
    attack = final.attack
    if attack is None:
        return None
    result = attack.result or battle.no_battle(attack)
    destroyed = [card.id for card in result.doomed if is_listed(card.id)]
    return BattleRuling(
        certain=result.certain,
        destroyed=destroyed,
        damage=result.damage,
        reasons=[*attack.used, *result.reasons],
    )


def judge(situation: Situation, steps: int = MOST_STEPS) -> Ruling:
    """Raises ImpossibleSituation for events that cannot have happened; an illegal play gets a ruling."""
    try:
        return _ruling(situation, Effort(steps))
    except RecursionError:  # scores of cards, each with an ATK that is worked out from the next one's
        raise TooIntricate from None


def _ruling(situation: Situation, effort: Effort) -> Ruling:
    state = opening.opening_state(situation, effort)
    state, declaration = opening.declare(state, situation.attack) if situation.attack else (state, None)
    run = events.fold(state, situation.events)
    state, judged = run.state, run.judged
    if declaration:
        judged[declaration.verdict].insert(0, Objection(event=None, reasons=declaration.reasons))
    chain, settled = list(state.last_chain), state
    if state.chain:
        resolved, chain = resolution.resolve_links(state)
        settled = resolution.close_chain(resolved, chain) if state.attack else resolved
    final = timeline.play_out(settled) if state.attack else state
    now = verdicts.now(state)
    return Ruling(
        now=now,
        chain=chain,
        board=[_board_card(state, card) for card in verdicts.listed_cards(state)],
        lp=state.lp,
        windows=_windows(state, final, now.cards) if state.attack else [],
        attack=declaration,
        replay=replay.ruling(settled),
        battle=_battle(final),
        tag=parties.tag_ruling(state),
        winner=final.winner,
        illegal=judged[Verdict.NO],
        doubtful=judged[Verdict.DEPENDS],
        allowed=judged[Verdict.YES],
    )
