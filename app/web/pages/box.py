"""The start page: one box, for a card's name or a question."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.ask.reply import Answer, Kind
from app.contract.limits import MAX_QUERY_LENGTH
from app.web.answer.asking import UNANSWERED, Asked, reply_to, view_of
from app.web.answer.card import TAG_SEAT, view_card
from app.web.dependencies import RULES_COOKIE, Rules, preferred_rules, remember
from app.web.notes.panel import notes_panel
from app.web.pages.ruling import ruling_context
from app.web.rendering import link, render
from app.wording.grammar import say

router = APIRouter()


@router.get("/")
def box(request: Request, rules: Rules, q: str = "") -> Response:
    context: dict[str, Any] = {"q": q, "rules": rules}
    if not q.strip():
        return render(request, "pages/box.html", context)
    if len(q) > MAX_QUERY_LENGTH:
        error = say("That is too long. Ask in at most %(count)s characters.", count=MAX_QUERY_LENGTH)
        return render(request, "pages/box.html", {**context, "error": error}, 422)
    question = question_in(request)
    reply = reply_to(request, question)
    response: Response
    if reply.kind is Kind.CARD:
        response = RedirectResponse(link(f"/cards/{reply.cards[0].card.key}", rules=reply.rules), 303)
    else:
        response = render(request, "pages/box.html", context | answer_context(request, reply, question))
    if request.query_params.get("rules") and request.headers.get("sec-fetch-site") != "cross-site":
        remember(request, response, RULES_COOKIE, rules)
    return response


def question_in(request: Request) -> Asked:
    """The query that asks the same again, for anyone."""
    asked = request.query_params
    return {"q": asked.get("q", ""), "rules": preferred_rules(request), "pick": asked.getlist("pick")}


def answer_context(request: Request, reply: Answer, question: Asked) -> dict[str, Any]:
    """What `pages/answer.html` shows: a ruling on a small board, or else one card's effects."""
    context = {"reply": reply, "question": question, "is_answered": reply.kind not in UNANSWERED}
    if view := view_of(reply):
        return context | ruling_context(request, view)
    if context["is_answered"]:
        cited = [reason.rule for reason in reply.headline.reasons]
        cards = [known.card for known in reply.cards]
        context["notes_panel"] = notes_panel(request, cards=cards, rules=reply.rules, rule_ids=cited)
        context["card_view"] = view_card(request, reply.cards[0], reply.rules) if cards else None
    return context | {"tag_seat": TAG_SEAT}
