"""The service's own state and description."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from app.store.database import StoreUnavailable
from app.web.api.describing import documented, json_reply
from app.web.dependencies import catalog_of, database_of
from app.web.rendering import render, with_etag

router = APIRouter(tags=["service"])


class Health(Struct):
    """`importing` is true while a catalog is being built in the background."""

    status: Literal["ok"]
    cards: int
    importing: bool


class Readiness(Struct):
    """`catalog` is false while the starter set stands in for the cards that are to be imported."""

    status: Literal["ready", "not ready"]
    database: bool
    catalog: bool


@router.get("/healthz", summary="Check the service", **documented(reply=Health))
async def health(request: Request) -> Response:
    """Answers while rulings work, even with the database away."""
    catalog = catalog_of(request)
    return json_reply(Health("ok", catalog.count, catalog.importing), headers={"Cache-Control": "no-store"})


@router.get("/readyz", summary="Check that everything works", **documented(reply=Readiness))
def readiness(request: Request) -> Response:
    """200 once the catalog is loaded and the database answers. Otherwise 503, with the same fields."""
    try:
        database_of(request).check()
        has_database = True
    except StoreUnavailable:
        has_database = False
    has_catalog = catalog_of(request).is_complete
    is_ready = has_database and has_catalog
    reply = Readiness("ready" if is_ready else "not ready", has_database, has_catalog)
    return json_reply(reply, 200 if is_ready else 503, {"Cache-Control": "no-store"})


@router.get("/docs")
def api_docs(request: Request) -> Response:
    document: dict[str, Any] = request.app.openapi()
    return with_etag(request, render(request, "pages/api_docs.html", {"document": document}))
