"""Making a link, opening it, and what goes with it: a preview, copies to paste and a QR code."""

from collections.abc import Callable
from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from starlette.datastructures import ImmutableMultiDict

from app.engine.ruling import Verdict
from app.web.answer.asking import asked_in, reply_to
from app.web.answer.view import RulingView, view_from
from app.web.dependencies import catalog_of, preferred_rules, public_url
from app.web.notes.panel import notes_panel
from app.web.official.links import official_links
from app.web.pages.card import card_named
from app.web.pages.ruling import context_as_given
from app.web.rendering import link, render, with_etag
from app.web.share.copies import Summary, as_bbcode, as_markdown, as_plain
from app.web.share.fonts import best_typeface
from app.web.share.hiding import Secret, secrets_of, with_hidden
from app.web.share.links import SharedAnswer, keep, keep_answer, open_link
from app.web.share.picture import draw_verdict
from app.wording.effect_names import effect_name
from app.wording.headline import Headline
from app.wording.labels import verdict_label
from app.wording.language import DEFAULT_LANGUAGE, _, current_language, offered, use_language

router = APIRouter()

_MADE_IN = "in"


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
    if "again" in request.query_params:  # in another language
        return _offer(request, view, secrets, hidden)
    return RedirectResponse(f"/r/{keep(request, with_hidden(view.situation, hidden), view.focus)}/share", 303)


def _offer(
    request: Request, view: RulingView, secrets: list[Secret], ticked: set[str] | None = None
) -> Response:
    if ticked is None:
        ticked = {secret.placed.id for secret in secrets if not secret.is_usable}
    return render(request, "share/offer.html", {"view": view, "secrets": secrets, "ticked": ticked})


@router.get("/r/{ruling_id}")
def show_shared(request: Request, ruling_id: str) -> Response:
    shared = open_link(request, ruling_id)
    view, ruling_id = shared.view, shared.stored.id
    context = context_as_given(request, view, ruling_id) if view else _card_context(request, shared)
    context |= {"shared": shared, **_preview_context(request, shared)}
    return with_etag(request, render(request, "share/shared.html", context))


def _preview_context(request: Request, shared: SharedAnswer) -> dict[str, Any]:
    """A chat's robot fetches the preview, and has no language of its own: the link says the sharer's."""
    language = offered(request.query_params.get(_MADE_IN)) or current_language()
    is_readers = language == current_language()
    with use_language(language):
        worded = shared if is_readers else open_link(request, shared.stored.id)
        summary = _ruling_summary(request, worded)
        picture = link(f"{shared.path}/preview.png", lang=language)
        return {"preview": (summary.headline.text, summary.description, _address(shared), picture)}


def _address(shared: SharedAnswer) -> str:
    language = current_language()
    return link(shared.path, **{_MADE_IN: language != DEFAULT_LANGUAGE and language})


def _card_context(request: Request, shared: SharedAnswer) -> dict[str, Any]:
    found = [known for known in map(catalog_of(request).find, shared.stored.card_names) if known]
    cards, key = [known.card for known in found], shared.stored.situation["card"]
    known = next((known for known in found if key in known.card.keys), None)
    cited = [reason.rule for reason in shared.said.headline.reasons]
    notes = notes_panel(request, cards=cards, rules=shared.rules, rule_ids=cited, ruling_id=shared.stored.id)
    passive = {effect.label for effect in known.reading.effects if not effect.activates} if known else set()
    strips = {
        effect_name(known, label): windows
        for label, windows in shared.stored.ruling["timings"].items()
        if label not in passive or set(windows.values()) != {Verdict.NO}
    }
    return {"notes_panel": notes, "cards": cards, "strips": strips}


@router.get("/r/{ruling_id}/share")
def share_ruling(request: Request, ruling_id: str) -> Response:
    shared = open_link(request, ruling_id)
    cards = [known.card for known in map(catalog_of(request).find, shared.stored.card_names) if known]
    summary = _ruling_summary(request, shared)._replace(sources=official_links(request, cards))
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


@router.get("/ruling/preview.png")
def board_picture(request: Request) -> Response:
    return _picture(request, lambda: _board_summary(request))


def _board_summary(request: Request) -> Summary:
    view = view_from(request, request.query_params)
    address = public_url(request, view.link)
    return Summary(view.headline, view.situation.rules, catalog_of(request).data_date, address)


@router.get("/question/preview.png")
def question_picture(request: Request) -> Response:
    return _picture(request, lambda: _question_summary(request))


def _question_summary(request: Request) -> Summary:
    question = asked_in(request.query_params) | {"rules": preferred_rules(request)}
    reply, address = reply_to(request, question), public_url(request, link("/", **question))
    return Summary(reply.headline, reply.rules, catalog_of(request).data_date, address)


def _ruling_summary(request: Request, shared: SharedAnswer) -> Summary:
    address = public_url(request, _address(shared))
    return Summary(shared.said.headline, shared.rules, shared.data_date, address, shared.said.understood)


def _card_summary(request: Request, ref: str) -> Summary:
    view = card_named(request, ref)
    return Summary(view.headline, view.rules, catalog_of(request).data_date, public_url(request, view.path))


def _badge(headline: Headline) -> tuple[Verdict | None, str]:
    if headline.in_part:
        return None, _("Differs by effect")
    if headline.verdict is Verdict.YES and headline.assumes:
        return Verdict.YES, _("Yes, on conditions")
    return headline.verdict, verdict_label(headline.verdict) if headline.verdict else _("Ruling")


def _picture(request: Request, summarise: Callable[[], Summary]) -> Response:
    face = best_typeface()
    with use_language(current_language() if face.can_write(current_language()) else DEFAULT_LANGUAGE):
        summary = summarise()
        verdict, word = _badge(summary.headline)
        picture = draw_verdict(verdict, word, summary.headline.text, summary.small_print, face)
    headers = {"Cache-Control": "public, max-age=3600"}
    return with_etag(request, Response(picture, headers=headers, media_type="image/png"))
