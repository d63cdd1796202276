"""Attacks and replays."""

from dataclasses import replace
from functools import partial

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import NotUnderstood, Noun, is_term
from app.ask.grammar.plays import aims, completing, deeds
from app.ask.grammar.plays.reader import (
    AIMED,
    Plays,
    does,
    replace_prep,
)
from app.ask.grammar.referents import Referents, target_of
from app.ask.grammar.traits import attribute, figures_in, measure
from app.ask.staging.hints import activated
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Hint,
    Moving,
    Play,
    Replaying,
    Summoning,
    Thing,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.terms import Position, Zone
from app.engine.situation import Seat

_MUTUAL = ("battl", "fight", "fought", "crash", "clash")


def read_attack(reader: Plays) -> Play | None:
    clause, refs, verb = reader.clause, reader.refs, reader.clause.verb
    assert verb
    subject = clause.subject if clause.subject and clause.subject.is_thing else None
    if _is_the_new_choice(reader):
        return replay_choice(reader)
    is_direct = clause.take("flag", "directly") is not None
    is_over = clause.take("flag", "over") is not None
    clause.take("flag", "declaring"), clause.take("cause", "battle"), clause.take("flag", "once")
    own = clause.take_noun("", test=lambda noun: noun.aspect == "attack")
    is_direct |= bool(own and own.method == "direct") or bool(subject and subject.method == "direct")
    seat = reader.seat or (refs.seat(own.owner) if own and own.owner != "its" else None)
    if subject and subject.aspect == "attack":
        seat, subject = refs.seat(subject.owner), None
    if reader.is_passive:
        by, victim = clause.take_noun("by", "with"), subject
        is_direct |= victim is None and seat is not None
        if victim and victim.card:
            refs.bind(victim)
        if victim and (stance := clause.take("position")):
            attribute(refs, refs.bind(victim, is_in_play), stance)
        seat = across(seat) if seat else (refs.seat(who.owner) if (who := clause.take_player("by")) else None)
    else:
        by, victim = (
            subject or clause.take_noun("with"),
            clause.take_noun("", *AIMED, "to", "over", *(("with",) if subject else ())),
        )
        if by is None and victim and not victim.prep and (into := clause.take_noun("into", "at")):
            by, victim = victim, into
        if player := clause.take_player("", "on", "at", "to", "into", "against"):
            is_direct, seat = (
                is_direct or victim is None,
                across(refs.seat(player.owner) or ASKER),
            )
    if is_direct and victim and victim.prep == "over":  # It goes past that monster.
        clause.rest.append(replace_prep(victim, "past"))
        victim = None
    victim = victim or (own and target_of(own)) or (clause.subject and target_of(clause.subject))
    clause.take_noun("for", test=lambda noun: noun.head == "figure")
    is_again = clause.take("flag", "again") is not None
    told = reader.story.attack
    if victim and victim.head == "defender" and told is None:
        victim.head = "monster"  # It is this very attack that makes it so.
    if by and by.card and not by.card.card.is_monster and victim and victim.card:  # "RotA runs into Ash"
        return Use(refs.bind(victim), answers=refs.bind(by), is_chained=True, time=reader.time)
    attacker = refs.bind(by, partial(_is_on_the_attack, told), is_in_play, seat=seat) if by else None
    if attacker and attacker.known and not (attacker.is_monster or attacker.is_placed):
        raise NotUnderstood
    if attacker is None and told and not is_again and not reader.is_asked and not told.time.is_earlier:
        attacker = told.attacker
    attacker = attacker or any_attacker(reader, seat, victim)
    attacker.seat = attacker.seat or (None if refs.was_taken(attacker) else seat)
    for strength in clause.take_nouns("with", "at", test=_is_a_strength):
        measure(attacker, "atk", figures_in(strength)["atk"])
    if victim and victim.card and not is_in_play(Thing(victim.card)) and not reader.is_asked:
        trap = refs.bind(victim, seat=attacker.seat and across(attacker.seat))
        reader.later.append(Use(trap, time=reader.time))  # "it swings into Mirror Force"
        victim = None
    if victim and {"the", "another"} <= victim.dets and told:
        victim.thing = victim.thing or _newcomer(reader, told)
    target = refs.bind(victim, is_in_play, seat=attacker.seat and across(attacker.seat)) if victim else None
    if target := target or _other_of_a_pair(reader, attacker):
        target.kind = CardKind.MONSTER
        attacker.seat = attacker.seat or (target.seat and across(target.seat))
        one_of_several(reader, target, victim)
    if (
        told
        and target
        and verb.word.startswith(_MUTUAL)
        and told.attacker.seat == target.seat != attacker.seat
    ):
        attacker, target = target, attacker  # "To battle" does not say which of them attacks.
    for bystander in clause.take_nouns("past", "under"):
        refs.bind(bystander, seat=attacker.seat and across(attacker.seat)).on_field = True
    attacker.kind = CardKind.MONSTER
    attacker.is_stronger = True if is_over else attacker.is_stronger
    attacker.has_attacked |= is_again and not told
    if (
        told
        and not reader.is_asked
        and not is_again
        and not told.time.is_earlier
        and (told.attacker is attacker or told.attacker.known is None)
    ):
        told.attacker, told.target, told.is_direct = (
            attacker,
            target or told.target,
            is_direct or told.is_direct,
        )
        return None
    return Attacking(attacker, target, is_direct, time=reader.time)


