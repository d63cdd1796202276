"""The deck sheet's page."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec.structs import replace

from app.cards.decks.findings import Finding
from app.effects.effect import KnownCard
from app.engine.card_timing import timing_of
from app.engine.ruling import EffectTiming
from app.engine.situation import RuleSet
from app.web.decksheet.sheet import COLUMNS, sheet_for
from app.web.dependencies import Rules, catalog_of, corrections_of
from app.web.rendering import render
from app.web.uploads import ListForm
from app.wording.decks import finding_text
from app.wording.grammar import say

router = APIRouter()


@router.get("/deck-sheet")
def ask_for_deck(request: Request, rules: Rules) -> Response:
    return render(request, "decksheet/page.html", {"form": ListForm(), "rules": rules})


@router.post("/deck-sheet")
async def make_deck_sheet(request: Request, rules: Rules) -> Response:
    form = await ListForm.sent(request)
    return await run_in_threadpool(_page, request, form, form.rules_or(rules))


def _page(request: Request, form: ListForm, rules: RuleSet) -> Response:
    def timings_of(known: KnownCard) -> list[EffectTiming]:
        return timing_of(known, rules, corrections_of(request).for_cards([known.card]))

    cards = catalog_of(request)
    deck = form.deck("A", cards)
    context = {"form": form, "rules": rules, "columns": COLUMNS, "finding_text": _about_line, "deck": deck}
    if deck is None:
        return render(request, "decksheet/page.html", context, 422)
    return render(request, "decksheet/page.html", {**context, "sheet": sheet_for(deck, cards, timings_of)})


def _about_line(finding: Finding) -> str:
    """There is only one deck here, so it goes unnamed."""
    return say("Line %(line)s: %(text)s", line=finding.line, text=finding_text(replace(finding, line=None)))
