"""Importing a card file: every card is read and stored as a new generation, or nothing changes."""

import os
import secrets
from collections.abc import Iterable
from datetime import UTC, date, datetime
from enum import Enum, auto

from msgspec import Struct

from app.cards.formats.card_file import BadCardFile, Progress, no_progress, read_card_file
from app.cards.formats.download import fetched
from app.cards.model import Card
from app.cards.name_index import INDEX_VERSION, build_index
from app.cards.record import CardRecord, inherit_keys, laid_over, merge_duplicates
from app.effects.effect import Reading
from app.reader.coverage import Coverage, Tally, unread_clauses
from app.reader.version import READER_VERSION
from app.store.catalog.background import IMPORT_LOCK
from app.store.catalog.generations import current_generation, pack, publish, stored_records
from app.store.catalog.reading_pool import reading_all
from app.store.catalog.tables import GenerationRow
from app.store.database import Database

_NICENESS = 15
# An update drops a card or two. A file that lacks both this many and this share is not a whole catalog.
_MANY_CARDS, _LARGE_SHARE = 10, 0.05


class Mode(Enum):
    UPDATE = auto()  # replace the catalog, unless that loses much of it
    REPLACE = auto()
    MERGE = auto()


class Change(Struct, frozen=True):
    name: str
    fields: tuple[str, ...] = ()  # what differs; nothing for a new card
    unread: tuple[str, ...] = ()  # the clauses that were not understood


class ImportReport(Struct, frozen=True):
    records: int
    cards: int  # in the file, without duplicates
    coverage: Coverage
    new: list[Change]
    changed: list[Change]
    removed: list[str]


def import_cards(
    database: Database, source: str, progress: Progress = no_progress, mode: Mode = Mode.UPDATE
) -> ImportReport:
    """Raises BadCardFile or StoreUnavailable. The caller holds IMPORT_LOCK."""
    _give_way()
    with fetched(source, progress) as path:
        given = read_card_file(path, progress)
    distinct = inherit_keys(merge_duplicates(given), (record.card for record in stored_records(database)))
    records = laid_over(list(stored_records(database)), distinct) if mode is Mode.MERGE else distinct
    differences, removed = _compare(records, (record.card for record in stored_records(database)))
    if mode is Mode.UPDATE:
        _refuse_a_large_loss(len(records), len(removed))
    coverage, unread = _read_and_publish(database, records, datetime.now(UTC).date(), progress)
    changes = [Change(records[at].card.name, fields, unread[at]) for at, fields in differences.items()]
    new, changed = [c for c in changes if not c.fields], [c for c in changes if c.fields]
    return ImportReport(len(given), len(distinct), coverage, new, changed, removed)


def _refuse_a_large_loss(left: int, lost: int) -> None:
    if lost >= _MANY_CARDS and lost > _LARGE_SHARE * (left + lost):
        raise BadCardFile(
            f"This would remove {lost:,} cards from the catalog, and leave {left:,}. "
            "Add --merge to add the file's cards to the catalog, or --replace to keep only them."
        )


def bring_up_to_date(database: Database, source: str | None) -> None:
    """Import `source` if there is no catalog, or read the catalog again after an upgrade."""
    with database.lock(IMPORT_LOCK, wait=False) as is_ours:
        if not is_ours:
            return  # Another worker's process got there first.
        with database.session() as session:
            generation = current_generation(session)
        if generation is None and source:
            import_cards(database, source)
        elif generation and not (generation.has_usable_index and generation.has_usable_readings):
            _give_way()
            _read_and_publish(database, list(stored_records(database)), generation.data_date, no_progress)


def coverage_today(database: Database, progress: Progress) -> Coverage | None:
    """Read every card again, if the reader has changed since the stored figures were made."""
    with database.session() as session:
        generation = current_generation(session)
    if generation is None or generation.has_usable_readings:
        return None
    tally, cards = Tally(), [record.card for record in stored_records(database)]
    with reading_all(cards) as readings:
        for done, (card, reading) in enumerate(zip(cards, readings, strict=True), 1):
            tally.add(card, reading)
            progress("Reading", done, len(cards))
    return tally.coverage()


def _give_way() -> None:
    """A server on the same machine comes first. The reading processes inherit this."""
    if hasattr(os, "nice"):
        os.nice(max(_NICENESS - os.nice(0), 0))


def _read_and_publish(
    database: Database, records: list[CardRecord], data_date: date, progress: Progress
) -> tuple[Coverage, list[tuple[str, ...]]]:
    tally, packed, unread = Tally(), [], []
    progress("Reading", 0, len(records))
    with reading_all([record.card for record in records]) as readings:
        name_index = pack(build_index(records))
        for record, reading in zip(records, readings, strict=True):
            tally.add(record.card, reading)
            packed.append((pack(record), pack(reading)))
            unread.append(_unread_quotes(record.card, reading))
            progress("Reading", len(packed), len(records))
    progress("Saving", 0, 1)
    coverage = tally.coverage()
    row = GenerationRow(
        id=secrets.token_hex(8),
        data_date=data_date,
        reader_version=READER_VERSION,
        index_version=INDEX_VERSION,
        coverage=pack(coverage),
        name_index=name_index,
    )
    publish(database, row, packed)
    progress("Saving", 1, 1)
    return coverage, unread


def _unread_quotes(card: Card, reading: Reading) -> tuple[str, ...]:
    return tuple(dict.fromkeys(clause.span.quote(card) or "" for clause in unread_clauses(reading)))


def _compare(
    records: list[CardRecord], earlier: Iterable[Card]
) -> tuple[dict[int, tuple[str, ...]], list[str]]:
    """The new and changed records by position, with what changed; and the names of cards that are gone."""
    by_key = {key: position for position, record in enumerate(records) for key in record.card.keys}
    differences: dict[int, tuple[str, ...]] = dict.fromkeys(range(len(records)), ())
    removed = []
    for old in earlier:
        if (position := by_key.get(old.key)) is None:
            removed.append(old.name)
            continue
        before, after = _facts(old), _facts(records[position].card)
        if fields := tuple(name for name in before if before[name] != after[name]):
            differences[position] = fields
        else:
            differences.pop(position, None)
    return differences, removed


def _facts(card: Card) -> dict[str, object]:
    """What a judge would want to hear has changed. A new translation is not among them."""
    return {
        "name": card.name,
        "passcode": card.passcode,
        "text": (card.texts.get("en"), card.pendulum_texts.get("en")),
        "Japanese text": (card.texts.get("ja"), card.pendulum_texts.get("ja")),
        "type": (card.kind, card.tags, card.monster_type, card.attribute),
        "numbers": (card.atk, card.defense, card.level, card.rank, card.scale, set(card.link_arrows)),
        "limits": card.limits,
    }
