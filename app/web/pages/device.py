"""What lives on the reader's device: their language, the home-screen entry and the offline copy."""

import json

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from app.resources import STATIC
from app.web.assets import static_url
from app.web.dependencies import remember
from app.web.middleware import LANGUAGE_COOKIE
from app.web.rendering import render, with_etag
from app.wording.language import _, current_language, offered

router = APIRouter()

_REVALIDATE = {"Cache-Control": "no-cache"}


@router.get("/language")
async def choose_language(request: Request, to: str = "", next: str = "/") -> Response:
    is_ours = next.startswith("/") and next[1:2] not in ("/", "\\") and next.isprintable()
    response = RedirectResponse(next if is_ours else "/", 303, {"Cache-Control": "no-store"})
    if language := offered(to):
        remember(request, response, LANGUAGE_COOKIE, language)
    return response


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    icons = [
        {
            "src": static_url(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "id": "/",
        "name": "judgecall",
        "short_name": "judgecall",
        "description": _("Yu-Gi-Oh! rulings, read from the cards' own text."),
        "lang": current_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#1b1a2e",
        "theme_color": "#1b1a2e",
        "icons": icons,
    }
    return JSONResponse(content, headers=_REVALIDATE, media_type="application/manifest+json")


@router.get("/service-worker.js")
def service_worker(request: Request) -> Response:
    """Served from the root, since a worker controls only what is under its own address."""
    worker = STATIC / "service-worker.js"
    files = sorted(path for path in STATIC.rglob("*") if path.suffix in (".css", ".js") and path != worker)
    addresses = [static_url(path.relative_to(STATIC).as_posix()) for path in files]
    script = f"const FILES = {json.dumps(addresses)};\n{worker.read_text(encoding='utf-8')}"
    return with_etag(request, Response(script, headers=_REVALIDATE, media_type="text/javascript"))


@router.get("/offline")
def offline(request: Request) -> Response:
    return render(request, "pages/offline.html")


@router.get("/robots.txt")
async def robots() -> Response:
    """A board's every tap is another address, so a crawler would never finish."""
    endless = ("/board", "/ruling", "/share", "/language", "/suggest")
    return Response(
        "User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in endless), media_type="text/plain"
    )
