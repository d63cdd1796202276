"""Whether a card that waits for something is asked about for the play that was told, or for any."""

from dataclasses import replace

from app.ask.grammar.lexicon import Term
from app.ask.grammar.plays.reader import costs, does
from app.ask.grammar.times import Said
from app.ask.staging.abilities import lasting_of
from app.ask.staging.hints import HAPPENINGS, best_cues
from app.ask.staging.occasions import Cue
from app.ask.staging.parts import cast_of
from app.ask.story import ASKER, Act, Play, Story, Summoning, Thing, Use, is_present


def tie_to_what_was_told(story: Story, use: Use, said: Said, terms: list[Term]) -> None:
    """In "his Pot has resolved, can I Ash?", no other play is to be made up for it to answer."""
    cues = best_cues(use.card.known, use.hint).cues if use.card.known else []
    if not (story.plays and cues and all(map(_waits_for_another, cues))) or _is_for_another(story, use):
        return
    told = story.plays[-1]
    is_dated = any(term.is_("when", "earlier", "this_turn") for term in terms)
    is_open_ended = (said.is_this_turn or said.is_next_turn) and not said.is_now
    if _is_only_activated(told) and any(cue.response for cue in cues) and not said.is_later:
        use.is_later = False  # "After he activates it" is while it is on the chain.
    if _sets_off(told, cues) and not (is_dated or told.time.turns_ago):
        told.time, use.is_set_off = replace(told.time, is_earlier=False), True
    elif _is_all_there_is(story, use) and not is_open_ended:
        use.is_set_off = True


def _waits_for_another(cue: Cue) -> bool:
    is_triggered = cue.trigger is not None and not (cue.trigger.is_about_itself or cue.by_battle)
    return is_triggered or cue.response is not None


def _is_for_another(story: Story, use: Use) -> bool:
    """It is a further use, or is aimed at a card that has yet to be played."""
    is_repeated = any(isinstance(it, Use) and it.card.known is use.card.known for it in story.plays)
    actors = {thing for play in story.plays for thing in cast_of(play)}
    return is_repeated or not actors.issuperset(cast_of(use)[1:])


def _is_only_activated(told: Play) -> bool:
    if not isinstance(told, Use) or told.is_resolved or not is_present(told):
        return False
    return all(act is Act.TARGET or costs(told.card, act) for act in told.hint.acts)


def _sets_off(told: Play, cues: list[Cue]) -> bool:
    acts = (Act.SEARCH, Act.DRAW, Act.SUMMON) if isinstance(told, Use) else ()
    brought = {it for act in acts if does(cast_of(told)[0], act) for it in HAPPENINGS[act]}
    return all(cue.trigger for cue in cues) and any(
        it.trigger and it.trigger.happening in brought for it in cues
    )


def _is_all_there_is(story: Story, use: Use) -> bool:
    """The plays are the other side's, and were not told for the sake of what they leave in force."""
    if not all(isinstance(play, Use | Summoning) for play in story.plays):
        return False
    actors = [cast_of(play)[0] for play in story.plays]
    return all(each.seat != (use.card.seat or ASKER) and not _lingers(each) for each in actors)


def _lingers(thing: Thing) -> bool:
    return thing.known is not None and any(map(lasting_of, thing.known.reading.effects))
