"""What the first release stored opens whole.

That release itself made the files in `made_by_0.1.0`, from invented notes and the starter set.
`facts.json` is what it then answered. Never make them again with a later version.
"""

import gzip
import io
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from app.contract.state import decode_state
from app.store.accounts import passwords
from app.store.exchange.backup import write_backup
from tests.support.databases import backend, empty_database_url  # noqa: F401
from tests.support.web import make_client, words_on

MADE = Path(__file__).with_name("made_by_0.1.0")
FACTS = json.loads((MADE / "facts.json").read_text(encoding="utf-8"))


def run(url, *arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), env={"JUDGECALL_DATABASE_URL": url})
    assert result.exit_code == 0, result.output
    return result.stdout


def holds(now, then):
    """Fields may have been added since."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def records_in(lines):
    return [record for line in lines.splitlines() if "sha256" not in (record := json.loads(line))]


def assert_notes_are_whole(url):
    assert holds(records_in(run(url, "notes", "export")), records_in((MADE / "notes.jsonl").read_bytes()))


def assert_site_is_whole(url, folder):
    assert_notes_are_whole(url)
    with make_client(folder, database_url=url) as client:
        database, saved = client.app.state.database, io.BytesIO()
        write_backup(database, saved)
        backups = (saved.getvalue(), (MADE / "backup.jsonl.gz").read_bytes())
        assert holds(*(records_in(gzip.decompress(each)) for each in backups))
        assert holds(client.get("/api/v1/notes").json()["notes"], FACTS["notes"])
        assert len(client.get("/api/v1/notes", params={"q": "데미지"}).json()["notes"]) == 1
        for note in FACTS["notes"]:
            assert note["title"] in words_on(client.get(f"/notes/{note['id']}"))
        for link, facts in FACTS["links"].items():
            assert_link_is_whole(client, link, facts)
        assert passwords.sign_in(database, "Head", FACTS["password"], "192.0.2.1")
        bearer = {"Authorization": f"Bearer jc_{FACTS['token_digits']}"}
        assert client.post("/api/v1/notes", json={"title": "New"}, headers=bearer).json()["author"] == "José"


def assert_link_is_whole(client, link, facts):
    reply = client.get(f"/api/v1/rulings/{link}").json()
    verdicts = reply["ruling"] and {card["id"]: card["verdict"] for card in reply["ruling"]["now"]["cards"]}
    assert holds({**reply, "verdicts": verdicts}, facts)
    assert reply["answer"] and client.get(f"/r/{link}").status_code == 200


def test_its_database(tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((MADE / "judgecall.db.gz").read_bytes()))
    assert_site_is_whole(f"sqlite:///{tmp_path}/old.db", tmp_path)


def test_its_backup(backend, tmp_path):  # noqa: F811
    with empty_database_url(backend, tmp_path) as url:
        run(url, "restore", MADE / "backup.jsonl.gz")
        assert_site_is_whole(url, tmp_path)


def test_its_export_with_history(tmp_path):
    url = f"sqlite:///{tmp_path}/new.db"
    run(url, "notes", "import", MADE / "notes.jsonl")
    assert_notes_are_whole(url)
    assert "3 unchanged" in run(url, "notes", "import", MADE / "notes.csv")


def test_its_spreadsheet(tmp_path):
    run(f"sqlite:///{tmp_path}/judgecall.db", "notes", "import", MADE / "notes.csv")
    without_history = [
        {name: value for name, value in note.items() if name not in ("revision", "updated_at")}
        for note in FACTS["notes"]
    ]
    with make_client(tmp_path) as client:
        assert holds(client.get("/api/v1/notes").json()["notes"], without_history)


@pytest.mark.parametrize("page", ["/board", "/ruling"])
def test_its_board_address(tmp_path, page):
    assert holds(FACTS["board"], decode_state(FACTS["state"]))
    with make_client(tmp_path) as client:
        reply = client.get(page, params={"s": FACTS["state"]})
    assert reply.status_code == 200
    assert [name for name in ("Mystical Elf", "Book of Moon", "Mirror Force") if name not in reply.text] == []
