"""Replacements of where a card goes."""

from collections.abc import Collection

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Modifier
from app.effects.happening import Cause
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import Mark, Past
from app.effects.terms import ON_FIELD, Party, Position, Zone
from app.effects.verb import Verb
from app.engine.actions.proposals import Moving
from app.engine.continuous import in_force, restrictions, standing
from app.engine.continuous.standing import names_one_card
from app.engine.duel.cards import has_tag, is_same, is_trap, lives_in_extra_deck
from app.engine.duel.records import BY_RULE, Covering, Doer, InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both
from app.engine.duel.zones import free_zones
from app.engine.queries import activations, matching
from app.engine.situation import CardId, Negated, Placed

Diversion = tuple[InForce, Truth, Zone]


def _is_no_monster(card: Placed) -> bool:
    """A material is none while it is attached, and a Trap Monster none as it leaves."""
    return (card.zone is Zone.NONE and card.known is not None) or is_trap(card)


def _lost_to_such(state: State, force: InForce, card: Placed) -> Truth:
    """ "Destroyed by battle with" the monsters that the modifier names."""
    rivals = (rival for own, rival in (state.attack.battlers if state.attack else ()) if own.id == card.id)
    return force.modifier.against is None or any_of(in_force.aimed_at(state, force, it) for it in rivals)


def _speaks_of_the_move(modifier: Modifier) -> bool:
    """In "any card destroyed by battle is banished instead", that is how it is going now."""
    is_destroyed = modifier.cards is not None and [it.done for it in modifier.cards.history] == [
        Done.DESTROYED
    ]
    return modifier.kind is Lasting.REDIRECTED or (modifier.kind is Lasting.BANISH_INSTEAD and is_destroyed)


def is_such_a_move(state: State, force: InForce, verb: Verb | None, doer: Doer) -> Truth:
    """A replacement may ask how the card goes, and by whose effect."""
    modifier = force.modifier
    if modifier.deeds and all(deed.verb is not verb for deed in modifier.deeds):
        return False
    for past in modifier.cards.history if modifier.cards and _speaks_of_the_move(modifier) else ():
        if past.done is not Done.DESTROYED or past != Past(past.done, causes=past.causes):
            return None
        if verb is not Verb.DESTROY or (past.causes and doer.cause not in past.causes):
            return False
    if modifier.activations is None:
        return True
    if doer.cause is not Cause.EFFECT or doer.card is None or doer.effect is None:
        return None if doer.cause is None else False
    link = doer.link or Link.unchained(doer.card, doer.card, doer.effect, doer.card.seat)
    return activations.is_of_kind(modifier.activations, link, in_force.behind(state, force))


def _redirecting(state: State, card: Placed) -> Covering:
    """What "is destroyed" asks is about the move, and not about the card's past."""
    found = []
    for force in in_force.applying(state, Lasting.REDIRECTED):
        wanted = force.modifier.cards
        plain = wanted and replace(wanted, history=(), unseen=wanted.unseen and not wanted.history)
        found.append(
            (
                force,
                in_force.covers(state, replace(force, modifier=replace(force.modifier, cards=plain)), card),
            )
        )
    return [(force, truth) for force, truth in found if truth is not False]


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
        truth = both(truth, _lost_to_such(state, force, card))
    if modifier.cards is not None and modifier.cards.kinds == {CardKind.MONSTER} and _is_no_monster(card):
        return False
    if modifier.cards is not None:
        plain = replace(modifier.cards, history=(), unseen=False)
        wanted = plain if _speaks_of_the_move(modifier) else modifier.cards
        truth = both(truth, matching.fits(wanted, card, stand, peek=True))
    is_for_losers = modifier.cards is not None and Mark.DESTROYED_BY_BATTLE in modifier.cards.marks
    return both(truth, is_for_losers or card.zone not in ON_FIELD or in_force.affects(state, force, card))


def banishers(state: State, card: Placed) -> Covering:
    """What would banish the card instead of letting it go to the GY. A banisher that leaves spares itself."""
    forces = in_force.applying(state, Lasting.BANISH_INSTEAD)
    return [(it, truth) for it in forces if (truth := _banishes(state, it, card, alone=True)) is not False]


