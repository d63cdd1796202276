import re

import pytest
import schemathesis

from tests.support.openapi import ROUTES
from tests.support.situations import crane, replay, tag_duel, trap_set_this_turn
from tests.support.web import words_on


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
