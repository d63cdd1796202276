"""One-time links: the first administrator's, a new judge's, and one to replace a lost password."""

from typing import NamedTuple

from sqlmodel import Session, col, select

from app.store.accounts.credentials import LINKS, Kind, issue, look_up, revoke_all
from app.store.accounts.judges import add_judge, administered, name_key, require_admin
from app.store.accounts.passwords import hash_password
from app.store.accounts.tables import CredentialRow, JudgeRow
from app.store.database import Database
from app.store.refusals import Invalid, Missing
from app.wording.language import _

JOIN_PATH = "/join/"


class Offer(NamedTuple):
    """What a link will do. `name` is set when the account exists and only its password is chosen."""

    name: str | None
    makes_admin: bool


def setup_link(database: Database) -> str | None:
    """A secret for making the first administrator, while none can sign in."""
    with database.writing(alone_in="accounts") as session:
        return None if _has_admin(session) else issue(session, Kind.SETUP, None, makes_admin=True)


def invite(database: Database, admin: JudgeRow, label: str = "", *, makes_admin: bool = False) -> str:
    require_admin(admin)
    with database.writing(alone_in="accounts") as session:
        return issue(session, Kind.INVITATION, admin.key, label, makes_admin=makes_admin)


def password_link(database: Database, name: str, *, admin: JudgeRow | None) -> str:
    """`admin` is None for the operator's command line."""
    with database.writing(alone_in="accounts") as session:
        key = administered(session, admin, name).key if admin else name_key(name)
        revoke_all(session, key, Kind.PASSWORD)
        return issue(session, Kind.PASSWORD, key)


def offer(database: Database, secret: str) -> Offer:
    with database.session() as session:
        link, judge = _open(session, secret)
    return Offer(judge.name if judge else None, link.makes_admin)


def accept(database: Database, secret: str, name: str, password: str, device: str = "") -> str:
    """Uses the link up, and returns the secret of a new session."""
    offer(database, secret)  # Before hashing, so that a stranger cannot make the server do that work.
    password_hash = hash_password(password)
    with database.writing(alone_in="accounts") as session:
        link, judge = _open(session, secret)
        if judge is None:
            judge = session.get(JudgeRow, name_key(name))
            # Whoever sets the server up may have made a token under their name already.
            if judge and (link.kind != Kind.SETUP or judge.password_hash or judge.disabled):
                raise Invalid(name=_("That name is taken. Choose another."))
            judge = judge or add_judge(session, name)
        judge.password_hash = password_hash
        judge.is_admin |= link.makes_admin
        session.delete(link)
        revoke_all(session, judge.key, Kind.SESSION)
        if judge.is_admin:
            revoke_all(session, None, Kind.SETUP)
        return issue(session, Kind.SESSION, judge.key, device)


def _open(session: Session, secret: str) -> tuple[CredentialRow, JudgeRow | None]:
    link = look_up(session, secret, *LINKS)
    judge = session.get(JudgeRow, link.judge_key) if link and link.kind == Kind.PASSWORD else None
    if link is None or (judge and judge.disabled) or (link.kind == Kind.SETUP and _has_admin(session)):
        raise Missing(_("This link was used or has expired. Ask an administrator for a new one."))
    return link, judge


def _has_admin(session: Session) -> bool:
    able = (col(JudgeRow.is_admin), ~col(JudgeRow.disabled), col(JudgeRow.password_hash).is_not(None))
    return session.exec(select(JudgeRow.key).where(*able)).first() is not None
