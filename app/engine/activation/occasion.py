"""Rules on what an effect waits for: an event, or an activation to answer."""

from msgspec.structs import replace

from app.effects.effect import Effect, Part
from app.effects.happening import Happening
from app.effects.selection import Ref
from app.effects.terms import Window, Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.engine.activation import triggers
from app.engine.activation.events_at_hand import occurrences_for
from app.engine.activation.trial import Trial
from app.engine.activation.triggers import Met
from app.engine.answering import responses
from app.engine.duel.reasons import because
from app.engine.duel.records import Link
from app.engine.ruling import Reason
from app.engine.situation import RuleSet

_SUMMONS = (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON)
_RULES = {
    Happening.ATTACK_DECLARED: "attack.declaration-window",
    Happening.WOULD_BE_SUMMONED: "summon.negation-window",
}


def _rule_for(trigger: Trigger, trial: Trial) -> str:
    in_damage_step = trial.state.in_damage_step and bool(trial.effect.timing.windows)
    return "act.condition" if in_damage_step else _RULES.get(trigger.happening, "act.condition")


def _usable_triggers(trial: Trial) -> tuple[Trigger, ...]:
    every, admitted = trial.effect.triggers, trial.admission.by_trigger
    if not trial.state.in_damage_step or not any(admitted) or len(admitted) != len(every):
        return every
    return tuple(trigger for trigger, allowed in zip(every, admitted, strict=True) if allowed)


def _retargeted(trial: Trial) -> bool:
    state = trial.state
    targeted = (Happening.TARGETED_FOR_ATTACK in each.happenings for each in state.answerable)
    return state.window is Window.BATTLE_STEP and any(targeted)


def _accept(trial: Trial, met: Met) -> None:
    trial.met = met
    trial.stand = replace(trial.stand, event=met.occurrence)
    trigger = met.trigger
    trial.require(met.truth, "act.condition", "trigger", trigger.span)
    trial.support.append(trial.reason(_rule_for(trigger, trial), "trigger_met", trigger.span))
    if trigger.happening is Happening.TARGETED_FOR_ATTACK and _retargeted(trial):
        trial.support.append(trial.reason("replay.not-declaration", "targeted"))
    if not met.occurrence.last:
        trial.support.append(trial.reason("trigger.missed-timing", "cannot_miss", trigger.span))
    elif (
        trigger.misses_timing
        and not trial.effect.mandatory
        and trial.state.last_chain
        and not trial.state.attack
    ):
        trial.support.append(trial.reason("trigger.missed-timing", "in_time", trigger.span))


def _event(trial: Trial) -> Reason | None:
    state, effect = trial.state, trial.effect
    meetings = triggers.meetings(_usable_triggers(trial), trial.stand)
    in_place = [met for met in meetings if not triggers.moved_again(met, trial.card)]
    in_time = [met for met in in_place if not triggers.missed_timing(met, effect)]
    if in_time:
        in_time = [met for met in in_time if not triggers.is_answered(met, trial.stand)] or in_time
        _accept(trial, next((met for met in in_time if met.truth), in_time[0]))
        return None
    if in_place:
        return trial.reason("trigger.missed-timing", "missed", in_place[0].trigger.span)
    if meetings:
        return trial.reason("trigger.left-location", "", meetings[0].trigger.span)
    first = effect.triggers[0]
    if state.waiting and triggers.meetings(
        effect.triggers, replace(trial.stand, state=replace(state, answerable=state.waiting))
    ):
        return trial.reason("chain.resolve", "trigger_waits", first.span)
    if first.happening is Happening.ATTACK_DECLARED and _retargeted(trial):
        return trial.reason("replay.not-declaration", "no_declaration", first.span)
    return trial.reason(_rule_for(first, trial), "trigger_unmet", first.span)


def _unread_in(link: Link) -> Reason | None:
    clause = next((each for each in link.effect.unread if each.part in (Part.RESOLUTION, Part.TARGET)), None)
    return because("reader.unread", "unread_card", None, clause.span, link.printed_on) if clause else None


