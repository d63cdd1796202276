"""Replacements of where a card goes."""

from app.cards.model import Tag
from app.effects.lasting import Lasting
from app.effects.terms import ON_FIELD, Zone
from app.engine.continuous import in_force
from app.engine.continuous.standing import names_one_card
from app.engine.duel.cards import has_tag, lives_in_extra_deck
from app.engine.duel.records import Covering, InForce
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both
from app.engine.queries import matching
from app.engine.situation import Placed

Diversion = tuple[InForce, Truth, Zone]


def _banishes(state: State, force: InForce, card: Placed, *, alone: bool) -> Truth:
    modifier, stand = force.modifier, in_force.behind(state, force)
    if not stand.on_side(modifier.party, card.owner):
        return False
    if force.affected is not None:
        return in_force.covers(state, force, card)
    if alone and force.source.id == card.id and not names_one_card(modifier) and not force.lingers:
        return False
    truth = force.truth
    if modifier.against is not None:
        rivals = (
            rival for own, rival in (state.attack.battlers if state.attack else ()) if own.id == card.id
        )
        truth = both(truth, any_of(in_force.aimed_at(state, force, rival) for rival in rivals))
    if modifier.cards is not None:
        truth = both(truth, matching.fits(modifier.cards, card, stand, peek=True))
    return both(truth, card.zone not in ON_FIELD or in_force.affects(state, force, card))


def banishers(state: State, card: Placed) -> Covering:
    """What would banish the card instead of letting it go to the GY. A banisher that leaves spares itself."""
    forces = in_force.applying(state, Lasting.BANISH_INSTEAD)
    return [(it, truth) for it in forces if (truth := _banishes(state, it, card, alone=True)) is not False]


def diversions(state: State, card: Placed, to: Zone) -> list[Diversion]:
    """The effects that would send it elsewhere, or may, the strongest first."""
    if card.token or to in ON_FIELD or to is Zone.NONE:
        return []
    found: list[Diversion] = []
    if card.zone in ON_FIELD:
        leaving = in_force.on_card(state, Lasting.BANISH_ON_LEAVING, card)
        found += [(force, truth, Zone.BANISHED) for force, truth in leaving]
        for force, truth in in_force.on_card(state, Lasting.GOES_ELSEWHERE, card):
            zone = min(force.modifier.traits.zones, default=to) if force.modifier.traits else to
            found.append((force, None if force.modifier.optional else truth, zone))
    if to is Zone.GRAVEYARD:
        found += [(force, truth, Zone.BANISHED) for force, truth in banishers(state, card)]
    return found


def by_the_rules(card: Placed, to: Zone) -> Zone:
    """Tokens vanish, Extra Deck monsters go home, and Pendulum Monsters go to the Extra Deck."""
    if card.token and to not in ON_FIELD:
        return Zone.NONE
    if to in (Zone.HAND, Zone.DECK) and lives_in_extra_deck(card):
        return Zone.EXTRA
    is_pendulum = has_tag(card, Tag.PENDULUM) and card.zone in ON_FIELD
    return Zone.EXTRA if to is Zone.GRAVEYARD and is_pendulum else to


def destination(state: State, card: Placed, to: Zone) -> Zone:
    """Where a card headed there ends up, as far as that is sure."""
    diverted = (zone for _, truth, zone in diversions(state, card, to) if truth)
    return by_the_rules(card, next(diverted, to))
