"""Keeping an answer under a permanent link, and opening one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

from app.ask.reply import Kind
from app.contract.parse import TOKEN, parse_situation
from app.contract.source import CardSource
from app.contract.write import situation_json
from app.effects.effect import KnownCard
from app.engine.judge import ENGINE_VERSION
from app.engine.ruling import Ruling
from app.engine.situation import ImpossibleSituation, RuleSet, Situation
from app.reader.version import READER_VERSION
from app.store.rulings import StoredRuling, find_ruling, save_ruling
from app.web.accounts.identity import client_of
from app.web.answer.asking import UNANSWERED, Asked, reply_to, view_of
from app.web.answer.focus import Focus
from app.web.answer.view import RulingView, played_on, view_ruling
from app.web.dependencies import catalog_of, database_of
from app.web.rendering import link
from app.web.share.gist import gist
from app.web.share.wordings import Wording, as_worded, in_every_language, wording_of
from app.web.versus.table import conclusions, groups_for, most_telling, versus_title
from app.wording.cards import Names, names_in
from app.wording.headline import Headline
from app.wording.language import _
from app.wording.reasons import word_ruling


@dataclass(frozen=True)
class SharedAnswer:
    stored: StoredRuling
    said: Wording
    view: RulingView | None  # as it was given; None for an answer that needed no board
    differs: bool
    today: str | None  # the address of today's answer; None if today's cards or rules cannot give one

    @property
    def path(self) -> str:
        return f"/r/{self.stored.id}"

    @property
    def rules(self) -> RuleSet:
        return RuleSet(self.stored.situation.get("rules", RuleSet.TCG))

    @property
    def data_date(self) -> date | None:
        stamp = self.stored.versions.get("card_data")
        return date.fromisoformat(stamp) if stamp else None


def keep(request: Request, situation: Situation, focus: Focus, props: Sequence[str] = (), **more: Any) -> str:
    """Stores today's ruling on a board, and returns its id."""
    view = played_on(request, view_ruling(request, situation, focus))
    ruling = _without(msgspec.to_builtins(view.ruling), "text")
    shown = {"asked": focus != Focus() and focus, "props": props, "once_chained": _once_chained(view)}
    return _save(
        request,
        (one.known for one in situation.cards if one.known),
        situation=situation_json(situation),
        ruling=ruling | {name: value for name, value in shown.items() if value},
        **more,
    )


def _once_chained(view: RulingView) -> list[str]:
    return [link.outcome for link in view.played.ruling.chain] if view.played else []


def keep_answer(request: Request, asked: Asked) -> str:
    """Stores today's answer to a question, and returns its id."""
    reply = reply_to(request, asked)
    if reply.kind in UNANSWERED or reply.kind is Kind.CARD or not (reply.parsed or reply.cards):
        raise HTTPException(422, _("There is no answer to share. Ask the question again."))
    wordings = in_every_language(lambda: as_worded(reply_to(request, asked)))
    if view := view_of(reply):
        return keep(request, view.situation, view.focus, view.props, wordings=wordings)
    return _save(
        request,
        reply.cards,
        situation={"rules": reply.rules, "card": reply.cards[0].card.key},
        ruling={"windows": reply.windows, "timings": {one.effect: one.windows for one in reply.timings}},
        wordings=wordings,
        question=asked,
    )


def versus_wording(request: Request, a: KnownCard, b: KnownCard, rules: RuleSet) -> Wording:
    groups = groups_for(request, a, b, rules)
    telling = most_telling(groups)
    return Wording(
        Headline(None, versus_title(a, b)), telling.headline.text if telling else "", groups=groups
    )


def keep_versus(request: Request, a: KnownCard, b: KnownCard, rules: RuleSet) -> str:
    """Stores today's page about two cards, and returns its id."""
    return _save(
        request,
        (a, b),
        situation={"rules": rules, "a": a.card.key, "b": b.card.key},
        ruling={"versus": conclusions(groups_for(request, a, b, rules))},
        wordings=in_every_language(lambda: versus_wording(request, a, b, rules)),
    )


