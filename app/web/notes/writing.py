"""The pages and posts with which judges write, edit, restore and delete notes."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from msgspec.structs import replace

from app.store.accounts.tables import JudgeRow
from app.store.database import StoreUnavailable
from app.store.notes import editing
from app.store.notes.drafts import MAX_BODY, MAX_CARDS
from app.store.notes.merging import merge_edits
from app.store.notes.model import Content, History
from app.store.refusals import Forbidden, Invalid, Missing
from app.web.accounts.identity import AdminWriter, Fields, Form, SignedIn, Writer, check_csrf, see, visitor
from app.web.dependencies import Cards, Store, catalog_of, corrections_of
from app.web.failures import store_is_down
from app.web.notes.changes import Change, changes_between
from app.web.notes.form import NoteForm
from app.web.notes.markdown import body_html
from app.web.notes.saving import checked_content
from app.web.notes.view import ContentView, note_path
from app.wording.language import _

router = APIRouter()


@router.get("/notes/new")
def new_page(
    request: Request,
    judge: SignedIn,
    catalog: Cards,
    card: Annotated[list[str] | None, Query(max_length=MAX_CARDS)] = None,
    rule: str = "",
    ruling: str = "",
) -> Response:
    form = NoteForm()
    form.texts |= {"rule": rule, "ruling_id": ruling}
    for ref in card or []:
        form.add_card(ref, catalog)
    return form.render(request, may_correct=judge.is_admin)


@router.get("/notes/{note_id}/edit")
def edit_page(request: Request, note_id: str, judge: SignedIn, database: Store) -> Response:
    note = editing.get_note(database, note_id)
    if not editing.may_edit(judge, note):
        raise Forbidden(_("Only an administrator can do this."))
    return NoteForm.of(note).render(request, may_correct=judge.is_admin)


@router.post("/notes/new")
def create(request: Request, fields: Form, catalog: Cards) -> Response:
    return _submit(request, fields, NoteForm.posted(fields, None, catalog))


@router.post("/notes/{note_id}/edit")
def edit(request: Request, note_id: str, fields: Form, catalog: Cards) -> Response:
    return _submit(request, fields, NoteForm.posted(fields, note_id, catalog))


@router.post("/notes/{note_id}/restore")
def restore(request: Request, note_id: str, judge: Writer, fields: Form, database: Store) -> Response:
    try:
        editing.restore_revision(
            database, judge, note_id, fields.number("revision"), based_on=fields.number("based_on")
        )
    except editing.EditConflict as conflict:
        raise HTTPException(409, _("The note has changed. Reload its history, and try again.")) from conflict
    return _saved(request, note_id)


@router.post("/notes/{note_id}/delete")
def delete(request: Request, note_id: str, judge: Writer, database: Store) -> Response:
    return _saved(request, editing.delete_note(database, judge, note_id).id)


@router.post("/notes/{note_id}/undelete")
def undelete(request: Request, note_id: str, judge: Writer, database: Store) -> Response:
    return _saved(request, editing.undelete_note(database, judge, note_id).id)


@router.post("/notes/{note_id}/erase")
def erase(note_id: str, admin: AdminWriter, fields: Form, database: Store) -> Response:
    if not fields["sure"]:
        raise HTTPException(422, _("Tick the box to show that you mean it."))
    editing.erase_note(database, admin, note_id)
    return see("/notes/deleted")


def _submit(request: Request, fields: Fields, form: NoteForm) -> Response:
    """Whatever goes wrong, the reply is the form with the judge's text still in it."""
    judge, theirs = None, None
    try:
        if (judge := visitor(request)) is None:
            return form.render(request, 401, may_correct=False, signed_out=True)
        theirs = _changes_to_keep_showing(request, form)
        check_csrf(request, fields)
        if fields["chosen_card"] or fields["do"] in ("add", "preview"):
            preview = body_html(form.texts["body"][:MAX_BODY]) if fields["do"] == "preview" else None
            return form.render(request, may_correct=judge.is_admin, preview=preview, conflict=theirs)
        return _save(request, judge, form)
    except Invalid as refusal:
        form.problems = refusal.problems | form.problems
        status, trouble = 422, _("Mend what is marked below.")
    except Forbidden as refusal:
        status, trouble = 403, str(refusal)
    except Missing as refusal:
        form.note_id, form.clash_since = None, 0  # It was erased, so saving again makes a new one.
        status, trouble = 404, str(refusal)
    except StoreUnavailable as outage:
        status, trouble = 503, f"{store_is_down()} {outage}"
    may_correct = bool(judge and judge.is_admin)
    return form.render(request, status, may_correct=may_correct, trouble=trouble, conflict=theirs)


def _save(request: Request, judge: JudgeRow, form: NoteForm) -> Response:
    database, catalog = request.app.state.database, request.app.state.catalog
    before = editing.get_note(database, form.note_id).content if form.note_id else None
    form.check_windows(before)
    content = checked_content(database, catalog, form.draft(), before)
    if form.problems:
        raise Invalid(**form.problems)
    if form.note_id:
        return _save_edit(request, judge, form.note_id, content, form.based_on)
    if amended := editing.amended_by(database, judge, content, form.form_id):
        return _save_edit(request, judge, amended[0], content, based_on=amended[1])
    return _saved(request, editing.create_note(database, judge, content, form_id=form.form_id).id)


def _save_edit(request: Request, judge: JudgeRow, note_id: str, content: Content, based_on: int) -> Response:
    database = request.app.state.database
    while True:
        try:
            return _saved(request, editing.edit_note(database, judge, note_id, content, based_on=based_on).id)
        except editing.EditConflict as conflict:
            history = editing.get_history(database, note_id)
            content, clashes = merge_edits(history.content_at(based_on), content, history.note.content)
            if clashes or history.note.deleted:
                # The form now starts from their revision, so having seen their change the judge can save.
                form = NoteForm.of(replace(history.note, content=content))
                form.clash_since = max(based_on, 1)
                theirs = _their_changes(request, history, form)
                return form.render(
                    request, 409, may_correct=judge.is_admin, trouble=str(conflict), conflict=theirs
                )
            based_on = history.note.revision


def _changes_to_keep_showing(request: Request, form: NoteForm) -> list[Change] | None:
    if not (form.note_id and form.clash_since):
        return None
    return _their_changes(request, editing.get_history(request.app.state.database, form.note_id), form)


def _their_changes(request: Request, history: History, form: NoteForm) -> list[Change]:
    old, new = (history.content_at(number) for number in (form.clash_since, form.based_on))
    return changes_between(ContentView(old, catalog_of(request)), ContentView(new, catalog_of(request)))


def _saved(request: Request, note_id: str) -> Response:
    corrections_of(request).refresh()
    return see(note_path(note_id))
