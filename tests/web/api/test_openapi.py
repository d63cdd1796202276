import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.situations import crane, replay, tag_duel, trap_set_this_turn
from tests.support.web import words_on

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


@pytest.fixture(scope="module")
def schema(client):
    return schemathesis.openapi.from_dict(client.get("/openapi.json").json())


def test_the_document_is_valid_and_holds_only_the_api(client, schema):
    schema.validate()
    reply = client.get("/openapi.json")
    assert all(path.startswith(("/api/v1/", "/healthz")) for path in reply.json()["paths"])
    assert set(re.findall(r"#/components/schemas/([^\"]+)", reply.text)) == set(
        reply.json()["components"]["schemas"]
    )


def test_the_docs_page_lists_every_route_and_loads_nothing_from_elsewhere(client):
    page = client.get("/docs")
    assert all(f"{method} {path}" in words_on(page) for method, path in ROUTES)
    assert not re.search(r'(src|href)="(https?:)?//', page.text)


@pytest.mark.parametrize("situation", [crane(), replay(), tag_duel(), trap_set_this_turn()])
def test_real_rulings_fit_the_document(client, schema, situation):
    reply = client.post("/api/v1/judge", json=situation)
    assert reply.status_code == 200
    schema["/api/v1/judge"]["POST"].validate_response(reply)


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_generated_requests_get_documented_replies(client, schema, method, path):
    @settings(
        max_examples=12,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def send(data):
        case = data.draw(schema[path][method].as_strategy())
        body = {"json": case.body} if method == "POST" else {}
        reply = client.request(method, case.formatted_path, params=case.query, **body)
        case.validate_response(reply, checks=CHECKS)

    send()
