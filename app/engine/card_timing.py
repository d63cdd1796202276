"""Timing alone, with no board: the windows in which each effect of a card could ever be activated."""

from msgspec.structs import replace

from app.effects.effect import Effect, EffectKind, KnownCard, Part, per_card
from app.effects.happening import Cause, Happening
from app.effects.span import Span
from app.effects.terms import DAMAGE_STEP, WINDOWS, Phase, Position, Step, Window, Zone
from app.effects.trigger import Trigger
from app.engine.activation import triggers
from app.engine.activation.timing import admission_values, correction_for, correction_values, in_order
from app.engine.activation.variants import Variant, variants_of
from app.engine.duel.reasons import because, overruled
from app.engine.ruling import RANKS, EffectTiming, Reason, Verdict
from app.engine.situation import Correction, Placed, RuleSet
from app.engine.vocabulary.screening import screened

Answer = tuple[Verdict, Reason]
_IN_DAMAGE_STEP_ONLY = frozenset(
    {
        Happening.BATTLE_DAMAGE,
        Happening.WOULD_TAKE_BATTLE_DAMAGE,
        Happening.DESTROYS_BY_BATTLE,
    }
)


def _can_happen_in(trigger: Trigger, window: Window, is_fast: bool) -> bool:
    happening = trigger.happening
    if (
        happening in _IN_DAMAGE_STEP_ONLY
        or happening is Happening.WOULD_BE_SUMMONED
        or trigger.causes == {Cause.BATTLE}
    ):
        return False
    if happening is Happening.BATTLES:
        return is_fast
    if happening is Happening.TARGETED_FOR_ATTACK:
        return True
    # Whatever else happens during the first chain is answered in the Battle Step.
    return (window is Window.DECLARATION) is (happening is Happening.ATTACK_DECLARED)


def _before_damage_step(card: Placed, effect: Effect, window: Window) -> Answer:
    def no(rule: str, why: str, span: Span | None = None) -> Answer:
        return Verdict.NO, because(rule, why, card, span)

    timing, is_fast = effect.timing, effect.kind not in triggers.TRIGGER_KINDS
    if is_fast and effect.spell_speed < 2:
        return no("act.open-state", "not_main_phase")
    if timing.windows and window not in timing.windows:
        return Verdict.NO, because(
            "ds.text-allows", "other_window", card, timing.span, windows=in_order(timing.windows)
        )
    if (timing.phases and Phase.BATTLE not in timing.phases) or (
        timing.steps and Step.BATTLE not in timing.steps
    ):
        return no("act.condition", "wrong_phase", timing.span)
    unread = next(
        (each for each in effect.unread if each.part in (Part.KIND, Part.TIMING, Part.TRIGGER)), None
    )
    if unread:
        return Verdict.DEPENDS, because("reader.unread", "", card, unread.span, part=unread.part)
    fitting = [
        trigger for trigger in effect.triggers if timing.windows or _can_happen_in(trigger, window, is_fast)
    ]
    first = (fitting or effect.triggers)[0] if effect.triggers else None
    rule = (
        "attack.declaration-window"
        if first and first.happening is Happening.ATTACK_DECLARED
        else "act.condition"
    )
    if first and (fitting or not effect.responses):
        return Verdict.YES if fitting else Verdict.NO, because(
            rule, "can_be_met" if fitting else "cannot_be_met", card, first.span
        )
    if (
        not is_fast
        and not timing.windows
        and (window is Window.DECLARATION or not (timing.steps or timing.phases))
    ):
        return no("act.condition", "cannot_be_met", timing.span)
    return Verdict.YES, because("chain.spell-speed", "fast", card, speed=max(2, effect.spell_speed))


def _in_damage_step(card: Placed, variant: Variant, window: Window | None) -> Answer:
    admission = variant.admission
    why, values = admission_values(admission, window)
    reason = because(admission.rule, why, card, admission.span, None, **values)
    if not admission.windows or (window and window not in admission.windows):
        return Verdict.NO, reason
    return Verdict.YES if admission.certain else Verdict.DEPENDS, reason


def _answer(card: Placed, variant: Variant, window: Window | None) -> Answer:
    """With no window, for the Damage Step as a whole."""
    if window is None or window in DAMAGE_STEP:
        return _in_damage_step(card, variant, window)
    if not variant.effect.activates:
        return Verdict.NO, because("ds.continuous", "not_activated", card, variant.effect.span)
    return _before_damage_step(card, variant.effect, window)


def _placed(known: KnownCard) -> Placed:
    return Placed(
        id=known.card.key, known=known, seat="1", owner="1", zone=Zone.HAND, position=Position.FACE_UP
    )


@per_card
def _as_read(known: KnownCard) -> tuple[EffectTiming, ...]:
    card, by_label = _placed(known), variants_of(known)
    timings = []
    for effect in known.reading.effects:
        # A numbered effect answers for those that are listed inside it.
        family = [
            each
            for label, found in by_label.items()
            for each in found
            if effect.label in (label, each.effect.family)
        ]
        family.sort(key=lambda variant: variant.effect.kind in (EffectKind.CONTINUOUS, EffectKind.OTHER))
        best = {
            window: min(
                (_answer(card, variant, window) for variant in family), key=lambda answer: RANKS[answer[0]]
            )
            for window in (*WINDOWS, None)
        }
        timings.append(
            EffectTiming(
                effect=effect.label,
                windows={window: best[window][0] for window in WINDOWS},
                window_reasons={window: [best[window][1]] for window in WINDOWS},
                reasons=[best[None][1]],
            )
        )
    return tuple(timings)


def _unless_agreed(reason: Reason, timing: EffectTiming, window: Window, correction: Correction) -> Reason:
    agrees = (timing.windows[window] is Verdict.YES) is correction.allowed
    return (
        reason
        if agrees or reason.rule == "note.correction" or window not in DAMAGE_STEP
        else overruled(reason)
    )


def _corrected(
    timing: EffectTiming, known: KnownCard, rules: RuleSet, corrections: tuple[Correction, ...]
) -> EffectTiming:
    for window in WINDOWS:
        if correction := correction_for(corrections, known.card.key, timing.effect, window, rules):
            why = "allows" if correction.allowed else "forbids"
            reason = because(
                "note.correction",
                why,
                _placed(known),
                None,
                None,
                window=window,
                **correction_values(correction),
            )
            timing = replace(
                timing,
                windows={**timing.windows, window: Verdict.YES if correction.allowed else Verdict.NO},
                window_reasons={**timing.window_reasons, window: [reason]},
                reasons=[
                    reason,
                    *(_unless_agreed(each, timing, window, correction) for each in timing.reasons),
                ],
            )
    return timing


def timing_of(
    known: KnownCard, rules: RuleSet, corrections: tuple[Correction, ...] = ()
) -> list[EffectTiming]:
    """The results are shared between calls. In their reasons the card's id is its key."""
    return [_corrected(timing, known, rules, corrections) for timing in _as_read(screened(known))]
