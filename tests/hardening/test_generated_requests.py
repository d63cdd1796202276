"""Schemathesis sends what our OpenAPI document allows, and what it forbids, to every route."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.support.fuzzing import ROUNDS, SEED
from tests.support.judges import Visitor
from tests.support.openapi import CHECKS, ROUTES


@pytest.fixture(scope="module")
def schema(client):
    return schemathesis.openapi.from_dict(client.get("/openapi.json").json())


@pytest.fixture(scope="module")
def bearer(client):
    return Visitor(client.app, "Generated").bearer


# A route that takes any text, or nothing, cannot be sent anything forbidden.
@pytest.mark.parametrize(
    ("method", "path", "mode"),
    [(*route, GenerationMode.POSITIVE) for route in ROUTES]
    + [(*route, GenerationMode.NEGATIVE) for route in ROUTES if not route[1].endswith(("{id}", "/healthz"))],
)
def test_generated_requests_get_documented_replies(client, schema, bearer, method, path, mode):
    @seed(SEED)
    @settings(
        max_examples=6 * ROUNDS,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def send(data):
        case = data.draw(schema[path][method].as_strategy(generation_mode=mode))
        body = {"content" if isinstance(case.body, bytes) else "json": case.body} if method == "POST" else {}
        reply = client.request(method, case.formatted_path, params=case.query, headers=bearer, **body)
        case.validate_response(reply, checks=CHECKS)

    send()
