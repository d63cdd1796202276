"""The moment that the story has reached, and the order of its plays."""

from dataclasses import replace

from app.ask.grammar.clauses import SUBORDINATE, Clause
from app.ask.grammar.lexicon import ING
from app.ask.grammar.phrases import is_term
from app.ask.grammar.times import BEFORE_BATTLE, Said, merged
from app.ask.staging.parts import cast_of
from app.ask.story import Attacking, Moving, Play, Story, Time, Use, across
from app.effects.happening import Cause
from app.effects.terms import Phase, Zone
from app.engine.situation import Seat

_MOST_TURNS = 9
_EARLY_PHASES = (Phase.DRAW, Phase.STANDBY)


class Timeline:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.pending: Said | None = None  # a time that was given before its clause
        self.main_at = 0  # where the plays of the last main clause begin
        self.opening: list[Play] = []  # those of an "after" that opens the sentence
        self.is_attacking = False  # the last main clause says that an attack was under way
        self.is_undated = False  # the last clause tells of the past, and does not say when
        self.is_later = False  # the question comes after all that was told has resolved

    def move_on(self, said: Said) -> None:
        story, turn = self.story, said.time.turn
        if said.time.turns_ago:
            return
        if said.is_next_turn or (turn and story.now.turn and turn != story.now.turn):
            self._turn_passes(turn)
        else:
            for _ in range(min(said.turns_on, _MOST_TURNS)):
                self._turn_passes(None)
        said.turns_on = 0
        story.now = merged(story.now, said.time)

    def _turn_passes(self, to: Seat | None) -> None:
        story = self.story
        for play in story.plays:
            ago, turn = play.time.turns_ago + 1, play.time.turn or story.now.turn
            play.time = replace(play.time, turns_ago=ago, turn=turn)
            if isinstance(play, Use) and play.card.zone is Zone.HAND:
                play.hint.used_from, play.card.zone = Zone.HAND, None
        for thing in story.things:
            thing.arrived_this_turn = thing.has_attacked = False
        story.now = Time(turn=to or (story.now.turn and across(story.now.turn)))

    def time_of(self, clause: Clause, said: Said) -> Time:
        """Of the clause's play. Unless that is over, the story moves on to it."""
        story, time = self.story, said.time
        if time.turns_ago:
            return time
        if _is_over(clause, said):
            story.now = replace(story.now, turn=story.now.turn or time.turn)
            return Time(turn=time.turn, phase=None if time.windows else time.phase, is_earlier=True)
        self.move_on(said)
        if is_term(clause.verb, "verb", "attack") and not time.phase and story.now.phase in BEFORE_BATTLE:
            story.now = Time(story.now.turn)
        return story.now

    def dates_the_last_play(self, clause: Clause, said: Said) -> bool:
        """In "I used it last turn, on my turn", the second time is not that of the question."""
        past = [
            play for play in self.story.plays[self.main_at :] if play.time.turns_ago and not play.time.turn
        ]
        if clause.opens_sentence or clause.stop != "." or said != Said(Time(turn=said.time.turn)):
            return False
        for play in past:
            play.time = replace(play.time, turn=said.time.turn)
        return bool(past)

    def order(self, clause: Clause, at: int) -> None:
        """In "I chain it when he attacks", the attack comes first. The clause's plays begin at `at`."""
        plays = self.story.plays
        added = plays[at:]
        before = plays[:at] if clause.lead == "then" else self.opening
        for play in before if added and added[0].time.is_earlier else ():
            play.time = replace(play.time, is_earlier=not play.time.turns_ago)
        self.opening = added if clause.lead == "after" and clause.opens_sentence else []
        if clause.lead == "before" and not clause.opens_sentence and added:
            self._before(at)
        if _was_under_way(clause, added) and (during := [it for it in plays[:at] if it.time.windows]):
            del plays[at:]
            at = plays.index(during[0])
            plays[at:at] = added
            added[0].time = Time(added[0].time.turn)
            return
        self._share_the_date(clause, at)
        if clause.lead not in SUBORDINATE or clause.opens_sentence or clause.lead == "before":
            self.main_at = at
            self.is_attacking = clause.verb is not None and (clause.verb.value, clause.verb.form) == (
                "attack",
                ING,
            )
            return
        if self.is_attacking and clause.lead == "when":
            return
        del plays[at:]
        index = min(self.main_at, len(plays))
        index += _is_part_of(added, plays[index : index + 1])
        plays[index:index] = added
        if clause.lead == "after" and added:
            following = plays[index + len(added) :]
            self.is_later |= not following
            for play in following[:1]:
                play.is_later = not (isinstance(play, Use) and play.is_chained)

    def _share_the_date(self, clause: Clause, at: int) -> None:
        """In "it attacked and went to Defense Position last turn", it did both then."""
        main, added = self.story.plays[self.main_at : at], self.story.plays[at:]
        if not (main and added and clause.lead == "and" and self.is_undated and added[0].time.turns_ago):
            self.is_undated = clause.is_past and all(each.time == Time() for each in added)
        elif cast_of(main[-1])[:1] == cast_of(added[0])[:1]:
            main[-1].time = added[0].time

    def _before(self, at: int) -> None:
        """What came before something that is over is over too."""
        first, main = self.story.plays[at], self.story.plays[self.main_at : at]
        first.is_later = bool(main)
        for play in main:
            is_earlier = play.time.is_earlier or first.time.is_earlier
            ago = max(play.time.turns_ago, first.time.turns_ago)
            play.time = replace(play.time, is_earlier=is_earlier and not ago, turns_ago=ago)


def _was_under_way(clause: Clause, added: list[Play]) -> bool:
    """ "I was attacking his monster" tells of the attack in which the rest happened."""
    is_an_attack = len(added) == 1 and isinstance(added[0], Attacking)
    return is_an_attack and clause.verb is not None and clause.verb.form == ING


def _is_part_of(plays: list[Play], others: list[Play]) -> bool:
    """What is done by battle comes after the attack, in whatever order they are spoken of."""
    by_battle = [each for each in plays if isinstance(each, Moving) and each.cause is Cause.BATTLE]
    attacks = [each for each in others if isinstance(each, Attacking)]
    for attack, move in zip(attacks, by_battle, strict=False):
        attack.target = attack.target or (None if move.card is attack.attacker else move.card)
    return bool(attacks and by_battle)


def _is_over(clause: Clause, said: Said) -> bool:
    verb = clause.verb.value if clause.verb else ""
    if clause.peek("flag", "same_chain"):
        return False
    if said.time.is_earlier or (said.is_this_turn and (clause.is_past or verb == "set")):
        return True
    is_a_use = verb not in ("", "attack", "summon", "hit")
    return clause.is_past and is_a_use and (said.time.phase in _EARLY_PHASES or said.is_numbered)
