from concurrent.futures import ThreadPoolExecutor

import pytest

from app.store.accounts.judges import ensure_judge
from app.store.notes import editing
from app.store.notes.finding import list_notes, search_notes
from app.store.refusals import Forbidden, Missing
from tests.support.notes import content, correction, titles, write_note


def test_every_change_is_a_revision_with_its_author(database):
    note, ana, bo = write_note(database, "First"), ensure_judge(database, "Ana"), ensure_judge(database, "Bo")
    editing.edit_note(database, bo, note.id, content("Second"), based_on=1)
    editing.restore_revision(database, bo, note.id, 1, based_on=2)
    editing.delete_note(database, ana, note.id)
    latest = editing.undelete_note(database, ana, note.id)
    history = editing.get_history(database, note.id)
    assert [(r.action, r.author, r.content.title) for r in history.revisions] == [
        ("created", "Ana", "First"),
        ("edited", "Bo", "Second"),
        ("restored", "Bo", "First"),
        ("deleted", "Ana", "First"),
        ("undeleted", "Ana", "First"),
    ]
    assert history.note == latest == editing.get_note(database, note.id)
    with pytest.raises(Missing):
        editing.restore_revision(database, bo, note.id, 0, based_on=5)


def test_search_follows_edits_deletion_and_undeletion(database):
    note, ana = write_note(database, "Before"), ensure_judge(database, "Ana")
    editing.edit_note(database, ana, note.id, content("After"), based_on=1)
    assert titles(search_notes(database, words="before")) == []
    editing.delete_note(database, ana, note.id)
    assert titles(search_notes(database, words="after")) == titles(search_notes(database)) == []
    assert titles(list_notes(database, deleted=True)) == ["After"]
    editing.undelete_note(database, ana, note.id)
    assert titles(search_notes(database, words="after")) == ["After"]


def test_of_edits_made_at_once_one_wins_and_the_others_see_it(database):
    note, ana = write_note(database), ensure_judge(database, "Ana")

    def edit(number):
        try:
            return "saved", editing.edit_note(database, ana, note.id, content(f"Edit {number}"), based_on=1)
        except editing.EditConflict as conflict:
            return "conflict", conflict.current

    with ThreadPoolExecutor(6) as pool:
        outcomes, notes = zip(*pool.map(edit, range(6)), strict=True)
    assert sorted(outcomes) == ["conflict"] * 5 + ["saved"]
    assert set(notes) == {editing.get_note(database, note.id)}


def test_an_edit_sent_twice_is_one_revision(database):
    note, ana = write_note(database), ensure_judge(database, "Ana")
    assert [editing.edit_note(database, ana, note.id, content("New"), based_on=1).revision for _ in "12"] == [
        2,
        2,
    ]


def test_only_the_author_or_an_administrator_deletes_or_brings_back(database):
    note, bo = write_note(database), ensure_judge(database, "Bo")
    with pytest.raises(Forbidden):
        editing.delete_note(database, bo, note.id)
    editing.delete_note(database, ensure_judge(database, "Head", admin=True), note.id)
    with pytest.raises(editing.EditConflict, match="Head deleted"):
        editing.edit_note(database, bo, note.id, content("New"), based_on=1)
    with pytest.raises(Forbidden):
        editing.edit_note(database, bo, note.id, content("New"), based_on=2)


def test_a_judge_cannot_make_withdraw_or_revive_a_correction(database):
    note, bo = write_note(database, correction=correction()), ensure_judge(database, "Bo")
    with pytest.raises(Forbidden):
        editing.create_note(database, bo, note.content)
    with pytest.raises(Forbidden):
        editing.edit_note(database, bo, note.id, content(), based_on=1)
    editing.edit_note(database, ensure_judge(database, "Ana"), note.id, content(), based_on=1)
    with pytest.raises(Forbidden):
        editing.restore_revision(database, bo, note.id, 1, based_on=2)
