"""The clause that asks, as a whole; and what is asked where no clause does."""

from app.ask.grammar.clauses import Clause
from app.ask.grammar.queries import dispatch
from app.ask.grammar.queries.asker import Asking
from app.ask.grammar.referents import can_act
from app.ask.grammar.times import Said
from app.ask.story import (
    Allowed,
    Attacking,
    Moving,
    Query,
    Replaying,
    Sense,
    Stops,
    Story,
    Summoning,
    Time,
    Use,
    Versus,
    WhatHappens,
    WhoIsMeant,
)


def without_horizon(story: Story, clause: Clause, said: Said) -> Said:
    return said


def read_question(asking: Asking) -> Query:
    story, clause = asking.story, asking.clause
    clause.negations = 0
    is_about_the_two = not any(getattr(each, "card", None) for each in clause.phrases())
    if (
        isinstance(story.query, Versus)
        and is_about_the_two
        and (clause.verb is None or clause.verb.value in ("use", "chain", "work", "do", "negate", "stop"))
    ):
        first, second = story.query.first, story.query.second
        if clause.verb and clause.verb.value in ("negate", "stop"):
            story.query = Stops(
                first, second, Sense.NEGATES if clause.verb.value == "negate" else Sense.STOPS
            )
        story.is_reversed ^= clause.take("legal", "no") is not None
        (
            clause.take("legal"),
            clause.take("wh"),
            clause.take_nouns("", "to", "on", test=lambda noun: noun.head == "it"),
        )
        return story.query
    return dispatch.read_verb(asking)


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
