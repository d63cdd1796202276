"""Limits on attempts, counted in the database so that they hold across workers."""

import hashlib
import ipaddress
import time
from typing import NamedTuple

from sqlalchemy import BigInteger, text
from sqlmodel import Field, Session, SQLModel

from app.store.refusals import Refusal
from app.wording.language import _


class Limit(NamedTuple):
    name: str
    attempts: int
    seconds: int


# A whole venue shares one address, so the limits by address are wide and the narrow one is by name too.
NEW_LINKS_BY_ADDRESS = Limit("links", 1000, 600)
NEW_LINKS_BY_CLIENT = Limit("links by client", 200, 600)
# A client can pass for many. Then it still cannot spend the address's allowance in one burst.
NEW_LINKS_IN_A_BURST = Limit("links in a burst", 250, 180)
SIGN_INS_BY_ADDRESS = Limit("sign-in address", 300, 900)
SIGN_INS_BY_NAME = Limit("sign-in name", 100, 900)
SIGN_INS_BY_NAME_AND_ADDRESS = Limit("sign-in name and address", 10, 900)


class AttemptRow(SQLModel, table=True):
    __tablename__ = "attempts"

    subject: str = Field(primary_key=True)
    used: int
    ends_at: int = Field(sa_type=BigInteger, index=True)


class TooManyAttempts(Refusal):
    def __init__(self, retry_after: int) -> None:
        minutes = -(-retry_after // 60)
        super().__init__(_("Too many attempts. Try again in %(minutes)s min.") % {"minutes": minutes})
        self.retry_after = retry_after


_COUNT = text(
    "INSERT INTO attempts (subject, used, ends_at) VALUES (:subject, 1, :ends_at) "
    "ON CONFLICT (subject) DO UPDATE SET used = attempts.used + 1 RETURNING used, ends_at"
)


def spend(session: Session, limit: Limit, who: str) -> None:
    """Count one attempt, or raise `TooManyAttempts`. The period starts with the first attempt."""
    now, connection = int(time.time()), session.connection()
    connection.execute(text("DELETE FROM attempts WHERE ends_at <= :now"), {"now": now})
    values = {"subject": _subject(limit, who), "ends_at": now + limit.seconds}
    used, ends_at = connection.execute(_COUNT, values).one()
    if used > limit.attempts:
        raise TooManyAttempts(ends_at - now)


def refund(session: Session, limit: Limit, who: str) -> None:
    statement = text("UPDATE attempts SET used = used - 1 WHERE subject = :subject AND used > 0")
    session.connection().execute(statement, {"subject": _subject(limit, who)})


def network_of(address: str) -> str:
    """One IPv6 customer holds a whole /64, so that counts as one address."""
    try:
        parsed = ipaddress.IPv6Address(address.partition("%")[0])
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))


def _subject(limit: Limit, who: str) -> str:
    """Hashed, because people type passwords into the name field."""
    return hashlib.sha256(f"{limit.name}\n{who}".encode(errors="replace")).hexdigest()[:32]
