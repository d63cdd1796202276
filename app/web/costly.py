"""Requests that carry a board take turns, so that however many come, other pages keep their threads."""

from contextlib import AsyncExitStack, suppress
from enum import Enum, auto
from urllib.parse import parse_qs

import msgspec
from anyio import Semaphore, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.contract.state import decode_state
from app.engine.situation import ImpossibleSituation
from app.store.database import StoreUnavailable
from app.store.rulings import id_in_link, stored_size
from app.web.dependencies import database_of
from app.web.failures import failure
from app.web.middleware import Middleware
from app.web.workload import PAGE_THREADS, QUICK_BYTES
from app.wording.language import _

MOST_WAITING = 64
_RETRY_SECONDS = "5"
# Of JSON, and of a stored ruling once packed: each about sixty cards.
_LARGE_STATE_BYTES = 5 * 1024
_LARGE_LINK_BYTES = 8 * 1024
_LINKS = ("/r/", "/api/v1/rulings/")
# A long note or password is no reason to wait behind boards. Nor is a long Discord message, which a
# pressed button sends back whole and which must be answered in 3 seconds.
_NEVER_COSTLY = ("/static/", "/notes", "/api/v1/notes", "/sign-in", "/account", "/join/", "/discord")


class Cost(Enum):
    SLIGHT = auto()
    BOARD = auto()  # even a small one may take every step that a ruling is allowed
    LARGE = auto()


class TakeTurns(Middleware):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(app)
        self._shares = {Cost.BOARD: Semaphore(PAGE_THREADS // 2, fast_acquire=True), Cost.LARGE: Semaphore(1)}

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if _is_plainly_slight(request):
            await self.app(scope, receive, send)
            return
        try:
            body = await request.body()  # First, so that a slow sender holds no place.
        except ClientDisconnect:
            return
        cost, receive = await _cost_of(request, body), _replaying(body, receive)
        if cost is Cost.SLIGHT:
            await self.app(scope, receive, send)
        elif cost is Cost.LARGE and self._shares[cost].statistics().tasks_waiting >= MOST_WAITING:
            message = _("The server is busy with large boards. Try again in a moment.")
            await failure(request, 503, message, headers={"Retry-After": _RETRY_SECONDS})(
                scope, receive, send
            )
        else:
            await self._in_turn(self._shares[cost], scope, receive, send)

    async def _in_turn(self, share: Semaphore, scope: Scope, receive: Receive, send: Send) -> None:
        async with AsyncExitStack() as turn:
            await turn.enter_async_context(share)

            async def send_out_of_turn(message: Message) -> None:
                await turn.aclose()  # The work is done, and a slow reader holds no place either.
                await send(message)

            await self.app(scope, receive, send_out_of_turn)


def _is_plainly_slight(request: Request) -> bool:
    """Without reading it. The API's small boards find their own way to a thread if they need one."""
    path = request.scope["path"]
    if request.method == "GET":
        return not path.startswith(_LINKS) and b"s=" not in request.scope["query_string"]
    if path == "/api/v1/judge":
        length = request.headers.get("content-length", "")
        return length.isdecimal() and int(length[:20]) <= QUICK_BYTES
    return bool(path.startswith(_NEVER_COSTLY))


async def _cost_of(request: Request, body: bytes) -> Cost:
    path = request.scope["path"]
    if len(body) > QUICK_BYTES:
        return Cost.LARGE
    if path.startswith(_LINKS):
        return await to_thread.run_sync(_cost_of_link, request)
    if path == "/api/v1/rulings":
        return Cost.LARGE if len(body) > _LARGE_STATE_BYTES else Cost.BOARD
    states = [*request.query_params.getlist("s")[-1:], *parse_qs(body.decode("latin-1")).get("s", [])[-1:]]
    if not states:
        return Cost.SLIGHT
    return Cost.LARGE if any(map(_is_large_state, states)) else Cost.BOARD


def _is_large_state(state: str) -> bool:
    try:
        return len(msgspec.json.encode(decode_state(state))) > _LARGE_STATE_BYTES
    except (ImpossibleSituation, RecursionError):
        return False  # The page will say what is wrong with it.


def _cost_of_link(request: Request) -> Cost:
    with suppress(StoreUnavailable):
        if (stored_size(database_of(request), id_in_link(request.scope["path"])) or 0) > _LARGE_LINK_BYTES:
            return Cost.LARGE
    return Cost.BOARD


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
