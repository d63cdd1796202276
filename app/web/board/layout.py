"""Where each card is drawn."""

from dataclasses import dataclass

from app.cards.model import Tag
from app.effects.terms import Zone
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat
from app.web.board.duel import Duel
from app.web.board.tokens import is_waiting
from app.wording.cards import card_name
from app.wording.labels import card_kind_label
from app.wording.language import _

ROWS = (Zone.MONSTER, Zone.SPELL_TRAP)
PILES = (Zone.HAND, Zone.GRAVEYARD, Zone.FIELD, Zone.PENDULUM, Zone.BANISHED, Zone.EXTRA, Zone.DECK)
COLUMNS = range(1, 6)
EXTRA_COLUMNS = (2, 4)

_DRAWN_AS_PILES = (*(zone for zone in PILES if zone is not Zone.FIELD), Zone.NONE)
_CENTRE_OUTWARDS = (3, 2, 4, 1, 5)
_FRAMES = (Tag.LINK, Tag.XYZ, Tag.SYNCHRO, Tag.FUSION, Tag.RITUAL, Tag.NORMAL)


@dataclass(frozen=True)
class Slot:
    """One zone, with its card or empty."""

    card: Placed | None
    seat: Seat | None  # None: an Extra Monster Zone, which either player can take
    zone: Zone
    column: int | None = None
    extra_zone: bool = False


@dataclass(frozen=True)
class Side:
    """One duelist's part of the table."""

    seat: Seat
    outer: list[Slot]  # the Field and Extra Monster Zones that the middle row does not show
    rows: list[list[Slot]]
    piles: dict[Zone, list[Placed]]  # only those with cards in them


@dataclass(frozen=True)
class Mat:
    """Left to right, as Player 1 sees it. Duelist A sits on their team's right."""

    far: list[Side]
    middle: list[Slot]  # the Field Zones, with the Extra Monster Zones between them
    near: list[Side]


def mat_of(duel: Duel, live: bool) -> Mat:
    """Only a live table for two has a middle row."""
    far, near = (("2A", "2B"), ("1B", "1A")) if duel.is_tag else (("2",), ("1",))
    middle = _middle(duel) if live and not duel.is_tag else []
    return Mat(
        [_side(duel, seat, middle) for seat in far], middle, [_side(duel, seat, middle) for seat in near]
    )


def _middle(duel: Duel) -> list[Slot]:
    near, far = (Slot(next(iter(duel.held(seat, Zone.FIELD)), None), seat, Zone.FIELD) for seat in "12")
    monsters = extra_monsters(duel)
    return [near, *(Slot(monsters.get(it), None, Zone.MONSTER, it, True) for it in EXTRA_COLUMNS), far]


def column_for(seat: Seat, column: int) -> int:
    """Columns count from their controller's left. This turns Player 1's count into theirs, and back."""
    return column if team_of(seat) == "1" else len(COLUMNS) + 1 - column


def extra_monsters(duel: Duel) -> dict[int, Placed]:
    """By column, as Player 1 counts."""
    columns: dict[int, Placed] = {}
    cards = (card for card in duel.now.values() if card.zone is Zone.MONSTER and card.extra_zone)
    for card in sorted(cards, key=lambda card: card.column not in EXTRA_COLUMNS):
        wanted = (column_for(card.seat, column) for column in (card.column or 0, *EXTRA_COLUMNS))
        if free := next((it for it in wanted if it in EXTRA_COLUMNS and it not in columns), None):
            columns[free] = card
    return columns


def _side(duel: Duel, seat: Seat, middle: list[Slot]) -> Side:
    piles = {zone: [it for it in duel.held(seat, zone) if not is_waiting(it)] for zone in _DRAWN_AS_PILES}
    return Side(
        seat,
        _outer(duel, seat, middle),
        [_row(duel, seat, zone) for zone in ROWS],
        {zone: cards for zone, cards in piles.items() if cards},
    )


def _outer(duel: Duel, seat: Seat, middle: list[Slot]) -> list[Slot]:
    drawn = {slot.card.id for slot in middle if slot.card}
    slots = []
    for zone, is_extra in ((Zone.FIELD, False), (Zone.MONSTER, True)):
        cards = [it for it in duel.held(seat, zone) if it.id not in drawn and (it.extra_zone or not is_extra)]
        slots += [Slot(card, seat, zone, None, is_extra) for card in cards]
        if not cards and not middle:
            slots.append(Slot(None, seat, zone, None, is_extra))
    return slots


def _row(duel: Duel, seat: Seat, zone: Zone) -> list[Slot]:
    cards = _main(duel, seat, zone)
    if duel.is_tag:
        # Four fields fit a phone only with one empty zone shown in each row.
        return [Slot(card, seat, zone) for card in [*cards, *[None] * (len(cards) < len(COLUMNS))]]
    columns = in_columns(cards)
    order = sorted(COLUMNS, key=lambda column: column_for(seat, column))
    overflow = [Slot(card, seat, zone) for card in cards if card not in columns.values()]
    return [Slot(columns.get(column), seat, zone, column) for column in order] + overflow


def _main(duel: Duel, seat: Seat, zone: Zone) -> list[Placed]:
    return [card for card in duel.held(seat, zone) if not (zone is Zone.MONSTER and card.extra_zone)]


def in_columns(cards: list[Placed]) -> dict[int, Placed]:
    """A card whose column is not known is drawn as near the centre as there is room."""
    columns: dict[int, Placed] = {}
    for card in sorted(cards, key=lambda card: card.column is None):
        wanted = (card.column, *_CENTRE_OUTWARDS)
        if free := next((column for column in wanted if column and column not in columns), None):
            columns[free] = card
    return columns


def free_columns(duel: Duel, seat: Seat, zone: Zone) -> list[int]:
    taken = in_columns(_main(duel, seat, zone))
    return [column for column in COLUMNS if column not in taken]


def frame_of(card: Placed) -> str:
    """The colour of the card's printed frame, by name."""
    if card.known is None:
        return "token" if card.token else "unnamed"
    printed = card.known.card
    if not printed.is_monster:
        return printed.kind
    return next((tag for tag in _FRAMES if tag in printed.tags), "effect")


def caption_of(card: Placed) -> str:
    if card.known:
        return card_name(card.known.card)
    if card.token:
        return _("Token")
    return card_kind_label(card.traits.kind) if card.traits.kind else _("Unnamed card")
