import errno
import json
import os
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import update
from sqlmodel import func, select

from app.cards.formats.card_file import BadCardFile
from app.effects.effect import Part, Reading
from app.settings import Settings
from app.store.catalog import catalog as catalog_module
from app.store.catalog import generations, snapshot
from app.store.catalog.background import IMPORT_LOCK
from app.store.catalog.catalog import Catalog
from app.store.catalog.importing import bring_up_to_date, import_cards
from app.store.catalog.tables import CardRow, GenerationRow
from app.store.database import StoreUnavailable
from tests.support.card_files import entry, write_cards

FOG, MIST = entry("Fog", 100020), entry("Mist", 100040)


@pytest.fixture
def load(database, tmp_path):
    return lambda *entries: import_cards(database, write_cards(tmp_path / "cards.json", entries))


@pytest.fixture
def worker(database, tmp_path, monkeypatch):
    monkeypatch.setattr(catalog_module, "POLL_SECONDS", 0.02)
    made = []

    def make(cards="starter"):
        made.append(Catalog(database, Settings(cards=cards, cache_dir=tmp_path)))
        return made[-1]

    yield make
    for catalog in made:
        catalog.close()


def eventually(holds):
    deadline = time.monotonic() + 90
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


def go_away(*_args, **_options):
    raise StoreUnavailable("The database cannot be reached.")


def rows_in(database):
    with database.session() as session:
        return [
            session.exec(select(func.count()).select_from(table)).one() for table in (GenerationRow, CardRow)
        ]


def make_stale(database, **values):
    with database.writing() as session:
        session.exec(update(GenerationRow).values(**values))
        session.exec(update(CardRow).values(reading=b"an older reader's"))


def test_the_starter_set_serves_until_there_is_a_catalog(worker, load):
    catalog = worker()
    catalog.start()
    assert (catalog.count >= 250, catalog.has_text, catalog.importing) == (True, False, False)
    load(FOG, MIST)
    assert eventually(lambda: catalog.count == 2)
    assert catalog.has_text and catalog.data_date and catalog.coverage.cards == 2
    assert catalog.find("fog").reading.effects[0].activates
    assert catalog.find(100020) is catalog.find("Fog")
    assert catalog.search("mis")[0].passcode == 100040


def test_an_import_replaces_the_catalog_and_says_what_changed(database, worker, load):
    load(FOG, MIST, entry("Haze", None, page=7), entry("Gone", 100090))
    report = load(
        FOG, entry("Mist", 100040, "Wibble the frobs."), entry("Haze", 100060), entry("New", 100080)
    )
    assert [change.name for change in report.new] == ["New"]
    assert [(change.name, change.fields) for change in report.changed] == [
        ("Mist", ("text",)),
        ("Haze", ("passcode",)),
    ]
    assert "frobs" in report.changed[0].unread[0]
    assert (report.removed, rows_in(database)) == (["Gone"], [1, 4])
    assert (worker().find("y7").card.key, worker().find("Gone")) == ("100060", None)


def test_a_bad_file_changes_nothing(worker, load):
    load(FOG)
    with pytest.raises(BadCardFile):
        load(MIST, {"name": {}})
    assert (worker().count, worker().find("Fog").card.key) == (1, "100020")


@pytest.mark.parametrize("failing_write", [2, 3, 4])
def test_an_import_cut_short_leaves_the_old_catalog_whole(database, worker, load, monkeypatch, failing_write):
    load(FOG)
    monkeypatch.setattr(generations, "_BATCH", 1)
    writes, writing = iter(range(1, 100)), database.writing
    monkeypatch.setattr(
        database, "writing", lambda: go_away() if next(writes) == failing_write else writing()
    )
    with pytest.raises(StoreUnavailable):
        load(MIST, entry("Haze", 100060))
    assert (worker().find("Fog").card.name, rows_in(database)) == ("Fog", [1, 1])


def test_a_card_that_breaks_the_reader_is_kept_unread(worker, load, monkeypatch):
    monkeypatch.setattr("app.reader.read.read_card", lambda card: 1 / 0 if card.name == "Fog" else Reading())
    load(FOG, MIST)
    assert worker().find("Fog").reading.effects[0].unread[0].part is Part.KIND


def test_a_card_without_english_text_is_unread_not_without_effects(worker, load):
    load(entry("Fog", 100020, None))
    assert worker().find("Fog").reading.effects[0].unread[0].part is Part.KIND


