"""Zones as openings name them, and where "this card" is said to be."""

import re

from app.effects.terms import BACK_ROW, ON_FIELD, Party, Zone

_ZONES = {
    "hand": {Zone.HAND},
    "extra deck": {Zone.EXTRA},
    "main deck": {Zone.DECK},
    "deck": {Zone.DECK},
    "graveyard": {Zone.GRAVEYARD},
    "gy": {Zone.GRAVEYARD},
    "banishment": {Zone.BANISHED},
    "banished": {Zone.BANISHED},
    "field zone": {Zone.FIELD},
    "field spell zone": {Zone.FIELD},
    "side of the field": ON_FIELD,
    "field": ON_FIELD,
    "main monster zone": {Zone.MONSTER},
    "extra monster zone": {Zone.MONSTER},
    "monster card zone": {Zone.MONSTER},
    "monster zone": {Zone.MONSTER},
    "spell & trap card zone": {Zone.SPELL_TRAP},
    "spell & trap zone": BACK_ROW - {Zone.FIELD},
    "pendulum zone": {Zone.PENDULUM},
}
_ZONE = "|".join(_ZONES)
_OWNER = (
    r"(?:(?:your opponent's|an opponent's|the opponent's|either player's|its owner's"
    r"|the owner's|their owner's"
    r"|its controller's|a player's|your own|your|their|the|either|an?|any) )?"
)
PLACES = (
    rf"{_OWNER}(?:{_ZONE})s?\b(?: \(if it was there[^()]{{0,60}}\))?"
    rf"(?:(?:,? (?:and/or|or)|,) (?:from |in |on |is )?{_OWNER}(?:face-up )?(?:{_ZONE})s?\b){{0,4}}"
)
_ZONE_WORD = re.compile(rf"\b(?:{_ZONE})")


def zones_in(words: str) -> frozenset[Zone]:
    return frozenset(zone for name in _ZONE_WORD.findall(words) for zone in _ZONES[name])


def holder_in(words: str) -> Party:
    """Whose zone it is, where the words say."""
    if "opponent" in words:
        return Party.OPPONENT
    return Party.YOU if "your" in words else Party.ANY
