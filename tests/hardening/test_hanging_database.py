"""A PostgreSQL that keeps its connections open and says nothing is an outage like any other."""

import select
import socket
import threading
from contextlib import suppress

import pytest
from sqlalchemy import make_url, text

from app.store.database import Database, StoreUnavailable
from tests.support.databases import POSTGRES_URL

pytestmark = pytest.mark.skipif(not POSTGRES_URL, reason="JUDGECALL_TEST_POSTGRES_URL is not set.")


class Relay:
    """Stands before the test server, and passes nothing on while it is frozen."""

    def __init__(self):
        self.server = make_url(POSTGRES_URL)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = self.server.set(host="127.0.0.1", port=self.listener.getsockname()[1])
        self.frozen, self.closing, self.partners = False, False, {}
        self.thread = threading.Thread(target=self.run, daemon=True)
        self.thread.start()

    def run(self):
        while not self.closing:
            for end in select.select([self.listener, *self.partners], [], [], 0.02)[0]:
                if end is self.listener:
                    near = self.listener.accept()[0]
                    far = socket.create_connection((self.server.host, self.server.port or 5432))
                    self.partners |= {near: far, far: near}
                elif end in self.partners:
                    self.pass_on(end)

    def pass_on(self, end):
        with suppress(OSError):
            if data := end.recv(65536):
                return None if self.frozen else self.partners[end].sendall(data)
        self.partners.pop(self.partners[end]).close()
        return self.partners.pop(end).close()

    def close(self):
        self.closing = True
        self.thread.join()
        for end in (self.listener, *self.partners):
            end.close()


@pytest.fixture
def relayed(monkeypatch):
    monkeypatch.setattr("app.store.database.CONNECT_SECONDS", 1)
    monkeypatch.setattr("app.store.database.ANSWER_SECONDS", 1)
    monkeypatch.setattr("app.store.database.RETRY_SECONDS", 0)
    relay = Relay()
    database = Database(relay.url.render_as_string(hide_password=False))
    yield relay, database
    database.close()
    relay.close()


def ask(database):
    with database.session() as session:
        return session.connection().scalar(text("SELECT 7"))


def test_a_hang_in_the_middle_of_a_transaction(relayed):
    relay, database = relayed
    with pytest.raises(StoreUnavailable, match="cannot be reached"), database.writing() as session:
        session.connection().execute(text("SELECT 1"))
        relay.frozen = True
        session.connection().execute(text("SELECT 2"))
    relay.frozen = False
    assert ask(database) == 7


def test_a_hang_while_the_connections_are_idle(relayed):
    relay, database = relayed
    assert ask(database) == 7
    relay.frozen = True
    with pytest.raises(StoreUnavailable, match="cannot be reached"):
        ask(database)
    relay.frozen = False
    assert ask(database) == 7


def test_waiting_long_for_a_lock_is_no_hang(relayed):
    _, database = relayed
    outcomes = []

    def wait_for_it():
        with database.lock("a long job") as held:
            outcomes.append(held)

    waiter = threading.Thread(target=wait_for_it)
    with database.lock("a long job"):
        waiter.start()
        waiter.join(1.5)
        assert outcomes == []
    waiter.join()
    assert outcomes == [True]
