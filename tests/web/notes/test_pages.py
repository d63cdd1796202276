import re
from html.parser import HTMLParser

from app.store.notes.editing import get_note
from app.web.notes.markdown import body_html, excerpt
from tests.support.judges import Visitor

MARKUP = '"><xss onx=1></textarea></title>{{7*7}}'
HOSTILE_BODY = f"{MARKUP}\n\n<script>1</script> [a](javascript:alert(1)) ![b](https://a.example/b.png)"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def assert_only_text(html):
    assert "&lt;xss" in html and "<xss" not in html
    for tag, attributes in Tags(html).found:
        assert "onx" not in attributes and tag != "img"
        assert tag != "script" or "src" in attributes
        assert not attributes.get("href", "").startswith("javascript")


def write(judge, path="/notes/new", **fields):
    reply = judge.submit(path, **{"title": "A call", "do": "save", **fields})
    assert reply.status_code == 303, reply.text
    return reply.headers["location"]


def test_markup_in_any_field_stays_text(app, reader):
    author = Visitor(app, MARKUP, admin=True)
    fields = {
        "title": MARKUP,
        "body": HOSTILE_BODY,
        "cards": [f"{MARKUP} [1]", "Book of Moon [14087893]"],
        "source_url": f"https://a.example/{MARKUP}",
    }
    path = write(author, **fields)
    write(author, f"{path}/edit", **{**fields, "body": HOSTILE_BODY * 2}, based_on=1)
    everywhere = dict.fromkeys(
        ("rule", "ruling_id", "rules", "source_date", "add_card", "corrects", "form_id"), MARKUP
    )
    replies = [
        *(reader.get(page) for page in (path, f"{path}/history", "/notes", "/cards/14087893")),
        *(author.get(page) for page in (f"{path}/edit", "/account", "/judges")),
        reader.get("/notes", params={"q": MARKUP, "card": MARKUP, "rule": MARKUP}),
        reader.get("/sign-in", params={"next": MARKUP}),
        reader.submit("/sign-in", name=MARKUP, password="x"),
        author.submit("/notes/new", **fields, do="preview"),
        author.submit("/notes/new", **fields, **everywhere),
        author.submit(f"{path}/edit", title="Conflict", based_on=1),
        author.submit("/account/tokens", label=MARKUP),
        author.submit("/judges/invite", label=MARKUP),
    ]
    for reply in replies:
        assert_only_text(reply.text)


def test_markdown_is_rendered_and_links_pass_on_no_trust():
    html = body_html("# Head\n**No**, see https://a.example/q\nnext line")
    assert "<h2>Head</h2>" in html and "<strong>No</strong>" in html and "<br>" in html
    assert re.search(r'<a href="https://a.example/q" rel="nofollow ugc', html)
    assert excerpt("# Head\n\n- **No**, *never*\n- ~~x~~") == "Head • No, never • ~~x~~"
    assert excerpt("word " * 500).endswith("word…")


def test_the_second_of_two_editors_sees_the_conflict_and_keeps_their_text(app, judge, admin):
    path = write(judge, body="Start")
    write(admin, f"{path}/edit", body="Their words", source_url="https://a.example/theirs", based_on=1)
    page = judge.submit(f"{path}/edit", title="A call", body="My words", based_on=1)
    assert page.status_code == 409
    assert "Head changed this note" in page.text and "<ins>Their words</ins>" in page.text
    assert "My words</textarea>" in page.text
    inputs = {each.get("name"): each.get("value") for _tag, each in Tags(page.text).found}
    assert (inputs["based_on"], inputs["source_url"]) == ("2", "https://a.example/theirs")
    assert get_note(app.state.database, path.split("/")[-1]).content.body == "Their words"


def test_history_shows_the_changed_words_and_restores(judge, reader):
    path = write(judge, body="It can be used here.")
    write(judge, f"{path}/edit", body="It cannot be used here.", based_on=1)
    assert "It <del>can </del><ins>cannot </ins>be used here." in reader.get(f"{path}/history").text
    assert judge.submit(f"{path}/restore", revision=1, based_on=1).status_code == 409
    assert judge.submit(f"{path}/restore", revision=1, based_on=2).status_code == 303
    assert "It can be used" in reader.get(path).text


def test_a_deleted_note_is_hidden_from_readers_and_can_come_back(judge, reader):
    path = write(judge, title="Second thoughts")
    judge.submit(f"{path}/delete")
    assert [reader.get(page).status_code for page in (path, f"{path}/history", "/notes/deleted")] == [
        410,
        410,
        303,
    ]
    assert "Second thoughts" in judge.get("/notes/deleted").text
    judge.submit(f"{path}/undelete")
    assert "Second thoughts" in reader.get(path).text


def test_a_refused_form_keeps_what_was_typed(judge, reader):
    replies = {
        422: judge.submit("/notes/new", title="T", body="Hard-won text", add_card="zzzzqq"),
        401: reader.submit("/notes/new", title="T", body="Hard-won text"),
        403: judge.post("/notes/new", data={"title": "T", "body": "Hard-won text", "csrf": "stale"}),
    }
    for status, reply in replies.items():
        assert (reply.status_code, "Hard-won text" in reply.text) == (status, True)
    assert 'id="add_card-error"' in replies[422].text
    assert reader.get("/api/v1/notes").json()["notes"] == []


def test_a_form_sent_twice_makes_one_note(judge):
    first = write(judge, form_id="f1")
    assert first == write(judge, form_id="f1") != write(judge, form_id="f1", title="Other", body="Other")


def test_only_administrators_are_offered_a_correction(judge, admin, reader):
    assert ['name="corrects"' in who.get("/notes/new?card=14087893").text for who in (judge, admin)] == [
        False,
        True,
    ]
    effect = re.search(r'value="(14087893:\w+)"', admin.get("/notes/new?card=14087893").text)[1]
    path = write(admin, add_card="book of moon", corrects=effect, windows=["battle_step"], allowed="no")
    assert "of Book of Moon cannot be used in: Battle Step" in reader.get(path).text