def _is_a_strength(noun: Noun) -> bool:
    return set(noun.figures) == {"atk"} or (noun.head == "figure" and not noun.stat and bool(noun.count))


def _is_the_new_choice(reader: Plays) -> bool:
    """Once a replay has been told of, the attacking player's next attack is what they make of it."""
    last, told = next(reversed(reader.story.plays), None), reader.story.attack
    is_open = isinstance(last, Replaying) and not (last.cancels or last.target) and not reader.is_asked
    is_by_the_same = (
        told is not None and reader.seat is not None and told.attacker.seat in (None, reader.seat)
    )
    is_open &= not (reader.clause.is_past or reader.clause.lead == "because")
    return is_open and is_by_the_same and all(noun.prep != "with" for noun in reader.clause.nouns)


def _newcomer(reader: Plays, told: Attacking) -> Thing | None:
    """ "The new monster", which was summoned during the attack."""
    since = reader.story.plays[reader.story.plays.index(told) :]
    return next((each.card for each in reversed(since) if isinstance(each, Summoning)), None)


def _other_of_a_pair(reader: Plays, attacker: Thing) -> Thing | None:
    """In "two monsters with 1500 ATK battle", they battle each other."""
    verb = reader.clause.verb
    if attacker.count != 2 or attacker.known or verb is None or not verb.word.startswith(_MUTUAL):
        return None
    attacker.count, attacker.seat = 1, attacker.seat or ASKER
    return reader.refs.new(replace(attacker, seat=across(attacker.seat)))


def _is_on_the_attack(told: Attacking | None, thing: Thing) -> bool:
    """All the attacks of one turn are one player's."""
    if told is None or told.time.turns_ago or not is_in_play(thing):
        return False
    return thing is told.attacker or (thing.seat is not None and thing.seat == told.attacker.seat)


def one_of_several(reader: Plays, thing: Thing, noun: Noun | None) -> None:
    if noun and "of_several" in noun.dets and thing.known is None:
        reader.story.things.append(Thing(seat=thing.seat, kind=thing.kind, on_field=True))


