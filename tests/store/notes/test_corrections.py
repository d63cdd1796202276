from sqlalchemy import event

from app.store.accounts.judges import ensure_judge
from app.store.database import StoreUnavailable
from app.store.notes import corrections as module
from app.store.notes.corrections import Corrections
from app.store.notes.editing import delete_note
from tests.support.notes import KITE, LANTERN, PREVIEWED, correction, invented, write_note


def set_ages(monkeypatch, seconds):
    monkeypatch.setattr(module, "REFRESH_AFTER_SECONDS", seconds)
    monkeypatch.setattr(module, "WAIT_AFTER_SECONDS", seconds)
    monkeypatch.setattr(module, "LONGEST_WAIT_SECONDS", 30)


def test_another_worker_sees_a_correction_come_and_go(database, monkeypatch):
    set_ages(monkeypatch, 0)
    worker = Corrections(database)
    assert (worker.for_cards([LANTERN]), worker.version) == ((), "")
    note = write_note(database, "Ruled so", rules="ocg", correction=correction("battle_step", allowed=False))
    (found,) = worker.for_cards([LANTERN, KITE, LANTERN])
    assert (found.note_id, found.rules, found.windows, found.allowed) == (
        note.id,
        "ocg",
        {"battle_step"},
        False,
    )
    assert worker.version == Corrections(database).version != ""
    delete_note(database, ensure_judge(database, "Ana"), note.id)
    assert worker.for_cards([LANTERN]) == ()


def test_fresh_corrections_cost_no_query(database, monkeypatch):
    set_ages(monkeypatch, 3600)
    write_note(database, correction=correction())
    worker, queries = Corrections(database), []
    event.listen(database.engine, "before_cursor_execute", lambda *args: queries.append(args[2]))
    assert all(worker.for_cards([LANTERN]) for _ in range(100))
    assert len(queries) == 1


def test_corrections_stay_in_force_through_an_outage(database, monkeypatch):
    write_note(database, correction=correction())
    worker = Corrections(database)
    worker.refresh()

    def outage():
        raise StoreUnavailable

    monkeypatch.setattr(database, "session", outage)
    worker.refresh()
    assert len(worker.for_cards([LANTERN])) == 1


def test_a_correction_follows_its_card_to_a_new_key(database, monkeypatch):
    set_ages(monkeypatch, 0)
    write_note(database, cards=[PREVIEWED], correction=correction())
    assert [c.card_key for c in Corrections(database).for_cards([invented("777", "Final", "y900")])] == [
        "777"
    ]
