"""`/mcp`. The SDK is large, so a worker loads it only when an assistant first calls."""

from importlib import import_module

from anyio import to_thread
from starlette.types import Receive, Scope, Send


class Endpoint:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # On a thread, so that rulings go on meanwhile.
        server = await to_thread.run_sync(import_module, "app.web.assistants.server")
        await server.serve(scope, receive, send)
