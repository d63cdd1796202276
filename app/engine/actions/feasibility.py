"""Whether a cost can be paid, or an action done: it can if the cards on offer for it are enough.

They are the same cards that resolving it would choose among, screened by the same restrictions.
"""

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action, Modifier
from app.effects.effect import EffectKind, Topic
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Ref, Relation, Selection
from app.effects.terms import BACK_ROW, Party, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import destinations, materials
from app.engine.actions.eligibility import receiver
from app.engine.actions.options import choices_for
from app.engine.actions.proposals import DESTINATIONS
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import stand_in
from app.engine.duel.looks import makes_token
from app.engine.duel.numbers import compare, exact
from app.engine.duel.reasons import because_of
from app.engine.duel.records import InForce
from app.engine.duel.truth import Truth, all_of, any_of, both
from app.engine.duel.zones import free_zones, has_linked_zone
from app.engine.queries import conditions, groups, matching
from app.engine.queries.amounts import life_points
from app.engine.queries.found import Found
from app.engine.queries.standpoint import Standpoint
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import Placed, Traits

_NEEDS_ATTACK = frozenset({Verb.NEGATE_ATTACK, Verb.REDIRECT_ATTACK})
_SPENDS = frozenset({Verb.PAY_LP, Verb.DETACH, Verb.REMOVE_COUNTER})
_COUNTED = frozenset({Verb.DAMAGE, Verb.GAIN_LP, Verb.DRAW, Verb.ADD_COUNTER})
_NOT_CHOSEN_YET = (Ref.TARGET, Ref.PREVIOUS, Ref.COST, Ref.ACTIVATED)
_FALLS_ON_CARDS_AT_ONCE = frozenset(
    {Lasting.GAIN, Lasting.BECOME, Lasting.SCALE, Lasting.SWAP_STATS, Lasting.NEGATED}
)


class Check(Struct, frozen=True):
    truth: Truth
    ban: InForce | None = None  # what forbids it, where a ban does
    uses_partner: bool = False


def can_do(action: Action, stand: Standpoint, *, as_cost: bool = False, freed: int = 0) -> Check:
    """`freed` is how many zones the cost and the earlier actions may clear."""
    if action.verb is Verb.EITHER:
        checks = [can_choose(each, stand, as_cost=as_cost, freed=freed) for each in action.alternatives]
        truth = any_of(check.truth for check in checks)
        return Check(truth, checks[0].ban if truth is False else None)
    if ban := _blanket_ban(action, stand) or (_banished_instead(action, stand) if as_cost else None):
        return Check(False, ban)
    if action.verb in _SPENDS:
        return Check(_resource(action, stand))
    if action.verb is Verb.DRAW and not _has_cards_to_draw(action, stand):
        return Check(False)
    possible = all_of(
        (_has_occasion(action, stand), _has_room(action, stand, freed), _has_weight(action, stand))
    )
    selection = action.cards or _all_affected(action)
    if possible is False or selection is None or makes_token(action):
        return Check(possible)
    check = _enough(action, selection, stand, as_cost)
    truth = both(possible, check.truth)
    if truth is not False and action.onto is not None:
        truth = both(truth, _has_holder(action, action.onto, stand))
    if truth is not False and action.verb is Verb.SPECIAL_SUMMON:
        truth = both(truth, materials.for_effect(action, stand))
    return replace(check, truth=truth)


def can_choose(alternative: Action, stand: Standpoint, *, as_cost: bool = False, freed: int = 0) -> Check:
    offered = conditions.all_hold(alternative.conditions, stand)
    check = can_do(alternative, stand, as_cost=as_cost, freed=freed)
    return replace(check, truth=both(offered, check.truth))


def _has_occasion(action: Action, stand: Standpoint) -> bool:
    """Whether there is an attack, a summon or a link for it to stop."""
    state = stand.state
    if action.verb in _NEEDS_ATTACK:
        return state.battle is not None and not state.in_damage_step
    if action.verb is Verb.NEGATE_SUMMON:
        return state.attempt is not None and stand.answered is None
    if action.verb is Verb.NEGATE_EFFECT and state.attempt is not None:
        return stand.answered is not None
    return action.verb is not Verb.NEGATE_ACTIVATION or stand.answered is not None


def _has_room(action: Action, stand: Standpoint, freed: int) -> bool:
    zone = _zone_entered(action)
    if zone is None or action.side in (Party.ANY, Party.BOTH, Party.OWNER):
        return True
    cards, card = action.cards, stand.card
    ref = cards and cards.cards.ref
    if zone in BACK_ROW and (ref is Ref.ACTIVATED or (ref is Ref.THIS and card.zone in BACK_ROW)):
        return True
    if cards and Zone.EXTRA in cards.cards.zones and zone is Zone.MONSTER:
        freed += 1  # the Extra Monster Zone
    if zone is Zone.SPELL_TRAP and stand.effect and stand.effect.kind is EffectKind.ACTIVATION:
        freed -= card.zone is Zone.HAND and not stand.resolving and ref is not Ref.THIS
    seat = receiver(action, stand)
    if action.pointed_to_by and not freed:
        links = matching.find(action.pointed_to_by, stand)
        if not links.open and has_linked_zone(stand.state, seat, links.listed) is False:
            return False
    return free_zones(stand.state, seat, zone) + freed >= (cards.least if cards else 1)


