"""The clause that asks, as a whole; and what is asked where no clause does."""

from dataclasses import replace

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import can_act
from app.ask.grammar.phrases import ACTS, NotUnderstood, Noun
from app.ask.grammar.queries import dispatch
from app.ask.grammar.queries.asker import SENSES, Asking
from app.ask.grammar.queries.particulars import held_against_the_text, particulars_of
from app.ask.grammar.times import BEFORE_BATTLE, Said
from app.ask.staging.hints import activated
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    Fate,
    Happens,
    Has,
    Horizon,
    Moving,
    Quality,
    Query,
    Replaying,
    Resolves,
    Stops,
    Story,
    Summoning,
    Thing,
    Time,
    Trend,
    Use,
    Versus,
    WhatHappens,
    WhoIsMeant,
)
from app.effects.effect import EffectKind
from app.effects.happening import Cause
from app.effects.terms import Phase, Position, Step

_MOVES = ("bounce", "go", "return_self", "leave", "banish")
_PRESUPPOSING = ("still", "too late", "right now", "now")
_PLAYS = ("use", "chain", "trigger", "attack", "work", "resolve", "stop", "miss", "target", "fizzle")


def without_horizon(story: Story, clause: Clause, said: Said) -> Said:
    """In a question about a result, a later moment is when to look, and not when the plays were made."""
    verb, time = clause.verb.value if clause.verb else "", said.time
    is_a_play = "can" in clause.helpers or verb in _PLAYS or clause.peek("legal") or clause.peek("wh")
    if is_a_play and verb != "enter":
        return said
    is_told_late = story.now.phase is Phase.END and not any(play.time.phase for play in story.plays)
    phase = time.phase or (Phase.END if is_told_late else None)
    is_late = phase is Phase.END or (phase is Phase.BATTLE and time.step is Step.END)
    is_late |= phase in (Phase.DRAW, Phase.STANDBY, Phase.MAIN2) and bool(story.plays)
    is_late |= (
        phase is Phase.BATTLE and bool(story.plays) and not (time.windows or story.attack) and verb in _MOVES
    )
    is_reached = any(play.time.phase is phase for play in story.plays) and not said.is_next_turn
    is_of_what_stands = verb in ("negate", "") or any(
        not (each.time.is_earlier or each.time.turns_ago) for each in story.plays
    )
    if is_reached or not (is_late or (said.is_next_turn and is_of_what_stands)):
        return said
    story.horizon = Horizon(phase, int(said.is_next_turn), time.turn if story.plays else None)
    story.now = (
        Time(story.now.turn or (None if story.plays else time.turn))
        if is_told_late or not story.plays
        else story.now
    )
    return Said()


def read_question(asking: Asking) -> Query:
    story = asking.story
    asking.clause.negations = 0
    if isinstance(story.query, Versus) and _is_about_the_two(asking):
        return _of_the_two(asking, story.query)
    if isinstance(pair := story.query, Versus) and pair.first.is_monster and pair.second.is_monster:
        story.plays += [] if story.plays else [Attacking(pair.first, pair.second)]
    said = particulars_of(asking.clause)
    avoided = _avoided_deed(asking)
    query = held_against_the_text(dispatch.read_verb(asking), said)
    if avoided:
        story.also.append((_same_with(query, avoided), True))
    if "must" in asking.clause.helpers and not asking.can and isinstance(query, Allowed):
        query = _as_an_obligation(asking, query)
    if _is_about_nothing(story, query) or _presupposes_a_story(asking, query):
        raise NotUnderstood
    _look_at_the_flip(story, query)
    _move_on_to_battle(asking, query)
    if isinstance(query, Happens) and query.act is Act.DAMAGE and (scaled := asking.clause.take("scaled")):
        query.trend, query.cause = Trend(scaled.value), Cause.BATTLE
    if isinstance(query, Fate):
        story.also += [(replace(query, card=each), True) for each in _other_battlers(asking, query.card)]
        story.also += [(replace(query, card=each), False) for each in asking.fellows]
    elif asking.fellows:
        raise NotUnderstood
    if len(story.things) == 1 and story.now.turn and not story.plays:
        story.things[0].seat = (
            story.things[0].seat or ASKER
        )  # "on the opponent's turn" is its holder's opponent
    return query


def _avoided_deed(asking: Asking) -> Act | None:
    """ "... without targeting it", "... without flipping it"."""
    clause = asking.clause
    detail = clause.details[-1] if clause.details and clause.peek("prep", "without") else None
    act = ACTS.get(detail.verb.value) if detail and detail.verb else None
    if (
        detail is None
        or act is None
        or not all(isinstance(it, Noun) and it.head == "it" for it in detail.rest)
    ):
        return None
    clause.take("prep", "without")
    clause.details.remove(detail)
    return act


def _same_with(query: Query, act: Act) -> Query:
    if not isinstance(query, Fate) or query.by is None or act not in (Act.TARGET, Act.FLIP, Act.DESTROY):
        raise NotUnderstood
    return Has(query.by, Quality.TARGETS) if act is Act.TARGET else Fate(query.card, act, query.by)


