import json
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from app.store.accounts.credentials import Kind, holder
from app.store.accounts.invitations import offer
from app.store.database import Database

SHEET = "Title;Card;Date;Colour\nCálculo;Book of Moon;25.03.2024;red\n"


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments, database="a", input=None):
        settings = {
            "JUDGECALL_DATABASE_URL": f"sqlite:///{tmp_path}/{database}.db",
            "JUDGECALL_CARDS": "starter",
        }
        return CliRunner().invoke(
            cli, list(map(str, arguments)), env=settings, input=input, catch_exceptions=False
        )

    return invoke


def test_a_token_is_the_last_line_and_a_link_sets_that_judges_password(run, tmp_path):
    database = Database(f"sqlite:///{tmp_path}/a.db")
    token = run("judges", "token", "Ana").output.splitlines()[-1]
    assert not holder(database, token, Kind.TOKEN).is_admin
    link = run("judges", "link", "ana", "--admin").stdout.strip()
    assert offer(database, link.rpartition("/")[2]).name == "Ana"
    assert holder(database, token, Kind.TOKEN).is_admin
    assert "1 to 60 characters" in run("judges", "token", " ").stderr


def test_import_says_what_it_assumed_and_export_gives_the_notes_back(run, tmp_path):
    result = run("notes", "import", "-", input=SHEET.encode("cp1252"))
    assert "cp1252" in result.stderr and "Colour" in result.stderr and "1 added" in result.stdout
    note = json.loads(run("notes", "export").stdout)
    assert (note["title"], note["source_date"], note["cards"][0]["passcode"]) == (
        "Cálculo",
        "2024-03-25",
        14087893,
    )
    run("notes", "export", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").startswith('"title","body"')
    assert "1 unchanged" in run("notes", "import", tmp_path / "out.csv").stdout


def test_refusals_name_their_cause(run, tmp_path):
    for result, cause in [
        (run("notes", "import", "-", input=SHEET + "B;Book of Mon;;\n"), "row 3: cards"),
        (run("notes", "import", tmp_path / "absent.csv"), "Cannot read"),
        (run("backup", tmp_path / "absent" / "b.gz"), "Cannot write"),
        (run("backup", tmp_path / "a.db"), "is a database"),
        (run("restore", "-", input=SHEET), "not a judgecall backup"),
    ]:
        assert (result.exit_code, cause in result.stderr) == (1, True)
    assert run("notes", "export").stdout == ""


def test_restore_moves_everything_and_keeps_what_it_replaces(run, tmp_path):
    saved = tmp_path / "saved.jsonl.gz"
    run("notes", "import", "-", input=SHEET)
    run("backup", saved)
    assert saved.stat().st_mode & 0o077 == 0
    run("notes", "import", "-", input="title\nOnly in b", database="b")
    assert "--replace" in run("restore", saved, database="b").stderr
    assert "1 note," in run("restore", saved, "--replace", database="b").stdout
    assert run("notes", "export", database="b").stdout == run("notes", "export").stdout
    run("restore", next(tmp_path.glob("before-restore-*")), database="c")
    assert "Only in b" in run("notes", "export", database="c").stdout


def test_the_terminal_follows_a_correction(run):
    correction = {"effect": "1", "windows": ["battle_step"], "allowed": False}
    run(
        "notes",
        "import",
        "-",
        input=json.dumps({"title": "Ruled so", "cards": ["Book of Moon"], "correction": correction}),
    )
    situation = {
        "cards": [
            {"id": "a", "card": "Mystical Elf", "seat": "1", "zone": "monster"},
            {"id": "book", "card": "Book of Moon", "seat": "2", "zone": "spell_trap"},
        ],
        "attack": {"attacker": "a", "target": None},
        "events": [{"do": "pass", "at": "battle_step"}],
    }
    assert "note.correction" in run("judge", "-", "--json", input=json.dumps(situation)).stdout
    assert "Ruled so" in run("ask", "can i use book of moon in the battle step").stdout


def test_an_import_lists_its_changes_and_a_dry_run_makes_none(run):
    run("notes", "import", "-", input=SHEET)
    before = run("notes", "export").stdout
    listed = run("notes", "import", "-", "--dry-run", input=SHEET.replace("25.03", "26.03")).stdout
    assert "row 2: updated" in listed and '"Cálculo" (source_date)' in listed and "dry run" in listed
    assert run("notes", "export").stdout == before


@pytest.mark.parametrize("command", [["backup"], ["notes", "export"]])
def test_a_mistyped_database_never_empties_a_good_file(run, tmp_path, command):
    good = tmp_path / "good"
    run("notes", "import", "-", input=SHEET)
    run(*command, good)
    before = good.read_bytes()
    assert "There is no database at" in run(*command, good, database="typo").stderr
    assert not (tmp_path / "typo.db").exists()
    run("notes", "export", database="typo")
    assert "is left as it is" in run(*command, good, database="typo").stderr
    assert good.read_bytes() == before


def test_an_export_never_overwrites_a_backup(run, tmp_path):
    run("notes", "import", "-", input=SHEET)
    run("backup", tmp_path / "saved")
    assert "looks like a backup" in run("notes", "export", tmp_path / "saved").stderr


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"\xff" * len(data),
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\x55" * (len(data) - 8192),
        lambda data: data.replace(b'[{"key"', b'[!"key"'),
        lambda data: data.replace("Cálculo".encode(), b"C\xff\xfflculo"),
    ],
)
def test_restore_replaces_a_damaged_database_and_keeps_it(run, tmp_path, damage):
    saved, file = tmp_path / "saved.jsonl.gz", tmp_path / "b.db"
    run("notes", "import", "-", input=SHEET)
    run("backup", saved)
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    file.write_bytes(damaged := damage((tmp_path / "a.db").read_bytes()))
    assert "is damaged. Add --replace" in run("restore", saved, database="b").stderr
    assert run("restore", saved, "--replace", database="b").exit_code == 0
    assert run("notes", "export", database="b").stdout == run("notes", "export").stdout
    assert damaged in [kept.read_bytes() for kept in tmp_path.glob("b.db.damaged-*")]
