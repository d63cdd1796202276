from datetime import timedelta

import pytest
from sqlalchemy import text

from app.store import limits
from app.store.accounts import credentials, invitations, judges, passwords
from app.store.accounts.credentials import Kind, holder
from app.store.refusals import Forbidden, Invalid, Missing

PASSWORD = "correct horse"
VENUE = "192.0.2.1"


@pytest.fixture
def admin(database):
    session = invitations.accept(database, invitations.setup_link(database), "Head Judge", PASSWORD)
    return holder(database, session, Kind.SESSION)


def join(database, admin, name="José"):
    return invitations.accept(database, invitations.invite(database, admin), name, PASSWORD)


def test_the_setup_link_makes_one_administrator_and_then_no_more(database):
    first, second = invitations.setup_link(database), invitations.setup_link(database)
    assert holder(database, invitations.accept(database, first, "Ana", PASSWORD), Kind.SESSION).is_admin
    for link in (first, second):
        with pytest.raises(Missing):
            invitations.accept(database, link, "Eve", PASSWORD)
    assert invitations.setup_link(database) is None


def test_a_token_made_first_does_not_lock_the_operator_out_of_setting_up(database):
    token = credentials.new_token(database, judges.ensure_judge(database, "Ana"))
    invitations.accept(database, invitations.setup_link(database), "ana", PASSWORD)
    assert holder(database, token, Kind.TOKEN).is_admin


def test_an_invitation_survives_a_bad_form_works_once_and_takes_no_ones_name(database, admin):
    link = invitations.invite(database, admin)
    for name, password, field in [
        ("HEAD  judge", PASSWORD, "name"),
        (" ", PASSWORD, "name"),
        ("Bo", "short", "password"),
    ]:
        with pytest.raises(Invalid) as caught:
            invitations.accept(database, link, name, password)
        assert list(caught.value.problems) == [field]
    assert not holder(database, invitations.accept(database, link, "Bo", PASSWORD), Kind.SESSION).is_admin
    with pytest.raises(Missing):
        invitations.accept(database, link, "Cy", PASSWORD)


def test_sessions_and_links_expire(database, admin, monkeypatch):
    for kind in (Kind.SESSION, Kind.INVITATION):
        monkeypatch.setitem(credentials.LIFETIMES, kind, timedelta(seconds=-1))
    assert holder(database, passwords.sign_in(database, admin.name, PASSWORD, VENUE), Kind.SESSION) is None
    with pytest.raises(Missing):
        join(database, admin)


def test_no_secret_is_stored_and_none_passes_for_another_kind(database, admin):
    token, link = credentials.new_token(database, admin), invitations.invite(database, admin)
    with database.engine.connect() as connection:
        stored = str(
            [connection.execute(text(f"SELECT * FROM {t}")).all() for t in ("judges", "credentials")]
        )
    assert not any(secret in stored for secret in (token, link, PASSWORD))
    assert admin.password_hash.startswith("$argon2id$")
    assert holder(database, token, Kind.SESSION) is holder(database, link, Kind.TOKEN) is None


def test_disabling_ends_sessions_and_tokens_for_good(database, admin):
    session = join(database, admin)
    token = credentials.new_token(database, holder(database, session, Kind.SESSION))
    judges.set_disabled(database, admin, "josé", True)
    with pytest.raises(Invalid):
        passwords.sign_in(database, "José", PASSWORD, VENUE)
    with pytest.raises(Forbidden):
        judges.ensure_judge(database, "José")
    judges.set_disabled(database, admin, "josé", False)
    assert holder(database, session, Kind.SESSION) is holder(database, token, Kind.TOKEN) is None
    assert passwords.sign_in(database, "Jose\u0301 ", PASSWORD, VENUE)


def test_two_administrators_cannot_remove_each_other_or_themselves(database, admin):
    other = judges.ensure_judge(database, "Bo", admin=True)
    with pytest.raises(Forbidden):
        judges.set_admin(database, admin, admin.name, False)
    judges.set_disabled(database, admin, "Bo", True)
    with pytest.raises(Forbidden):
        judges.set_disabled(database, other, admin.name, True)


def test_a_new_password_ends_the_old_sessions(database, admin):
    old = join(database, admin)
    judge = holder(database, old, Kind.SESSION)
    with pytest.raises(Invalid):
        passwords.change_password(database, judge, "wrong", "another password", VENUE)
    changed = passwords.change_password(database, judge, PASSWORD, "another password", VENUE)
    assert holder(database, old, Kind.SESSION) is None
    invitations.accept(
        database, invitations.password_link(database, "José", admin=admin), "", "a third password"
    )
    assert holder(database, changed, Kind.SESSION) is None
    assert passwords.sign_in(database, "José", "a third password", VENUE)


def test_guessing_at_one_name_does_not_lock_out_the_venue_or_that_judge_elsewhere(
    database, admin, monkeypatch
):
    monkeypatch.setattr(limits, "SIGN_INS_BY_NAME_AND_ADDRESS", limits.Limit("pair", 2, 900))
    join(database, admin)
    for _ in range(2):
        with pytest.raises(Invalid):
            passwords.sign_in(database, "José", "a guess", VENUE)
    with pytest.raises(limits.TooManyAttempts):
        passwords.sign_in(database, "José", PASSWORD, VENUE)
    assert passwords.sign_in(database, "José", PASSWORD, "192.0.2.2")
    assert all(passwords.sign_in(database, admin.name, PASSWORD, VENUE) for _ in range(3))


@pytest.mark.parametrize(
    ("limit", "attempts"),
    [
        ("SIGN_INS_BY_ADDRESS", [("a", VENUE), ("b", VENUE)]),
        ("SIGN_INS_BY_NAME", [("a", VENUE), ("A", "::1")]),
    ],
)
def test_guessing_across_names_or_addresses_is_limited_too(database, monkeypatch, limit, attempts):
    monkeypatch.setattr(limits, limit, limits.Limit(limit, 1, 900))
    for (name, address), refusal in zip(attempts, (Invalid, limits.TooManyAttempts), strict=True):
        with pytest.raises(refusal):
            passwords.sign_in(database, name, "a guess", address)
