"""The administrators' page: inviting, disabling and promoting judges."""

from fastapi import APIRouter, Request, Response

from app.store.accounts import credentials, invitations, judges
from app.store.accounts.tables import JudgeRow
from app.store.database import Database
from app.store.refusals import Invalid
from app.web.accounts.identity import AdminWriter, Form, SignedIn, render_with_forms, see
from app.web.dependencies import Store, public_url
from app.web.qr import qr_svg
from app.wording.language import _

router = APIRouter()


@router.get("/judges")
def judges_page(request: Request, admin: SignedIn, database: Store) -> Response:
    judges.require_admin(admin)
    return _page(request, database, admin)


@router.post("/judges/invite")
def invite(request: Request, admin: AdminWriter, form: Form, database: Store) -> Response:
    secret = invitations.invite(database, admin, form["label"], makes_admin=bool(form["admin"]))
    label = " ".join(form["label"].split())[: credentials.MAX_LABEL]
    whose = _("Invitation for %(name)s") % {"name": label} if label else _("Invitation")
    return _page(request, database, admin, secret, whose)


@router.post("/judges/change")
def change(request: Request, admin: AdminWriter, form: Form, database: Store) -> Response:
    name = form["name"]
    match form["do"]:
        case "disable" | "enable":
            judges.set_disabled(database, admin, name, form["do"] == "disable")
        case "promote" | "demote":
            judges.set_admin(database, admin, name, form["do"] == "promote")
        case "password":
            secret = invitations.password_link(database, name, admin=admin)
            return _page(request, database, admin, secret, _("Password link for %(name)s") % {"name": name})
        case _:
            raise Invalid(do="Choose disable, enable, promote, demote or password.")
    return see("/judges")


def _page(
    request: Request, database: Database, admin: JudgeRow, secret: str | None = None, whose: str = ""
) -> Response:
    link = public_url(request, invitations.JOIN_PATH + secret) if secret else None
    context = {
        "admin": admin,
        "judges": judges.all_judges(database),
        "invitations": credentials.listed(database, credentials.Kind.INVITATION),
        "join_url": link,
        "whose": whose,
        "join_code": qr_svg(link) if link else None,
    }
    return render_with_forms(request, "accounts/judges.html", context)
