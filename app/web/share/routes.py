"""Making a link, opening it, and what goes with it: a preview, copies to paste and a QR code."""

from collections.abc import Callable

import segno
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from starlette.datastructures import ImmutableMultiDict

from app.web.answer.view import RulingView, view_from
from app.web.dependencies import catalog_of, public_url
from app.web.pages.box import question_in, reply_to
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

_LONGEST_QR = 600  # a denser code does not scan from a phone's screen


@router.get("/share")
def offer_link(request: Request) -> Response:
    view = view_from(request, request.query_params)
    return _offer(request, view, secrets_of(request, view))


@router.post("/share")
async def make_link(request: Request) -> Response:
    async with request.form(max_files=0) as form:
        fields = ImmutableMultiDict[str, str]([(name, str(value)) for name, value in form.multi_items()])
    return await run_in_threadpool(_make_link, request, fields)


def _make_link(request: Request, fields: ImmutableMultiDict[str, str]) -> Response:
    view = view_from(request, fields)
    secrets = secrets_of(request, view)
    if secrets and "offered" not in fields:
        return _offer(request, view, secrets)
    hidden = {secret.placed.id for secret in secrets} & set(fields.getlist("hide"))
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


@router.get("/question/share")
def share_question(request: Request) -> Response:
    question = question_in(request)
    picture = link("/question/preview.png", **question, lang=current_language())
    return _ways_to_share(request, _question_summary(request), link("/", **question), picture)


@router.get("/question/preview.png")
def question_picture(request: Request) -> Response:
    return _picture(request, lambda: _question_summary(request))


def _question_summary(request: Request) -> Summary:
    reply, address = reply_to(request), public_url(request, link("/", **question_in(request)))
    return Summary(reply.headline, reply.rules, catalog_of(request).data_date, address)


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
    context = {"summary": summary, "back": path, "picture": picture, "copies": copies, "qr": _qr(summary.url)}
    return render(request, "share/ways.html", context)


def _qr(address: str) -> Markup | None:
    if len(address) > _LONGEST_QR:
        return None
    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, svgclass="qr", light="#fff"))


def _picture(request: Request, summarise: Callable[[], Summary]) -> Response:
    face = best_typeface()
    with use_language(current_language() if face.can_write(current_language()) else DEFAULT_LANGUAGE):
        summary = summarise()
        verdict = summary.headline.verdict
        word = verdict_label(verdict) if verdict else _("Ruling")
        picture = draw_verdict(verdict, word, summary.headline.text, summary.small_print, face)
    headers = {"Cache-Control": "public, max-age=3600"}
    return with_etag(request, Response(picture, headers=headers, media_type="image/png"))
