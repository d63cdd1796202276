"""Stored rulings: a situation and the answer it got, under a short permanent id. They never change,
though an administrator can remove one."""

import hashlib
import json
import re
import zlib
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct, to_builtins
from sqlmodel import Field, Session, SQLModel, func, select

from app.store import limits
from app.store.database import Database
from app.store.ids import is_id, spell
from app.store.refusals import Invalid
from app.wording.language import _

FORMAT = 1
ID_LENGTH = 10
# A real board of 110 cards takes a fraction of each.
MAX_SITUATION_BYTES = 64 * 1024
MAX_STORED_BYTES = 128 * 1024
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
    client: str | None = None,
) -> StoredRuling:
    """The same situation and answer give the same link. Only a new one counts against `address`,
    and against the `client` at that address.
    """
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
            _spend_allowance(session, limits.network_of(address), client)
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
        session.add(_within_bounds(stored))
    return stored


def _spend_allowance(session: Session, network: str, client: str | None) -> None:
    """A refusal undoes the transaction, so it costs the others at that address nothing."""
    if client is not None:
        limits.spend(session, limits.NEW_LINKS_BY_CLIENT, f"{network}\n{client}")
    limits.spend(session, limits.NEW_LINKS_IN_A_BURST, network)
    limits.spend(session, limits.NEW_LINKS_BY_ADDRESS, network)


def _within_bounds(stored: StoredRuling) -> RulingRow:
    given = json.dumps([stored.situation, stored.question], separators=(",", ":"), ensure_ascii=False)
    if len(given.encode(errors="replace")) <= MAX_SITUATION_BYTES:
        row = RulingRow.of(stored)
        if len(row.payload) <= MAX_STORED_BYTES:
            return row
    raise Invalid(situation=_("This board is too large for a link. Remove some cards or steps."))


def find_ruling(database: Database, ruling_id: str) -> StoredRuling | None:
    ruling_id = ruling_id.lower()
    if not is_id(ruling_id):
        return None
    with database.session() as session:
        row = session.get(RulingRow, ruling_id)
    return row.stored() if row else None


def stored_size(database: Database, ruling_id: str) -> int | None:
    """In bytes, without reading it."""
    query = select(func.length(RulingRow.payload)).where(RulingRow.id == ruling_id)
    with database.session() as session:
        return session.exec(query).first() if is_id(ruling_id) else None


def remove_ruling(database: Database, ruling_id: str) -> bool:
    """False if there is none."""
    with database.writing(alone_in="links") as session:
        if row := session.get(RulingRow, ruling_id) if is_id(ruling_id) else None:
            session.delete(row)
    return row is not None


def id_in_link(link: str) -> str:
    """From the id alone, or from the address of any of the ruling's pages."""
    after_site = re.split("/r/|/rulings/", link.strip())[-1]
    return re.split("[/?#]", after_site)[0].strip().rstrip(".,)").lower()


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
