"""Does one card stop another?"""

from dataclasses import replace

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import ACTS, NotUnderstood, Noun
from app.ask.grammar.plays import aims, completing
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries import dispatch, qualities
from app.ask.grammar.queries.asker import (
    STEPS,
    Asking,
    verb_term,
)
from app.ask.grammar.queries.resolving import is_stopped
from app.ask.grammar.states import applying
from app.ask.matching import doers_among
from app.ask.staging.abilities import (
    gets_in_the_way,
    is_a_hand_trap,
    negates,
    only_answers_links,
    works_by_standing,
)
from app.ask.staging.hints import activated
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    AttackQuery,
    Fate,
    Happens,
    Has,
    Hint,
    Quality,
    Query,
    Resolves,
    Sense,
    Stops,
    Summoning,
    Thing,
    Use,
    across,
    is_present,
)
from app.effects.happening import Cause
from app.effects.terms import Position
from app.effects.verb import Verb


def stops(asking: Asking, sense: Sense) -> Query:
    clause, story = asking.clause, asking.story
    doer_noun, noun = _parties(asking, sense)
    if clause.is_passive and doer_noun is None and noun and not asking.can:
        return is_stopped(asking, noun, sense)
    doer = _doer(asking, doer_noun, sense)
    if noun and noun.aspect == "cost" and noun.card:
        asking.reverse()
        return Has(asking.refs.bind(noun), Quality.STAYS_PAID)
    if noun and noun.aspect == "effect" and not noun.head and noun.ordinal == 1:
        raise NotUnderstood  # "The first search" may be the one that lets the card be used.
    asking.refs.in_clause.append(doer)
    is_answered = sense is Sense.NEGATES and noun is not None and not noun.aspect
    if not is_answered and (hindered := stops_from(asking, doer, noun)):
        return hindered
    if noun is None and doer.known and _is_about_its_text(asking, doer, sense):
        return Has(doer, Quality.DOES, act=Act.NEGATE)
    if negation := _new_negation(asking, doer, noun):
        return Allowed(negation, must_resolve=True)
    if noun and noun.aspect == "attack":
        if sense is Sense.NEGATES and doer.known and not any(map(negates, doer.known.reading.effects)):
            return Has(doer, Quality.DOES, act=Act.NEGATE)
        return _stops_an_attack(asking, doer, noun)
    if noun and noun.aspect == "summon" and (summoner := _summoner(asking, doer, noun)):
        return Stops(doer, summoner, Sense.STOPS)
    if noun and noun.aspect == "summon" and (negation := _negation_of_a_summon(asking, doer, noun)):
        return Allowed(negation)
    victim = _victim(asking, doer, noun)
    if victim is None and story.uses_of(doer):
        return Resolves(doer)
    if victim is None or victim is doer or doer.known is None:
        raise NotUnderstood
    if origin := clause.take_zone("from", "in"):
        is_the_doers = origin.zone == "hand" and not victim.means_effect
        asking.refs.locate(doer if is_the_doers and _is_as_handy(doer, victim) else victim, origin)
    qualities.describe_card(asking, victim)
    is_arriving = any(isinstance(play, Summoning) and play.card is victim for play in story.plays[-1:])
    if is_arriving and not victim.means_effect and (negation := _negating_that_summon(asking, doer)):
        return Allowed(negation)
    is_its_summon = noun is not None and noun.aspect == "summon"
    victim.means_effect |= victim.is_monster and not (is_in_play(victim) or is_its_summon)
    victim.means_effect |= (
        victim.is_monster and sense is Sense.NEGATES and _is_any_monster(asking, victim, noun)
    )
    clause.take("flag", "chained"), clause.take("flag", "directly")
    if noun and noun.aspect == "activation" and sense is Sense.STOPS and _only_stands_there(doer):
        applying(asking.refs, doer)
        asking.reverse()
        victim.hint.is_card &= not victim.is_monster
        return Allowed(Use(victim, time=asking.time))
    if _is_a_fight(asking, doer, victim):
        story.plays += [] if story.attack else [Attacking(doer, victim)]
        return Fate(victim, Act.DESTROY, cause=Cause.BATTLE)
    return Stops(doer, victim, sense)


