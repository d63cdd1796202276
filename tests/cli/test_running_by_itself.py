import os
import re
import socket
import subprocess
import sys
import time
from datetime import date

import httpx2
import pytest
from sqlalchemy import update

from app.cli.upkeep import Upkeep
from app.store.catalog.generations import stored_records
from app.store.catalog.importing import import_cards
from app.store.catalog.tables import GenerationRow
from app.store.exchange.backup import check_backup
from tests.support.card_files import entry, write_cards
from tests.support.databases import migrated_database, url_of
from tests.support.notes import write_note
from tests.support.web import make_settings

JUDGECALL = [sys.executable, "-m", "app.cli"]


@pytest.fixture
def database(tmp_path):
    with migrated_database("sqlite", tmp_path) as made:
        yield made


def test_a_backup_is_saved_once_a_day_and_only_the_oldest_of_ours_go(database, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    for name in ("judgecall-2020-01-01.jsonl.gz", "judgecall-2020-01-02.jsonl.gz", "mine.jsonl.gz"):
        (folder / name).touch()
    upkeep = Upkeep(make_settings(tmp_path, database_url=url_of(database), backup_dir=folder, backups_kept=2))
    upkeep.do_what_is_due()
    assert len(list(folder.iterdir())) == 3  # An empty database pushes nothing out.
    write_note(database)
    upkeep.do_what_is_due()
    older, today, mine = sorted(folder.iterdir())
    assert (older.name, mine.name) == ("judgecall-2020-01-02.jsonl.gz", "mine.jsonl.gz")
    saved = today.read_bytes()
    with today.open("rb") as file:
        check_backup(file)
    write_note(database, "Later")
    upkeep.do_what_is_due()
    assert today.read_bytes() == saved


def test_cards_are_fetched_once_they_are_a_day_old_and_none_is_removed(database, tmp_path):
    import_cards(database, write_cards(tmp_path / "cards.json", [entry("Fog", 100020)]))
    source = write_cards(tmp_path / "cards.json", [entry("Mist", 100040)])
    upkeep = Upkeep(make_settings(tmp_path, database_url=url_of(database), cards=source, daily_cards=True))
    upkeep.do_what_is_due()
    assert [record.card.name for record in stored_records(database)] == ["Fog"]
    with database.writing() as session:
        session.exec(update(GenerationRow).values(data_date=date(2020, 1, 1)))
    upkeep.do_what_is_due()
    assert [record.card.name for record in stored_records(database)] == ["Fog", "Mist"]


def test_output_is_utf8_where_the_system_would_write_cp1252(database):
    environment = {**os.environ, "JUDGECALL_DATABASE_URL": url_of(database), "PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output(
        [*JUDGECALL, "notes", "import", "-"], env=environment, input="title\n스텝".encode()
    )
    assert "스텝" in said.decode()


def answers(url):
    try:
        return httpx2.get(url, trust_env=False).is_success
    except httpx2.TransportError:
        return False


def test_workers_share_their_metrics_log_the_time_and_end_with_their_supervisor(database, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "JUDGECALL_DATABASE_URL": url_of(database),
        "JUDGECALL_METRICS": "true",
        "TMPDIR": str(tmp_path),
    }
    command = [*JUDGECALL, "serve", "--workers", "2", "--port", str(port)]
    server = subprocess.Popen(command, env={**os.environ, **settings}, stderr=subprocess.PIPE, text=True)
    try:
        deadline = time.monotonic() + 120
        while not answers(f"http://127.0.0.1:{port}/readyz") and time.monotonic() < deadline:
            time.sleep(0.1)
        assert all(answers(f"http://127.0.0.1:{port}/healthz") for _ in range(6))
        time.sleep(0.2)  # A request is counted just after its reply.
        report = httpx2.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
    finally:
        server.kill()
    log = server.communicate(timeout=60)[1]  # The pipe closes only when every worker has gone.
    assert 'route="health",status="200"} 6.0' in report
    assert re.match(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4} INFO", log)
    assert not answers(f"http://127.0.0.1:{port}/healthz")
