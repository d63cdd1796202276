"""Stories that no player would tell: a word was bound to the wrong card, or a play put out of order."""

from app.ask.answers.finding import Finding
from app.ask.answers.outcomes import NEGATED
from app.ask.staging.abilities import (
    is_a_hand_trap,
    keeps_in_force,
    lasting_of,
    only_answers_links,
    only_lingers,
    summons_itself,
)
from app.ask.staging.hints import activated, performs
from app.ask.story import (
    ASKER,
    OPPONENT,
    OTHER_OPPONENT,
    Act,
    Allowed,
    Fate,
    Happens,
    Moving,
    Play,
    Replaying,
    Resolves,
    Stops,
    Story,
    Summoning,
    Thing,
    Use,
    Value,
    is_present,
)
from app.cards.model import Tag
from app.effects.lasting import Lasting
from app.effects.terms import DAMAGE_STEP
from app.effects.verb import Verb
from app.engine.ruling import Verdict


def is_misread(story: Story, found: Finding) -> bool:
    of_a_yes = (
        _is_there_before_it_is_made,
        _summons_what_was_stopped,
        _fuses_nothing,
        _draws_under_a_ban,
        _escapes_the_far_opponent,
    )
    of_a_no = (
        _answers_its_own_answer,
        _answers_its_own_side,
        _is_asked_of_the_doer,
        _changes_the_other_figure,
        _changes_an_effect,
        _searches_by_the_others_card,
        _counts_one_of_several,
        _returns_before_it_leaves,
        _stops_only_the_draws,
        _splits_one_effect,
    )
    tests = of_a_yes if found.verdict is Verdict.YES else of_a_no
    return _answers_what_is_over(story) or any(test(story, found) for test in tests)


def _asked(story: Story) -> Play | None:
    return story.query.play if isinstance(story.query, Allowed) else None


def _uses(story: Story) -> list[Use]:
    return [each for each in story.plays if isinstance(each, Use) and is_present(each)]


def _can(thing: Thing, act: Act) -> bool:
    return thing.known is not None and any(performs(each, act) for each in activated(thing.known))


def _why(found: Finding) -> object:
    return found.reasons[0].values.get("why") if found.reasons else None


def _answers_what_is_over(story: Story) -> bool:
    """A negation is chained now to a hand trap that was used earlier, so it was meant for something else."""
    for use in _uses(story):
        if use.is_chained and use.on and use.card.known and only_answers_links(use.card.known):
            before = story.uses_of(use.on)
            if is_a_hand_trap(use.on.known) and before and not any(map(is_present, before)):
                return True
    return False


def _is_there_before_it_is_made(story: Story, found: Finding) -> bool:
    """The Tokens in question may be those that a later play makes."""
    query, uses = story.query, _uses(story)
    if not isinstance(query, Fate) or Tag.TOKEN not in query.card.tags or len(uses) < 2:
        return False
    return uses[-1].on is not query.card and not uses[-1].card.is_monster and _can(uses[-1].card, Act.SUMMON)


def _summons_what_was_stopped(story: Story, found: Finding) -> bool:
    """After a summoning effect is negated, "can I still summon?" may not be about the Normal Summon."""
    play = _asked(story)
    if not isinstance(play, Summoning) or play.card.known or play.method or play.materials:
        return False
    own = (it.card for it in _uses(story) if it.card.seat == play.card.seat and _can(it.card, Act.SUMMON))
    return any(link and link.outcome in NEGATED for link in map(found.trial.link_of, own))


def _fuses_nothing(story: Story, found: Finding) -> bool:
    """The attacker was said to be used up by a summoning effect, and is still there to attack."""
    if not isinstance(_asked(story), Replaying) or story.attack is None:
        return False
    return any(
        it.on is story.attack.attacker and it.paid and _can(it.card, Act.SUMMON) for it in _uses(story)
    )


def _answers_its_own_answer(story: Story, found: Finding) -> bool:
    """In "Ogre on its effect, can I chain it?", the card to be chained is the answer."""
    play, uses = _asked(story), _uses(story)
    if not isinstance(play, Use) or play.hint or play.is_repeat or _why(found) != "too_slow":
        return False
    return any(it.card is play.card for it in uses) and uses[-1].on is play.card


def _answers_its_own_side(story: Story, found: Finding) -> bool:
    """ "Her effect" may be the card's own, and not say that the card is the opponent's."""
    play, uses = _asked(story), _uses(story)
    if not isinstance(play, Use) or not (play.card.means_effect and play.is_chained and play.hint.acts):
        return False
    if DAMAGE_STEP.intersection(play.time.windows):
        return False  # There the moment decides, whoever has it.
    return bool(uses) and uses[-1].card.known is None and play.card.seat == uses[-1].card.seat == OPPONENT


