"""What lives on the reader's device: their language and the home-screen entry."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from app.web.assets import static_url
from app.web.dependencies import remember
from app.web.middleware import LANGUAGE_COOKIE
from app.wording.language import _, current_language, offered

router = APIRouter()

_REVALIDATE = {"Cache-Control": "no-cache"}


@router.get("/language")
@router.post("/language", name="choose_language_and_send_again")
async def choose_language(request: Request, to: str = "", next: str = "/") -> Response:
    """A page that a form made has no address of its own, so the browser is told to send that form again."""
    status = 307 if request.method == "POST" else 303
    is_ours = next.startswith("/") and next[1:2] not in ("/", "\\") and next.isprintable()
    response = RedirectResponse(next if is_ours else "/", status, {"Cache-Control": "no-store"})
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


@router.get("/robots.txt")
async def robots() -> Response:
    """A board's every tap is another address, so a crawler would never finish."""
    endless = ("/board", "/ruling", "/share", "/language", "/suggest", "/offline", "/official", "/vs")
    return Response(
        "User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in endless), media_type="text/plain"
    )
