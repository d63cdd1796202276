"""What becomes of the card?"""

from dataclasses import replace

from app.ask.grammar.fitting import Test, is_in_play
from app.ask.grammar.phrases import ZONES, NotUnderstood, Noun
from app.ask.grammar.plays.reader import costs, does, pays_with_itself
from app.ask.grammar.queries import qualities
from app.ask.grammar.queries.asker import Asking
from app.ask.grammar.states import applying
from app.ask.matching import Doer, doers_among, doers_in, does_in_passing, doing
from app.ask.staging.hints import activated
from app.ask.staging.parts import cast_of
from app.ask.staging.stage import likeliest, narrowed
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Fate,
    Has,
    Hint,
    Quality,
    Query,
    Summoning,
    Thing,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.happening import Cause
from app.effects.terms import ON_FIELD, Party, Position, Zone
from app.engine.situation import Seat

_ARRIVALS = {
    Zone.GRAVEYARD: Act.SEND,
    Zone.HAND: Act.BOUNCE,
    Zone.DECK: Act.SHUFFLE,
    Zone.EXTRA: Act.SHUFFLE,
    Zone.BANISHED: Act.BANISH,
}
_PAID_TO = {Zone.BANISHED: (Act.BANISH,), Zone.GRAVEYARD: (Act.DISCARD, Act.TRIBUTE, Act.DETACH)}
_OF_HIDDEN_CARDS = (Act.SUMMON, Act.SEARCH, Act.DISCARD, Act.SEND, Act.BANISH, Act.SET, Act.SHUFFLE)


def patient_of(asking: Asking, noun: Noun, act: Act = Act.REMOVE) -> Thing:
    """The card that something may befall. "My board" is read here too."""
    story, refs = asking.story, asking.refs
    if noun.head == "zone" and noun.zone == "field":
        noun.head, noun.zone = "monster", ""
    if not noun.is_thing:
        raise NotUnderstood
    tests: list[Test] = [asking.is_under_fire, is_in_play]
    if act is Act.SUMMON:
        tests = [lambda thing: thing.is_monster]
    if act is Act.SEND:
        tests.insert(1, asking.plays.is_leaving)
    if noun is asking.clause.subject:
        asking.fellows += [refs.bind(each, *tests) for each in asking.clause.subjects[1:]]
    is_loose = noun.head == "some" and not (noun.traits or noun.dets & {"the", "same"} or noun.place)
    if is_loose:
        noun.head, noun.dets = "monster", {"a"}  # "stuff"
    thing = refs.bind(noun, *tests)
    asking.loose = thing if is_loose else None
    if "both" in (noun.owner, noun.place and noun.place.owner) and not (thing.known or thing.seat):
        thing.seat = across(ASKER)
        asking.fellows.append(
            refs.new(replace(thing, seat=ASKER, on_field=not thing.is_placed or thing.on_field))
        )
    if thing.known or thing.zone or thing.position or any(thing in cast_of(play) for play in story.plays):
        return thing
    is_new = thing not in asking.told
    if is_new and "the" in noun.dets and not noun.traits and (use := _aimed_at_nothing(asking, thing)):
        use.on, thing.on_field = thing, False
    elif noun.count and noun.count > 5:
        raise NotUnderstood
    else:
        thing.on_field |= act not in _OF_HIDDEN_CARDS
    return thing


def _aimed_at_nothing(asking: Asking, thing: Thing) -> Use | None:
    """ "The monster" is the target of the first link, where that was not told."""
    asking.refs.tell_of_the_first_link()
    first = next((play for play in asking.present_plays if isinstance(play, Use)), None)
    if first is None or first.on or first.card.known is None:
        return None
    wanted = [narrowed(target.cards) for effect in activated(first.card.known) for target in effect.targets]
    return first if any(not each.kinds or thing.card_kind in each.kinds for each in wanted) else None


def some_effect(asking: Asking, victim: Thing, act: Act, noun: Noun | None = None) -> Thing:
    """A card of the opponent's that is only said to do this."""
    victim.seat = victim.seat or ASKER
    victim.on_field = victim.on_field or not victim.is_placed
    thing = asking.refs.bind(noun) if noun else asking.refs.new(Thing())
    thing.seat = thing.seat or across(victim.seat)
    thing.hint = thing.hint or Hint(acts=[act], kinds={victim.card_kind or CardKind.MONSTER})
    return thing


