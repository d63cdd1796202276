"""What a question says of a deed besides its verb: from where, whose, how many, in which position.

"Can it banish from my opponent's Deck?" is no question about banishing at large. However the clause
comes to be read, these are held against the card's text.
"""

from typing import NamedTuple

from app.ask.grammar.clauses import Clause
from app.ask.grammar.phrases import ZONES
from app.ask.matching import Doer, doing, steps_of
from app.ask.staging.hints import pays, performs
from app.ask.staging.moves import DESTINATIONS
from app.ask.story import OPPONENT, Act, Allowed, Has, Quality, Query, Thing, Use
from app.effects.action import Action
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.terms import ON_FIELD, Party, Position, Zone

_STANCES = {Position.ATTACK, Position.DEFENSE}


class Particulars(NamedTuple):
    origin: Zone | None
    is_theirs: bool
    number: int | None
    position: Position | None
    amount: int | None  # of LP
    is_to_their_field: bool


def particulars_of(clause: Clause) -> Particulars:
    """To be taken before any reading has used up the clause."""
    taken = next((noun for noun in clause.nouns if noun.is_thing and not (noun.prep or noun.card)), None)
    places = (noun for noun in clause.nouns if noun.head == "zone" and noun.prep == "from")
    place = next(places, None) or (taken.place if taken else None)
    figure = next((noun for noun in clause.nouns if noun.head == "figure" and noun.prep in ("", "for")), None)
    sides = (noun.owner for noun in clause.nouns if noun.zone == "field" and noun.prep in ("to", "into"))
    stance = clause.peek("position")
    return Particulars(
        ZONES[place.zone] if place and ZONES[place.zone] not in ON_FIELD else None,
        place is not None and place.owner == OPPONENT,
        taken.count if taken and taken.count != 1 else None,
        Position(stance.value) if stance else None,
        next(iter(figure.figures.values()), figure.count) if figure else None,
        OPPONENT in sides,
    )


def held_against_the_text(query: Query, said: Particulars) -> Query:
    match query:
        case Has(quality=Quality.DOES, act=Act() as act):
            agent = query.card
        case Allowed(play=Use(on=None) as play, must_resolve=True) if len(play.hint.acts) == 1:
            agent, act = play.card, play.hint.acts[0]
        case Allowed(play=Use() as play) if said.origin and _cannot_be_paid_from(play, said.origin):
            return Has(play.card, Quality.DOES, act=play.hint.acts[0], is_ruled_out=True)
        case _:
            return query
    effects = agent.known.reading.effects if agent.known else ()
    if any(each.unread or pays(each, act) for each in effects):
        return query
    doers = [each for each in steps_of([agent]) if doing(act)(each.step)]
    is_ruled_out = bool(doers) and all(_rules_out(each, act, said, agent) for each in doers)
    return Has(agent, Quality.DOES, act=act, is_ruled_out=True) if is_ruled_out else query


def _cannot_be_paid_from(play: Use, origin: Zone) -> bool:
    effects = play.card.known.reading.effects if play.card.known and len(play.hint.acts) == 1 else ()
    if any(each.unread or origin in each.zones or performs(each, play.hint.acts[0]) for each in effects):
        return False
    costs = (cost for each in effects for cost in each.costs if doing(play.hint.acts[0])(cost))
    zones = [_zones_of(cost.cards.cards) if cost.cards else frozenset() for cost in costs]
    return origin in play.hint.zones and bool(zones) and all(each and origin not in each for each in zones)


def _rules_out(doer: Doer, act: Act, said: Particulars, agent: Thing) -> bool:
    step, effect = doer.step, doer.cue.effect
    is_aimed = step.cards is not None and step.cards.cards.ref is Ref.TARGET and bool(effect.targets)
    chosen = effect.targets[0] if is_aimed else step.cards
    if said.position in _STANCES and step.position in _STANCES - {said.position}:
        return True
    if act in (Act.DRAW, Act.DAMAGE, Act.HEAL):
        return _is_of_another_amount(step, said.number if act is Act.DRAW else said.amount)
    if act is Act.SUMMON and said.is_to_their_field and agent.seat != OPPONENT and step.side is Party.YOU:
        return True
    if chosen is None or chosen.cards.ref or step.materials:
        return False
    is_one_selection = len(effect.targets) < 2 and not (chosen.every or chosen.size)
    if said.number and is_one_selection and said.number > (chosen.most or said.number):
        return True
    is_where_it_is_used = said.origin in (*effect.zones, DESTINATIONS.get(act, Zone.NONE))
    if said.origin is None or (is_where_it_is_used and agent.is_monster):
        return False
    is_out_of_reach = said.is_theirs and agent.seat != OPPONENT and chosen.cards.party is Party.YOU
    return is_out_of_reach or said.origin not in _zones_of(chosen.cards)


def _is_of_another_amount(step: Action, number: int | None) -> bool:
    is_fixed = step.amount is not None and step.amount.measure is Measure.FIXED
    return bool(number and step.amount and is_fixed and step.amount.value != number)


def _zones_of(wanted: CardFilter) -> frozenset[Zone]:
    return wanted.zones.union(*(each.zones for each in wanted.any_of))
