"""Activations, and what they answer or aim at."""

from dataclasses import replace
from functools import partial

from app.ask.grammar import states
from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import Test, can_act, is_in_play
from app.ask.grammar.phrases import ZONES, NotUnderstood, Noun, is_term
from app.ask.grammar.plays import attacking, deeds, summoning, wording
from app.ask.grammar.plays.reader import AIMED, Plays, costs, does, does_declare, replace_prep
from app.ask.staging.abilities import is_a_hand_trap, only_answers_links, own_triggers, summons_itself
from app.ask.staging.hints import activated, best_cues
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Hint,
    Moving,
    Play,
    Summoning,
    Thing,
    Time,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.effect import Effect
from app.effects.happening import Happening
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.situation import Seat

_MOST_USES = 6
_PUT_DOWN = ("play", "drop", "slam", "slap")


def use_card(reader: Plays) -> Play | None:
    clause, verb = reader.clause, reader.clause.verb
    assert verb
    if special := use_of_another_kind(reader):
        return special
    user, noun, on = parts_of_use(reader)
    play = Use(user, on=on, time=reader.time, is_chained=verb.value == "chain")
    play.is_set_off = verb.value == "trigger" or (
        noun is clause.subject and reader.is_asked and "can" not in clause.helpers
    )
    if noun and noun.hint:
        play.hint, user.hint = noun.hint, Hint() if user.hint is noun.hint else user.hint
    complete(reader, play)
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
    if first and ((first.aspect == "summon" and not first.card) or _is_a_monster_played(clause, first)):
        return summoning.read_summon(reader)
    is_a_name = clause.verb is not None and clause.verb.word == "card"
    if clause.is_passive and clause.subject and clause.subject.aspect == "summon" and not is_a_name:
        event_of(reader, clause.subject)
        return reader.story.plays.pop()
    if first and first.aspect == "attack" and not is_term(clause.verb, "verb", "chain"):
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
        if noun and noun.head == "it" and verb.value == "use" and (told := reader.story.uses_of(owner)):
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
    if noun.word == "his" and not noun.head and seat and not reader.story.is_tag:
        user.seat = seat
    if on:
        refs.mention(on)
    return user, noun, on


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
        return (
            thing.known is None and thing.is_monster and seat is not None and thing.seat == seat and not hint
        )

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
            can_act,
        ]
    )


def complete(reader: Plays, play: Use) -> None:
    """Everything else that the clause says of an activation."""
    clause, refs, user = reader.clause, reader.refs, play.card
    is_chain = clause.verb is not None and clause.verb.value == "chain"
    is_in_one_chain = clause.take("flag", "same_chain") is not None
    play.is_chained |= bool(clause.take("flag", "chained")) or is_in_one_chain
    play.is_chained |= refs.is_in_one_chain and clause.peek("flag", "again") is not None
    refs.is_in_one_chain |= is_in_one_chain
    if clause.take("flag", "again"):
        repeat_use(reader, play)
    if (link := clause.take("link")) and link.value != "1":
        play.is_chained = True
        links_below(reader, int(link.value))
    clause.take("flag", "once"), clause.take("flag", "directly")
    if play.time.is_earlier and clause.subject and "materials" in clause.subject.figures and user.materials:
        user.materials = _left_after_detaching(user, play.hint)
    if play.time.is_earlier and (times := clause.take_noun("", test=_is_a_bare_count)):
        further = range(min(times.count or 1, _MOST_USES) - 1)
        reader.later += [Use(user, hint=play.hint, time=play.time, is_later=True) for _ in further]
    play.hint.is_quick |= clause.take("quality", "quick") is not None
    if answered := clause.take_noun("response") or clause.take_noun(*(("to",) if is_chain else ())):
        _answer(reader, play, answered)
    if victim := clause.take_player("", "on", "against", "to", "at", "response", "vs"):
        seat = refs.seat(victim.owner)
        user.seat = user.seat or (seat and across(seat))
    if not reader.is_asked and (helped := clause.take_player("for")):
        user.seat = user.seat or refs.seat(helped.owner)
    if does_declare(user) and (declared := clause.take_noun("on", "for", test=_is_only_a_kind)):
        play.declares = declared.traits[0].value
    aimed = clause.take_nouns(*AIMED, "to", "over", "in")
    if aimed[1:] and aimed[0].card and aimed[-1].aspect == "effect" and not aimed[-1].head:
        aimed[0].aspect, aimed[0].hint = "effect", aimed.pop().hint  # "on Aluber on the search"
    if aimed:
        play.on = aimed_at(reader, aimed[0], play)
        play.more_targets = [refs.bind(each) for each in aimed[1:]]
        _as_a_battle(reader, play, aimed[-1])
    if play.on and play.on.known and does_declare(user) and does(user, Act.NEGATE):
        play.declares = play.declares or play.on.known.card.name
    if zone := clause.take_zone("on", "against", "at", "into"):
        play.on = play.on or all_in(reader, zone, user)
    if play.on and does(user, Act.SWITCH) and clause.take("position"):
        play.hint.acts.append(Act.SWITCH)
    if origin := clause.take_zone("from", "in"):
        used_from(reader, play, origin)
    for extra in clause.take_nouns(
        "for", "with", test=lambda noun: noun.head in ("", "it") and bool(noun.aspect)
    ):
        play.hint = play.hint or extra.hint
    if found := clause.take_noun("for", test=lambda noun: noun.is_thing and not noun.aspect):
        if act := next((each for each in (Act.SUMMON, Act.SEARCH, Act.SEND) if does(user, each)), None):
            wording.acted_on(reader, play, act, found)
        else:
            play.on = aimed_at(reader, found, play)
    for means in clause.take_nouns(
        "with", test=lambda noun: noun.is_thing and bool(noun.owner) and not noun.card
    ):
        _used_with(reader, play, means)
    wording.read_details(reader, play)
    attacking.for_its_battle(reader, play)


