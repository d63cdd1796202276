"""One attack, window by window."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.web.answer.focus import Focus
from app.web.answer.view import view_ruling
from app.web.dependencies import Cards, Rules
from app.web.pages.battle_form import MOST_ROWS, BattleForm
from app.web.pages.ruling import ruling_context
from app.web.rendering import remembering_rules, render

router = APIRouter()


@router.get("/battle")
def battle(request: Request, cards: Cards, rules: Rules) -> Response:
    form = BattleForm(request.query_params, cards)
    context: dict[str, Any] = {"form": form, "rules": rules, "has_room": len(form.rows) < MOST_ROWS}
    if form.is_sent and not form.has_errors:
        context |= ruling_context(request, view_ruling(request, form.situation(rules), Focus(strips=True)))
    page = render(request, "pages/battle.html", context, 422 if form.has_errors else 200)
    return remembering_rules(request, page)
