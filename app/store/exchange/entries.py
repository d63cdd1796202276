"""Merging what a file holds into the notes that are there: all of it, or none."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum

from msgspec import Struct
from sqlalchemy import Connection

from app.contract.source import CardSource
from app.store.database import Database
from app.store.exchange.decoding import BadFile
from app.store.exchange.earlier_rows import notes_made_from
from app.store.exchange.sketches import Sketch, as_edit, as_new_note
from app.store.notes import index, records
from app.store.notes.merging import changed_fields
from app.store.notes.model import Action, Content, History, Revision, note_id_from
from app.store.refusals import Invalid


class Entry(Struct, frozen=True):
    place: str  # "row 7"
    item: History | Sketch | str  # a str says what is wrong with it


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class Result(Struct, frozen=True):
    place: str
    outcome: Outcome
    note_id: str
    title: str
    fields: tuple[str, ...] = ()  # what an update changed


def merge(
    database: Database,
    catalog: CardSource,
    entries: Iterable[Entry],
    importer: str,
    *,
    dry_run: bool = False,
    as_new: bool = False,
) -> list[Result]:
    """Raises `BadFile`, naming every bad entry. Importing a file again changes nothing.

    With `as_new`, a row without an id is never taken for an earlier row mended.
    """
    listed = list(entries)
    with database.writing(alone_in="notes") as session:
        merger = _Merger(session.connection(), catalog, importer)
        merger.recognise(listed, as_new)
        for batch in records.batches(enumerate(listed)):
            merger.merge(batch)
        if merger.faults:
            raise BadFile(*merger.faults)
        if dry_run:
            session.rollback()
        elif sum(result.outcome is Outcome.ADDED for result in merger.results) >= index.BULK:
            index.settle(session.connection())
    return merger.results


class _Merger:
    def __init__(self, connection: Connection, catalog: CardSource, importer: str) -> None:
        self.connection, self.catalog, self.importer = connection, catalog, importer
        self.results: list[Result] = []
        self.faults: list[str] = []
        self.rows: dict[int, Content] = {}  # those without an id, by position
        self.made_from: dict[int, History] = {}
        self.first_with_id: dict[str, Entry] = {}
        self.stored: dict[str, History] = {}  # for this batch
        self.new: dict[str, History] = {}

    def recognise(self, entries: Sequence[Entry], as_new: bool) -> None:
        for position, entry in enumerate(entries):
            if isinstance(entry.item, Sketch) and not entry.item.id:
                with suppress(ValueError, Invalid):  # It is named when its turn comes.
                    self.rows[position] = as_new_note(entry.item, self.catalog)
        if not as_new:
            # A note that another row names by its id is that row's.
            named = {entry.item.id for entry in entries if not isinstance(entry.item, str)}
            found = notes_made_from(self.connection, self.rows)
            self.made_from = {position: each for position, each in found.items() if each.id not in named}

    def merge(self, batch: list[tuple[int, Entry]]) -> None:
        """A batch's new notes go in together."""
        note_ids = {position: self._id_for(position, entry) for position, entry in batch}
        self.stored, self.new = records.histories_by_id(self.connection, note_ids.values()), {}
        for position, entry in batch:
            try:
                history = self._history_of(position, entry, note_ids[position])
                self.results.append(self._store(entry.place, history))
            except (ValueError, Invalid) as fault:
                self.faults.append(f"{entry.place}: {fault}")
        records.add(self.connection, list(self.new.values()))

    def _id_for(self, position: int, entry: Entry) -> str:
        if position in self.made_from:
            return self.made_from[position].id
        if position in self.rows:
            return note_id_from(self.rows[position])  # So that the row is recognised when it comes again.
        return "" if isinstance(entry.item, str) else entry.item.id or ""

    def _history_of(self, position: int, entry: Entry, note_id: str) -> History:
        if isinstance(entry.item, str):
            raise ValueError(entry.item)
        if isinstance(entry.item, History):
            return entry.item
        sketch, present = entry.item, self.stored.get(note_id)
        self._refuse_a_copied_id(entry, sketch)
        if present is None:
            return self._created(
                note_id, sketch, self.rows.get(position) or as_new_note(sketch, self.catalog)
            )
        content = as_edit(sketch, present, self.catalog, self.importer)
        if content == present.note.content:
            return present
        number, now = present.note.revision + 1, datetime.now(UTC)
        edit = Revision(number=number, action=Action.EDITED, author=self.importer, at=now, content=content)
        return History(note_id, (*present.revisions, edit))

    def _refuse_a_copied_id(self, entry: Entry, sketch: Sketch) -> None:
        first = self.first_with_id.setdefault(sketch.id, entry) if sketch.id else entry
        if first.item != sketch:
            raise ValueError(
                f"it has the same id as {first.place}. Clear the id of the row that is a new note."
            )

    def _created(self, note_id: str, sketch: Sketch, content: Content) -> History:
        at = (sketch.created_at or datetime.now(UTC)).astimezone(UTC)
        author = sketch.author or self.importer
        return History(
            note_id, (Revision(number=1, action=Action.CREATED, author=author, at=at, content=content),)
        )

    def _store(self, place: str, history: History) -> Result:
        present, content = self.stored.get(history.id), history.note.content
        if present is None:
            self.new[history.id] = self.stored[history.id] = history
            return Result(place, Outcome.ADDED, history.id, content.title)
        if any(ours != theirs for ours, theirs in zip(present.revisions, history.revisions, strict=False)):
            raise ValueError(
                f"note {history.id} has two different versions, one of them in this file. "
                "Export again and redo the change, or remove the id to add this as a new note."
            )
        later = history.revisions[len(present.revisions) :]
        if not later:
            return Result(place, Outcome.UNCHANGED, history.id, content.title)
        self.stored[history.id] = history
        if history.id in self.new:
            self.new[history.id] = history
        else:
            for revision in later:
                records.append(self.connection, history.id, revision)
        fields = changed_fields(present.note.content, content)
        if history.note.deleted != present.note.deleted:
            fields += ("deleted" if history.note.deleted else "brought back",)
        return Result(place, Outcome.UPDATED, history.id, content.title, fields)
