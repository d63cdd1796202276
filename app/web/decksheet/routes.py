"""The deck sheet's page."""

from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from app.cards.decks.deck_list import Deck
from app.cards.decks.findings import Finding
from app.engine.situation import RuleSet
from app.web.decksheet.limits import broken_limits
from app.web.decksheet.sheet import COLUMNS, cards_of, sheet_for
from app.web.decksheet.threats import FATES, MOST_CARDS, MOST_THREATS, exposures, usual_threats
from app.web.dependencies import RULES_COOKIE, Cards, Rules, catalog_of, corrections_of, remember
from app.web.rendering import render
from app.web.uploads import ListForm
from app.wording.decks import finding_text
from app.wording.grammar import say

router = APIRouter()

_THREATS = "threats"
# A sheet is hundreds of rulings, so a queue of them has its own thread and leaves the pages theirs.
_SHEETS = CapacityLimiter(1)


@router.get("/deck-sheet")
def ask_for_deck(request: Request, cards: Cards, rules: Rules) -> Response:
    form = ListForm({_THREATS: usual_threats(cards)})
    return render(request, "decksheet/page.html", {"form": form, "rules": rules})


@router.post("/deck-sheet")
async def make_deck_sheet(request: Request, rules: Rules) -> Response:
    form = await ListForm.sent(request)
    page = await to_thread.run_sync(_page, request, form, form.rules_or(rules), limiter=_SHEETS)
    if form.text("rules") and request.headers.get("sec-fetch-site") != "cross-site":
        remember(request, page, RULES_COOKIE, form.rules_or(rules))
    return page


def _page(request: Request, form: ListForm, rules: RuleSet) -> Response:
    cards = catalog_of(request)
    form.given.setdefault(_THREATS, usual_threats(cards))
    deck, threats = form.deck("A", cards), _threats_in(request, form)
    context = {"form": form, "rules": rules, "columns": COLUMNS, "finding_text": _about_line, "deck": deck}
    if deck is None or form.errors:
        return render(request, "decksheet/page.html", context, 422)
    context["sheet"] = sheet_for(deck, cards, rules, corrections_of(request))
    context["warnings"] = list(broken_limits(deck, rules, cards))
    if threats:
        context |= _second_page(request, deck, threats, rules)
    return render(request, "decksheet/page.html", context)


def _threats_in(request: Request, form: ListForm) -> Deck | None:
    """An empty list asks for no second page."""
    cards = catalog_of(request)
    threats = form.deck(_THREATS, cards) if form.given[_THREATS].strip() else None
    if threats and len(cards_of(threats, cards)) > MOST_THREATS:
        form.errors[_THREATS] = say("List at most %(count)s different cards.", count=MOST_THREATS)
    return threats


def _second_page(request: Request, deck: Deck, threats: Deck, rules: RuleSet) -> dict[str, Any]:
    own, feared = (cards_of(listed, catalog_of(request)) for listed in (deck, threats))
    return {
        "threats": threats,
        "feared": [known.card for known in feared],
        "exposures": exposures(request, own[:MOST_CARDS], feared, rules),
        "left_out": len(own[MOST_CARDS:]),
        "fates": FATES,
    }


def _about_line(finding: Finding) -> str:
    """There is only one deck here, so it goes unnamed."""
    return say("Line %(line)s: %(text)s", line=finding.line, text=finding_text(replace(finding, line=None)))
