"""Signing in and out, and joining through a one-time link."""

import re
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from app.store.accounts import credentials, invitations, passwords
from app.store.accounts.judges import name_key
from app.store.limits import TooManyAttempts
from app.store.refusals import Forbidden, Invalid, Missing
from app.web.accounts.identity import (
    SESSION_COOKIE,
    Fields,
    Form,
    address_of,
    check_csrf,
    render_with_forms,
    see,
    visitor,
    with_session,
)
from app.web.dependencies import Store, database_of

router = APIRouter()

_BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


@router.get("/sign-in")
def sign_in_page(request: Request, next: str = "") -> Response:
    return render_with_forms(request, "accounts/sign_in.html", {"next": next, "name": "", "problems": {}})


@router.post("/sign-in")
def sign_in(request: Request, form: Form, database: Store) -> Response:
    def refused(problem: str, status: int) -> Response:
        context = {"next": form["next"], "name": form["name"], "problems": {"password": problem}}
        return render_with_forms(request, "accounts/sign_in.html", context, status)

    try:
        check_csrf(request, form)
        secret = passwords.sign_in(
            database, form["name"], form["password"], address_of(request), device_of(request)
        )
    except Forbidden as refusal:
        return refused(str(refusal), 403)
    except Invalid as refusal:
        return refused(refusal.problems["password"], 401)
    except TooManyAttempts as refusal:
        response = refused(str(refusal), 429)
        response.headers["Retry-After"] = str(refusal.retry_after)
        return response
    if replaced := request.cookies.get(SESSION_COOKIE):
        credentials.sign_out(database, replaced)
    return with_session(request, see(_on_this_site(form["next"])), secret)


@router.post("/sign-out")
def sign_out(request: Request, form: Form, database: Store) -> Response:
    check_csrf(request, form)
    credentials.sign_out(database, request.cookies.get(SESSION_COOKIE, ""))
    response = see("/sign-in")
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.get(invitations.JOIN_PATH + "{secret}")
def join_page(request: Request, secret: str, database: Store) -> Response:
    """Opening the link does not use it up: chat programs open links to make previews."""
    context = {"offer": invitations.offer(database, secret), "name": "", "problems": {}}
    return render_with_forms(request, "accounts/join.html", context)


@router.post(invitations.JOIN_PATH + "{secret}")
def join(request: Request, secret: str, form: Form, database: Store) -> Response:
    try:
        check_csrf(request, form)
        session = invitations.accept(database, secret, form["name"], form["password"], device_of(request))
    except (Missing, Forbidden):  # The first of two taps has used the link up.
        if response := as_second_tap(request, form, form["name"], see("/account")):
            return response
        raise
    except Invalid as refusal:
        context = {
            "offer": invitations.offer(database, secret),
            "name": form["name"],
            "problems": refusal.problems,
        }
        return render_with_forms(request, "accounts/join.html", context, 422)
    return with_session(request, see("/account"), session)


def as_second_tap(request: Request, form: Fields, name: str, done: Response) -> Response | None:
    """`done`, signed in, if the password that this form sets is already that judge's."""
    if not (name and form["password"]):
        return None
    try:
        check_csrf(request, form)
    except Forbidden:
        # The first tap's reply may have brought a new session. Then there is nothing left to do.
        judge = visitor(request)
        is_theirs = judge is not None and judge.key == name_key(name)
        is_set = is_theirs and passwords.is_current(
            database_of(request), name, form["password"], address_of(request)
        )
        return done if is_set else None
    with suppress(Invalid):
        secret = passwords.sign_in(
            database_of(request), name, form["password"], address_of(request), device_of(request)
        )
        return with_session(request, done, secret)
    return None


def device_of(request: Request) -> str:
    """Enough for a judge to tell their sessions apart, such as "Chrome, Android"."""
    agent = request.headers.get("user-agent", "")
    browsers = [name for sign, name in _BROWSERS.items() if sign in agent]
    systems = [name for name in _SYSTEMS if name in agent]
    return ", ".join(browsers[:1] + systems[:1])


def _on_this_site(path: str) -> str:
    # Browsers read "//host" and "/\host" as another site, and drop tabs and line breaks first.
    return path if re.fullmatch(r"/(?![/\\])[^\s\\]*", path) and path.isprintable() else "/account"