def _move_on_to_battle(asking: Asking, query: Query) -> None:
    """An attack that is asked about comes after the phase in which the earlier plays were made."""
    play = query.play if isinstance(query, Allowed) else None
    is_its_own = any(term.sort == "phase" for term in asking.own_terms)
    if isinstance(play, Attacking) and play.time.phase in BEFORE_BATTLE and not is_its_own:
        play.time = asking.story.now = Time(play.time.turn)


def _as_an_obligation(asking: Asking, query: Allowed) -> Allowed:
    """That a play may be made does not say whether it must be. Nothing must be, that can be called off."""
    if not isinstance(query.play, Replaying):
        raise NotUnderstood
    asking.reverse()
    return Allowed(Replaying(cancels=True))


def _presupposes_a_story(asking: Asking, query: Query) -> bool:
    """ "Can it still negate?" and "is it too late?" ask about what has happened, which was not told."""
    story, words = asking.story, {term.word for term in asking.terms}
    thing = story.things[0] if len(story.things) == 1 else None
    if thing is None or asking.refs.just_told or story.plays or story.has_facts or story.now != Time():
        return False
    is_bare = thing.materials is None and not thing.is_placed
    return is_bare and isinstance(query, Allowed) and not words.isdisjoint(_PRESUPPOSING)


def _other_battlers(asking: Asking, thing: Thing) -> list[Thing]:
    """In "does only mine die?", it is asked too whether the other does not."""
    attack = asking.story.attack
    if attack is None or attack.target is None or asking.story.is_reversed:
        return []
    others = [each for each in (attack.attacker, attack.target) if each is not thing]
    return others if len(others) == 1 and asking.clause.take("flag", "alone") else []


def _is_about_nothing(story: Story, query: Query) -> bool:
    """ "Can I summon my monster?": one card, of which nothing is said, and no moment."""
    if replace(story, is_tag=False).has_facts or story.now != Time() or len(story.things) != 1:
        return False
    thing = story.things[0]
    traits = (
        thing.known,
        thing.tags,
        thing.hint,
        thing.level,
        thing.atk is not None,
        thing.attribute,
        thing.type,
    )
    if any(traits) or thing.is_placed or thing.count > 1 or thing.has_attacked or thing.arrived_this_turn:
        return False
    match query:
        case Allowed(play=Summoning(method=None) | Attacking()):
            return not story.plays
        case Resolves():
            return all(isinstance(play, Use) and not (play.negated or play.hint) for play in story.plays)
    return False


def _look_at_the_flip(story: Story, query: Query) -> None:
    """Of a Set monster that an attack destroys, a question about its Flip Effect is about that moment."""
    last = next(reversed(story.plays), None)
    if not isinstance(last, Moving) or (last.act, last.cause) != (Act.DESTROY, Cause.BATTLE):
        return
    effects = activated(last.card.known) if last.card.known and last.card.position is Position.SET else []
    is_of_its_fate = isinstance(query, Fate) and query.card is last.card
    if effects and all(each.kind is EffectKind.FLIP for each in effects) and not is_of_its_fate:
        last.act = Act.FLIP


def _is_about_the_two(asking: Asking) -> bool:
    names_a_card = any(term.card for term in asking.own_terms)
    return not names_a_card and asking.verb in ("", "use", "chain", "work", "do", "negate", "stop")


def _of_the_two(asking: Asking, pair: Versus) -> Query:
    """ "Belle vs Magnamhut, does it work?"."""
    clause = asking.clause
    if clause.take("legal", "no"):
        asking.reverse()
    clause.take("legal"), clause.take("wh")
    clause.take_nouns("", "to", "on", test=lambda noun: noun.head == "it")
    if asking.verb in ("negate", "stop"):
        return Stops(pair.first, pair.second, SENSES[asking.verb])
    return pair


def unasked(story: Story, clauses: int, *, is_later: bool) -> None:
    """With no question in it, a card and a moment ask whether it can be used then."""
    present = [each for each in story.plays if not (each.time.is_earlier or each.time.turns_ago)]
    idle = [each for each in story.things if can_act(each) and not story.uses_of(each) and not each.on_field]
    is_timed = story.now != Time() or any(isinstance(each, Replaying) for each in story.plays)
    if story.is_tag and len(story.things) == 1 and not story.plays and story.now == Time():
        story.query = WhoIsMeant(story.things[0])
        return
    if clauses > 2 or any(play.time.is_earlier for play in story.plays):
        return
    if (
        idle
        and idle[0] is story.things[0]
        and (is_timed or len(story.things) > 1)
        and not any(
            isinstance(each, Attacking) and idle[0] in (each.attacker, each.target) for each in story.plays
        )
    ):
        if any(isinstance(each, Use | Moving) for each in present):
            return
        story.query = Allowed(Use(idle[0], time=story.now, is_later=is_later))
    elif len(present) == clauses == 1 and isinstance(present[0], Use | Summoning):
        story.plays.remove(last := present[-1])
        story.query = Allowed(last)
    elif present:
        story.query = WhatHappens()
