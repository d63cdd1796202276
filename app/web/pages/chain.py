"""Can I chain this? The activated card, the response and the moment."""

from typing import Any

from fastapi import APIRouter, Request, Response

from app.ask.chain import ask_chain
from app.effects.terms import Phase, Window
from app.web.dependencies import Cards, Rules, corrections_of
from app.web.pages.box import answer_context
from app.web.picking import Picked, pick_card
from app.web.rendering import render
from app.wording.labels import phase_label, window_label
from app.wording.language import _

router = APIRouter()

# In the order of a turn. A window stands for the Battle Phase with an attack under way.
_MOMENTS: tuple[Phase | Window, ...] = (
    Phase.DRAW,
    Phase.STANDBY,
    Phase.MAIN1,
    *Window,
    Phase.MAIN2,
    Phase.END,
)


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
    when = next((one for one in _MOMENTS if one == moment), None)
    context: dict[str, Any] = {
        "activated": (activated, first),
        "response": (response, second),
        "moment": when or "",
        "moments": [("", _("Its usual moment")), *((one, _label(one)) for one in _MOMENTS)],
        "rules": rules,
    }
    if first.known and second.known:
        effect = pick.removeprefix("effect:") or None
        corrections = corrections_of(request).for_cards([first.known.card, second.known.card])
        reply = ask_chain(
            first.known, second.known, cards, rules=rules, moment=when, effect=effect, corrections=corrections
        )
        context |= answer_context(request, reply)
    return render(request, "pages/chain.html", context, 422 if first.error or second.error else 200)


def _label(moment: Phase | Window) -> str:
    return window_label(moment) if isinstance(moment, Window) else phase_label(moment)
