import csv
import io
import json
from collections import Counter
from contextlib import suppress
from datetime import date

import pytest

from app.store.accounts.judges import ensure_judge
from app.store.exchange import jsonl, sheet
from app.store.exchange.dates import DateOrder, read_moment
from app.store.exchange.decoding import BadFile, decode
from app.store.exchange.entries import merge
from app.store.notes.editing import edit_note
from app.store.notes.finding import search_notes
from app.store.notes.records import all_histories
from tests.support.databases import migrated_database
from tests.support.notes import SHELF, Shelf, content, titles


def exported(database, form):
    with database.snapshot() as session:
        return "".join(form.write(all_histories(session.connection())))


def imported(database, text, shelf=SHELF):
    text = decode(text.encode()).text
    entries = jsonl.read(text) if jsonl.recognises(text) else sheet.read(text).entries
    return Counter(result.outcome for result in merge(database, shelf, entries, "Import"))


@pytest.fixture
def other(tmp_path):
    with migrated_database("sqlite", tmp_path) as database:
        yield database


def test_json_lines_lose_nothing_even_where_the_cards_are_unknown(filled, other):
    text = exported(filled, jsonl)
    assert imported(other, text, Shelf()) == {"added": 4}
    assert exported(other, jsonl) == text
    assert imported(other, text) == {"unchanged": 4}
    assert "<" not in text and len(text.splitlines()) == 4


def test_a_later_export_brings_its_revisions_and_an_earlier_one_undoes_none(filled, other):
    earlier = exported(filled, jsonl)
    imported(other, earlier)
    (note,) = search_notes(filled, words="edited").notes
    edit_note(filled, ensure_judge(filled, "Bo"), note.id, content("Later"), based_on=2)
    assert imported(other, exported(filled, jsonl)) == {"unchanged": 3, "updated": 1}
    assert imported(other, earlier) == {"unchanged": 4}
    assert exported(other, jsonl) == exported(filled, jsonl)


def test_csv_keeps_every_field_and_no_cell_is_a_formula(filled, other):
    text = exported(filled, sheet)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]
    assert imported(other, text) == {"added": 3}
    ours, theirs = (
        [(n.id, n.author, n.created_at, n.content) for n in search_notes(d).notes] for d in (filled, other)
    )
    assert ours == theirs


def test_a_changed_row_is_an_edit_unless_the_note_has_moved_on(filled):
    text = exported(filled, sheet)
    assert imported(filled, text.replace("Edited", "From a sheet")) == {"unchanged": 2, "updated": 1}
    assert (
        imported(filled, text) == imported(filled, text.replace("Edited", "From a sheet")) == {"unchanged": 3}
    )
    (note,) = search_notes(filled, words="sheet").notes
    edit_note(filled, ensure_judge(filled, "Bo"), note.id, content("Moved on"), based_on=3)
    with pytest.raises(BadFile, match=r"row 4: note \w+ has two different versions"):
        imported(filled, text.replace("Edited", "From a stale sheet"))


def test_every_bad_row_is_named_and_nothing_is_imported(database, monkeypatch):
    monkeypatch.setattr("app.store.notes.records.BATCH", 1)
    with pytest.raises(BadFile) as caught:
        imported(
            database,
            'title,cards,date\n"Good\none",101,\nBad,Iron Kit,\n,101,\nLate,101,soon\nA,101,,extra\n',
        )
    assert [fault[:5] for fault in caught.value.faults] == ["row 3", "row 4", "row 5", "row 6"]
    assert "Iron Kite" in caught.value.faults[0]
    with pytest.raises(BadFile, match=r"^line 3: this is not JSON.*\nline 4: .*title"):
        imported(database, '{"title": "Good"}\n\n{"title": oops}\n{"body": "x"}\n')
    assert titles(search_notes(database)) == []


