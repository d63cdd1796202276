"""A finding as the answer; or, where it cannot be trusted, the question that would settle it."""

from dataclasses import replace

from app.ask.answers import follow_ups
from app.ask.answers.doubting import doubt_about
from app.ask.answers.finding import Finding
from app.ask.answers.premises import as_settled, premises_of
from app.ask.answers.presenting import presented
from app.ask.reply import Answer, Choice, Kind
from app.ask.story import Story
from app.engine.ruling import Reason, Verdict
from app.wording.headline import Headline
from app.wording.language import _


def concluded(story: Story, found: Finding) -> Answer:
    found = as_settled(story, found)
    if follow_up := doubt_about(story, found):
        answer = presented(replace(found, verdict=Verdict.DEPENDS, play=None))
        answer.kind = answer.kind if follow_up.shows_the_board else Kind.UNSURE
        answer.headline = Headline(Verdict.DEPENDS, follow_up.question)
        answer.choices[:0] = follow_up.choices
        return answer
    answer = presented(found, is_reversed=story.is_reversed)
    if found.fault and found.verdict is Verdict.DEPENDS:
        answer.choices.insert(0, Choice(_("Take that play as made"), ("made:1",)))
    elif found.verdict is not Verdict.NO:
        answer.premises = [each.denied for each in premises_of(story, found)]
    elif found.trial.scene.taken_as_whole and any(map(_is_a_lack, found.reasons)):
        answer.assumed.append(_("The cards that you named are taken to be all that is there."))
        answer.choices.append(follow_ups.there_are_more())
    return answer


def _is_a_lack(reason: Reason) -> bool:
    return str(reason.values.get("why")).endswith("_unmet")