def ends_up(asking: Asking) -> Query | None:
    """ "Is it still on the field?", "does it end up in the GY?", "is it face-down now?"."""
    clause, subject = asking.clause, asking.clause.subject
    if subject is None or not subject.is_thing or not (asking.story.plays or asking.story.horizon):
        return None
    place = clause.take_zone("on", "in", "to", "into") or subject.place
    trailing = [each for each in subject.traits if each.sort == "position" and each.end == subject.end]
    stance = clause.take("position") or next(iter(trailing), None)
    if place is None and stance is None:
        return None
    if place and (payer := _payer_of(asking, subject, place)):
        return Has(payer, Quality.STAYS_PAID)
    subject.place, subject.traits = None, [each for each in subject.traits if each not in trailing]
    is_of_a_pile = place is not None and ZONES[place.zone] in _ARRIVALS
    thing = patient_of(asking, subject, Act.SEND if is_of_a_pile and asking.verb else Act.REMOVE)
    if stance:
        return Fate(thing, Act.SWITCH, position=Position(stance.value))
    assert place
    if ZONES[place.zone] in _ARRIVALS:
        if not (asking.verb or thing.known or any(thing in cast_of(play) for play in asking.story.plays)):
            raise NotUnderstood  # It "stays" somewhere that the story never put it.
        act = _ARRIVALS[ZONES[place.zone]]
        for doer in doers_in(asking.story, doing(act), thing)[:1]:
            _set_within_reach(asking, doer, thing)
        return Fate(thing, act, to=ZONES[place.zone], controller=receiver(asking, place, thing))
    if asking.verb or (place.owner and doers_in(asking.story, doing(Act.STEAL))):
        return (
            Fate(thing, Act.STEAL, controller=asking.refs.seat(place.owner))
            if place.owner
            else Fate(thing, Act.SUMMON, to=Zone.MONSTER)
        )
    asking.reverse()
    return Fate(thing, Act.REMOVE)


def _payer_of(asking: Asking, cards: Noun, place: Noun) -> Thing | None:
    """In "do the ten cards stay banished?", they are those that a card of the chain cost."""
    acts = _PAID_TO.get(ZONES[place.zone], ())
    is_spent = cards.is_plural or bool(cards.count or cards.asides) or cards.aspect == "cost"
    named = [each for each in asking.story.things if each.known]
    if cards.card or cards.head == "it" or not is_spent or any(does(it, act) for it in named for act in acts):
        return None
    payers = [each for each in named if asking.refs.takes_part(each) and any(costs(each, it) for it in acts)]
    payers = [each for each in payers if not any(pays_with_itself(each, act) for act in acts)]
    if len(payers) != 1:
        return None
    cards.asides.clear()
    return payers[0]


def receiver(asking: Asking, place: Noun | None, thing: Thing) -> Seat | None:
    """Whose pile is asked about. If nothing else says whose the card is, it is that player's."""
    seat = asking.refs.seat(place.owner) if place else None
    thing.seat = thing.seat or (None if asking.refs.was_taken(thing) else seat)
    return seat if place and place.zone != "field" else None


def belongs(asking: Asking) -> Query:
    """ "Is it mine now?", "does it go back to its owner?"."""
    subject, player = asking.clause.subject, asking.clause.take_player("to")
    if subject is None:
        raise NotUnderstood
    thing = patient_of(asking, subject)
    seat = asking.refs.seat(player.owner) if player else thing.seat
    if seat is None:
        raise NotUnderstood
    return Fate(thing, Act.STEAL, controller=seat)


def befalls_both(asking: Asking, act: Act | None) -> Query:
    attack = asking.story.attack
    if attack is None or attack.target is None or act is None:
        raise NotUnderstood
    asking.fellows.append(attack.target)
    asking.story.is_of_either = asking.clause.take("flag", "either") is not None
    to = asking.clause.take_zone("to")
    return Fate(attack.attacker, act, to=ZONES[to.zone] if to else None)


def prevails(asking: Asking) -> Query:
    """To win a battle is to destroy the other monster by it."""
    attack, subject = asking.story.attack, asking.clause.subject
    if attack is None or attack.target is None or subject is None:
        raise NotUnderstood
    battlers = (attack.attacker, attack.target)
    if subject.head == "it":
        subject.thing = attack.target if attack.target.seat == ASKER else attack.attacker
    winner = None if asking.seat else asking.refs.bind(subject, lambda thing: thing in battlers)
    losers = [
        each
        for each in battlers
        if each is not winner and (winner or each.seat == across(asking.seat or ASKER))
    ]
    if len(losers) != 1:
        raise NotUnderstood
    return Fate(losers[0], Act.DESTROY, cause=Cause.BATTLE)


