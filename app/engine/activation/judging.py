"""Putting an effect through the rules, in the order that gives the most telling objection."""

from collections.abc import Callable

from app.effects.effect import Effect, Part
from app.effects.selection import CardFilter
from app.effects.terms import ON_FIELD, Zone
from app.effects.verb import Verb
from app.engine.actions import summoning
from app.engine.activation import limits, occasion, place, requirements, timing, triggers
from app.engine.activation.trial import Trial
from app.engine.activation.variants import Variant, variants_of
from app.engine.continuous import in_force, standing
from app.engine.duel.cards import COPIED, is_face_up, printed_name
from app.engine.duel.reasons import because, caveat, overruled
from app.engine.duel.state import State
from app.engine.queries import matching
from app.engine.queries.standpoint import Standpoint
from app.engine.ruling import RANKS, Reason
from app.engine.situation import Placed

Rule = Callable[[Trial], Reason | None]

_THE_REST: tuple[Rule, ...] = (
    occasion.summon_window,
    place.doomed,
    limits.once_per_turn,
    limits.prohibited,
    limits.oaths_kept,
    requirements.condition,
    requirements.cost,
    requirements.target,
    requirements.something_to_do,
    requirements.understood,
)
_MOMENT: tuple[Rule, ...] = (timing.damage_step, timing.time_in_text, timing.one_chain)
# A trigger's event is what puts its card in place, so the event is asked about first.
_FOR_TRIGGERS = (
    timing.duel_goes_on,
    *_MOMENT,
    occasion.occasion,
    place.location,
    place.set_this_turn,
    timing.spell_speed,
    occasion.one_from_the_hand,
    *_THE_REST,
)
_FOR_OTHERS = (
    place.location,
    timing.duel_goes_on,
    *_MOMENT,
    timing.open_state,
    place.set_this_turn,
    place.from_the_hand,
    timing.spell_speed,
    occasion.occasion,
    *_THE_REST,
)
# A correction that allows an effect in a window speaks for the moment, and for what the effect waits for.
_CORRECTABLE = (*_MOMENT, timing.open_state, occasion.occasion, requirements.something_to_do)


def _passive(trial: Trial) -> Trial:
    """Continuous and rule effects are not activations."""
    reason = trial.reason("ds.continuous", "not_activated", trial.effect.span)
    if trial.has_unread(Part.KIND) and place.location(trial) is None:
        requirements.understood(trial)
    else:
        trial.objection = reason
    return trial


