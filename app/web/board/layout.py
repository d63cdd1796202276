"""Where each card is drawn."""

from dataclasses import dataclass

from app.cards.model import Tag
from app.effects.terms import Zone
from app.engine.situation import Placed, Seat
from app.web.board.duel import Duel
from app.web.board.tokens import is_waiting
from app.wording.cards import card_name
from app.wording.labels import card_kind_label
from app.wording.language import _

ROWS = (Zone.MONSTER, Zone.SPELL_TRAP)
PILES = (Zone.HAND, Zone.GRAVEYARD, Zone.FIELD, Zone.PENDULUM, Zone.BANISHED, Zone.EXTRA, Zone.DECK)
COLUMNS = range(1, 6)

_CENTRE_OUTWARDS = (3, 2, 4, 1, 5)
_FRAMES = (Tag.LINK, Tag.XYZ, Tag.SYNCHRO, Tag.FUSION, Tag.RITUAL, Tag.NORMAL)


@dataclass(frozen=True)
class Slot:
    card: Placed | None
    column: int | None = None


@dataclass(frozen=True)
class Side:
    """One duelist's part of the table."""

    seat: Seat
    rows: dict[Zone, list[Slot]]
    extra_monsters: list[Placed]
    piles: dict[Zone, list[Placed]]  # only those with cards in them


def sides_of(duel: Duel) -> tuple[list[Side], list[Side]]:
    """The far and the near edge of the table, left to right. Duelist A sits on their team's right."""
    far, near = (("2A", "2B"), ("1B", "1A")) if duel.is_tag else (("2",), ("1",))
    return [_side(duel, seat) for seat in far], [_side(duel, seat) for seat in near]


def _side(duel: Duel, seat: Seat) -> Side:
    rows = {}
    for zone in ROWS:
        cards = [card for card in duel.held(seat, zone) if not card.extra_zone]
        slots = _packed(cards) if duel.is_tag else _in_columns(cards)
        # Columns count from their controller's left, so the far side reads backwards.
        rows[zone] = slots[::-1] if seat == "2" else slots
    piles = {zone: [it for it in duel.held(seat, zone) if not is_waiting(it)] for zone in (*PILES, Zone.NONE)}
    return Side(
        seat,
        rows,
        [card for card in duel.held(seat, Zone.MONSTER) if card.extra_zone],
        {zone: cards for zone, cards in piles.items() if cards},
    )


def _packed(cards: list[Placed]) -> list[Slot]:
    """Four fields fit a phone only with one empty zone shown in each row."""
    return [Slot(card) for card in cards] + [Slot(None)] * (len(cards) < len(COLUMNS))


def _in_columns(cards: list[Placed]) -> list[Slot]:
    columns: dict[int, Placed] = {}
    overflow = []
    for card in sorted(cards, key=lambda card: card.column is None):
        wanted = (card.column, *_CENTRE_OUTWARDS)
        if free := next((column for column in wanted if column and column not in columns), None):
            columns[free] = card
        else:
            overflow.append(Slot(card))
    return [Slot(columns.get(column), column) for column in COLUMNS] + overflow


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