def _answer(reader: Plays, play: Use, noun: Noun) -> None:
    aimed = next((each for each in reader.clause.nouns if each.prep in AIMED and each.is_thing), None)
    if noun.owner == "its" and not noun.head and aimed and aimed.start < noun.start:
        noun.thing = reader.refs.bind(aimed)  # "on Stratos, in response to its effect"
    elif noun.word in ("his", "her", "its") and not noun.head and play.on and play.on.is_monster:
        noun.thing, noun.owner = play.on, ""
    if noun.card and not (noun.aspect or activated(noun.card)) and does(play.card, Act.TARGET):
        play.on = reader.refs.bind(noun)  # It has nothing to chain to, so it is the target.
    else:
        play.answers, play.is_chained = event_of(reader, noun), True


def _left_after_detaching(user: Thing, hint: Hint) -> int | None:
    """In "Zeus with 3 materials used its effect", the count is the one from before."""
    cues = best_cues(user.known, hint).cues if user.known else []
    amounts = [
        it.amount.value for cue in cues[:1] for it in cue.effect.costs if it.verb is Verb.DETACH and it.amount
    ]
    return user.materials and (
        user.materials - sum(amounts) if user.materials >= sum(amounts) else user.materials
    )


def _is_only_a_kind(noun: Noun) -> bool:
    return noun.head in ("one", "monster") and len(noun.traits) == 1 and not (noun.dets or noun.owner)


def _is_a_bare_count(noun: Noun) -> bool:
    return noun.head == "one" and noun.count is not None and not (noun.traits or noun.dets)


def _as_a_battle(reader: Plays, play: Use, last: Noun) -> None:
    """In "I use it on my 1800 against his 2400", the two monsters are battling."""
    pair = [each for each in (play.on, *play.more_targets) if each and each.is_monster]
    if len(pair) == 2 and last.prep in ("against", "vs", "into") and not reader.story.attack:
        reader.story.plays.append(Attacking(pair[0], pair[1]))
        play.more_targets = []


def _used_with(reader: Plays, play: Use, noun: Noun) -> None:
    """One's own card pays the cost, if there is such a cost. Any other is what the effect acts on."""
    thing = reader.refs.bind(noun, is_in_play)
    act = next((each for each in (Act.TRIBUTE, Act.SEND, Act.BANISH) if costs(play.card, each)), None)
    if act and thing.seat == (play.card.seat or ASKER):
        play.paid.append((act, thing))
    elif play.on is None:
        play.on = thing
    else:
        play.more_targets.append(thing)


def _is_a_monster_played(clause: Clause, noun: Noun) -> bool:
    """To "play" or "drop" a monster is to summon it, unless it is used from the hand."""
    if noun.aspect or clause.verb is None or not clause.verb.word.startswith(_PUT_DOWN):
        return False
    if noun.card is None:
        return noun.head == "monster"
    return noun.card.card.is_monster and all(Zone.HAND not in each.zones for each in activated(noun.card))


def links_below(reader: Plays, number: int) -> None:
    """A link whose number is given, with none told beneath it."""
    if number == 2 and not any(isinstance(each, Use) for each in reader.story.plays):
        reader.story.plays.append(
            Use(reader.refs.new(Thing(kind=CardKind.TRAP)), hint=Hint(acts=[Act.DRAW]), time=reader.time)
        )


def repeat_use(reader: Plays, play: Use) -> None:
    play.is_repeat, play.is_later = True, not play.is_chained
    spent = play.card
    if reader.story.uses_of(spent) and is_a_hand_trap(spent.known) and not spent.is_placed:
        play.card = reader.refs.new(Thing(spent.known, spent.seat))
    if not any(isinstance(each, Use) and each.card.known is play.card.known for each in reader.story.plays):
        first = Thing(play.card.known, play.card.seat) if not is_in_play(play.card) else play.card
        reader.story.things += [first] if first is not play.card else []
        ago = max((each.time.turns_ago for each in reader.story.plays), default=0)
        reader.story.plays.append(Use(first, hint=play.hint, time=Time(turns_ago=ago, is_earlier=not ago)))


def all_in(reader: Plays, zone: Noun, user: Thing) -> Thing | None:
    seat = reader.refs.seat(zone.owner)
    if zone.traits or "no" in zone.dets:
        states.read_zone(reader.refs, zone, seat or across(user.seat or ASKER))
    return None


def used_from(reader: Plays, play: Use, origin: Noun) -> None:
    zone, on = ZONES[origin.zone], play.on
    is_of_the_target = on is not None and zone is not Zone.HAND and origin.start > reader.starts.get(on, 0)
    if on and is_of_the_target:
        on.hint.used_from = zone if on.means_effect else None
        reader.refs.locate(on, origin)
    elif zone is Zone.DECK:
        play.hint.zones.add(zone)
    elif play.time.is_earlier or play.time.turns_ago:
        play.hint.used_from = zone
    else:
        reader.refs.locate(play.card, origin)


def aimed_at(reader: Plays, noun: Noun, play: Use) -> Thing | None:
    known = play.card.known
    if noun.aspect:
        return event_of(reader, noun)
    effects = activated(known) if known else []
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
    if noun.head == "chain":
        return None
    thing = refs.bind(noun, reader.is_last_link)
    reader.starts[thing] = noun.start
    if noun.aspect != "summon" or not thing.is_monster:
        return thing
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
