"""Making a link, opening it, and what goes with it: a preview, copies to paste and a QR code."""

from collections.abc import Callable
from typing import Annotated

import segno
from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from app.web.answer.view import RulingView, read_question, view_ruling
from app.web.dependencies import catalog_of, public_url
from app.web.pages.card import card_named
from app.web.pages.ruling import ruling_context
from app.web.rendering import link, render, with_etag
from app.web.share.copies import Summary, as_bbcode, as_markdown, as_plain
from app.web.share.fonts import best_typeface
from app.web.share.hiding import Secret, secrets_of, with_hidden
from app.web.share.links import SharedRuling, keep, open_link
from app.web.share.picture import draw_verdict
from app.wording.labels import verdict_label
from app.wording.language import DEFAULT_LANGUAGE, _, current_language, use_language

router = APIRouter()

Field = Annotated[str, Form()]


@router.get("/share")
def offer_link(request: Request, s: str = "", card: str = "", effect: str = "", at: str = "") -> Response:
    view = view_ruling(request, *read_question(request, s, card, effect, at))
    return _offer(request, view, secrets_of(request, view))


@router.post("/share")
def make_link(
    request: Request,
    s: Field = "",
    card: Field = "",
    effect: Field = "",
    at: Field = "",
    offered: Field = "",
    hide: Annotated[list[str] | None, Form()] = None,
) -> Response:
    view = view_ruling(request, *read_question(request, s, card, effect, at))
    secrets = secrets_of(request, view)
    if secrets and not offered:
        return _offer(request, view, secrets)
    hidden = {secret.placed.id for secret in secrets} & set(hide or ())
    return RedirectResponse(f"/r/{keep(request, with_hidden(view.situation, hidden), view.focus)}/share", 303)


def _offer(request: Request, view: RulingView, secrets: list[Secret]) -> Response:
    return render(request, "share/offer.html", {"view": view, "secrets": secrets})


@router.get("/r/{ruling_id}")
def show_shared(request: Request, ruling_id: str) -> Response:
    shared = open_link(request, ruling_id)
    context = ruling_context(request, shared.view, shared.stored.id)
    context |= {"shared": shared, "summary": _ruling_summary(request, shared)}
    return with_etag(request, render(request, "share/shared.html", context))


@router.get("/r/{ruling_id}/share")
def share_ruling(request: Request, ruling_id: str) -> Response:
    shared = open_link(request, ruling_id)
    picture = link(f"{shared.path}/preview.png", lang=current_language())
    return _ways_to_share(request, _ruling_summary(request, shared), shared.path, picture)


@router.get("/r/{ruling_id}/preview.png")
def ruling_picture(request: Request, ruling_id: str) -> Response:
    return _picture(request, lambda: _ruling_summary(request, open_link(request, ruling_id)))


@router.get("/cards/{ref}/share")
def share_card(request: Request, ref: str) -> Response:
    view = card_named(request, ref)
    picture = link(f"/cards/{view.card.key}/preview.png", rules=view.rules, lang=current_language())
    return _ways_to_share(request, _card_summary(request, ref), view.path, picture)


@router.get("/cards/{ref}/preview.png")
def card_picture(request: Request, ref: str) -> Response:
    return _picture(request, lambda: _card_summary(request, ref))


def _ruling_summary(request: Request, shared: SharedRuling) -> Summary:
    view = shared.view
    return Summary(view.headline, view.situation.rules, shared.data_date, public_url(request, shared.path))


def _card_summary(request: Request, ref: str) -> Summary:
    view = card_named(request, ref)
    return Summary(view.headline, view.rules, catalog_of(request).data_date, public_url(request, view.path))


def _ways_to_share(request: Request, summary: Summary, path: str, picture: str) -> Response:
    copies = {
        "Markdown": as_markdown(summary),
        "BBCode": as_bbcode(summary),
        _("Plain text"): as_plain(summary),
    }
    code = segno.make_qr(summary.url, error="m").svg_inline(omitsize=True, svgclass="qr", light="#fff")
    context = {"summary": summary, "back": path, "picture": picture, "copies": copies, "qr": Markup(code)}
    return render(request, "share/ways.html", context)


def _picture(request: Request, summarise: Callable[[], Summary]) -> Response:
    face = best_typeface()
    with use_language(current_language() if face.can_write(current_language()) else DEFAULT_LANGUAGE):
        summary = summarise()
        verdict = summary.headline.verdict
        word = verdict_label(verdict) if verdict else _("Ruling")
        picture = draw_verdict(verdict, word, summary.headline.text, summary.small_print, face)
    headers = {"Cache-Control": "public, max-age=3600"}
    return with_etag(request, Response(picture, headers=headers, media_type="image/png"))