def _has_cards_to_draw(action: Action, stand: Standpoint) -> bool:
    count = matching.value_of(action.amount, stand).low if action.amount else 1
    return all(stand.state.deck_size.get(seat, count) >= count for seat in stand.seats_of(action.party))


def _zone_entered(action: Action) -> Zone | None:
    if action.verb is Verb.TAKE_CONTROL or (action.verb is Verb.SPECIAL_SUMMON and action.method is None):
        return Zone.MONSTER
    if action.verb is Verb.PLACE:
        return action.to
    may_be_field_spell = (
        action.verb is Verb.SET and action.cards is not None and Tag.FIELD in action.cards.cards.tags
    )
    return Zone.SPELL_TRAP if action.verb in (Verb.SET, Verb.EQUIP) and not may_be_field_spell else None


def _has_weight(action: Action, stand: Standpoint) -> Truth:
    """ "500 for each ..." does nothing when there are none."""
    if action.verb in _COUNTED:
        return _may_be_some(action.amount, stand)
    gains = [each for each in action.modifiers if each.kind is Lasting.GAIN]
    if action.verb is Verb.APPLY and gains and len(gains) == len(action.modifiers):
        return any(_may_be_some(each.amount, stand) for each in gains)
    return True


def _may_be_some(amount: Amount | None, stand: Standpoint) -> bool:
    if amount is None or amount.of is None:
        return True
    if amount.of.ref is not None:
        attack = stand.state.battle
        if (
            amount.of.ref not in _NOT_CHOSEN_YET
            and amount.measure is Measure.ATK
            and matching.value_of(amount, stand).exactly == 0
        ):
            return False
        return not (attack and attack.target is None and stand.referents(amount.of.ref) == ())
    shown = replace(stand.card, zone=Zone.SPELL_TRAP, position=Position.FACE_UP)
    counts_itself = (
        stand.effect and stand.effect.kind is EffectKind.ACTIVATION and matching.fits(amount.of, shown, stand)
    )
    return bool(counts_itself) or matching.value_of(amount, stand).exactly != 0


def _all_affected(action: Action) -> Selection | None:
    """A change to "all monsters you control" needs one to fall on."""

    def falls_at_once(modifier: Modifier) -> bool:
        return (
            modifier.kind in _FALLS_ON_CARDS_AT_ONCE
            and modifier.cards is not None
            and not (modifier.conditions or modifier.goes_on_negating)
        )

    if action.verb is not Verb.APPLY or not action.modifiers or not all(map(falls_at_once, action.modifiers)):
        return None
    cards = action.modifiers[0].cards
    return Selection(cards=cards, every=True) if cards and not cards.marks else None


def _has_holder(action: Action, onto: Selection, stand: Standpoint) -> Truth:
    if onto.cards.ref is not None:
        return True
    return matching.find(replace(onto.cards, face_up=True), stand).at_least(1)


def _enough(action: Action, selection: Selection, stand: Standpoint, as_cost: bool) -> Check:
    wanted = selection.cards
    being_activated = stand.effect is not None and stand.effect.kind is EffectKind.ACTIVATION
    if wanted.ref is Ref.THIS and being_activated and not (as_cost or stand.resolving):
        return Check(True)  # it will be face-up on the field by then
    stays = stand.card.known is not None and stand.card.known.card.stays_on_field
    if selection.every and being_activated and stays and not (as_cost or stand.resolving):
        return Check(True)  # the card is activated for what it goes on doing
    if any(each.ref in _NOT_CHOSEN_YET for each in wanted.any_of):
        return Check(True)
    if wanted.ref in _NOT_CHOSEN_YET and not (wanted.ref is Ref.ACTIVATED and (as_cost or wanted.zones)):
        return Check(True)
    if wanted.ref is Ref.ACTIVATED and stand.answered and not stand.state.current(stand.answered.card):
        return Check(False)
    size = matching.deck_size(wanted.party, stand) if wanted.zones == {Zone.DECK} else None
    if size is not None and size < groups.fewest(selection, stand)[0]:
        return Check(False)
    found = choices_for(action, selection, stand, as_cost=as_cost)
    if wanted.party is Party.BOTH and not selection.every:
        teams = ([card for card in found.sure if team_of(card.seat) == team] for team in stand.state.lp)
        return Check(
            all_of(groups.enough(Found(cards, found.maybe, found.open), selection, stand) for cards in teams)
        )
    truth = groups.enough(found, selection, stand)
    if truth is False:
        return Check(False, _ban_on_listed(action, selection, stand, as_cost))
    own = sum(card.seat == stand.seat or not stand.on_side(Party.YOU, card.seat) for card in found.sure)
    return Check(truth, uses_partner=bool(truth) and own < selection.least)


