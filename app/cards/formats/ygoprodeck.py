"""One card of YGOPRODeck's JSON, which has English only."""

import re

import msgspec
from msgspec import Struct, field

from app.cards.formats.printed import completed, split_pendulum, stat
from app.cards.model import Card, CardKind, tags_named
from app.cards.record import CardRecord

_COPIES = {"Forbidden": 0, "Banned": 0, "Limited": 1, "Semi-Limited": 2}
_NOT_IN_A_DECK = re.compile("Token|Skill")


class _Image(Struct):
    id: int


class _Printing(Struct):
    set_code: str = ""


class _Misc(Struct):
    konami_id: int | None = None
    question_atk: int = 0
    question_def: int = 0


class _Entry(Struct, kw_only=True):
    id: int
    name: str
    type: str
    desc: str = ""
    typeline: list[str] = []
    race: str = ""
    attribute: str | None = None
    atk: int | None = None
    defense: int | None = field(default=None, name="def")
    level: int | None = None
    scale: int | None = None
    linkmarkers: list[str] = []
    archetype: str | None = None
    card_images: list[_Image] = []
    card_sets: list[_Printing] = []
    banlist_info: dict[str, str] = {}
    misc_info: list[_Misc] = []


def read_entry(raw: object) -> CardRecord | None:
    """None for a Token or a Skill. Raises ValueError, naming the field, if the entry is not a card."""
    entry = msgspec.convert(raw, _Entry, strict=False)
    if _NOT_IN_A_DECK.search(entry.type):
        return None
    kind = {"Spell Card": CardKind.SPELL, "Trap Card": CardKind.TRAP}.get(entry.type, CardKind.MONSTER)
    is_monster = kind is CardKind.MONSTER
    is_xyz = "xyz" in entry.type.lower()
    misc = entry.misc_info[0] if entry.misc_info else _Misc()
    pendulum_text, text = split_pendulum(entry.desc)
    status = {rules: entry.banlist_info.get(f"ban_{rules}", "") for rules in ("tcg", "ocg")}
    card = Card(
        key=str(entry.id),
        name=entry.name,
        kind=kind,
        tags=tags_named([*entry.type.split(), *entry.typeline] if is_monster else [entry.race]),
        passcode=entry.id,
        other_keys=tuple(str(image.id) for image in entry.card_images if image.id != entry.id),
        konami_id=misc.konami_id,
        monster_type=entry.race.replace("Creator-God", "Creator God") if is_monster else None,
        attribute=entry.attribute if is_monster else None,
        level=None if is_xyz or entry.linkmarkers else entry.level,
        rank=entry.level if is_xyz else None,
        link_arrows=tuple(marker.lower().replace("-", "_") for marker in entry.linkmarkers),
        scale=entry.scale,
        atk=None if misc.question_atk else stat(entry.atk),
        defense=None if misc.question_def or entry.linkmarkers else stat(entry.defense),
        archetypes=(entry.archetype,) if entry.archetype else (),
        names={"en": entry.name},
        texts={"en": text},
        pendulum_texts={"en": pendulum_text} if pendulum_text else {},
        limits={rules: _COPIES[word] for rules, word in status.items() if word in _COPIES},
    )
    return CardRecord(
        card=completed(card),
        set_numbers=tuple(sorted({printing.set_code for printing in entry.card_sets if printing.set_code})),
        printings=len(entry.card_sets),
        artworks=max(len(entry.card_images), 1),
    )