def test_rows_without_ids_are_added_once_even_with_one_creation_time(database, monkeypatch):
    monkeypatch.setattr("app.store.notes.records.BATCH", 2)
    text = "id,title,created\n" + "".join(f"{n},Note {n},2024-05-06\n" for n in range(5))
    assert [imported(database, text), imported(database, text)] == [{"added": 5}, {"unchanged": 5}]
    assert titles(search_notes(database)) == [f"Note {n}" for n in (4, 3, 2, 1, 0)]


def test_an_export_cannot_smuggle_in_a_script_address_or_a_silent_edit(filled, other):
    line = exported(filled, jsonl).splitlines()[0]
    with pytest.raises(BadFile, match="https://"):
        imported(other, line.replace("https://example.org", "javascript://example.org"))
    with pytest.raises(BadFile, match="last revision"):
        imported(other, json.dumps(json.loads(line) | {"title": "Changed by hand"}))


@pytest.mark.parametrize(
    "text",
    [
        'title,body,cards,source_date\nA,"x, y",101,2024-03-25\n',
        "Rulings 2024;;;\r\n;;;\r\nTitle;Text;Card;Date\r\nA;x, y;Paper Lantern;25.03.2024\r\n;;;\r\n",
        "sep=\t\n DATE \tCards\tTítulo\tNotes\t\n3/25/24 0:00\t101.0\tA\tx, y\t\n",
        '\ufefftitle, body, card 1, card 2, date\rA, "x, y", 101, , 45376',
        '```csv\ntitle,body,cards,date\n\x1b[32mA\x1b[0m,"x, y",101,2024-03-25\n```\n',
        '[\n {"Title": "A", "body": "x, y",\n "cards": [101], "source_date": "25 March 2024"}\n]',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(other, text):
    imported(other, text)
    assert [n.content for n in search_notes(other).notes] == [
        content("A", body="x, y", source_date="2024-03-25")
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a,b\n1,2", "No row of headings"),
        ('title,body\nA,"open\nB,x\n', "row 2: a quotation"),
        ("title,Title\na,b", "two"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_why(text, fault):
    with pytest.raises(BadFile, match=fault):
        sheet.read(text)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Activación en el cálculo, não é “daño”", "cp1252"),
        ("José", "cp1252"),
        ("데미지 스텝에 발동", "cp949"),
        ("ダメージステップに発動", "cp932"),
        *[("é 데미지 ダメージ", encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")],
    ],
)
def test_encodings_are_recognised(text, encoding):
    assert decode(f"title\r\n{text}".encode(encoding)).text == f"title\n{text}"


@pytest.mark.parametrize(("text", "encoding"), [("Привет судья", "cp1251"), ("Activación", "mac_roman")])
def test_another_encoding_is_refused_or_reported_as_a_guess_and_can_be_named(text, encoding):
    with suppress(BadFile):
        assert decode(text.encode(encoding)).guessed
    assert decode(text.encode(encoding), encoding) == (text, None)


def test_a_file_in_two_encodings_is_refused():
    with pytest.raises(BadFile, match=r"line 2.*--encoding"):
        decode("title,ação\n".encode() + "é".encode("cp1252"))


@pytest.mark.parametrize(
    "cell",
    [
        *[
            "2024/3/25",
            "20240325",
            "25-03-24",
            "03/25/2024 1:05 PM",
            "2024-03-25T23:00:00-05:00",
            "25-Mar-24",
        ],
        *[
            "Monday, March 25th, 2024",
            "25 de março de 2024",
            "2024. 3. 25.",
            "2024년 3월 25일",
            "２０２４年３月２５日",
        ],
    ],
)
def test_date_spellings(cell):
    assert read_moment(cell, None).date() == date(2024, 3, 25)


def test_day_and_month_are_never_guessed():
    assert "--dates" in sheet.read("title,date\nA,01/02/2024").entries[0].item
    assert (
        sheet.read("title,date\nA,01/02/2024\nB,13/02/2024").entries[0].item.draft.source_date == "2024-02-01"
    )
    assert read_moment("01/02/2024", DateOrder.MONTH_FIRST).date() == date(2024, 1, 2)
