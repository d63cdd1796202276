"""The board's page. Its whole state is in the address, and every tap is a GET that leads to the next."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.cards.model import ATTRIBUTES, MONSTER_TYPES
from app.contract.errors import PlainRefusal
from app.contract.parse import parse_situation
from app.contract.write import situation_json
from app.effects.terms import Step, SummonMethod
from app.engine.situation import Format, ImpossibleSituation, Situation
from app.web.board import layout
from app.web.board.choices import offers_for, one_tap_offer
from app.web.board.duel import PHASES, Duel
from app.web.board.fields import FieldError, Fields
from app.web.board.finding import MOST_AT_ONCE
from app.web.board.placing import EXTRA_MONSTER_ZONE, LEFT_OUT
from app.web.board.plays import go_to, go_to_phase
from app.web.board.results import can_be_told, unapplied_link
from app.web.board.setup import has_played, positions_in
from app.web.board.sheets import found_for, sheet_after, sheet_for
from app.web.board.summoning import summon_methods
from app.web.board.table import Table
from app.web.board.tap import Tap
from app.web.board.taps import decks_after, situation_after
from app.web.board.tokens import with_tokens_listed
from app.web.dependencies import Cards, Rules, corrections_of
from app.web.notes.panel import notes_panel
from app.web.rendering import link, render, templates
from app.wording.cards import card_text
from app.wording.language import _
from app.wording.story import STATUS_LABELS

router = APIRouter()

# For the drawn table, which the rule book shows too.
templates.globals.update(
    caption_of=layout.caption_of,
    frame_of=layout.frame_of,
    mat_of=layout.mat_of,
    EXTRA_MONSTER_ZONE=EXTRA_MONSTER_ZONE,
)

_FOR_SHEETS = {
    "can_be_told": can_be_told,
    "card_text": card_text,
    "go_to": go_to,
    "go_to_phase": go_to_phase,
    "has_played": has_played,
    "offers_for": offers_for,
    "one_tap_offer": one_tap_offer,
    "positions_in": positions_in,
    "summon_methods": summon_methods,
    "unapplied_link": unapplied_link,
    "ATTRIBUTES": ATTRIBUTES,
    "LEFT_OUT": LEFT_OUT,
    "MONSTER_TYPES": MONSTER_TYPES,
    "MOST_AT_ONCE": MOST_AT_ONCE,
    "PHASES": PHASES,
    "PILES": layout.PILES,
    "STATUS_LABELS": STATUS_LABELS,
    "STEPS": list(Step),
    "SUMMON_METHODS": list(SummonMethod),
}


@router.get("/board")
def show_board(request: Request, cards: Cards, rules: Rules, s: str = "") -> Response:
    form = Fields(request.query_params)
    if s:
        table = Table.read(form, cards)
    else:
        table = Table(
            Situation(rules=rules, format=Format.TAG if form.text("format") == "tag" else Format.SINGLE)
        )
    tap = Tap(_judged(request, table.situation), form, cards)
    if not tap.verb:
        return _page(request, table, tap)
    try:
        changed, duel = _tapped(request, table, tap)
        sheet = sheet_after(tap, duel)
        address = link("/board", **changed.query, **sheet)
    except FieldError as error:
        return _page(request, table, tap, error)
    except ImpossibleSituation as refusal:
        return _page(request, table, tap, FieldError("do", _plainly(refusal)))
    if "hx-request" not in request.headers:
        return RedirectResponse(address, 303)
    page = _page(request, changed, replace(tap, duel=duel, form=Fields.of(sheet)))
    # A sheet gives up its place in the history, so that Back undoes the tap.
    from_sheet = any(map(form.text, ("card", "spot", "open")))
    page.headers.update(
        {"HX-Replace-Url" if from_sheet else "HX-Push-Url": address, "Cache-Control": "no-store"}
    )
    return page


@router.get("/board/search")
def search_for_zone(request: Request, cards: Cards) -> Response:
    return render(request, "board/found.html", _FOR_SHEETS | found_for(Fields(request.query_params), cards))


def _tapped(request: Request, table: Table, tap: Tap) -> tuple[Table, Duel]:
    if tap.verb == "undo":
        before = table.undone(tap.catalog)
        return before, _judged(request, before.situation)
    # By way of the contract, so that no tap can make a link that would not open.
    duel = _judged(request, parse_situation(situation_json(situation_after(tap)), tap.catalog))
    duel = with_tokens_listed(duel)
    return table.changed_to(duel.situation, decks_after(tap, table.decks)), duel


def _plainly(refusal: ImpossibleSituation) -> str:
    if isinstance(refusal, PlainRefusal):
        return refusal.problem
    if refusal.field.endswith((".zone", ".position")):
        return _("That card cannot be in that zone or position. Choose another.")
    if refusal.field in ("cards", "events", "earlier"):
        return _("This board is too large for a link. Remove some cards or steps.")
    return _("That does not fit the plays so far. Resolve the chain or undo a play, then try again.")


def _judged(request: Request, situation: Situation) -> Duel:
    return Duel.judged(corrections_of(request).apply(situation))


def _page(request: Request, table: Table, tap: Tap, error: FieldError | None = None) -> Response:
    duel = tap.duel
    context: dict[str, Any] = {
        **_FOR_SHEETS,
        "duel": duel,
        "table": table,
        "notes_panel": notes_panel(request, cards=duel.cards, rules=duel.situation.rules)
        if duel.cards
        else None,
        "error": error,
        "typed": request.query_params if error or tap.form.text("q") else None,
        **sheet_for(tap, table),
    }
    return render(request, "board/page.html", context, 422 if context["error"] else 200)
