"""Rules on when: the phase, the window and the chain so far."""

from app.effects.effect import EffectKind
from app.effects.lasting import Lasting
from app.effects.terms import DAMAGE_STEP, FROM_CALCULATION_ON, MAIN_PHASES, WINDOWS, Phase, Step, Window
from app.engine.activation import triggers
from app.engine.activation.damage_step import Admission
from app.engine.activation.trial import Trial
from app.engine.continuous import in_force
from app.engine.duel.reasons import because_of, caveat
from app.engine.queries import conditions
from app.engine.ruling import Reason, Value
from app.engine.situation import Correction, RuleSet


def in_order(windows: frozenset[Window]) -> list[str]:
    return [window for window in WINDOWS if window in windows]


def correction_for(
    corrections: tuple[Correction, ...], key: str, label: str, window: Window | None, rules: RuleSet
) -> Correction | None:
    """They are given newest first, and the newest wins."""
    for each in corrections:
        names_it = each.card_key == key and each.effect in (label, label.partition(".")[0])
        if names_it and window in each.windows and each.rules in (None, rules):
            return each
    return None


def correction_values(correction: Correction) -> dict[str, Value]:
    return {"note_id": correction.note_id, "title": correction.title}


def _correction(trial: Trial) -> Correction | None:
    duel, known = trial.state.duel, trial.printed_on.known
    if not duel.corrections or known is None:
        return None
    return correction_for(
        duel.corrections, known.card.key, trial.effect.label, trial.state.window, duel.rules
    )


def is_allowed_by_correction(trial: Trial) -> bool:
    correction = _correction(trial)
    return correction is not None and correction.allowed


def admission_values(admission: Admission, window: Window | None) -> tuple[str, dict[str, Value]]:
    """The sentence and the values for what the Damage Step rules say of one window."""
    values: dict[str, Value] = {"windows": in_order(admission.windows)} if admission.windows else {}
    if admission.source:
        values["ruled_by"] = admission.source
    wrong_window = window is not None and admission.windows and window not in admission.windows
    return "other_window" if wrong_window else admission.why, values


def duel_goes_on(trial: Trial) -> Reason | None:
    """Once a team has won, nothing more is activated."""
    return trial.reason("act.condition", "duel_over") if trial.state.winner else None


def damage_step(trial: Trial) -> Reason | None:
    """Nothing is activated in the Damage Step unless a class admits it; a note may overrule that."""
    window, admission = trial.state.window, trial.admission
    if correction := _correction(trial):
        why = "allows" if correction.allowed else "forbids"
        reason = trial.reason("note.correction", why, None, window=window, **correction_values(correction))
        if not correction.allowed:
            return reason
        trial.support.append(reason)
    if window not in DAMAGE_STEP:
        return None
    why, values = admission_values(admission, window)
    reason = trial.reason(admission.rule, why, admission.span, **values)
    if window not in admission.windows:
        return reason
    (trial.support if admission.certain or correction else trial.doubts).append(reason)
    return None


def time_in_text(trial: Trial) -> Reason | None:
    """The turn, phase, step or window that the text names must be this one."""
    timing, state = trial.effect.timing, trial.state
    step = Step.BATTLE if state.attack else state.clock.step
    if not conditions.is_turn_of(timing.turn, trial.stand):
        return trial.reason("act.condition", "wrong_turn", timing.span)
    if timing.phases and state.clock.phase not in timing.phases:
        return trial.reason("act.condition", "wrong_phase", timing.span)
    if timing.steps and (state.clock.phase is not Phase.BATTLE or step not in timing.steps):
        return trial.reason("act.condition", "wrong_step", timing.span)
    if timing.windows and (state.window not in timing.windows or state.battle is None):
        rule = "ds.text-allows" if timing.windows <= DAMAGE_STEP else "act.condition"
        return trial.reason(rule, "other_window", timing.span, windows=in_order(timing.windows))
    if timing.steps and trial.effect.kind not in triggers.TRIGGER_KINDS:
        trial.support.append(trial.reason("act.condition", "right_time", timing.span))
    return None


def open_state(trial: Trial) -> Reason | None:
    """Speed 1 Spells and Ignition Effects need your own Main Phase, with nothing waiting."""
    if not trial.waits_for_main_phase:
        return None
    state, duel, clock = trial.state, trial.state.duel, trial.state.clock
    if state.chain:
        return trial.reason("chain.spell-speed", "too_slow", speed=1, needed=2)
    if clock.player != trial.seat:
        trial.remarks += [trial.reason("tag.own-cards", "waits_for_holder")] if duel.seating.is_tag else []
        return trial.reason("act.open-state", "not_your_turn")
    if clock.phase not in (trial.effect.timing.phases or MAIN_PHASES) or state.battle:
        return trial.reason("act.open-state", "not_main_phase")
    for skip in in_force.binding(state, Lasting.SKIP, trial.seat):
        if skip.sure and clock.phase in skip.modifier.phases and skip.ends and skip.ends.is_now(clock):
            return because_of(skip, "turn.sequence", "skipped", phase=clock.phase)
    if state.answering or state.attempt:
        return trial.reason("act.open-state", "not_open")
    trial.support.append(trial.reason("act.open-state"))
    trial.support += [trial.reason("tag.own-cards", "holder")] if duel.seating.is_tag else []
    return None


def spell_speed(trial: Trial) -> Reason | None:
    """Only speed 2 or more responds, and never to a faster link. Triggers keep their own order."""
    state, effect = trial.state, trial.effect
    if trial.waits_for_main_phase:
        return None
    rank = None if trial.card_activation else triggers.rank(state, effect, trial.card, trial.seat)
    newest = state.chain[-1] if state.chain else None
    if rank is not None and rank != triggers.HIDDEN_RANK:
        if newest is None:
            return None
        if newest.rank is not None and newest.rank <= rank:
            trial.support.append(trial.reason("trigger.order", "in_order", link=newest.number))
            return None
        return trial.reason("trigger.order", "too_late", link=newest.number)
    speed = max(effect.spell_speed, 2)
    if newest and speed < newest.effect.spell_speed:
        return trial.reason("chain.spell-speed", "too_slow", speed=speed, needed=newest.effect.spell_speed)
    if rank is None and (newest or not state.in_damage_step):
        trial.support.append(
            trial.reason("chain.spell-speed", "can_chain" if newest else "fast", speed=speed)
        )
    if rank is None and state.duel.seating.is_tag and trial.seat != state.clock.player:
        trial.support.append(trial.reason("tag.fast-effects"))
    return None


def one_chain(trial: Trial) -> Reason | None:
    """Effects that name one window of the Damage Step all go in its first chain."""
    state, effect = trial.state, trial.effect
    if not state.in_damage_step or not state.chains_in_window:
        return None
    named = effect.timing.windows
    if len(named) == 1:
        reason = trial.reason("ds.one-chain", "", effect.timing.span, window=state.window)
        is_fast = effect.kind not in triggers.TRIGGER_KINDS
        if is_fast and state.window is Window.BEFORE:
            trial.doubts += [reason, caveat("one-chain")]
            return None
        trial.remarks += [caveat("one-chain")] if state.duel.rules is RuleSet.TCG else []
        return reason
    answers_something = state.chain or state.answerable or effect.kind is EffectKind.FLIP
    if state.window in FROM_CALCULATION_ON and not answers_something:
        return trial.reason("ds.further-chains", "nothing_to_answer")
    trial.support.append(trial.reason("ds.further-chains"))
    return None