def _ban_on_listed(action: Action, selection: Selection, stand: Standpoint, as_cost: bool) -> InForce | None:
    seat = stand.seat_of(action.party)
    for card in matching.find(selection.cards, stand, peek=True).listed:
        banned = in_force.surely(
            restrictions.on_doing(stand.state, seat, action.verb, card, action.method, stand.card)
        )
        if ban := banned or (in_force.surely(destinations.banishers(stand.state, card)) if as_cost else None):
            return ban
    return None


def _resource(action: Action, stand: Standpoint) -> Truth:
    """Whether there are the LP, materials or counters for it."""
    if action.amount is None:
        return True
    if action.verb is Verb.PAY_LP:
        held = life_points(team_of(stand.seat_of(action.party)), stand)
        return compare(held, Relation.AT_LEAST, matching.value_of(action.amount, stand)) is not False
    measure = Measure.MATERIALS if action.verb is Verb.DETACH else Measure.COUNTERS
    holders = action.cards.cards if action.cards else THIS_CARD
    if holders.ref in _NOT_CHOSEN_YET:
        return True
    held = matching.value_of(Amount(measure=measure, of=holders, counter=action.amount.counter), stand)
    needed = action.amount.value if action.amount.measure is Measure.FIXED else 1
    return compare(held, Relation.AT_LEAST, exact(needed))


def _is_its_own_oath(force: InForce, stand: Standpoint) -> bool:
    """ "You cannot Summon other monsters the turn you activate this card" spares what the card summons."""
    return stand.resolving and force.source.id == stand.card.id and force.effect is stand.effect


def _blanket_ban(action: Action, stand: Standpoint) -> InForce | None:
    """A ban on the action whichever card it takes: a stand-in is tried from each of its zones."""
    state, seat = stand.state, stand.seat_of(action.party)
    if not in_force.applying(state, Lasting.CANNOT):
        return None
    wanted = action.cards.cards if action.cards else None
    targets = stand.effect.targets if stand.effect and not stand.resolving else ()
    if wanted and wanted.ref is Ref.TARGET and len(targets) == 1:
        wanted = targets[0].cards
    if wanted is None or (wanted.ref is not None and not wanted.zones):
        return in_force.surely(
            restrictions.on_doing(state, seat, action.verb, None, action.method, stand.card)
        )
    ban = None
    traits = Traits(kind=CardKind.MONSTER) if action.verb is Verb.SPECIAL_SUMMON else Traits()
    for zone in sorted(matching.zones_of(wanted)):
        card = _stand_in(wanted, zone, traits, stand)
        found = restrictions.on_doing(state, seat, action.verb, card, action.method, stand.card)
        ban = in_force.surely([each for each in found if not _is_its_own_oath(each[0], stand)])
        if ban is None:
            break
    return ban


def _stand_in(wanted: CardFilter, zone: Zone, traits: Traits, stand: Standpoint) -> Placed:
    return stand_in(stand.seat_of(wanted.party), zone, traits)


def _banished_instead(cost: Action, stand: Standpoint) -> InForce | None:
    """What would keep any card that fits, listed or not, from reaching the GY."""
    if cost.verb is not Verb.SEND or cost.cards is None or cost.cards.cards.ref is not None:
        return None
    if not in_force.applying(stand.state, Lasting.BANISH_INSTEAD):
        return None
    wanted = cost.cards.cards
    traits = Traits(kind=min(wanted.kinds)) if len(wanted.kinds) == 1 else Traits()
    stand_ins = (_stand_in(wanted, zone, traits, stand) for zone in sorted(matching.zones_of(wanted)))
    banishers = [in_force.surely(destinations.banishers(stand.state, card)) for card in stand_ins]
    return banishers[0] if all(banishers) else None


def is_shut_out(action: Action, stand: Standpoint, reasons: list[Reason]) -> bool:
    """Whether a resolving action fails whichever card it takes. If a restriction says so, that is noted."""
    if ban := _blanket_ban(action, stand):
        reasons.append(because_of(ban, "act.prohibited", "on_resolution", stand.card))
    is_one_monster = action.verb is Verb.SPECIAL_SUMMON and action.materials is None
    return ban is not None or (is_one_monster and not _has_room(action, stand, 0))


def topics_of(action: Action, may_take_monsters: bool) -> frozenset[Topic]:
    """What an action on cards that are not known could mean for an attack."""
    if action.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON):
        return frozenset({Topic.SUMMON})
    if action.verb in (Verb.CHANGE_POSITION, *_NEEDS_ATTACK):
        return frozenset({Topic.BATTLE})
    moves = action.verb in (*DESTINATIONS, Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL, Verb.EQUIP, Verb.PLACE)
    return frozenset({Topic.MOVEMENT} if moves and may_take_monsters else ())
