"""What a clause says of an activation besides who makes it: its link, targets, zone and repeats."""

from app.ask.grammar import states
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import ZONES, Noun
from app.ask.grammar.plays import attacking, wording
from app.ask.grammar.plays.aims import aimed_at, event_of
from app.ask.grammar.plays.reader import AIMED, Plays, costs, does, does_declare
from app.ask.staging.abilities import is_a_hand_trap
from app.ask.staging.hints import activated, best_cues
from app.ask.staging.parts import cast_of
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Hint,
    Thing,
    Time,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind
from app.effects.terms import Zone
from app.effects.verb import Verb

_MOST_USES = 6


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
        if clause.take("flag", "same_battle") and is_in_play(user) and not reader.story.attack:
            refs.name_the_attacker(user)
    if (link := clause.take("link")) and link.value != "1":
        play.is_chained = True
        links_below(reader, int(link.value))
    clause.take("flag", "once"), clause.take("flag", "directly")
    if play.time.is_earlier and (times := clause.take_noun("", test=_is_a_bare_count)):
        further = range(min(times.count or 1, _MOST_USES) - 1)
        reader.later += [Use(user, hint=play.hint, time=play.time, is_later=True) for _ in further]
    if play.time.is_earlier and clause.subject and "materials" in clause.subject.figures:
        for _ in range(1 + play.is_repeat + len(reader.later)):
            user.materials = _left_after_detaching(user, play.hint)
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
    elif noun.word in ("his", "her", "its") and not noun.head and play.on:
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
    uses = [each for each in reader.story.plays if isinstance(each, Use)]
    answered = [it for each in uses for it in (each.answers, each.on) if it and is_a_hand_trap(it.known)]
    if all(it.known is not play.card.known for it in (*answered, *(each.card for each in uses))):
        first = Thing(play.card.known, play.card.seat) if not is_in_play(play.card) else play.card
        reader.story.things += [first] if first is not play.card else []
        ago = max((each.time.turns_ago for each in reader.story.plays), default=0)
        is_fresh = any(is_present(it) and cast_of(it)[:1] == [first] for it in reader.story.plays)
        is_fresh &= not play.is_chained
        time = (
            Time()
            if is_fresh or (play.is_chained and not reader.story.plays)
            else Time(turns_ago=ago, is_earlier=not ago)
        )
        reader.story.plays.append(
            Use(first, hint=play.hint, time=time, is_later=is_fresh, is_resolved=is_fresh)
        )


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
