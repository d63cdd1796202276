"""The page for two cards."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.web.dependencies import Cards, Rules
from app.web.notes.panel import notes_panel
from app.web.picking import Picked, pick_card
from app.web.rendering import remembering_rules, render
from app.web.versus.table import groups_for, most_telling, versus_title

router = APIRouter()


@router.get("/vs")
def versus(
    request: Request, cards: Cards, rules: Rules, a: str | None = None, b: str | None = None
) -> Response:
    # A link from a card's page fills in one field, and that is not yet a question.
    is_sent = a is not None and b is not None
    first, second = (pick_card(typed or "", cards) if is_sent else Picked() for typed in (a, b))
    context: dict[str, Any] = {"a": (a, first), "b": (b, second), "rules": rules}
    if first.known and second.known:
        both = [first.known.card, second.known.card]
        groups = groups_for(request, first.known, second.known, rules)
        context |= {
            "title": versus_title(first.known, second.known),
            "cards": both,
            "groups": groups,
            "telling": most_telling(groups),
            "question": {"a": both[0].key, "b": both[1].key, "rules": rules},
            "notes_panel": notes_panel(request, cards=both, rules=rules),
        }
    page = render(request, "versus/page.html", context, 422 if first.error or second.error else 200)
    return remembering_rules(request, page)
