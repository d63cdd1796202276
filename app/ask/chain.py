"""One card against another: can it be chained, and what does that do?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from msgspec import structs

from app.ask.openings import Opening, openings
from app.ask.question import OPPONENT, Part, Question, Sense, Topic, across
from app.ask.reply import Answer, Choice, Kind
from app.ask.scene import Scene, Trial, effects_meant, moment_of, name_of, open_scene
from app.ask.staging import aiming, occasions
from app.ask.staging.abilities import does, negates
from app.ask.staging.stage import Stage, field_zone, narrowed
from app.contract.source import CardSource
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.terms import Phase, Window, Zone
from app.effects.verb import Verb
from app.engine.ruling import CardVerdict, EffectVerdict, Impact, Outcome, Reason, Verdict
from app.engine.situation import Activate, CardId, Correction, RuleSet
from app.wording.grammar import say
from app.wording.headline import (
    BEST_FIRST,
    Headline,
    best_effect,
    card_headline,
    card_verdict,
    chain_headline,
    explained,
    impact_clause,
    outcome_clause,
    stated,
)

_MOST_TRIALS = 24
_MOST_CHOICES = 5
_STOPPED = frozenset({Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED})
_LEFT_OPEN = frozenset({"not_applied", "resolution"})
# A refusal by these says that the card is in the wrong place or time altogether, and teaches little.
_DULL_RULES = frozenset({"act.location", "act.open-state", "chain.spell-speed"})


@dataclass
class Attempt:
    """One way of staging the question, judged."""

    opening: Opening
    trial: Trial
    asked: CardId
    verdict: EffectVerdict | None
    played: Trial | None = None  # with the asked card chained
    can_target: bool = True

    @property
    def result(self) -> Verdict:
        return self.verdict.verdict if self.verdict and self.can_target else Verdict.NO

    @property
    def impact(self) -> Impact | None:
        if not self.played or len(self.played.ruling.chain) < 2:
            return self.verdict.if_chained if self.verdict else None
        link, answer = self.played.ruling.chain[-2:]
        effect = self.asked_effect()
        left_open = [reason for reason in answer.reasons if reason.values.get("why") in _LEFT_OPEN]
        if link.outcome is Outcome.RESOLVES and left_open and effect and negates(effect):
            return Impact(link=link.link, outcome=Outcome.DEPENDS, reasons=left_open)
        return Impact(link=link.link, outcome=link.outcome, reasons=link.reasons)

    @property
    def gist(self) -> tuple[Verdict, Outcome | None]:
        return self.result, self.impact.outcome if self.impact and self.result is Verdict.YES else None

    @property
    def rank(self) -> tuple[object, ...]:
        """Lowest is best: a legal opening, then the reading in which the asked card matters most."""
        reasons = self.verdict.reasons if self.verdict else []
        effect = self.asked_effect()
        is_refused = self.result is Verdict.NO
        return (
            bool(self.trial.ruling.illegal),
            self.opening.is_far_fetched,
            self.opening.scene.question.expects_no and not is_refused,
            self.gist[1] not in _STOPPED | {Outcome.NO_EFFECT},
            not (self.waits_for_something or (effect and negates(effect))),
            BEST_FIRST.index(self.result),
            is_refused and self.can_target,
            is_refused and self.can_target and (not reasons or reasons[0].rule in _DULL_RULES),
            bool(effect and effect.timing.windows),
        )

    @property
    def is_chained(self) -> bool:
        return bool(self.trial.ruling.chain) and self.trial.ruling.chain[-1].open

    @property
    def waits_for_something(self) -> bool:
        effect = self.asked_effect()
        if effect is None or effect.spell_speed < 2:
            return False
        return bool(effect.responses or (effect.triggers and not effect.timing.windows))

    @property
    def is_a_response(self) -> bool:
        """Whether the asked card is of a kind that answers others at all."""
        effect = self.asked_effect()
        return effect is not None and effect.spell_speed > 1

    def asked_effect(self) -> Effect | None:
        known = self.trial.scene.stage.cards[self.asked].known
        effects = known.reading.effects if known and self.verdict else ()
        return next((each for each in effects if self.verdict and each.label == self.verdict.effect), None)


def ask_chain(
    activated: KnownCard,
    response: KnownCard,
    cards: CardSource,
    *,
    rules: RuleSet = RuleSet.TCG,
    moment: Window | Phase | None = None,
    effect: str | None = None,
    corrections: Sequence[Correction] = (),
) -> Answer:
    """Can `response` be chained to `activated`, which the other player has just used?"""
    link, asked = Part(activated, effect=effect, means_effect=True), Part(response)
    question = Question([link, asked], rules, Topic.ACTIVATION, asked, [link], says_chain=True)
    question.windows = (moment,) if isinstance(moment, Window) else ()
    question.phase = moment if isinstance(moment, Phase) else None
    answer = answer_chain(question, Stage(cards, rules, tuple(corrections))) or nothing_to_answer(question)
    answer.choices = [choice for choice in answer.choices if len(choice.picks) == 1]
    answer.cards, answer.rules = [activated, response], rules
    return answer


def nothing_to_answer(question: Question) -> Answer:
    assert question.asked
    link = name_of(question.links[0])
    understood = say(
        "Whether %(card)s can be chained to %(other)s.", card=name_of(question.asked), other=link
    )
    statement = say("%(card)s has no effect that activates, so there is nothing to chain to", card=link)
    return Answer(Kind.CHAIN, understood, stated(Verdict.NO, statement, {}))


def answer_chain(question: Question, stage: Stage) -> Answer | None:
    attempts = attempts_at(question, stage)
    return answer_from(attempts) if attempts else None


def attempts_at(question: Question, stage: Stage) -> list[Attempt]:
    """Best first."""
    readings = [question]
    if question.either_order and question.asked and question.links:
        readings.append(replace(question, asked=question.links[0], links=[question.asked]))
    attempts = [each for reading in readings for each in islice(_attempts(reading, stage), _MOST_TRIALS)]
    return sorted(attempts, key=lambda attempt: attempt.rank)


def _attempts(question: Question, stage: Stage) -> Iterator[Attempt]:
    asked = question.asked
    assert asked
    last = question.links[-1]
    seat = asked.seat or across(last.seat or OPPONENT)
    attack = question.attack
    is_attacker = attack is not None and (attack.attacker is asked or attack.defender is last)
    for effect in _placings(asked):
        scene = open_scene(
            question, stage, others_seat=across(seat), attack_seat=seat if is_attacker else across(seat)
        )
        if asked not in scene.cast:
            scene.cast[asked] = _place(scene, asked, effect, seat)
        for opening in openings(scene, seat, effect):
            if trial := opening.scene.judged():
                yield _attempt(opening, trial, asked)


def _placings(asked: Part) -> list[Effect | None]:
    """One effect for each place that the card could be used from, fast effects first."""
    effects = effects_meant(asked)
    fast = [effect for effect in effects if effect.spell_speed > 1]
    by_place: dict[object, Effect | None] = {}
    for effect in fast or effects:
        by_place.setdefault(
            (occasions.usual_zone(asked.known, effect), effect.kind is EffectKind.ACTIVATION), effect
        )
    return list(by_place.values())[:2] or [None]


def _place(scene: Scene, asked: Part, effect: Effect | None, seat: str) -> CardId:
    if effect is None:
        return scene.stage.place(asked.known, seat, asked.zone or field_zone(asked.known))
    card = occasions.put_in_place(scene.stage, asked.known, effect, seat, asked.zone)
    if asked.set_this_turn and scene.stage.cards[card].zone is Zone.SPELL_TRAP:
        scene.stage.change(card, set_this_turn=True)
    return card


def _attempt(opening: Opening, trial: Trial, asked: Part) -> Attempt:
    scene, card = opening.scene, opening.scene.cast[asked]
    found = card_verdict(trial.ruling, card)
    verdict = best_effect(_fast_effects_of(found, asked), asked.effect) if found else None
    attempt = Attempt(opening, trial, card, verdict)
    if not verdict or verdict.verdict is Verdict.NO:
        return attempt
    effect = next(each for each in asked.known.reading.effects if each.label == verdict.effect)
    answered = scene.question.links[-1]
    target = _target(scene, asked, verdict, effect) if effect.targets else None
    is_aimed = asked.aimed_at is answered or not scene.question.says_chain
    if effect.targets and target is None and is_aimed and _is_of_a_kind_to_target(answered, effect):
        attempt.can_target = False
        return attempt
    played = scene.fork()
    targets = aiming.choose_targets(played.stage, card, effect, target)
    declares = answered.known.card.name if does(effect, Verb.DECLARE) else None
    played.stage.events.append(Activate(card=card, effect=verdict.effect, targets=targets, declares=declares))
    attempt.played = played.judged()
    return attempt


def _fast_effects_of(found: CardVerdict, asked: Part) -> CardVerdict:
    """If the card is refused, it is a fast effect's refusal that answers the question."""
    fast = {effect.label for effect in effects_meant(asked) if effect.spell_speed > 1}
    kept = [each for each in found.effects if each.effect in fast]
    return structs.replace(found, effects=kept) if kept and found.verdict is Verdict.NO else found


