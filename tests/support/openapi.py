"""The routes of the OpenAPI document, and what a reply is checked for."""

from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
ROUTES = [
    ("POST", "/api/v1/judge"),
    ("GET", "/api/v1/cards"),
    ("GET", "/api/v1/cards/{card}"),
    ("POST", "/api/v1/rulings"),
    ("GET", "/api/v1/rulings/{id}"),
    ("POST", "/api/v1/tag/decks"),
    ("GET", "/api/v1/ask"),
    ("POST", "/api/v1/notes"),
    ("GET", "/api/v1/notes"),
    ("GET", "/healthz"),
]
