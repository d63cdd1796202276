"""A page for every card, and the suggestions that lead to one."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from app.cards.search import MAX_QUERY_LENGTH
from app.contract.errors import BadInput
from app.contract.lookup import look_up
from app.web.answer.card import TAG_SEAT, CardView, view_card
from app.web.answer.type_line import type_line
from app.web.dependencies import Cards, catalog_of, preferred_rules
from app.web.notes.panel import notes_panel
from app.web.picking import unique_name
from app.web.rendering import link, remembering_rules, render, with_etag

router = APIRouter()

_SUGGESTIONS = 5
_BOX = "q"


@router.get("/suggest")
async def suggest(request: Request, cards: Cards, field: str = _BOX) -> Response:
    """For the box, links to the cards' pages; for any other field, buttons that fill it in."""
    typed = request.query_params.get(field, "").strip()[:MAX_QUERY_LENGTH]
    matches = cards.search(typed, _SUGGESTIONS) if typed else []
    found = [(known, unique_name(known, cards)) for match in matches if (known := cards.find(match.key))]
    context = {"found": found, "as_links": field == _BOX, "rules": preferred_rules(request)}
    return remembering_rules(request, render(request, "pages/suggestions.html", context))


@router.get("/cards/{ref}")
def show_card(request: Request, ref: str) -> Response:
    view = card_named(request, ref)
    if ref != view.card.key:
        kept = {name: request.query_params.get(name) for name in ("rules", "lang")}
        return RedirectResponse(link(f"/cards/{view.card.key}", **kept), 302)
    notes = notes_panel(request, cards=[view.card], rules=view.rules, rule_ids=view.rule_ids)
    context = {"view": view, "type_line": type_line(view.card), "tag_seat": TAG_SEAT, "notes_panel": notes}
    return with_etag(request, render(request, "pages/card.html", context))


def card_named(request: Request, ref: str) -> CardView:
    try:
        known = look_up(ref, catalog_of(request), "card")
    except BadInput as error:
        raise HTTPException(404, error.problem) from None
    return view_card(request, known, preferred_rules(request))
