"""Who is asking, and whether a form really came from one of our pages."""

import hashlib
import hmac
import secrets
from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.store.accounts.credentials import LIFETIMES, Kind, holder
from app.store.accounts.judges import require_admin
from app.store.accounts.tables import JudgeRow
from app.store.refusals import Forbidden
from app.web.rendering import render
from app.wording.language import _

SESSION_COOKIE = "judgecall_session"
# Stands in for the session on the forms that come before one: signing in and joining.
FORM_COOKIE = "judgecall_form"
PRIVATE = {"Cache-Control": "no-store"}

_bearer = HTTPBearer(auto_error=False, description="From `judgecall judges token NAME`, or the account page.")


class Fields:
    """A posted form's text fields."""

    def __init__(self, pairs: list[tuple[str, str]]) -> None:
        self._pairs = pairs

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for field, value in self._pairs if field == name]

    def number(self, name: str) -> int:
        text = self[name]
        return int(text) if text.isdecimal() and len(text) < 10 else 0


async def _fields(request: Request) -> AsyncIterator[Fields]:
    async with request.form(max_files=0, max_fields=200) as form:
        yield Fields([(name, value) for name, value in form.multi_items() if isinstance(value, str)])


Form = Annotated[Fields, Depends(_fields)]


def visitor(request: Request) -> JudgeRow | None:
    """The signed-in judge, if any. Anonymous readers cost no query."""
    secret = request.cookies.get(SESSION_COOKIE)
    return holder(request.app.state.database, secret, Kind.SESSION) if secret else None


def check_csrf(request: Request, form: Form) -> None:
    secret = request.cookies.get(SESSION_COOKIE) or request.cookies.get(FORM_COOKIE)
    is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    sent = form["csrf"].encode(errors="replace")
    if is_foreign or not secret or not hmac.compare_digest(sent, _csrf_token(secret).encode()):
        raise Forbidden(_("This form had expired. Check it, and send it again."))


def _reader(request: Request) -> JudgeRow:
    if judge := visitor(request):
        return judge
    back = request.url.path + (f"?{request.url.query}" if request.url.query else "")
    raise HTTPException(303, _("Sign in first."), {"Location": f"/sign-in?{urlencode({'next': back})}"})


def writer(request: Request, form: Form) -> JudgeRow:
    judge = visitor(request)
    if judge is None:
        raise HTTPException(401, _("Sign in first."))
    check_csrf(request, form)
    return judge


def _admin_writer(judge: Annotated[JudgeRow, Depends(writer)]) -> JudgeRow:
    require_admin(judge)
    return judge


def _token_holder(
    request: Request, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> JudgeRow:
    """The API takes no cookies, so it needs no CSRF token."""
    judge = holder(request.app.state.database, sent.credentials.strip(), Kind.TOKEN) if sent else None
    if judge is None:
        message = "Send a valid API token as `Authorization: Bearer TOKEN`. The account page makes one."
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    return judge


Visitor = Annotated[JudgeRow | None, Depends(visitor)]
SignedIn = Annotated[JudgeRow, Depends(_reader)]  # for pages: others are sent to sign in
Writer = Annotated[JudgeRow, Depends(writer)]
AdminWriter = Annotated[JudgeRow, Depends(_admin_writer)]
TokenHolder = Annotated[JudgeRow, Depends(_token_holder)]


def render_with_forms(
    request: Request, template: str, context: dict[str, Any], status_code: int = 200
) -> Response:
    """A page that holds a CSRF token, and so must not be cached."""
    known = request.cookies.get(SESSION_COOKIE) or request.cookies.get(FORM_COOKIE)
    secret = known or secrets.token_hex(20)
    response = render(request, template, {**context, "csrf": _csrf_token(secret)}, status_code, PRIVATE)
    if not known:
        response.set_cookie(FORM_COOKIE, secret, httponly=True, secure=_is_https(request), samesite="lax")
    return response


def see(path: str) -> Response:
    return RedirectResponse(path, 303, PRIVATE)


def with_session(request: Request, response: Response, secret: str) -> Response:
    seconds = int(LIFETIMES[Kind.SESSION].total_seconds())
    response.set_cookie(
        SESSION_COOKIE, secret, seconds, httponly=True, secure=_is_https(request), samesite="lax"
    )
    return response


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def client_of(request: Request) -> str:
    """Tells apart the phones and programs behind one address, as far as what they send can."""
    return "\n".join(request.headers.get(name, "") for name in ("user-agent", "accept-language", "cookie"))


def _csrf_token(secret: str) -> str:
    return hmac.new(secret.encode(errors="replace"), b"csrf", hashlib.sha256).hexdigest()


def _is_https(request: Request) -> bool:
    return request.url.scheme == "https" or (request.app.state.settings.base_url or "").startswith("https:")
