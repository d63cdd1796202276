"""A refusal may only show that the story was set out badly. Then it is no answer."""

from app.ask.answers.finding import Finding
from app.ask.staging.abilities import keeps_in_force
from app.ask.staging.scenes import cast_of
from app.ask.story import Act, Allowed, Fate, Moving, Story, Use
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.engine.ruling import Verdict

_OF_THE_TURN = frozenset({"wrong_turn", "not_your_turn", "summon_not_your_turn", "position_not_now"})
_OF_THE_PHASE = frozenset({"not_main_phase", "wrong_phase", "wrong_step", "summon_not_now"})
_NOT_SENT = frozenset({Act.BANISH, Act.BOUNCE, Act.SHUFFLE, Act.FLIP, Act.SWITCH, Act.SEARCH, Act.DRAW})


def is_doubtful(story: Story, found: Finding) -> bool:
    if found.verdict not in (Verdict.YES, Verdict.NO):
        return False
    return _is_told_over_a_replacement(story) or _rests_on_the_props(story, found)


def _is_told_over_a_replacement(story: Story) -> bool:
    """A card is said to go to the GY, where another card may send it elsewhere."""
    replaces = any(
        each.known and each.is_placed and keeps_in_force(each.known, Lasting.BANISH_INSTEAD)
        for each in story.things
    )
    moves = (play for play in story.plays if isinstance(play, Moving) and play.act not in _NOT_SENT)
    return replaces and any(play.cause not in (Cause.BATTLE, Cause.MATERIAL, Cause.COST) for play in moves)


def _rests_on_the_props(story: Story, found: Finding) -> bool:
    """Whether the play in question is refused for something that nobody said."""
    play, trial = found.play, found.trial
    judged = trial.on(play) if play else None
    if play is None or judged is None or judged[0] is not Verdict.NO or not cast_of(play):
        return False
    rule, why = judged[1][0].rule, judged[1][0].values.get("why")
    thing, is_timed = cast_of(play)[0], bool(story.now.phase or story.attack)
    is_aimed = isinstance(play, Use) and bool(play.on or play.answers or play.is_chained)
    if why in _OF_THE_TURN:
        return story.now.turn is None and not (story.plays or is_aimed or is_timed)
    if why in _OF_THE_PHASE:
        return not (is_timed or is_aimed or story.plays)
    if why == "wrong_zone":
        return not (thing.is_placed or story.plays)
    if rule == "act.once-per-turn":
        return not any(isinstance(each, Use) and each.card.known is thing.known for each in story.plays)
    if why in ("trigger_unmet", "nothing_to_answer"):
        is_bare = not (story.plays or is_timed or thing.is_placed)
        return is_bare and (not is_aimed or isinstance(story.query, Fate))
    return why == "too_slow" and isinstance(story.query, Allowed) and not is_aimed
