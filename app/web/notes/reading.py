"""The pages that anyone can read: search, a note, and its history."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from app.cards.model import Card
from app.engine.rulebook import RULES
from app.store.accounts.tables import JudgeRow
from app.store.notes import editing
from app.store.notes.finding import Found, list_notes, search_notes
from app.store.notes.model import Note
from app.web.accounts.identity import SignedIn, Visitor, render_with_forms
from app.web.dependencies import Cards, Store
from app.web.notes.changes import changes_between
from app.web.notes.searching import CardRefs, PageNumber, RuleId, RuleSets, Words, page_path
from app.web.notes.view import ContentView, NoteView
from app.web.picking import Picked, pick_card
from app.web.rendering import render
from app.wording.cards import card_name
from app.wording.language import _
from app.wording.rulebook import title_of

REVISIONS_A_PAGE = 10

router = APIRouter()


@router.get("/notes")
def search_page(
    request: Request,
    database: Store,
    catalog: Cards,
    q: Words = "",
    card: CardRefs = None,
    rule: RuleId = "",
    rules: RuleSets = "",
    page: PageNumber = 1,
) -> Response:
    picks = {ref: pick_card(ref, catalog) for ref in map(str.strip, card or []) if ref}
    cards: list[Card | str] = [pick.known.card if pick.known else ref for ref, pick in picks.items()]
    found = search_notes(database, words=q, cards=cards, rule=rule, rules=rules, page=page, catalog=catalog)
    names = [card_name(each) if isinstance(each, Card) else each for each in cards]
    context = {
        "q": q,
        "card": names[0] if len(names) == 1 else "",
        "picked": next((pick for pick in picks.values() if pick.error and not found.notes), Picked()),
        "several_cards": dict(zip(picks, names, strict=True)) if len(names) > 1 else {},
        "rule": rule,
        "rule_titles": rule_titles(),
        "is_search": bool(q or cards or rule),
        **_listing(request, catalog, found, page),
    }
    return render(request, "notes/search.html", context)


@router.get("/notes/deleted")
def deleted_page(
    request: Request, _judge: SignedIn, database: Store, catalog: Cards, page: PageNumber = 1
) -> Response:
    found = list_notes(database, deleted=True, page=page)
    return render_with_forms(request, "notes/deleted.html", _listing(request, catalog, found, page))


@router.get("/notes/{note_id}")
def note_page(request: Request, note_id: str, judge: Visitor, database: Store, catalog: Cards) -> Response:
    note = editing.get_note(database, note_id)
    context = {"view": NoteView(note, catalog), "is_known_rule": note.content.rule in RULES}
    return _render_for(judge, note, request, "notes/note.html", context)


@router.get("/notes/{note_id}/history")
def history_page(
    request: Request, note_id: str, judge: Visitor, database: Store, catalog: Cards, page: PageNumber = 1
) -> Response:
    history = editing.get_history(database, note_id)
    newest_first = history.revisions[::-1][(page - 1) * REVISIONS_A_PAGE :]
    views = [ContentView(revision.content, catalog) for revision in newest_first[: REVISIONS_A_PAGE + 1]]
    context = {
        "view": NoteView(history.note, catalog),
        "entries": [
            (revision, changes_between(older, view))
            for revision, view, older in zip(
                newest_first[:REVISIONS_A_PAGE], views, [*views[1:], None], strict=False
            )
        ],
        **_pager(request, page, len(newest_first) > REVISIONS_A_PAGE),
    }
    return _render_for(judge, history.note, request, "notes/history.html", context)


def rule_titles() -> dict[str, str]:
    return {rule_id: title_of(rule_id) for rule_id in RULES}


def _render_for(
    judge: JudgeRow | None, note: Note, request: Request, template: str, context: dict[str, Any]
) -> Response:
    if judge:
        rights = {
            "may_edit": editing.may_edit(judge, note),
            "may_delete": editing.may_delete(judge, note),
            "may_erase": judge.is_admin,
        }
        return render_with_forms(request, template, context | rights)
    if note.deleted:
        raise HTTPException(410, _("This note was deleted."))
    return render(request, template, context | {"may_edit": False, "may_delete": False})


def _listing(request: Request, catalog: Cards, found: Found, page: int) -> dict[str, Any]:
    return {
        "notes": [NoteView(note, catalog) for note in found.notes],
        **_pager(request, page, found.has_more),
    }


def _pager(request: Request, page: int, has_more: bool) -> dict[str, str | None]:
    return {
        "newer": page_path(request, page - 1) if page > 1 else None,
        "older": page_path(request, page + 1) if has_more else None,
    }
