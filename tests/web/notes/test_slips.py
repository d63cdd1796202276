"""A form never destroys what it was not asked to, and never reports failure after success."""

import re

import pytest

from app.store.accounts import invitations
from app.store.notes.editing import get_note
from app.web.accounts.identity import SESSION_COOKIE
from app.web.notes.markdown import body_html
from tests.support.judges import Visitor
from tests.support.web import words_on

BOOK = "Book of Moon [14087893]"
PASSWORD = "correct horse"


def write(judge, path="/notes/new", **fields):
    reply = judge.submit(path, **{"title": "A call", "do": "save", **fields})
    assert reply.status_code == 303, words_on(reply)
    return reply.headers["location"]


def stored(app, path):
    return get_note(app.state.database, path.split("/")[-1])


def hidden_fields(reply):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', reply.text))


def test_back_and_save_mends_the_note_and_makes_no_second(app, judge):
    path = write(judge, form_id="f1", body="Frist")
    assert write(judge, form_id="fresh", body="Frist") == path
    assert write(judge, form_id="f1", body="First") == write(judge, form_id="f1", body="First!") == path
    assert stored(app, path).content.body == "First!"


def test_edits_that_do_not_overlap_are_both_saved(app, judge, admin):
    path = write(judge, body="One. Two.")
    write(admin, f"{path}/edit", body="One. Two, they say.", rules="ocg", based_on=1)
    write(judge, f"{path}/edit", body="One, I say. Two.", based_on=1)
    saved = stored(app, path).content
    assert (saved.body, saved.rules) == ("One, I say. Two, they say.", "ocg")


@pytest.mark.parametrize("more", [{"do": "preview"}, {"do": "add"}, {"title": ""}])
def test_a_conflict_is_shown_until_the_note_is_saved(judge, admin, more):
    path = write(judge, body="Start. End.")
    write(admin, f"{path}/edit", body="Theirs. Finish.", based_on=1)
    conflict = judge.submit(f"{path}/edit", title="A call", body="Mine. End.", based_on=1)
    assert "Mine. Finish.</textarea>" in conflict.text
    again = judge.submit(f"{path}/edit", **{"title": "A", "body": "Mine.", **hidden_fields(conflict), **more})
    assert "<ins>Theirs</ins>" in again.text


def test_windows_without_an_effect_are_refused_but_a_correction_can_be_withdrawn(app, admin):
    fields = {"cards": [BOOK], "windows": ["battle_step"]}
    refused = admin.submit("/notes/new", title="A call", **fields)
    assert (refused.status_code, "Choose the effect" in refused.text) == (422, True)
    path = write(admin, corrects="14087893:1", **fields)
    write(admin, f"{path}/edit", based_on=1, **fields)
    assert stored(app, path).content.correction is None


@pytest.mark.parametrize("text", ["1000*2 and 500*2", "ATK*Level, DEF*2", "(1+2)*3*4", "공격력*2, 수비력*2"])
def test_a_times_sign_is_not_emphasis(text):
    assert body_html(f"{text} *is* **so**") == f"<p>{text} <em>is</em> <strong>so</strong></p>\n"


def test_an_unlikely_year_is_refused(judge):
    assert "Check the year" in judge.submit("/notes/new", title="A", source_date="0025-03-31").text
    assert judge.post_note(source_date="0025-03-31").status_code == 422


@pytest.mark.parametrize("language", ["es", "pt", "ja", "ko"])
def test_search_finds_a_card_by_any_name_that_the_site_shows(app, judge, reader, language):
    write(judge, cards=[BOOK], body="Legal")
    write(judge, title="Other", body="Legal")
    name = app.state.catalog.find(14087893).card.names[language]
    for words in (name, f"legal {name}", name.split()[-1]):
        found = reader.get("/api/v1/notes", params={"q": words}).json()["notes"]
        assert [note["title"] for note in found] == ["A call"], words
    assert "A call" in reader.get("/notes", params={"q": name}).text
    assert reader.get("/api/v1/notes", params={"q": f"{name} illegal"}).json()["notes"] == []


