"""Lets other sites' pages call the routes that are public and store nothing."""

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

_READABLE = ("/api/", "/healthz", "/openapi.json")
_POSTS_THAT_STORE_NOTHING = frozenset({"/api/v1/judge", "/api/v1/tag/decks", "/mcp"})


class CrossOrigin:
    """Credentials are never allowed, and pages and writing routes get no CORS header at all."""

    def __init__(self, app: ASGIApp) -> None:
        self._closed = app
        self._open = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["GET", "HEAD", "POST"],
            allow_headers=["*"],
            expose_headers=["ETag", "Retry-After"],
            max_age=24 * 3600,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_open = scope["type"] == "http" and _is_read_only(scope)
        await (self._open if is_open else self._closed)(scope, receive, send)


def _is_read_only(scope: Scope) -> bool:
    method, path = scope["method"], scope["path"]
    if method == "OPTIONS":
        method = Headers(scope=scope).get("access-control-request-method")
    return path in _POSTS_THAT_STORE_NOTHING or (method in ("GET", "HEAD") and path.startswith(_READABLE))
