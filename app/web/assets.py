"""Static files. An address carries its file's digest, so browsers may keep it for good."""

import hashlib
import mimetypes
from functools import cache

from starlette.datastructures import QueryParams
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from app.resources import STATIC

# Windows takes these from its registry, where .js is often text/plain, which browsers will not run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}


def static_url(name: str) -> str:
    return f"/static/{name}?v={_version(name)}"


def _version(name: str) -> str:
    return _digest(name, (STATIC / name).stat().st_mtime_ns)


@cache
def _digest(name: str, _changed_at: int) -> str:
    return hashlib.sha256((STATIC / name).read_bytes()).hexdigest()[:10]


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)
        for suffix, media_type in _TYPES.items():
            mimetypes.add_type(media_type, suffix)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        is_current = QueryParams(scope["query_string"]).get("v") == _version(path)
        lifetime = "max-age=31536000, immutable" if is_current else "max-age=3600"
        response.headers["Cache-Control"] = f"public, {lifetime}"
        return response
