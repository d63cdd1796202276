"""Notes as CSV: written so that no cell is a formula, and read however a spreadsheet saved them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from app.store.accounts.judges import tidy_name
from app.store.exchange.dates import DateOrder, order_shown_by, read_moment
from app.store.exchange.decoding import BadFile
from app.store.exchange.entries import Entry
from app.store.exchange.sketches import Sketch
from app.store.notes.drafts import LIKELY_YEARS, CorrectionDraft, Draft, card_reference
from app.store.notes.model import NOTE_ID, History, Note
from app.store.notes.terms import fold
from app.store.refusals import Invalid

# Each column, and the other headings that people give it.
COLUMNS = {
    "title": "subject, question, titulo, 제목, タイトル",
    "body": "text, note, notes, answer, texto, nota, 내용, 본문, 本文, 内容",
    "cards": "card, card name, card names, passcode, passcodes, carta, cartas, 카드, カード",
    "rules": "format, region, tcg ocg, rule set",
    "standing": "",
    "source_url": "source, url, link, source address, fuente, fonte, 출처, 出典",
    "source_date": "date, fecha, data, 날짜, 日付",
    "rule": "rule id",
    "ruling_id": "stored ruling",
    "correction_card": "",
    "correction_effect": "",
    "correction_windows": "",
    "correction_allowed": "",
    "author": "judge, autor, 작성자, 作成者",
    "created_at": "created",
    "id": "",
    "revision": "",
}
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
# Also a cell that already starts with the guard, so that reading takes off exactly what writing put on.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "verdadero", "verdadeiro"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "0", "falso"), False)


class Sheet(NamedTuple):
    entries: list[Entry]
    ignored_columns: list[str]


def write(histories: Iterable[History]) -> Iterator[str]:
    """Live notes as they stand. The byte-order mark tells Excel that this is UTF-8."""
    yield "\ufeff" + _line(COLUMNS)
    for history in histories:
        if not history.note.deleted:
            cells = _cells_of(history.note)
            yield _line(_guarded(cells.get(column, "")) for column in COLUMNS)


def read(text: str, order: DateOrder | None = None) -> Sheet:
    csv.field_size_limit(1 << 24)
    separator, header_row, headings = _find_header(text)
    columns = [_column_for(heading, headings) for heading in headings]
    if twice := next((c for c in columns if c and c != "cards" and columns.count(c) > 1), None):
        raise BadFile(f'row {header_row}: two columns hold the "{twice}". Remove or rename one.')
    rows = {
        number: row
        for number, row in _rows(text, separator, header_row)
        if any(map(str.strip, row)) and row != headings
    }
    dated = [i for i, column in enumerate(columns) if column in ("source_date", "created_at")]
    order = order or order_shown_by(row[i] for row in rows.values() for i in dated if i < len(row))
    entries, absent = [], frozenset(COLUMNS).difference(columns)
    for number, row in rows.items():
        try:
            entries.append(Entry(f"row {number}", _sketch_from(_cells_in(row, columns), absent, order)))
        except (ValueError, Invalid) as fault:
            entries.append(Entry(f"row {number}", str(fault)))
    return Sheet(
        entries, [name for name, column in zip(headings, columns, strict=True) if name.strip() and not column]
    )


def _line(cells: Iterable[str]) -> str:
    # Every cell is quoted: a spreadsheet that splits at semicolons could otherwise find a formula mid-cell.
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerow(cells)
    return buffer.getvalue()


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cells_of(note: Note) -> dict[str, str]:
    content = note.content
    cells = {
        "title": content.title,
        "body": content.body,
        "cards": "\n".join(map(card_reference, content.cards)),
        "rules": content.rules.value,
        "standing": content.standing.value,
        "source_url": content.source_url or "",
        "source_date": content.source_date.isoformat() if content.source_date else "",
        "rule": content.rule or "",
        "ruling_id": f"/r/{content.ruling_id}"
        if content.ruling_id
        else "",  # Bare, it might pass for a number.
        "author": note.author,
        "created_at": note.created_at.isoformat(),
        "id": note.id,
        "revision": str(note.revision),
    }
    if correction := content.correction:
        cells["correction_card"] = f"{content.name_of(correction.card)} [{correction.card}]"
        cells["correction_effect"] = correction.effect
        cells["correction_windows"] = ", ".join(correction.windows)
        cells["correction_allowed"] = "yes" if correction.allowed else "no"
    return cells


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]+", "", fold(heading))


_HEADINGS = {
    _bare(other): column for column, others in COLUMNS.items() for other in others.split(",") if other
}
_OWN_HEADINGS = {_bare(column): column for column in COLUMNS}


def _column_for(heading: str, headings: list[str]) -> str | None:
    """A column's own name outranks its other names. "Card 1" and "Card 2" are both cards."""
    bare = _bare(heading)
    if re.fullmatch(r"card\d+", bare):
        return "cards"
    other = _HEADINGS.get(bare)
    return _OWN_HEADINGS.get(bare) or (None if other and _bare(other) in map(_bare, headings) else other)


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """The separator and row that give the most known headings, a title or an id among them."""
    best, best_count = None, 0
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
        for number, row in enumerate(islice(rows, _TITLE_ROWS), 1):
            columns = {_column_for(heading, row) for heading in row[:100]} - {None}
            if ("title" in columns or ("id" in columns and len(columns) > 1)) and len(columns) > best_count:
                best, best_count = (separator, number, row), len(columns)
    if best is None:
        raise BadFile(
            'No row of headings was found. Add one with at least "title", such as: title,body,cards'
        )
    return best


