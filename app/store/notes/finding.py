"""Finding notes: by search, and by what a page is about."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, TextClause, func, select, text

from app.cards.model import TEXT_LANGUAGES, Card
from app.contract.source import CardSource
from app.store.database import Database
from app.store.notes import index, records
from app.store.notes.model import Note, Scope
from app.store.notes.tables import NOTES, SUBJECTS, note_from
from app.store.notes.terms import marker, query_terms, stored_terms

PAGE_SIZE = 20
MAX_QUERY_TERMS = 40
_WALKS_A_QUERY = 50
_MOST_NAME_WORDS = 10
_CARDS_FOR_A_WORD = 20


class Found(NamedTuple):
    notes: list[Note]
    has_more: bool


def search_notes(
    database: Database,
    *,
    words: str = "",
    cards: Sequence[Card | str] = (),
    rule: str | None = None,
    rules: str | None = None,
    page: int = 1,
    size: int = PAGE_SIZE,
    catalog: CardSource | None = None,
) -> Found:
    """Live notes that match everything given, newest first.

    Any one of `cards` will do. One that the catalog no longer has is given as its old key or name.
    With a `catalog`, words also match the names that a note's cards have today, in any language.
    """
    named = _cards_named_in(words, catalog) if catalog else []
    needs = [[term, *_markers_for(term, named)] for term in query_terms(words)[:MAX_QUERY_TERMS]]
    if words.strip() and not needs:
        return Found([], False)
    if cards:
        needs.append([marker(fact) for card in cards for fact in _facts_of(card)])
    if rule:
        needs.append([marker(index.rule_subject(rule))])
    if rules and rules != Scope.BOTH:
        needs.append([marker(index.scope_fact(scope)) for scope in _scopes(rules)])
    if not needs:
        return list_notes(database, page=page, size=size)
    with database.session() as session:
        serials = index.find(session.connection(), needs, size + 1, (page - 1) * size)
        notes = records.notes_by_serial(session.connection(), serials[:size])
    return Found(list(notes.values()), len(serials) > size)


def list_notes(database: Database, *, deleted: bool = False, page: int = 1, size: int = PAGE_SIZE) -> Found:
    query = select(NOTES).where(NOTES.c.deleted == deleted).order_by(NOTES.c.serial.desc())
    with database.session() as session:
        rows = session.connection().execute(query.limit(size + 1).offset((page - 1) * size)).mappings().all()
    return Found([note_from(row) for row in rows[:size]], len(rows) > size)


def notes_about(
    database: Database,
    cards: Sequence[Card],
    *,
    rules: str | None = None,
    rule_ids: Iterable[str] = (),
    ruling_id: str | None = None,
    size: int = 5,
) -> Found:
    """The notes for a card, rule or ruling: the most specific first, and among equals the newest."""
    keys = {key for card in cards for key in card.keys}
    cited, scopes = set(rule_ids), _scopes(rules)
    about_cards = [index.card_subject(key) for key in keys]
    with database.session() as session:
        connection = session.connection()
        serials = _narrowest(connection, about_cards, scopes, size + 1)
        if len(cards) > 1:
            serials += _about_several(connection, about_cards, scopes, size + 1)
        if ruling_id:
            serials += _narrowest(connection, [index.ruling_subject(ruling_id)], _scopes(None), size + 1)
        # Beside given cards, a note about a rule applies only if it is not about other cards.
        floor = index.NARROWEST if cards else index.WIDEST
        serials += _narrowest(
            connection, [index.rule_subject(rule) for rule in cited], scopes, size + 1, floor
        )
        notes = records.notes_by_serial(connection, serials)

    def specificity(serial: int) -> tuple[int, ...]:
        content = notes[serial].content
        shared = sum(card.key in keys for card in content.cards)
        return (
            ruling_id is not None and content.ruling_id == ruling_id,
            content.correction is not None and content.correction.card in keys,
            shared,
            shared - len(content.cards),
            content.rule in cited,
            serial,
        )

    ranked = sorted(notes, key=specificity, reverse=True)
    return Found([notes[serial] for serial in ranked[:size]], len(ranked) > size)


def _narrowest(
    connection: Connection, subjects: list[str], scopes: list[str], limit: int, floor: int = index.WIDEST
) -> list[int]:
    serials: list[int] = []
    for start in range(0, len(subjects), _WALKS_A_QUERY):
        named = {f"subject{n}": subject for n, subject in enumerate(subjects[start : start + _WALKS_A_QUERY])}
        serials += connection.scalars(
            _walks(len(named), tuple(scopes)), {**named, "limit": limit, "floor": floor}
        )
    return serials


@cache
def _walks(count: int, scopes: tuple[str, ...]) -> TextClause:
    """One short walk of the index for each subject, all in one round trip."""
    walk = (
        "SELECT * FROM (SELECT serial FROM note_subjects WHERE subject = :subject{n} AND narrowness >= :floor"
        " AND rules IN ({scopes}) ORDER BY narrowness DESC, serial DESC LIMIT :limit) AS walk{n}"
    )
    listed = ", ".join(f"'{scope}'" for scope in scopes)
    return text(" UNION ALL ".join(walk.format(n=n, scopes=listed) for n in range(count)))


def _about_several(connection: Connection, subjects: list[str], scopes: list[str], limit: int) -> list[int]:
    query = (
        select(SUBJECTS.c.serial)
        .where(
            SUBJECTS.c.subject.in_(subjects),
            SUBJECTS.c.narrowness < index.ONE_CARD_NARROWNESS,
            SUBJECTS.c.rules.in_(scopes),
        )
        .group_by(SUBJECTS.c.serial)
        .having(func.count() > 1)
        .order_by(func.count().desc(), func.max(SUBJECTS.c.narrowness).desc(), SUBJECTS.c.serial.desc())
    )
    return list(connection.scalars(query.limit(limit)))


def _cards_named_in(words: str, catalog: CardSource) -> list[tuple[Card, set[str]]]:
    """Cards that the words, or some of them, may name; each with the terms of all its names."""
    parts = words.split()[:_MOST_NAME_WORDS]
    runs = [" ".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)]
    searched = dict.fromkeys([words, *parts]) if parts else {}
    keys = [match.key for text in searched for match in catalog.search(text, _CARDS_FOR_A_WORD)]
    cards = {known.card.key: known.card for known in map(catalog.find, (*runs, *keys)) if known}
    return [(card, stored_terms("\n".join(_shown_names(card)))) for card in cards.values()]


def _shown_names(card: Card) -> list[str]:
    return [card.name, *(card.names.get(language, "") for language in TEXT_LANGUAGES)]


def _markers_for(term: str, named: list[tuple[Card, set[str]]]) -> list[str]:
    return [marker(fact) for card, terms in named if term in terms for fact in _facts_of(card)]


def _facts_of(card: Card | str) -> list[str]:
    if isinstance(card, Card):
        return [index.card_subject(key) for key in card.keys]
    return [index.card_subject(card.lstrip("0")), index.card_name_fact(card)]


def _scopes(rules: str | None) -> list[str]:
    return [scope.value for scope in Scope if rules is None or scope.covers(rules)]
