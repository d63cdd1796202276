"""Is a card's own effect set off when it is destroyed, spent or attacked?"""

from collections.abc import Iterator

from app.ask.missed_timing import WHEN_SPENT, spend
from app.ask.question import ASKER, Manner, Part, Question, across
from app.ask.reply import Answer, Kind
from app.ask.scene import Trial, cues_meant, name_of, open_scene
from app.ask.staging import occasions
from app.ask.staging.abilities import own_triggers
from app.ask.staging.stage import Stage, field_zone
from app.ask.victims import refusal_of, uses_on
from app.effects.happening import Happening
from app.effects.terms import Position, Window, Zone
from app.engine.ruling import Verdict, WindowStatus
from app.engine.situation import CardId, Move
from app.wording.grammar import say
from app.wording.headline import BEST_FIRST, Headline, card_headline
from app.wording.language import N_, _

_STORIES = {Manner.DESTROYED: N_("when an effect destroys it"), **WHEN_SPENT}


def answer_aftermath(question: Question, stage: Stage) -> Answer | None:
    asked = question.asked
    assert asked
    triggers = (cue.trigger for cue in cues_meant(asked) if cue.trigger)
    if any(trigger.happening is Happening.FLIPPED for trigger in triggers):
        asked.position = asked.position or Position.SET
    told = [
        (trial, card, headline)
        for trial, card in _trials(question, asked, stage)
        for headline in _headlines(trial, asked, card)
    ]
    if not told:
        return None
    trial, card, headline = min(told, key=lambda each: BEST_FIRST.index(each[2].verdict or Verdict.NO))
    understood = say(
        "Whether the effect of %(card)s is set off %(story)s.", card=name_of(asked), story=_story(question)
    )
    return trial.answer(Kind.ACTIVATION, understood, headline, card)


def _story(question: Question) -> str:
    if question.attack and question.attack.attacker:
        return say("when %(card)s attacks it", card=name_of(question.attack.attacker))
    if question.links and question.manner is not Manner.COST:
        return say("when %(card)s is used on it", card=name_of(question.links[0]))
    return _(_STORIES[question.manner or Manner.DESTROYED])


def _trials(question: Question, asked: Part, stage: Stage) -> Iterator[tuple[Trial, CardId]]:
    if question.links and question.manner is not Manner.COST:
        doer = question.links[0]
        yield from (each for each in uses_on(asked, doer, question, stage) if not refusal_of(doer, each[0]))
        return
    scene = open_scene(question, stage)
    if question.manner is Manner.DESTROYED and not question.attack:
        seat = asked.seat or ASKER
        card = scene.cast[asked] = scene.stage.place(
            asked.known, seat, field_zone(asked.known), asked.position
        )
        occasions.by_an_effect(scene.stage, across(seat), Move(card=card, to=Zone.GRAVEYARD, destroyed=True))
    elif not question.attack:
        spend(scene, asked)
    if trial := scene.judged():
        yield trial, scene.cast[asked]


def _headlines(trial: Trial, asked: Part, card: CardId) -> Iterator[Headline]:
    """In a battle, the most telling refusal comes first: a skipped window's, else the last one's."""
    latest_first = trial.ruling.windows[::-1]
    windows = sorted(latest_first, key=lambda each: each.status is not WindowStatus.SKIPPED)
    moments: list[Window | None] = [each.window for each in windows] or [None]
    for window in moments:
        for effect in own_triggers(asked.known):
            if found := card_headline(
                trial.ruling, trial.names, card, effect=effect.label, window=window, now=_("then")
            ):
                yield found
