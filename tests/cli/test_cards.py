import json

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from app.store.catalog.snapshot import open_snapshot
from app.store.catalog.starter import starter_shelf
from tests.support.card_files import entry, write_cards

FOG = entry("Fog", 100020)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGECALL_DATABASE_URL", f"sqlite:///{tmp_path}/judgecall.db")
    return lambda *arguments: CliRunner().invoke(cli, ["cards", *map(str, arguments)])


@pytest.fixture
def card_file(tmp_path):
    return lambda *entries: write_cards(tmp_path / "cards.json", entries)


def test_import_counts_cards_and_duplicates(run, card_file):
    result = run("import", card_file(FOG, entry("Fog", 100021), entry("Mist", 100040)))
    assert (result.exit_code, result.stdout) == (
        0,
        "Imported 2 cards (3 records, of which 1 are duplicates).\n",
    )


def test_an_import_leaves_the_workers_copy_ready(run, card_file, tmp_path):
    run("import", card_file(FOG))
    assert open_snapshot(tmp_path / "judgecall.db.catalog").find("Fog").card.passcode == 100020


def test_a_failed_import_says_why_and_that_nothing_changed(run, tmp_path):
    result = run("import", tmp_path / "missing.json")
    assert result.exit_code == 1
    assert "There is no file at" in result.stderr and "The catalog is unchanged." in result.stderr


def test_update_fetches_the_configured_source_and_reports(run, card_file, monkeypatch):
    run("import", card_file(FOG, entry("Gone", 100060)))
    source = card_file(entry("Fog", 100020, "Draw 2 cards."), entry("Mist", 100040, "Wibble the frobs."))
    monkeypatch.setenv("JUDGECALL_CARDS", source)
    lines = run("update").stdout.splitlines()
    assert lines[:6] == ["New: 1", "  Mist", "Changed: 1", "  Fog: text", "Removed: 1", "  Gone"]
    assert lines[7].startswith("  Mist: Wibble the frobs")


def test_coverage(run, card_file):
    assert "starter set" in run("coverage").stdout
    run("import", card_file(FOG, entry("Mist", 100040, "Wibble the frobs.")))
    report = run("coverage").stdout
    assert "50.0% of 2 cards" in report and "wibble the frobs" in report
    assert json.loads(run("coverage", "--json").stdout)["cards_fully_read"] == 1


def test_the_starter_set_is_made_only_from_a_catalog_that_has_its_cards(
    run, card_file, tmp_path, monkeypatch
):
    output = tmp_path / "starter.jsonl"
    assert "cards update" in run("starter", "--output", output).stderr
    run("import", card_file(FOG))
    assert "lacks" in run("starter", "--output", output).stderr
    monkeypatch.setattr("app.cli.cards.starter_keys", lambda: ["100020"])
    assert run("starter", "--output", output).exit_code == 0
    assert starter_shelf(output).find("Fog").reading.effects[0].activates


def test_a_small_file_replaces_the_catalog_only_when_told_to(run, card_file):
    run("import", card_file(*(entry(f"Card {number}", 200000 + 20 * number) for number in range(12))))
    for command in ("import", "update"):
        refused = run(command, card_file(FOG))
        assert refused.exit_code == 1 and "remove 12 cards" in refused.stderr and "--merge" in refused.stderr
    assert "The catalog now has 13." in run("import", card_file(FOG), "--merge").stdout
    assert "Removed: 12" in run("update", card_file(FOG), "--replace").stdout


def test_an_import_names_the_few_cards_that_it_removes(run, card_file):
    run("import", card_file(FOG, entry("Merged Earlier", 200000)))
    assert "Removed: 1\n  Merged Earlier" in run("import", card_file(FOG)).stdout


def test_a_small_first_import_says_that_it_displaces_the_starter_set(run, card_file):
    assert "the only cards" in run("import", card_file(FOG), "--merge").stderr
    assert "the only cards" not in run("import", card_file(entry("Later", 200000)), "--merge").stderr


def test_a_merge_keeps_what_the_new_file_cannot_hold(run, card_file, tmp_path):
    run("import", card_file(entry("Fog", 100020, names={"ko": "안개"}, limit_regulation={"tcg": "Limited"})))
    run("import", card_file(entry("Fog", 101300001, "Draw 2 cards.")), "--merge")
    shelf = open_snapshot(tmp_path / "judgecall.db.catalog")
    card = shelf.find("안개").card
    assert (card.key, card.texts["en"], card.limits) == ("100020", "Draw 2 cards.", {"tcg": 1})
    assert shelf.find(101300001).card == card and len(shelf.index.cards) == 1
