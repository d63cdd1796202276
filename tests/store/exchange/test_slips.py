"""An import never destroys what it was not asked to."""

import csv
import io

import pytest
from msgspec.structs import replace

from app.store.accounts.judges import ensure_judge
from app.store.exchange import jsonl, sheet
from app.store.exchange.decoding import BadFile, decode
from app.store.exchange.entries import merge
from app.store.notes.editing import edit_note
from app.store.notes.records import all_histories
from tests.support.notes import SHELF, content, correction, write_note


def histories(database):
    with database.snapshot() as session:
        return list(all_histories(session.connection()))


def contents(database):
    return [history.note.content for history in histories(database)]


def rows_of(database):
    return list(csv.DictReader(io.StringIO("".join(sheet.write(histories(database))).lstrip("\ufeff"))))


def imported(database, rows, encoding="utf-8", **options):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    entries = sheet.read(decode(text.getvalue().encode(encoding, "replace")).text).entries
    results = merge(database, SHELF, entries, "Import", **options)
    return [(result.outcome, *result.fields) for result in results]


def without(row, *columns):
    return {name: cell for name, cell in row.items() if name not in columns}


@pytest.mark.parametrize("column", [name for name in sheet.COLUMNS if name != "id"])
def test_a_column_that_is_removed_or_renamed_stays_as_it_is(filled, column):
    before = histories(filled)
    renamed = [without(row, column) | {"Mine": row[column]} for row in rows_of(filled)]
    assert imported(filled, renamed) == [("unchanged",)] * 3
    assert histories(filled) == before


def test_a_sheet_of_a_few_columns_changes_only_those(filled):
    before = contents(filled)
    rows = [{"id": row["id"], "revision": row["revision"], "body": "New"} for row in rows_of(filled)]
    assert imported(filled, rows) == [("updated", "body")] * 3
    assert contents(filled)[:3] == [replace(old, body="New") for old in before[:3]]


def test_a_correction_is_withdrawn_only_with_all_of_its_columns(database):
    write_note(database, correction=correction())
    (row,) = rows_of(database)
    blank = row | {name: "" for name in row if name.startswith("correction_")}
    with pytest.raises(BadFile, match="keep correction_windows too"):
        imported(database, [without(blank, "correction_windows")])
    assert imported(database, [blank]) == [("updated", "correction")]


def test_a_copied_row_never_overwrites_its_original(database):
    write_note(database, body="First")
    (row,), before = rows_of(database), histories(database)
    copy = row | {"title": "Another", "body": "Second", "cards": "Iron Kite"}
    for rows in ([row, copy], [copy, row], [copy]):
        with pytest.raises(BadFile, match=r"(?i)clear (the|its) id"):
            imported(database, rows)
    assert histories(database) == before
    assert imported(database, [row, copy | {"id": ""}]) == [("unchanged",), ("added",)]


@pytest.mark.parametrize("added", ["", " And more."])
def test_letters_that_a_spreadsheet_turned_into_question_marks_are_refused(database, added):
    write_note(database, body="Sí: 데미지 스텝?")
    (row,) = rows_of(database)
    with pytest.raises(BadFile, match=r'row 2: body: "데미지스텝" has become question marks.*UTF-8'):
        imported(database, [row | {"body": row["body"] + added}], "cp1252")
    assert imported(database, [row | {"body": "Sí: really?"}]) == [("updated", "body")]


def test_an_exported_row_can_be_mended_again_and_again(database):
    write_note(database, body="One.")
    (row,) = rows_of(database)
    for body in ("Two.", "Three."):
        assert imported(database, [row | {"body": body}]) == [("updated", "body")]
    assert contents(database) == [content(body="Three.")]


def test_a_stale_row_keeps_what_a_judge_has_changed_since(database):
    note = write_note(database, body="One.")
    (row,) = rows_of(database)
    edit_note(database, ensure_judge(database, "Bo"), note.id, content(body="Bo's."), based_on=1)
    with pytest.raises(BadFile, match="keep the revision column"):
        imported(database, [without(row, "revision") | {"title": "Better"}])
    assert imported(database, [row | {"title": "Better"}]) == [("updated", "title")]
    assert imported(database, [row | {"title": "Better"}]) == [("unchanged",)]
    assert imported(database, [row | {"title": "Best"}]) == [("updated", "title")]
    assert contents(database) == [content("Best", body="Bo's.")]


def test_a_second_sheet_does_not_undo_the_first(database):
    write_note(database, body="One.")
    (row,) = rows_of(database)
    imported(database, [row | {"body": "Two."}])
    imported(database, [row | {"title": "Better"}])
    assert contents(database) == [content("Better", body="Two.")]


ROWS = [{"title": "A", "body": "On A.", "cards": "101"}, {"title": "B", "body": "On B.", "cards": "101"}]


@pytest.mark.parametrize("mend", [{"title": "A!"}, {"body": "Mended."}, {"cards": "103"}])
def test_a_row_without_an_id_is_recognised_once_mended(database, mend):
    imported(database, ROWS)
    mended = [ROWS[0] | mend, ROWS[1]]
    assert imported(database, mended) == [("updated", *mend), ("unchanged",)]
    assert imported(database, mended) == [("unchanged",)] * 2
    assert len(histories(database)) == 2


def test_rows_that_are_only_alike_stay_apart(database):
    write_note(database, "A", body="A judge's own.")
    assert imported(database, ROWS) == [("added",)] * 2
    assert imported(database, [ROWS[0], ROWS[0] | {"body": "Also."}]) == [("unchanged",), ("added",)]
    assert imported(database, [ROWS[1] | {"cards": "103"}]) == [("added",)]
    assert imported(database, [ROWS[1] | {"body": "Again."}], as_new=True) == [("added",)]


def test_a_mended_json_line_keeps_the_fields_that_it_leaves_out(database):
    for line in (
        '{"title": "A", "body": "One.", "rules": "ocg"}',
        '{"title": "A", "body": "Two.", "rules": "ocg"}',
    ):
        merge(database, SHELF, jsonl.read(line), "Import")
    assert contents(database) == [content("A", (), body="Two.", rules="ocg")]


def test_a_dry_run_lists_the_changes_and_makes_none(filled):
    before, rows = histories(filled), rows_of(filled)
    rows = [rows[0] | {"rules": "tcg"}, rows[2] | {"id": "", "title": "New"}]
    assert imported(filled, rows, dry_run=True) == [("updated", "rules"), ("added",)]
    assert histories(filled) == before
