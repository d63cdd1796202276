"""Where cards are: "from your hand or face-up field", "that is banished or in your GY"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from app.effects.selection import CardFilter, Mark
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.phrases.filters import both, either

GY = r"(?:gy|graveyard)s?"
_ZONES = {
    r"(?:entire )?hands?(?: \(at random\))?": {Zone.HAND},
    r"(?:main )?decks?|top of (?:your|their) deck": {Zone.DECK},
    r"(?:extra|fusion) decks?": {Zone.EXTRA},
    GY: {Zone.GRAVEYARD},
    r"banishments?|banished cards": {Zone.BANISHED},
    r"field (?:spell |card |spell card )?zones?": {Zone.FIELD},
    r"(?:sides? of the )?fields?": ON_FIELD,
    r"(?:(?:center |leftmost |rightmost )?main |extra )?monster (?:card )?zones?": {Zone.MONSTER},
    r"spell (?:&|and) trap (?:card )?zones?|spell/trap zones?": {Zone.SPELL_TRAP, Zone.PENDULUM},
    r"(?:other |left |right )?pendulum zones?": {Zone.PENDULUM},
    r"possession": {*ON_FIELD, Zone.HAND, Zone.DECK, Zone.EXTRA, Zone.GRAVEYARD, Zone.BANISHED},
}
_ZONE_PATTERNS = [
    (re.compile(rf"(?:{words})(?:\(s\))?"), frozenset(zones)) for words, zones in _ZONES.items()
]
_OWNERS = {
    r"(?:(?:your|the|an|that|their) )?opponent's|their|his/her|his or her": Party.OPPONENT,
    r"(?:either of |1 of |both of )?your": Party.YOU,
    r"(?:either|any|each|a) player's|both players'|either|each|both|any|the|an?": Party.ANY,
    r"(?:its|the|their) (?:original )?(?:owner's|owners')": Party.OWNER,
    r"(?:its|the|that) (?:controller's|player's)": Party.CONTROLLER,
    r"the turn player's": Party.TURN_PLAYER,
}
_OWNER_PATTERNS = [(re.compile(rf"(?:{words})(?: own)? "), party) for words, party in _OWNERS.items()]
_LEAD = re.compile(
    r"(?:(?:(?:that|which) )?(?:is|are|is/are) (?:either )?|that's )?(?:currently |directly "
    r"|anywhere )?(?P<face>face-up |face-down |set )?"
    r"(?P<preposition>(?:from among|from|in|on) )?(?:anywhere on )?"
)
_CONTROL = re.compile(
    r"(?:that |which )?(?P<who>you|your opponent|the opponent|they|either player|each player"
    r"|that player|the turn player)"
    r" (?:currently |now )?controls?(?P<face> face-up)?|(?:that is |that are )?controlled by "
    r"(?P<by>you|your opponent)"
)
_CONTROLLERS = {
    "you": Party.YOU,
    "either player": Party.ANY,
    "each player": Party.ANY,
    "that player": Party.CONTROLLER,
    "the turn player": Party.TURN_PLAYER,
}
_SEPARATOR = re.compile(r",? (?:and/or|or|and) (?!trap (?:card )?zone|her )|, |(?<!his)(?<!spell)(?<!is)/")


@dataclass(frozen=True, slots=True)
class Place:
    zones: frozenset[Zone]
    party: Party | None = None  # None: as the place before it
    face_up: bool | None = None
    extra_zone: bool | None = None
    exact_spot: bool = False  # "center Main Monster Zone"


def read_place(words: str) -> Place | None:
    """One place, without a preposition: "your opponent's face-up Extra Deck"."""
    for pattern, party in _OWNER_PATTERNS:
        if (owner := pattern.match(words)) and (place := _unowned(words[owner.end() :])):
            return replace(place, party=party)
    return _unowned(words)


def _unowned(words: str) -> Place | None:
    face_up = True if words.startswith("face-up ") else False if words.startswith("face-down ") else None
    words = words.removeprefix("face-up ").removeprefix("face-down ")
    zones = next((zones for pattern, zones in _ZONE_PATTERNS if pattern.fullmatch(words)), None)
    if zones is None:
        return None
    extra_zone = True if "extra monster" in words else False if "main monster" in words else None
    return Place(zones, None, face_up, extra_zone, words.startswith(("center", "left", "right")))


def _listed_place(words: str, first: bool) -> Place | None:
    if control := _CONTROL.fullmatch(words):
        party = _CONTROLLERS.get(control["who"] or control["by"], Party.OPPONENT)
        return Place(ON_FIELD, party, True if control["face"] else None)
    lead = _LEAD.match(words)
    assert lead is not None
    rest = words[lead.end() :]
    if rest in ("banished", "removed from play") and (lead[0] or not first):
        return Place(frozenset({Zone.BANISHED}))
    if first and not lead["preposition"]:
        return None
    place = read_place(rest)
    return replace(place, face_up=lead["face"] == "face-up ") if place and lead["face"] else place


@lru_cache(maxsize=2048)
def read_places(words: str, field: frozenset[Zone], holder: Party) -> CardFilter | None:
    """A list of places. `field` is the part of the field where the cards in question can stand."""
    words = re.sub("your? or your opponent's", "either", words).replace("either your ", "your ")
    places = []
    for index, item in enumerate(_SEPARATOR.split(words)):
        place = _listed_place(item, first=not index)
        if place is None:
            return None
        places.append(place)
    party = next((place.party for place in places if place.party is not None), holder)
    by_party: dict[Party, frozenset[Zone]] = {}
    limits = CardFilter()
    for place in places:
        party = party if place.party is None else place.party
        zones = field if place.zones == ON_FIELD else place.zones
        by_party[party] = by_party.get(party, frozenset()) | zones
        limits = both(limits, _limits(place, zones, alone=len(places) == 1))
    return both(either([CardFilter(party=party, zones=zones) for party, zones in by_party.items()]), limits)


def _limits(place: Place, zones: frozenset[Zone], alone: bool) -> CardFilter:
    """What a place asks of a card beyond its zone. In a list it binds that place only."""
    extra = CardFilter(marks=frozenset({Mark.IN_EXTRA_ZONE}))
    barred = [extra] if place.extra_zone is False else []
    if alone:
        marks = extra.marks if place.extra_zone else frozenset()
        return CardFilter(face_up=place.face_up, marks=marks, none_of=tuple(barred), unseen=place.exact_spot)
    if place.face_up is not None:
        barred.append(CardFilter(zones=zones, face_up=not place.face_up))
    if place.extra_zone:
        barred.append(CardFilter(zones=zones, none_of=(extra,)))
    return CardFilter(none_of=tuple(barred))
