"""Merging what a file holds into the notes that are there: all of it, or none."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from enum import StrEnum

from msgspec import Struct
from sqlalchemy import Connection

from app.contract.source import CardSource
from app.store.database import Database
from app.store.exchange.decoding import BadFile
from app.store.notes import index, records
from app.store.notes.drafts import Draft, compose
from app.store.notes.model import Action, History, Revision, note_id_from
from app.store.refusals import Invalid


class Sketch(Struct, frozen=True, kw_only=True):
    """A note without its history, as a spreadsheet's row has it."""

    draft: Draft
    id: str | None = None
    based_on: int | None = None
    author: str | None = None
    created_at: datetime | None = None


class Entry(Struct, frozen=True):
    place: str  # "row 7"
    item: History | Sketch | str  # a str says what is wrong with it


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


def merge(
    database: Database, catalog: CardSource, entries: Iterable[Entry], importer: str
) -> Counter[Outcome]:
    """Raises `BadFile`, naming every bad entry. Importing a file again changes nothing."""
    outcomes: Counter[Outcome] = Counter()
    faults: list[str] = []
    with database.writing(alone_in="notes") as session:
        for batch in records.batches(entries):
            merger = _Merger(session.connection(), catalog, importer)
            for place, result in merger.merge(batch):
                if isinstance(result, Outcome):
                    outcomes[result] += 1
                else:
                    faults.append(f"{place}: {result}")
        if faults:
            raise BadFile(*faults)
        if outcomes[Outcome.ADDED] >= index.BULK:
            index.settle(session.connection())
    return outcomes


class _Merger:
    """Handles one batch, so that its new notes go in together."""

    def __init__(self, connection: Connection, catalog: CardSource, importer: str) -> None:
        self.connection, self.catalog, self.importer = connection, catalog, importer
        self.stored: dict[str, History] = {}
        self.new: dict[str, History] = {}

    def merge(self, batch: list[Entry]) -> Iterator[tuple[str, Outcome | Exception]]:
        note_ids = [entry.item.id for entry in batch if not isinstance(entry.item, str) and entry.item.id]
        self.stored = records.histories_by_id(self.connection, note_ids)
        for entry in batch:
            try:
                if isinstance(entry.item, str):
                    raise ValueError(entry.item)
                history = entry.item if isinstance(entry.item, History) else self._history_of(entry.item)
                yield entry.place, self._merge(history)
            except (ValueError, Invalid) as fault:
                yield entry.place, fault
        records.add(self.connection, list(self.new.values()))

    def _merge(self, history: History) -> Outcome:
        present = self.stored.get(history.id)
        if present is None:
            self.new[history.id] = self.stored[history.id] = history
            return Outcome.ADDED
        if any(ours != theirs for ours, theirs in zip(present.revisions, history.revisions, strict=False)):
            raise ValueError(_diverged(history.id))
        later = history.revisions[len(present.revisions) :]
        if not later:
            return Outcome.UNCHANGED
        self.stored[history.id] = history
        if history.id in self.new:
            self.new[history.id] = history
        else:
            for revision in later:
                records.append(self.connection, history.id, revision)
        return Outcome.UPDATED

    def _history_of(self, sketch: Sketch) -> History:
        present = self.stored.get(sketch.id or "")
        if present is None:
            content = compose(sketch.draft, self.catalog)
            # Made from the content, so that a row without an id is recognised when it comes again.
            note_id = sketch.id or note_id_from(content)
            if not sketch.id and (same := self._load(note_id)):
                return same
            at = (sketch.created_at or datetime.now(UTC)).astimezone(UTC)
            author = sketch.author or self.importer
            return History(
                note_id, (Revision(number=1, action=Action.CREATED, author=author, at=at, content=content),)
            )
        note = present.note
        content = compose(sketch.draft, self.catalog, note.content)
        based_on = sketch.based_on or 1
        if any(
            revision.content == content
            for revision in present.revisions[based_on - 1 :] or present.revisions[-1:]
        ):
            return present
        if based_on < note.revision or note.deleted or note.id in self.new:
            raise ValueError(_diverged(note.id))
        edit = Revision(
            number=note.revision + 1,
            action=Action.EDITED,
            author=self.importer,
            at=datetime.now(UTC),
            content=content,
        )
        return History(note.id, (*present.revisions, edit))

    def _load(self, note_id: str) -> History | None:
        if note_id not in self.stored:
            self.stored |= records.histories_by_id(self.connection, [note_id])
        return self.stored.get(note_id)


def _diverged(note_id: str) -> str:
    return (
        f"note {note_id} has two different versions, one of them in this file. "
        "Export again and redo the change, or remove the id to add this as a new note."
    )
