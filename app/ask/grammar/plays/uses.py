"""Activations: which card is used, and by whom."""

from dataclasses import replace
from functools import partial

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import Test, can_act
from app.ask.grammar.phrases import NotUnderstood, Noun, is_term
from app.ask.grammar.plays import attacking, completing, deeds, summoning
from app.ask.grammar.plays.aims import event_of
from app.ask.grammar.plays.reader import Plays, does, replace_prep
from app.ask.staging.abilities import only_answers_links, own_triggers, summons_itself
from app.ask.staging.hints import activated
from app.ask.story import (
    ASKER,
    Act,
    Hint,
    Moving,
    Play,
    Summoning,
    Thing,
    Use,
    across,
)
from app.effects.terms import Party, Position, Zone
from app.engine.situation import Seat

_PUT_DOWN = ("play", "drop", "slam", "slap")


def use_card(reader: Plays) -> Play | None:
    clause, verb = reader.clause, reader.clause.verb
    assert verb
    if special := use_of_another_kind(reader):
        return special
    user, noun, on = parts_of_use(reader)
    play = Use(user, on=on, time=reader.time, is_chained=verb.value == "chain")
    if reader.is_asked and verb.word == "card" and reader.time.windows and _has_one_fast_effect(user):
        play.hint.is_quick = True  # To "Zeus" is to use the effect that it is known for.
    if reader.is_asked and verb.word.startswith(_PUT_DOWN) and user.zone is Zone.HAND and user.is_monster:
        play.hint.used_from = Zone.HAND
    play.is_set_off = verb.value == "trigger" or (
        noun is clause.subject and reader.is_asked and "can" not in clause.helpers
    )
    if noun and noun.hint:
        play.hint, user.hint = noun.hint, Hint() if user.hint is noun.hint else user.hint
    completing.complete(reader, play)
    is_anothers = reader.story.is_tag or bool(reader.is_asked and noun and noun.card and noun.owner)
    if reader.seat and user.seat and reader.seat != user.seat and is_anothers:
        play.by = reader.seat
    if is_its_own_summon(play, is_a_verb=verb.word.startswith(("card", *_PUT_DOWN))):
        return Summoning(user, materials=[play.on] if play.on else [], time=play.time)
    if (told := reader.open_use(user)) and (
        not (play.is_repeat or play.is_chained or (told.hint and play.hint and (told.hint != play.hint)))
    ):
        told.on, told.hint = told.on or play.on, told.hint or play.hint
        told.paid, told.declares = told.paid or play.paid, told.declares or play.declares
        return None
    for other in clause.take_nouns("", test=lambda noun: noun.card is not None):
        reader.later.append(Use(reader.refs.bind(other, seat=user.seat), time=reader.time, is_later=True))
    return play


