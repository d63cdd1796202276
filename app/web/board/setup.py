"""Changing the board as it stood before the first play."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.terms import Position, Zone
from app.engine.seating import Seating
from app.engine.situation import Activate, CardId, Event, Format, Placed, Resolve, Seat, Situation, Traits


def positions_in(zone: Zone) -> tuple[Position, ...]:
    """The positions that a card can have there, the usual one first."""
    if zone == Zone.MONSTER:
        return Position.ATTACK, Position.DEFENSE, Position.SET
    if zone == Zone.SPELL_TRAP:
        return Position.SET, Position.FACE_UP
    if zone in (Zone.FIELD, Zone.BANISHED):
        return Position.FACE_UP, Position.SET
    return (Position.FACE_UP,)


def new_card(
    situation: Situation, known: KnownCard | None, seat: Seat, zone: Zone, *, token: bool = False
) -> Placed:
    taken = {placed.id for placed in situation.cards}
    return Placed(
        id=next(label for number in count(1) if (label := f"c{number}") not in taken),
        known=known,
        seat=seat,
        owner=seat,
        zone=zone,
        position=positions_in(zone)[0],
        token=token,
        traits=Traits(kind=CardKind.MONSTER) if known is None and zone is Zone.MONSTER else Traits(),
    )


def with_card(situation: Situation, card: Placed) -> Situation:
    """The situation with this card added, or put in place of the one with its id."""
    if all(placed.id != card.id for placed in situation.cards):
        return replace(situation, cards=(*situation.cards, card))
    return replace(situation, cards=tuple(card if old.id == card.id else old for old in situation.cards))


def without_card(situation: Situation, card: CardId) -> Situation:
    """Play is wound back to just before the card first took part."""
    attack, events = situation.attack, situation.events
    if attack and card in (attack.attacker, attack.target):
        attack, events = None, ()
    first_part = next((index for index, event in enumerate(events) if card in _cards_in(event)), len(events))
    return replace(
        situation,
        cards=tuple(_parted_from(card, placed) for placed in situation.cards if placed.id != card),
        attack=attack,
        earlier=tuple(event for event in situation.earlier if card not in _cards_in(event)),
        events=events[:first_part],
    )


def _parted_from(host: CardId, card: Placed) -> Placed:
    if card.attached_to == host:
        return replace(card, attached_to=None)
    return replace(card, equipped_to=None) if card.equipped_to == host else card


def has_played(situation: Situation, card: CardId) -> bool:
    remaining = without_card(situation, card)
    return (remaining.attack, remaining.events) != (situation.attack, situation.events)


def _cards_in(event: Event) -> Iterator[CardId | None]:
    yield from (getattr(event, name, None) for name in ("card", "attacker", "target"))
    inner: tuple[Event, ...] | None = None
    if isinstance(event, Activate):
        yield from (*(event.targets or ()), *(event.chose or ()))
        inner = event.cost
    elif isinstance(event, Resolve):
        yield from (card for choice in event.choices for card in choice.cards or ())
        inner = event.results
    for part in inner or ():
        yield from _cards_in(part)


def merged_seats(situation: Situation, format: Format) -> list[Seat]:
    """The duelists whose cards would become their partner's."""
    seats = {seat for card in situation.cards for seat in (card.seat, card.owner)}
    return sorted(seat for seat in seats if seat.endswith("B")) if format is Format.SINGLE else []


def in_format(situation: Situation, format: Format) -> Situation:
    """The same cards at two or four seats. Each team's cards go to its first duelist."""
    if format is situation.format:
        return situation

    def reseated(seat: Seat) -> Seat:
        return seat[0] + ("A" if format is Format.TAG else "")

    def by_new_seats(counts: dict[Seat, int]) -> dict[Seat, int]:
        return {reseated(seat): count for seat, count in counts.items() if not seat.endswith("B")}

    def moved(events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple(map(at_new_seats, events))

    def at_new_seats(event: Event) -> Event:
        changes: dict[str, object] = {
            name: reseated(seat) for name in ("seat", "by") if (seat := getattr(event, name, None))
        }
        changes |= {name: moved(part) for name in ("cost", "results") if (part := getattr(event, name, None))}
        return replace(event, **changes)

    return replace(
        situation,
        format=format,
        turn_player=situation.turn_player and reseated(situation.turn_player),
        lp={team: lp for team, lp in situation.lp.items() if lp != Seating.of(situation.format).starting_lp},
        cards=tuple(
            replace(
                placed,
                seat=reseated(placed.seat),
                owner=reseated(placed.owner),
                column=None if placed.seat.endswith("B") else placed.column,
            )
            for placed in situation.cards
        ),
        listed_in_full={reseated(seat): zones for seat, zones in situation.listed_in_full.items()},
        deck_size=by_new_seats(situation.deck_size),
        summons_this_turn=by_new_seats(situation.summons_this_turn),
        earlier=moved(situation.earlier),
        events=moved(situation.events),
    )
