"""Making a link, opening it, and what goes with it: a preview, copies to paste and a QR code."""

from collections.abc import Callable
from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from starlette.datastructures import ImmutableMultiDict

from app.web.answer.asking import asked_in, reply_to
from app.web.answer.view import RulingView, view_from
from app.web.dependencies import catalog_of, public_url
from app.web.notes.panel import notes_panel
from app.web.pages.box import question_in
from app.web.pages.card import card_named
from app.web.pages.ruling import ruling_context
from app.web.rendering import link, render, with_etag
from app.web.share.copies import Summary, as_bbcode, as_markdown, as_plain
from app.web.share.fonts import best_typeface
from app.web.share.hiding import Secret, secrets_of, with_hidden
from app.web.share.links import SharedAnswer, keep, keep_answer, open_link
from app.web.share.picture import draw_verdict
from app.wording.labels import verdict_label
from app.wording.language import DEFAULT_LANGUAGE, _, current_language, use_language

router = APIRouter()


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
    if "s" not in fields:
        return RedirectResponse(f"/r/{keep_answer(request, asked_in(fields))}/share", 303)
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
    view, ruling_id = shared.view, shared.stored.id
    context = ruling_context(request, view, ruling_id) if view else _card_context(request, shared)
    context |= {"shared": shared, "summary": _ruling_summary(request, shared)}
    return with_etag(request, render(request, "share/shared.html", context))


def _card_context(request: Request, shared: SharedAnswer) -> dict[str, Any]:
    cards = [known.card for known in map(catalog_of(request).find, shared.stored.card_names) if known]
    cited = [reason.rule for reason in shared.said.headline.reasons]
    notes = notes_panel(request, cards=cards, rules=shared.rules, rule_ids=cited, ruling_id=shared.stored.id)
    return {"notes_panel": notes}


@router.get("/r/{ruling_id}/share")
def share_ruling(request: Request, ruling_id: str) -> Response:
    shared = open_link(request, ruling_id)
    summary = _ruling_summary(request, shared)
    copies = {
        "Markdown": as_markdown(summary),
        "BBCode": as_bbcode(summary),
        _("Plain text"): as_plain(summary),
    }
    code = segno.make_qr(summary.url, error="m").svg_inline(omitsize=True, svgclass="qr", light="#fff")
    picture = link(f"{shared.path}/preview.png", lang=current_language())
    context = {
        "summary": summary,
        "answer_path": shared.path,
        "picture": picture,
        "copies": copies,
        "qr": Markup(code),
    }
    return render(request, "share/ways.html", context)


@router.get("/r/{ruling_id}/preview.png")
def ruling_picture(request: Request, ruling_id: str) -> Response:
    return _picture(request, lambda: _ruling_summary(request, open_link(request, ruling_id)))


@router.get("/cards/{ref}/preview.png")
def card_picture(request: Request, ref: str) -> Response:
    return _picture(request, lambda: _card_summary(request, ref))


@router.get("/question/preview.png")
def question_picture(request: Request) -> Response:
    return _picture(request, lambda: _question_summary(request))


def _question_summary(request: Request) -> Summary:
    question = question_in(request)
    reply, address = reply_to(request, question), public_url(request, link("/", **question))
    return Summary(reply.headline, reply.rules, catalog_of(request).data_date, address)


def _ruling_summary(request: Request, shared: SharedAnswer) -> Summary:
    address = public_url(request, shared.path)
    return Summary(shared.said.headline, shared.rules, shared.data_date, address, shared.said.understood)


def _card_summary(request: Request, ref: str) -> Summary:
    view = card_named(request, ref)
    return Summary(view.headline, view.rules, catalog_of(request).data_date, public_url(request, view.path))


def _picture(request: Request, summarise: Callable[[], Summary]) -> Response:
    face = best_typeface()
    with use_language(current_language() if face.can_write(current_language()) else DEFAULT_LANGUAGE):
        summary = summarise()
        verdict = summary.headline.verdict
        word = verdict_label(verdict) if verdict else _("Ruling")
        picture = draw_verdict(verdict, word, summary.headline.text, summary.small_print, face)
    headers = {"Cache-Control": "public, max-age=3600"}
    return with_etag(request, Response(picture, headers=headers, media_type="image/png"))
