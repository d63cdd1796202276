"""Konami's word as a panel, a page and JSON."""

from typing import Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, Query, Request, Response

from app.contract.limits import MAX_NAME_LENGTH
from app.contract.lookup import look_up
from app.contract.tidy import read_choice
from app.effects.effect import KnownCard
from app.engine.situation import RuleSet
from app.store.accounts.tables import JudgeRow
from app.store.database import StoreUnavailable
from app.web.accounts.identity import visitor
from app.web.api.describing import documented, json_reply
from app.web.dependencies import Cards, Rules
from app.web.official import citing, subject
from app.web.official.report import Official, report_on, start_visit
from app.web.official.subject import MOST_LISTED, Subject
from app.web.official.warnings import above_the_answer, warning_of
from app.web.rendering import render, templates

router = APIRouter()
router.include_router(citing.router)
templates.globals.update(
    subject_of_cards=subject.subject_of_cards,
    subject_of_reply=subject.subject_of_reply,
    subject_of_view=subject.subject_of_view,
    warning_of=warning_of,
)

# Readers who wait for the source have threads of their own, so that they never hold up an answer.
_WAITING = CapacityLimiter(8)
_UNLISTED = {"X-Robots-Tag": "noindex, nofollow"}
_CARD_HELP = "A key, passcode or name. Repeat it for several; the first four are looked up."


async def _cards_asked(
    catalog: Cards, card: Annotated[list[str], Query(max_length=MOST_LISTED, description=_CARD_HELP)]
) -> list[KnownCard]:
    found = (look_up(ref[:MAX_NAME_LENGTH], catalog, "card") for ref in card)
    return list({known.card.key: known for known in found}.values())


Asked = Annotated[list[KnownCard], Depends(_cards_asked)]
Page = Annotated[int, Query(ge=1, le=1000)]
Effects = Annotated[list[str] | None, Query(max_length=2 * MOST_LISTED)]


@router.get(
    "/api/v1/official", summary="Read Konami's notes and Q&A", tags=["cards"], **documented(reply=Official)
)
async def read_official(
    request: Request,
    asked: Asked,
    rules: Annotated[str, Query(json_schema_extra={"enum": list(RuleSet)})] = "tcg",
    page: Page = 1,
) -> Response:
    """OCG rulings, by way of YGOResources. Entries that name all the cards come first."""
    report = await _report(request, asked, read_choice(RuleSet, rules or RuleSet.TCG, "rules"), page)
    return json_reply(report, headers={"Cache-Control": "no-cache", **_UNLISTED})


@router.get("/official")
@router.get("/official/panel", name="show_official_panel")
async def show_official(
    request: Request, asked: Asked, rules: Rules, effect: Effects = None, battle: bool = True, page: Page = 1
) -> Response:
    report = await _report(request, asked, rules, page)
    about = Subject([known.card for known in asked], rules, tuple(effect or ()), battle)
    template = "official/panel.html" if request.url.path.endswith("/panel") else "official/page.html"
    return await to_thread.run_sync(_show, request, template, report, about, page)


async def _report(request: Request, asked: list[KnownCard], rules: RuleSet, page: int) -> Official:
    visit = start_visit(request)  # Its time runs while it queues for a thread.
    return await to_thread.run_sync(report_on, request, visit, asked, rules, page, limiter=_WAITING)


def _show(request: Request, template: str, report: Official, about: Subject, page: int) -> Response:
    context: dict[str, Any] = {
        "report": report,
        "subject": about,
        "page": page,
        "names": {card.key: card.name for card in report.cards},
        "warnings": above_the_answer(report.disagreements, about),
        "judge": _judge_if_known(request),
    }
    return render(request, template, context, headers=_UNLISTED)


def _judge_if_known(request: Request) -> JudgeRow | None:
    try:
        return visitor(request)
    except StoreUnavailable:
        return None
