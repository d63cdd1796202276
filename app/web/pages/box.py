"""The start page: one box, for a card's name or a question."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from app.ask.answer import answer
from app.ask.reply import Answer, Kind
from app.contract.limits import MAX_QUERY_LENGTH
from app.web.answer.card import TAG_SEAT, view_card
from app.web.answer.view import Focus, RulingView
from app.web.dependencies import RULES_COOKIE, Cards, Rules, corrections_of, remember
from app.web.notes.panel import notes_panel
from app.web.pages.ruling import ruling_context
from app.web.rendering import link, render
from app.wording.grammar import say

router = APIRouter()

_MOST_PICKS = 20
_UNANSWERED = (Kind.UNSURE, Kind.UNKNOWN)


@router.get("/")
def box(
    request: Request,
    cards: Cards,
    rules: Rules,
    q: str = "",
    pick: Annotated[list[str] | None, Query(max_length=_MOST_PICKS)] = None,
) -> Response:
    context: dict[str, Any] = {"q": q, "rules": rules}
    if not q.strip():
        return render(request, "pages/box.html", context)
    if len(q) > MAX_QUERY_LENGTH:
        error = say("That is too long. Ask in at most %(count)s characters.", count=MAX_QUERY_LENGTH)
        return render(request, "pages/box.html", {**context, "error": error}, 422)
    reply = answer(q, cards, rules=rules, picks=pick or ())
    if corrections := corrections_of(request).for_cards(known.card for known in reply.cards):
        reply = answer(q, cards, rules=rules, picks=pick or (), corrections=corrections)
    response: Response
    if reply.kind is Kind.CARD:
        response = RedirectResponse(link(f"/cards/{reply.cards[0].card.key}", rules=reply.rules), 303)
    else:
        response = render(request, "pages/box.html", context | answer_context(request, reply))
    if request.query_params.get("rules") and request.headers.get("sec-fetch-site") != "cross-site":
        remember(request, response, RULES_COOKIE, rules)
    return response


def answer_context(request: Request, reply: Answer) -> dict[str, Any]:
    """What `pages/answer.html` shows: a ruling on a small board, or else one card's effects."""
    context: dict[str, Any] = {"reply": reply, "is_answered": reply.kind not in _UNANSWERED}
    if reply.parsed and reply.ruling:
        window = reply.windows[0] if len(reply.windows) == 1 and reply.ruling.windows else None
        view = RulingView(reply.parsed, reply.ruling, reply.names, Focus(reply.asked, window=window))
        return context | ruling_context(request, view)
    if context["is_answered"]:
        cited = [reason.rule for reason in reply.headline.reasons]
        cards = [known.card for known in reply.cards]
        context["notes_panel"] = notes_panel(request, cards=cards, rules=reply.rules, rule_ids=cited)
        context["card_view"] = view_card(request, reply.cards[0], reply.rules) if cards else None
    return context | {"tag_seat": TAG_SEAT}
