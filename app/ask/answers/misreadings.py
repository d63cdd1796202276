"""Stories that no player would tell: a word was bound to the wrong card, or a play put out of order."""

from app.ask.answers.finding import Finding
from app.ask.grammar.plays.reader import does
from app.ask.staging.abilities import (
    is_a_hand_trap,
    lasting_of,
    only_answers_links,
    only_lingers,
)
from app.ask.staging.hints import activated
from app.ask.story import (
    Act,
    Fate,
    Stops,
    Story,
    Thing,
    Use,
    is_present,
)
from app.cards.model import Tag
from app.effects.lasting import Lasting
from app.effects.verb import Verb
from app.engine.ruling import Verdict


def is_misread(story: Story, found: Finding) -> bool:
    if _answers_what_is_over(story):
        return True
    if found.verdict is Verdict.YES:
        return _is_there_before_it_is_made(story) or _draws_under_a_ban(story)
    return _stops_only_the_draws(story)


def _uses(story: Story) -> list[Use]:
    return [each for each in story.plays if isinstance(each, Use) and is_present(each)]


def _answers_what_is_over(story: Story) -> bool:
    """A negation is chained now to a hand trap that was used earlier, so it was meant for something else."""
    for use in _uses(story):
        if use.is_chained and use.on and use.card.known and only_answers_links(use.card.known):
            before = story.uses_of(use.on)
            if is_a_hand_trap(use.on.known) and before and not any(map(is_present, before)):
                return True
    return False


def _is_there_before_it_is_made(story: Story) -> bool:
    """The Tokens in question may be those that a later play makes."""
    query, uses = story.query, _uses(story)
    if not isinstance(query, Fate) or Tag.TOKEN not in query.card.tags or len(uses) < 2:
        return False
    return uses[-1].on is not query.card and not uses[-1].card.is_monster and does(uses[-1].card, Act.SUMMON)


def _bans_draws(thing: Thing) -> bool:
    effects = thing.known.reading.effects if thing.known else ()
    bans = (each for effect in effects for each in lasting_of(effect) if each.kind is Lasting.CANNOT)
    return any(deed.verb is Verb.DRAW for each in bans for deed in each.deeds)


def _draws_later(thing: Thing) -> bool:
    return thing.known is not None and all(map(only_lingers, activated(thing.known)))


def _draws_under_a_ban(story: Story) -> bool:
    """That the effect resolves does not show that the draws which it leaves in force are made."""
    play = story.asked_play
    is_for_its_draws = isinstance(play, Use) and Act.DRAW in play.hint.acts and _draws_later(play.card)
    return is_for_its_draws and any(map(_bans_draws, story.things))


def _stops_only_the_draws(story: Story) -> bool:
    query = story.query
    if not isinstance(query, Stops) or Act.DRAW not in query.victim.hint.acts:
        return False
    return _draws_later(query.victim) and _bans_draws(query.doer)