def _rows(text: str, separator: str, header_row: int) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet shows them."""
    # A quote left open would swallow the rows after it, unnoticed; it swallows this last row too.
    end = "\ue000"
    rows = list(csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True))
    if rows[-1] != [end]:
        raise BadFile(f'row {len(rows)}: a quotation mark is never closed. Close it, or double it ("").')
    return islice(enumerate(rows[:-1], 1), header_row, None)


def _cells_in(row: list[str], columns: list[str | None]) -> dict[str, str]:
    if any(map(str.strip, row[len(columns) :])):
        raise ValueError(
            "it has more cells than there are headings. Put quotes around text with separators in it."
        )
    cells = dict.fromkeys(COLUMNS, "")
    for column, cell in zip(columns, row, strict=False):
        if column:
            cells[column] += _unguarded(cell) + "\n"
    return {column: cell if column == "body" else cell.strip() for column, cell in cells.items()}


def _sketch_from(cells: dict[str, str], absent: frozenset[str], order: DateOrder | None) -> Sketch:
    source_date = read_moment(cells["source_date"], order).date().isoformat() if cells["source_date"] else ""
    draft = Draft(
        title=cells["title"],
        body=cells["body"],
        cards=tuple(re.sub(r"^(\d+)[.,]0+$", r"\1", line.strip()) for line in cells["cards"].split("\n")),
        rule=cells["rule"],
        ruling_id=cells["ruling_id"],
        rules=cells["rules"],
        standing=cells["standing"],
        source_url=cells["source_url"],
        source_date=source_date,
        correction=_correction_from(cells, absent),
    )
    revision = re.match(r"\d{1,9}", cells["revision"])
    note_id = cells["id"].lower()
    return Sketch(
        draft=draft,
        id=note_id if NOTE_ID.fullmatch(note_id) else None,  # Anything else is the sheet's own numbering.
        based_on=int(revision[0]) if revision else None,
        author=tidy_name(cells["author"]) if cells["author"] else None,
        created_at=_creation_time(cells["created_at"], order) if cells["created_at"] else None,
        absent=absent,
    )


def _creation_time(cell: str, order: DateOrder | None) -> datetime:
    moment = read_moment(cell, order)
    if moment.year not in LIKELY_YEARS:
        raise ValueError(f'"{cell}" is not a likely date. Write it as 2025-03-31.')
    return moment


def _correction_from(cells: dict[str, str], absent: frozenset[str]) -> CorrectionDraft | None:
    if not any(cell for column, cell in cells.items() if column.startswith("correction_")):
        return None
    allowed = _ANSWERS.get(cells["correction_allowed"].lower())
    if allowed is None and "correction_allowed" not in absent:
        raise ValueError("correction_allowed: write yes or no.")
    return CorrectionDraft(
        card=cells["correction_card"],
        effect=cells["correction_effect"].replace(",", ".").removesuffix(".0"),
        windows=tuple(filter(str.strip, re.split("[,;|\n]", cells["correction_windows"]))),
        allowed=bool(allowed),
    )
