import re

import pytest

from app.contract.limits import MAX_BODY_BYTES
from tests.support.web import words_on


def test_health(client):
    health = client.get("/healthz").json()
    assert health["status"] == "ok"
    assert health["cards"] >= 250


@pytest.mark.parametrize("path", ["/", "/healthz", "/cards/68601507", "/static/site.css", "/nowhere"])
def test_head_is_get_without_the_body(client, path):
    head, get = client.head(path), client.get(path)
    assert (head.status_code, head.content) == (get.status_code, b"")
    assert head.headers["content-type"] == get.headers["content-type"]


@pytest.mark.parametrize("path", ["/", "/healthz", "/nowhere"])
def test_the_content_policy_is_strict(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert not re.search(r"unsafe|\*|http|data:", policy)


def test_replies_are_compressed(client):
    assert client.get("/").headers["content-encoding"] == "gzip"
    assert "content-encoding" not in client.get("/", headers={"Accept-Encoding": "identity"}).headers


def test_only_a_current_static_address_is_kept_for_good(client):
    address = re.search(r"/static/site\.css\?v=\w+", client.get("/").text)[0]
    assert "immutable" in client.get(address).headers["cache-control"]
    assert "immutable" not in client.get("/static/site.css?v=old").headers["cache-control"]


@pytest.mark.parametrize("path", ["/cards/68601507", "/api/v1/cards/68601507", "/static/site.css"])
def test_an_unchanged_reply_is_not_sent_again(client, path):
    held = {"If-None-Match": client.get(path).headers["etag"]}
    assert client.get(path, headers=held).status_code == 304


def test_another_language_is_another_page(client):
    english = client.get("/cards/68601507")
    korean = client.get(
        "/cards/68601507", headers={"If-None-Match": english.headers["etag"], "Accept-Language": "ko"}
    )
    assert (korean.status_code, korean.headers["content-language"]) == (200, "ko")
    assert "Accept-Language" in korean.headers["vary"]


def test_too_much_is_refused_with_the_limit(client):
    large = client.post("/api/v1/judge", content=b" " * (MAX_BODY_BYTES + 1))
    assert (large.status_code, large.json()["detail"]) == (413, "That is too large. Send at most 2048 kB.")
    assert client.post("/api/v1/judge", content=iter([b" " * MAX_BODY_BYTES, b" "])).status_code == 413
    assert client.get("/", params={"q": "a" * 20_000}).status_code == 414


def test_a_refusal_is_json_for_programs_and_a_page_for_people(client):
    assert "nothing at this address" in client.get("/api/v1/nowhere").json()["detail"]
    page = client.get("/nowhere")
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert client.get("/api/v1/judge").status_code == 405


def test_a_page_explains_a_bad_link_in_plain_words_and_keeps_the_cause(client):
    shown = words_on(client.get("/?q=honest&rules=goat"))
    assert "Part of this link cannot be read." in shown
    assert "rules: " in shown
    assert "cannot be read" not in words_on(client.get("/ruling?s=1cut"))
