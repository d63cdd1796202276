"""Declaring, resolving, negating, flipping, Setting and equipping."""

from dataclasses import replace

from app.ask.grammar.doubts import Matter
from app.ask.grammar.fitting import anything, is_in_play
from app.ask.grammar.lexicon import ING, Term
from app.ask.grammar.phrases import NotUnderstood, Noun
from app.ask.grammar.plays import aims, attacking, completing, deeds, uses, wording
from app.ask.grammar.plays.reader import (
    Plays,
    does,
    does_declare,
)
from app.ask.staging.abilities import gets_in_the_way
from app.ask.story import (
    OPPONENT,
    Act,
    Hint,
    Play,
    Replaying,
    Summoning,
    Thing,
    Time,
    Use,
    across,
)
from app.cards.model import CardKind, Tag
from app.effects.terms import Phase, Position, SummonMethod, Zone
from app.engine.situation import Negated


def declare(reader: Plays) -> Play | None:
    means = reader.clause.take_noun("with", "for")
    user = (
        reader.refs.bind(means, does_declare, seat=reader.seat)
        if means
        else reader.subject_thing(does_declare)
    )
    user = user or reader.refs.last(does_declare)
    if user is None:
        raise NotUnderstood
    told = reader.story.uses_of(user)
    play = told[-1] if told else Use(user, time=reader.time)
    wording.read_declared(reader, play, reader.clause)
    completing.complete(reader, play)
    return None if told else play


def choose(reader: Plays) -> Play | None:
    is_replayed = any(isinstance(each, Replaying) for each in reader.story.plays)
    if reader.story.attack and (is_replayed or reader.clause.peek("replay")):
        return attacking.replay_choice(reader)
    return declare(reader) if reader.refs.last(does_declare) else deeds.read_deed(reader, Act.TARGET)


def resolve(reader: Plays) -> Play | None:
    clause = reader.clause
    if clause.subject and clause.subject.head == "chain":
        for play in reader.story.plays[-1:]:
            if isinstance(play, Use):
                play.is_resolved = True
        return None
    noun = clause.take_noun("") or clause.subject
    if noun is None or not noun.is_thing:
        raise NotUnderstood
    if noun.aspect and not noun.head and noun is not clause.subject:
        noun.thing = reader.subject_thing()  # "Dweller resolved its effect"
    if noun.aspect in ("attack", "summon"):
        aims.event_of(reader, noun)
    last = reader.story.plays[-1] if reader.story.plays else None
    if isinstance(last, Summoning) and (
        noun.aspect == "summon" or (noun.head == "it" and not last.card.known)
    ):
        last.has_succeeded = True
        return None
    if noun.aspect in ("attack", "summon"):
        return None
    if noun is not clause.subject and noun.aspect and not noun.head and (owner := reader.subject_thing()):
        noun.thing = owner  # "it resolved its effect"
    thing = reader.refs.bind(noun, lambda thing: bool(reader.story.uses_of(thing)), seat=reader.seat)
    told = reader.story.uses_of(thing)
    if clause.lead == "while" and clause.verb and clause.verb.form == ING:
        raise NotUnderstood  # No board can stop halfway through a resolution.
    if clause.lead == "before" and not clause.is_past:
        return None if told else Use(thing, hint=noun.hint, time=reader.time)
    if told and not reader.is_asked:
        last = next(play for play in reversed(reader.story.plays) if isinstance(play, Use))
        last.is_resolved = True
        return None
    play = Use(thing, hint=noun.hint, time=reader.time, is_resolved=not reader.is_asked)
    completing.complete(reader, play)
    if (
        not reader.story.plays
        and not reader.is_asked
        and not play.on
        and clause.lead not in ("when", "if")
        and (clause.is_past or reader.is_passive)
    ):
        play.time = replace(play.time, is_earlier=not play.time.turns_ago)
    return play


def negate(reader: Plays) -> Play | None:
    clause, refs = reader.clause, reader.refs
    noun = (
        clause.subject
        if reader.is_passive
        else next((each for each in clause.nouns if not each.prep and each.is_thing), None)
    )
    has_agent = any(each.prep in ("with", "by") and each.is_thing for each in clause.nouns)
    has_agent |= not reader.is_passive and clause.subject is not None and clause.subject.is_thing
    if not has_agent and not reader.is_passive and deeds.agent_of_player(reader, Act.NEGATE):
        has_agent = True
    if noun and _is_a_standing_negation(reader, noun):
        return None
    if has_agent or noun is None:
        return deeds.any_deed(reader)
    clause.take_noun(""), clause.take_player("by"), clause.take("cause", "effect")
    if noun.aspect == "attack":
        return _attack_negated(reader, noun)
    if noun.aspect == "summon" and reader.is_passive:
        aims.event_of(reader, noun)
        negator = refs.new(Thing(kind=CardKind.TRAP, tags=frozenset({Tag.COUNTER})))
        refs.background.add(negator)
        return Use(
            negator, hint=Hint(acts=[Act.NEGATE], after=[Act.SUMMON]), is_resolved=True, time=reader.time
        )
    thing = refs.bind(noun, reader.is_last_link)
    told = reader.story.uses_of(thing)
    if (is_in_play(thing) or thing.position is Position.FACE_UP) and not told and noun.aspect != "activation":
        thing.is_negated = thing.on_field = True
        return None
    if noun.aspect not in ("activation", "effect", ""):
        raise NotUnderstood
    what = Negated(noun.aspect) if noun.aspect else refs.doubts.among(tuple(Negated), Matter.NEGATION, thing)
    play = told[-1] if told else Use(thing, time=replace(reader.time, is_earlier=True))
    play.negated = what
    return None if told else play


