"""Notes as JSON."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import Struct
from msgspec.structs import asdict

from app.contract.errors import BadInput
from app.contract.tidy import read_as
from app.store.notes import editing
from app.store.notes.finding import PAGE_SIZE, search_notes
from app.store.notes.model import Content, Note
from app.store.notes.posted import PostedNote
from app.store.refusals import Invalid, Missing
from app.web.accounts.identity import TokenHolder
from app.web.api.describing import documented, json_reply
from app.web.dependencies import Cards, Store, corrections_of, public_url
from app.web.notes.saving import checked_content
from app.web.notes.searching import CardRefs, PageNumber, RuleId, RuleSets, Words, page_path
from app.web.notes.view import note_path
from app.wording.language import _

router = APIRouter(prefix="/api/v1/notes", tags=["notes"])


class NoteReply(Content, frozen=True, kw_only=True):
    id: str
    url: str
    author: str
    created_at: datetime
    updated_at: datetime
    revision: int


class NotesReply(Struct):
    """`next` is the address of the next page, or null on the last."""

    notes: list[NoteReply]
    page: int
    next: str | None


async def _body(request: Request) -> bytes:
    return await request.body()


@router.post("", **documented(status_code=201, reply=NoteReply, body=PostedNote, errors=[401, 403, 503]))
def create_note(
    request: Request,
    judge: TokenHolder,
    body: Annotated[bytes, Depends(_body)],
    database: Store,
    catalog: Cards,
) -> Response:
    """Write a note. It is on disk before the reply is sent."""
    try:
        content = checked_content(database, catalog, read_as(PostedNote, body, "body").draft())
    except Invalid as refusal:
        raise BadInput(*next(iter(refusal.problems.items()))) from None
    note = editing.create_note(database, judge, content)
    if content.correction:
        corrections_of(request).refresh()
    return json_reply(_reply(request, note), 201, {"Location": f"{router.prefix}/{note.id}"})


@router.get("", **documented(reply=NotesReply, errors=[503]))
def list_notes(
    request: Request,
    database: Store,
    catalog: Cards,
    q: Words = "",
    card: CardRefs = None,
    rule: RuleId = "",
    rules: RuleSets = "",
    page: PageNumber = 1,
    limit: Annotated[int, Query(ge=1, le=100)] = PAGE_SIZE,
) -> Response:
    """Search the notes. They come newest first."""
    cards = [known.card if (known := catalog.find(ref)) else ref for ref in map(str.strip, card or []) if ref]
    found = search_notes(
        database, words=q, cards=cards, rule=rule, rules=rules, page=page, size=limit, catalog=catalog
    )
    following = public_url(request, page_path(request, page + 1)) if found.has_more else None
    return json_reply(NotesReply([_reply(request, note) for note in found.notes], page, following))


@router.get("/{note_id}", **documented(reply=NoteReply, errors=[404, 503]))
def get_note(request: Request, note_id: str, database: Store) -> Response:
    """One note."""
    note = editing.get_note(database, note_id)
    if note.deleted:
        raise Missing(_("This note was deleted."))
    return json_reply(_reply(request, note))


def _reply(request: Request, note: Note) -> NoteReply:
    return NoteReply(
        **asdict(note.content),
        id=note.id,
        url=public_url(request, note_path(note.id)),
        author=note.author,
        created_at=note.created_at,
        updated_at=note.updated_at,
        revision=note.revision,
    )