def any_attacker(reader: Plays, seat: Seat | None, victim: Noun | None) -> Thing:
    seat = seat or (across(owner) if victim and (owner := reader.refs.seat(victim.owner)) else None)
    told = reader.story.attack
    if told and reader.is_asked and told.attacker.seat in (None, seat):
        return told.attacker
    own = reader.refs.last(
        lambda thing: (
            is_in_play(thing)
            and not (thing.is_another and told is None)
            and (thing.seat == seat or (thing.seat is None and bool(reader.story.uses_of(thing))))
            and thing.position in (None, Position.ATTACK, Position.FACE_UP)
        )
    )
    if own and seat and (victim is None or victim.head != "it"):
        return own
    attacker = Thing(seat=seat, kind=CardKind.MONSTER)
    reader.story.things.append(attacker)
    reader.refs.recent.insert(0, attacker)
    return attacker


def hit(reader: Plays, *, is_a_card: bool = False) -> Play | None:
    """With a card, it is used on the other; with a monster or nothing, it is an attack."""
    clause = reader.clause
    means = next((noun for noun in clause.nouns if noun.prep in ("with", "by") and noun.card), None)
    subject = clause.subject
    if means is None and subject and subject.card and not reader.is_passive:
        means = subject
    last = reader.story.plays[-1] if reader.story.plays else None
    is_of_the_last = subject is not None and subject.head == "it" and clause.lead != "while"
    if is_of_the_last and isinstance(last, Use) and not (last.card.is_monster or is_a_card):
        return deeds.read_deed(reader, Act.TARGET if does(last.card, Act.TARGET) else Act.REMOVE)
    is_a_blow = (
        means is None
        or clause.peek("flag", "directly")
        or (means.card and means.card.card.is_monster and is_in_play(Thing(means.card)))
    )
    if (is_a_blow and not is_a_card) or means is None:
        return read_attack(reader)
    clause.rest = [each for each in clause.rest if each is not means]
    user = reader.refs.bind(
        means, seat=(across(reader.seat) if reader.is_passive else reader.seat) if reader.seat else None
    )
    play = Use(user, time=reader.time)
    if victim := (subject if reader.is_passive and subject and subject.is_thing else clause.take_noun("")):
        play.on = aims.aimed_at(reader, victim, play)
    clause.take_player("")
    completing.complete(reader, play)
    return play


def for_its_battle(reader: Plays, play: Use) -> None:
    """To use a card that helps a battling monster "on" or "for" one is to say that it battles."""
    monster, known, story = play.on, play.card.known, reader.story
    if known is None or monster is None or not is_in_play(monster) or monster.means_effect or story.attack:
        return
    if monster.known is None and not (monster.attribute or monster.archetype):
        return  # Whether the card helps such a monster is in doubt, which `on` keeps in view.
    effects = [each for each in activated(known) if Zone.HAND in each.zones]
    if not effects or not all(each.timing.windows and not each.targets for each in effects):
        return
    seat = play.card.seat = monster.seat = monster.seat or play.card.seat or ASKER
    if story.now.turn in (None, seat):
        story.plays.append(Attacking(monster))
    else:
        story.plays.append(
            Attacking(reader.refs.new(Thing(seat=across(seat), kind=CardKind.MONSTER)), monster)
        )
    play.on = None


def note_replay(refs: Referents, clause: Clause) -> None:
    """ "There is a replay"."""
    subject = clause.subject
    clause.take_nouns("", test=lambda noun: noun.aspect == "attack")
    attack = refs.attack(refs.seat(subject.owner) if subject and subject.head == "player" else None)
    if subject and subject.card and is_in_play(Thing(subject.card)) and is_term(clause.verb, "verb", "get"):
        refs.name_the_attacker(refs.bind(subject))
    elif subject and subject.card and is_term(clause.verb, "verb", "cause", "trigger"):
        cause = refs.bind(subject, seat=attack.attacker.seat and across(attack.attacker.seat))
        refs.story.plays += [] if refs.takes_part(cause) else [Use(cause, time=refs.story.now)]
    moved = [each.card for each in refs.story.plays if isinstance(each, Moving)]
    if attack.attacker in moved and attack.target is None:  # An attacker that has gone gets no replay.
        attack.target, seat = attack.attacker, attack.attacker.seat
        attack.attacker = refs.new(Thing(seat=seat and across(seat), kind=CardKind.MONSTER))
    if not any(isinstance(each, Replaying) for each in refs.story.plays):
        refs.story.plays.append(Replaying(chooses=clause.lead == "after"))