def tap_twice(visitor, path, first_reply_arrived, **fields):
    fields["csrf"], cookies = visitor.csrf, list(visitor.cookies.jar)
    assert visitor.post(path, data=fields).status_code == 303
    if not first_reply_arrived:
        visitor.cookies.clear()
        for cookie in cookies:
            visitor.cookies.jar.set_cookie(cookie)
    return visitor.post(path, data=fields)


@pytest.mark.parametrize("first_reply_arrived", [False, True])
def test_a_double_tap_on_join_or_change_password_succeeds(app, reader, first_reply_arrived):
    link = invitations.JOIN_PATH + invitations.setup_link(app.state.database)
    assert tap_twice(reader, link, first_reply_arrived, name="Kim", password=PASSWORD).status_code == 303
    change = {"name": "Kim", "current": PASSWORD, "password": "another password"}
    assert (
        "changed=1"
        in tap_twice(reader, "/account/password", first_reply_arrived, **change).headers["location"]
    )
    assert reader.get("/account").status_code == 200
    stranger = Visitor(app)
    assert stranger.submit(link, name="Kim", password="a wrong password").status_code == 404
    assert stranger.submit("/account/password", **change | {"password": "a wrong one!"}).status_code == 401
    assert SESSION_COOKIE not in stranger.cookies


def test_links_and_tokens_say_whose_they_are_and_can_be_copied(admin, judge):
    replies = {
        "Invitation for Kim": admin.submit("/judges/invite", label="Kim"),
        "Password link for Ana": admin.submit("/judges/change", name="Ana", do="password"),
        "API token of Ana · bot": judge.submit("/account/tokens", label="bot"),
    }
    for whose, reply in replies.items():
        assert whose in words_on(reply) and 'data-copy="secret"' in reply.text


def test_an_author_cannot_undo_an_administrators_deletion(app, judge, admin):
    path = write(judge)
    admin.submit(f"{path}/delete")
    attempts = [
        judge.submit(f"{path}/undelete"),
        judge.submit(f"{path}/restore", revision=1, based_on=2),
        judge.submit(f"{path}/edit", title="Back", based_on=2),
    ]
    assert [reply.status_code for reply in attempts] == [403] * 3 and stored(app, path).deleted
    assert admin.submit(f"{path}/undelete").status_code == 303


def test_an_administrator_erases_a_deleted_note_for_good(app, judge, admin, tmp_path):
    path = write(judge, body="zebracrossing")
    assert admin.submit(f"{path}/erase", sure="yes").status_code == 409
    judge.submit(f"{path}/delete")
    assert judge.submit(f"{path}/erase", sure="yes").status_code == 403
    assert admin.submit(f"{path}/erase").status_code == 422
    assert admin.submit(f"{path}/erase", sure="yes").status_code == 303
    assert [admin.get(page).status_code for page in (path, f"{path}/history")] == [404, 404]
    late = judge.submit(f"{path}/edit", title="A call", body="Still typing", based_on=1)
    assert "Still typing" in late.text and 'action="/notes/new' in late.text
    with app.state.database.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    assert b"zebracross" not in (tmp_path / "judgecall.db").read_bytes()


def test_an_administrator_removes_a_link(judge, admin, reader):
    board = {"cards": [{"id": "a", "card": "Book of Moon", "seat": "1", "zone": "hand"}]}
    url = reader.post("/api/v1/rulings", json=board).json()["url"]
    assert judge.submit("/links/remove", link=url, sure="yes").status_code == 403
    assert admin.submit("/links/remove", link=url).status_code == 422
    assert reader.get(url).status_code == 200
    assert admin.submit("/links/remove", link=f"{url}/share?lang=ko", sure="yes").status_code == 303
    assert (
        reader.get(url).status_code == admin.submit("/links/remove", link=url, sure="yes").status_code == 404
    )
