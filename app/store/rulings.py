"""Stored rulings: a situation and the answer it got, under a short permanent id. They never change."""

import hashlib
import json
import zlib
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct, to_builtins
from sqlmodel import Field, SQLModel

from app.store import limits
from app.store.database import Database
from app.store.ids import is_id, spell

FORMAT = 1
ID_LENGTH = 10
_PACKED = ("situation", "ruling", "card_names", "versions", "wordings", "question")


class StoredRuling(Struct, frozen=True, kw_only=True):
    id: str
    situation: dict[str, Any]  # cards by key
    ruling: dict[str, Any]  # rule ids, values and quotes, so that it shows in any language
    card_names: dict[str, str]  # by key, in case the catalog drops one
    versions: dict[str, Any]
    created_at: datetime
    format: int = FORMAT
    wordings: dict[str, Any] = {}  # by language: the sentences that answered a question
    question: dict[str, Any] = {}  # only to ask it again; what a stranger typed is never shown


class RulingRow(SQLModel, table=True):
    __tablename__ = "rulings"

    id: str = Field(primary_key=True)
    format: int
    created_at: datetime
    payload: bytes  # zlib-compressed JSON: seven windows of verdicts repeat themselves

    @classmethod
    def of(cls, stored: StoredRuling) -> "RulingRow":
        parts = {name: getattr(stored, name) for name in _PACKED}
        payload = zlib.compress(json.dumps(parts, separators=(",", ":")).encode())
        return cls(id=stored.id, format=stored.format, created_at=stored.created_at, payload=payload)

    def stored(self) -> StoredRuling:
        parts = json.loads(zlib.decompress(self.payload))
        return StoredRuling(id=self.id, format=self.format, created_at=self.created_at, **parts)


def save_ruling(
    database: Database,
    *,
    situation: dict[str, Any],
    ruling: dict[str, Any],
    card_names: dict[str, str],
    versions: dict[str, Any],
    wordings: dict[str, Any] | None = None,
    question: dict[str, Any] | None = None,
    address: str | None = None,
) -> StoredRuling:
    """The same situation and answer give the same link. Only a new one counts against `address`."""
    given = [situation, ruling, versions, wordings or {}, question or {}]
    situation, ruling, versions, worded, asked = json.loads(json.dumps(to_builtins(given)))
    digest = _digest(situation, ruling, worded)
    with database.writing(alone_in="links") as session:
        length = ID_LENGTH
        while (row := session.get(RulingRow, digest[:length])) is not None:
            earlier = row.stored()
            if _digest(earlier.situation, earlier.ruling, earlier.wordings) == digest:
                return earlier
            length += 1  # Another ruling starts with the same letters.
        if address is not None:
            limits.spend(session, limits.NEW_LINKS_BY_ADDRESS, limits.network_of(address))
        stored = StoredRuling(
            id=digest[:length],
            situation=situation,
            ruling=ruling,
            card_names=card_names,
            versions=versions,
            wordings=worded,
            question=asked,
            created_at=datetime.now(UTC),
        )
        session.add(RulingRow.of(stored))
    return stored


def find_ruling(database: Database, ruling_id: str) -> StoredRuling | None:
    ruling_id = ruling_id.lower()
    if not is_id(ruling_id):
        return None
    with database.session() as session:
        row = session.get(RulingRow, ruling_id)
    return row.stored() if row else None


def _digest(situation: dict[str, Any], ruling: dict[str, Any], wordings: dict[str, Any]) -> str:
    """Of the wordings only the English counts, so that a mended translation makes no second link."""
    parts = [situation, _without_sentences(ruling), *([wordings["en"]] if wordings else [])]
    canonical = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return spell(hashlib.sha256(canonical.encode()).digest())


def _without_sentences(value: Any) -> Any:
    """A reason's sentence follows the reader's language; the link must not."""
    if isinstance(value, list):
        return [_without_sentences(item) for item in value]
    if isinstance(value, dict):
        return {k: _without_sentences(v) for k, v in value.items() if k != "text" or "rule" not in value}
    return value