def _activation(trial: Trial) -> Reason | None:
    """ "When X is activated" answers only the newest link."""
    chain, wanted = trial.state.chain, trial.effect.responses
    if not chain:
        return trial.reason("act.condition", "nothing_to_answer", wanted[0].span)
    newest = chain[-1]
    objections = []
    for response in wanted:
        results = []
        for rule, truth in responses.tests(response, newest, trial.stand):
            results.append((rule, truth))
            if truth is False:
                objections.append(trial.reason(rule, "does_not_fit", response.span, other=newest.card.id))
                break
        else:
            rule, _ = results[-1]
            trial.support += [
                trial.reason(
                    each,
                    "fits",
                    responses.deciding_span(each, response, newest, trial.stand),
                    other=newest.card.id,
                )
                for each, _ in reversed(results)
            ]
            if any(truth is None for _, truth in results):
                unread = _unread_in(newest) if newest.card.known else None
                if unread and results[-1][1] is None:
                    trial.doubts.append(unread)
                else:
                    trial.assumes.append(
                        trial.reason(rule, "fit_assumed", response.span, other=newest.card.id)
                    )
            return None
    return objections[0]


def occasion(trial: Trial) -> Reason | None:
    """One of the events or activations that the text waits for must be at hand."""
    effect, state = trial.effect, trial.state
    if not effect.triggers and not effect.responses:
        return _standing_trigger(trial) if effect.kind in triggers.TRIGGER_KINDS else None
    objection = _event(trial) if effect.triggers else None
    if effect.responses and (objection or not effect.triggers):
        unanswered = _activation(trial)
        trial.in_response = unanswered is not None
        if unanswered and objection and objection.rule == "summon.negation-window":
            trial.remarks.append(unanswered if state.attempt else objection)
        objection = unanswered and (objection if objection and not state.chain else unanswered)
    return None if objection and _may_await_this(trial) else objection


def _may_await_this(trial: Trial) -> bool:
    """An unread clause may be met, unless the kind of thing that it waits for is known and is not at hand."""
    effect = trial.effect
    for clause in effect.unread:
        if clause.part is not Part.TRIGGER:
            continue
        events = [each for each in effect.triggers if each.span == clause.span]
        answers = any(each.span == clause.span for each in effect.responses)
        if not clause.outlined or (answers and trial.state.chain):
            return True
        if any(occurrences_for(each, trial.stand) for each in events):
            return True
    return False


def _standing_trigger(trial: Trial) -> Reason | None:
    """A trigger on a phase or a window needs no event, but its moment must be the one at hand."""
    timing, state = trial.effect.timing, trial.state
    if timing.windows or trial.has_unread(Part.TRIGGER, Part.TIMING, Part.KIND):
        return None
    if not (timing.phases or timing.steps) or state.window not in (None, Window.BATTLE_STEP):
        return trial.reason("act.condition", "trigger_unmet", timing.span)
    summoned = any(Happening.SUMMONED in each.happenings for each in state.answerable)
    if state.chain or (summoned and not trial.effect.mandatory):
        return trial.reason("trigger.phase", "", timing.span)
    trial.support.append(trial.reason("act.condition", "trigger_met", timing.span))
    return None


def _summons_itself(effect: Effect) -> bool:
    """An optional trigger that does so from the hand, or from there among other places."""
    summons = (it.cards for it in effect.actions[:1] if it.verb in _SUMMONS and it.cards)
    is_trigger = Zone.HAND in effect.zones and effect.kind in triggers.TRIGGER_KINDS and not effect.mandatory
    return is_trigger and any(each.cards.ref is Ref.THIS for each in summons)


def one_from_the_hand(trial: Trial) -> Reason | None:
    """In the OCG a chain holds only one of a player's triggers that summon themselves from the hand."""
    if trial.state.duel.rules is not RuleSet.OCG or not trial.state.chain:
        return None
    own = (it for it in trial.state.chain if it.seat == trial.seat and it.card.id != trial.card.id)
    rivals = (it for it in own if it.origin is Zone.HAND or it.card.known is trial.card.known)
    first = next((it for it in rivals if _summons_itself(it.effect)), None)
    if first and trial.card.zone is Zone.HAND and _summons_itself(trial.effect):
        return trial.reason("trigger.from-hand", other=first.card.id)
    return None


def summon_window(trial: Trial) -> Reason | None:
    """While a summon can still be negated, only what negates a summon may start a chain."""
    state = trial.state
    negates = trial.met is not None and trial.met.trigger.happening is Happening.WOULD_BE_SUMMONED
    if state.attempt and not state.chain and not negates:
        return trial.reason("summon.negation-window", "not_yet_summoned")
    return None
