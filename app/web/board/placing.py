"""Putting cards on the table: one from a search, several that were typed, or some from a pick list."""

from dataclasses import dataclass

from msgspec.structs import replace

from app.cards.model import Tag
from app.contract.errors import BadInput
from app.contract.placing import check_place
from app.effects.effect import KnownCard
from app.effects.terms import Position, SummonMethod, Zone
from app.engine.situation import Event, Move, Placed, Seat, Situation, Summon
from app.web.board.duel import Duel
from app.web.board.fields import FieldError
from app.web.board.finding import MOST_AT_ONCE, Unclear, read_typed
from app.web.board.layout import COLUMNS, ROWS, column_for, free_columns
from app.web.board.plays import then
from app.web.board.setup import new_card, positions_in, with_card
from app.web.board.tap import Tap
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.language import _

EXTRA_MONSTER_ZONE = "extra_monster"
LEFT_OUT = "none"


@dataclass(frozen=True)
class Spot:
    """Where cards are about to be placed. The sheet asks for a seat or a zone that is None."""

    seat: Seat | None
    zone: Zone | None
    column: str
    extra_zone: bool = False

    @classmethod
    def tapped(cls, value: str, duel: Duel) -> "Spot | None":
        """From SEAT:ZONE:COLUMN."""
        seat, zone, column, *_rest = [*value.split(":"), "", ""]
        if zone == EXTRA_MONSTER_ZONE:
            return cls(seat if seat in duel.turn_order else None, Zone.MONSTER, column, extra_zone=True)
        if seat not in duel.turn_order:
            return None
        return cls(seat, Zone(zone) if zone in set(Zone) else None, column)


def place_one(tap: Tap) -> Situation:
    is_named = tap.argument not in ("token", "unnamed")
    return _placed(tap, [tap.known(tap.argument) if is_named else None])


def place_several(tap: Tap) -> Situation:
    cards = [*map(tap.known, tap.form.every("picked")), *typed_cards(tap)]
    if not cards:
        raise FieldError("q", _("Type or tick at least one card."))
    if len(cards) > MOST_AT_ONCE:
        raise FieldError("q", say("Pick no more than %(count)s.", count=MOST_AT_ONCE))
    return _placed(tap, [*cards])


def typed_cards(tap: Tap) -> list[KnownCard]:
    """Each copy. A line that is unclear has to be settled, or left out on purpose."""
    typed = read_typed(tap.form.text("q"), tap.form.text("zone"), tap.catalog)
    if tap.form.text("q") and not typed.lines:
        raise FieldError("q", _("Pick one of the choices shown."))
    cards = []
    for line in typed.lines:
        key, copies = (
            (_settled(line, tap), line.copies) if isinstance(line, Unclear) else (line[0].key, line[1])
        )
        cards += [] if key == LEFT_OUT else [tap.known(key)] * copies
    return cards


def _settled(line: Unclear, tap: Tap) -> str:
    key = tap.form.text(line.field)
    if key not in (LEFT_OUT, *(card.key for card in line.candidates)):
        raise FieldError("q", say("Say which card “%(written)s” is, or leave it out.", written=line.written))
    return key


def _placed(tap: Tap, cards: list[KnownCard | None]) -> Situation:
    duel, form = tap.duel, tap.form
    seat, zone = form.one("seat", duel.turn_order), form.one("zone", Zone)
    situation, in_zone, arrivals = duel.situation, 0, []
    for known in cards:
        card = _standing(
            tap, new_card(situation, known, seat, home(known, zone), token=tap.argument == "token")
        )
        if card.zone is zone:
            # Only the first is known to be in the zone that was tapped.
            card = card if in_zone else _in_tapped_zone(tap, card)
            in_zone += 1
        if form.is_on("arrives"):
            arrivals.append(arrival(duel, card))
            card = _waiting(card)
        elif _column_has_been_used(duel, card):
            card = replace(card, column=None)
        situation = with_card(situation, card)
    if in_zone > 1 and in_zone > (room := _room(tap, seat, zone)):
        raise FieldError("q", say("There is room here for %(count)s of these cards.", count=room))
    return then(situation, *arrivals)


def _room(tap: Tap, seat: Seat, zone: Zone) -> int:
    if zone in ROWS:
        return len(free_columns(tap.duel, seat, zone)) + tap.form.is_on("extra_zone")
    return 1 if zone is Zone.FIELD else MOST_AT_ONCE


def _standing(tap: Tap, card: Placed) -> Placed:
    """In the position that was chosen, if it has a choice."""
    chosen = tap.form.optional("position", positions_in(tap.form.one("zone", Zone)))
    is_link = card.known is not None and Tag.LINK in card.known.card.tags
    if chosen and not (is_link and card.zone is Zone.MONSTER):
        card = replace(card, position=chosen)
    if card.known:
        try:
            check_place(card.known, card.zone, card.position, "")
        except BadInput:
            problem = say("%(card)s cannot be in that zone or position.", card=card_name(card.known.card))
            raise FieldError("q", problem) from None
    return card


def _in_tapped_zone(tap: Tap, card: Placed) -> Placed:
    column = tap.form.number("column", COLUMNS[0], COLUMNS[-1])
    if card.zone is Zone.MONSTER and tap.form.is_on("extra_zone"):
        return replace(card, extra_zone=True, column=column and column_for(card.seat, column))
    return replace(card, column=column)


def _column_has_been_used(duel: Duel, card: Placed) -> bool:
    """A card that was there all along cannot have shared its zone with one that has since left."""
    listed = [it for it in duel.situation.cards if (it.seat, it.zone) == (card.seat, card.zone)]
    summoned = [
        it
        for it in duel.situation.events
        if isinstance(it, Summon) and card.zone is Zone.MONSTER and duel.placed[it.card].seat == card.seat
    ]
    used: list[Placed | Summon] = [*listed, *summoned]
    return not card.extra_zone and any(it.column == card.column and not it.extra_zone for it in used)


def _waiting(card: Placed) -> Placed:
    zone = Zone.NONE if card.token else deck_of(card.known)
    return replace(card, zone=zone, position=Position.FACE_UP, column=None, extra_zone=False)


def deck_of(known: KnownCard | None) -> Zone:
    return Zone.EXTRA if known and known.card.lives_in_extra_deck else Zone.DECK


def arrival(duel: Duel, card: Placed) -> Event:
    """Some effect puts the card where `card` has it. During an attack, every summon is an effect's."""
    if card.zone is not Zone.MONSTER:
        position = card.position if len(positions_in(card.zone)) > 1 else None
        return Move(card=card.id, to=card.zone, position=position, column=card.column)
    return Summon(
        card=card.id,
        how=SummonMethod.SPECIAL,
        position=card.position,
        by_effect=duel.attack is None,
        column=card.column,
        extra_zone=card.extra_zone,
    )


def home(known: KnownCard | None, tapped: Zone) -> Zone:
    """A Field Spell put among the Spells and Traps goes to its own zone."""
    return Zone.FIELD if known and tapped is Zone.SPELL_TRAP and Tag.FIELD in known.card.tags else tapped
