"""The tools behind the official SDK. No session is kept, so any worker can take any call."""

from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from anyio import CapacityLimiter, to_thread
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from app.contract.errors import echo, not_among
from app.contract.tidy import read_as
from app.engine.situation import ImpossibleSituation
from app.store.database import StoreUnavailable
from app.web.assistants.tools import INSTRUCTIONS, TOOLS, Tool

# As for large boards on the API: a queue of calls leaves the pages their threads.
_CALLS = CapacityLimiter(2)
_READ_ONLY = types.ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    request = Request(scope)

    async def call_tool(
        _context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        return await to_thread.run_sync(_result, request, call.name, call.arguments or {}, limiter=_CALLS)

    server = Server(
        "judgecall",
        version=_version(),
        instructions=INSTRUCTIONS,
        on_list_tools=_list_tools,
        on_call_tool=call_tool,
    )
    # Every origin may call, as on the API: the tools read only what is public, and take no credentials.
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    async with manager.run():
        await manager.handle_request(scope, receive, send)


@cache
def _version() -> str:
    return version("judgecall")


async def _list_tools(_context: ServerRequestContext[Any], _page: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[_described(name, tool) for name, tool in TOOLS.items()])


@cache
def _described(name: str, tool: type[Tool]) -> types.Tool:
    definitions = msgspec.json.schema(tool)["$defs"]
    schema = definitions.pop(tool.__name__)
    del schema["title"]
    return types.Tool(
        name=name,
        description=schema.pop("description"),
        input_schema={**schema, "$defs": definitions} if definitions else schema,
        annotations=_READ_ONLY,
    )


def _result(request: Request, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    """A refusal is a result and no protocol error, so that the assistant reads it and can try again."""
    try:
        if name not in TOOLS:
            raise not_among("name", f"No tool is called {echo(name)}.", name, TOOLS)
        text = msgspec.json.encode(read_as(TOOLS[name], arguments, "arguments").run(request)).decode()
    except ImpossibleSituation as refusal:
        return _refusal(f"{refusal.field}: {refusal.problem}")
    except StoreUnavailable as outage:
        return _refusal(f"{outage} The tools other than search_notes still work.")
    content = types.TextContent(type="text", text=text)
    return types.CallToolResult(content=[content], structured_content=msgspec.json.decode(text))


def _refusal(text: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=True)
