"""Making a link, opening it, and what goes with it: copies to paste and a QR code."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from starlette.datastructures import ImmutableMultiDict

from app.cards.model import Card
from app.engine.ruling import Verdict
from app.web.answer.asking import asked_in
from app.web.answer.view import RulingView, view_from
from app.web.dependencies import catalog_of
from app.web.notes.panel import notes_panel
from app.web.official.links import official_links
from app.web.pages.ruling import context_as_given
from app.web.qr import qr_svg
from app.web.rendering import link, render, with_etag
from app.web.share import previews
from app.web.share.copies import as_bbcode, as_markdown, as_plain
from app.web.share.hiding import Secret, secrets_of, with_hidden
from app.web.share.links import SharedAnswer, keep, keep_answer, keep_versus, open_link
from app.web.share.previews import MADE_IN, address_of, ruling_summary, two_cards
from app.wording.effect_names import effect_name
from app.wording.language import _, current_language, offered, use_language

router = APIRouter()
router.include_router(previews.router)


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
    if "a" in fields:
        return RedirectResponse(f"/r/{keep_versus(request, *two_cards(request, fields))}/share", 303)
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
    language = offered(request.query_params.get(MADE_IN)) or current_language()
    is_readers = language == current_language()
    with use_language(language):
        worded = shared if is_readers else open_link(request, shared.stored.id)
        summary = ruling_summary(request, worded)
        picture = link(f"{shared.path}/preview.png", lang=language)
        return {"preview": (summary.headline.text, summary.description, address_of(shared), picture)}


def _cards_of(request: Request, shared: SharedAnswer) -> list[Card]:
    return [known.card for known in map(catalog_of(request).find, shared.stored.card_names) if known]


def _card_context(request: Request, shared: SharedAnswer) -> dict[str, Any]:
    cards, cited = _cards_of(request, shared), [reason.rule for reason in shared.said.headline.reasons]
    notes = notes_panel(request, cards=cards, rules=shared.rules, rule_ids=cited, ruling_id=shared.stored.id)
    return {"notes_panel": notes, "cards": cards, "strips": _strips(request, shared)}


def _strips(request: Request, shared: SharedAnswer) -> dict[str, dict[str, str]]:
    """By the effect's name. As on the card's page, an effect that is never activated has none."""
    timings = shared.stored.ruling.get("timings", {})
    known = catalog_of(request).find(shared.stored.situation["card"]) if timings else None
    passive = {effect.label for effect in known.reading.effects if not effect.activates} if known else set()
    return {
        effect_name(known, label): windows
        for label, windows in timings.items()
        if label not in passive or set(windows.values()) != {Verdict.NO}
    }


@router.get("/r/{ruling_id}/share")
def share_ruling(request: Request, ruling_id: str) -> Response:
    shared = open_link(request, ruling_id)
    sources = official_links(request, _cards_of(request, shared))
    summary = ruling_summary(request, shared)._replace(sources=sources)
    copies = {
        "Markdown": as_markdown(summary),
        "BBCode": as_bbcode(summary),
        _("Plain text"): as_plain(summary),
    }
    code = qr_svg(summary.url)
    picture = link(f"{shared.path}/preview.png", lang=current_language())
    context = {
        "summary": summary,
        "answer_path": shared.path,
        "picture": picture,
        "copies": copies,
        "qr": Markup(code),
    }
    return render(request, "share/ways.html", context)
