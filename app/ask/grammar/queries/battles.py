"""Replays, attacks, and what happens."""

from dataclasses import replace

from app.ask.grammar.doubts import Matter
from app.ask.grammar.phrases import NotUnderstood, Noun
from app.ask.grammar.plays import attacking, completing
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries.asker import Asking
from app.ask.staging.abilities import does as has_step
from app.ask.staging.abilities import own_triggers
from app.ask.story import (
    ASKER,
    OPPONENT,
    PARTNER,
    Act,
    Allowed,
    Attacking,
    AttackQuery,
    Basic,
    Happens,
    Hint,
    Moving,
    Query,
    Reaches,
    Replaying,
    Thing,
    Use,
    WhatHappens,
    across,
)
from app.cards.model import CardKind, Tag
from app.effects.happening import Cause
from app.effects.terms import Phase, Window
from app.effects.verb import Verb


def what_happens(asking: Asking) -> Query:
    clause = asking.clause
    if noun := clause.take_noun("to", "with"):
        asking.refs.bind(noun)
    things = [
        asking.refs.bind(each) for each in (*clause.subjects, *clause.take_nouns("", "to")) if each.is_thing
    ]
    if len(things) == 2 and not asking.story.plays and all(each.is_monster for each in things):
        asking.story.plays.append(Attacking(things[0], things[1]))
    return WhatHappens()


def _is_of_the_attack(noun: Noun) -> bool:
    return noun.aspect == "attack" or noun.head in ("player", "attacker")


def ask_replay(asking: Asking) -> Query | None:
    clause, subject = asking.clause, asking.clause.subject
    verb = clause.verb.value if clause.verb else ""
    if verb == "count_as_declaring" and any(isinstance(each, Replaying) for each in asking.story.plays):
        return Basic("replay.not-declaration", False)
    if clause.peek("replay") is None or (
        verb in ("use", "chain", "switch", "attack", "cancel", "retarget")
        and not clause.peek("prep", "without", "with")
    ):
        return None
    clause.take("replay")
    is_without = bool(
        clause.take("prep", "without")
        or clause.take("det", "no")
        or (subject and subject.head == "one" and subject.dets == {"no"})
        or clause.take_noun("with", "", test=lambda noun: noun.dets == {"no"})
    )
    clause.take("det", "a", "the"), clause.take("prep", "with", "as")
    for noun in clause.take_nouns("", "for", "of", "on", "with", test=_is_of_the_attack):
        if noun.aspect == "attack":
            asking.refs.attack_of(noun)
    if subject and subject.card:
        asking.refs.attack()
        if not asking.story.uses_of(thing := asking.refs.bind(subject)):
            play = Use(thing, time=asking.time)
            completing.complete(asking.plays, play)
            asking.story.plays.append(play)
    asking.refs.attack(asking.seat if verb in ("get", "have") else None)
    _doubt_whose_left(asking)
    if is_without and verb == "resolve":
        return AttackQuery.GOES_ON_UNCHANGED
    if is_without:
        asking.reverse()
    return AttackQuery.REPLAY


def _doubt_whose_left(asking: Asking) -> None:
    """A replay turns on which side lost a card."""
    for play in asking.present_plays:
        if isinstance(play, Moving) and not (play.card.seat or play.card.card_kind):
            play.card.seat = asking.refs.doubts.among((OPPONENT, ASKER), Matter.OWNER, play.card)


def retargets(asking: Asking) -> Query:
    clause = asking.clause
    if clause.is_passive and asking.verb == "cancel" and not asking.can:
        asking.reverse()
        return AttackQuery.GOES_ON
    clause.take_nouns("", "to", "on", "with", test=_is_of_the_battle)
    clause.take("flag", "again"), clause.take("flag", "instead")
    attack = asking.refs.attack(asking.seat)
    if asking.seat and attack.attacker.seat != asking.seat:
        raise NotUnderstood
    causes = [each for each in asking.story.plays if not isinstance(each, Replaying)]
    if len(causes) == 1 < len(asking.story.plays) and not any(each.known for each in asking.story.things):
        return Basic("replay.choices", True)
    asking.story.plays = causes if len(causes) > 1 else asking.story.plays
    return AttackQuery.REPLAY


def is_about_own_attack(asking: Asking) -> bool:
    """To "stop" one's own attack, by no card, is to call it off."""
    attack, nouns = asking.story.attack, asking.clause.nouns
    is_own = attack is not None and asking.seat is not None and attack.attacker.seat == asking.seat
    return is_own and asking.can and [noun.aspect for noun in nouns] == ["attack"]


def is_another_blow(asking: Asking) -> bool:
    """The attacking player would "hit" a monster, with no card to do it by."""
    attack = asking.story.attack
    is_replayed = any(isinstance(each, Replaying) for each in asking.story.plays)
    seats = (asking.seat, None) if is_replayed else (asking.seat,)
    is_own = attack is not None and asking.seat is not None and attack.attacker.seat in seats
    return is_own and not any(
        noun.prep in ("with", "by") or noun.head == "it" for noun in asking.clause.nouns
    )


