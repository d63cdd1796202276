"""Recognising a row without an id when it comes again, as it was or mended."""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import Connection, select

from app.store.notes import records
from app.store.notes.merging import changed_fields, is_amendment
from app.store.notes.model import Content, History, note_id_from
from app.store.notes.tables import REVISIONS

Mark = tuple[str, str]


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
    """The notes that came from a row without an id, and have had two of this row's title, text and cards."""
    if not rows:
        return {}
    marks = {
        place: _marks(row.title, row.body, ["", *(card.key for card in row.cards)])
        for place, row in rows.items()
    }
    wanted, ids_by_mark = set().union(*marks.values()), defaultdict[Mark, set[str]](set)
    written = select(REVISIONS.c.note_id, REVISIONS.c.title, REVISIONS.c.body, REVISIONS.c.cards)
    for note_id, title, body, cards in connection.execute(written):
        for mark in wanted & _marks(title, body, [cards[0]["key"] if cards else ""]):
            ids_by_mark[mark].add(note_id)
    stored = _histories(connection, set().union(*ids_by_mark.values()))
    imported = {key for key, each in stored.items() if key == note_id_from(each.revisions[0].content)}
    found = {place: set().union(*(ids_by_mark[mark] for mark in marks[place])) for place in rows}
    return {place: [stored[key] for key in sorted(keys & imported)] for place, keys in found.items()}


def _marks(title: str, body: str, card_keys: list[str]) -> set[Mark]:
    return {(title, body), *((text, key) for text in (title, body) if text for key in card_keys)}


def _histories(connection: Connection, note_ids: set[str]) -> dict[str, History]:
    found: dict[str, History] = {}
    for batch in records.batches(note_ids):
        found |= records.histories_by_id(connection, batch)
    return found
