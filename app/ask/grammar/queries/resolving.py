"""Does it resolve, or is it stopped?"""

from dataclasses import replace

from app.ask.grammar.fitting import can_act, is_in_play, is_lasting
from app.ask.grammar.phrases import ZONES, NotUnderstood, Noun
from app.ask.grammar.plays import completing
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries import legality, qualities
from app.ask.grammar.queries.asker import (
    STEPS,
    Asking,
)
from app.ask.staging.abilities import (
    negates,
    works_by_standing,
)
from app.ask.story import (
    Act,
    Allowed,
    AttackQuery,
    Fate,
    Happens,
    Query,
    Resolves,
    Sense,
    Stops,
    Summoning,
    Thing,
    Use,
)
from app.effects.terms import Window


def resolves(asking: Asking, verb: str) -> Query:
    clause, subject = asking.clause, asking.clause.subject
    if verb == "fizzle":
        asking.reverse()
    noun = (
        (subject if subject and subject.is_thing else None) or clause.take_noun("") or Noun(0, 0, head="it")
    )
    if noun.aspect == "attack" or (
        own := clause.take_noun("", "with", test=lambda noun: noun.aspect == "attack")
    ):
        attack = asking.refs.attack(asking.refs.seat(noun.owner) if noun.aspect else None)
        if noun.aspect != "attack" and noun.head != "it" and attack.attacker.known is None and own:
            attack.attacker = asking.refs.bind(noun) if noun.card else attack.attacker
        is_direct = noun.method == "direct" or clause.take("flag", "directly")
        attack.is_direct |= bool(is_direct)
        return AttackQuery.GOES_ON_UNCHANGED if is_direct else AttackQuery.GOES_ON
    last = asking.story.plays[-1] if asking.story.plays else None
    is_its_effect = bool(noun.aspect) and not noun.head
    if is_its_effect and noun.aspect == "summon" and (summoner := _summoner(asking)):
        return Happens(Act.SUMMON, source=summoner)
    is_still_applying = clause.verb is not None and clause.verb.word.startswith("appl")
    if is_still_applying and noun.head == "it" and (lasting := asking.refs.last(is_lasting)):
        noun.thing = lasting if asking.first_link(lasting) else None
    if verb == "work" and noun.head == "it" and noun.thing is None and isinstance(last, Use):
        noun.thing = last.card
    elif is_its_effect and noun.owner == "its" and not noun.hint and len(asking.present_plays) > 1:
        noun.thing = asking.refs.last(asking.first_link)
    elif is_its_effect and noun.word in ("her", "his", "its") and noun.hint:
        noun.thing = asking.refs.last(
            lambda thing: is_in_play(thing) and all(does(thing, act) for act in noun.hint.acts)
        )
    noun.thing = noun.thing or _players_link(asking, noun)
    thing = asking.refs.bind(
        noun, asking.first_link, asking.is_at_issue, lambda thing: bool(asking.story.uses_of(thing)), can_act
    )
    qualities.describe_card(asking, thing)
    if verb == "resolve" and thing.known and asking.time.windows and not asking.story.plays:
        return Allowed(Use(thing, hint=noun.hint, time=asking.time))  # It asks only at which moment.
    if verb == "resolve" and asking.can and thing.known and (thing.count > 1 or thing.is_another):
        query = legality.as_allowed(asking, Use(thing, hint=noun.hint, time=asking.time))
        return replace(query, must_resolve=True) if isinstance(query, Allowed) else query
    if noun.aspect == "summon" and thing.is_monster and not asking.story.uses_of(thing):
        return Fate(thing, Act.SUMMON)
    if noun.aspect == "summon":
        return Happens(Act.SUMMON, source=thing)
    if noun.hint.acts and noun.hint.acts[0] in STEPS:
        return Happens(noun.hint.acts[0], source=thing)
    its_uses = asking.story.uses_of(thing)
    if verb == "work" and not its_uses and thing.known and works_by_standing(thing.known):
        clause.take("flag", "again")  # once what hindered it has gone
    if (
        verb == "work"
        and not is_its_effect
        and its_uses
        and (victim := its_uses[-1].answers or its_uses[-1].on)
    ):
        return Stops(thing, victim, Sense.AFFECTS)
    is_about_its_moment = asking.time.windows or not (asking.story.plays or len(asking.story.things) > 1)
    if verb == "work" and not its_uses and is_about_its_moment:
        is_set_off = asking.time.windows == (Window.DECLARATION,) and asking.story.attack is not None
        play = Use(thing, hint=noun.hint, time=asking.time, is_set_off=is_set_off)
        completing.complete(asking.plays, play)
        return Allowed(play)
    if origin := clause.take_zone("from", "in"):
        asking.refs.locate(thing, origin)
    if not (thing.known or thing.kind or thing.tags or thing.hint or thing.means_effect):
        raise NotUnderstood
    return Resolves(thing)