def replay_choice(reader: Plays) -> Play | None:
    clause, verb = reader.clause, reader.clause.verb
    assert verb
    attack = reader.refs.attack(reader.seat)
    clause.take_noun(
        "", test=lambda noun: noun.aspect == "attack" or (noun.head == "it" and verb.value == "cancel")
    )
    clause.take_noun("on", "in", "with", test=lambda noun: noun.aspect == "attack")
    clause.take("replay"), clause.take("prep", "on", "in", "during"), clause.take("det", "a", "the")
    told = next((each for each in reader.story.plays if isinstance(each, Replaying)), None)
    play = told or Replaying(time=replace(reader.time, windows=()))
    play.cancels, play.chooses = verb.value == "cancel", verb.value != "cancel"
    play.is_direct = clause.take("flag", "directly") is not None
    target = clause.take_noun("", "to", "on", "into")
    if target and not play.cancels:
        defending = attack.attacker.seat and across(attack.attacker.seat)
        target.thing = target.thing or (reader.refs.product(is_in_play) if target.head == "it" else None)
        play.target = reader.refs.bind(target, is_in_play, seat=defending)

    if told and reader.is_asked:
        raise NotUnderstood
    return None if told else play


def take(reader: Plays) -> Play | None:
    """ "I take battle damage"."""
    clause = reader.clause
    if any(noun.is_thing and not noun.prep and not noun.aspect for noun in clause.nouns):
        return _take_a_card(reader)
    damage = clause.take_noun(
        "", test=lambda noun: noun.stat == "damage" or (noun.head == "figure" and not noun.stat)
    )
    if damage is None or reader.seat is None:
        raise NotUnderstood
    if damage.cause == "effect" or any(
        noun.card and does(Thing(noun.card), Act.DAMAGE) for noun in clause.nouns
    ):
        source = clause.take_noun("from", "by")
        card = reader.refs.bind(source) if source else reader.refs.new(Thing(kind=CardKind.SPELL))
        card.seat = card.seat or across(reader.seat)
        return Use(card, hint=Hint(acts=[Act.DAMAGE]), is_resolved=True, time=reader.time)
    clause.take("cause", "battle")
    attack = reader.refs.attack(across(reader.seat))
    attack.attacker.is_stronger = attack.attacker.seat != reader.seat
    if source := clause.take_noun("from", "by", test=lambda noun: noun.aspect == "attack"):
        attack.is_direct |= source.method == "direct"
    return None


def _take_a_card(reader: Plays) -> Play | None:
    """ "He takes it with Change of Heart", "I lose my monster"."""
    clause = reader.clause
    assert clause.verb
    if clause.verb.word.startswith("los"):
        for lost in (each for each in clause.nouns if each.is_thing and not each.prep):
            lost.owner = lost.owner or reader.seat or ""
        return deeds.read_deed(reader, Act.REMOVE)
    named = [Thing(noun.card) for noun in (*clause.subjects, *clause.nouns) if noun.card]
    means = [*named, *(play.card for play in reader.story.plays if isinstance(play, Use))]
    act = next((act for act in (Act.STEAL, Act.SEARCH) if any(does(each, act) for each in means)), Act.STEAL)
    return deeds.read_deed(reader, act)


def battle_damage(reader: Plays, dealer: Thing) -> Play | None:
    """ "It deals 400 battle damage"."""
    clause, told = reader.clause, reader.story.attack
    clause.take_nouns("", test=lambda noun: noun.head == "figure")
    clause.take("cause", "battle"), clause.take_player("", "to")
    is_direct = clause.take("flag", "directly") is not None
    dealer.is_stronger = True
    return None if told else Attacking(dealer, is_direct=is_direct, time=reader.time)