def _has_one_fast_effect(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known and thing.is_monster else []
    return len(effects) > 1 and sum(each.spell_speed > 1 for each in effects) == 1


def is_its_own_summon(play: Use, *, is_a_verb: bool) -> bool:
    """ "I Kaiju it", "Fenrir from the hand": all that such a monster can do from there is to be summoned."""
    known = play.card.known
    if known is None or play.hint or play.is_chained or not (is_a_verb or play.card.zone is Zone.HAND):
        return False
    has_a_way = any(Zone.HAND in each.zones for each in known.reading.procedures)
    is_aimed = play.on is not None and all(each.side is Party.YOU for each in known.reading.procedures)
    is_idle = all(Zone.HAND not in each.zones for each in activated(known))
    return has_a_way and is_idle and not is_aimed and not play.card.on_field


def use_of_another_kind(reader: Plays) -> Play | None:
    """ "Perform a summon", "use it as material", "play a monster"."""
    clause = reader.clause
    first = next((noun for noun in clause.nouns if not noun.prep), None)
    is_an_answer = is_term(clause.verb, "verb", "chain")
    if first and (
        (first.aspect == "summon" and not (first.card or is_an_answer)) or _is_a_monster_played(clause, first)
    ):
        return summoning.read_summon(reader)
    is_a_name = clause.verb is not None and clause.verb.word == "card"
    if clause.is_passive and clause.subject and clause.subject.aspect == "summon" and not is_a_name:
        event_of(reader, clause.subject)
        return reader.story.plays.pop()
    if first and first.aspect == "attack" and not is_an_answer:
        return attacking.read_attack(reader)
    if clause.peek("cause", "material"):
        if clause.verb and clause.verb.value == "trigger":
            raise NotUnderstood
        return deeds.read_deed(reader, Act.MATERIAL)
    is_a_cost = clause.peek("cause", "cost") or any(noun.aspect == "cost" for noun in clause.nouns)
    if is_a_cost and (first or reader.is_passive):
        return deeds.read_deed(reader, Act.DISCARD)
    summons = [
        each for each in clause.details if each.lead == "to" and each.verb and each.verb.value == "summon"
    ]
    first = first or (clause.subject if clause.is_passive else None)
    if (
        first
        and summons
        and not first.aspect
        and (first.head in ("monster", "token") or len([each for each in clause.nouns if not each.prep]) > 1)
    ):
        return deeds.read_deed(reader, Act.MATERIAL)
    return None


def parts_of_use(reader: Plays) -> tuple[Thing, Noun | None, Thing | None]:
    clause, refs, verb = reader.clause, reader.refs, reader.clause.verb
    assert verb
    subject, on = clause.subject, None
    if subject and subject.head in ("figure", "zone"):
        raise NotUnderstood
    noun = clause.take_noun("")
    if verb.value == "chain" and not reader.is_passive and (other := clause.take_noun("with", "by")):
        clause.rest += [replace_prep(noun, "to")] if noun else []
        noun = other
    seat = reader.seat
    if reader.is_passive and verb.word == "card":
        on = reader.subject_thing(reader.is_last_link)
        seat = across(reader.seat or (on and on.seat) or ASKER) if reader.seat or not on or on.seat else None
        if on and subject and subject.aspect:
            on = event_of(reader, subject)
    elif reader.is_passive and subject and subject.aspect == "attack" and verb.value == "chain":
        clause.rest.append(replace_prep(subject, "to"))
        noun = clause.take_noun("with", "by")
    elif (
        reader.is_passive
        and subject
        and subject.is_thing
        and verb.value == "chain"
        and (clause.take("prep", "to") or verb.word == "answered")
    ):
        answered = refs.bind(subject)
        user = refs.bind(noun, can_act) if (noun := clause.take_noun("with", "by")) else refs.new(Thing())
        if _only_the_other_can_respond(user, answered):  # "Baronne ate my Raigeki"
            user, answered, noun = answered, user, subject
        clause.rest.append(Noun(0, 0, "to", "it", thing=answered))
        return user, noun, None
    elif subject and subject.is_thing:
        owner = refs.bind(subject, *likely_users(reader, subject.hint or (noun.hint if noun else Hint())))
        if noun and noun.head == "it" and verb.value == "use" and (told := _uses_of_any_copy(reader, owner)):
            noun.thing, noun.hint = owner, replace(told[-1].hint, words=[])  # its effect, as before
        elif noun and noun.aspect and not noun.head:
            noun.thing = owner
        elif noun and verb.value == "chain":
            clause.rest.append(replace_prep(noun, "to"))
            noun = None
        noun, seat = noun or subject, seat or owner.seat
        if by := clause.take_player("by"):
            seat = reader.seat = refs.seat(by.owner)
    if noun is None and verb.value == "chain" and (held := refs.last(reader.is_held)):
        return refs.mention(held), None, None
    if noun is None:
        if verb.value != "chain" and not (found := refs.last(can_act)):
            raise NotUnderstood
        return (refs.new(Thing(seat=seat)) if verb.value == "chain" else found), None, None  # type: ignore[return-value]
    if noun.head == "it" and noun.word == "that" and not refs.recent:
        raise NotUnderstood
    noun.dets |= {"fresh"} if verb.word == "card" and not reader.time.turns_ago else set()
    is_theirs = noun.head in ("it", "") or (noun.word == "his" and noun.aspect and not noun.head)
    just_played = [partial(_was_just_set_off, reader, seat)] if noun.aspect else []
    user = refs.bind(
        noun, *just_played, *likely_users(reader, noun.hint, seat), seat=None if is_theirs else seat
    )
    user.seat = user.seat or seat
    user.means_effect |= user.known is None and user.is_monster and verb.word.startswith("activ")
    if noun.word == "his" and not noun.head and seat and not reader.story.is_tag:
        user.seat = seat
    if on:
        refs.mention(on)
    return user, noun, on


def _uses_of_any_copy(reader: Plays, thing: Thing) -> list[Use]:
    copies = (each for each in reader.story.things if each.known and each.known is thing.known)
    return reader.story.uses_of(thing) or [use for each in copies for use in reader.story.uses_of(each)]


def _only_the_other_can_respond(thing: Thing, other: Thing) -> bool:
    is_slow = thing.known is not None and all(each.spell_speed < 2 for each in activated(thing.known))
    return is_slow and other.known is not None and only_answers_links(other.known)


def _was_just_set_off(reader: Plays, seat: Seat | None, thing: Thing) -> bool:
    """In "he summons Stratos, effect", the effect is that of Stratos."""
    last = reader.story.plays[-1] if reader.story.plays else None
    is_its_turn = isinstance(last, Summoning | Moving) and last.card is thing and seat in (None, thing.seat)
    return is_its_turn and thing.known is not None and bool(own_triggers(thing.known))


def likely_users(reader: Plays, hint: Hint, seat: Seat | None = None) -> list[Test]:
    seat = seat or reader.seat

    def is_theirs(thing: Thing) -> bool:
        return can_act(thing) and seat in (None, thing.seat) and all(does(thing, act) for act in hint.acts)

    def is_unused(thing: Thing) -> bool:
        return is_theirs(thing) and not reader.story.uses_of(thing)

    def is_unclaimed(thing: Thing) -> bool:
        return can_act(thing) and thing.seat is None and not reader.story.uses_of(thing)

    def is_at_hand(thing: Thing) -> bool:
        is_free = is_unused(thing) or (is_unclaimed(thing) and not hint)
        return is_free and (thing.zone is Zone.HAND or thing.position is Position.SET)

    def is_the_topic(thing: Thing) -> bool:
        """In "my monster has 3000 ATK, can it activate its effect?"."""
        subject, is_unnamed = reader.clause.subject, thing.known is None and thing.is_monster
        is_the_last = is_unnamed and reader.refs.recent[-1] is thing and not hint
        return is_the_last and subject is not None and subject.head == "it" and not reader.is_passive

    def is_proposed(thing: Thing) -> bool:
        """In "Ogre on Dante, can I chain it?"."""
        return (
            reader.is_asked and reader.is_last_link(thing) and reader.story.plays[-1] in reader.refs.proposed
        )

    def is_their_monster(thing: Thing) -> bool:
        is_unnamed = thing.known is None and thing.is_monster
        return is_unnamed and seat is not None and thing.seat == seat and not hint.acts

    def is_their_set_card(thing: Thing) -> bool:
        return thing.position is Position.SET and not thing.is_monster and thing.seat == (seat or ASKER)

    is_again = reader.clause.peek("flag", "again") is not None
    return (
        [is_theirs, can_act]
        if is_again
        else [
            is_the_topic,
            is_at_hand,
            is_unused,
            is_unclaimed,
            is_proposed,
            is_their_monster,
            is_theirs,
            is_their_set_card,
            can_act,
        ]
    )


def take_from_the_hand(clause: Clause, noun: Noun) -> None:
    """A monster that is to be "dropped" is in the hand, and so is no copy that has been used."""
    effects = activated(noun.card) if noun.card and noun.card.card.is_monster else []
    is_put_down = clause.verb is not None and clause.verb.word.startswith(_PUT_DOWN)
    if is_put_down and any(summons_itself(it) and Zone.HAND in it.zones for it in effects) and not noun.place:
        noun.dets.add("a")
        noun.place = Noun(noun.start, noun.end, head="zone", zone=Zone.HAND)


def _is_a_monster_played(clause: Clause, noun: Noun) -> bool:
    """To "play" or "drop" a monster is to summon it, unless it is used from the hand."""
    if noun.aspect or clause.verb is None or not clause.verb.word.startswith(_PUT_DOWN):
        return False
    if noun.card is None:
        return noun.head == "monster"
    return noun.card.card.is_monster and all(Zone.HAND not in each.zones for each in activated(noun.card))
