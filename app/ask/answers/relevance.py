"""The last check: a verdict stands only if it is about what was asked, for a reason that the asker gave.

Each test names one way in which a sound ruling answers some other question.
"""

from collections.abc import Callable

from app.ask.answers import follow_ups
from app.ask.answers.finding import Finding
from app.ask.answers.follow_ups import FollowUp
from app.ask.answers.misreadings import is_misread
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.parts import taker_of
from app.ask.story import (
    Act,
    Allowed,
    Attacking,
    Fate,
    Happens,
    Moving,
    Replaying,
    Story,
    Summoning,
    Thing,
    Use,
    across,
    is_present,
)
from app.effects.terms import Party, Phase, Zone
from app.engine.ruling import Outcome, Verdict

_UNLIKELY_PHASES = (Phase.DRAW, Phase.STANDBY, Phase.END)
_OF_AN_OCCASION = frozenset({"trigger_unmet", "nothing_to_answer"})
_DEPARTURES = frozenset({Act.DESTROY, Act.BANISH, Act.BOUNCE})
_Test = Callable[[Story, Finding], bool]


def beside_the_point(story: Story, found: Finding) -> FollowUp | None:
    if _is_allowed_in_a_made_up_phase(story, found):
        return follow_ups.at_which_moment()
    tests: tuple[_Test, ...] = (
        is_misread,
        _answers_a_prop_instead,
        _a_stand_in_acts_instead,
        _uses_an_unfit_material,
        _attacks_in_two_ways,
        _is_another_deed,
        _refuses_what_was_told,
        _lacks_the_told_effect,
        _refuses_what_was_not_asked,
        _a_told_move_is_not_made,
        _nothing_threatened_it,
        _grants_the_count_in_question,
        _grants_a_copy_that_is_elsewhere,
    )
    return follow_ups.is_this_the_board() if any(test(story, found) for test in tests) else None


def _refusal(found: Finding) -> object:
    return found.reasons[0].values.get("why") if found.verdict is Verdict.NO and found.reasons else None


def _is_allowed_in_a_made_up_phase(story: Story, found: Finding) -> bool:
    """Of a card that is known for something else than what it does in that phase."""
    play = story.asked_play
    if not isinstance(play, Use) or play.hint or play.card.known is None or play.time.phase:
        return False
    reading = play.card.known.reading
    has_another_point = bool(reading.procedures) or any(each.modifiers for each in reading.effects)
    is_made_up = found.trial.scene.stage.phase in _UNLIKELY_PHASES and story.now.phase is None
    return found.verdict is Verdict.YES and is_made_up and has_another_point and not play.card.means_effect


def _answers_a_prop_instead(story: Story, found: Finding) -> bool:
    """It was to be used on a card that was told of, and is chained to one that nobody spoke of."""
    play, scene = story.asked_play, found.trial.scene
    if not (isinstance(play, Use) and play.on and scene.stage.open_chain[1:]):
        return False
    if not (play.on.known or any(isinstance(it, Moving) and it.card is play.on for it in story.plays)):
        return False
    cue = scene.cues.get(play.card)
    is_a_prop = scene.stage.open_chain[-2].card not in {scene.cast.get(each) for each in story.things}
    return is_a_prop and cue is not None and not cue.effect.targets


def _a_stand_in_acts_instead(story: Story, found: Finding) -> bool:
    """In "he Ashes my Branded Fusion, can I Fusion Summon?", no second card is meant."""
    play = story.asked_play
    if not isinstance(play, Use) or play.card.known or not play.hint.acts or play.card.is_another:
        return False
    told = (each.card for each in story.plays if isinstance(each, Use) and is_present(each))
    own = (each.known for each in told if each.known and each.seat == play.card.seat)
    return any(performs(effect, play.hint.acts[0]) for known in own for effect in activated(known))


def _uses_an_unfit_material(story: Story, found: Finding) -> bool:
    """No monster; or the opponent's, which a card's own way of being summoned allows at most one of."""
    for play in (*story.plays, story.asked_play):
        used = play.materials if isinstance(play, Summoning) and play.paid_by is None else []
        used = [play.card] if isinstance(play, Moving) and play.act is Act.TRIBUTE else used
        if any(each.known and not each.is_monster and not each.on_field for each in used):
            return True
    asked = story.asked_play
    if not isinstance(asked, Summoning) or found.verdict is not Verdict.YES or asked.card.seat is None:
        return False
    ways = asked.card.known.reading.procedures if asked.card.known else ()
    is_assumed = any(str(each.values.get("why")).endswith("_assumed") for each in found.reasons)
    untaken = (each for each in asked.materials if taker_of(story, each) is None)
    theirs = sum(each.count for each in untaken if each.seat == across(asked.card.seat))
    return (
        theirs > (bool(ways) and asked.paid_by is None)
        and is_assumed
        and all(each.side is Party.YOU for each in ways)
    )


