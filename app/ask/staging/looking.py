"""Where a card's text looks: a fact about any other place cannot be what its ruling turns on."""

from collections.abc import Iterator

from msgspec import Struct, structs

from app.ask.story import ASKER, OPPONENT, across
from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.selection import CardFilter
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.engine.situation import Seat

Place = tuple[Seat, Zone]


def side_of(seat: Seat) -> Seat:
    return ASKER if seat.startswith(ASKER) else OPPONENT


def places_looked_at(text: object, holder: Seat) -> set[Place]:
    """`text` is any part of a reading."""
    mine = side_of(holder)
    places: set[Place] = set()
    for wanted in filters_in(text):
        sides = {Party.YOU: [mine], Party.OPPONENT: [across(mine)]}.get(wanted.party, [ASKER, OPPONENT])
        places |= {(side, zone) for side in sides for zone in _zones_of(wanted)}
    return places


def _zones_of(wanted: CardFilter) -> frozenset[Zone]:
    zones = wanted.zones or ON_FIELD
    if wanted.kinds == {CardKind.MONSTER}:
        return zones - BACK_ROW
    return zones - {Zone.MONSTER} if wanted.kinds and CardKind.MONSTER not in wanted.kinds else zones


def filters_in(text: object) -> Iterator[CardFilter]:
    if (
        isinstance(text, CardFilter)
        and not text.ref
        and (text.zones or not any(each.zones for each in text.any_of))
    ):
        yield text
    if isinstance(text, CardFilter):  # What narrows it looks nowhere else.
        text = (*(each for each in text.any_of if each.zones), *text.bounds, *text.likenesses)
    if isinstance(text, Action) and text.verb is Verb.DISCARD:
        yield CardFilter(party=text.party, zones=frozenset({Zone.HAND}))
    if isinstance(text, Struct):
        text = structs.astuple(text)
    for part in text if isinstance(text, tuple) else ():
        if part and isinstance(part, Struct | tuple):
            yield from filters_in(part)