def _attack_negated(reader: Plays, noun: Noun) -> Play:
    """By some Trap of the defending player's."""
    if reader.is_asked or reader.time.turns_ago:
        raise NotUnderstood
    attacker = reader.refs.attack_of(noun).attacker
    attacker.seat = attacker.seat or across(reader.seat or OPPONENT)
    negator = Thing(seat=across(attacker.seat), kind=CardKind.TRAP)
    reader.story.things.append(negator)
    return Use(
        negator,
        hint=Hint(acts=[Act.NEGATE], after=[Act.ATTACK]),
        is_resolved=True,
        time=Time(phase=Phase.BATTLE),
    )


def _is_a_standing_negation(reader: Plays, noun: Noun) -> bool:
    """ "Imperial Order is negated by Jinzo": both are face-up, and nothing is activated."""
    clause = reader.clause
    agent = (
        next((each for each in clause.nouns if each.prep == "by"), None)
        if reader.is_passive
        else clause.subject
    )
    if agent is None or agent.card is None or does(Thing(agent.card), Act.NEGATE) or reader.is_asked:
        return False
    if not gets_in_the_way(agent.card):
        return False
    clause.rest = [each for each in clause.rest if each is not agent and each is not noun]
    victim = reader.refs.bind(noun)
    victim.on_field |= not reader.story.uses_of(victim) and not victim.is_placed
    reader.refs.bind(agent).on_field = True
    return True


def flip(reader: Plays) -> Play | None:
    clause = reader.clause
    if not any(each.is_thing for each in (*clause.subjects, *clause.nouns)):
        clause.rest.insert(0, Noun(0, 0, head="it"))
    noun = (
        clause.subject
        if clause.subject
        and clause.subject.is_thing
        and not any(each.is_thing and not each.prep for each in clause.nouns)
        else next((each for each in clause.nouns if not each.prep), None)
    )
    is_back_row = noun is not None and (
        noun.head in ("spell", "trap", "backrow") or bool(noun.card and not noun.card.card.is_monster)
    )
    if noun and noun.head == "it":
        last = reader.refs.last(lambda thing: thing.position is Position.SET, anything)
        is_back_row = last is not None and not last.is_monster
    is_turned_down = clause.peek("position", "set") or (
        noun
        and noun is not clause.subject
        and noun.traits[-1:]
        and noun.traits[-1].value == "set"
        and noun.traits[-1].start > noun.start + 3
        and noun.traits[-1].end == noun.end
    )
    if is_back_row and not is_turned_down:
        clause.take("position", "face_up")
        if noun and noun.card and noun.card.reading.permissions and not (reader.is_asked or noun.traits):
            noun.traits.append(Term("position", "set"))  # and so not from the hand, as it might have been
        return uses.use_card(reader)
    if is_turned_down and noun:
        noun.traits = [each for each in noun.traits if each.value != "set"]
        clause.take("position", "set")
        return deeds.read_deed(reader, Act.SET)
    return deeds.read_deed(reader, Act.FLIP)


def set_card(reader: Plays) -> Play | None:
    clause, refs = reader.clause, reader.refs
    subject = clause.subject
    has_agent = any(each.prep in ("by", "with") and each.card for each in clause.nouns)
    if has_agent or (subject and subject.is_thing and not reader.is_passive):
        return deeds.any_deed(reader)
    nouns = clause.subjects if reader.is_passive else clause.take_nouns("")
    clause.take("position"), clause.take("prep", "in"), clause.take_zone("on", "in", "from")
    is_this_turn = reader.time.is_earlier or (
        not reader.time.turns_ago and not reader.is_passive and not clause.is_past
    )
    things = []
    for noun in nouns:
        if noun.head == "one" and "both" in noun.dets:
            spoken_of = refs.recent or [refs.bind(each) for each in refs.names_ahead]
            things += [each for each in spoken_of if not each.is_monster]
        else:
            things.append(refs.bind(noun, lambda thing: not thing.is_monster, seat=reader.seat))
    if reader.is_asked:
        if len(things) != 1 or not things[0].is_monster:
            raise NotUnderstood
        return Summoning(things[0], SummonMethod.NORMAL, position=Position.SET, time=reader.time)
    if not things:
        raise NotUnderstood
    is_told_as_it_happens = not reader.is_passive and is_this_turn
    if len(things) == 1 and things[0].is_monster and is_told_as_it_happens:
        return Summoning(things[0], SummonMethod.NORMAL, position=Position.SET, time=reader.time)
    for thing in things:
        thing.zone, thing.position, thing.arrived_this_turn = None, Position.SET, is_this_turn
        refs.just_set |= set() if reader.time.is_earlier else {thing}
        for use in reader.story.uses_of(thing):
            use.hint.used_from = Zone.SPELL_TRAP if use.time.turns_ago or use.time.is_earlier else None
            thing.arrived_this_turn &= not use.hint.used_from
    return None


def read_equip(reader: Plays) -> Play | None:
    clause = reader.clause
    nouns = [each for each in clause.subjects if each.is_thing] + clause.take_nouns(
        "", "to", "with", "on", "by"
    )
    things = [reader.refs.bind(noun, is_in_play) for noun in nouns]
    if len(things) != 2:
        raise NotUnderstood
    equip, monster = sorted(things, key=lambda thing: thing.is_monster)
    equip.seat = equip.seat or reader.seat or monster.seat
    if reader.is_asked:
        return Use(equip, on=monster, time=reader.time)
    equip.tied_to, equip.position = monster, Position.FACE_UP
    if equip.is_monster:
        equip.zone, equip.seat = Zone.SPELL_TRAP, monster.seat or equip.seat
    return None
