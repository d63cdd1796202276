"""What every request passes through. Plain ASGI, since a ruling takes less time than a task switch or two."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.contract.limits import MAX_BODY_BYTES, MAX_URL_QUERY_BYTES
from app.web.failures import failure
from app.wording.grammar import say
from app.wording.language import negotiate, use_language

LANGUAGE_COOKIE = "lang"

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_SAFETY_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_VARIES_BY_LANGUAGE = (b"vary", b"Accept-Language, Cookie")


class Middleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self.serve if scope["type"] == "http" else self.app)(scope, receive, send)

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        raise NotImplementedError


class AnswerHead(Middleware):
    """HEAD is GET without the body."""

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_no_body(message: Message) -> None:
            await send({**message, "body": b""} if message["type"] == "http.response.body" else message)

        if scope["method"] == "HEAD":
            await self.app({**scope, "method": "GET"}, receive, send_no_body)
        else:
            await self.app(scope, receive, send)


class Guard(Middleware):
    """Sets the reader's language and the safety headers, and refuses what is too large before reading it."""

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        is_static = scope["path"].startswith("/static/")

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [*message.get("headers", ()), *_SAFETY_HEADERS]
                message["headers"] = headers if is_static else [*headers, _VARIES_BY_LANGUAGE]
            await send(message)

        with use_language(_language_of(request)):
            await (_oversize(request) or self.app)(scope, receive, send_safely)


def _language_of(request: Request) -> str:
    asked = request.query_params.get("lang") if b"lang=" in request.scope["query_string"] else None
    return negotiate(request.headers.get("accept-language"), asked, request.cookies.get(LANGUAGE_COOKIE))


def _oversize(request: Request) -> Response | None:
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length[:20]) > MAX_BODY_BYTES:
        status, limit = 413, MAX_BODY_BYTES
    elif len(request.scope["query_string"]) + len(request.scope["path"]) > MAX_URL_QUERY_BYTES:
        status, limit = 414, MAX_URL_QUERY_BYTES
    else:
        return None
    return failure(request, status, say("That is too large. Send at most %(size)s kB.", size=limit // 1024))
