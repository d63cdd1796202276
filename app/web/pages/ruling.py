"""The ruling on a board that the address holds."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.web.answer.view import RulingView, played_on, view_from
from app.web.notes.panel import notes_panel
from app.web.rendering import render

router = APIRouter()


@router.get("/ruling")
def show_ruling(request: Request) -> Response:
    if not request.query_params.get("s"):
        return RedirectResponse("/", 303)
    view = view_from(request, request.query_params)
    return render(request, "ruling/ruling.html", ruling_context(request, view))


def ruling_context(request: Request, view: RulingView) -> dict[str, Any]:
    return context_as_given(request, played_on(request, view))


def context_as_given(request: Request, view: RulingView, ruling_id: str | None = None) -> dict[str, Any]:
    rules = view.situation.rules
    notes = notes_panel(request, cards=view.cards, rules=rules, rule_ids=view.rule_ids, ruling_id=ruling_id)
    return {"view": view, "notes_panel": notes}
