"""One card used on another: is that card destroyed, hit, or open to being targeted?"""

from typing import NamedTuple

from app.ask.question import Harm, Part, Question, Sense
from app.ask.reply import Answer, Kind
from app.ask.scene import Trial, name_of
from app.ask.staging.abilities import actions_of
from app.ask.staging.stage import Stage
from app.ask.victims import refusal_of, uses_on
from app.effects.terms import ON_FIELD
from app.effects.verb import Verb
from app.engine.ruling import Outcome, Reason, Verdict
from app.engine.situation import Activate, CardId
from app.wording.grammar import say
from app.wording.headline import BEST_FIRST, card_verdict, explained, leading_clause, outcome_clause, stated
from app.wording.labels import zone_phrase
from app.wording.language import _

_LEFT_OPEN = frozenset({"not_applied", "resolution", "unread_card", "may_apply"})
_OPPOSITE = {Verdict.YES: Verdict.NO, Verdict.NO: Verdict.YES}


class _Fate(NamedTuple):
    harmed: Verdict | None  # None: something is done to it, but not what was asked
    statement: str
    reasons: list[Reason]


def answer_fate(question: Question, stage: Stage) -> Answer | None:
    """Of the ways in which the card can be used, the one that does most to the victim."""
    doer, victim = question.asked, question.victim
    assert doer and victim
    told = [_told(trial, doer, card) for trial, card in uses_on(victim, doer, question, stage)]
    if not told:
        return None
    trial, card, fate = min(told, key=lambda each: BEST_FIRST.index(each[2].harmed or Verdict.DEPENDS))
    asks_if_spared = question.sense is Sense.GOES_THROUGH
    verdict = _OPPOSITE.get(fate.harmed, fate.harmed) if asks_if_spared and fate.harmed else fate.harmed
    understood = say(
        "What %(card)s does to %(other)s, if nothing is chained.", card=name_of(doer), other=trial.names[card]
    )
    assumed = [each for play in trial.ruling.allowed[-1:] for each in play.reasons if _is_assumed(each)]
    statement = fate.statement
    if fate.harmed is Verdict.YES and question.harm is not Harm.TARGET and _can_stop_it(trial, card):
        statement = say("%(statement)s, unless its own effect is chained", statement=statement)
    headline = stated(verdict, statement, trial.names, fate.reasons, assumed)
    return trial.answer(Kind.FATE, understood, headline, card)


def _told(trial: Trial, doer: Part, victim: CardId) -> tuple[Trial, CardId, _Fate]:
    """If unlisted cards are all that keep it open ("the one with the lowest ATK"), there are none."""
    fate = _fate(trial, doer, victim)
    if fate.harmed is not Verdict.DEPENDS:
        return trial, victim, fate
    bare = trial.scene.fork()
    bare.stage.complete = True
    bare.stage.assumed.append(_("No other cards are in play."))
    retrial = bare.judged()
    if retrial and (alone := _fate(retrial, doer, victim)).harmed is Verdict.YES:
        return retrial, victim, alone
    return trial, victim, fate


def _can_stop_it(trial: Trial, victim: CardId) -> bool:
    unresolved = trial.scene.fork()
    unresolved.stage.events.pop()
    before = unresolved.judged()
    found = card_verdict(before.ruling, victim) if before else None
    impacts = (effect.if_chained for effect in found.effects) if found else ()
    return any(impact and impact.outcome is not Outcome.RESOLVES for impact in impacts)


def _is_assumed(reason: Reason) -> bool:
    """What is taken for granted about the victim, and not about costs that any real board could pay."""
    return reason.values.get("why") in ("trigger_assumed", "target_assumed")


def _fate(trial: Trial, doer: Part, victim: CardId) -> _Fate:
    harm, names, link = trial.scene.question.harm, trial.names, trial.ruling.chain[-1]
    card, other = names[link.card], names[victim]
    if refusal := refusal_of(doer, trial):
        statement = say("%(card)s cannot be used on %(other)s", card=card, other=other)
        return _Fate(Verdict.NO, explained(statement, refusal, names), refusal)
    if harm is Harm.TARGET and _targets(trial, victim):
        return _Fate(Verdict.YES, say("%(card)s can target %(other)s", card=card, other=other), link.reasons)
    if harm is Harm.TARGET:
        return _Fate(Verdict.NO, say("%(card)s does not target", card=card), link.reasons)
    if link.outcome in (Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED):
        return _Fate(Verdict.NO, explained(outcome_clause(link, names), link.reasons, names), link.reasons)
    about_it = [each for each in link.reasons if each.values.get("card") == victim]
    if unsure := [each for each in about_it if each.values.get("why") in _LEFT_OPEN]:
        return _Fate(Verdict.DEPENDS, leading_clause(unsure, names), unsure)
    if not about_it:
        return _fate_if_unmentioned(trial, doer, victim)
    verb = about_it[0].values.get("verb")
    harmed = Verdict.NO if verb is None else Verdict.YES
    is_other_harm = harm is Harm.DESTROY and verb not in (None, Verb.DESTROY)
    return _Fate(None if is_other_harm else harmed, leading_clause(about_it, names), about_it)


def _targets(trial: Trial, victim: CardId) -> bool:
    newest = next(each for each in reversed(trial.situation.events) if isinstance(each, Activate))
    return victim in (newest.targets or ())


def _fate_if_unmentioned(trial: Trial, doer: Part, victim: CardId) -> _Fate:
    """The link did not move it, and nothing shielded it."""
    names, link = trial.names, trial.ruling.chain[-1]
    card, other = names[link.card], names[victim]
    before = trial.scene.stage.cards[victim].zone
    now = next(each.zone for each in trial.ruling.board if each.id == victim)
    if now is not before and now not in ON_FIELD:
        statement = say("%(card)s ends up %(where)s", card=other, where=zone_phrase(now))
        return _Fate(Verdict.YES, statement, link.reasons)
    lasting = [each for each in link.reasons if each.values.get("why") == "lasts"]
    asks_any_harm = trial.scene.question.harm is Harm.ANY
    if lasting and asks_any_harm and _targets(trial, victim):
        return _Fate(Verdict.YES, leading_clause(lasting, names), link.reasons)
    effects = doer.known.reading.effects
    goes_on = any(effect.modifiers or any(each.delayed for each in actions_of(effect)) for effect in effects)
    left_open = [each for each in link.reasons if each.values.get("why") in _LEFT_OPEN]
    if left_open or goes_on or (lasting and asks_any_harm):
        statement = say("it is not certain what %(card)s does to %(other)s", card=card, other=other)
        reasons = left_open or lasting
        return _Fate(Verdict.DEPENDS, explained(statement, reasons, names) if reasons else statement, reasons)
    return _Fate(
        Verdict.NO, say("%(card)s leaves %(other)s where it is", card=card, other=other), link.reasons
    )
