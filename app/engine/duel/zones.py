"""How much room a duelist has, and where Link Arrows point. A partner's free zone is no help."""

from collections.abc import Collection

from app.cards.model import Tag
from app.effects.terms import Zone
from app.engine.duel.cards import has_tag, lives_in_extra_deck
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat

ROW = 5
_COLUMNS = range(1, ROW + 1)
_PENDULUM_ZONES = 2
_OWN_ROW, _EXTRA_ROW, _FAR_ROW = range(3)
_STEPS = {
    "top_left": (-1, 1),
    "top": (0, 1),
    "top_right": (1, 1),
    "left": (-1, 0),
    "right": (1, 0),
    "bottom_left": (-1, -1),
    "bottom": (0, -1),
    "bottom_right": (1, -1),
}


def free_zones(state: State, seat: Seat, zone: Zone) -> int:
    """Of monsters, the Main Monster Zones."""

    def held(place: Zone) -> int:
        return sum(card.seat == seat and not card.extra_zone for card in state.in_zone(place))

    if zone is Zone.MONSTER:
        return ROW - held(zone)
    back_row = ROW - held(Zone.SPELL_TRAP) - held(Zone.PENDULUM)
    if zone is Zone.PENDULUM:
        in_the_way = sum(it.seat == seat and it.column in (1, ROW) for it in state.in_zone(Zone.SPELL_TRAP))
        return min(back_row, _PENDULUM_ZONES - held(zone) - in_the_way)
    return back_row if zone is Zone.SPELL_TRAP else 1


def occupant(state: State, seat: Seat, zone: Zone, column: int) -> Placed | None:
    """The card in that column of the duelist's Main Monster Zones, or of their back row."""
    row = (Zone.MONSTER,) if zone is Zone.MONSTER else (Zone.SPELL_TRAP, Zone.PENDULUM)
    cards = (card for each in row for card in state.in_zone(each))
    return next((it for it in cards if it.seat == seat and it.column == column and not it.extra_zone), None)


def table_column(card: Placed) -> int | None:
    """Counted from team 1's left."""
    if card.column is None:
        return None
    return card.column if team_of(card.seat) == "1" else ROW + 1 - card.column


def share_a_column(first: Placed, second: Placed) -> Truth:
    """The Field Zone is in no column."""
    if Zone.FIELD in (first.zone, second.zone):
        return False
    here, there = table_column(first), table_column(second)
    return None if here is None or there is None else here == there


def _points_at(link: Placed, seat: Seat, column: int | None, *, extra_zone: bool = False) -> Truth:
    if link.known is None:
        return False if link.token else None
    arrows = [_STEPS[arrow] for arrow in link.known.card.link_arrows]
    same_side = team_of(link.seat) == team_of(seat)
    row = _EXTRA_ROW if extra_zone else _OWN_ROW if same_side else _FAR_ROW
    rise = row - (_EXTRA_ROW if link.extra_zone else _OWN_ROW)
    if link.column is None or column is None:
        return None if any(up == rise for _, up in arrows) else False
    return ((column if same_side else ROW + 1 - column) - link.column, rise) in arrows


def points_to(link: Placed, card: Placed) -> Truth:
    if link.id == card.id or link.zone is not Zone.MONSTER or card.zone is not Zone.MONSTER:
        return False
    return _points_at(link, card.seat, card.column, extra_zone=card.extra_zone)


def has_linked_zone(
    state: State,
    seat: Seat,
    links: Collection[Placed],
    leaving: Collection[str] = (),
    column: int | None = None,
) -> Truth:
    """Whether one of these monsters points to a free Main Monster Zone of that duelist, or to that one."""
    own = [it for it in state.in_zone(Zone.MONSTER) if it.seat == seat and it.id not in leaving]
    taken = [card.column for card in own if not card.extra_zone]
    if len(taken) >= ROW:
        return False
    free = [each for each in _COLUMNS if each not in taken and column in (None, each)]
    linked = any_of(_points_at(link, seat, each) for link in links if link.id not in leaving for each in free)
    return None if linked and None in taken and column is None else linked


def has_extra_zone(state: State, seat: Seat, leaving: Collection[str] = ()) -> bool:
    monsters = state.in_zone(Zone.MONSTER)
    return not any(card.seat == seat and card.extra_zone and card.id not in leaving for card in monsters)


def needs_linked_zone(card: Placed) -> bool:
    """From the Extra Deck, Link Monsters and face-up Pendulum Monsters cannot take just any zone."""
    is_pendulum = has_tag(card, Tag.PENDULUM) and not lives_in_extra_deck(card)
    return card.zone is Zone.EXTRA and (has_tag(card, Tag.LINK) or is_pendulum)


def has_room_for(state: State, seat: Seat, card: Placed, leaving: Collection[str] = ()) -> Truth:
    """Whether the monster has a zone to be summoned to, once those cards have left."""
    if card.zone is Zone.EXTRA and has_extra_zone(state, seat, leaving):
        return True
    monsters = state.in_zone(Zone.MONSTER)
    if needs_linked_zone(card):
        linked = has_linked_zone(state, seat, monsters, leaving)
        return None if linked is False and not state.shows_all((Zone.MONSTER,)) else linked
    freed = sum(it.id in leaving and it.seat == seat and not it.extra_zone for it in monsters)
    return free_zones(state, seat, Zone.MONSTER) + freed > 0


def must_take_extra_zone(state: State, seat: Seat, card: Placed) -> bool:
    """From the Extra Deck, with no Main Monster Zone that it could be summoned to."""
    if card.zone is not Zone.EXTRA or not has_extra_zone(state, seat):
        return False
    if not needs_linked_zone(card):
        return free_zones(state, seat, Zone.MONSTER) <= 0
    linked = has_linked_zone(state, seat, state.in_zone(Zone.MONSTER))
    return linked is False and state.shows_all((Zone.MONSTER,))