def _is_asked_of_the_doer(story: Story, found: Finding) -> bool:
    """In "he wipes the field while I have that card; does it survive?", it is not the wiper's fate."""
    query, uses = story.query, _uses(story)
    if not isinstance(query, Fate) or query.act is not Act.REMOVE or len(uses) != 1:
        return False
    is_a_wipe = uses[0].card is query.card and uses[0].on is None and Act.REMOVE in uses[0].hint.acts
    return is_a_wipe and any(it.known and it.is_monster and it.seat != query.card.seat for it in story.things)


def _changes_the_other_figure(story: Story, found: Finding) -> bool:
    """The monster that negates is the one whose own ATK changes for it."""
    query = story.query
    if not isinstance(query, Value) or query.trend is None:
        return False
    negators = (it.card for it in _uses(story) if it.on is query.card and Act.NEGATE in it.hint.acts)
    return any(each.is_monster and _can(each, Act.BOOST) for each in negators)


def _changes_an_effect(story: Story, found: Finding) -> bool:
    """An effect that "is changed" has no battle position."""
    query = story.query
    if not isinstance(query, Fate) or query.act is not Act.SWITCH or query.position:
        return False
    return query.card.means_effect and not any(_can(each, Act.SWITCH) for each in story.things)


def _searches_by_the_others_card(story: Story, found: Finding) -> bool:
    """In "it used his effect; do I still add?", the only card is the asker's."""
    query = story.query
    if not isinstance(query, Happens) or query.act is not Act.SEARCH or query.seat != ASKER:
        return False
    return len(story.things) == 1 and story.things[0].seat == OPPONENT and story.things[0].means_effect


def _counts_one_of_several(story: Story, found: Finding) -> bool:
    """The figure in question is that of a group, of which the board has the effect reach only one."""
    query = story.query
    if not isinstance(query, Happens) or query.act is not Act.DRAW or (query.amount or 0) < 2:
        return False
    return any(it.on and it.on.count == query.amount for it in _uses(story))


def _returns_before_it_leaves(story: Story, found: Finding) -> bool:
    """It was said to leave and to come back, and the board has it gone."""
    play = _asked(story)
    if not isinstance(play, Use) or not play.is_repeat or _why(found) != "wrong_zone":
        return False
    told = {type(it) for it in story.plays if isinstance(it, Summoning | Moving) and it.card is play.card}
    return told == {Summoning, Moving}


def _bans_draws(thing: Thing) -> bool:
    effects = thing.known.reading.effects if thing.known else ()
    bans = (each for effect in effects for each in lasting_of(effect) if each.kind is Lasting.CANNOT)
    return any(deed.verb is Verb.DRAW for each in bans for deed in each.deeds)


def _draws_later(thing: Thing) -> bool:
    return thing.known is not None and all(map(only_lingers, activated(thing.known)))


def _draws_under_a_ban(story: Story, found: Finding) -> bool:
    """That the effect resolves does not show that the draws which it leaves in force are made."""
    play = _asked(story)
    is_for_its_draws = isinstance(play, Use) and Act.DRAW in play.hint.acts and _draws_later(play.card)
    return is_for_its_draws and any(map(_bans_draws, story.things))


def _stops_only_the_draws(story: Story, found: Finding) -> bool:
    query = story.query
    if not isinstance(query, Stops) or Act.DRAW not in query.victim.hint.acts:
        return False
    return _draws_later(query.victim) and _bans_draws(query.doer)


def _escapes_the_far_opponent(story: Story, found: Finding) -> bool:
    """A ban on searches may bind both opponents, and the board has it bind only the seat opposite."""
    query = story.query
    if not isinstance(query, Resolves) or Act.SEARCH not in query.card.hint.acts:
        return False
    far = (each.known for each in story.things if each.known and each.seat == OTHER_OPPONENT)
    return any(keeps_in_force(each, Lasting.CANNOT) for each in far)


def _splits_one_effect(story: Story, found: Finding) -> bool:
    """What it does "after being summoned" is the rest of the effect that summons it."""
    play, last = _asked(story), next(reversed(story.plays), None)
    if not (isinstance(play, Use) and play.card.known and isinstance(last, Summoning)):
        return False
    own = [each for each in activated(play.card.known) if summons_itself(each)]
    is_its_rest = any(performs(each, act) for each in own for act in play.hint.acts if act is not Act.SUMMON)
    return last.card is play.card and is_its_rest and _why(found) == "trigger_unmet"
