"""Can it be done?"""

from app.ask.grammar.phrases import Noun
from app.ask.grammar.plays import deeds, uses, verbs
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries import battles, fates, qualities
from app.ask.grammar.queries.asker import Asking, aims_off_the_field, verb_term
from app.ask.grammar.referents import NotUnderstood, is_in_play
from app.ask.staging.hints import activated
from app.ask.staging.parts import cast_of
from app.ask.story import (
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
    Summoning,
    Thing,
    Use,
)
from app.cards.model import CardKind
from app.effects.terms import Position, SummonMethod, Zone


def as_allowed(asking: Asking, play: Play | None) -> Query:
    if play is None or asking.plays.later:
        raise NotUnderstood
    if (
        isinstance(play, Moving)
        and play.act is Act.FLIP
        and play.card.is_monster
        and play.position is not Position.SET
    ):
        return Allowed(Summoning(play.card, SummonMethod.FLIP, time=play.time))
    if isinstance(play, Moving) and play.act not in (Act.SWITCH, Act.SET):
        if play.method and play.act in (Act.MATERIAL, Act.TRIBUTE):
            made = asking.refs.new(Thing(seat=asking.seat, kind=CardKind.MONSTER))
            return Allowed(Summoning(made, play.method, [play.card], time=play.time))
        raise NotUnderstood
    if isinstance(play, Use) and _is_only_summoned(play):
        return Allowed(Summoning(play.card, SummonMethod.SPECIAL, time=play.time))
    if isinstance(play, Use) and play.on is play.card and Act.TARGET in play.hint.acts:
        raise NotUnderstood
    last = asking.story.plays[-1] if asking.story.plays else None
    is_the_same = (
        isinstance(play, Use) and isinstance(last, Use) and last.card is play.card and not play.is_repeat
    )
    if (
        is_the_same
        and isinstance(play, Use)
        and isinstance(last, Use)
        and not (
            last.time.is_earlier
            or last.time.turns_ago
            or last.is_resolved
            or play.hint.acts
            or play.is_set_off
        )
    ):
        asking.story.plays.pop()
        play.on, play.answers, play.hint = (
            play.on or last.on,
            play.answers or last.answers,
            play.hint or last.hint,
        )
        play.paid, play.is_chained = last.paid, play.is_chained or last.is_chained
    if isinstance(play, Use) and not (
        play.card.known or play.card.kind or play.card.tags or play.card.means_effect or play.card.position
    ):
        return _with_anything(asking, play)
    if isinstance(play, Use) and play.card.count > 1 and not asking.story.uses_of(play.card):
        play.card.count = 1
        first = Thing(play.card.known, play.card.seat, play.card.kind, play.card.tags)
        asking.story.things.append(first)
        asking.story.plays.append(Use(first, hint=play.hint, time=play.time))
        play.is_repeat, play.is_later = True, not play.is_chained
    if isinstance(play, Summoning) and play.method is SummonMethod.FUSION and not play.card.known:
        asking.story.things.remove(play.card)
        hint = Hint(acts=[Act.SUMMON], zones={Zone.EXTRA})
        return Allowed(
            Use(asking.refs.new(Thing(seat=play.card.seat, kind=CardKind.SPELL)), hint=hint, time=play.time)
        )
    return Allowed(play)


def _with_anything(asking: Asking, play: Use) -> Query:
    """ "Can he respond to it?" names no card, and so asks only whether its text lets anything respond."""
    others = [each for each in asking.story.things if each is not play.card]
    if not play.is_chained or len(others) != 1 or others[0].known is None or asking.time.windows:
        raise NotUnderstood
    return Has(others[0], Quality.OPEN_TO_RESPONSE)