def ask_fate(asking: Asking, query: Fate, noun: Noun, origin: Noun | None) -> Query:
    """`query` lacks only its card."""
    refs, story, act = asking.refs, asking.story, query.act
    if query.by is None and asking.seat and (asking.can or act in (Act.SEARCH, Act.SUMMON, Act.STEAL)):
        query.by = asking.likeliest_to(lambda thing: does(thing, act))
        refs.in_clause += [query.by] if query.by and not _is_its_own_patient(query.by, act, noun) else []
    agent = query.by
    query.card = thing = patient_of(asking, noun, act)
    if act is Act.SUMMON and asking.can and _was_summoned_and_stays(asking, thing):
        query.card = thing = refs.new(Thing(thing.known, thing.seat))
    if origin:
        refs.locate(thing, origin)
    if agent is None:
        return _by_nothing_named(asking, query)
    if any(each.aspect == "attack" and each.thing is agent and not each.card for each in asking.plays.means):
        story.things.remove(agent)
        attack = refs.attack(across(thing.seat) if thing.seat else None)
        attack.target = attack.target or (thing if thing is not attack.attacker else None)
        return Fate(thing, act, cause=Cause.BATTLE)
    may_fight = bool(story.attack) or (is_in_play(agent) and not asking.plays.is_last_link(agent))
    if agent.is_monster and act is Act.DESTROY and not (may_fight or does(agent, act) or query.cause):
        return Has(agent, Quality.DOES, act=act)
    if agent.is_monster and act is Act.DESTROY and (query.cause is Cause.BATTLE or not does(agent, act)):
        story.plays += [] if story.attack else [Attacking(agent, thing)]
        return Fate(thing, act, cause=query.cause)
    qualities.describe_card(asking, agent)
    doers = list(doers_among([agent], doing(act), thing))
    if not doers and does_in_passing(agent, act):
        applying(refs, agent)
        return _on_its_way_out(asking, query)
    agent.hint.acts += [act] if does(agent, act) and act not in agent.hint.acts else []
    if doers:
        _set_within_reach(asking, doers[0], thing)
    return query


def _was_summoned_and_stays(asking: Asking, thing: Thing) -> bool:
    """Then to summon "it" is to summon another copy."""
    last = next((play for play in reversed(asking.story.plays) if thing in cast_of(play)), None)
    is_its_summon = isinstance(last, Summoning) and last.card is thing and last.time.is_earlier
    return is_its_summon and thing.known is not None and thing.zone in (None, Zone.MONSTER)


def _is_its_own_patient(agent: Thing, act: Act, noun: Noun) -> bool:
    doers = list(doers_among([agent], doing(act)))
    return noun.head == "it" and bool(doers) and all(each.acts_on.ref == "this" for each in doers)


def _by_nothing_named(asking: Asking, query: Fate) -> Query:
    if payer := _paid_with(asking, query):
        return Has(payer, Quality.STAYS_PAID)
    is_by_any_effect = query.cause is Cause.EFFECT and not asking.present_plays
    if is_by_any_effect and not asking.story.horizon:
        query.by = some_effect(asking, query.card, query.act)
    elif query.act in (Act.BANISH, Act.SEND) and _is_diverted(asking, query.card):
        return _on_its_way_out(asking, query)
    elif doers := doers_in(asking.story, doing(query.act), query.card):
        _set_within_reach(asking, doers[0], query.card)
    return query


def _paid_with(asking: Asking, query: Fate) -> Thing | None:
    """In "is my monster still discarded?", it is the cost of the card that was answered."""
    if query.card.known or asking.refs.takes_part(query.card) or doers_in(asking.story, doing(query.act)):
        return None
    aims = (
        each for it in asking.present_plays if isinstance(it, Use) for each in (it.answers, it.on) if each
    )
    return next((it for it in aims if costs(it, query.act) and not pays_with_itself(it, query.act)), None)


def _on_its_way_out(asking: Asking, query: Fate) -> Query:
    """A card that banishes "instead" needs the other to be going to the GY."""
    thing, story = query.card, asking.story
    if not any(thing in cast_of(play) for play in story.plays):
        if thing.is_monster:
            story.plays.append(Use(some_effect(asking, thing, Act.DESTROY), thing, time=asking.time))
        else:
            thing.on_field = False
            story.plays.append(Use(thing, time=asking.time))
    return replace(query, by=None)


def _is_diverted(asking: Asking, thing: Thing) -> bool:
    diverters = (each for each in asking.story.things if does_in_passing(each, Act.BANISH))
    is_doomed = any(
        does(each, Act.REMOVE) and not does_in_passing(each, Act.BANISH) for each in asking.story.things
    )
    return thing.known is None and not (asking.present_plays or is_doomed) and any(diverters)


def _set_within_reach(asking: Asking, doer: Doer, thing: Thing) -> None:
    """A card that is only named as what an effect takes is where that effect takes it from."""
    wanted = doer.acts_on
    if thing is doer.thing or any(thing in cast_of(play) for play in asking.story.plays):
        return
    if thing.card_kind is None and len(wanted.kinds) == 1:
        thing.kind = next(iter(wanted.kinds))
    elif thing is asking.loose and wanted.kinds and thing.kind not in wanted.kinds:
        thing.kind = min(wanted.kinds)
    if not thing.is_placed and wanted.zones and wanted.zones.isdisjoint(ON_FIELD) and not wanted.ref:
        thing.zone = likeliest(wanted.zones - {Zone.HAND}) or Zone.HAND
        is_of_its_reach = thing.zone is Zone.GRAVEYARD and thing.seat and not asking.story.plays
        if (wanted.party is Party.YOU and not is_of_its_reach) or thing.zone in (Zone.DECK, Zone.EXTRA):
            doer.thing.seat = thing.seat = thing.seat or doer.thing.seat or asking.seat or ASKER