def _is_of_a_kind_to_target(part: Part, effect: Effect) -> bool:
    kinds = narrowed(effect.targets[0].cards).kinds
    return not kinds or part.known.card.kind in kinds


def _target(scene: Scene, asked: Part, verdict: EffectVerdict, effect: Effect) -> CardId | None:
    """What the question says, else the card that it answers, else that card's own target."""
    stage, allowed, answered = scene.stage, verdict.targets or [], scene.question.links[-1]
    newest = next((event for event in reversed(stage.events) if isinstance(event, Activate)), None)
    wishes = [
        scene.id_of(asked.aimed_at),
        scene.cast.get(answered),
        *(newest.targets or () if newest else ()),
    ]
    if not _is_of_a_kind_to_target(answered, effect):
        # It is then used on a monster that the link threatens.
        holder = stage.cards[scene.cast[asked]].seat
        wishes += sorted(allowed, key=lambda card: stage.cards[card].seat != holder)
    return next((card for card in wishes if card in allowed), None)


def answer_from(attempts: list[Attempt]) -> Answer:
    best = attempts[0]
    question = best.opening.scene.question
    wants_outcome = question.topic is Topic.OUTCOME and best.played is not None
    shown = best.played if wants_outcome and best.played else best.trial
    kind = Kind.CHAIN if best.is_chained else Kind.ACTIVATION
    answer = shown.answer(kind, _understood(best), _headline(best), best.asked)
    if shown is best.trial and best.played and (target := _aim_of(best.played)):
        names = best.played.names
        answer.assumed.append(say("%(card)s targets %(other)s.", card=names[best.asked], other=names[target]))
    answer.choices = _other_readings(attempts)
    return answer


