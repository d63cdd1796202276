"""Pages from templates."""

import hashlib
import threading
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from datetime import date
from typing import Any
from urllib.parse import quote, urlencode

from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from jinja2 import Environment, FileSystemLoader, Template
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from app.effects.terms import DAMAGE_STEP, WINDOWS
from app.engine.ruling import Reason
from app.resources import TEMPLATES
from app.web.assets import static_url
from app.web.dependencies import RULES_COOKIE, catalog_of, preferred_rules, public_url, remember
from app.wording import labels
from app.wording.cards import card_name
from app.wording.effect_names import effect_name
from app.wording.grammar import all_of, capitalised, one_of
from app.wording.headline import Headline
from app.wording.language import LANGUAGES, current_language, gettext, ngettext, pgettext
from app.wording.rulebook import title_of

# Imported macros do not see a page's context.
_rendering: ContextVar[Request] = ContextVar("rendering")


class _Templates(Environment):
    """A crowd that meets a fresh worker compiles each template once, and not once on every thread."""

    _loading = threading.RLock()

    def get_template(self, *arguments: Any, **options: Any) -> Template:
        with self._loading:
            return super().get_template(*arguments, **options)


templates = _Templates(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    extensions=["jinja2.ext.i18n"],
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(
    request: Request,
    template: str,
    context: Mapping[str, Any] | None = None,
    status_code: int = 200,
    headers: Mapping[str, str] | None = None,
) -> Response:
    shared = {"request": request, "language": current_language(), "catalog": catalog_of(request)}
    token = _rendering.set(request)
    try:
        html = templates.get_template(template).render({**shared, **(context or {})})
    finally:
        _rendering.reset(token)
    usual = {"Cache-Control": "private, no-cache", "Content-Language": current_language()}
    return HTMLResponse(html, status_code, {**usual, **(headers or {})})


def remembering_rules(request: Request, response: Response) -> Response:
    """For a form with the TCG and OCG switch. A link from another site chooses for nobody."""
    if request.query_params.get("rules") and request.headers.get("sec-fetch-site") != "cross-site":
        remember(request, response, RULES_COOKIE, preferred_rules(request))
    return response


def with_etag(request: Request, response: Response) -> Response:
    """The response, or 304 if the browser holds these very bytes."""
    etag = f'W/"{hashlib.blake2s(response.body, digest_size=10).hexdigest()}"'
    response.headers["ETag"] = etag
    if etag.removeprefix("W/") not in request.headers.get("if-none-match", ""):
        return response
    kept = {name: response.headers[name] for name in ("ETag", "Cache-Control") if name in response.headers}
    return Response(status_code=304, headers=kept)


def link(path: str, /, **query: object) -> str:
    """An address on this site. A list repeats its name, and empty values are left out."""
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"{path}?{given}" if given else path


def day(when: date) -> str:
    return format_date(when, "long", locale=current_language())


def _distinct(
    reasons: Iterable[Reason], shown: Iterable[Reason], headline: Headline | None = None
) -> list[Reason]:
    """Of a reason that the headline spells out, only its quote and its rule are left to show."""
    said = {(reason.text, reason.quote) for reason in shown}
    fresh = {key: reason for reason in reasons if (key := (reason.text, reason.quote)) not in said}
    kept: list[Reason] = []
    for reason in fresh.values():
        if not headline or not headline.spells_out(reason):
            kept.append(reason)
        elif reason.quote or all(reason.rule != other.rule for other in kept):
            kept.append(replace(reason, text=""))
    return kept


def _quote_language(quote: str) -> str:
    """Quotes are from the English or the Japanese text."""
    return "ja" if any("ぁ" <= letter <= "ヺ" for letter in quote) else "en"


def _here(**changes: object) -> str:
    """This page's address with some of its query changed."""
    request = _rendering.get()
    kept = {name: request.query_params.getlist(name) for name in request.query_params}
    return link(quote(request.scope["path"]), **{**kept, **changes})


templates.install_gettext_callables(gettext, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
templates.policies["ext.i18n.trimmed"] = True
templates.filters.update(
    number=lambda value: format_decimal(value, locale=current_language()),
    percent=lambda share: format_percent(share, "0.0%", locale=current_language()),
    day=day,
    capitalised=capitalised,
    all_of=all_of,
    one_of=one_of,
)
templates.globals.update(
    {name: label for name, label in vars(labels).items() if name.endswith(("_label", "_phrase"))},
    card_name=card_name,
    current_language=current_language,
    distinct=_distinct,
    effect_name=effect_name,
    here=_here,
    link=link,
    current_catalog=lambda: catalog_of(_rendering.get()),
    official_is_on=lambda: _rendering.get().app.state.settings.qa_source is not None,
    public_url=lambda path: public_url(_rendering.get(), path),
    quote_language=_quote_language,
    rule_title=title_of,
    static_url=static_url,
    DAMAGE_STEP=DAMAGE_STEP,
    LANGUAGES=LANGUAGES,
    WINDOWS=WINDOWS,
)
