"""The starter set: facts about a few hundred cards, without their text, for a server with no catalog."""

import zlib
from collections.abc import Iterable
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from app.cards.model import TEXT_LANGUAGES, Card
from app.cards.name_index import build_index
from app.cards.record import CardRecord
from app.effects.effect import KnownCard, Reading
from app.reader.coverage import Coverage, Tally
from app.store.catalog.readings import nothing_understood, read
from app.store.catalog.shelf import Shelf

STARTER_FILE = Path(__file__).with_name("starter.jsonl")
STARTER_LIST = Path(__file__).with_name("starter.txt")
GENERATION_PREFIX = "starter-"


class _Heading(Struct):
    data_date: date


class _Line(Struct):
    card: Card
    reading: Raw  # decoded when the card is first asked for


def starter_shelf(path: Path | None = None) -> Shelf:
    content = (path or STARTER_FILE).read_bytes()
    heading, _, body = content.partition(b"\n")
    data_date = msgspec.json.decode(heading, type=_Heading).data_date
    lines = msgspec.json.Decoder(_Line).decode_lines(body)

    def card_at(position: int) -> KnownCard:
        line = lines[position]
        try:
            return KnownCard(line.card, msgspec.json.decode(line.reading, type=Reading))
        except msgspec.ValidationError:  # The vocabulary has changed since the set was generated.
            return KnownCard(line.card, nothing_understood(line.card))

    def coverage() -> Coverage:
        tally = Tally()
        for known in map(card_at, range(len(lines))):
            tally.add(known.card, known.reading)
        return tally.coverage()

    index = build_index([CardRecord(card=line.card) for line in lines])
    return Shelf(f"{GENERATION_PREFIX}{zlib.crc32(content):08x}", data_date, index, card_at, coverage)


def starter_keys() -> list[str]:
    lines = STARTER_LIST.read_text(encoding="utf-8").splitlines()
    return [line.split()[0] for line in lines if line.strip() and not line.startswith("#")]


def write_starter(cards: Iterable[Card], data_date: date, path: Path) -> None:
    """Read the cards afresh, and keep everything but their text."""
    encode = msgspec.json.Encoder(order="deterministic").encode
    lines = [_Heading(data_date), *(_Line(_without_text(card), Raw(encode(read(card)))) for card in cards)]
    path.write_bytes(b"".join(encode(line) + b"\n" for line in lines))


def _without_text(card: Card) -> Card:
    names = {code: name for code, name in card.names.items() if code in TEXT_LANGUAGES}
    return replace(card, names=names, texts={}, pendulum_texts={}, materials=None)
