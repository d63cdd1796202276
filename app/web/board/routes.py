"""The board's page. Its whole state is in the address, and every tap is a GET that leads to the next."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.cards.model import ATTRIBUTES, MONSTER_TYPES
from app.contract.errors import PlainRefusal
from app.contract.parse import parse_situation
from app.contract.state import decode_state
from app.contract.write import situation_json
from app.effects.terms import Phase, Step, SummonMethod, Window, Zone
from app.engine.situation import Format, ImpossibleSituation, Seat, Situation
from app.web.answer.focus import Focus
from app.web.board import layout
from app.web.board.choices import offers_for, one_tap_offer, summon_methods
from app.web.board.duel import Duel
from app.web.board.fields import FieldError, Fields
from app.web.board.finding import cards_for
from app.web.board.plays import go_to
from app.web.board.results import Forecast, can_be_told, unapplied_link
from app.web.board.setup import has_played, positions_in
from app.web.board.taps import apply_tap
from app.web.dependencies import Cards, Rules, catalog_of, corrections_of
from app.web.notes.panel import notes_panel
from app.web.rendering import link, render, templates
from app.wording.cards import card_text
from app.wording.language import _
from app.wording.story import STATUS_LABELS

router = APIRouter()

# For the drawn table, which the rule book shows too.
templates.globals.update(caption_of=layout.caption_of, frame_of=layout.frame_of, sides_of=layout.sides_of)

_FOR_SHEETS = {
    "can_be_told": can_be_told,
    "card_text": card_text,
    "go_to": go_to,
    "has_played": has_played,
    "offers_for": offers_for,
    "one_tap_offer": one_tap_offer,
    "positions_in": positions_in,
    "summon_methods": summon_methods,
    "unapplied_link": unapplied_link,
    "ATTRIBUTES": ATTRIBUTES,
    "MONSTER_TYPES": MONSTER_TYPES,
    "PHASES": list(Phase),
    "PILES": layout.PILES,
    "STATUS_LABELS": STATUS_LABELS,
    "STEPS": list(Step),
    "SUMMON_METHODS": list(SummonMethod),
}


@dataclass(frozen=True)
class Spot:
    """Where a card is about to be placed. With no zone, the sheet asks for one."""

    seat: Seat
    zone: Zone | None
    column: str


@router.get("/board")
def show_board(request: Request, cards: Cards, rules: Rules, s: str = "") -> Response:
    form = Fields(request.query_params)
    if s:
        situation = parse_situation(decode_state(s), cards)
    else:
        situation = Situation(
            rules=rules, format=Format.TAG if form.text("format") == "tag" else Format.SINGLE
        )
    duel = _judged(request, situation)
    if not form.text("do"):
        return _page(request, duel, form)
    try:
        # By way of the contract, so that no tap can make a link that would not open.
        changed = parse_situation(situation_json(apply_tap(duel, form, cards)), cards)
        after = _judged(request, changed)
        address = link("/board", s=after.state)
    except FieldError as error:
        return _page(request, duel, form, error)
    except ImpossibleSituation as refusal:
        return _page(request, duel, form, FieldError("do", _plainly(refusal)))
    if "hx-request" not in request.headers:
        return RedirectResponse(address, 303)
    # A sheet gives up its place in the history, so that Back undoes the tap.
    from_sheet = any(map(form.text, ("card", "spot", "open")))
    headers = {"HX-Replace-Url" if from_sheet else "HX-Push-Url": address, "Cache-Control": "no-store"}
    return render(request, "board/page.html", _context(request, after), headers=headers)


@router.get("/board/search")
def search_for_zone(request: Request, cards: Cards, q: str = "", zone: str = "") -> Response:
    return render(request, "board/found.html", {"found": cards_for(q, zone, cards), "q": q})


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


def _context(request: Request, duel: Duel) -> dict[str, Any]:
    notes = notes_panel(request, cards=duel.cards, rules=duel.situation.rules) if duel.cards else None
    return {**_FOR_SHEETS, "duel": duel, "notes_panel": notes}


def _page(request: Request, duel: Duel, form: Fields, error: FieldError | None = None) -> Response:
    context = _context(request, duel) | {"error": error}
    context["typed"] = request.query_params if error or form.text("q") else None
    if chosen := duel.now.get(form.text("card")):
        context |= {"chosen": chosen, "duel": Duel(duel.situation, duel.ruling, duel.names, Focus(chosen.id))}
    elif spot := _spot(form.text("spot"), duel):
        query = form.text("q")
        context |= {"spot": spot, "q": query, "found": cards_for(query, spot.zone or "", catalog_of(request))}
    elif form.text("open") == "settings":
        context["settings_open"] = True
    elif form.text("open") == "results" and can_be_told(duel):
        context["forecast"] = Forecast.of(duel)
    elif form.text("open") in set(Window):
        context["window"] = next((it for it in duel.ruling.windows if it.window == form.text("open")), None)
    return render(request, "board/page.html", context, 422 if error else 200)


def _spot(tapped: str, duel: Duel) -> Spot | None:
    seat, zone, column, *_rest = [*tapped.split(":"), "", ""]
    if seat not in duel.turn_order:
        return None
    return Spot(seat, Zone(zone) if zone in set(Zone) else None, column)
