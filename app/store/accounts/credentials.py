"""Sessions, API tokens and one-time links: random secrets, kept hashed and revocable."""

import hashlib
import secrets
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from sqlmodel import Session, col, delete, or_, select

from app.store.accounts.tables import CredentialRow, JudgeRow
from app.store.database import Database
from app.store.ids import is_id, random_id

MAX_LABEL = 80


class Kind(StrEnum):
    SESSION = "session"
    TOKEN = "token"
    SETUP = "setup"  # makes the first administrator
    INVITATION = "invitation"  # makes a judge; belongs to the administrator who sent it
    PASSWORD = "password"  # sets an existing judge's password


LINKS = (Kind.SETUP, Kind.INVITATION, Kind.PASSWORD)
LIFETIMES = {Kind.SESSION: timedelta(days=30), **dict.fromkeys(LINKS, timedelta(days=7))}


def issue(
    session: Session, kind: Kind, judge_key: str | None, label: str = "", *, makes_admin: bool = False
) -> str:
    """Returns the secret, which cannot be shown again."""
    now = datetime.now(UTC)
    session.exec(delete(CredentialRow).where(col(CredentialRow.expires_at) < now))
    secret = f"jc_{secrets.token_hex(20)}"  # The prefix lets secret scanners find a leaked one.
    session.add(
        CredentialRow(
            id=random_id(12),
            secret_hash=_hash(secret),
            kind=kind,
            judge_key=judge_key,
            label="".join(filter(str.isprintable, label)).strip()[:MAX_LABEL],
            makes_admin=makes_admin,
            created_at=now,
            expires_at=now + LIFETIMES[kind] if kind in LIFETIMES else None,
        )
    )
    return secret


def look_up(session: Session, secret: str, *kinds: Kind) -> CredentialRow | None:
    row = session.exec(select(CredentialRow).where(CredentialRow.secret_hash == _hash(secret))).first()
    if row is None or row.kind not in kinds or (row.expires_at and row.expires_at <= datetime.now(UTC)):
        return None
    return row


def holder(database: Database, secret: str, kind: Kind) -> JudgeRow | None:
    """The enabled judge whose session or token this is."""
    with database.session() as session:
        credential = look_up(session, secret, kind)
        judge = session.get(JudgeRow, credential.judge_key) if credential else None
    return judge if judge and not judge.disabled else None


def new_token(database: Database, judge: JudgeRow, label: str = "") -> str:
    with database.writing(alone_in="accounts") as session:
        return issue(session, Kind.TOKEN, judge.key, label)


def listed(database: Database, kind: Kind, judge: JudgeRow | None = None) -> list[CredentialRow]:
    expires_at = col(CredentialRow.expires_at)
    query = select(CredentialRow).where(
        CredentialRow.kind == kind, or_(expires_at.is_(None), expires_at > datetime.now(UTC))
    )
    if judge:
        query = query.where(CredentialRow.judge_key == judge.key)
    with database.session() as session:
        return list(session.exec(query.order_by(col(CredentialRow.created_at).desc())))


def matches(credential: CredentialRow, secret: str) -> bool:
    return credential.secret_hash == _hash(secret)


def revoke(database: Database, judge: JudgeRow, credential_id: str) -> bool:
    """Judges revoke their own sessions and tokens; administrators also any invitation."""
    with database.writing(alone_in="accounts") as session:
        row = session.get(CredentialRow, credential_id) if is_id(credential_id) else None
        if row is None or not (row.judge_key == judge.key or (judge.is_admin and row.kind in LINKS)):
            return False
        session.delete(row)
    return True


def revoke_all(session: Session, judge_key: str | None, *kinds: Kind) -> None:
    owned = col(CredentialRow.judge_key) == judge_key
    session.exec(delete(CredentialRow).where(owned, col(CredentialRow.kind).in_(kinds)))


def sign_out(database: Database, secret: str) -> None:
    with database.writing(alone_in="accounts") as session:
        session.exec(delete(CredentialRow).where(col(CredentialRow.secret_hash) == _hash(secret)))


def _hash(secret: str) -> str:
    """A fast hash is enough: a secret has 160 random bits."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
