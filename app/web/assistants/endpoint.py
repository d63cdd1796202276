"""`/mcp`. The SDK is large, so a worker loads it only when an assistant first calls."""

import threading
from functools import cache

from anyio import to_thread
from pydantic import BaseModel
from starlette.types import ASGIApp, Receive, Scope, Send

_loading = threading.Lock()


class Endpoint:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = await to_thread.run_sync(_load)  # On a thread, so that rulings go on meanwhile.
        await serve(scope, receive, send)


@cache
def _load() -> ASGIApp:
    """The SDK has hundreds of models and we use a few, so each is told to build itself on first use."""
    with _loading:
        BaseModel.model_config["defer_build"] = True
        try:
            from app.web.assistants.server import serve
        finally:
            del BaseModel.model_config["defer_build"]
    return serve