def _players_link(asking: Asking, noun: Noun) -> Thing | None:
    """ "His", "his card", "his monster": the one that he has in the chain, if he has no other."""
    is_plain = not (noun.card or noun.traits or noun.figures or noun.place or noun.is_plural or noun.aspect)
    if not (is_plain and noun.owner and noun.head in ("one", "some", "monster")) or noun.dets - {"the"}:
        return None
    seat = asking.refs.seat(noun.owner)
    theirs = [each for each in asking.story.things if seat and each.seat == seat]
    if len(theirs) != 1 or not asking.is_at_issue(theirs[0]) or len(asking.present_plays) < 2:
        return None
    return theirs[0] if noun.head != "monster" or theirs[0].is_monster else None


def _summoner(asking: Asking) -> Thing | None:
    """Where no summon was told, "the summon" is the one that the first link would make."""
    if any(isinstance(play, Summoning) for play in asking.story.plays):
        return None
    return asking.refs.last(lambda thing: asking.first_link(thing) and does(thing, Act.SUMMON))


def is_stopped(asking: Asking, noun: Noun, sense: Sense) -> Query:
    asking.reverse()
    if noun.aspect == "attack":
        return AttackQuery.GOES_ON
    if (subject := asking.clause.subject) and subject.stat == "damage":
        return Happens(Act.DAMAGE)

    if noun.aspect == "summon" and (origin := asking.clause.take_zone("from")):
        return Happens(Act.SUMMON, origin=ZONES[origin.zone])

    def is_aimed_at(thing: Thing) -> bool:
        return any(
            isinstance(each, Use) and each.on is thing and does(each.card, Act.NEGATE)
            for each in asking.story.plays
        )

    def negates_nothing(thing: Thing) -> bool:
        return thing.known is None or not any(map(negates, thing.known.reading.effects))

    if "the" in noun.dets and noun.aspect == "effect" and not (noun.head or noun.hint):
        noun.thing = asking.refs.last(is_aimed_at)
    elif noun.owner == "its" and noun.aspect == "effect" and not (noun.head or noun.hint):
        noun.thing = asking.refs.last(is_aimed_at, lambda thing: is_in_play(thing) and negates_nothing(thing))
    noun.thing = noun.thing or _players_link(asking, noun)
    thing = asking.refs.bind(noun, is_aimed_at, asking.first_link, negates_nothing)
    qualities.describe_card(asking, thing)
    if noun.aspect == "summon" and thing.is_monster and not asking.story.uses_of(thing):
        return Fate(thing, Act.SUMMON)
    thing.means_effect |= thing.is_monster and not is_in_play(thing)
    if sense is Sense.AFFECTS and (
        use := next(
            (
                each
                for each in reversed(asking.story.plays)
                if isinstance(each, Use) and each.card is not thing
            ),
            None,
        )
    ):
        asking.reverse()
        return Stops(use.card, thing, sense)
    return Resolves(thing, only_negation=sense is Sense.NEGATES)