def _save(request: Request, cards: Iterable[KnownCard], **parts: Any) -> str:
    data_date = catalog_of(request).data_date
    stored = save_ruling(
        database_of(request),
        card_names={known.card.key: known.card.name for known in cards},
        versions={
            "judgecall": version("judgecall"),
            "engine": ENGINE_VERSION,
            "reader": READER_VERSION,
            "card_data": data_date and data_date.isoformat(),
        },
        address=request.client.host if request.client else None,
        client=client_of(request),
        **parts,
    )
    return stored.id


def open_link(request: Request, ruling_id: str) -> SharedAnswer:
    stored = find_ruling(database_of(request), ruling_id.strip().rstrip(".,)"))
    if stored is None:
        raise HTTPException(404, _("No ruling has this link. Check that all of it was copied."))
    if "versus" in stored.ruling:
        return _about_two_cards(request, stored)
    return _about_one_card(request, stored) if "timings" in stored.ruling else _about_board(request, stored)


def _about_board(request: Request, stored: StoredRuling) -> SharedAnswer:
    focus = msgspec.convert(stored.ruling.get("asked", {}), Focus)
    try:
        today = view_ruling(request, parse_situation(stored.situation, catalog_of(request)), focus)
        today = played_on(request, today)
        situation, names = today.situation, today.names
    except ImpossibleSituation:
        today = None
        situation, names = _by_stored_names(stored, catalog_of(request))
    given = word_ruling(msgspec.convert(stored.ruling, Ruling), names)
    said = wording_of(stored) if stored.wordings else None
    differs = today is not None and _differs(today, given, stored)
    # What follows the response is worked out afresh, so it is shown only while the answer stands.
    played = today.played if today and not differs else None
    props = tuple(stored.ruling.get("props", ()))
    view = RulingView(situation, given, names, focus, said.headline if said else None, played, props)
    return SharedAnswer(
        stored,
        said or Wording(view.headline, assumed=view.assumed),
        view,
        differs=differs,
        today=None if today is None else today.link if today.state else "",
    )


def _differs(today: RulingView, given: Ruling, stored: StoredRuling) -> bool:
    outcomes = _once_chained(today)
    return gist(today.ruling) != gist(given) or stored.ruling.get("once_chained", outcomes) != outcomes


def _about_one_card(request: Request, stored: StoredRuling) -> SharedAnswer:
    said, key = wording_of(stored), stored.situation["card"]
    if catalog_of(request).find(key) is None:
        return SharedAnswer(stored, said, None, differs=False, today=None)
    today = reply_to(request, stored.question)
    found = today.headline.verdict, {one.effect: one.windows for one in today.timings}
    # Newer cards can make the typed words mean another card, which is no change in this answer.
    is_same_card = key in [known.card.key for known in today.cards[:1]]
    differs = is_same_card and found != (said.headline.verdict, stored.ruling["timings"])
    return SharedAnswer(stored, said, None, differs, link(f"/cards/{key}", rules=stored.situation["rules"]))


def _about_two_cards(request: Request, stored: StoredRuling) -> SharedAnswer:
    said, rules = wording_of(stored), RuleSet(stored.situation["rules"])
    a, b = (catalog_of(request).find(stored.situation[name]) for name in ("a", "b"))
    if a is None or b is None:
        return SharedAnswer(stored, said, None, differs=False, today=None)
    differs = conclusions(groups_for(request, a, b, rules)) != conclusions(said.groups)
    return SharedAnswer(stored, said, None, differs, link("/vs", **stored.situation))


def _by_stored_names(stored: StoredRuling, cards: CardSource) -> tuple[Situation, Names]:
    """The board without the catalog, which has dropped or changed one of its cards."""
    listed = stored.situation["cards"]
    unnamed = [{**card, "card": TOKEN if card.get("card") == TOKEN else None} for card in listed]
    situation = parse_situation(_without(({**stored.situation, "cards": unnamed}), "declares"), cards)
    kept = {card["id"]: name for card in listed if (name := stored.card_names.get(card.get("card")))}
    return situation, {**names_in(situation), **kept}


def _without(node: Any, field: str) -> Any:
    if isinstance(node, dict):
        return {
            name: held if name == "values" else _without(held, field)
            for name, held in node.items()
            if name != field
        }
    return [_without(item, field) for item in node] if isinstance(node, list | tuple) else node
