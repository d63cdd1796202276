"""Keeping a ruling under a permanent link, and opening one."""

from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

from app.contract.parse import TOKEN, parse_situation
from app.contract.source import CardSource
from app.contract.write import situation_json
from app.engine.judge import ENGINE_VERSION
from app.engine.ruling import Ruling
from app.engine.situation import ImpossibleSituation, Situation
from app.reader.version import READER_VERSION
from app.store.rulings import StoredRuling, find_ruling, save_ruling
from app.web.answer.focus import Focus
from app.web.answer.view import RulingView, judged, view_ruling
from app.web.dependencies import catalog_of, database_of
from app.web.share.gist import gist
from app.wording.cards import Names, names_in
from app.wording.language import _
from app.wording.reasons import word_ruling


@dataclass(frozen=True)
class SharedRuling:
    stored: StoredRuling
    view: RulingView  # as it was given
    today: RulingView | None  # None if today's cards or rules cannot judge it

    @property
    def path(self) -> str:
        return f"/r/{self.stored.id}"

    @property
    def data_date(self) -> date | None:
        stamp = self.stored.versions.get("card_data")
        return date.fromisoformat(stamp) if stamp else None

    @property
    def differs(self) -> bool:
        return self.today is not None and gist(self.today.ruling) != gist(self.view.ruling)


def keep(request: Request, situation: Situation, focus: Focus) -> str:
    """Stores today's ruling, and returns its id."""

    ruling = _without_sentences(msgspec.to_builtins(judged(request, situation)))
    data_date = catalog_of(request).data_date
    stored = save_ruling(
        database_of(request),
        situation=situation_json(situation),
        ruling={**ruling, "asked": focus} if focus != Focus() else ruling,
        card_names={one.known.card.key: one.known.card.name for one in situation.cards if one.known},
        versions={
            "judgecall": version("judgecall"),
            "engine": ENGINE_VERSION,
            "reader": READER_VERSION,
            "card_data": data_date and data_date.isoformat(),
        },
        address=request.client.host if request.client else None,
    )
    return stored.id


def open_link(request: Request, ruling_id: str) -> SharedRuling:
    stored = find_ruling(database_of(request), ruling_id.strip().rstrip(".,)"))
    if stored is None:
        raise HTTPException(404, _("No ruling has this link. Check that all of it was copied."))
    focus = msgspec.convert(stored.ruling.get("asked", {}), Focus)
    try:
        today = view_ruling(request, parse_situation(stored.situation, catalog_of(request)), focus)
        situation, names = today.situation, today.names
    except ImpossibleSituation:
        today = None
        situation, names = _by_stored_names(stored, catalog_of(request))
    given = word_ruling(msgspec.convert(stored.ruling, Ruling), names)
    return SharedRuling(stored, RulingView(situation, given, names, focus), today)


def _by_stored_names(stored: StoredRuling, cards: CardSource) -> tuple[Situation, Names]:
    """The board without the catalog, which has dropped or changed one of its cards."""
    listed = stored.situation["cards"]
    unnamed = [{**card, "card": TOKEN if card.get("card") == TOKEN else None} for card in listed]
    situation = parse_situation(_without(({**stored.situation, "cards": unnamed}), "declares"), cards)
    kept = {card["id"]: name for card in listed if (name := stored.card_names.get(card.get("card")))}
    return situation, {**names_in(situation), **kept}


def _without_sentences(ruling: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = _without(ruling, "text")
    return plain


def _without(node: Any, field: str) -> Any:
    if isinstance(node, dict):
        return {
            name: held if name == "values" else _without(held, field)
            for name, held in node.items()
            if name != field
        }
    return [_without(item, field) for item in node] if isinstance(node, list | tuple) else node
