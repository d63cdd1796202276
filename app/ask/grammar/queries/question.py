"""The clause that asks, as a whole; and what is asked where no clause does."""

from dataclasses import replace

from app.ask.grammar.clauses import Clause
from app.ask.grammar.queries import dispatch
from app.ask.grammar.queries.asker import Asking
from app.ask.grammar.referents import NotUnderstood, can_act
from app.ask.grammar.times import Said
from app.ask.story import (
    Allowed,
    Attacking,
    Fate,
    Horizon,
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
from app.effects.terms import Phase, Step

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
    query = dispatch.read_verb(asking)
    if asking.fellows and not isinstance(query, Fate):
        raise NotUnderstood
    story.also += [(replace(query, card=each), False) for each in asking.fellows if isinstance(query, Fate)]
    return query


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
