"""Who the judges are, and what administrators can do about it."""

import unicodedata
from datetime import UTC, datetime

from sqlmodel import Session, col, select

from app.store.accounts.credentials import Kind, revoke_all
from app.store.accounts.tables import JudgeRow
from app.store.database import Database
from app.store.refusals import Forbidden, Invalid, Missing
from app.wording.language import _

MAX_NAME = 60


def name_key(name: str) -> str:
    """Names that differ only in case, width or spacing are one name."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return "".join(filter(str.isprintable, spaced))


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise Invalid(name=_("Give a name of 1 to %(count)s characters.") % {"count": MAX_NAME})
    return name


def add_judge(session: Session, name: str) -> JudgeRow:
    name = tidy_name(name)
    judge = JudgeRow(key=name_key(name), name=name, created_at=datetime.now(UTC))
    session.add(judge)
    session.flush()
    return judge


def ensure_judge(database: Database, name: str, *, admin: bool = False) -> JudgeRow:
    """For the operator's command line: makes the judge if new, and an administrator if asked."""
    with database.writing(alone_in="accounts") as session:
        judge = session.get(JudgeRow, name_key(name)) or add_judge(session, name)
        if judge.disabled:
            raise Forbidden(f"{judge.name} is disabled. An administrator can enable them at /judges.")
        judge.is_admin |= admin
    return judge


def all_judges(database: Database) -> list[JudgeRow]:
    with database.session() as session:
        return list(session.exec(select(JudgeRow).order_by(col(JudgeRow.disabled), JudgeRow.key)))


def administered(session: Session, admin: JudgeRow, name: str) -> JudgeRow:
    """The judge that `admin` wants to change. Never themselves, so one administrator always remains."""
    require_admin(session.get_one(JudgeRow, admin.key))
    judge = session.get(JudgeRow, name_key(name))
    if judge is None:
        raise Missing(_("There is no such judge."))
    if judge.key == admin.key:
        raise Forbidden(_("Ask another administrator to change your own account."))
    return judge


def set_disabled(database: Database, admin: JudgeRow, name: str, disabled: bool) -> None:
    """Disabling also ends the judge's sessions, tokens and invitations, for good."""
    with database.writing(alone_in="accounts") as session:
        judge = administered(session, admin, name)
        judge.disabled = disabled
        if disabled:
            revoke_all(session, judge.key, *Kind)


def set_admin(database: Database, admin: JudgeRow, name: str, is_admin: bool) -> None:
    with database.writing(alone_in="accounts") as session:
        judge = administered(session, admin, name)
        judge.is_admin = is_admin
        if not is_admin:
            revoke_all(session, judge.key, Kind.INVITATION)


def require_admin(judge: JudgeRow) -> None:
    if judge.disabled or not judge.is_admin:
        raise Forbidden(_("Only an administrator can do this."))
