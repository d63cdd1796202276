"""The service worker, the page that stands in for the server, and the file of cards."""

import json

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse

from app.resources import STATIC
from app.web.assets import static_url
from app.web.dependencies import Config, Rules, Store, catalog_of, corrections_of
from app.web.offline.packs import Builder, BuildFailed, edition_of, pack_path
from app.web.rendering import render, with_etag
from app.wording.language import _, current_language

router = APIRouter()

_builder = Builder()
_NOT_KEPT = {"Cache-Control": "no-store"}


@router.get("/service-worker.js")
def service_worker(request: Request) -> Response:
    """Served from the root, since a worker controls only what is under its own address."""
    worker = STATIC / "service-worker.js"
    files = sorted(path for path in STATIC.rglob("*") if path.suffix in (".css", ".js") and path != worker)
    addresses = [static_url(path.relative_to(STATIC).as_posix()) for path in files]
    script = f"const FILES = {json.dumps(addresses)};\n{worker.read_text(encoding='utf-8')}"
    response = Response(script, headers={"Cache-Control": "no-cache"}, media_type="text/javascript")
    return with_etag(request, response)


@router.get("/offline")
def stand_in(request: Request, rules: Rules) -> Response:
    return render(request, "offline/page.html", {"rules": rules})


@router.get("/offline/edition")
def current_edition(request: Request) -> Response:
    return Response(_edition(request), headers=_NOT_KEPT, media_type="text/plain")


@router.get("/offline/cards")
def every_card(request: Request, database: Store, settings: Config) -> Response:
    """202 until the file is ready. It is sent as it is, so that the phone keeps it packed."""
    language, edition = current_language(), _edition(request)
    pack = pack_path(database, settings, language, edition)
    if pack.exists():
        headers = {
            **_NOT_KEPT,
            "Content-Encoding": "identity",
            "Content-Language": language,
            "Edition": edition,
        }
        return FileResponse(pack, headers=headers, media_type="application/gzip")
    try:
        _builder.ensure_started(settings, language, pack)
    except BuildFailed:
        raise HTTPException(503, _("The cards could not be kept. Try again.")) from None
    return Response(status_code=202, headers={**_NOT_KEPT, "Retry-After": "1"})


def _edition(request: Request) -> str:
    return edition_of(catalog_of(request).generation, corrections_of(request).version)
