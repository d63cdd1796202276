"""Every refusal and failure as JSON under /api/, and as a page elsewhere."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from app.contract.errors import BadInput, PlainRefusal
from app.engine.situation import ImpossibleSituation
from app.store.database import StoreUnavailable
from app.store.limits import TooManyAttempts
from app.store.refusals import Forbidden, Invalid, Missing, Refusal
from app.web.api.describing import Problem, json_reply
from app.web.rendering import render
from app.wording.language import N_, _

_RETRY_SECONDS = 10
_REFUSAL_STATUS: dict[type[Refusal], int] = {Invalid: 422, Missing: 404, Forbidden: 403}
_PLAINER = {
    "Not Found": N_("There is nothing at this address. Check the link, or ask from the start page."),
    "Method Not Allowed": N_("This address does not take that kind of request."),
}


def failure(
    request: Request,
    status: int,
    message: str,
    *,
    field: str | None = None,
    suggestions: Sequence[str] = (),
    headers: Mapping[str, str] | None = None,
    plainly: str | None = None,
) -> Response:
    """`plainly` is for a page, where `message` is in English or speaks of the JSON's fields."""
    headers = {"Cache-Control": "no-store", **(headers or {})}
    detail = f"{field}: {message}" if field else message
    if request.scope["path"].startswith(("/api/", "/healthz")):
        return json_reply(Problem(detail, field, list(suggestions)), status, headers)
    context = {"status": status, "message": plainly or message, "detail": plainly and detail}
    return render(request, "error.html", context, status, headers)


def store_is_down() -> str:
    return _("Notes and links cannot be read or saved just now. Rulings still work.")


def _bad_address() -> str:
    return _("Part of this link cannot be read. Check that all of it was copied, or ask again.")


async def _impossible(request: Request, error: ImpossibleSituation) -> Response:
    suggestions = error.suggestions if isinstance(error, BadInput) else []
    plainly = None if isinstance(error, PlainRefusal) else _bad_address()
    return failure(request, 422, error.problem, field=error.field, suggestions=suggestions, plainly=plainly)


async def _invalid_parameter(request: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    field = ".".join(map(str, fault["loc"][1:] or fault["loc"]))
    return failure(request, 422, f"{fault['msg']}.", field=field, plainly=_bad_address())


async def _http_error(request: Request, error: HTTPException) -> Response:
    message = _(_PLAINER[error.detail]) if str(error.detail) in _PLAINER else str(error.detail)
    return failure(request, error.status_code, message, headers=error.headers)


async def _refused(request: Request, error: Refusal) -> Response:
    if isinstance(error, TooManyAttempts):
        return failure(request, 429, str(error), headers={"Retry-After": str(error.retry_after)})
    status = next((code for kind, code in _REFUSAL_STATUS.items() if isinstance(error, kind)), 409)
    return failure(request, status, str(error))


async def _unavailable(request: Request, error: StoreUnavailable) -> Response:
    return failure(
        request, 503, str(error), headers={"Retry-After": str(_RETRY_SECONDS)}, plainly=store_is_down()
    )


async def _hung_up(_request: Request, _error: ClientDisconnect) -> Response:
    return Response(status_code=400)


async def _crashed(request: Request, _error: Exception) -> Response:
    return failure(
        request, 500, _("Something went wrong on our side, so there is no answer. Please report it.")
    )


def install_failure_handlers(app: FastAPI) -> None:
    handlers: dict[type[Exception], Any] = {
        ImpossibleSituation: _impossible,
        RequestValidationError: _invalid_parameter,
        HTTPException: _http_error,
        Refusal: _refused,
        StoreUnavailable: _unavailable,
        ClientDisconnect: _hung_up,
        Exception: _crashed,
    }
    for kind, handler in handlers.items():
        app.add_exception_handler(kind, handler)