def _is_any_monster(asking: Asking, victim: Thing, noun: Noun | None) -> bool:
    """To negate "his monsters" is to negate their effects."""
    return noun is not None and noun.is_plural and not (victim.known or asking.refs.takes_part(victim))


def _is_as_handy(doer: Thing, victim: Thing) -> bool:
    """ "From the hand" is said of the card that can be used from there."""

    def is_handy(thing: Thing) -> bool:
        known = thing.known
        return known is not None and bool(known.reading.permissions or is_a_hand_trap(known))

    return is_handy(doer) or not is_handy(victim)


def _parties(asking: Asking, sense: Sense) -> tuple[Noun | None, Noun | None]:
    """What stops, and what is stopped."""
    clause, subject = asking.clause, asking.clause.subject
    subject = subject if subject and subject.is_thing else None
    if clause.is_passive:
        return clause.take_noun("by", "with"), subject or Noun(0, 0, head="it")
    doer, noun = subject or clause.take_noun("with", "by"), clause.take_noun("", "on", "against", "to", "vs")
    if (
        noun is None
        and sense is Sense.AFFECTS
        and (him := clause.take_noun("", "on", test=lambda noun: noun.word == "him"))
    ):
        noun = Noun(him.start, him.end, head="it", thing=asking.refs.last(is_in_play))
    own = clause.take_noun("with", test=lambda noun: not noun.head)
    if own and own.hint and doer and not doer.hint:
        doer.aspect, doer.hint = "effect", own.hint
    return doer, noun


def _doer(asking: Asking, noun: Noun | None, sense: Sense) -> Thing:
    story, last = asking.story, next(reversed(asking.story.plays), None)

    def can_negate(thing: Thing) -> bool:
        return does(thing, Act.NEGATE)

    def was_just_used(thing: Thing) -> bool:
        return (
            isinstance(last, Use) and thing is last.card and (sense is not Sense.NEGATES or can_negate(thing))
        )

    if noun and noun.word in ("he", "she"):
        return asking.refs.bind(noun, lambda thing: can_negate(thing) and is_in_play(thing), is_in_play)
    if noun and noun.head == "it" and noun.word == "that" and isinstance(last, Use):
        noun.thing = last.card
    if noun:
        return asking.refs.bind(noun, was_just_used, can_negate, seat=asking.seat)
    doer = asking.refs.last(
        lambda thing: can_negate(thing) and not story.uses_of(thing) and thing.seat in (None, asking.seat),
        lambda thing: can_negate(thing) and thing.seat == asking.seat,
        lambda thing: can_negate(thing) and thing.seat is None and is_in_play(thing),
        lambda thing: (
            thing.known is not None and thing.seat == asking.seat and bool(story.uses_of(thing)) != asking.can
        ),
    )
    if doer is None:
        raise NotUnderstood
    return doer


def _is_about_its_text(asking: Asking, doer: Thing, sense: Sense) -> bool:
    if asking.can:
        return doer.known is not None and not any(map(negates, doer.known.reading.effects))
    return not asking.story.plays and sense is Sense.NEGATES


