"""Can it be done?"""

from dataclasses import replace

from app.ask.grammar.fitting import can_act, is_in_play
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import NotUnderstood, Noun
from app.ask.grammar.plays import completing, deeds, verbs
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries import battles, fates, qualities
from app.ask.grammar.queries.asker import Asking, aims_off_the_field, verb_term
from app.ask.staging.parts import cast_of
from app.ask.story import (
    ASKER,
    PARTNER,
    Act,
    Allowed,
    Fate,
    Has,
    Hint,
    Moving,
    Play,
    Quality,
    Query,
    Resolves,
    Story,
    Summoning,
    Thing,
    Use,
    is_present,
)
from app.cards.model import CardKind
from app.effects.terms import Position, SummonMethod, Zone


def as_allowed(asking: Asking, play: Play | None) -> Query:
    if play is None or asking.plays.later:
        raise NotUnderstood
    if isinstance(play, Moving):
        return Allowed(_as_a_play(asking, play))
    if isinstance(play, Use):
        return _use_allowed(asking, play)
    if isinstance(play, Summoning) and asking.seat == ASKER and play.card.seat == PARTNER:
        asking.story.now = replace(asking.story.now, turn=ASKER)  # It is the asker who would summon it.
    if isinstance(play, Summoning) and play.method is SummonMethod.FUSION and not play.card.known:
        asking.story.things.remove(play.card)
        spell = asking.refs.new(Thing(seat=play.card.seat, kind=CardKind.SPELL))
        return Allowed(Use(spell, hint=Hint(acts=[Act.SUMMON], zones={Zone.EXTRA}), time=play.time))
    return Allowed(play)


def _as_a_play(asking: Asking, move: Moving) -> Play:
    """What a player does by hand, for a summon, or by the one effect of theirs that does it."""
    if move.act is Act.FLIP and move.card.is_monster and move.position is not Position.SET:
        return Summoning(move.card, SummonMethod.FLIP, time=move.time)
    if move.act in (Act.SWITCH, Act.SET):
        return move
    if move.method and move.act in (Act.MATERIAL, Act.TRIBUTE):
        made = asking.refs.new(Thing(seat=asking.seat, kind=CardKind.MONSTER))
        return Summoning(made, move.method, [move.card], time=move.time)
    able = [each for each in asking.story.things if does(each, move.act) and each is not move.card]
    if len(able) != 1 or move.cause:
        raise NotUnderstood
    return Use(able[0], move.card, hint=Hint(acts=[move.act]), time=move.time)


def _use_allowed(asking: Asking, play: Use) -> Query:
    thing, story = play.card, asking.story
    is_a_blank_monster = thing.is_monster and not (thing.known or thing.means_effect or play.on)
    if is_a_blank_monster and play.hint.acts == [Act.SWITCH]:
        return Allowed(Moving(thing, Act.SWITCH, time=play.time))  # It is itself that would change position.
    if play.on is thing and Act.TARGET in play.hint.acts:
        raise NotUnderstood
    if story.plays and any(term.word == "too late" for term in asking.own_terms):
        play.is_set_off = True  # It is meant for what was told, and not for some later occasion.
    if told := _as_it_was_told(story, play):
        story.plays.remove(told)
        play.on, play.answers, play.hint = (
            play.on or told.on,
            play.answers or told.answers,
            play.hint or told.hint,
        )
        play.paid, play.is_chained = told.paid, play.is_chained or told.is_chained
    if not (thing.known or thing.kind or thing.tags or thing.means_effect or thing.position):
        return _with_anything(asking, play)
    is_the_only_copy = thing.known and all(it is thing or it.known is not thing.known for it in story.things)
    if (thing.count > 1 or (thing.is_another and is_the_only_copy)) and not story.uses_of(thing):
        thing.count = 1
        first = Thing(thing.known, thing.seat, thing.kind, thing.tags)
        story.things.append(first)
        story.plays.append(Use(first, hint=play.hint, time=play.time))
        play.is_repeat, play.is_later = True, not play.is_chained
    return Allowed(play)


def _as_it_was_told(story: Story, play: Use) -> Use | None:
    """In "I chain it. Can I use it?", the play in question is the one that was just told."""
    last = story.plays[-1] if story.plays else None
    if not isinstance(last, Use) or last.card is not play.card or not is_present(last):
        return None
    is_another = play.is_repeat or last.is_resolved or play.hint.acts or play.is_set_off
    return None if is_another else last


