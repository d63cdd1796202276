"""What judges do to notes. Every change adds a revision; nothing is ever overwritten or removed."""

from collections.abc import Callable
from datetime import UTC, datetime

from sqlalchemy import Connection

from app.store.accounts.judges import name_key
from app.store.accounts.tables import JudgeRow
from app.store.database import Database
from app.store.notes import records
from app.store.notes.model import Action, Content, History, Note, Revision, new_note_id, note_id_from
from app.store.refusals import Forbidden, Missing, Refusal
from app.wording.language import _


class EditConflict(Refusal):
    """The note has changed since the revision that an edit started from."""

    def __init__(self, current: Note) -> None:
        if current.deleted:
            message = _("%(name)s deleted this note while you were editing it.")
        else:
            message = _("%(name)s changed this note while you were editing it.")
        super().__init__(message % {"name": current.editor})
        self.current = current


def get_note(database: Database, note_id: str) -> Note:
    """Deleted notes too: the caller decides who sees them."""
    with database.session() as session:
        return _existing(session.connection(), note_id)


def get_history(database: Database, note_id: str) -> History:
    with database.session() as session:
        found = records.histories_by_id(session.connection(), [note_id])
    if note_id not in found:
        raise Missing(_("There is no such note."))
    return found[note_id]


def create_note(database: Database, judge: JudgeRow, content: Content, *, form_id: str = "") -> Note:
    """A form that is sent twice, as on bad Wi-Fi, has one `form_id` and makes one note."""
    _guard_correction(judge, content)
    note_id = note_id_from([form_id, judge.key, content]) if form_id else new_note_id()
    with database.writing(alone_in="notes") as session:
        if earlier := records.note_by_id(session.connection(), note_id):
            return earlier
        history = History(note_id, (_revision(1, Action.CREATED, judge, content),))
        records.add(session.connection(), [history])
    return history.note


def edit_note(database: Database, judge: JudgeRow, note_id: str, content: Content, *, based_on: int) -> Note:
    """Saving on top of a deletion that the judge has seen brings the note back."""
    return _revise(database, judge, note_id, Action.EDITED, lambda _note: content, based_on)


def restore_revision(
    database: Database, judge: JudgeRow, note_id: str, number: int, *, based_on: int
) -> Note:
    revisions = get_history(database, note_id).revisions
    if not 1 <= number <= len(revisions):
        raise Missing(_("There is no such revision."))
    return _revise(
        database, judge, note_id, Action.RESTORED, lambda _note: revisions[number - 1].content, based_on
    )


def delete_note(database: Database, judge: JudgeRow, note_id: str) -> Note:
    return _revise(database, judge, note_id, Action.DELETED, lambda note: note.content)


def undelete_note(database: Database, judge: JudgeRow, note_id: str) -> Note:
    return _revise(database, judge, note_id, Action.UNDELETED, lambda note: note.content)


def may_edit(judge: JudgeRow, note: Note) -> bool:
    return may_delete(judge, note) or not (note.content.correction or note.deleted)


def may_delete(judge: JudgeRow, note: Note) -> bool:
    """Also whether they may bring it back."""
    return judge.is_admin or (name_key(note.author) == judge.key and not note.content.correction)


def _revise(
    database: Database,
    judge: JudgeRow,
    note_id: str,
    action: Action,
    new_content: Callable[[Note], Content],
    based_on: int | None = None,
) -> Note:
    deletes = action is Action.DELETED
    with database.writing(alone_in="notes") as session:
        connection = session.connection()
        note = _existing(connection, note_id)
        content = new_content(note)
        _guard_correction(judge, note.content, content)
        is_repeat = content == note.content and deletes == note.deleted
        if based_on not in (None, note.revision) and not is_repeat:
            raise EditConflict(note)
        if (deletes or note.deleted) and not may_delete(judge, note):
            raise Forbidden(_("Only its author or an administrator can delete a note or bring it back."))
        if is_repeat:  # A form sent twice, or saved unchanged.
            return note
        records.append(connection, note_id, _revision(note.revision + 1, action, judge, content))
        return _existing(connection, note_id)


def _revision(number: int, action: Action, judge: JudgeRow, content: Content) -> Revision:
    return Revision(number=number, action=action, author=judge.name, at=datetime.now(UTC), content=content)


def _existing(connection: Connection, note_id: str) -> Note:
    note = records.note_by_id(connection, note_id)
    if note is None:
        raise Missing(_("There is no such note."))
    return note


def _guard_correction(judge: JudgeRow, *contents: Content) -> None:
    if not judge.is_admin and any(content.correction for content in contents):
        raise Forbidden(_("Only an administrator can write or change a correction."))