def _new_negation(asking: Asking, doer: Thing, noun: Noun | None) -> Use | None:
    """Where it is asked whether the negation can be used at all, or once more."""
    plays = asking.story.plays
    told = [each for each in asking.story.uses_of(doer) if Act.NEGATE in each.hint.acts or not each.hint]
    is_followed = bool(told) and any(isinstance(each, Use) for each in plays[plays.index(told[-1]) + 1 :])
    is_spent = is_in_play(doer) and bool(told) and (not is_present(told[-1]) or is_followed)
    has_acted = is_in_play(doer) and not all(map(is_present, asking.story.uses_of(doer)))
    is_any_effect = noun is not None and (noun.aspect, noun.head, noun.owner) == ("effect", "monster", "")
    if not (
        asking.clause.peek("flag", "again")
        or (asking.can and (noun is None or is_spent or has_acted or is_any_effect))
    ):
        return None
    last = next(reversed(asking.present_plays), None)
    is_answering = isinstance(last, Use) and last.card is not doer and not last.is_resolved
    play = Use(
        doer, hint=Hint(acts=[Act.NEGATE]), time=asking.time, is_repeat=is_spent, is_chained=is_answering
    )
    play.on = aims.event_of(asking.plays, noun) if noun else None
    completing.complete(asking.plays, play)
    return play


def _stops_an_attack(asking: Asking, doer: Thing, noun: Noun) -> Query:
    aims.event_of(asking.plays, noun)
    if attacked := asking.clause.take_noun("on", "against"):
        attack = asking.refs.attack()
        attack.target = asking.refs.bind(attacked, is_in_play)
        attack.attacker.seat = attack.attacker.seat or (attack.target.seat and across(attack.target.seat))
    is_in_force = (
        doer.is_placed
        and doer.position is not Position.SET
        and doer.known is not None
        and works_by_standing(doer.known)
    )
    is_unused = not asking.story.uses_of(doer)
    if asking.can and is_unused and does(doer, Act.NEGATE):
        return Allowed(Use(doer, hint=Hint(acts=[Act.NEGATE]), time=asking.time))
    if is_unused and not (is_in_force and not does(doer, Act.NEGATE)):
        asking.story.plays.append(Use(doer, time=asking.time, is_implied=True))
    asking.reverse()
    return AttackQuery.GOES_ON


def _summoner(asking: Asking, doer: Thing, noun: Noun) -> Thing | None:
    """ "The summon" is that of the card which the other is chained to, if no other was told of."""
    answered = next((play.answers or play.on for play in asking.story.uses_of(doer)[-1:]), None)
    is_told = noun.head or any(isinstance(play, Summoning) for play in asking.story.plays)
    return answered if answered and does(answered, Act.SUMMON) and not is_told else None


def _negation_of_a_summon(asking: Asking, doer: Thing, noun: Noun) -> Use | None:
    aims.event_of(asking.plays, noun)
    return _negating_that_summon(asking, doer)


def _negating_that_summon(asking: Asking, doer: Thing) -> Use | None:
    story = asking.story
    negator = next(doers_among([doer], lambda step: step.verb is Verb.NEGATE_SUMMON), None)
    if negator is None or story.uses_of(doer) or not isinstance(next(reversed(story.plays), None), Summoning):
        return None
    return Use(doer, hint=replace(negator.hint, acts=[Act.NEGATE], after=[Act.SUMMON]), time=asking.time)


def _victim(asking: Asking, doer: Thing, noun: Noun | None) -> Thing | None:
    story, told = asking.story, asking.story.uses_of(doer)
    aims = (told[-1].answers, told[-1].on) if told else ()

    def is_in_use(thing: Thing) -> bool:
        return any(map(is_present, story.uses_of(thing)))

    def is_at_rest(thing: Thing) -> bool:
        return not story.uses_of(thing)

    if noun is None:
        return next(filter(None, aims), None) or asking.refs.last(is_in_use, is_at_rest, but=[doer])
    tests = [
        lambda thing: thing in aims,
        lambda thing: is_in_use(thing) and thing.seat != doer.seat,
        is_in_use,
    ]
    is_against_a_card = doer.known is not None and not only_answers_links(doer.known)
    return asking.refs.bind(noun, *tests, *([is_in_play] if is_against_a_card else []))


def _only_stands_there(thing: Thing) -> bool:
    known = thing.known
    return known is not None and gets_in_the_way(known) and not any(map(negates, activated(known)))