def elliptical(asking: Asking, legal: str) -> Query:
    """ "Is that legal?", "is it live?", "can I?"."""
    clause, story, subject = asking.clause, asking.story, asking.clause.subject
    if not asking.can:
        return fates.ends_up(asking) or qualities.ask_state(asking)
    if legal in ("dead", "yes") and (victim := _under_fire(asking)):
        asking.reverse()  # A monster is "dead" or "fine" by its fate, and any other card by its use.
        return Fate(victim, Act.REMOVE)
    if legal == "dead" and subject is None:
        raise NotUnderstood
    clause.take("det", "a")
    is_the_play = (
        subject is None or subject.head == "player" or (subject.head == "it" and legal in ("", "yes", "no"))
    )
    is_the_play |= (
        subject is not None and not subject.head and subject.aspect in ("activation", "attack", "summon")
    )
    present = [each for each in story.plays if not (each.time.is_earlier or each.time.turns_ago)]
    if legal == "target":
        victim = asking.refs.bind(subject or Noun(0, 0, head="it"), is_in_play)
        noun = clause.take_noun("for", "of", "by", "with")
        user = (
            asking.refs.bind(noun)
            if noun
            else asking.refs.last(lambda thing: does(thing, Act.TARGET), but=[victim])
        )
        return can_target(asking, user, victim)
    actor = next(iter(cast_of(present[-1])), Thing()) if present else Thing()
    is_a_monster = subject is not None and subject.word in ("he", "she") and actor.is_monster
    if is_the_play and present and (is_a_monster or not asking.seat or actor.seat in (None, asking.seat)):
        clause.subjects = []
        story.plays.remove(present[-1])
        if clause.nouns and isinstance(present[-1], Use):
            uses.complete(asking.plays, present[-1])
        return as_allowed(asking, present[-1])
    if subject and subject.aspect == "summon" and not subject.head:
        clause.rest.insert(0, subject)
        clause.subjects, clause.verb = [], verb_term("summon")
        return as_allowed(asking, verbs.read_verb(asking.plays))
    if is_the_play and present:
        clause.subjects, clause.helpers = [Noun(0, 0, head="it", thing=_held_answer(asking))], ["can"]
        clause.verb = verb_term("use")
        return as_allowed(asking, verbs.read_verb(asking.plays))
    if (
        legal == "dead"
        and subject
        and subject.card
        and any(isinstance(each, Use) and each.card.known is subject.card for each in present)
    ):
        return Resolves(asking.refs.bind(subject))
    if is_the_play and story.plays and legal != "live" and "was" in clause.helpers:
        raise NotUnderstood
    if subject is None or not subject.is_thing:
        clause.subjects = (
            [Noun(0, 0, head="it")]
            if not any(noun.is_thing and not noun.prep for noun in clause.nouns)
            else []
        )
    clause.helpers.append("can")
    clause.verb = verb_term("chain" if legal == "chain" else "use")
    for noun in clause.nouns:
        noun.prep = "to" if noun.prep == "with" and legal == "chain" else noun.prep
    return as_allowed(asking, verbs.read_verb(asking.plays))


def _held_answer(asking: Asking) -> Thing:
    """The one card that the player holds and could mean."""
    held = [each for each in asking.story.things if asking.plays.is_held(each)]
    meant = [each for each in held if does(each, Act.NEGATE)] or held
    if len(meant) != 1:
        raise NotUnderstood
    return meant[0]


def _is_only_summoned(play: Use) -> bool:
    """To play a monster from the hand, where no effect of it works, is to summon it."""
    thing = play.card
    if thing.known is None or not thing.is_monster or play.hint or play.is_chained or thing.means_effect:
        return False
    has_a_way = any(Zone.HAND in each.zones for each in thing.known.reading.procedures)
    works_there = any(Zone.HAND in each.zones for each in activated(thing.known))
    is_at_hand = thing.zone is Zone.HAND or not (thing.is_placed or activated(thing.known))
    return has_a_way and not works_there and is_at_hand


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
    play = Use(user, on=victim, hint=Hint(acts=[Act.TARGET]), time=asking.time)
    victim.on_field = victim.on_field or (
        not victim.is_placed and not asking.story.uses_of(victim) and not aims_off_the_field(user)
    )
    uses.complete(asking.plays, play)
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
