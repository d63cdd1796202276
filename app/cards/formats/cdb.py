"""A simulator's `.cdb` card database: SQLite, with most facts packed as bits."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from app.cards.formats.printed import completed, split_pendulum, stat
from app.cards.model import ARTWORK_SPREAD, Card, CardKind, Tag
from app.cards.record import CardRecord

_KINDS = {0x1: CardKind.MONSTER, 0x2: CardKind.SPELL, 0x4: CardKind.TRAP}
_TAGS = {
    0x10: Tag.NORMAL, 0x20: Tag.EFFECT, 0x40: Tag.FUSION, 0x80: Tag.RITUAL, 0x200: Tag.SPIRIT,
    0x400: Tag.UNION, 0x800: Tag.GEMINI, 0x1000: Tag.TUNER, 0x2000: Tag.SYNCHRO, 0x4000: Tag.TOKEN,
    0x10000: Tag.QUICK_PLAY, 0x20000: Tag.CONTINUOUS, 0x40000: Tag.EQUIP, 0x80000: Tag.FIELD,
    0x100000: Tag.COUNTER, 0x200000: Tag.FLIP, 0x400000: Tag.TOON, 0x800000: Tag.XYZ,
    0x1000000: Tag.PENDULUM, 0x4000000: Tag.LINK,
}  # fmt: skip
_SKILL = 0x8000000
# These are in the order of their bits, lowest first.
_ATTRIBUTES = ("EARTH", "WATER", "FIRE", "WIND", "LIGHT", "DARK", "DIVINE")
_ARROWS = ("bottom_left", "bottom", "bottom_right", "left", "", "right", "top_left", "top", "top_right")
_MONSTER_TYPES = (
    "Warrior", "Spellcaster", "Fairy", "Fiend", "Zombie", "Machine", "Aqua", "Pyro", "Rock",
    "Winged Beast", "Plant", "Insect", "Thunder", "Dragon", "Beast", "Beast-Warrior", "Dinosaur", "Fish",
    "Sea Serpent", "Reptile", "Psychic", "Divine-Beast", "Creator God", "Wyrm", "Cyberse", "Illusion",
)  # fmt: skip
_REGIONS = ("ocg", "tcg")
_QUERY = """
    SELECT id, ot, alias, type, atk, def, level, race, attribute, name, "desc"
    FROM datas JOIN texts USING (id) ORDER BY id LIMIT ?
"""


def read_database(path: Path, limit: int) -> Iterator[CardRecord]:
    """Raises ValueError if the file is not a card database."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as database:
            database.row_factory = sqlite3.Row
            rows = database.execute(_QUERY, [limit]).fetchall()
        yield from _records(rows)
    except (sqlite3.Error, TypeError, AttributeError) as error:
        raise ValueError(f"it is not a simulator's card database ({error})") from None


def _records(rows: list[sqlite3.Row]) -> Iterator[CardRecord]:
    names = {row["id"]: row["name"] for row in rows}
    artworks = defaultdict[int, list[str]](list)
    originals = []
    for row in rows:
        alias = row["alias"]
        if alias in names and (abs(alias - row["id"]) < ARTWORK_SPREAD or names[alias] == row["name"]):
            artworks[alias].append(str(row["id"]))
        else:
            originals.append(row)
    for row in originals:
        if card := _card(row, tuple(artworks[row["id"]]), treated_as=names.get(row["alias"])):
            yield CardRecord(card=card, artworks=1 + len(card.other_keys))


def _card(row: sqlite3.Row, other_keys: tuple[str, ...], treated_as: str | None) -> Card | None:
    kind = next((kind for bit, kind in _KINDS.items() if row["type"] & bit), None)
    tags = frozenset(tag for bit, tag in _TAGS.items() if row["type"] & bit)
    if kind is None or Tag.TOKEN in tags or row["type"] & _SKILL:
        return None
    is_monster, is_link, level = kind is CardKind.MONSTER, Tag.LINK in tags, row["level"] & 0xFF
    pendulum_text, text = split_pendulum(row["desc"] or "")
    name = row["name"].strip()
    card = Card(
        key=str(row["id"]),
        name=name,
        kind=kind,
        tags=tags if is_monster else tags or frozenset({Tag.NORMAL}),
        passcode=row["id"],
        other_keys=other_keys,
        monster_type=next(iter(_named_bits(row["race"], _MONSTER_TYPES)), None) if is_monster else None,
        attribute=next(iter(_named_bits(row["attribute"], _ATTRIBUTES)), None) if is_monster else None,
        level=level if is_monster and not is_link and Tag.XYZ not in tags else None,
        rank=level if Tag.XYZ in tags else None,
        link_arrows=_named_bits(row["def"], _ARROWS) if is_link else (),
        scale=row["level"] >> 24 & 0xFF if Tag.PENDULUM in tags else None,
        atk=stat(row["atk"]) if is_monster else None,
        defense=stat(row["def"]) if is_monster and not is_link else None,
        names={"en": name},
        texts={"en": text},
        pendulum_texts={"en": pendulum_text} if pendulum_text else {},
        unreleased=frozenset(_REGIONS).difference(_named_bits(row["ot"], _REGIONS)),
        treated_as=treated_as,
    )
    return completed(card)


def _named_bits(bits: int, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for place, name in enumerate(names) if name and bits >> place & 1)