def _is_a_fight(asking: Asking, doer: Thing, victim: Thing) -> bool:
    """A monster with no effect "beats" another in battle."""
    verb = asking.clause.verb
    is_beaten = verb is not None and verb.word.startswith("beat") and is_in_play(victim)
    return is_beaten and doer.is_monster and doer.known is not None and not doer.known.reading.effects


def stops_from(asking: Asking, doer: Thing, noun: Noun | None) -> Query | None:
    """ "Does it stop me from summoning?" is "can I summon?" with the card in force, reversed."""
    clause = asking.clause
    player = clause.take_player("")
    detail = next((each for each in clause.details if each.lead == "ing" and each.verb), None)
    is_damage = any(each.stat == "damage" for each in clause.nouns)
    is_a_kind = (
        noun is not None and noun.aspect in ("summon", "attack") and not noun.head and not asking.story.plays
    )
    if not (is_damage or is_a_kind or (detail and (player or _is_a_play_of(noun, detail)))):
        clause.rest += [player] if player else []
        return None
    if detail and player and (user := _about_to(asking, player, detail)):
        clause.details.remove(detail)
        clause.rest += detail.rest
        return Stops(doer, user, Sense.STOPS)
    if is_a_kind and noun and _answers_such_a_play(doer):
        return None
    if not asking.story.uses_of(doer):
        is_timed = doer.known is not None and any(
            each.triggers or each.timing.windows for each in activated(doer.known)
        )
        if is_damage and is_timed:
            asking.refs.attack(across(doer.seat or ASKER)).attacker.is_stronger = True
            asking.story.plays.append(Use(doer, time=asking.time))
        else:
            applying(asking.refs, doer)
    asking.reverse()
    if is_damage:
        doer.seat = doer.seat or ASKER
        damage = clause.take_noun("", test=lambda noun: noun.stat == "damage")
        clause.take_noun("from", test=lambda noun: noun.aspect == "attack" and not noun.method)
        return Happens(Act.DAMAGE, doer.seat, cause=Cause(damage.cause) if damage and damage.cause else None)
    if detail is None:
        assert noun
        detail = Clause(verb=verb_term(noun.aspect), rest=[noun])
        detail.subjects = [Noun(0, 0, head="player", owner=noun.owner)] if noun.owner else []
    else:
        clause.details.remove(detail)
        detail.subjects = [each for each in (player, noun) if each][:1]
    detail.lead, detail.details, clause.details = "", clause.details, []
    detail.helpers += [] if detail.is_passive or (detail.verb and detail.verb.value == "die") else ["can"]
    asking.refs.in_clause = [] if not noun else asking.refs.in_clause
    query = dispatch.read_verb(Asking(asking.refs, detail, asking.time))
    clause.rest += detail.rest
    return query


def _about_to(asking: Asking, player: Noun, deed: Clause) -> Thing | None:
    """In "does it stop him from searching?", the card that he has just used to do so."""
    act, seat = ACTS.get(deed.verb.value) if deed.verb else None, asking.refs.seat(player.owner)
    used = (play.card for play in asking.present_plays if isinstance(play, Use) and not play.is_resolved)
    return next(
        (each for each in used if act and act in STEPS and each.seat == seat and does(each, act)), None
    )


def _is_a_play_of(noun: Noun | None, detail: Clause) -> bool:
    """As against a step of its effect, as in "stop Stratos from searching"."""
    verb = detail.verb.value if detail.verb else ""
    if noun is None or verb not in ("attack", "use", "summon", "die", "destroy", "trigger", "switch"):
        return False
    return not (noun.card and does(Thing(noun.card), ACTS.get(verb, Act.ATTACK)))


def _answers_such_a_play(doer: Thing) -> bool:
    effects = activated(doer.known) if doer.known else []
    return any(not trigger.is_about_itself for each in effects for trigger in each.triggers)
