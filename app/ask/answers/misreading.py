"""Shapes of story that more often come of a misreading than of what was meant. They get no yes or no."""

from app.ask.answers import follow_ups
from app.ask.answers.finding import Finding
from app.ask.answers.follow_ups import FollowUp
from app.ask.staging.hints import activated
from app.ask.staging.parts import cast_of
from app.ask.story import Act, Allowed, Fate, Moving, Stops, Story, Summoning, Use
from app.cards.model import EXTRA_DECK_TAGS, Tag
from app.effects.happening import Cause
from app.effects.terms import SummonMethod, Zone
from app.engine.ruling import Verdict

_PAYMENTS = frozenset({Act.DISCARD, Act.TRIBUTE, Act.PAY})


def likely_misread(story: Story, found: Finding) -> FollowUp | None:
    shapes = (
        _turns_on_a_blank_card,
        _has_the_wrong_subject,
        _loses_an_earlier_tie,
        _misplaces_the_occasion,
        _has_too_many_targets,
        _lacks_levels_or_scales,
    )
    return follow_ups.is_this_the_board() if any(shape(story, found) for shape in shapes) else None


def _why(found: Finding) -> object:
    return found.reasons[0].values.get("why") if found.reasons else None


def _turns_on_a_blank_card(story: Story, found: Finding) -> bool:
    """Nothing was said of what the card does, so the no is only true of its stand-in."""
    blanks = [
        play.card
        for play in story.plays
        if isinstance(play, Use) and not (play.card.known or play.hint or play.card.hint or play.on)
    ]
    if found.verdict is not Verdict.NO or not blanks:
        return False
    if isinstance(story.query, Stops) and story.query.victim in blanks and not story.query.victim.kind:
        return True
    return _why(found) == "does_not_fit" and found.reasons[0].rule in (
        "chain.includes",
        "chain.would-destroy",
    )


def _has_the_wrong_subject(story: Story, found: Finding) -> bool:
    """A pronoun or a description was taken for the card that is named."""
    query = story.query
    if isinstance(query, Fate) and found.verdict is Verdict.NO:
        card, by = query.card, query.by
        if by and by is not card and by.known is card.known:
            return _why(found) == "not_a_target" or not (by.known or by.kind)
        only_others_move = all(isinstance(it, Moving) and it.card is not card for it in story.plays)
        is_watching = bool(card.known and any(each.modifiers for each in card.known.reading.effects))
        return by is None and bool(story.plays) and only_others_move and is_watching
    if not (
        isinstance(query, Allowed) and isinstance(play := query.play, Use) and (known := play.card.known)
    ):
        return False
    pays_for_another = play.on and play.on.known and not _PAYMENTS.isdisjoint(play.hint.acts)
    if pays_for_another and story.uses_of(play.card) and not play.is_repeat:
        return True
    has_other_atk = play.card.atk not in (None, known.card.atk) and story.things == [play.card]
    return (
        has_other_atk
        and not story.uses_of(play.card)
        and any(each.modifiers for each in known.reading.effects)
    )


def _loses_an_earlier_tie(story: Story, found: Finding) -> bool:
    """The card that brought the monster out still bears on it, which the board does not show."""
    query = story.query
    if not isinstance(query, Fate) or query.act is Act.SUMMON:
        return False
    for play in story.plays:
        if isinstance(play, Use) and play.on and query.card in cast_of(play) and Act.SUMMON in play.hint.acts:
            known = play.on.known
            if play.card.is_monster and known and not known.card.tags.isdisjoint(EXTRA_DECK_TAGS):
                return True
            is_hit = any(play.card in cast_of(each)[1:] for each in story.plays)
            if play.on is query.card and play.time.turns_ago and is_hit and found.verdict is Verdict.NO:
                return True
    return False


def _misplaces_the_occasion(story: Story, found: Finding) -> bool:
    """The effect is refused at a moment that the asker did not choose."""
    play, attack = found.play, story.attack
    if found.verdict is not Verdict.NO or not isinstance(play, Use) or play.card.known is None:
        return False
    if _why(found) == "other_window" and not (play.time.windows or story.now.windows):
        moves = (each for each in story.plays if isinstance(each, Moving) and each.card is play.card)
        return any(each.cause is Cause.BATTLE for each in moves)
    if _why(found) != "trigger_unmet":
        return False
    if play.is_set_off and play.time.phase:
        return any(each.time.turns_ago and play.card in cast_of(each)[1:] for each in story.plays)
    if attack is None or attack.target or attack.is_direct or not play.card.is_monster:
        return False
    if attack.attacker is not play.card:
        return isinstance(story.query, Fate) and attack.attacker.known is None
    has_a_free_effect = any(not each.triggers for each in activated(play.card.known))
    return has_a_free_effect and not (play.hint or play.is_set_off)


def _has_too_many_targets(story: Story, found: Finding) -> bool:
    play = found.play
    if found.verdict is not Verdict.YES or not isinstance(play, Use) or play.on is None:
        return False
    cue = found.trial.scene.cues.get(play.card)
    limits = [each.most for each in cue.effect.targets] if cue else []
    return bool(limits) and None not in limits and play.on.count > sum(filter(None, limits))


def _lacks_levels_or_scales(story: Story, found: Finding) -> bool:
    """An unnamed card has no Pendulum Scale, and with no Level it needs no Tribute."""
    play = found.play
    if found.verdict is not Verdict.YES or not isinstance(play, Summoning):
        return False
    others = [each for each in story.things if each is not play.card]
    if play.method is SummonMethod.PENDULUM:
        return any(
            each.known is None and (Tag.PENDULUM in each.tags or each.zone is Zone.PENDULUM)
            for each in others
        )
    is_blank = not (play.card.known or play.card.level or play.materials)
    lasting = (it.modifiers for each in others if each.known for it in each.known.reading.effects)
    return play.method is SummonMethod.TRIBUTE and is_blank and any(lasting)