def banishers_of_costs(state: State, card: Placed) -> Covering:
    return [
        (force, truth) for force, truth in banishers(state, card) if not _speaks_of_the_move(force.modifier)
    ]


def _goes_with_it(force: InForce, leaving: Collection[CardId]) -> bool:
    """A banisher that leaves the field spares all that leave with it."""
    return force.source.id in leaving and not force.lingers and not names_one_card(force.modifier)


def _once_out_of_reach(state: State, card: Placed) -> Covering:
    """What negates monsters only on the field does not stop one from banishing itself as it goes."""
    own = standing.printed_on(card, Lasting.BANISH_ON_LEAVING) if card.zone is Zone.MONSTER else []
    negators = in_force.sheet_of(state).negators.get((card.id, card.life), ()) if own else ()
    if not negators or any(force.lingers or force.affected is not None for force, _ in negators):
        return []
    return [(it, True) for it in own if names_one_card(it.modifier) and not it.modifier.conditions]


def diversions(state: State, card: Placed, to: Zone, leaving: Collection[CardId] = ()) -> list[Diversion]:
    """The effects that would send it elsewhere, or may, the strongest first."""
    if card.token or to in ON_FIELD or to is Zone.NONE:
        return []
    found: list[Diversion] = []
    if card.zone in ON_FIELD:
        banishing = in_force.on_card(state, Lasting.BANISH_ON_LEAVING, card)
        found += [
            (force, truth, Zone.BANISHED) for force, truth in banishing or _once_out_of_reach(state, card)
        ]
        for force, truth in in_force.on_card(state, Lasting.GOES_ELSEWHERE, card):
            is_for_losers = force.modifier.cards and Mark.DESTROYED_BY_BATTLE in force.modifier.cards.marks
            if is_for_losers and to is not Zone.GRAVEYARD:
                continue  # an effect has removed it first
            zone = min(force.modifier.traits.zones, default=to) if force.modifier.traits else to
            if (truth := both(truth, _lost_to_such(state, force, card))) is not False:
                found.append((force, None if force.modifier.optional else truth, zone))
    for force, truth in _redirecting(state, card):
        bound_for, instead = force.modifier.against, force.modifier.traits
        if bound_for and instead and to in bound_for.zones and not _goes_with_it(force, leaving):
            found.append((force, truth, min(instead.zones, default=to)))
    if to is Zone.GRAVEYARD and card.zone is not Zone.BANISHED:  # from there it is returned, not sent
        staying = (pair for pair in banishers(state, card) if not _goes_with_it(pair[0], leaving))
        found += [(force, truth, Zone.BANISHED) for force, truth in staying]
    return [each for each in found if each[2] is not Zone.BANISHED or _can_banish(state, each[0], card)]


def _can_banish(state: State, force: InForce, card: Placed) -> bool:
    """ "Cannot" beats "instead"."""
    bans = restrictions.on_doing(state, force.seat, Verb.BANISH, card, by=force.source)
    return not any(truth and ban.modifier.party is Party.ANY for ban, truth in bans)


def never_arrived(state: State, card: Placed) -> bool:
    """A card whose summon or own activation is negated does not leave from the field."""
    voided = (it.card for it in state.chain if it.card_activation and it.negated is Negated.ACTIVATION)
    return state.is_arriving(card) or any(is_same(each, card) for each in voided)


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
    diverted = (
        zone
        for force, truth, zone in diversions(state, card, to)
        if truth and is_such_a_move(state, force, None, BY_RULE)
    )
    return by_the_rules(card, next(diverted, to))


def back_to_its_row(state: State, card: Placed, position: Position) -> Moving:
    """A Trap that stops being a monster needs a Spell & Trap Zone to go back to."""
    if free_zones(state, card.seat, Zone.SPELL_TRAP) > 0:
        return Moving(card, Zone.SPELL_TRAP, position=position)
    return Moving(card, destination(state, card, Zone.GRAVEYARD))