def deals_damage(asking: Asking, noun: Noun) -> Query:
    """ "Does my direct attack deal 3000?". An attack that was not told comes after its player's plays."""
    story, clause, is_new = asking.story, asking.clause, asking.story.attack is None
    if not is_new and ((noun.ordinal or 1) > 1 or "another" in noun.dets):
        story.plays.append(Attacking(asking.refs.new(Thing(kind=CardKind.MONSTER)), is_later=True))
    attack = asking.refs.attack_of(noun)
    seat = attack.attacker.seat = attack.attacker.seat or ASKER
    if is_new and all(each.card.seat == seat for each in story.plays if isinstance(each, Use)):
        story.plays.sort(key=lambda play: play is attack)
    figure = clause.take_noun("", test=lambda noun: noun.head == "figure")
    clause.take_player("", "to")
    if figure and "no" in figure.dets:
        asking.reverse()
    return Happens(Act.DAMAGE, across(seat), cause=Cause.BATTLE, amount=figure.count if figure else None)


def _is_of_the_battle(noun: Noun) -> bool:
    return noun.is_thing and not noun.card and noun.aspect in ("", "attack")


def _taken_monster(asking: Asking) -> None:
    """After a monster has changed sides, it is the "it" that would attack."""
    last = next(reversed(asking.story.plays), None)
    if isinstance(last, Use) and last.on and last.on.is_monster and does(last.card, Act.STEAL):
        pronouns = [*asking.clause.subjects, *(noun for noun in asking.clause.nouns if noun.prep == "with")]
        for noun in (each for each in pronouns if each.head == "it"):
            noun.thing = last.on


def _is_brought_out(asking: Asking, thing: Thing) -> bool:
    """A monster that a told effect brings out is not there when the attack is declared."""
    uses = (each for each in asking.present_plays if isinstance(each, Use))
    is_told = asking.refs.takes_part(thing) or thing.is_placed or thing.known is not None
    makers = (each for each in uses if does(each.card, Act.SUMMON))
    return not is_told and any(Tag.TOKEN in thing.tags or not each.on for each in makers)


def _for_a_second_attack(asking: Asking, thing: Thing) -> Use | None:
    """A monster that attacks again by an effect does so if the battle that was told triggers it."""
    effects = own_triggers(thing.known) if thing.known and not asking.story.uses_of(thing) else []
    effect = next((each for each in effects if has_step(each, Verb.ATTACK_AGAIN)), None)
    for play in asking.story.plays if effect else ():
        play.time = replace(play.time, is_earlier=False)
    return Use(thing, hint=Hint(label=effect.label), is_set_off=True) if effect else None


def ask_attack(asking: Asking) -> Query:
    told = asking.story.attack
    is_under_way = told is not None and not (told.time.is_earlier or told.time.turns_ago)
    replay = next((each for each in asking.story.plays if isinstance(each, Replaying)), None)
    is_again = asking.clause.peek("flag", "again") is not None
    is_counted = any(noun.count for noun in asking.clause.nouns if noun.prep == "with")
    is_in_the_replay = told is not None and asking.clause.take("replay") is not None
    _taken_monster(asking)
    if told and replay and not replay.cancels:
        told.attacker.seat = told.attacker.seat or asking.seat
    play = attacking.read_attack(asking.plays)
    assert isinstance(play, Attacking)
    if {asking.seat, play.attacker.seat} == {ASKER, PARTNER}:
        return Basic("tag.attack", False)
    if is_again and told and not told.time.turns_ago and (use := _for_a_second_attack(asking, play.attacker)):
        return Allowed(use, must_resolve=True)
    if "must" in asking.clause.helpers and replay:
        asking.reverse()  # Where there is a choice, no one attack is forced.
        return AttackQuery.REPLAY
    is_its_name = told is not None and told.attacker not in asking.refs.spoken and play.attacker.known
    if is_its_name and replay and not replay.cancels:
        asking.refs.name_the_attacker(play.attacker)
    if (
        told is None and is_counted and play.attacker.count > 1
    ):  # "With two monsters": the second attack is in question.
        play.attacker.count = 1
        first = asking.refs.new(replace(play.attacker))
        asking.story.plays.append(Attacking(first, is_direct=play.is_direct))
        return Allowed(play)
    if told is None or not is_under_way or play.attacker is not told.attacker or (replay and replay.cancels):
        return Allowed(play)
    is_disturbed = asking.story.plays[-1] is not told or asking.clause.peek("flag", "instead") is not None
    is_elsewhere = (play.target and play.target is not told.target) or (play.is_direct and not told.is_direct)
    if is_disturbed and (is_elsewhere or replay or is_in_the_replay or (is_again and not play.target)):
        if not (play.target or play.is_direct):
            return AttackQuery.REPLAY
        if play.target and _is_brought_out(asking, play.target):
            asking.story.things.remove(play.target)
            return AttackQuery.REPLAY
        if replay and not (replay.target or replay.is_direct):
            replay.chooses = False  # That choice is the one in question.
        return Allowed(Replaying(chooses=True, target=play.target, is_direct=play.is_direct))
    if is_again or (is_elsewhere and told.target):
        return Allowed(play)
    if asking.can and (play.target or play.is_direct):
        return AttackQuery.MAY_GO_ON
    return AttackQuery.GOES_ON_UNCHANGED if play.target or play.is_direct else AttackQuery.GOES_ON


def enters(asking: Asking) -> Query:
    entry = asking.clause.take("entry")
    if entry is None:
        raise NotUnderstood
    if entry.value in tuple(Window):
        asking.refs.attack()
        return Reaches(Window(entry.value))
    return Reaches(Phase(entry.value), asking.seat)
