"""What stands in the way of an action whichever card it takes: a restriction, or the lack of a zone."""

from msgspec.structs import replace

from app.cards.model import EXTRA_DECK_TAGS, CardKind, Tag
from app.effects.action import Action
from app.effects.effect import Topic
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Mark, Ref, Selection
from app.effects.terms import BACK_ROW, Party, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import destinations
from app.engine.actions.eligibility import as_it_would_stand, receiver
from app.engine.actions.proposals import DESTINATIONS
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import stand_in
from app.engine.duel.looks import body_given, makes_token
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.duel.zones import ROW, free_zones, has_extra_zone, has_linked_zone, occupant
from app.engine.queries import matching, pools
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed, Seat, Traits


def may_have_left(state: State, seat: Seat, zone: Zone) -> int:
    """Such a card does not take up its zone."""
    return sum(card.id in state.unsettled and card.seat == seat for card in state.in_zone(zone))


def has_room(action: Action, stand: Standpoint, needed: int = 1) -> bool:
    zone = _zone_entered(action)
    is_too_late = action.verb is Verb.TAKE_CONTROL and stand.resolving
    if zone is None or is_too_late or action.side in (Party.ANY, Party.OWNER):
        return True
    if action.side is Party.BOTH:  # where each player summons their own, one may do so without the other
        sides = (replace(action, side=side) for side in (Party.YOU, Party.OPPONENT))
        return (any if action.party is Party.BOTH else all)(has_room(each, stand) for each in sides)
    state, seat, wanted = stand.state, receiver(action, stand), action.cards and action.cards.cards
    ref = wanted and wanted.ref
    if zone in BACK_ROW and (ref is Ref.ACTIVATED or (ref is Ref.THIS and stand.card.zone in BACK_ROW)):
        return True
    spare = may_have_left(state, seat, zone)
    if wanted and Zone.EXTRA in wanted.zones and zone is Zone.MONSTER:
        spare += has_extra_zone(state, seat)
    if action.to_zone and not spare and not _has_such_a_zone(action.to_zone, zone, seat, stand):
        return False
    if action.pointed_to_by and not spare:
        links = matching.find(action.pointed_to_by, stand)
        if not links.open and has_linked_zone(state, seat, links.listed) is False:
            return False
    return free_zones(state, seat, zone) + spare >= needed


def can_be_moved(action: Action, card: Placed, stand: Standpoint) -> bool:
    """A monster that moves to another zone needs a free one on its side, of the kind that the text names."""
    if action.to_zone is None or card.zone is not Zone.MONSTER:
        return True
    if may_have_left(stand.state, card.seat, card.zone):
        return True
    wanted = replace(action.to_zone, party=Party.ANY, marks=action.to_zone.marks - {Mark.LINKED})
    is_free = free_zones(stand.state, card.seat, card.zone) > 0
    return is_free and _has_such_a_zone(wanted, card.zone, card.seat, stand)


def _has_such_a_zone(wanted: CardFilter, zone: Zone, seat: Seat, stand: Standpoint) -> bool:
    free = (column for column in range(1, ROW + 1) if occupant(stand.state, seat, zone, column) is None)
    arrivals = (replace(stand_in(seat, zone), column=column) for column in free)
    may_be_extra = Mark.IN_EXTRA_ZONE in wanted.marks or bool(wanted.any_of)
    return may_be_extra or any(
        matching.fits(wanted, it, stand, anywhere=True) is not False for it in arrivals
    )


def _zone_entered(action: Action) -> Zone | None:
    uses_materials = action.method is not None or action.materials is not None
    if action.verb is Verb.TAKE_CONTROL or (action.verb is Verb.SPECIAL_SUMMON and not uses_materials):
        return Zone.MONSTER
    if action.verb is Verb.PLACE:
        return action.to
    may_be_field_spell = (
        action.verb is Verb.SET and action.cards is not None and Tag.FIELD in action.cards.cards.tags
    )
    return Zone.SPELL_TRAP if action.verb in (Verb.SET, Verb.EQUIP) and not may_be_field_spell else None


def ban_on_listed(action: Action, selection: Selection, stand: Standpoint, as_cost: bool) -> InForce | None:
    seat = stand.seat_of(action.party)
    for card in matching.find(selection.cards, stand, peek=True).listed:
        banned = in_force.surely(
            restrictions.on_doing(stand.state, seat, action.verb, card, action.method, stand.card)
        )
        if ban := banned or (
            in_force.surely(destinations.banishers_of_costs(stand.state, card)) if as_cost else None
        ):
            return ban
    return None


def _is_its_own_oath(force: InForce, stand: Standpoint) -> bool:
    """ "You cannot Summon other monsters the turn you activate this card" spares what the card summons."""
    return stand.resolving and force.source.id == stand.card.id and force.effect is stand.effect


