"""The page on which administrators remove a shared link."""

from fastapi import APIRouter, Request, Response

from app.store.accounts.judges import require_admin
from app.store.rulings import id_in_link, remove_ruling
from app.web.accounts.identity import AdminWriter, Form, SignedIn, render_with_forms, see
from app.web.dependencies import Store
from app.wording.language import _

router = APIRouter()


@router.get("/links")
def links_page(request: Request, admin: SignedIn, link: str = "", removed: bool = False) -> Response:
    require_admin(admin)
    return render_with_forms(request, "accounts/links.html", {"typed": link, "removed": removed})


@router.post("/links/remove")
def remove_link(request: Request, _admin: AdminWriter, form: Form, database: Store) -> Response:
    if not form["sure"]:
        problem, status = _("Tick the box to show that you mean it."), 422
    elif remove_ruling(database, id_in_link(form["link"])):
        return see("/links?removed=1")
    else:
        problem, status = _("No ruling has this link. Check that all of it was copied."), 404
    return render_with_forms(
        request, "accounts/links.html", {"typed": form["link"], "problem": problem}, status
    )