def _attacks_in_two_ways(story: Story, found: Finding) -> bool:
    play = story.asked_play
    return isinstance(play, Attacking) and play.is_direct and bool(play.target and play.target.means_effect)


def _is_another_deed(story: Story, found: Finding) -> bool:
    """The effect that is judged neither does what was asked nor pays with it."""
    play = story.asked_play
    cue = found.trial.scene.cues.get(play.card) if isinstance(play, Use) and play.card.known else None
    if not isinstance(play, Use) or cue is None or found.verdict is not Verdict.YES or cue.effect.unread:
        return False
    is_for_a_result = isinstance(story.query, Allowed) and story.query.must_resolve
    is_done = (performs(cue.effect, act) or pays(cue.effect, act) for act in play.hint.acts)
    return is_for_a_result and bool(play.hint.acts) and not any(is_done)


def _refuses_what_was_told(story: Story, found: Finding) -> bool:
    """The asker said that it was triggered or paid for, or that there was a replay."""
    if found.verdict is not Verdict.NO:
        return False
    is_triggered = isinstance(found.play, Use) and found.play in story.plays and found.play.is_set_off
    is_replayed = any(isinstance(each, Replaying) for each in story.plays)
    is_denied = any(each.values.get("why") == "no_replay" for each in found.reasons)
    is_paid = isinstance(found.play, Use) and found.play in story.plays and bool(found.play.paid)
    if is_paid and found.reasons[0].rule == "act.cost":
        return True
    return (is_triggered and _refusal(found) in _OF_AN_OCCASION) or (is_replayed and is_denied)


def _lacks_the_told_effect(story: Story, found: Finding) -> bool:
    """A summon is being made by some effect, and the board shows only the summon for a card to answer."""
    play, last = story.asked_play, next(reversed(story.plays), None)
    if not isinstance(play, Use) or play.is_later or _refusal(found) != "nothing_to_answer":
        return False
    return isinstance(last, Summoning) and last.by_effect and is_present(last) and len(story.plays) == 1


def _refuses_what_was_not_asked(story: Story, found: Finding) -> bool:
    """A result was asked about, and the no is for a way of getting it that the box chose."""
    query, why = story.query, _refusal(found)
    if isinstance(query, Allowed):
        is_a_repeat = isinstance(query.play, Use) and query.play.is_repeat and bool(query.play.card.known)
        return (why == "no_way" and query.must_resolve) or (is_a_repeat and why in _OF_AN_OCCASION)
    is_of_a_turn = isinstance(query, Happens | Fate) and why == "wrong_turn" and story.now.turn is None
    return is_of_a_turn or why == "already_face_up"


def _a_told_move_is_not_made(story: Story, found: Finding) -> bool:
    """A card was said to take itself off the field, and its effect resolves and leaves it there."""
    return any(
        _stays(found, play.card)
        for play in story.plays
        if isinstance(play, Use) and play.hint.on_itself and not _DEPARTURES.isdisjoint(play.hint.acts)
    )


def _stays(found: Finding, thing: Thing) -> bool:
    link = found.trial.link_of(thing)
    return link is not None and link.outcome is Outcome.RESOLVES and not found.trial.changes_to(thing)


def _nothing_threatened_it(story: Story, found: Finding) -> bool:
    """An unnamed card "survives" one effect that passes it by, so the danger that was meant is not shown."""
    query, trial = story.query, found.trial
    if not isinstance(query, Fate) or query.act is not Act.REMOVE or query.card.known:
        return False
    if query.card.position or story.is_tag or any(each.tied_to is query.card for each in story.things):
        return False  # That may be why it is spared.
    return _refusal(found) == "resolves" and len(trial.ruling.chain) == 1 and not trial.changes_to(query.card)


def _grants_a_copy_that_is_elsewhere(story: Story, found: Finding) -> bool:
    """The asker said where their copy of the declared card is, and one is taken to be in the Deck."""
    play = story.asked_play
    if not isinstance(play, Use) or found.verdict is not Verdict.YES:
        return False
    own = (each for each in story.things if each.seat == play.card.seat and each.known)
    places = {each.zone for each in own if each.known and each.known.card.name == play.declares}
    return bool(places - {None}) and Zone.DECK not in places and _is_assumed(found, "action")


def _is_assumed(found: Finding, part: str) -> bool:
    return any(each.values.get("why") == f"{part}_assumed" for each in found.reasons)


def _grants_the_count_in_question(story: Story, found: Finding) -> bool:
    """ "Can it do so twice?" gets no yes from taking it that a use is left."""
    return found.verdict is Verdict.YES and _is_assumed(found, "uses_left")
