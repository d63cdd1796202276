"""Which sheet is open over the table, and what its template needs."""

from dataclasses import replace
from typing import Any

from app.contract.source import CardSource
from app.engine.situation import ImpossibleSituation
from app.web.answer.focus import Focus
from app.web.board.deciding import option_texts, unlisted_options
from app.web.board.decks import has_deck, pick_list
from app.web.board.duel import Duel
from app.web.board.fields import FieldError, Fields
from app.web.board.finding import Typed, belongs, cards_for, read_typed
from app.web.board.placing import Spot
from app.web.board.results import Forecast, can_be_told
from app.web.board.summoning import Summoning
from app.web.board.table import Table
from app.web.board.tap import Tap

Context = dict[str, Any]

_LEAD_TO_DECISIONS = ("resolve", "choose", "name", "option", "decline")


def sheet_after(tap: Tap, duel: Duel) -> dict[str, str]:
    """The query for the sheet that a tap leads on to, if any."""
    if tap.verb in ("keep", "forget"):
        return {"spot": tap.form.text("spot")}
    if tap.verb == "pass" and tap.form.text("card"):
        return {"card": tap.form.text("card")}
    return {"open": "decision"} if duel.decision and tap.verb in _LEAD_TO_DECISIONS else {}


def sheet_for(tap: Tap, table: Table) -> Context:
    duel, form, asked = tap.duel, tap.form, tap.form.text("open")
    if chosen := duel.now.get(form.text("card")):
        summon = _summon(tap) if asked == "summon" else None
        return summon or {
            "sheet_name": "card",
            "chosen": chosen,
            "duel": replace(duel, focus=Focus(chosen.id)),
        }
    if spot := Spot.tapped(form.text("spot"), duel):
        return _place(tap, table, spot)
    if asked == "settings":
        return {"sheet_name": "settings"}
    if asked == "decision" and duel.decision:
        deck = pick_list(table.decks, duel.decision.seat, duel.situation, tap.catalog)
        return {
            "sheet_name": "decision",
            "picks": unlisted_options(duel, deck),
            "option_texts": option_texts(duel),
            **_by_name(form, tap.catalog),
        }
    if asked == "results" and can_be_told(duel):
        return {"sheet_name": "results", "forecast": Forecast.of(duel)}
    window = next((it for it in duel.ruling.windows if it.window == asked), None)
    return {"sheet_name": "window", "window": window} if window else {}


def _summon(tap: Tap) -> Context | None:
    """None for a summon that cannot even be tried, which leaves the card's own sheet open."""
    try:
        summoning = Summoning.asked(tap)
        return {"sheet_name": "summon", "summoning": summoning, "refusals": summoning.objections}
    except (FieldError, ImpossibleSituation):
        return None


def _place(tap: Tap, table: Table, spot: Spot) -> Context:
    seat = spot.seat or ""
    deck = [known.card for known in pick_list(table.decks, seat, tap.duel.situation, tap.catalog)]
    return {
        "sheet_name": "place",
        "spot": spot,
        "tapped_spot": tap.form.text("spot"),
        "has_deck": has_deck(table.decks, seat),
        "picks": [card for card in deck if belongs(card, spot.zone or "")],
        **found_for(tap.form, tap.catalog),
    }


def found_for(form: Fields, catalog: CardSource) -> Context:
    """What is shown under the field for names."""
    if form.text("open") == "decision":
        return _by_name(form, catalog)
    context: Context = {"q": form.text("q"), "verb": "place"}
    try:
        return context | {"found": read_typed(form.text("q"), form.text("zone"), catalog)}
    except FieldError as error:
        return context | {"found": Typed([], []), "unreadable": error.message}


def _by_name(form: Fields, catalog: CardSource) -> Context:
    return {"q": form.text("q"), "verb": "name", "found": Typed(cards_for(form.text("q"), "", catalog), [])}
