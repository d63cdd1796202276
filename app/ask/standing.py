"""What face-up and lingering cards do to a summon, or to effects that are never activated."""

from app.ask.question import ASKER, Part, Question, Sense, across
from app.ask.reply import Answer, Kind
from app.ask.scene import Trial, name_of, open_scene, stand
from app.ask.staging import occasions
from app.ask.staging.stage import Stage
from app.effects.terms import SummonMethod, Zone
from app.engine.continuous import in_force
from app.engine.duel.reasons import because_of
from app.engine.effort import Effort
from app.engine.ruling import Verdict
from app.engine.situation import Summon
from app.engine.turn.initial_state import initial_state
from app.wording.grammar import all_of, say
from app.wording.headline import Headline, answered, stated
from app.wording.labels import summon_label
from app.wording.language import N_, _

_IS_ALLOWED = N_("Whether the %(method)s of %(card)s is allowed, with %(other)s in force.")
_IS_FORBIDDEN = N_("Whether %(other)s forbids the %(method)s of %(card)s.")


def answer_summon(question: Question, stage: Stage) -> Answer | None:
    asked = question.asked
    method = question.method or occasions.usual_summon(asked.known if asked else None)
    if asked and not asked.known.card.is_monster:
        return None
    trial = _summon_trial(question, stage, method)
    if trial is None or (headline := _summon_headline(trial)) is None:
        return None
    card = trial.situation.cards[-1].id
    understood = say(
        _IS_FORBIDDEN if question.sense is Sense.STOPPED else _IS_ALLOWED,
        method=summon_label(method),
        card=trial.names[card],
        other=all_of(map(name_of, question.present)),
    )
    return trial.answer(Kind.SUMMON, understood, headline, card)


def _summon_trial(question: Question, stage: Stage, method: SummonMethod) -> Trial | None:
    asked = question.asked
    seat = (asked.seat if asked else None) or question.turn or ASKER
    scene = open_scene(question, stage, others_seat=across(seat))
    from_hand = method in (SummonMethod.NORMAL, SummonMethod.TRIBUTE, SummonMethod.SPECIAL)
    if asked:
        card = scene.stage.place(asked.known, seat, Zone.HAND)
    else:
        card = scene.stage.prop(None, seat, Zone.HAND if from_hand else Zone.EXTRA)
    scene.stage.turn_player = seat
    scene.stage.events.append(Summon(card=card, how=method))
    return scene.judged()


def _summon_headline(trial: Trial) -> Headline | None:
    """None for a monster that only another card's effect could summon so."""
    ruling, names = trial.ruling, trial.names
    asks_if_stopped = trial.scene.question.sense is Sense.STOPPED
    refused, allowed = (Verdict.YES, Verdict.NO) if asks_if_stopped else (Verdict.NO, Verdict.YES)
    if ruling.illegal:
        reasons = ruling.illegal[0].reasons
        return None if reasons[0].values.get("why") == "no_way" else answered(refused, reasons, names)
    if ruling.doubtful:
        return answered(Verdict.DEPENDS, ruling.doubtful[0].reasons, names)
    reasons = ruling.allowed[0].reasons
    if bans := [each for each in reasons if each.rule == "act.prohibited"]:
        return answered(Verdict.DEPENDS, bans, names)
    return stated(allowed, _("nothing that is listed forbids that Summon"), names, reasons)


def answer_passive(question: Question, standing: Part, passive: Part, stage: Stage) -> Answer | None:
    """Does the standing card negate a face-up card's continuous effects, or keep it from being summoned?"""
    scene = open_scene(question, stage)
    seat = standing.seat or across(passive.seat or ASKER)
    stand(scene, standing, seat)
    stand(scene, passive, passive.seat or across(seat))
    if (trial := scene.judged()) is None:
        return None
    state, card = initial_state(trial.situation, Effort()), scene.cast[passive]
    negators = in_force.sheet_of(state).negating(state.cards[card])
    if not negators:
        return None
    values = {"card": name_of(passive), "other": name_of(standing)}
    reasons = [
        because_of(force, "ds.continuous", "card_negated", state.cards[card]) for force, _truth in negators
    ]
    if in_force.sheet_of(state).negating(state.cards[scene.cast[standing]]):
        statement = say("%(card)s and %(other)s negate each other, so it matters which came first", **values)
        headline = stated(Verdict.DEPENDS, statement, trial.names, reasons)
    else:
        headline = answered(Verdict.YES if negators[0][1] else Verdict.DEPENDS, reasons, trial.names)
    understood = say("Whether %(other)s negates the effects of %(card)s on the field.", **values)
    return trial.answer(Kind.FATE, understood, headline, card)
