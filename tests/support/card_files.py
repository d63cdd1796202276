"""Invented cards, written as card files have them."""

import json
from datetime import date

from app.cards.formats.yaml_yugi import read_entry
from app.cards.name_index import build_index
from app.effects.effect import KnownCard, Reading
from app.reader.coverage import Coverage
from app.store.catalog.shelf import Shelf


def entry(name, passcode, text="Draw 1 card.", *, names=None, page=None, **fields):
    """A Spell, in YAML Yugi's form."""
    return {
        "name": {"en": name, **(names or {})},
        "text": {"en": text},
        "password": passcode,
        "konami_id": None,
        "yugipedia_page_id": page,
        "card_type": "Spell",
        "property": "Normal",
        **fields,
    }


def monster(name, passcode, text="A quiet beast.", line="Beast / Normal", **fields):
    usual = {
        "card_type": "Monster",
        "property": None,
        "attribute": "EARTH",
        "level": 4,
        "atk": 900,
        "def": 800,
    }
    return entry(name, passcode, text, monster_type_line=line, **{**usual, **fields})


def printed_in(*set_numbers):
    return {"en": [{"set_number": number} for number in set_numbers]}


def write_cards(path, entries):
    path.write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")
    return str(path)


def shelf_of(entries):
    """Cards to find and search, with nothing read."""
    records = [read_entry(raw) for raw in entries]
    return Shelf(
        "test",
        date(2026, 8, 22),
        build_index(records),
        lambda at: KnownCard(records[at].card, Reading()),
        Coverage,
    )
