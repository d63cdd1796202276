"""The start page: one box, for a card's name or a question."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.ask.answer import answer
from app.ask.reply import Answer, Kind
from app.contract.limits import MAX_QUERY_LENGTH
from app.engine.ruling import Ruling
from app.web.answer.card import TAG_SEAT, view_card
from app.web.answer.focus import About, Focus
from app.web.answer.view import RulingView
from app.web.dependencies import RULES_COOKIE, Rules, catalog_of, corrections_of, preferred_rules, remember
from app.web.notes.panel import notes_panel
from app.web.pages.ruling import ruling_context
from app.web.rendering import link, render
from app.wording.grammar import say

router = APIRouter()

_UNANSWERED = (Kind.UNSURE, Kind.UNKNOWN)


@router.get("/")
def box(request: Request, rules: Rules, q: str = "") -> Response:
    context: dict[str, Any] = {"q": q, "rules": rules}
    if not q.strip():
        return render(request, "pages/box.html", context)
    if len(q) > MAX_QUERY_LENGTH:
        error = say("That is too long. Ask in at most %(count)s characters.", count=MAX_QUERY_LENGTH)
        return render(request, "pages/box.html", {**context, "error": error}, 422)
    reply = reply_to(request)
    response: Response
    if reply.kind is Kind.CARD:
        response = RedirectResponse(link(f"/cards/{reply.cards[0].card.key}", rules=reply.rules), 303)
    else:
        question = question_in(request)
        context |= {**answer_context(request, reply), "question": question}
        if reply.ruling is None or reply.kind is Kind.TAG:  # no board's headline says this
            context["share_link"] = link("/question/share", **question)
        response = render(request, "pages/box.html", context)
    if request.query_params.get("rules") and request.headers.get("sec-fetch-site") != "cross-site":
        remember(request, response, RULES_COOKIE, rules)
    return response


def question_in(request: Request) -> dict[str, Any]:
    """The query that asks the same again, for anyone."""
    asked = request.query_params
    return {"q": asked.get("q", ""), "rules": preferred_rules(request), "pick": asked.getlist("pick")}


def reply_to(request: Request) -> Answer:
    question, corrections = question_in(request), corrections_of(request).for_cards
    return answer(
        question["q"],
        catalog_of(request),
        rules=question["rules"],
        picks=question["pick"],
        corrections=corrections,
    )


def answer_context(request: Request, reply: Answer) -> dict[str, Any]:
    """What `pages/answer.html` shows: a ruling on a small board, or else one card's effects."""
    context: dict[str, Any] = {"reply": reply, "is_answered": reply.kind not in _UNANSWERED}
    if reply.parsed and reply.ruling:
        view = RulingView(reply.parsed, reply.ruling, reply.names, _focus_of(reply, reply.ruling))
        return context | ruling_context(request, view)
    if context["is_answered"]:
        cited = [reason.rule for reason in reply.headline.reasons]
        cards = [known.card for known in reply.cards]
        context["notes_panel"] = notes_panel(request, cards=cards, rules=reply.rules, rule_ids=cited)
        context["card_view"] = view_card(request, reply.cards[0], reply.rules) if cards else None
    return context | {"tag_seat": TAG_SEAT}


def _focus_of(reply: Answer, ruling: Ruling) -> Focus:
    """A link keeps a board and not the typed words, so it takes the focus that answers most alike."""
    moments = [None, *(window.window for window in ruling.windows)]
    about_card = [Focus(reply.asked, window=window) for window in moments if reply.asked]
    asked = reply.headline

    def likeness(focus: Focus) -> tuple[bool, float, bool]:
        offered = focus.headline(ruling, reply.names)
        shared = sum(reason in asked.reasons for reason in offered.reasons)
        overlap = shared / max(len(offered.reasons), len(asked.reasons), 1)
        return offered.text == asked.text, overlap, offered.verdict is asked.verdict

    return max([*about_card, Focus(), *(Focus(about=about) for about in About)], key=likeness)
