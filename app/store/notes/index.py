"""The indexes over live notes: their subjects, and FTS5 or a GIN-indexed tsvector for their words."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection, delete, insert, text

from app.store.notes.model import Content
from app.store.notes.tables import SUBJECTS
from app.store.notes.terms import fold, marker, stored_terms

BULK = 500  # After adding this many notes at once, call `settle`.
CORRECTS = "correction"
NARROWEST = 0
ONE_CARD_NARROWNESS = -1
WIDEST = -1000

_ADD = {
    "sqlite": "INSERT INTO note_search (rowid, terms) VALUES (:serial, :terms)",
    "postgresql": "INSERT INTO note_search VALUES (:serial, array_to_tsvector(string_to_array(:terms, ' ')))",
}
_REMOVE = {
    "sqlite": "DELETE FROM note_search WHERE rowid = :serial",
    "postgresql": "DELETE FROM note_search WHERE serial = :serial",
}
_PAGE = " LIMIT :limit OFFSET :offset"
_FIND_IN_FTS5 = text(
    "SELECT rowid FROM note_search WHERE note_search MATCH :query ORDER BY rowid DESC" + _PAGE
)
_MATCHES = " WHERE terms @@ CAST(:query AS tsquery)"
_FIND_AMONG_RECENT = text(
    "SELECT serial FROM (SELECT * FROM note_search ORDER BY serial DESC LIMIT :recent) AS recent"
    f"{_MATCHES} ORDER BY serial DESC{_PAGE}"
)
_FIND_IN_GIN = text(f"SELECT serial FROM note_search{_MATCHES} ORDER BY serial + 0 DESC{_PAGE}")
_RECENT_PER_RESULT = 50
_OPERATORS = {"sqlite": ('"', " OR ", " AND "), "postgresql": ("'", " | ", " & ")}


def card_subject(key: str) -> str:
    return f"card:{key}"


def rule_subject(rule_id: str) -> str:
    return f"rule:{rule_id}"


def ruling_subject(ruling_id: str) -> str:
    return f"ruling:{ruling_id}"


def card_name_fact(name: str) -> str:
    return f"name:{fold(name)}"


def scope_fact(rules: str) -> str:
    return f"rules:{rules}"


def add(connection: Connection, contents: Mapping[int, Content]) -> None:
    """Index these notes, by serial."""
    subjects, words = [], []
    for serial, content in sorted(contents.items()):
        subjects += [
            {
                "serial": serial,
                "subject": subject,
                "narrowness": _narrowness(content, subject),
                "rules": content.rules.value,
            }
            for subject in _subjects(content)
        ]
        words.append({"serial": serial, "terms": " ".join(_terms(content))})
    if subjects:
        connection.execute(insert(SUBJECTS), subjects)
    if words and connection.dialect.name == "postgresql":
        # GIN gathers new terms in a list that every search scans: keep it short, except during a bulk load.
        size = "32MB" if len(words) >= BULK else "64kB"
        connection.execute(text(f"SET LOCAL gin_pending_list_limit = '{size}'"))
        connection.execute(text("SET LOCAL work_mem = '64MB'"))
    if words:
        connection.execute(text(_ADD[connection.dialect.name]), words)


def remove(connection: Connection, serial: int) -> None:
    connection.execute(delete(SUBJECTS).where(SUBJECTS.c.serial == serial))
    connection.execute(text(_REMOVE[connection.dialect.name]), {"serial": serial})


def clear(connection: Connection) -> None:
    connection.execute(delete(SUBJECTS))
    connection.execute(text("DELETE FROM note_search"))


def settle(connection: Connection) -> None:
    """After many notes came at once: merge the index's parts, and tell PostgreSQL's planner about them."""
    if connection.dialect.name == "sqlite":
        connection.execute(text("INSERT INTO note_search (note_search) VALUES ('optimize')"))
    else:
        connection.execute(text("SELECT gin_clean_pending_list('ix_note_search_terms')"))
        connection.execute(text("ANALYZE notes, note_subjects, note_search"))


def find(connection: Connection, needs: Sequence[Iterable[str]], limit: int, offset: int) -> list[int]:
    """Serials, newest first, of the notes that have one term from each of `needs`."""
    quote, either, both = _OPERATORS[connection.dialect.name]
    # Terms hold only letters and digits, so nothing typed reaches the query syntax.
    query = both.join(f"({either.join(quote + term + quote for term in terms)})" for terms in needs)
    values = {"query": query, "limit": limit, "offset": offset}
    if connection.dialect.name == "sqlite":
        return list(connection.scalars(_FIND_IN_FTS5, values))
    # GIN gives its matches unordered, so common terms are quicker found by walking back from the newest
    # note. Left to choose, the planner walks for rare terms too, through the whole table.
    recent = _RECENT_PER_RESULT * (limit + offset)
    serials = list(connection.scalars(_FIND_AMONG_RECENT, {**values, "recent": recent}))
    return serials if len(serials) == limit else list(connection.scalars(_FIND_IN_GIN, values))


def _subjects(content: Content) -> set[str]:
    subjects = {card_subject(card.key) for card in content.cards}
    if content.rule:
        subjects.add(rule_subject(content.rule))
    if content.ruling_id:
        subjects.add(ruling_subject(content.ruling_id))
    if content.correction:
        subjects.add(CORRECTS)
    return subjects


def _narrowness(content: Content, subject: str) -> int:
    """Corrections, then notes about fewer cards. For a rule, the notes about no card at all."""
    is_correction = content.correction and not subject.startswith(rule_subject(""))
    return NARROWEST if is_correction else -len(content.cards)


def _terms(content: Content) -> set[str]:
    names = [card.name for card in content.cards]
    facts = [*_subjects(content), scope_fact(content.rules), *map(card_name_fact, names)]
    return stored_terms("\n".join([content.title, content.body, content.rule or "", *names])) | set(
        map(marker, facts)
    )
