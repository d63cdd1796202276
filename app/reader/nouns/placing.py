"""A list of places as a filter."""

from functools import lru_cache

from app.effects.selection import CardFilter, Mark
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.lexicon.places import Place
from app.reader.nouns.filters import ANY_CARD, both, either, marked, none_of

_IN_EXTRA_ZONE = marked(Mark.IN_EXTRA_ZONE)


@lru_cache(maxsize=2048)
def in_places(
    places: tuple[Place, ...], field: frozenset[Zone] = ON_FIELD, holder: Party = Party.ANY
) -> CardFilter:
    """`field` is the part of the field where the cards in question can stand."""
    party = next((place.party for place in places if place.party is not None), holder)
    by_party: dict[Party, frozenset[Zone]] = {}
    limits = ANY_CARD
    for place in places:
        party = party if place.party is None else place.party
        side = Party.ANY if party is Party.BOTH else party
        zones = field if place.zones == ON_FIELD else place.zones
        by_party[side] = by_party.get(side, frozenset()) | zones
        limits = both(limits, _limits(place) if len(places) == 1 else _limits_in_list(place, zones))
    return both(either([CardFilter(party=side, zones=zones) for side, zones in by_party.items()]), limits)


def _limits(place: Place) -> CardFilter:
    """What a place asks of a card beyond its zone."""
    qualities = frozenset({place.spot} if place.spot else ())
    cards = CardFilter(face_up=place.face_up, qualities=qualities, other=place.is_other)
    if place.extra_zone is None:
        return cards
    return both(cards, _IN_EXTRA_ZONE if place.extra_zone else none_of(_IN_EXTRA_ZONE))


def _limits_in_list(place: Place, zones: frozenset[Zone]) -> CardFilter:
    """In a list, each of them binds its own place only."""
    barred = [_IN_EXTRA_ZONE] if place.extra_zone is False else []
    if place.face_up is not None:
        barred.append(CardFilter(zones=zones, face_up=not place.face_up))
    if place.extra_zone:
        barred.append(CardFilter(zones=zones, none_of=(_IN_EXTRA_ZONE,)))
    if place.spot:
        barred.append(CardFilter(zones=zones, none_of=(CardFilter(qualities=frozenset({place.spot})),)))
    return CardFilter(none_of=tuple(barred))
