"""Can I chain this? The activated card, the response and the moment."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.effects.terms import Phase, Window
from app.web.answer.asking import MOMENTS, reply_to
from app.web.dependencies import Cards, Rules
from app.web.pages.box import answer_context
from app.web.picking import Picked, pick_card
from app.web.rendering import remembering_rules, render
from app.wording.labels import phase_label, window_label
from app.wording.language import _

router = APIRouter()


@router.get("/chain")
def chain(
    request: Request,
    cards: Cards,
    rules: Rules,
    activated: str | None = None,
    response: str | None = None,
    moment: str = "",
    pick: str = "",
) -> Response:
    # A link from a card's page fills in one field, and that is not yet a question.
    is_sent = activated is not None and response is not None
    first, second = (
        pick_card(typed or "", cards) if is_sent else Picked() for typed in (activated, response)
    )
    when = next((one for one in MOMENTS if one == moment), None)
    context: dict[str, Any] = {
        "activated": (activated, first),
        "response": (response, second),
        "moment": when or "",
        "moments": [("", _("Its usual moment")), *((one, _label(one)) for one in MOMENTS)],
        "rules": rules,
    }
    if first.known and second.known:
        question = {
            "activated": first.known.card.key,
            "response": second.known.card.key,
            "moment": when,
            "pick": [pick] if pick else [],
            "rules": rules,
        }
        context |= answer_context(request, reply_to(request, question), question)
    page = render(request, "pages/chain.html", context, 422 if first.error or second.error else 200)
    return remembering_rules(request, page)


def _label(moment: Phase | Window) -> str:
    return window_label(moment) if isinstance(moment, Window) else phase_label(moment)
