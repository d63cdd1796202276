"""What a public server needs: turns for costly requests, readiness and metrics."""

import asyncio
import json
import mimetypes
import random

import httpx2
import pytest
from starlette.responses import Response

from app.contract.state import encode_state
from app.store import limits
from app.store.database import StoreUnavailable
from app.store.rulings import save_ruling
from app.web import costly
from app.web.workload import PAGE_THREADS
from tests.support.web import make_client


def hand_of(count):
    return {"cards": [{"id": f"c{n}", "card": 14087893, "seat": "1", "zone": "hand"} for n in range(count)]}


@pytest.fixture
def client(tmp_path):
    with make_client(tmp_path) as made:
        yield made


def crowd(client, method, url, count=8, **request):
    """How many such requests get in at once, and their statuses. A small page is answered meanwhile."""

    async def run():
        inside, opened = [], asyncio.Event()

        async def site(scope, receive, send):
            if scope["path"] != "/rules":
                inside.append(scope)
                await opened.wait()
            await Response()(scope, receive, send)

        turns = costly.TakeTurns(site)
        transport = httpx2.ASGITransport(lambda scope, *ends: turns({**scope, "app": client.app}, *ends))
        async with httpx2.AsyncClient(transport=transport, base_url="http://test") as visitor:
            waiting = [asyncio.create_task(visitor.request(method, url, **request)) for _ in range(count)]
            while not inside:
                await asyncio.sleep(0.01)
            await asyncio.sleep(0.05)
            assert (await visitor.get("/rules")).status_code == 200
            at_once = len(inside)
            opened.set()
            return at_once, sorted(reply.status_code for reply in await asyncio.gather(*waiting))

    return client.portal.call(run)


def test_large_boards_go_one_at_a_time_however_they_come(client):
    board, padding = hand_of(300), random.Random(1).randbytes(20_000).hex()
    link = save_ruling(
        client.app.state.database, situation={}, ruling={"a": padding}, card_names={}, versions={}
    )
    for method, url, request in [
        ("GET", "/ruling", {"params": {"s": encode_state(board)}}),
        ("POST", "/share", {"data": {"s": encode_state(board)}}),
        ("POST", "/api/v1/judge", {"content": json.dumps(board)}),
        ("POST", "/api/v1/rulings", {"content": json.dumps(hand_of(150))}),
        ("GET", f"/r/{link.id}/preview.png", {}),
    ]:
        assert crowd(client, method, url, **request) == (1, [200] * 8), url


def test_a_button_on_a_long_discord_message_does_not_wait_behind_large_boards(client):
    assert crowd(client, "POST", "/discord", content=b" " * 20_000)[0] == 8


def test_small_boards_leave_half_of_the_threads_to_other_pages(client):
    assert crowd(client, "GET", "/board", params={"s": encode_state(hand_of(3))})[0] == PAGE_THREADS // 2


def test_the_queue_for_large_boards_has_an_end(client, monkeypatch):
    monkeypatch.setattr(costly, "MOST_WAITING", 2)
    assert crowd(client, "POST", "/api/v1/judge", 4, json=hand_of(300))[1] == [200, 200, 200, 503]


def test_counter_names_cannot_fill_the_database(client):
    board, chance = hand_of(300), random.Random(1)
    for card in board["cards"]:
        card["counters"] = {chance.randbytes(20).hex(): 1 for _ in range(8)}
    assert client.post("/api/v1/rulings", json=board).status_code == 422
    assert client.post("/api/v1/rulings", json=hand_of(300)).status_code == 200


def test_clients_behind_one_address_have_their_own_allowance_of_links(client, monkeypatch):
    monkeypatch.setattr(limits, "NEW_LINKS_BY_CLIENT", limits.Limit("client", 1, 600))
    replies = [
        client.post("/api/v1/rulings", json=hand_of(count), headers={"User-Agent": agent})
        for count, agent in enumerate(["script", "script", "phone"], 1)
    ]
    assert [reply.status_code for reply in replies] == [200, 429, 200]


def test_readiness_needs_the_database_and_the_catalog(client, monkeypatch):
    def away():
        raise StoreUnavailable("The database cannot be reached.")

    assert client.get("/readyz").json() == {"status": "ready", "database": True, "catalog": True}
    monkeypatch.setattr(client.app.state.catalog, "_wants_cards", True)
    monkeypatch.setattr(client.app.state.catalog, "_needs_import", lambda _generation: False)
    monkeypatch.setattr(client.app.state.database, "check", away)
    reply = client.get("/readyz")
    assert (reply.status_code, reply.json()) == (
        503,
        {"status": "not ready", "database": False, "catalog": False},
    )
    assert client.get("/healthz").status_code == 200


def test_metrics_are_off_unless_asked_for_and_hold_no_address(client, tmp_path):
    assert client.get("/metrics").status_code == 404
    with make_client(tmp_path, metrics=True) as measured:
        for path in ("/healthz", "/healthz", "/join/secret", "/secret"):
            measured.get(path)
        report = measured.get("/metrics").text
    assert 'judgecall_requests_total{method="GET",route="health",status="200"} 2.0' in report
    assert "judgecall_cards " in report and "secret" not in report


def test_scripts_have_their_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with make_client(tmp_path) as client:
        assert client.get("/static/site.js").headers["content-type"].startswith("text/javascript")
