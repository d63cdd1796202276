"""The pictures that chats and forums show for an address."""

from collections.abc import Callable, Mapping

from fastapi import APIRouter, Request, Response

from app.contract.lookup import look_up
from app.contract.tidy import read_choice
from app.effects.effect import KnownCard
from app.engine.situation import RuleSet
from app.web.answer.asking import asked_in, reply_to
from app.web.answer.view import view_from
from app.web.dependencies import catalog_of, preferred_rules, public_url
from app.web.pages.card import card_named
from app.web.rendering import link, with_etag
from app.web.share.copies import Summary
from app.web.share.links import SharedAnswer, open_link
from app.web.versus.table import versus_title
from app.wording.headline import Headline, badge_of
from app.wording.language import DEFAULT_LANGUAGE, current_language, use_language

router = APIRouter()

MADE_IN = "in"  # the query field that holds the sharer's language


def address_of(shared: SharedAnswer) -> str:
    language = current_language()
    return link(shared.path, **{MADE_IN: language != DEFAULT_LANGUAGE and language})


def two_cards(request: Request, fields: Mapping[str, str]) -> tuple[KnownCard, KnownCard, RuleSet]:
    a, b = (look_up(fields.get(name, ""), catalog_of(request), name) for name in ("a", "b"))
    return a, b, read_choice(RuleSet, fields.get("rules", RuleSet.TCG), "rules")


@router.get("/r/{ruling_id}/preview.png")
def ruling_picture(request: Request, ruling_id: str) -> Response:
    return _picture(request, lambda: ruling_summary(request, open_link(request, ruling_id)))


@router.get("/cards/{ref}/preview.png")
def card_picture(request: Request, ref: str) -> Response:
    return _picture(request, lambda: _card_summary(request, ref))


@router.get("/ruling/preview.png")
def board_picture(request: Request) -> Response:
    return _picture(request, lambda: _board_summary(request))


def _board_summary(request: Request) -> Summary:
    view = view_from(request, request.query_params)
    address = public_url(request, view.link)
    return Summary(view.headline, view.situation.rules, catalog_of(request).data_date, address)


@router.get("/vs/preview.png")
def versus_picture(request: Request) -> Response:
    return _picture(request, lambda: _versus_summary(request))


def _versus_summary(request: Request) -> Summary:
    a, b, rules = two_cards(request, request.query_params)
    address = public_url(request, link("/vs", a=a.card.key, b=b.card.key, rules=rules))
    return Summary(Headline(None, versus_title(a, b)), rules, catalog_of(request).data_date, address)


@router.get("/question/preview.png")
def question_picture(request: Request) -> Response:
    return _picture(request, lambda: _question_summary(request))


def _question_summary(request: Request) -> Summary:
    question = asked_in(request.query_params) | {"rules": preferred_rules(request)}
    reply, address = reply_to(request, question), public_url(request, link("/", **question))
    return Summary(reply.headline, reply.rules, catalog_of(request).data_date, address)


def ruling_summary(request: Request, shared: SharedAnswer) -> Summary:
    address = public_url(request, address_of(shared))
    return Summary(shared.said.headline, shared.rules, shared.data_date, address, shared.said.understood)


def _card_summary(request: Request, ref: str) -> Summary:
    view = card_named(request, ref)
    return Summary(view.headline, view.rules, catalog_of(request).data_date, public_url(request, view.path))


def _picture(request: Request, summarise: Callable[[], Summary]) -> Response:
    from app.web.share.fonts import best_typeface  # Pillow is large, and most workers never draw.
    from app.web.share.picture import draw_verdict

    face = best_typeface()
    with use_language(current_language() if face.can_write(current_language()) else DEFAULT_LANGUAGE):
        summary = summarise()
        verdict, word = badge_of(summary.headline)
        picture = draw_verdict(verdict, word, summary.headline.text, summary.small_print, face)
    headers = {"Cache-Control": "public, max-age=3600"}
    return with_etag(request, Response(picture, headers=headers, media_type="image/png"))
