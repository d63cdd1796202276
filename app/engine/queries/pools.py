"""Where the cards that a noun phrase may mean are to be found, and whether all are listed."""

from app.cards.model import CardKind
from app.effects.selection import (
    Bound,
    CardFilter,
    Mark,
    Measure,
    Ref,
)
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Zone
from app.engine.duel.looks import is_still_a_trap
from app.engine.duel.state import State
from app.engine.queries import measures
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

# The two battling monsters are always listed.
_IN_THE_BATTLE = frozenset(
    {Mark.BATTLING, Mark.BATTLING_THIS, Mark.ATTACKING, Mark.ATTACKING_DIRECTLY, Mark.BEING_ATTACKED}
)
_ZONES = tuple(Zone)
STATS = frozenset({Measure.ATK, Measure.DEF})
THE_DECK = frozenset({Zone.DECK})


def points_at_cards(wanted: CardFilter) -> bool:
    """As against describing them."""
    return wanted.ref is not None and wanted.ref is not Ref.DECLARED


def meant(ref: Ref, party: Party, stand: Standpoint) -> tuple[Placed, ...] | None:
    """ "That monster you control" may be either of the two in the event."""
    if ref is Ref.EVENT and party is not Party.ANY and stand.event and stand.event.other:
        involved = filter(None, (stand.event.card, stand.event.other))
        return tuple(stand.state.cards.get(each.id, each) for each in involved)
    return stand.referents(ref)


def zones_of(wanted: CardFilter) -> frozenset[Zone]:
    if wanted.zones:
        return wanted.zones
    if any(each.zones for each in wanted.any_of):
        return frozenset().union(*map(zones_of, wanted.any_of))
    return ON_FIELD


def takes_in_trap_monsters(wanted: CardFilter, zones: frozenset[Zone]) -> bool:
    """ "Traps on the field" are also those in Monster Zones that are still Traps."""
    return CardKind.TRAP in wanted.kinds and zones == BACK_ROW


def lies_in(zones: frozenset[Zone], wanted: CardFilter, card: Placed) -> bool:
    return card.zone in zones or (takes_in_trap_monsters(wanted, zones) and is_still_a_trap(card))


def cards_in(zones: frozenset[Zone], wanted: CardFilter, state: State) -> list[Placed]:
    cards = [card for zone in _ZONES if zone in zones for card in state.in_zone(zone)]
    if takes_in_trap_monsters(wanted, zones):
        cards += filter(is_still_a_trap, state.in_zone(Zone.MONSTER))
    return cards


def pointed_pool(wanted: CardFilter, stand: Standpoint) -> tuple[list[Placed], bool]:
    state = stand.state
    pointed = meant(wanted.ref or Ref.THIS, wanted.party, stand)
    pool = [state.current(card) or card for card in pointed or ()]
    if wanted.zones and state.attack and state.attack.result and wanted.zones.isdisjoint(ON_FIELD):
        pool = [state.cards[card.id] for card in pool]  # "the destroyed monster in the GY"
    return pool, pointed is None


def _is_all_listed(wanted: CardFilter, zones: frozenset[Zone], stand: Standpoint) -> bool:
    """Only the zones and duelists that could have such a card need to be listed in full."""
    state = stand.state
    if not state.duel.listed_in_full:
        return state.shows_all(zones)
    if wanted.kinds and CardKind.MONSTER not in wanted.kinds:
        zones -= {Zone.MONSTER}
    elif (wanted.kinds == {CardKind.MONSTER} and not wanted.as_printed) or wanted.types or wanted.attributes:
        zones -= BACK_ROW
    return state.shows_all(zones, [it for it in state.duel.seating.seats if stand.on_side(wanted.party, it)])


def described_pool(wanted: CardFilter, stand: Standpoint) -> tuple[list[Placed], bool]:
    state, zones = stand.state, zones_of(wanted)
    is_open = not _is_all_listed(wanted, zones, stand) and wanted.marks.isdisjoint(_IN_THE_BATTLE)
    is_open = is_open and not any(is_set_by_no_number(bound, stand) for bound in wanted.bounds)
    pool = cards_in(zones, wanted, state)
    if wanted.any_of:
        is_open = is_open and not all(map(points_at_cards, wanted.any_of))
        if any(each.ref is Ref.THIS for each in wanted.any_of) and stand.card.zone not in zones:
            pool.append(stand.card)
    if is_open and zones == THE_DECK and (size := deck_size(wanted.party, stand)) is not None:
        is_open = size > sum(stand.reaches(wanted.party, card) for card in pool)
    return pool, is_open


def deck_size(party: Party, stand: Standpoint) -> int | None:
    return stand.state.deck_size.get(stand.seat_of(party)) if party in (Party.YOU, Party.OPPONENT) else None


def is_set_by_no_number(bound: Bound, stand: Standpoint) -> bool:
    """A "?" on either side makes no comparison."""
    amount = bound.amount
    if amount.measure not in STATS or not (amount.of and amount.of.ref) or amount.as_in:
        return False
    return any(measures.is_undetermined(amount.measure, it) for it in stand.referents(amount.of.ref) or ())
