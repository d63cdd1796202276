"""Every key, name and set number of a catalog, each leading to a card's position in it."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from importlib.resources import files
from typing import NamedTuple

from msgspec import Struct

from app.cards.folding import fold, words_of
from app.cards.packed import Lines, SpellingTable, Table, pack_numbers, unpack_numbers
from app.cards.record import CardRecord

# Raise this when the index, the folding or the nicknames change: stored catalogs are then rebuilt.
INDEX_VERSION = 4
SMALL_WORDS = frozenset(
    {"the", "of", "a", "an", "in", "to", "for", "from", "with", "de", "del", "do", "da", "la", "el", "y", "e"}
)
_MANY_PRINTINGS = 60
_CARD_SPAN = 1 << 21  # more than any catalog has cards, and with a number it fits 32 bits


class Origin(IntEnum):
    """Where a name comes from, most trusted first."""

    ENGLISH = 0
    NICKNAME = 1
    TRANSLATION = 2
    READING = 3


class Name(NamedTuple):
    origin: Origin
    card: int
    text: str


class Entry(Struct, frozen=True, array_like=True, gc=False):
    """What a search result shows of a card."""

    key: str
    passcode: int | None
    name: str
    popularity: float


class NameIndex(Struct, dict=True):
    """Names are numbered from the likeliest to be wanted, so the lowest numbers make a good shortlist."""

    cards: list[Entry]
    card_by_key: Table
    printings_by_set: Table  # each value holds a number within the set, and a card
    packed_name_cards: bytes
    name_origins: bytes
    name_texts: Lines
    by_whole_name: SpellingTable
    by_word: SpellingTable
    by_initials: Table

    @cached_property
    def name_cards(self) -> Sequence[int]:
        return unpack_numbers(self.packed_name_cards)

    def locate(self, reference: str | int) -> int | None:
        """The card with this key, passcode or exact name."""
        text = unicodedata.normalize("NFKC", str(reference)).strip()
        key = text.lstrip("0") if text.isdigit() else text
        return next(iter(self.card_by_key.get(key) or self.cards_named(text)), None)

    def cards_numbered(self, set_number: str) -> list[int]:
        """By a set number in lower case, without its hyphen."""
        set_code, number = _split(set_number)
        printings = (divmod(each, _CARD_SPAN) for each in self.printings_by_set.get(set_code))
        return [card for printed, card in printings if printed == number]

    def cards_named(self, name: str) -> list[int]:
        """Those with exactly this name, folded, in any language; best first. Nicknames do not count."""
        found = [n for n in self.by_whole_name.get(fold(name)) if self.name_origins[n] != Origin.NICKNAME]
        # Folding makes a few names alike ("D/D" and "D.D."): the spelling as typed decides.
        found.sort(key=lambda n: (self.name_texts[n].casefold() != name.casefold(), self.name_origins[n]))
        return [self.name_cards[number] for number in found]


def build_index(records: Sequence[CardRecord]) -> NameIndex:
    nicknames = read_nicknames()
    cards = [_entry(record, is_well_known=record.card.name in nicknames) for record in records]
    names = [
        name
        for position, record in enumerate(records)
        for name in _names(record, position, nicknames.get(record.card.name, ()))
    ]
    names.sort(key=lambda name: 0.3 * (name.origin > Origin.NICKNAME) - cards[name.card].popularity)
    by_whole_name, by_word, by_initials = (defaultdict[str, list[int]](list) for _ in range(3))
    for number, name in enumerate(names):
        words = words_of(name.text)
        by_whole_name["".join(words)].append(number)
        for word in _searchable_words(name.text, words):
            by_word[word].append(number)
        if name.origin is Origin.ENGLISH:
            for initials in _initials(name.text, words):
                by_initials[initials].append(number)
    return NameIndex(
        cards=cards,
        card_by_key=_keys(records),
        printings_by_set=_printings(records),
        packed_name_cards=pack_numbers(name.card for name in names),
        name_origins=bytes(name.origin for name in names),
        name_texts=Lines.of(" ".join(name.text.split()) for name in names),
        by_whole_name=SpellingTable.of(by_whole_name),
        by_word=SpellingTable.of(by_word),
        by_initials=Table.of(by_initials),
    )


def read_nicknames() -> dict[str, tuple[str, ...]]:
    """Well-known cards by English name, each with what players call it."""
    lines = files("app.cards").joinpath("nicknames.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if line and not line.startswith("#"))
    return {name: tuple(nicknames) for name, *nicknames in rows}


def _entry(record: CardRecord, *, is_well_known: bool) -> Entry:
    card = record.card
    reprinted = min(math.log1p(record.printings) / math.log1p(_MANY_PRINTINGS), 1)
    popularity = 0.55 * reprinted + 0.35 * is_well_known + 0.1 * bool(card.limits)
    return Entry(card.key, card.passcode, card.name, round(popularity, 3))


def _names(record: CardRecord, position: int, nicknames: Sequence[str]) -> Iterator[Name]:
    by_origin = {
        Origin.ENGLISH: [record.card.name],
        Origin.TRANSLATION: record.card.names.values(),
        Origin.NICKNAME: nicknames,
        Origin.READING: record.other_names,
    }
    seen = {""}
    for origin, texts in by_origin.items():
        for text in texts:
            if (folded := fold(text)) not in seen:
                seen.add(folded)
                yield Name(origin, position, text)


def _searchable_words(text: str, words: list[str]) -> set[str]:
    """A name such as "Ki-sikil" is found by "ki", "sikil" and "kisikil"."""
    chunks = text.split()
    return set(words) if len(chunks) == len(words) else {*words, *filter(None, map(fold, chunks))}


def _initials(text: str, words: list[str]) -> set[str]:
    with_and = words_of(text.replace(" and ", " a "))
    large = [word for word in words if word not in SMALL_WORDS]
    after_archetype = words_of(text.rpartition(" - ")[2])
    spellings = (words, with_and, large, after_archetype)
    return {"".join(word[0] for word in spelling) for spelling in spellings if len(spelling) > 1}


def _keys(records: Sequence[CardRecord]) -> Table:
    others = {key: [position] for position, record in enumerate(records) for key in record.card.other_keys}
    return Table.of(others | {record.card.key: [position] for position, record in enumerate(records)})


def _split(set_number: str) -> tuple[str, int]:
    """The set's code and the last digits. A 1 before those keeps "01" and "001" apart."""
    digits = len(set_number) - len(set_number.rstrip("0123456789"))
    cut = len(set_number) - min(digits, 3)
    return set_number[:cut], int(f"1{set_number[cut:]}")


def _printings(records: Sequence[CardRecord]) -> Table:
    by_set = defaultdict[str, list[int]](list)
    for position, record in enumerate(records):
        for printed in record.set_numbers:
            set_code, number = _split(printed.lower().replace("-", ""))
            by_set[set_code].append(number * _CARD_SPAN + position)
    return Table.of(by_set)
