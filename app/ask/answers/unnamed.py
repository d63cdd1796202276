"""Whether a verdict is only true of what stands in for an unnamed card."""

from app.ask.answers import follow_ups
from app.ask.answers.finding import Finding
from app.ask.answers.follow_ups import FollowUp
from app.ask.answers.outcomes import NEGATED
from app.ask.matching import doers_among, doing
from app.ask.staging.abilities import keeps_in_force, lasting_of
from app.ask.staging.hints import activated
from app.ask.staging.parts import asked_about
from app.ask.story import (
    Act,
    AttackQuery,
    Fate,
    Happens,
    Moving,
    Resolves,
    Stops,
    Story,
    Summoning,
    Use,
    is_present,
)
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.terms import SummonMethod
from app.engine.ruling import Verdict
from app.engine.situation import Summon

_ASKED_HOW = {Act.DESTROY: Happening.DESTROYED, Act.DISCARD: Happening.DISCARDED}
_OF_WHAT_A_LINK_DOES = ("chain.includes", "chain.would-destroy")


def a_stand_in_decides(story: Story, found: Finding) -> FollowUp | None:
    """An unnamed card may have traits that matter, and a stand-in may lack those that were said."""
    scene, play = found.trial.scene, found.play
    if isinstance(story.query, Happens) and story.query.amount and any(not it.known for it in scene.cues):
        return follow_ups.is_this_the_board()
    blanks = [each for each in scene.cues if each.card_kind is None]
    if len(blanks) > 1 or any(use.is_resolved for each in blanks for use in story.uses_of(each)):
        return follow_ups.is_this_the_board()
    if _turns_on_what_a_blank_does(story, found) or _turns_on_an_untold_target(story):
        return follow_ups.is_this_the_board()
    guesses = (
        _turns_on_an_untold_trait,
        _turns_on_an_untold_cause,
        _turns_on_an_untold_origin,
        _is_of_any_figure,
        _is_of_any_level,
    )
    if any(guess(story, found) for guess in guesses):
        return follow_ups.is_this_the_board()
    if found.verdict is Verdict.NO:
        is_particular = (
            isinstance(play, Summoning)
            and play.card.known is None
            and scene.known_of(play.card) is not None
            and found.reasons[0].values.get("why") == "procedure_unmet"
            and any(each.known or each.level for each in play.materials)
        )
        arrivals = {each.card for each in scene.stage.events if isinstance(each, Summon)}
        is_unlike = any(  # What was said of it does not outlast its summon.
            not it.known and (it.level or it.atk or it.attribute or it.type) and scene.cast[it] in arrivals
            for it in scene.cues
        )
        return follow_ups.is_this_the_board() if is_particular or is_unlike else None
    if any(each.is_particular for each in asked_about(story)) and not isinstance(play, Summoning):
        return follow_ups.is_this_the_board()
    return None


def _turns_on_an_untold_trait(story: Story, found: Finding) -> bool:
    """The Type or Attribute of a monster under a limit on those, or the kind of a card that has left."""
    if story.query is AttackQuery.REPLAY:
        moved = (play.card for play in story.plays if isinstance(play, Moving))
        return any(each.card_kind is None and not (each.zone or each.position) for each in moved)
    limits = any(each.known and keeps_in_force(each.known, Lasting.TRAIT_LIMIT) for each in story.things)
    unknown = (each for each in story.things if each.known is None and each.is_monster)
    is_vague = any(not (each.attribute or each.type) for each in unknown)
    return limits and is_vague and (found.verdict is Verdict.YES or isinstance(story.query, Fate))


def _turns_on_an_untold_target(story: Story) -> bool:
    """A card that negates all of one name was used, and it was not said on what."""
    recent = (it for it in story.plays if not is_present(it) and it.time.turns_ago < 2)
    past = (it.card.known for it in recent if isinstance(it, Use) and it.on is None)
    lasting = (each for known in past if known for effect in activated(known) for each in lasting_of(effect))
    is_at_stake = any(each.is_monster for each in asked_about(story))
    is_declared = any(isinstance(it, Use) and it.declares for it in story.plays)
    return is_at_stake and not is_declared and any(each.kind is Lasting.NEGATE_SAME_NAME for each in lasting)


def _turns_on_an_untold_cause(story: Story, found: Finding) -> bool:
    """A card "left the field" or "was destroyed", and its trigger asks in which way."""
    for play in (each for each in story.plays[-1:] if isinstance(each, Moving) and not each.cause):
        cue = found.trial.scene.cues.get(play.card)
        if cue is None or cue.trigger is None or not cue.trigger.is_about_itself or story.attack:
            continue
        if play.act is Act.REMOVE:
            return cue.trigger.happening is not Happening.LEAVES and len(story.things) < 3
        is_that_deed = cue.trigger.happening is _ASKED_HOW.get(play.act)
        return is_that_deed and bool(cue.trigger.causes) and len(story.things) == 1 and not play.link
    return False


def _turns_on_an_untold_origin(story: Story, found: Finding) -> bool:
    """An effect waits for summons from some place, and it was not said where the monster came from."""
    effects = (effect for each in found.trial.scene.cues.values() for effect in lasting_of(each.effect))
    if not isinstance(story.query, Happens) or not any(
        it.origins for each in effects for it in each.triggers
    ):
        return False
    summons = (
        it for it in story.plays if isinstance(it, Summoning) and it.method in (None, SummonMethod.SPECIAL)
    )
    return any(not (it.card.known or it.card.zone or it.card.tags) for it in summons)


def _is_of_any_figure(story: Story, found: Finding) -> bool:
    """In "can it search my Tuner?", the text sets a limit on a figure that was not given."""
    query = story.query
    if not isinstance(query, Fate) or query.by is None or story.plays or len(story.things) > 2:
        return False
    card, doers = query.card, doers_among([query.by], doing(query.act))
    is_unmeasured = card.known is None and (card.level, card.atk, card.defense) == (None, None, None)
    is_limited = any(each.acts_on.bounds for each in doers)
    return found.verdict is Verdict.YES and card.is_definite and is_unmeasured and is_limited


def _is_of_any_level(story: Story, found: Finding) -> bool:
    """The Tributes were counted, but not the stars of the monster that they are for."""
    play = found.play
    if not isinstance(play, Summoning) or play.card.known or play.card.level or not play.card.is_definite:
        return False
    is_by_hand = play.method in (SummonMethod.NORMAL, SummonMethod.TRIBUTE)
    return is_by_hand and found.verdict is Verdict.YES and bool(play.materials or story.closed)


def _turns_on_what_a_blank_does(story: Story, found: Finding) -> bool:
    """Nothing was said of what the card does, so the answer is only true of its stand-in."""
    uses = (play for play, _ in found.trial.scene.staged if isinstance(play, Use))
    blanks = [it.card for it in uses if not (it.card.known or it.hint or it.card.hint or it.on)]
    if found.verdict is Verdict.YES:
        links = (found.trial.link_of(each) for each in blanks if each not in asked_about(story))
        is_of_a_result = story.query is AttackQuery.GOES_ON or isinstance(story.query, Resolves)
        return is_of_a_result and any(each and each.outcome not in NEGATED for each in links)
    if isinstance(story.query, Stops) and story.query.victim in blanks and not story.query.victim.kind:
        return True
    return bool(blanks and found.reasons) and found.reasons[0].rule in _OF_WHAT_A_LINK_DOES
