"""A full disk or an unreachable database: writing says so, and rulings go on."""

import secrets
import socket

import pytest
from sqlalchemy import event

from tests.support.databases import POSTGRES_URL, postgres_admin
from tests.support.judges import Visitor
from tests.support.web import make_client

SITUATION = {"cards": [{"id": "a", "card": "Book of Moon", "seat": "1", "zone": "hand"}]}


def assert_rulings_work(visitor):
    assert visitor.post("/api/v1/judge", json=SITUATION).json()["now"]["cards"][0]["id"] == "a"
    assert [visitor.get(path).status_code for path in ("/cards/14087893", "/rules/ds.closed")] == [200, 200]


def test_a_full_disk(app, judge):
    kept, engine = judge.post_note().json(), app.state.database.engine

    def no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.

    event.listen(engine, "checkout", no_more_pages)
    long_text = "Hard-won text. " * 1000
    reply, page = judge.post_note(body=long_text), judge.submit("/notes/new", title="T", body=long_text)
    assert (reply.status_code, page.status_code) == (503, 503)
    assert "disk is full" in reply.json()["detail"] and "retry-after" in reply.headers
    assert "disk is full" in page.text and long_text in page.text
    assert_rulings_work(judge)
    assert judge.get("/api/v1/notes").json()["notes"] == [kept]

    event.remove(engine, "checkout", no_more_pages)
    engine.dispose()
    assert judge.post_note(body=long_text).status_code == 201


def test_a_database_that_is_unreachable_from_the_start(tmp_path):
    pytest.importorskip("psycopg")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with make_client(
            tmp_path, database_url=f"postgres://u:p@127.0.0.1:{closed.getsockname()[1]}/x"
        ) as client:
            assert_rulings_work(client)
            for reply in (
                client.get("/api/v1/notes"),
                client.get("/notes"),
                client.post("/api/v1/rulings", json=SITUATION),
                client.post("/api/v1/notes", json={"title": "T"}, headers={"Authorization": "Bearer jc_x"}),
            ):
                assert (reply.status_code, "cannot be reached" in reply.text) == (503, True)
            assert "Notes cannot be loaded" in client.get("/cards/14087893").text


@pytest.fixture
def own_postgres():
    if not POSTGRES_URL:
        pytest.skip("JUDGECALL_TEST_POSTGRES_URL is not set.")
    name = f"outage_{secrets.token_hex(4)}"
    with postgres_admin() as admin:

        def set_reachable(reachable):
            admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {reachable}")
            admin.exec_driver_sql(
                f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
            )

        admin.exec_driver_sql(f"CREATE DATABASE {name}")
        yield admin.engine.url.set(database=name).render_as_string(hide_password=False), set_reachable
        admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def test_postgresql_going_away_and_coming_back(tmp_path, own_postgres, monkeypatch):
    monkeypatch.setattr("app.store.database.RETRY_SECONDS", 0)
    url, set_reachable = own_postgres
    with make_client(tmp_path, database_url=url) as client:
        judge = Visitor(client.app, "Ana")
        set_reachable(False)
        page = judge.submit("/notes/new", title="T", body="Hard-won text")
        assert (judge.post_note().status_code, page.status_code, "Hard-won text" in page.text) == (
            503,
            503,
            True,
        )
        assert_rulings_work(judge)
        set_reachable(True)
        assert judge.post_note().status_code == 201
