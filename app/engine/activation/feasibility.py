"""Whether a cost can be paid, and an effect do something."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action, Join, Modifier
from app.effects.effect import EffectKind
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Ref, Relation, Selection
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Position, Zone
from app.effects.verb import Verb
from app.engine.activation import bans
from app.engine.activation.choices import choices_for
from app.engine.activation.eligibility import DESTINATIONS, receiver
from app.engine.board import amounts, conditions, groups, in_force, matching
from app.engine.board.matching import Found
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce
from app.engine.board.truth import Truth, all_of, any_of, both
from app.engine.board.zones import free_zones
from app.engine.play import materials
from app.engine.seating import team_of
from app.engine.situation import Placed, Traits

_NEEDS_ATTACK = frozenset({Verb.NEGATE_ATTACK, Verb.REDIRECT_ATTACK})
_SPENDS = frozenset({Verb.PAY_LP, Verb.DETACH, Verb.REMOVE_COUNTER})
_COUNTED = frozenset({Verb.DAMAGE, Verb.GAIN_LP, Verb.DRAW, Verb.ADD_COUNTER})
_NOT_CHOSEN_YET = (Ref.TARGET, Ref.PREVIOUS, Ref.COST, Ref.ACTIVATED)
_FALLS_ON_CARDS_AT_ONCE = frozenset(
    {Lasting.GAIN, Lasting.BECOME, Lasting.SCALE, Lasting.SWAP_STATS, Lasting.NEGATED}
)
_WHOLE_ROW = 5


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


def makes_token(action: Action) -> bool:
    cards = action.cards.cards if action.cards else None
    return (
        action.verb is Verb.SPECIAL_SUMMON and cards is not None and Tag.TOKEN in cards.tags | cards.all_tags
    )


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
    return free_zones(stand.state, receiver(action, stand), zone) + freed >= (cards.least if cards else 1)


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
        return not (attack and attack.target is None and matching.referents(amount.of.ref, stand) == ())
    shown = replace(stand.card, zone=Zone.SPELL_TRAP, position=Position.FACE_UP)
    counts_itself = (
        stand.effect and stand.effect.kind is EffectKind.ACTIVATION and matching.fits(amount.of, shown, stand)
    )
    return bool(counts_itself) or amounts.value_of(amount, stand).exactly != 0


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
        banned = bans.first_sure(bans.on_doing(stand.state, seat, action.verb, card, action.method))
        banishers = in_force.banishers(stand.state, card) if as_cost else []
        if banned or banishers:
            return banned or banishers[0]
    return None


def _resource(action: Action, stand: Standpoint) -> Truth:
    """Whether there are the LP, materials or counters for it."""
    if action.amount is None:
        return True
    if action.verb is Verb.PAY_LP:
        held = amounts.exact(stand.state.lp[team_of(stand.seat_of(action.party))])
        return amounts.compare(held, Relation.AT_LEAST, amounts.value_of(action.amount, stand)) is not False
    measure = Measure.MATERIALS if action.verb is Verb.DETACH else Measure.COUNTERS
    holders = action.cards.cards if action.cards else THIS_CARD
    if holders.ref in _NOT_CHOSEN_YET:
        return True
    held = amounts.value_of(Amount(measure=measure, of=holders, counter=action.amount.counter), stand)
    needed = action.amount.value if action.amount.measure is Measure.FIXED else 1
    return amounts.compare(held, Relation.AT_LEAST, amounts.exact(needed))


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
        return bans.first_sure(bans.on_doing(state, seat, action.verb, None, action.method))
    ban = None
    traits = Traits(kind=CardKind.MONSTER) if action.verb is Verb.SPECIAL_SUMMON else Traits()
    for zone in sorted(matching.zones_of(wanted)):
        card = _stand_in(wanted, zone, traits, stand)
        found = bans.on_doing(state, seat, action.verb, card, action.method)
        ban = bans.first_sure([each for each in found if not _is_its_own_oath(each[0], stand)])
        if ban is None:
            break
    return ban


def _stand_in(wanted: CardFilter, zone: Zone, traits: Traits, stand: Standpoint) -> Placed:
    seat = stand.seat_of(wanted.party)
    return Placed(
        id="", known=None, seat=seat, owner=seat, zone=zone, position=Position.FACE_UP, traits=traits
    )


def _banished_instead(cost: Action, stand: Standpoint) -> InForce | None:
    """What would keep any card that fits, listed or not, from reaching the GY."""
    if cost.verb is not Verb.SEND or cost.cards is None or cost.cards.cards.ref is not None:
        return None
    if not in_force.applying(stand.state, Lasting.BANISH_INSTEAD):
        return None
    wanted = cost.cards.cards
    traits = Traits(kind=min(wanted.kinds)) if len(wanted.kinds) == 1 else Traits()
    stand_ins = (_stand_in(wanted, zone, traits, stand) for zone in sorted(matching.zones_of(wanted)))
    banishers = [in_force.banishers(stand.state, card) for card in stand_ins]
    return banishers[0][0] if all(banishers) else None


def _clears_zones(action: Action) -> int:
    if action.verb not in DESTINATIONS or action.cards is None:
        return 0
    cards = action.cards.cards
    if cards.zones and cards.zones.isdisjoint(ON_FIELD):
        return 0
    return _WHOLE_ROW if action.cards.every else action.cards.most or _WHOLE_ROW


def _is_restriction(action: Action) -> bool:
    return action.verb is Verb.OTHER or (
        action.verb is Verb.APPLY
        and all(each.kind in (Lasting.CANNOT, Lasting.OTHER) for each in action.modifiers)
    )


def _binds_everyone(action: Action) -> bool:
    """A ban on both players is something to do, where one on its own player is only a price."""
    return any(each.kind is Lasting.CANNOT and each.party is Party.ANY for each in action.modifiers)


def required_actions(
    costs: tuple[Action, ...], actions: tuple[Action, ...], stand: Standpoint
) -> Iterator[tuple[Action, Check]]:
    """Each action that the effect must be able to do, with whether it can."""
    freed = sum(map(_clears_zones, costs))
    fed = {DESTINATIONS.get(cost.verb) for cost in costs}
    source: frozenset[Zone] = frozenset()
    started = False
    for action in _with_sweeps_pooled(actions):
        if _is_restriction(action):
            started = started or _binds_everyone(action)
            continue
        independent = started and action.join in (Join.FIRST, Join.ALSO, Join.AFTER_THAT)
        if independent or action.optional or action.conditions or action.delayed:
            return
        if started and action.verb is Verb.APPLY:
            continue
        check = can_do(_from(source, action), stand, freed=freed)
        supplied = started and any(_takes_from(fed, each) for each in (action, *action.alternatives))
        yield action, Check(True) if supplied and check.ban is None else check
        freed += max(map(_clears_zones, (action, *action.alternatives)))
        fed |= set(map(_feeds, (action, *action.alternatives)))
        keeps_cards = action.verb in (Verb.EXCAVATE, Verb.CHOOSE, Verb.REVEAL) and action.cards
        source = action.cards.cards.zones if keeps_cards and action.cards else frozenset()
        started = True


def _with_sweeps_pooled(actions: tuple[Action, ...]) -> Sequence[Action]:
    """ "All X and all Y" needs only one card of either sort, and "A, also B" only one of two changes."""
    if len(actions) < 2:
        return actions
    first, second = actions[:2]
    if other := next((each for each in actions[1:3] if _are_two_changes(first, each)), None):
        return (replace(first, verb=Verb.EITHER, cards=None, modifiers=(), alternatives=(first, other)),)
    sweeps = first.cards and first.cards.every and second.cards and second.cards.every
    if not sweeps or second.join is not Join.AND or second.verb is not first.verb or first.verb is Verb.APPLY:
        return actions
    pooled = replace(first, verb=Verb.EITHER, cards=None, alternatives=(first, second))
    return (pooled, *actions[2:])


def _are_two_changes(first: Action, second: Action) -> bool:
    """Both are made to cards that the player does not choose, and neither needs the other."""
    if first.verb is second.verb is Verb.DAMAGE:
        return first.span == second.span  # one sum, counted in two parts
    is_given = first.cards is None or first.cards.every or first.cards.cards.ref is not None
    return (
        first.verb in (Verb.APPLY, Verb.CHANGE_POSITION)
        and is_given
        and second.verb is Verb.APPLY
        and (second.join is Join.ALSO or (second.join is Join.FIRST and second.cards is None))
        and not (second.cards and second.cards.cards.ref is Ref.PREVIOUS)
        and not (first.optional or first.conditions or first.delayed or second.optional)
        and not (_is_restriction(first) or _is_restriction(second))
    )


def _takes_from(zones: set[Zone | None], action: Action) -> bool:
    taken = (each.cards for each in (action.cards, action.materials) if each)
    return any(not zones.isdisjoint(matching.zones_of(cards)) for cards in taken)


def _from(source: frozenset[Zone], action: Action) -> Action:
    """Cards that were only excavated or chosen are still where they were."""
    cards = action.cards
    named_again = cards is not None and cards.cards.names and cards.cards.zones == ON_FIELD
    if not source or cards is None or not (cards.cards.ref is Ref.PREVIOUS or named_again):
        return action
    return replace(action, cards=replace(cards, cards=replace(cards.cards, zones=source)))


def _feeds(action: Action) -> Zone | None:
    if action.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.TAKE_CONTROL, Verb.CHANGE_POSITION):
        return Zone.MONSTER
    if action.verb in (Verb.SET, Verb.PLACE, Verb.EQUIP):
        return action.to or Zone.SPELL_TRAP
    return Zone.HAND if action.verb is Verb.DRAW else DESTINATIONS.get(action.verb)
