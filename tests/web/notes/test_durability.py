"""A real server with two workers, written to by 20 judges at once, and killed."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx2

from app.store.accounts.credentials import new_token
from app.store.accounts.judges import ensure_judge
from app.store.database import Database
from app.store.notes.finding import search_notes
from app.store.notes.records import all_histories
from tests.support.databases import url_of

WRITERS = 20
NOTES_BEFORE_THE_KILL = 200


@contextmanager
def server(database, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"DATABASE_URL": url_of(database), "CARDS": "starter", "CACHE_DIR": str(folder)}
    environment = os.environ | {f"JUDGECALL_{name}": value for name, value in settings.items()}
    command = [
        sys.executable,
        "-c",
        "from app.cli.main import main; main()",
        "serve",
        "--workers=2",
        f"--port={port}",
    ]
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )

    def kill():
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    try:
        deadline = time.monotonic() + 180
        while log.read_text().count("Application startup complete") < 2:
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        assert f"http://127.0.0.1:{port}/join/" in log.read_text()
        yield f"http://127.0.0.1:{port}", kill
    finally:
        kill()
        process.wait()


def test_no_acknowledged_note_is_lost_to_many_writers_or_to_a_kill(database, tmp_path):
    headers = {"Authorization": f"Bearer {new_token(database, ensure_judge(database, 'Ana'))}"}
    acknowledged, enough = {}, threading.Event()

    def write_until_killed(writer):
        with suppress(httpx2.TransportError):
            for number in range(10_000):
                title = f"Writer {writer} note {number}"
                reply = client.post("/api/v1/notes", json={"title": title, "cards": ["Book of Moon"]})
                assert reply.status_code == 201, reply.text
                acknowledged[reply.json()["id"]] = title
                if len(acknowledged) >= NOTES_BEFORE_THE_KILL:
                    enough.set()

    with (
        server(database, tmp_path) as (url, kill),
        httpx2.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client,
        ThreadPoolExecutor(WRITERS) as pool,
    ):
        writers = [pool.submit(write_until_killed, writer) for writer in range(WRITERS)]
        enough.wait(120)
        kill()
        for writer in writers:
            writer.result()

    database.close()
    reopened = Database(url_of(database))
    with reopened.snapshot() as session:
        stored = {each.id: each.note.content.title for each in all_histories(session.connection())}
    assert len(acknowledged) >= NOTES_BEFORE_THE_KILL
    assert acknowledged.items() <= stored.items()
    assert {note.id for note in search_notes(reopened, words="writer", size=10_000).notes} == set(stored)
    reopened.close()
