"""Reading and writing whole notes inside a caller's transaction. No rules about who may do what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import TypeVar

from sqlalchemy import Connection, delete, insert, select, update

from app.store.ids import is_id
from app.store.notes import index
from app.store.notes.model import History, Note, Revision
from app.store.notes.tables import NOTES, REVISIONS, columns_of, note_from, revision_from

BATCH = index.BULK
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
Item = TypeVar("Item")


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def note_by_id(connection: Connection, note_id: str) -> Note | None:
    if not is_id(note_id):
        return None
    row = connection.execute(select(NOTES).where(NOTES.c.id == note_id)).mappings().first()
    return note_from(row) if row else None


def notes_by_serial(connection: Connection, serials: Sequence[int]) -> dict[int, Note]:
    """The live ones among them, in the order given."""
    if not serials:
        return {}
    rows = connection.execute(select(NOTES).where(NOTES.c.serial.in_(serials))).mappings()
    found = {row["serial"]: note_from(row) for row in rows if not row["deleted"]}
    return {serial: found[serial] for serial in serials if serial in found}


def notes_since(connection: Connection, start: datetime, author: str, title: str) -> list[Note]:
    """Live ones."""
    alike = (NOTES.c.serial >= _serial_at(start), NOTES.c.author == author, NOTES.c.title == title)
    return [
        note_from(row) for row in connection.execute(select(NOTES).where(*alike, ~NOTES.c.deleted)).mappings()
    ]


def histories_by_id(connection: Connection, note_ids: Iterable[str]) -> dict[str, History]:
    query = select(REVISIONS).where(REVISIONS.c.note_id.in_(list(filter(is_id, note_ids))))
    revisions: defaultdict[str, list[Revision]] = defaultdict(list)
    for row in connection.execute(query.order_by(REVISIONS.c.note_id, REVISIONS.c.number)).mappings():
        revisions[row["note_id"]].append(revision_from(row))
    return {note_id: History(note_id, tuple(found)) for note_id, found in revisions.items()}


def all_histories(connection: Connection) -> Iterator[History]:
    """Oldest first, deleted notes included."""
    for note_ids in batches(connection.scalars(select(NOTES.c.id).order_by(NOTES.c.serial)).all()):
        found = histories_by_id(connection, note_ids)
        yield from (found[note_id] for note_id in note_ids)


def add(connection: Connection, histories: Sequence[History]) -> None:
    """Store notes that are not there yet."""
    if not histories:
        return
    notes = _with_serials(connection, [history.note for history in histories])
    connection.execute(
        insert(NOTES), [{"serial": serial, **columns_of(note)} for serial, note in notes.items()]
    )
    rows = [{"note_id": each.id, **columns_of(revision)} for each in histories for revision in each.revisions]
    connection.execute(insert(REVISIONS), rows)
    index.add(connection, {serial: note.content for serial, note in notes.items() if not note.deleted})


def append(connection: Connection, note_id: str, revision: Revision) -> None:
    latest = History(note_id, (revision,)).note
    columns = {k: v for k, v in columns_of(latest).items() if k not in ("id", "author", "created_at")}
    change = update(NOTES).where(NOTES.c.id == note_id).values(columns).returning(NOTES.c.serial)
    serial = connection.execute(change).scalar_one()
    connection.execute(insert(REVISIONS), {"note_id": note_id, **columns_of(revision)})
    index.remove(connection, serial)
    if not latest.deleted:
        index.add(connection, {serial: latest.content})


def erase(connection: Connection, note_id: str) -> None:
    connection.execute(delete(REVISIONS).where(REVISIONS.c.note_id == note_id))
    serial = connection.execute(delete(NOTES).where(NOTES.c.id == note_id).returning(NOTES.c.serial))
    index.remove(connection, serial.scalar_one())
    index.settle(connection)  # Until then the index only marks its words as gone.


def has_notes(connection: Connection) -> bool:
    return connection.execute(select(NOTES.c.id).limit(1)).first() is not None


def clear(connection: Connection) -> None:
    index.clear(connection)
    connection.execute(delete(REVISIONS))
    connection.execute(delete(NOTES))


def _serial_at(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(microseconds=1)


def _with_serials(connection: Connection, notes: list[Note]) -> dict[int, Note]:
    """A note's serial is its time of writing, or the next free microsecond."""
    wanted = [_serial_at(note.created_at) for note in notes]
    taken = set(connection.scalars(select(NOTES.c.serial).where(NOTES.c.serial.in_(wanted))))
    placed: dict[int, Note] = {}
    crowded: dict[int, int] = {}  # the last serial tried for a time that many notes share
    for time, note in zip(wanted, notes, strict=True):
        serial = time
        if serial in taken:
            if time not in crowded:
                nearby = NOTES.c.serial.between(time, time + 1_000_000)
                taken.update(connection.scalars(select(NOTES.c.serial).where(nearby)))
            serial = crowded.get(time, time)
            while serial in taken:
                serial += 1
            crowded[time] = serial
        taken.add(serial)
        placed[serial] = note
    return placed
