"""Recognising a row without an id when it comes again, as it was or mended."""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import Connection, select

from app.store.notes import records
from app.store.notes.merging import changed_fields, is_amendment
from app.store.notes.model import Content, History, note_id_from
from app.store.notes.tables import REVISIONS


def notes_made_from(connection: Connection, rows: Mapping[int, Content]) -> dict[int, History]:
    """For each row that an earlier import has made a note of, that note. No note goes to two rows."""
    same_id = {place: note_id_from(content) for place, content in rows.items()}
    stored = _histories(connection, set(same_id.values()))
    found = {place: stored[note_id] for place, note_id in same_id.items() if note_id in stored}
    alike = _alike(connection, {place: row for place, row in rows.items() if place not in found})
    for place, histories in alike.items():
        if same := next((each for each in histories if _differences(each, rows[place]) == 0), None):
            found[place] = same
    is_same_file, taken = bool(found), {history.id for history in found.values()}
    for place, histories in alike.items():
        mended = (each for each in histories if each.id not in taken and not each.note.deleted)
        mended = (each for each in mended if _is_mended(each, rows[place], is_same_file))
        closest = min(mended, key=lambda each: _differences(each, rows[place]), default=None)
        if closest and place not in found:
            found[place] = closest
            taken.add(closest.id)
    return found


def _is_mended(history: History, row: Content, is_same_file: bool) -> bool:
    """Without other rows to show that this is the same file, only one cell may differ."""
    for revision in history.revisions:
        old = revision.content
        if is_amendment(old, row) and (is_same_file or len(changed_fields(old, row)) == 1):
            return True
        if is_same_file and changed_fields(old, row) == ("cards",):
            return True
    return False


def _differences(history: History, row: Content) -> int:
    return min(len(changed_fields(revision.content, row)) for revision in history.revisions)


def _alike(connection: Connection, rows: Mapping[int, Content]) -> dict[int, list[History]]:
    """The notes that came from a row without an id, and have had this row's title or text."""
    if not rows:
        return {}
    wanted = {text for row in rows.values() for text in (row.title, row.body) if text}
    ids_by_text = defaultdict[str, set[str]](set)
    for note_id, *texts in connection.execute(
        select(REVISIONS.c.note_id, REVISIONS.c.title, REVISIONS.c.body)
    ):
        for text in wanted.intersection(texts):
            ids_by_text[text].add(note_id)
    stored = _histories(connection, set().union(*ids_by_text.values()))
    imported = {key: each for key, each in stored.items() if key == note_id_from(each.revisions[0].content)}
    return {
        place: [
            imported[key] for key in sorted(ids_by_text[row.title] | ids_by_text[row.body]) if key in imported
        ]
        for place, row in rows.items()
    }


def _histories(connection: Connection, note_ids: set[str]) -> dict[str, History]:
    found: dict[str, History] = {}
    for batch in records.batches(note_ids):
        found |= records.histories_by_id(connection, batch)
    return found