def blanket_ban(action: Action, stand: Standpoint, lie_in: frozenset[Zone]) -> InForce | None:
    """A ban on the action whichever card it takes: a stand-in is tried from each of its zones."""
    state, seat = stand.state, stand.seat_of(action.party)
    if not in_force.applying(state, Lasting.CANNOT):
        return None
    if action.party is Party.BOTH and not stand.resolving and not action.optional:
        each = (replace(action, party=party) for party in (Party.YOU, Party.OPPONENT))
        return next(filter(None, (blanket_ban(it, stand, lie_in) for it in each)), None)
    wanted = action.cards.cards if action.cards else None
    targets = stand.effect.targets if stand.effect and not stand.resolving else ()
    if wanted and wanted.ref is Ref.TARGET and len(targets) == 1:
        wanted = targets[0].cards
    elif wanted and wanted.ref is Ref.PREVIOUS and lie_in:
        wanted = replace(wanted, zones=lie_in)
    if wanted is None or (wanted.ref is not None and not wanted.zones):
        answered = stand.answered if wanted and wanted.ref is Ref.ACTIVATED else None
        named = state.current(answered.card) if answered else None
        return in_force.surely(
            restrictions.on_doing(state, seat, action.verb, named, action.method, stand.card)
        )
    ban = None
    for unlisted in _any_that_fits(action, wanted, stand):
        card = as_it_would_stand(action, unlisted)
        found = restrictions.on_doing(state, seat, action.verb, card, action.method, stand.card)
        ban = in_force.surely([each for each in found if not _is_its_own_oath(each[0], stand)])
        if ban is None:
            break
    return ban


def _any_that_fits(action: Action, wanted: CardFilter, stand: Standpoint) -> list[Placed]:
    """Stand-ins with all that the text says of its cards, from each zone, as a Tuner and as none."""
    zones = _zones_to_take_from(wanted, stand)
    if action.verb is not Verb.SPECIAL_SUMMON:
        return [_stand_in(wanted, zone, Traits(), stand) for zone in zones]
    traits = Traits(kind=CardKind.MONSTER, type=_only(wanted.types), attribute=_only(wanted.attributes))
    if makes_token(action):
        return [replace(_stand_in(wanted, Zone.NONE, traits, stand), token=True, body=body_given(action))]
    frames = tuple(
        sorted(wanted.all_tags.union(wanted.tags if len(wanted.tags) == 1 else ()) & EXTRA_DECK_TAGS)
    )
    sorts = (frames, (*frames, Tag.TUNER)) if frames else ((),)
    return [_stand_in(wanted, zone, replace(traits, tags=tags), stand) for zone in zones for tags in sorts]


def _zones_to_take_from(wanted: CardFilter, stand: Standpoint) -> list[Zone]:
    """A zone that is known to hold no such card is no way round a ban on the others."""
    zones = sorted(pools.zones_of(wanted))
    if len(zones) < 2 or wanted.ref or wanted.any_of:
        return zones
    found = {it: matching.find(replace(wanted, zones=frozenset({it})), stand, peek=True) for it in zones}
    return [zone for zone in zones if found[zone].at_least(1) is not False] or zones


def _only(values: frozenset[str]) -> str | None:
    return min(values) if len(values) == 1 else None


def limit_broken(action: Action, stand: Standpoint, count: int) -> InForce | None:
    """A limit on Types or Attributes that so many Tokens, or a Trap Monster, would break."""
    body = body_given(action) if in_force.any_stands(stand.state, Lasting.TRAIT_LIMIT) else None
    if body is None or action.position is Position.SET or action.side not in (Party.YOU, Party.OPPONENT):
        return None
    state, seat = stand.state, receiver(action, stand)
    made = replace(stand_in(seat, Zone.NONE, Traits(kind=CardKind.MONSTER), token=True), body=body)
    if count > 1:
        state, _ = state.with_stand_in(replace(made, zone=Zone.MONSTER))
    return restrictions.one_too_many(state, seat, made)


def _stand_in(wanted: CardFilter, zone: Zone, traits: Traits, stand: Standpoint) -> Placed:
    return stand_in(stand.seat_of(wanted.party), zone, traits)


def banished_instead(cost: Action, stand: Standpoint) -> InForce | None:
    """What would keep any card that fits, listed or not, from reaching the GY."""
    if cost.verb is not Verb.SEND or cost.cards is None or cost.cards.cards.ref is not None:
        return None
    if not in_force.applying(stand.state, Lasting.BANISH_INSTEAD):
        return None
    wanted = cost.cards.cards
    traits = Traits(kind=min(wanted.kinds)) if len(wanted.kinds) == 1 else Traits()
    if cost.cards.from_top and not wanted.kinds:  # any of them may be a monster
        traits = Traits(kind=CardKind.MONSTER)
    stand_ins = (_stand_in(wanted, zone, traits, stand) for zone in sorted(pools.zones_of(wanted)))
    banishers = [in_force.surely(destinations.banishers_of_costs(stand.state, card)) for card in stand_ins]
    return banishers[0] if all(banishers) else None


def topics_of(action: Action, may_take_monsters: bool) -> frozenset[Topic]:
    """What an action on cards that are not known could mean for an attack."""
    if action.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON):
        return frozenset({Topic.SUMMON})
    if action.verb in (Verb.CHANGE_POSITION, Verb.NEGATE_ATTACK, Verb.REDIRECT_ATTACK):
        return frozenset({Topic.BATTLE})
    moves = action.verb in (*DESTINATIONS, Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL, Verb.EQUIP, Verb.PLACE)
    return frozenset({Topic.MOVEMENT} if moves and may_take_monsters else ())