def _try(state: State, card: Placed, printed_on: Placed, variant: Variant) -> Trial:
    state.duel.effort.spend(3 + (len(state.chain) + len(state.answerable)) // 8)
    effect = variant.effect
    newest = state.chain[-1] if state.chain else None
    stand = Standpoint(state, in_force.sheet_of(state), card, card.seat, effect, printed_on, None, newest)
    trial = Trial(state, card, printed_on, effect, variant.admission, stand, variant.choice)
    if not effect.activates:
        return _passive(trial)
    if effect.unread and place.may_be_left_behind(trial):
        requirements.understood(trial)
        return trial
    is_corrected = bool(state.duel.corrections) and timing.is_allowed_by_correction(trial)
    rules = _FOR_TRIGGERS if effect.kind in triggers.TRIGGER_KINDS else _FOR_OTHERS
    for rule in (place.location, *rules) if place.is_dormant(card, effect) else rules:
        trial.objection = rule(trial)
        if trial.objection and is_corrected and rule in _CORRECTABLE:
            trial.remarks.append(overruled(trial.objection))
            trial.objection, trial.in_response = None, False
        if trial.objection:
            if trial.objection.rule in ("act.target", "act.condition"):
                _note_improper_summons(trial)
            if state.duel.seating.is_tag:
                _note_tag_reading(trial)
            break
    return trial


def _note_improper_summons(trial: Trial) -> None:
    """Say why a monster that seems to fit cannot be brought back."""
    why = trial.objection and trial.objection.values.get("why")
    effect = trial.effect
    if why in ("target_unmet", "action_unmet") and any(
        it.verb is Verb.SPECIAL_SUMMON for it in effect.actions
    ):
        named = (*effect.targets, *(it.cards for it in effect.actions if it.cards))
        fitting = (card for each in named for card in matching.find(each.cards, trial.stand).sure)
        barred = {it.id: it for it in fitting if it.proper is False and summoning.needs_proper_summon(it)}
        trial.remarks += [because("summon.proper", "", card) for card in barred.values()]


def _note_tag_reading(trial: Trial) -> None:
    """One source lets all four duelists use a battle trick from the hand, whoever is battling."""
    state, objection = trial.state, trial.objection
    is_trick = state.in_damage_step and trial.card.zone is Zone.HAND and trial.effect.spell_speed > 1
    if is_trick and objection and objection.rule == "act.condition":
        trial.remarks.append(caveat("tag-honest"))


def trials_of(state: State, card: Placed, effect: Effect) -> list[Trial]:
    """One for each bullet, and each card that has the effect; the most permissive first."""
    if card.known is None:
        return []
    variants = variants_of(card.known)[effect.label]
    if effect.label.startswith(COPIED):
        return _best_first([_try(state, state.cards[card.id], card, variant) for variant in variants])
    if effect.granted_to is None and len(variants) == 1:
        return [_try(state, card, card, variants[0])]
    if effect.granted_to is None:
        trials = [_try(state, card, card, variant) for variant in variants]
    else:
        trials = _granted(state, card, effect.granted_to, variants) or [_ungranted(state, card, variants[0])]
    return _best_first(trials)


def _best_first(trials: list[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: (RANKS[trial.verdict], len(trial.assumes)))


def effects_of(state: State, card: Placed) -> list[tuple[Placed, Effect]]:
    """Its own effects and those that it has copied, each with the text to pass to `trials_of`."""
    texts = (card, *state.copied_texts(card))
    return [(text, effect) for text in texts if text.known for effect in text.known.reading.effects]


def _granted(state: State, card: Placed, holder: CardFilter, variants: tuple[Variant, ...]) -> list[Trial]:
    effect = variants[0].effect
    if card.zone not in effect.zones or (card.zone in ON_FIELD and not is_face_up(card)):
        return []
    found = standing.bearers(in_force.standpoint(state, card, effect), holder)
    trials = [
        _try(state, bearer, card, variant) for bearer in (*found.sure, *found.maybe) for variant in variants
    ]
    for trial in trials[len(found.sure) * len(variants) :]:
        trial.require(None, "act.condition", "condition", effect.span)
    return trials


def granted_trials(state: State, card: Placed) -> list[Trial]:
    """The effects that other cards give this one."""
    givers = map(state.cards.__getitem__, state.duel.with_grants if card.zone is Zone.MONSTER else ())
    return [
        trial
        for giver in givers
        for effect in (giver.known.reading.effects if giver.known and giver.id != card.id else ())
        if effect.granted_to is not None and effect.activates
        for trial in trials_of(state, giver, effect)
        if trial.card.id == card.id
    ]


def _ungranted(state: State, card: Placed, variant: Variant) -> Trial:
    stand = in_force.standpoint(state, card, variant.effect)
    trial = Trial(state, card, card, variant.effect, variant.admission, stand, works_from_here=False)
    trial.objection = trial.reason("act.location", "granted_to_none", variant.effect.span)
    return trial


def waiting_triggers(state: State, *, mandatory_only: bool = False) -> list[tuple[int, Trial]]:
    """The triggers that could go on the chain now, with their ranks, in chain order."""
    waiting = []
    holders = state.duel.with_mandatory_triggers if mandatory_only else state.duel.with_triggers
    for card in (*map(state.cards.__getitem__, holders), *state.copiers):
        for effect in triggers.trigger_effects(card.known) if card.known else ():
            if (mandatory_only and not effect.mandatory) or place.is_dormant(card, effect):
                continue
            trial = trials_of(state, card, effect)[0]
            rank = triggers.rank(state, effect, trial.card, trial.seat)
            if is_waiting(trial) and rank is not None:
                waiting.append((rank, trial))
    return sorted(waiting, key=lambda pair: (pair[0], printed_name(pair[1].card), pair[1].effect.label))


def is_waiting(trial: Trial) -> bool:
    set_off = trial.met is not None or bool(trial.effect.timing.windows) or _has_its_phase(trial)
    return set_off and not trial.objection and not trial.card_activation


def _has_its_phase(trial: Trial) -> bool:
    """It is known to be unused only if time moved on to this phase, or its card came face-up during it."""
    is_fresh = trial.state.clock.phase_began is not None or (trial.card.since >= 0 and is_face_up(trial.card))
    return triggers.waits_for_a_phase(trial.effect) and is_fresh
