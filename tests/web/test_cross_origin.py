import pytest

ORIGIN = {"Origin": "https://forum.example"}
ALLOWED = "access-control-allow-origin"


@pytest.mark.parametrize(
    ("method", "path", "is_open"),
    [
        ("GET", "/api/v1/cards?q=honest", True),
        ("GET", "/api/v1/cards/no-such-card", True),
        ("GET", "/api/v1/ask?q=honest", True),
        ("GET", "/api/v1/official?card=Honest", True),
        ("GET", "/api/v1/notes", True),
        ("GET", "/openapi.json", True),
        ("POST", "/api/v1/judge", True),
        ("POST", "/api/v1/tag/decks", True),
        ("POST", "/mcp", True),
        ("POST", "/api/v1/notes", False),
        ("POST", "/api/v1/rulings", False),
        ("GET", "/sign-in", False),
    ],
)
def test_only_public_routes_that_store_nothing_are_open(client, method, path, is_open):
    asking = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": "content-type"}
    preflight = client.options(path, headers=ORIGIN | asking)
    assert preflight.is_success is is_open
    for response in (preflight, client.request(method, path, headers=ORIGIN)):
        assert response.headers.get(ALLOWED) == ("*" if is_open else None)
        assert "access-control-allow-credentials" not in response.headers


def test_a_cache_cannot_give_another_site_a_reply_without_the_header(client):
    headers = client.get("/api/v1/cards?q=honest").headers
    assert ALLOWED in headers or "Origin" in headers["vary"]
