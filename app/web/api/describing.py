"""Replies encoded by msgspec, and their place in the OpenAPI document."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.responses import Response

_REFERENCE = "#/components/schemas/{name}"
_MEANINGS = {
    400: "The request is malformed.",
    401: "The token is missing or not valid.",
    403: "This judge may not do that.",
    404: "There is no such thing.",
    413: "The body is too large.",
    414: "The address is too long.",
    422: "The input cannot be used. The message names the field and the mend.",
    429: "Too many requests from this address. See Retry-After.",
    503: "The database is away or full. See Retry-After.",
}


class Problem(msgspec.Struct):
    """Why a request was refused, and what to change."""

    detail: str
    field: str | None = None
    suggestions: list[str] = []


_described: dict[type, None] = {Problem: None}


def json_reply(value: object, status_code: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), status_code, headers, "application/json")


def documented(
    *,
    reply: type,
    body: type | None = None,
    errors: Iterable[int] = (),
    status_code: int = 200,
    example: object = None,
) -> dict[str, Any]:
    """A route decorator's arguments, for a route whose body and reply are msgspec Structs."""
    responses: dict[int, Any] = {status_code: {"description": "The answer.", "content": _content(reply)}}
    for status in (*errors, *((413, 422) if body else ())):
        responses[status] = _refusal(status)
    extra = {"requestBody": {"required": True, "content": _content(body, example)}} if body else None
    return {
        "status_code": status_code,
        "response_class": Response,
        "responses": responses,
        "openapi_extra": extra,
    }


def _refusal(status: int) -> dict[str, Any]:
    return {"description": _MEANINGS.get(status, "Refused."), "content": _content(Problem)}


def _content(shape: type, example: object = None) -> dict[str, Any]:
    _described[shape] = None
    # Two types may share a name, so references are filled in once all the types are known.
    schema = {"schema": {"x-type": list(_described).index(shape)}}
    return {"application/json": {**schema, "example": example} if example else schema}


def openapi_document(app: FastAPI) -> dict[str, Any]:
    if app.openapi_schema is None:
        document = get_openapi(
            title=app.title, version=app.version, description=app.description, routes=app.routes
        )
        paths = {
            path: item for path, item in document["paths"].items() if path.startswith(("/api/", "/healthz"))
        }
        for operation in (operation for item in paths.values() for operation in item.values()):
            if "422" in operation["responses"]:
                operation["responses"].update({"414": _refusal(414), "422": _refusal(422)})
        references, schemas = msgspec.json.schema_components(list(_described), ref_template=_REFERENCE)
        components = document.setdefault("components", {})
        known = {**components.get("schemas", {}), **schemas}
        document["paths"] = _resolved(paths, references)
        components["schemas"] = _in_use(known, document["paths"])
        app.openapi_schema = document
    return app.openapi_schema


def _resolved(node: Any, references: tuple[dict[str, Any], ...]) -> Any:
    if not isinstance(node, dict):
        return node
    if "x-type" in node:
        return references[int(node["x-type"])]
    return {name: _resolved(value, references) for name, value in node.items()}


def _in_use(schemas: dict[str, Any], paths: dict[str, Any]) -> dict[str, Any]:
    """Without the schemas that only pages' forms refer to."""
    used: dict[str, Any] = {}
    while True:
        text = msgspec.json.encode([paths, used]).decode()
        found = {
            name: schemas[name] for name in sorted(schemas) if f'{_REFERENCE.format(name=name)}"' in text
        }
        if len(found) == len(used):
            return found
        used = found