def _aim_of(played: Trial) -> CardId | None:
    event = played.situation.events[-1]
    return event.targets[0] if isinstance(event, Activate) and event.targets else None


def _understood(attempt: Attempt) -> str:
    question = attempt.opening.scene.question
    assert question.asked
    values = {
        "card": name_of(question.asked),
        "other": attempt.opening.told,
        "when": moment_of(attempt.opening.scene.stage),
    }
    if question.topic is Topic.OUTCOME:
        return say("What %(card)s does in response to %(other)s, %(when)s.", **values)
    return say("Whether %(card)s can be activated in response to %(other)s, %(when)s.", **values)


def _headline(attempt: Attempt) -> Headline:
    trial, names = attempt.trial, attempt.trial.names
    question = trial.scene.question
    other = name_of(question.links[-1])
    if trial.objection:
        reasons = trial.objection.reasons
        refusal = say("%(card)s cannot be used like that in the first place", card=other)
        return stated(Verdict.NO, explained(refusal, reasons, names), names, reasons)
    if not attempt.can_target and attempt.verdict:
        statement = say(
            "%(card)s cannot target %(other)s, though it can be activated then if it has another target",
            card=names[attempt.asked],
            other=other,
        )
        return stated(Verdict.NO, statement, names, [_no_target(attempt)])
    label = attempt.verdict.effect if attempt.verdict else None
    plain = card_headline(trial.ruling, names, attempt.asked, effect=label, impact=attempt.impact)
    assert plain
    if attempt.verdict and attempt.result is Verdict.YES and not attempt.is_chained:
        statement = say(
            "%(card)s can be activated in response to %(other)s",
            card=names[attempt.asked],
            other=attempt.opening.told,
        )
        return stated(Verdict.YES, statement, names, plain.reasons, plain.assumes)
    if question.topic is Topic.OUTCOME and attempt.played and attempt.result is Verdict.YES:
        return _outcome_headline(attempt, attempt.played, plain)
    if question.sense is Sense.GOES_THROUGH and attempt.result is Verdict.NO:
        refusal = say("%(card)s cannot be chained to %(other)s", card=names[attempt.asked], other=other)
        return stated(None, explained(refusal, plain.reasons, names), names, plain.reasons)
    return plain