def test_every_card_outlasts_an_outage_and_a_restart_during_it(database, worker, load, monkeypatch):
    load(FOG, MIST)
    running = worker()
    running.start()
    monkeypatch.setattr(database, "session", go_away)
    restarted = worker()
    restarted.start()
    assert [catalog.find("Mist").card.key for catalog in (running, restarted)] == ["100040", "100040"]


def test_with_no_database_and_no_copy_the_starter_set_serves(database, worker, monkeypatch):
    monkeypatch.setattr(database, "session", go_away)
    assert worker().find("Mirror Force").card.passcode == 44095762


def test_on_a_full_disk_the_copy_is_kept_in_memory(worker, load, tmp_path, monkeypatch):
    def no_room(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    load(FOG)
    monkeypatch.setattr(snapshot.os, "fsync", no_room)
    assert worker().find("Fog").card.key == "100020"
    assert list(tmp_path.glob("*.catalog*")) == []


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-40], lambda data: b"\xff" * len(data)])
def test_a_damaged_copy_is_made_again(worker, load, tmp_path, damage):
    load(FOG)
    assert worker().count == 1
    (copy,) = tmp_path.glob("*.catalog")
    damaged = damage(copy.read_bytes())
    copy.unlink()
    copy.write_bytes(damaged)
    assert worker().find("Fog").card.key == "100020"


def test_after_an_upgrade_cards_are_read_afresh_at_once_and_stored_later(database, worker, load):
    load(FOG)
    make_stale(database, reader_version="older")
    catalog = worker()
    fresh = catalog.find("Fog").reading
    assert fresh.effects[0].activates
    bring_up_to_date(database, None)
    assert catalog.refresh().has_usable_readings
    assert catalog.find("Fog").reading == fresh


@pytest.mark.parametrize(
    "stale", [{"reader_version": "older"}, {"index_version": 0}], ids=["reader", "index"]
)
def test_a_server_reads_a_stale_catalog_again_by_itself(database, worker, load, monkeypatch, stale):
    monkeypatch.setattr(catalog_module, "REREAD_AFTER_SECONDS", 0)
    load(FOG)
    make_stale(database, **stale)
    catalog = worker()
    catalog.start()
    before = catalog.generation
    assert eventually(lambda: catalog.generation != before)
    assert catalog.find("Fog").reading.effects[0].activates


def test_the_first_start_imports_in_the_background_for_every_worker(database, worker, tmp_path):
    source = write_cards(tmp_path / "cards.json", [FOG, MIST])
    workers = [worker(source), worker(source)]
    with database.lock(IMPORT_LOCK):
        for catalog in workers:
            catalog.start()
        assert [(catalog.importing, catalog.has_text) for catalog in workers] == [(True, False)] * 2
    assert eventually(lambda: all(catalog.count == 2 and not catalog.importing for catalog in workers))
    assert len({catalog.generation for catalog in workers}) == 1


def test_a_failed_background_import_is_reported_and_the_starter_set_stays(worker, tmp_path):
    (tmp_path / "cards.json").write_text(json.dumps([FOG, MIST])[:-9])
    catalog = worker(str(tmp_path / "cards.json"))
    catalog.start()
    assert eventually(lambda: catalog.import_error)
    assert "cut off" in catalog.import_error
    assert (catalog.importing, catalog.has_text) == (False, False)


@pytest.mark.parametrize("when", ["before a start", "while serving"])
def test_a_copy_with_one_wrong_letter_is_noticed_and_made_again(worker, load, tmp_path, when):
    load(FOG)
    running = worker()
    assert running.count == 1
    (copy,) = tmp_path.glob("*.catalog")
    with copy.open("r+b") as file:
        file.seek(copy.read_bytes().index(b"Draw 1"))
        file.write(b"Draw 7")
    catalog = running if when == "while serving" else worker()
    assert catalog.find("Fog").card.texts["en"] == "Draw 1 card."
    assert b"Draw 7" not in copy.read_bytes()


def test_a_copy_that_cannot_be_replaced_while_open_gets_a_spare(
    database, worker, load, tmp_path, monkeypatch
):
    usual = Path.replace

    def as_on_windows(draft, target):
        if target.exists():
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return usual(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    for cards in ([FOG], [MIST], [FOG, MIST]):
        load(*cards)
        assert worker().count == len(cards)
    assert len(list(tmp_path.glob("*.catalog*"))) == 2
    monkeypatch.setattr(database, "snapshot", go_away)
    assert worker().count == 2


def test_the_date_is_the_imports_and_not_the_files(database, worker, tmp_path):
    os.utime(source := write_cards(tmp_path / "cards.json", [FOG]), (0, 0))
    today = datetime.now(UTC).date()
    import_cards(database, source)
    assert worker().data_date >= today
