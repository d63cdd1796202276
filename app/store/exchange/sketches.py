"""A row of a spreadsheet, laid over the note that it is about."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from app.contract.source import CardSource
from app.store.notes.drafts import CorrectionDraft, Draft, compose, draft_of
from app.store.notes.merging import changed_fields, merge_edits
from app.store.notes.model import Content, History, Revision
from app.store.notes.terms import fold

CORRECTION_COLUMNS = {f"correction_{part}": part for part in CorrectionDraft.__struct_fields__}


class Sketch(Struct, frozen=True, kw_only=True):
    """A note without its history, as a spreadsheet's row has it."""

    draft: Draft
    id: str | None = None
    based_on: int | None = None
    author: str | None = None
    created_at: datetime | None = None
    absent: frozenset[str] = frozenset()  # the columns that its file does not have


def as_new_note(sketch: Sketch, catalog: CardSource) -> Content:
    return compose(
        replace(sketch.draft, correction=_correction(sketch, None)),
        catalog,
        is_exported=sketch.id is not None,
    )


def as_edit(sketch: Sketch, present: History, catalog: CardSource, importer: str) -> Content:
    """The note as the row would have it. Raises ValueError if that would undo someone else's work."""
    note = present.note
    since = present.revisions[min(max(sketch.based_on or 1, 1), note.revision) - 1 :]
    # With no revision to go by, only the note as it stands can fill in the missing columns.
    start = since[0].content if sketch.based_on else note.content
    content = compose(_filled_in(sketch, draft_of(start)), catalog, start)
    given = _changed_cells(sketch, content, since[0].content)
    if any(replace(revision.content, **given) == revision.content for revision in since):
        return note.content
    _refuse_lost_letters(start, content)
    if note.deleted:
        raise ValueError(f"note {note.id} has been deleted. Bring it back, or remove this row.")
    if sketch.id and _shares_nothing(start, content):
        raise ValueError(
            f"its title, text and cards are all unlike those of note {note.id}. "
            "If it is a new note in a copied row, clear its id."
        )
    if sketch.id and not sketch.based_on and any(revision.author != importer for revision in since[1:]):
        raise ValueError(
            f"note {note.id} has been edited, and this row does not say which version it changes. "
            "Export again, and keep the revision column."
        )
    imported = _as_last_imported(since, importer)
    merged = merge_edits(imported, replace(imported, **given), note.content)
    if merged.clashes:
        raise ValueError(
            f"note {note.id} has two different versions of its {' and '.join(merged.clashes)}: "
            f"this row's, and {note.editor}'s. Export again and redo the change."
        )
    return merged.content


def _as_last_imported(since: Sequence[Revision], importer: str) -> Content:
    """The note with only the changes of earlier imports, which the row may change again."""
    content = since[0].content
    for before, after in pairwise(since):
        if after.author == importer:
            content = merge_edits(before.content, after.content, content).content
    return content


def _changed_cells(sketch: Sketch, content: Content, exported: Content) -> dict[str, object]:
    """A cell that is as it was exported asks for nothing, whatever has happened to the note since."""
    absent = sketch.absent | ({"correction"} if sketch.absent >= set(CORRECTION_COLUMNS) else set())
    return {name: getattr(content, name) for name in changed_fields(exported, content) if name not in absent}


def _filled_in(sketch: Sketch, stored: Draft) -> Draft:
    """A column that the file lacks stays as it is."""
    kept = {name: getattr(stored, name) for name in Draft.__struct_fields__ if name in sketch.absent}
    return replace(sketch.draft, **kept, correction=_correction(sketch, stored.correction))


def _correction(sketch: Sketch, stored: CorrectionDraft | None) -> CorrectionDraft | None:
    absent = sorted(sketch.absent & set(CORRECTION_COLUMNS))
    given = sketch.draft.correction
    if len(absent) == len(CORRECTION_COLUMNS):
        return stored
    if stored is None:
        if given and "correction_allowed" in absent:
            raise ValueError("correction_allowed: add this column, and write yes or no.")
        return given
    if given is None and absent:
        raise ValueError(f"to withdraw a correction, leave its cells empty and keep {', '.join(absent)} too.")
    parts = (CORRECTION_COLUMNS[column] for column in absent)
    return given and replace(given, **{part: getattr(stored, part) for part in parts})


def _shares_nothing(old: Content, new: Content) -> bool:
    has_all_three = bool(old.body and old.cards and new.cards)
    has_other_cards = set(old.cards).isdisjoint(new.cards)
    return has_all_three and has_other_cards and {"title", "body"} <= set(changed_fields(old, new))


def _refuse_lost_letters(old: Content, new: Content) -> None:
    """A spreadsheet writes "?" for each letter that the encoding it saves in does not have."""
    for name in ("title", "body", "source_url"):
        before, after = getattr(old, name) or "", getattr(new, name) or ""
        if lost := _turned_to_question_marks(before, after):
            raise ValueError(
                f'{name}: "{lost[:12]}" has become question marks, as when a sheet is saved in an older '
                'encoding. Export again, and save it as "CSV UTF-8".'
            )


def _turned_to_question_marks(before: str, after: str) -> str:
    gone = {letter for letter in set(before) - set(after) if not letter.isascii() and fold(letter) != "?"}
    if not gone or after.count("?") + after.count("\ufffd") <= before.count("?"):
        return ""
    marked = before.translate(dict.fromkeys(map(ord, gone), "?"))
    blocks = Levenshtein.opcodes(marked, after.replace("\ufffd", "?")).as_matching_blocks()
    return "".join(
        letter for same in blocks for letter in before[same.a : same.a + same.size] if letter in gone
    )
