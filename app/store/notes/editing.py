"""What judges do to notes. Every change adds a revision; only erasing removes anything."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from sqlalchemy import Connection

from app.store.accounts.judges import name_key, require_admin
from app.store.accounts.tables import JudgeRow
from app.store.database import Database
from app.store.notes import records
from app.store.notes.merging import is_amendment
from app.store.notes.model import Action, Content, History, Note, Revision, new_note_id, note_id_from
from app.store.refusals import Forbidden, Missing, Refusal
from app.wording.language import _

_SAME_SITTING = timedelta(hours=1)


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
    """A form that is sent twice, as on bad Wi-Fi or after Back, makes one note."""
    _guard_correction(judge, content)
    with database.writing(alone_in="notes") as session:
        connection = session.connection()
        if form_id and (same := _just_written(connection, judge, content)):
            return same
        note_id = _unused_id(connection, form_id, judge)
        history = History(note_id, (_revision(1, Action.CREATED, judge, content),))
        records.add(connection, [history])
    return history.note


def amended_by(database: Database, judge: JudgeRow, content: Content, form_id: str) -> tuple[str, int] | None:
    """The note that this form has already saved, if `content` mends it; and the revision that it mends."""
    with database.session() as session:
        note_id = note_id_from([form_id, judge.key])
        history = records.histories_by_id(session.connection(), [note_id]).get(note_id)
    if not form_id or history is None or history.note.deleted:
        return None
    own = list(takewhile(lambda revision: revision.author == judge.name, history.revisions))
    return (note_id, own[-1].number) if own and is_amendment(own[-1].content, content) else None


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


def erase_note(database: Database, admin: JudgeRow, note_id: str) -> None:
    """For good, with every revision. Only a deleted note, so that no single slip can do it."""
    require_admin(admin)
    with database.writing(alone_in="notes") as session:
        if not _existing(session.connection(), note_id).deleted:
            raise Refusal(_("Delete the note first. Then it can be erased."))
        records.erase(session.connection(), note_id)


def may_edit(judge: JudgeRow, note: Note) -> bool:
    return may_delete(judge, note) or not (note.content.correction or note.deleted)


def may_delete(judge: JudgeRow, note: Note) -> bool:
    """Also whether they may bring it back, which an author may only if they deleted it themselves."""
    deleted_by_another = note.deleted and name_key(note.editor) != judge.key
    is_own = name_key(note.author) == judge.key and not note.content.correction
    return judge.is_admin or (is_own and not deleted_by_another)


def _just_written(connection: Connection, judge: JudgeRow, content: Content) -> Note | None:
    recent = records.notes_since(connection, datetime.now(UTC) - _SAME_SITTING, judge.name, content.title)
    return next((note for note in recent if note.content == content), None)


def _unused_id(connection: Connection, form_id: str, judge: JudgeRow) -> str:
    note_id = note_id_from([form_id, judge.key])
    return note_id if form_id and not records.note_by_id(connection, note_id) else new_note_id()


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
        if note.deleted and not may_delete(judge, note) and name_key(note.author) == judge.key:
            raise Forbidden(
                _("An administrator deleted this note, so only an administrator can bring it back.")
            )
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
