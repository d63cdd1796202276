"""What an activation answers or aims at."""

from functools import partial

from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import NotUnderstood, Noun
from app.ask.grammar.plays.reader import Plays
from app.ask.staging.abilities import only_answers_links, summons_itself
from app.ask.staging.hints import activated
from app.ask.story import (
    Act,
    Play,
    Summoning,
    Thing,
    Use,
)
from app.cards.model import EXTRA_DECK_TAGS, CardKind, Tag
from app.effects.effect import Effect
from app.effects.happening import Happening
from app.effects.terms import Position, SummonMethod, Zone


def aimed_at(reader: Plays, noun: Noun, play: Use) -> Thing | None:
    known = play.card.known
    effects = activated(known) if known else []
    if noun.aspect == "summon" and not noun.card and not play.hint and any(map(_negates_either, effects)):
        play.hint.acts, play.hint.after = [Act.NEGATE], [Act.SUMMON]
    if noun.aspect:
        return event_of(reader, noun)
    wants_a_link = known is not None and (
        only_answers_links(known) or not any(each.targets or each.triggers for each in effects)
    )
    wants_gy = any(Zone.GRAVEYARD in target.cards.zones for each in effects for target in each.targets)
    kinds = {kind for each in effects for target in each.targets for kind in target.cards.kinds}
    tests = [reader.is_last_link] if wants_a_link or wants_gy else []
    tests += [partial(_is_being_saved, reader, play)] if CardKind.MONSTER in kinds and not tests else []
    tests += [lambda thing: not thing.is_monster] if kinds and CardKind.MONSTER not in kinds else [is_in_play]
    if wants_gy and not wants_a_link:
        tests.insert(1, lambda thing: thing.zone is Zone.GRAVEYARD)
    thing = reader.refs.bind(noun, *tests)
    if thing.card_kind is None and thing.position is Position.SET and kinds:
        thing.kind = next(each for each in (CardKind.TRAP, CardKind.SPELL, CardKind.MONSTER) if each in kinds)
    reader.starts[thing] = noun.start
    return thing


def _negates_either(effect: Effect) -> bool:
    """A summon or an activation, so that "the summon" says which."""
    return bool(effect.responses) and any(
        it.happening is Happening.WOULD_BE_SUMMONED for it in effect.triggers
    )


def _is_being_saved(reader: Plays, play: Use, thing: Thing) -> bool:
    """The player's own monster, which the last link is aimed at."""
    last = reader.story.plays[-1] if reader.story.plays else None
    return isinstance(last, Use) and last.on is thing and thing.is_monster and thing.seat == play.card.seat


def event_of(reader: Plays, noun: Noun) -> Thing | None:
    """What is answered: a card, or the summon or attack that the noun speaks of."""
    refs, story = reader.refs, reader.story
    if noun.aspect == "attack":
        refs.attack_of(noun)
        return None
    if noun.aspect == "cost":
        raise NotUnderstood  # A cost is no link of its own.
    if noun.head == "chain":
        return None
    thing = refs.bind(noun, reader.is_last_link)
    reader.starts[thing] = noun.start
    if noun.aspect != "summon" or not thing.is_monster:
        return thing
    if thing.known is None and noun.method in EXTRA_DECK_TAGS:
        thing.tags |= {Tag(noun.method)}
    if not any(_summons(play, thing) for play in story.plays):
        story.plays.append(
            Summoning(thing, SummonMethod(noun.method) if noun.method else None, time=reader.time)
        )
    effects = activated(thing.known) if thing.known else []
    thing.declines |= bool(effects) and not any(map(_acts_on_its_summon, effects))
    reader.refs.mention(thing)
    return None


def _acts_on_its_summon(effect: Effect) -> bool:
    return summons_itself(effect) or any(each.happening is Happening.SUMMONED for each in effect.triggers)


def _summons(play: Play, thing: Thing) -> bool:
    if isinstance(play, Use):
        return play.on is thing and Act.SUMMON in play.hint.acts
    return isinstance(play, Summoning) and play.card is thing
