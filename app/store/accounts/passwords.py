"""Passwords, hashed with Argon2id, and signing in with one."""

import secrets
import threading
import unicodedata
from functools import cache

from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from app.store import limits
from app.store.accounts.credentials import Kind, issue, revoke_all
from app.store.accounts.judges import name_key
from app.store.accounts.tables import JudgeRow
from app.store.database import Database
from app.store.refusals import Invalid
from app.wording.language import _

MIN_LENGTH = 10

# 19 MiB a hash and two at a time, so that a crowd signing in cannot exhaust a small server.
_HASHER = PasswordHash((Argon2Hasher(time_cost=3, memory_cost=19 * 1024, parallelism=1),))
_HASHING = threading.BoundedSemaphore(2)


def hash_password(password: str) -> str:
    if len(password) < MIN_LENGTH:
        raise Invalid(password=_("Use at least %(count)s characters.") % {"count": MIN_LENGTH})
    with _HASHING:
        return _HASHER.hash(_as_bytes(password))


def sign_in(database: Database, name: str, password: str, address: str, device: str = "") -> str:
    """Returns a new session's secret."""
    judge = _prove(database, name, password, address)
    with database.writing(alone_in="accounts") as session:
        # The password may have been replaced while it was being checked.
        current = session.get(JudgeRow, judge.key) if judge else None
        if not judge or not current or current.disabled or current.password_hash != judge.password_hash:
            raise Invalid(password=_("That name and password do not match an active account."))
        return issue(session, Kind.SESSION, judge.key, device)


def change_password(
    database: Database, judge: JudgeRow, old: str, new: str, address: str, device: str = ""
) -> str:
    """Ends all of the judge's sessions, and returns the secret of a new one."""
    if not is_current(database, judge.name, old, address):
        raise Invalid(current=_("That is not your current password."))
    password_hash = hash_password(new)
    with database.writing(alone_in="accounts") as session:
        current = session.get_one(JudgeRow, judge.key)
        if current.password_hash != judge.password_hash:  # It was replaced while it was being checked.
            raise Invalid(current=_("That is not your current password."))
        current.password_hash = password_hash
        revoke_all(session, judge.key, Kind.SESSION, Kind.PASSWORD)
        return issue(session, Kind.SESSION, judge.key, device)


def is_current(database: Database, name: str, password: str, address: str) -> bool:
    return _prove(database, name, password, address) is not None


def _prove(database: Database, name: str, password: str, address: str) -> JudgeRow | None:
    """Attempts are paid for first and refunded on success, so parallel guesses cannot outrun the count."""
    key, network = name_key(name), limits.network_of(address)
    charges = (
        (limits.SIGN_INS_BY_NAME_AND_ADDRESS, f"{key}\n{network}"),
        (limits.SIGN_INS_BY_NAME, key),
        (limits.SIGN_INS_BY_ADDRESS, network),
    )
    with database.writing(alone_in="attempts") as session:
        for limit, who in charges:
            limits.spend(session, limit, who)
        judge = session.get(JudgeRow, key)
    known_hash = judge.password_hash if judge else None
    with _HASHING:
        is_right = _HASHER.verify(_as_bytes(password), known_hash or _decoy_hash())
    if not is_right:
        return None
    with database.writing(alone_in="attempts") as session:
        for limit, who in charges:
            limits.refund(session, limit, who)
    return judge


@cache
def _decoy_hash() -> str:
    """Checked for an unknown name, so that the time taken does not tell which names exist."""
    return _HASHER.hash(secrets.token_hex())


def _as_bytes(password: str) -> bytes:
    """Keyboards differ in how they compose accents and Hangul."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
