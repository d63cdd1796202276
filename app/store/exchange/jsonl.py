"""Notes as JSON Lines: one note a line, with every revision, so that nothing is lost."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from app.contract.errors import BadInput
from app.contract.tidy import read_as
from app.store.accounts.judges import tidy_name
from app.store.exchange.dates import DateOrder, read_moment
from app.store.exchange.decoding import BadFile
from app.store.exchange.entries import Entry
from app.store.exchange.sketches import CORRECTION_COLUMNS, Sketch
from app.store.notes.drafts import Draft, check_stored
from app.store.notes.model import NOTE_ID, Content, History
from app.store.notes.posted import PostedNote
from app.store.refusals import Invalid

FORMAT = 1
_BETWEEN_NOTES = re.compile(r"[\s,\[\]]*")  # A JSON array of notes reads as well.


class _SignedNote(PostedNote, kw_only=True, forbid_unknown_fields=True):
    author: str | None = None


def record_of(history: History) -> dict[str, Any]:
    """The note as it stands, for other programs to read, and the revisions that an import reads."""
    note = msgspec.to_builtins(history.note)
    content = note.pop("content")
    return {"format": FORMAT, **note, **content, "revisions": msgspec.to_builtins(history.revisions)}


def write(histories: Iterable[History]) -> Iterator[str]:
    for history in histories:
        line = msgspec.json.encode(record_of(history)).decode()
        # Editors break lines at these, and browsers that open the file may read markup.
        yield re.sub("[<>\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def recognises(text: str) -> bool:
    """By content, since the file may come through a pipe. An export of no notes is empty."""
    return re.match(r"\s*(\[\s*)?(\{|\]|$)", text) is not None


def read(text: str, order: DateOrder | None = None) -> Iterator[Entry]:
    decoder, position, line, counted = json.JSONDecoder(), 0, 1, 0
    while (position := _BETWEEN_NOTES.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, position), position
        try:
            record, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            yield Entry(f"line {line}", f"this is not JSON ({getattr(error, 'msg', 'too deep or long')}).")
            position = text.find("\n{", position) + 1 or len(text)
            continue
        try:
            yield Entry(f"line {line}", _item_from(record, order))
        except (ValueError, BadInput, Invalid, msgspec.ValidationError) as fault:
            yield Entry(f"line {line}", str(fault))


def history_from(record: Any) -> History:
    history = msgspec.convert(record, History)
    if not NOTE_ID.fullmatch(history.id):
        raise ValueError('an id is "n" and 11 lower-case letters or digits')
    if [revision.number for revision in history.revisions] != list(range(1, len(history.revisions) + 1)):
        raise ValueError("revisions must be numbered from 1, in order")
    if not history.revisions:
        raise ValueError("a note needs at least one revision")
    for revision in history.revisions:
        check_stored(revision.content)
        if (
            revision.at.tzinfo is None
            or not 1970 < revision.at.year < 3000
            or not revision.author.isprintable()
        ):
            raise ValueError(f"revision {revision.number} needs an author, and a time with its zone")
    msgspec.json.encode(history)  # Refuses half of a surrogate pair, which no database would take.
    return history


def _item_from(record: Any, order: DateOrder | None) -> History | Sketch:
    if not isinstance(record, dict):
        raise ValueError("a note is a JSON object, with at least a title.")
    if record.get("format", FORMAT) != FORMAT:
        raise BadFile(f"This file has format {record['format']}, from a newer judgecall. Upgrade this one.")
    if "revisions" not in record:
        return _sketch_from(record, order)
    history = history_from(record)
    latest = msgspec.to_builtins(history.note.content)
    shown = {name: record.get(name, latest[name]) for name in Content.__struct_fields__}
    if msgspec.convert(shown, Content) != history.note.content:
        raise ValueError(
            "the note differs from its last revision. To change notes in bulk, export them as CSV."
        )
    return history


def _sketch_from(record: dict[str, Any], order: DateOrder | None) -> Sketch:
    note = read_as(_SignedNote, record, "note")
    if note.source_date:
        note.source_date = read_moment(note.source_date, order).date().isoformat()
    draft, blank = note.draft(), PostedNote(title="").draft()
    absent = {name for name in Draft.__struct_fields__ if getattr(draft, name) == getattr(blank, name)}
    if "correction" in absent:
        absent = absent - {"correction"} | set(CORRECTION_COLUMNS)
    return Sketch(
        draft=draft, author=tidy_name(note.author) if note.author else None, absent=frozenset(absent)
    )
