"""Can I chain this? The activated card, the response and the moment."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request, Response

from app.contract.parse import TOKEN
from app.contract.source import CardSource
from app.effects.terms import Phase, Window
from app.web.answer.asking import MOMENTS, Asked, reply_to
from app.web.dependencies import Cards, Rules
from app.web.pages.box import answer_context
from app.web.pages.figures import names_a_token, read_figure
from app.web.picking import Picked, pick_card
from app.web.rendering import remembering_rules, render
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.labels import phase_label, window_label
from app.wording.language import _

router = APIRouter()

_SIDES = ("activated", "response")


@router.get("/chain")
def chain(request: Request, cards: Cards, rules: Rules) -> Response:
    form = ChainForm(request.query_params, cards)
    context: dict[str, Any] = {"form": form, "rules": rules}
    if form.is_sent and not form.has_errors:
        question = {**form.question, "rules": rules}
        context |= answer_context(request, reply_to(request, question), question)
    return remembering_rules(
        request, render(request, "pages/chain.html", context, 422 if form.has_errors else 200)
    )


class ChainForm:
    def __init__(self, query: Mapping[str, str], cards: CardSource) -> None:
        self.typed = query
        # A link from a card's page fills in one field, and that is not yet a question.
        self.is_sent = all(name in query for name in _SIDES)
        self.picked = {name: pick_card(query[name], cards) if self.is_sent else Picked() for name in _SIDES}
        self.picked["monster"] = _pick_monster(query.get("monster", ""), cards)
        self.atk = read_figure(query.get("atk", ""))
        self.moment = next((one for one in MOMENTS if one == query.get("moment")), None)
        self.turn, self.monster_seat = (_side(query.get(name)) for name in ("turn", "monster_seat"))
        if self.atk.value is not None and not self.has_monster:
            self.picked["monster"] = Picked(error=_("Name the monster that has this ATK, or type Token."))

    @property
    def has_monster(self) -> bool:
        return bool(self.typed.get("monster", "").strip())

    @property
    def has_errors(self) -> bool:
        return bool(self.atk.error) or any(one.error for one in self.picked.values())

    @property
    def moments(self) -> list[tuple[str, str]]:
        return [("", _("Its usual moment")), *((one, _label(one)) for one in MOMENTS)]

    @property
    def sides(self) -> list[tuple[str, str]]:
        return [
            ("", _("Whichever fits")),
            ("activated", _("The activating player's")),
            ("response", _("The responding player's")),
        ]

    @property
    def question(self) -> Asked:
        keys = {name: one.known.card.key for name, one in self.picked.items() if one.known}
        given = {
            "monster": TOKEN if self.has_monster else None,
            **keys,
            "monster_seat": self.monster_seat,
            "atk": None if self.atk.value is None else str(self.atk.value),
            "turn": self.turn,
            "moment": self.moment,
            "pick": [pick] if (pick := self.typed.get("pick")) else None,
        }
        return {name: value for name, value in given.items() if value}


def _pick_monster(typed: str, cards: CardSource) -> Picked:
    if not typed.strip() or names_a_token(typed):
        return Picked()
    picked = pick_card(typed, cards)
    if picked.known and not picked.known.card.is_monster:
        return Picked(error=say("%(card)s is not a monster.", card=card_name(picked.known.card)))
    return picked


def _side(given: str | None) -> str:
    return given if given in _SIDES else ""


def _label(moment: Phase | Window) -> str:
    return window_label(moment) if isinstance(moment, Window) else phase_label(moment)