def _with_anything(asking: Asking, play: Use) -> Query:
    """ "Can he respond to it?" names no card, and so asks only whether its text lets anything respond."""
    others = [each for each in asking.story.things if each is not play.card]
    if not play.is_chained or len(others) != 1 or others[0].known is None or asking.time.windows:
        raise NotUnderstood
    return Has(others[0], Quality.OPEN_TO_RESPONSE)


def elliptical(asking: Asking, legal: str) -> Query:
    """ "Is that legal?", "is it live?", "can I?"."""
    clause, subject = asking.clause, asking.clause.subject
    if not asking.can:
        return fates.ends_up(asking) or qualities.ask_state(asking)
    if legal in ("dead", "yes") and (victim := _under_fire(asking)):
        asking.reverse()  # A monster is "dead" or "fine" by its fate, and any other card by its use.
        return Fate(victim, Act.REMOVE)
    clause.take("det", "a")
    if legal == "target":
        return _is_a_target(asking)
    if legal == "dead":
        if subject is None or not subject.is_thing:
            raise NotUnderstood
        if any(isinstance(play, Use) and play.card.known is subject.card for play in asking.present_plays):
            return Resolves(asking.refs.bind(subject))
    if (
        legal == "live"
        and subject
        and subject.card
        and not (subject.aspect or subject.place or subject.traits)
    ):
        _take_in_hand(asking.refs.bind(subject))
    last = next(reversed(asking.story.plays), None)
    if asking.seat and clause.peek("flag", "again") and not clause.nouns and isinstance(last, Summoning):
        clause.verb = verb_term("summon")  # "Can I again?"
        clause.rest += [Term("method", last.method)] if last.method else []
        return as_allowed(asking, verbs.read_verb(asking.plays))
    idle = [each for each in asking.refs.bare if can_act(each) and not asking.refs.takes_part(each)]
    if subject is None and len(idle) == 1 and idle[0] is asking.story.things[0] and asking.story.plays:
        clause.subjects = [subject := Noun(0, 0, head="card", thing=idle[0])]  # "Extrav after a summon, OK?"
    if _points_at_a_play(subject, legal) and (play := _play_meant(asking)):
        clause.subjects = []
        asking.story.plays.remove(play)
        if clause.nouns and isinstance(play, Use):
            completing.complete(asking.plays, play)
        return as_allowed(asking, play)
    if subject and subject.aspect == "summon" and not subject.head:
        clause.rest.insert(0, subject)
        clause.subjects, clause.verb = [], verb_term("summon")
        return as_allowed(asking, verbs.read_verb(asking.plays))
    if _points_at_a_play(subject, legal) and asking.present_plays:
        clause.subjects = [Noun(0, 0, head="it", thing=held_answer(asking))]
    elif _points_at_a_play(subject, legal) and asking.story.plays and "was" in clause.helpers:
        raise NotUnderstood
    elif subject is None or not subject.is_thing:
        has_object = any(noun.is_thing and not noun.prep for noun in clause.nouns)
        clause.subjects = [] if has_object else [Noun(0, 0, head="it")]
    clause.helpers.append("can")
    clause.verb = verb_term("chain" if legal == "chain" else "use")
    for noun in clause.nouns:
        noun.prep = "to" if noun.prep == "with" and legal == "chain" else noun.prep
    return as_allowed(asking, verbs.read_verb(asking.plays))


def _take_in_hand(thing: Thing) -> None:
    """A monster that summons itself from the hand is "live" when it can do that."""
    ways = thing.known.reading.procedures if thing.known and not thing.is_placed else ()
    if thing.materials is None and any(Zone.HAND in each.zones for each in ways):
        thing.zone = Zone.HAND


def _points_at_a_play(subject: Noun | None, legal: str) -> bool:
    if subject is None or subject.head == "player":
        return True
    if subject.head == "it":
        return legal in ("", "yes", "no")
    is_a_further_one = bool(subject.dets & {"a", "another"})
    return not (subject.head or is_a_further_one) and subject.aspect in ("activation", "attack", "summon")


def _play_meant(asking: Asking) -> Play | None:
    """The last that was told, if it is that player's."""
    plays, subject = asking.present_plays, asking.clause.subject
    this_turn = [each for each in asking.story.plays if not each.time.turns_ago]
    if not plays and len(this_turn) == 1 and "was" in asking.clause.helpers:
        plays = this_turn
        plays[0].time = replace(plays[0].time, is_earlier=False)
    if not plays:
        return None
    last, actor = plays[-1], next(iter(cast_of(plays[-1])), Thing())
    is_by_a_monster = (
        subject is not None
        and subject.word in ("he", "she")
        and (actor.is_monster or isinstance(last, Moving))
    )
    seat = last.by if isinstance(last, Moving) else actor.seat
    return last if is_by_a_monster or asking.seat is None or seat in (None, asking.seat) else None


