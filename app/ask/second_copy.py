"""Once a card has been answered, can another copy of it be used this turn?"""

from app.ask import chain
from app.ask.question import Question
from app.ask.reply import Answer, Kind
from app.ask.scene import name_of
from app.ask.staging import occasions
from app.ask.staging.stage import Stage
from app.engine.situation import Pass, Resolve
from app.wording.grammar import say
from app.wording.headline import card_headline
from app.wording.language import _


def answer_second_copy(question: Question, stage: Stage) -> Answer | None:
    """Only for an effect that waits for nothing, since no second occasion is staged."""
    best = next(iter(chain.attempts_at(question, stage)), None)
    if best is None or best.played is None or question.asked is None:
        return None
    first, scene = question.links[0], best.played.scene.fork()
    effect = next((each for each in first.known.reading.effects if each.label == best.opening.label), None)
    if effect is None or effect.triggers or effect.responses:
        return None
    copy = occasions.put_in_place(scene.stage, first.known, effect, scene.stage.cards[best.opening.card].seat)
    scene.stage.events += [Resolve(), Pass()]
    if (trial := scene.judged()) is None:
        return None
    headline = card_headline(trial.ruling, trial.names, copy, effect=effect.label, now=_("then"))
    assert headline
    understood = say(
        "Whether a second %(card)s can be activated, after %(other)s was chained to the first.",
        card=name_of(first),
        other=name_of(question.asked),
    )
    return trial.answer(Kind.ACTIVATION, understood, headline, copy)