def _no_target(attempt: Attempt) -> Reason:
    effect, known = attempt.asked_effect(), attempt.trial.scene.stage.cards[attempt.asked].known
    span = effect.targets[0].span if effect else None
    values = {"why": "not_a_target", "card": attempt.asked, "other": attempt.opening.card}
    return Reason("act.target", dict(values), span.quote(known.card) if span and known else None)


def _outcome_headline(attempt: Attempt, played: Trial, plain: Headline) -> Headline:
    """Being allowed to chain is not the answer to "does it negate?"."""
    question, names, chain = played.scene.question, played.names, played.ruling.chain
    about = played.scene.cast.get(question.about) if question.about else None
    link = next((each for each in chain if each.card == about), chain[-2] if len(chain) > 1 else None)
    if link is None:
        return plain
    if link is chain[-2] and attempt.impact:
        link = structs.replace(link, outcome=attempt.impact.outcome, reasons=attempt.impact.reasons)
    if question.sense is Sense.OPEN:
        return chain_headline(chain, names)
    is_negated, is_stopped = link.outcome in _STOPPED, link.outcome is not Outcome.RESOLVES
    verdict = Verdict.YES if is_stopped == (question.sense is Sense.STOPPED) else Verdict.NO
    if link.outcome is Outcome.DEPENDS:
        verdict = Verdict.DEPENDS
    elif question.sense is Sense.STOPPED and not is_negated and question.says_negate:
        verdict = Verdict.NO
    if link.link == chain[-2].link:
        statement = impact_clause(link.outcome, names[attempt.asked], names[link.card])
    else:
        statement = outcome_clause(link, names)
    assumes = attempt.verdict.assumes if attempt.verdict and is_stopped else []
    return stated(
        verdict,
        statement,
        names,
        [*link.reasons, *(attempt.verdict.reasons if attempt.verdict else ())],
        assumes,
    )


def _other_readings(attempts: list[Attempt]) -> list[Choice]:
    """The other effects of the card answered, and the other moments that change the answer."""
    best = attempts[0]
    link = best.opening.scene.question.links[0]
    seen = {(best.opening.label, best.gist)}
    labels = {best.opening.label}
    choices = []
    for attempt in attempts[1:]:
        opening = attempt.opening
        is_new = opening.label not in labels or (opening.label, attempt.gist) not in seen
        is_new &= opening.label not in labels or opening.in_battle != best.opening.in_battle
        if opening.scene.question.links[0] is not link or attempt.trial.ruling.illegal or not is_new:
            continue
        picks: tuple[str, ...] = (f"effect:{opening.label}",)
        if opening.label in labels:
            picks += ("by:battle" if opening.in_battle else "by:effect",)
        if opening.scene.question.either_order:
            picks += (f"of:{link.known.card.key}",)
        seen.add((opening.label, attempt.gist))
        labels.add(opening.label)
        choices.append(
            Choice(say("%(what)s, %(when)s", what=opening.told, when=moment_of(opening.scene.stage)), picks)
        )
    return choices[:_MOST_CHOICES]
