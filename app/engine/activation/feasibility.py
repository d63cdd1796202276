"""Whether a cost can be paid, a target chosen, and an effect do something."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action, Join
from app.effects.effect import EffectKind
from app.effects.modifier import Lasting
from app.effects.selection import THIS_CARD, Measure, Ref, Relation, Selection
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.activation import bans
from app.engine.board import amounts, in_force, matching, traits
from app.engine.board.matching import Found
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, is_face_up
from app.engine.board.truth import Truth, all_of, any_of, both, opposite
from app.engine.board.zones import free_zones
from app.engine.play import changes, materials
from app.engine.seating import team_of
from app.engine.situation import Placed

DESTINATIONS = {
    Verb.DESTROY: Zone.GRAVEYARD,
    Verb.SEND: Zone.GRAVEYARD,
    Verb.DISCARD: Zone.GRAVEYARD,
    Verb.TRIBUTE: Zone.GRAVEYARD,
    Verb.BANISH: Zone.BANISHED,
    Verb.ADD_TO_HAND: Zone.HAND,
    Verb.RETURN_TO_DECK: Zone.DECK,
    Verb.ATTACH: Zone.NONE,
}
_NEEDS_ATTACK = frozenset({Verb.NEGATE_ATTACK, Verb.REDIRECT_ATTACK})
_DOOMED_CANNOT = frozenset({Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK})


class Check(Struct, frozen=True):
    truth: Truth
    ban: InForce | None = None  # what forbids it, where a ban does
    uses_partner: bool = False


def allows(action: Action, card: Placed, stand: Standpoint, *, as_cost: bool = False) -> Truth:
    """Whether this can be done to that card at all."""
    state, verb = stand.state, action.verb
    optional_cost = as_cost and verb in DESTINATIONS and not (stand.effect and stand.effect.mandatory)
    if state.is_doomed(card) and (verb in _DOOMED_CANNOT or optional_cost):
        return False
    if bans.first_sure(bans.on_doing(state, stand.seat_of(action.party), verb, card, action.method)):
        return False
    if verb is Verb.SEND and as_cost:
        return changes.destination(state, card, Zone.GRAVEYARD) is Zone.GRAVEYARD
    if verb is Verb.DISCARD and as_cost and action.to is Zone.GRAVEYARD:
        return not in_force.banishers(state, card)
    if verb is Verb.SPECIAL_SUMMON:
        return _can_be_special_summoned(card, action, stand)
    if verb is Verb.CHANGE_POSITION:
        if traits.has_tag(card, Tag.LINK) or action.position is card.position:
            return False
        return not (card.token and action.position is Position.SET)
    if verb is Verb.APPLY and all(each.kind is Lasting.NEGATED for each in action.modifiers):
        return _can_be_negated(card, stand)
    return True


def _can_be_special_summoned(card: Placed, action: Action, stand: Standpoint) -> Truth:
    if card.known is None or card.id == stand.card.id:
        return True
    in_defense = action.position in (Position.DEFENSE, Position.SET)
    if not card.known.card.is_monster or (in_defense and traits.has_tag(card, Tag.LINK)):
        return False
    if action.method not in (None, SummonMethod.SPECIAL):
        return True
    needs_ritual = traits.has_tag(card, Tag.RITUAL) and card.zone in (Zone.HAND, Zone.DECK)
    return None if card.known.reading.cannot_special_summon or needs_ritual else True


def _can_be_negated(card: Placed, stand: Standpoint) -> Truth:
    if not is_face_up(card):
        return card.zone not in ON_FIELD
    look = traits.unchanged_look(card)
    if look.tags is not None and CardKind.MONSTER in look.kinds and Tag.EFFECT not in look.tags:
        return False
    return opposite(in_force.is_negated(stand.state, card))


def _narrowed(found: Found, truths: dict[str, Truth]) -> Found:
    sure = [card for card in found.sure if truths[card.id]]
    maybe = [card for card in found.listed if truths[card.id] is not False and card not in sure]
    return Found(sure, maybe, found.open)


def _is_spent(card: Placed, stand: Standpoint) -> bool:
    """The card being activated is no longer there to be chosen by its own text."""
    effect = stand.effect
    if card.id != stand.card.id or effect is None:
        return False
    pays_itself = any(
        cost.verb in DESTINATIONS and cost.cards and cost.cards.cards.ref is Ref.THIS for cost in effect.costs
    )
    return pays_itself or effect.kind is EffectKind.ACTIVATION


def choices_for(action: Action, selection: Selection, stand: Standpoint, *, as_cost: bool = False) -> Found:
    wanted = selection.cards
    found = matching.find(
        wanted, stand, peek=as_cost or (wanted.party is Party.YOU and action.verb is Verb.TRIBUTE)
    )
    return _narrowed(
        found,
        {
            card.id: not (wanted.ref is None and _is_spent(card, stand))
            and allows(action, card, stand, as_cost=as_cost)
            for card in found.listed
        },
    )


def target_choices(index: int, selection: Selection, actions: tuple[Action, ...], stand: Standpoint) -> Found:
    """The cards that can be that target: they fit, may be targeted, and allow its first action."""
    found = matching.find(selection.cards, stand)
    acts = [each for each in actions if _acts_on_target(each, index)]
    only_negates = len(actions) == 1 or all(each.verb is Verb.APPLY for each in acts)
    first = (
        acts[0]
        if acts and not acts[0].optional and (only_negates or acts[0].verb is not Verb.APPLY)
        else None
    )
    if first and first.verb is Verb.APPLY:
        first = replace(first, modifiers=tuple(each for act in acts for each in act.modifiers))

    def can_be_target(card: Placed) -> Truth:
        if stand.state.is_doomed(card) or (selection.cards.ref is None and _is_spent(card, stand)):
            return False
        shielded = any_of(truth for _, truth in in_force.shields(stand, Lasting.UNTARGETABLE, card))
        return both(opposite(shielded), allows(first, card, stand) if first else True)

    return _narrowed(found, {card.id: can_be_target(card) for card in found.listed})


def _acts_on_target(action: Action, index: int) -> bool:
    if action.cards is not None:
        return action.cards.cards.ref is Ref.TARGET and action.cards.which in (None, index)
    return any(each.cards and each.cards.ref is Ref.TARGET for each in action.modifiers)


def enough_apart(needs: list[tuple[Selection, Found]]) -> Truth:
    """Whether no one card has to serve for two of these selections."""
    if len(needs) < 2 or any(found.open for _, found in needs):
        return True
    wanted = sum(selection.least for selection, _ in needs if not selection.every)
    return len({card.id for _, found in needs for card in found.listed}) >= wanted


def _enough(action: Action, selection: Selection, stand: Standpoint, as_cost: bool) -> Check:
    if selection.cards.ref in (Ref.TARGET, Ref.PREVIOUS, Ref.COST, Ref.ACTIVATED):
        return Check(True)
    found = choices_for(action, selection, stand, as_cost=as_cost)
    if selection.cards.party is Party.BOTH and not selection.every:
        teams = ([card for card in found.sure if team_of(card.seat) == team] for team in stand.state.lp)
        return Check(all_of(Found(cards, found.maybe, found.open).enough_for(selection) for cards in teams))
    truth = found.at_least(1) if selection.every else found.enough_for(selection)
    if truth is False:
        seat = stand.seat_of(action.party)
        for card in matching.find(selection.cards, stand, peek=True).listed:
            banned = bans.first_sure(bans.on_doing(stand.state, seat, action.verb, card, action.method))
            banishers = in_force.banishers(stand.state, card) if as_cost else []
            if banned or banishers:
                return Check(False, banned or banishers[0])
    own = sum(card.seat == stand.seat or not stand.on_side(Party.YOU, card.seat) for card in found.sure)
    return Check(truth, uses_partner=bool(truth) and own < selection.least)


def _resource(action: Action, stand: Standpoint) -> Truth:
    """Whether there are the LP, materials or counters for it."""
    if action.amount is None:
        return True
    if action.verb is Verb.PAY_LP:
        held = amounts.exact(stand.state.lp[team_of(stand.seat_of(action.party))])
        return amounts.compare(held, Relation.AT_LEAST, amounts.value_of(action.amount, stand)) is not False
    measure = Measure.MATERIALS if action.verb is Verb.DETACH else Measure.COUNTERS
    holders = action.cards.cards if action.cards else THIS_CARD
    held = amounts.value_of(replace(action.amount, value=1, measure=measure, of=holders), stand)
    needed = action.amount.value if action.amount.measure is Measure.FIXED else 1
    return amounts.compare(held, Relation.AT_LEAST, amounts.exact(needed))


def can_do(action: Action, stand: Standpoint, *, as_cost: bool = False, freed: int = 0) -> Check:
    """`freed` is how many Monster Zones the cost and the earlier actions may clear."""
    state, verb = stand.state, action.verb
    seat = stand.seat_of(action.party)
    if verb is Verb.EITHER:
        checks = [can_do(each, stand, as_cost=as_cost, freed=freed) for each in action.alternatives]
        return Check(any_of(check.truth for check in checks))
    if ban := _blanket_ban(action, stand):
        return Check(False, ban)
    if verb in (Verb.PAY_LP, Verb.DETACH, Verb.REMOVE_COUNTER):
        return Check(_resource(action, stand))
    if verb in _NEEDS_ATTACK and (state.battle is None or state.in_damage_step):
        return Check(False)
    if verb in (Verb.SPECIAL_SUMMON, Verb.TAKE_CONTROL) and action.materials is None:
        side = stand.seat_of(action.side) if action.party is Party.YOU else seat
        needed = action.cards.least if action.cards else 1
        if free_zones(state, side, Zone.MONSTER) + freed < needed:
            return Check(False)
    if action.cards is None or makes_token(action):
        return Check(True)
    check = _enough(action, action.cards, stand, as_cost)
    if check.truth is not False and action.materials is not None:
        return Check(both(check.truth, materials.for_effect(action, stand)))
    return check


def makes_token(action: Action) -> bool:
    cards = action.cards.cards if action.cards else None
    return (
        action.verb is Verb.SPECIAL_SUMMON and cards is not None and Tag.TOKEN in cards.tags | cards.all_tags
    )


def _blanket_ban(action: Action, stand: Standpoint) -> InForce | None:
    """A ban on the action whichever card it takes: a stand-in is tried from each of its zones."""
    state, seat = stand.state, stand.seat_of(action.party)
    if not in_force.applying(state, Lasting.CANNOT):
        return None
    wanted = action.cards.cards if action.cards else None
    if wanted is None or wanted.ref is not None:
        return bans.first_sure(bans.on_doing(state, seat, action.verb, None, action.method))
    ban = None
    for zone in matching.zones_of(wanted):
        holder = stand.seat_of(wanted.party)
        card = Placed(id="", known=None, seat=holder, owner=holder, zone=zone, position=Position.FACE_UP)
        ban = bans.first_sure(bans.on_doing(state, seat, action.verb, card, action.method))
        if ban is None:
            break
    return ban


def _clears_zones(action: Action) -> int:
    if action.verb not in DESTINATIONS or action.cards is None:
        return 0
    return 5 if action.cards.every else action.cards.most or 5


def required_actions(
    costs: tuple[Action, ...], actions: tuple[Action, ...], stand: Standpoint
) -> Iterator[tuple[Action, Check]]:
    """Each action that the effect must be able to do, with whether it can."""
    freed = sum(map(_clears_zones, costs))
    fed = {DESTINATIONS.get(cost.verb) for cost in costs}
    for index, action in enumerate(actions):
        independent = action.join in (Join.FIRST, Join.ALSO, Join.AFTER_THAT) and index > 0
        if independent or action.optional or action.conditions or action.delayed:
            return
        check = can_do(action, stand, freed=freed)
        supplied = (
            index > 0
            and action.cards is not None
            and not fed.isdisjoint(matching.zones_of(action.cards.cards))
        )
        yield action, Check(True) if supplied and check.ban is None else check
        freed += _clears_zones(action)
        fed |= {Zone.HAND if action.verb is Verb.DRAW else DESTINATIONS.get(action.verb, Zone.MONSTER)}
