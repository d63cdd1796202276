"""Every writing route, against everyone who must be refused."""

import io
import re

import pytest
from sqlalchemy import text

from app.store import limits
from app.store.accounts.invitations import setup_link
from app.store.exchange.backup import write_backup
from app.web.accounts import administering, entering, own
from app.web.notes import api, reading, writing
from tests.support.judges import Visitor

ENTRANCES = {"/sign-in", "/sign-out", "/join/{secret}"}
WRITING_ROUTES = sorted(
    {
        route.path
        for module in (administering, entering, own, api, reading, writing)
        for route in module.router.routes
        if route.methods != {"GET"}
    }
    - ENTRANCES
)
FIELDS = {"title": "Changed", "based_on": 1, "revision": 1, "name": "Ana", "do": "disable"}
CORRECTION = {"effect": "1", "windows": ["battle_step"], "allowed": False}


@pytest.fixture
def refusals(app):
    """Posts to each route as this visitor, checks that nothing changed, and returns the statuses."""

    def everything():
        write_backup(app.state.database, file := io.BytesIO())
        return file.getvalue()

    def attempt(visitor, note_id, routes=WRITING_ROUTES, note=None, headers=None, **fields):
        before, data, statuses = everything(), {"csrf": visitor.csrf, **FIELDS, **fields}, set()
        for route in routes:
            if route.startswith("/api/"):
                statuses.add(visitor.post_note(**note or {}).status_code)
            else:
                statuses.add(
                    visitor.post(route.format(note_id=note_id), data=data, headers=headers).status_code
                )
        assert everything() == before
        return statuses

    return attempt


def test_the_anonymous_are_refused(refusals, judge, reader):
    assert len(WRITING_ROUTES) >= 11
    note_id = judge.post_note().json()["id"]
    assert refusals(reader, note_id) == {401}
    reader.bearer = {"Authorization": "Bearer jc_madeup"}
    assert refusals(reader, note_id) == {401}
    assert judge.post("/api/v1/notes", json={"title": "With a cookie alone"}).status_code == 401


def test_the_disabled_are_refused_even_if_their_secrets_remain(app, refusals, admin):
    note_id = admin.post_note().json()["id"]
    with app.state.database.writing() as session:
        session.connection().execute(text("UPDATE judges SET disabled = true"))
    assert refusals(admin, note_id) == {401}


def test_a_judge_is_refused_what_is_for_administrators(refusals, judge, admin):
    note = {"cards": ["Book of Moon"], "correction": CORRECTION}
    note_id = admin.post_note(**note).json()["id"]
    routes = [route for route in WRITING_ROUTES if not route.startswith("/account/")]
    form = {"cards": "Book of Moon [14087893]", "corrects": "14087893:1", "windows": "battle_step"}
    assert refusals(judge, note_id, routes, note, **form) == {403}
    assert [judge.get(path).status_code for path in ("/judges", f"/notes/{note_id}/edit")] == [403, 403]


def test_forms_from_elsewhere_are_refused(refusals, judge, admin):
    note_id = admin.post_note().json()["id"]
    forms = [route for route in WRITING_ROUTES if not route.startswith("/api/")] + [
        "/sign-in",
        "/sign-out",
        "/join/x",
    ]
    for forged in (
        {"csrf": ""},
        {"csrf": judge.csrf},
        {"csrf": "é"},
        {"headers": {"Sec-Fetch-Site": "cross-site"}},
    ):
        assert refusals(admin, note_id, forms, **forged) == {403}


def test_judges_revoke_their_own_tokens_and_no_one_elses(app, judge):
    (token_id,) = re.findall(r'name="id" value="(\w+)"', judge.get("/account").text)
    assert Visitor(app, "Bo").submit("/account/revoke", id=token_id).status_code == 404
    assert judge.post_note().status_code == 201
    judge.submit("/account/revoke", id=token_id)
    assert judge.post_note().status_code == 401


def test_from_set_up_to_inviting_and_disabling_a_judge(app, reader):
    reply = reader.submit(f"/join/{setup_link(app.state.database)}", name="Head", password="correct horse")
    assert (
        "httponly" in reply.headers["set-cookie"].lower()
        and "samesite=lax" in reply.headers["set-cookie"].lower()
    )
    link = re.search(r"/join/\w+", reader.submit("/judges/invite").text)[0]
    newcomer = Visitor(app)
    assert newcomer.get(link).headers["cache-control"] == "no-store"
    assert newcomer.submit(link, name="Bo", password="short").status_code == 422
    newcomer.submit(link, name="Bo", password="battery staple")
    assert [newcomer.get(path).status_code for path in ("/account", link)] == [200, 404]
    reader.submit("/judges/change", name="Bo", do="disable")
    assert newcomer.get("/account").headers["location"] == "/sign-in?next=%2Faccount"


def test_signing_in_is_limited_and_returns_only_to_this_site(app, reader, monkeypatch):
    reader.submit(f"/join/{setup_link(app.state.database)}", name="Head", password="correct horse")
    stolen = Visitor(app)
    stolen.cookies.update(reader.cookies)
    reader.submit("/sign-out")
    assert stolen.get("/account").status_code == 303
    targets = {"/notes/new?card=1": "/notes/new?card=1"} | dict.fromkeys(
        ("//a.example", "/\\a.example", "https://a.example"), "/account"
    )
    for asked, reached in targets.items():
        assert (
            reader.submit("/sign-in", name="head", password="correct horse", next=asked).headers["location"]
            == reached
        )
    monkeypatch.setattr(limits, "SIGN_INS_BY_NAME_AND_ADDRESS", limits.Limit("pair", 1, 900))
    wrong, limited = (reader.submit("/sign-in", name="Head", password="guess") for _ in "12")
    assert (wrong.status_code, limited.status_code, int(limited.headers["retry-after"]) > 0) == (
        401,
        429,
        True,
    )


def test_making_links_is_limited(reader, monkeypatch):
    monkeypatch.setattr(limits, "NEW_LINKS_BY_ADDRESS", limits.Limit("links", 1, 600))
    cards = [{"id": "a", "card": "Mystical Elf", "seat": "1", "zone": "monster"}]
    replies = [reader.post("/api/v1/rulings", json={"turn": turn, "cards": cards}) for turn in (3, 3, 5)]
    assert [reply.is_success for reply in replies] == [True, True, False]
    assert replies[-1].status_code == 429
