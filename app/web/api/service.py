"""The service's own state and description."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from app.web.api.describing import documented, json_reply
from app.web.dependencies import catalog_of
from app.web.rendering import render, with_etag

router = APIRouter(tags=["service"])


class Health(Struct):
    """`importing` is true while a catalog is being built in the background."""

    status: Literal["ok"]
    cards: int
    importing: bool


@router.get("/healthz", summary="Check the service", **documented(reply=Health))
async def health(request: Request) -> Response:
    """Answers while rulings work, even with the database away."""
    catalog = catalog_of(request)
    return json_reply(Health("ok", catalog.count, catalog.importing), headers={"Cache-Control": "no-store"})


@router.get("/docs")
def api_docs(request: Request) -> Response:
    document: dict[str, Any] = request.app.openapi()
    return with_etag(request, render(request, "pages/api_docs.html", {"document": document}))