def _is_a_target(asking: Asking) -> Query:
    clause, refs, last = asking.clause, asking.refs, next(reversed(asking.present_plays), None)
    noun = clause.take_noun("for", "of", "by", "with")
    if isinstance(last, Use) and last.on and noun is None and clause.subject and clause.subject.head == "it":
        asking.story.plays.remove(last)
        return Allowed(last)
    victim = refs.bind(clause.subject or Noun(0, 0, head="it"), is_in_play)
    user = refs.bind(noun) if noun else refs.last(lambda thing: does(thing, Act.TARGET), but=[victim])
    return can_target(asking, user, victim)


def held_answer(asking: Asking) -> Thing:
    """The one card that the player holds and could mean."""
    held = [each for each in asking.story.things if asking.plays.is_held(each)]
    held = held or [each for each in asking.refs.bare if not asking.story.uses_of(each)]
    meant = [each for each in held if does(each, Act.NEGATE)] or held
    if len(meant) != 1:
        raise NotUnderstood
    return meant[0]


def _under_fire(asking: Asking) -> Thing | None:
    subject, words = asking.clause.subject, {term.word for term in asking.own_terms}
    if subject and subject.card:
        victim = asking.refs.last(lambda thing: thing.known is subject.card and asking.is_under_fire(thing))
        return (
            victim
            if not words.isdisjoint({"dead", "ok", "okay", "fine"}) and not asking.clause.nouns
            else None
        )
    if "dead" in words and (subject is None or subject.head in ("it", "monster")):
        return asking.refs.last(asking.is_under_fire)
    return None


def can_target(asking: Asking, user: Thing | None, victim: Thing) -> Query:
    if user is None:
        raise NotUnderstood
    if user.known and not does(user, Act.TARGET):
        return Has(user, Quality.TARGETS)
    play = Use(user, on=victim, hint=replace(user.hint, acts=[*user.hint.acts, Act.TARGET]), time=asking.time)
    victim.on_field = victim.on_field or (
        not victim.is_placed and not asking.story.uses_of(victim) and not aims_off_the_field(user)
    )
    completing.complete(asking.plays, play)
    return Allowed(play)


def ask_target(asking: Asking) -> Query:
    clause = asking.clause
    if clause.take_noun("for", "with", test=lambda noun: noun.aspect == "attack"):
        return battles.ask_attack(asking)
    own = clause.take_noun("with", test=lambda noun: not noun.head)
    agent, patients = deeds.parts_of_deed(asking.plays, Act.TARGET)
    if agent and own:
        agent.hint = own.hint
    if (
        agent
        and not asking.can
        and all(not noun.card and noun.head != "it" and not noun.owner for noun in patients)
    ):
        qualities.describe_card(asking, agent)
        return Has(agent, Quality.TARGETS)
    if not patients:
        raise NotUnderstood
    is_by_anything = clause.is_passive and not any(
        does(each, Act.TARGET) for each in asking.story.things if each not in asking.refs.in_clause
    )
    if agent is None and (clause.take("cause", "effect") or is_by_anything):
        agent = asking.refs.new(Thing(seat=asking.seat))
    spared = asking.refs.in_clause
    agent = agent or asking.likeliest_to(lambda thing: does(thing, Act.TARGET) and thing not in spared)
    asking.refs.in_clause += [agent] if agent else []
    return can_target(asking, agent, asking.refs.bind(patients[0], is_in_play))


def ask_set(asking: Asking) -> Query | None:
    """Of a Spell or Trap, from the hand."""
    clause = asking.clause
    noun = (
        clause.subject if clause.is_passive else next((each for each in clause.nouns if not each.prep), None)
    )
    is_by_a_card = any(each.card for each in (*clause.subjects, *clause.nouns) if each is not noun)
    if noun is None or not noun.is_thing or is_by_a_card or (noun.place and noun.place.zone != "hand"):
        return None
    thing = asking.refs.bind(noun, seat=asking.seat)
    if thing.card_kind not in (CardKind.SPELL, CardKind.TRAP) or thing.zone not in (None, Zone.HAND):
        return None
    clause.rest = [each for each in clause.rest if each is not noun]
    clause.take_noun("from", test=lambda noun: noun.zone == "hand")
    thing.zone, thing.position = Zone.HAND, None
    return Allowed(Moving(thing, Act.SET, time=asking.time))
