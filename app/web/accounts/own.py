"""A judge's own account: password, sessions and API tokens."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from app.store.accounts import credentials, passwords
from app.store.accounts.credentials import Kind
from app.store.accounts.tables import JudgeRow
from app.store.database import Database
from app.store.refusals import Forbidden, Invalid, Missing
from app.web.accounts.entering import as_second_tap, device_of
from app.web.accounts.identity import (
    SESSION_COOKIE,
    Form,
    SignedIn,
    Writer,
    address_of,
    render_with_forms,
    see,
    visitor,
    with_session,
    writer,
)
from app.web.dependencies import Store
from app.wording.language import _

router = APIRouter()


@router.get("/account")
def account_page(request: Request, judge: SignedIn, database: Store, changed: bool = False) -> Response:
    return _page(request, database, judge, changed=changed)


@router.post("/account/password")
def change_password(request: Request, form: Form, database: Store) -> Response:
    changed = see("/account?changed=1#main")
    try:
        judge = writer(request, form)
    except (HTTPException, Forbidden):  # The first of two taps has ended the session that this one names.
        if response := as_second_tap(request, form, form["name"], changed):
            return response
        raise
    try:
        secret = passwords.change_password(
            database, judge, form["current"], form["password"], address_of(request), device_of(request)
        )
    except Invalid as refusal:
        is_overtaken = "current" in refusal.problems and visitor(request) is None
        if is_overtaken and (response := as_second_tap(request, form, judge.name, changed)):
            return response
        return _page(request, database, judge, 422, problems=refusal.problems)
    return with_session(request, changed, secret)


@router.post("/account/tokens")
def make_token(request: Request, judge: Writer, form: Form, database: Store) -> Response:
    token = credentials.new_token(database, judge, form["label"])
    return _page(
        request, database, judge, new_token=token, token_label=form["label"][: credentials.MAX_LABEL]
    )


@router.post("/account/revoke")
def revoke(judge: Writer, form: Form, database: Store) -> Response:
    if not credentials.revoke(database, judge, form["id"]):
        raise Missing(_("That has already been revoked."))
    return see("/judges" if form["back"] == "judges" else "/account")


def _page(request: Request, database: Database, judge: JudgeRow, status: int = 200, **more: Any) -> Response:
    sessions = credentials.listed(database, Kind.SESSION, judge)
    secret = request.cookies[SESSION_COOKIE]
    context = {
        "judge": judge,
        "other_sessions": [session for session in sessions if not credentials.matches(session, secret)],
        "tokens": credentials.listed(database, Kind.TOKEN, judge),
        "problems": {},
        "changed": False,
        "new_token": None,
    }
    return render_with_forms(request, "accounts/account.html", context | more, status)
