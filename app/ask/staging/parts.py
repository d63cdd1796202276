"""Who has which part in a story."""

from collections.abc import Iterable, Sequence

from app.ask.staging.abilities import actions_of, does, own_triggers
from app.ask.staging.hints import activated, best_cues
from app.ask.story import Act, Attacking, Moving, Play, Replaying, Story, Summoning, Thing, Use
from app.effects.effect import Effect
from app.effects.happening import Happening
from app.effects.verb import Verb
from app.engine.situation import Seat

_LEAVING = (Happening.DESTROYED, Happening.SENT_TO_GY, Happening.LEAVES, Happening.BANISHED)


def cast_of(play: Play) -> list[Thing]:
    """The one that acts comes first."""
    match play:
        case Use():
            parts = [play.card, play.on, play.answers, *play.more_targets, *(each for _, each in play.paid)]
            parts += play.picks
        case Summoning():
            parts = [play.card, *play.materials]
        case Attacking():
            parts = [play.attacker, play.target]
        case Moving():
            parts = [play.card]
        case _:
            parts = [play.target] if isinstance(play, Replaying) else []
    return [each for each in parts if each]


def asked_about(story: Story) -> list[Thing]:
    queries = [story.query, *(query for query, _ in story.also)]
    held = [each for query in queries for each in getattr(query, "__dict__", {}).values()]
    in_plays = [thing for each in held if isinstance(each, Play) for thing in cast_of(each)]
    return [each for each in held if isinstance(each, Thing)] + in_plays


def bystanders(story: Story, plays: Iterable[Play]) -> list[Thing]:
    """The cards that are spoken of, but are in no play and are not asked about."""
    busy = {*asked_about(story), *(thing for play in (*story.plays, *plays) for thing in cast_of(play))}
    busy |= {thing.tied_to for thing in story.things if thing.tied_to}
    return [each for each in story.things if each not in busy and not each.is_absent]


def _waits_to_leave(effect: Effect) -> bool:
    return any(each.happening in _LEAVING for each in effect.triggers)


def sets_off(play: Play, thing: Thing) -> bool:
    """ "MST destroys my Geartown": its effect comes of that, and is not what the play answers."""
    if not isinstance(play, Use) or play.on is not thing or play.is_chained or thing.known is None:
        return False
    is_removed = not {Act.DESTROY, Act.BANISH, Act.SEND}.isdisjoint(play.hint.acts)
    return is_removed and not thing.hint.used_from and any(map(_waits_to_leave, own_triggers(thing.known)))


def sweeps_away(play: Play, thing: Thing) -> bool:
    """In "Sangan's search after Dark Hole", the one is what sets off the other."""
    if not (isinstance(play, Use) and play.is_resolved and play.card.known and thing.known) or play.on:
        return False
    steps = (step for effect in activated(play.card.known) for step in actions_of(effect))
    is_a_sweep = any(it.verb is Verb.DESTROY and it.cards and it.cards.every for it in steps)
    cues = best_cues(thing.known, thing.hint).cues
    return is_a_sweep and bool(cues) and all(_waits_to_leave(cue.effect) for cue in cues)


def has_no_play(story: Story, plays: Sequence[Play], thing: Thing) -> bool:
    """Whether it does nothing itself, so that it is there to have something done to it."""
    own = [play for play in plays if isinstance(play, Use | Summoning) and play.card is thing]
    if thing.is_absent or any(it is thing for play in plays if isinstance(play, Use) for _, it in play.paid):
        return False
    if own and thing.known and all(isinstance(play, Use) and play.is_set_off for play in own):
        is_told_of = any(thing in cast_of(play) for play in story.plays)
        return not is_told_of and any(map(_waits_to_leave, own_triggers(thing.known)))
    doers = (getattr(story.query, part, None) for part in ("doer", "by", "source"))
    return not own and thing not in doers


def taker_of(story: Story, thing: Thing) -> Seat | None:
    """Who has the monster once a told effect has revived it or taken control of it."""
    for play in reversed(story.plays):
        if isinstance(play, Use) and play.on is thing and play.card.known and not play.negated:
            aimed = (each for each in play.card.known.reading.effects if each.targets and not each.options)
            if Act.STEAL in play.hint.acts or any(
                does(each, Verb.SPECIAL_SUMMON, Verb.TAKE_CONTROL) and not does(each, Verb.BANISH)
                for each in aimed
            ):
                return play.card.seat
    return None
