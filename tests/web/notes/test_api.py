import re

import pytest

from app.contract.state import encode_state
from app.store.catalog.importing import import_cards
from tests.support.card_files import entry, write_cards
from tests.support.databases import url_of
from tests.support.web import make_client

BOOK, FORCE = "Book of Moon", "Mirror Force"
DURING = "during_damage_calculation"
BATTLE = {
    "cards": [
        {"id": "a", "card": "Mystical Elf", "seat": "1", "zone": "monster"},
        {"id": "b", "card": "Mystical Elf", "seat": "2", "zone": "monster"},
        {"id": "book", "card": BOOK, "seat": "2", "zone": "spell_trap"},
    ],
    "attack": {"attacker": "a", "target": "b"},
    "events": [{"do": "pass", "at": DURING}],
}


@pytest.fixture
def app(database, tmp_path):
    """On both databases."""
    with make_client(tmp_path, database_url=url_of(database)) as client:
        yield client.app


def test_a_note_is_written_read_and_found(judge, reader):
    reply = judge.post_note(
        body="Activación", cards=[14087893, FORCE], rules="ocg", source_url="https://a.example"
    )
    note = reply.json()
    assert reply.status_code == 201
    assert ([card["name"] for card in note["cards"]], note["author"], note["rules"]) == (
        [BOOK, FORCE],
        "Ana",
        "ocg",
    )
    assert reader.get(reply.headers["location"]).json() == note
    assert "A call" in reader.get(note["url"]).text
    for query, found in [
        ({"card": BOOK, "q": "activacion"}, [note]),
        ({"card": "44095762", "rules": "ocg"}, [note]),
        ({"card": "Mystical Elf"}, []),
        ({"rules": "tcg"}, []),
        ({"q": "\x00'\"*", "card": "\x00", "rule": "\x00"}, []),
    ]:
        assert reader.get("/api/v1/notes", params=query).json()["notes"] == found
    assert reader.get("/api/v1/notes/nothing").status_code == 404


def test_next_leads_through_every_page(judge, reader):
    written = [judge.post_note().json()["id"] for _ in range(3)]
    first = reader.get("/api/v1/notes?q=call&limit=2").json()
    second = reader.get(first["next"]).json()
    assert [note["id"] for note in first["notes"] + second["notes"]] == written[::-1]
    assert second["next"] is None


def test_bad_input_names_its_field_and_stores_nothing(judge):
    for field, value in [
        ("cards", ["Book of Mon"]),
        ("title", " "),
        ("source_url", "javascript:1"),
        ("rules", "goat"),
        ("ruling_id", "abc"),
        ("bdoy", "x"),
        ("body", []),
    ]:
        reply = judge.post_note(**{field: value})
        assert (reply.status_code, reply.json()["field"]) == (422, field)
    assert BOOK in judge.post_note(cards=["Book of Mon"]).text
    assert judge.get("/api/v1/notes").json()["notes"] == []


def book_verdict(ruling):
    (effect,) = next(card for card in ruling["now"]["cards"] if card["id"] == "book")["effects"]
    return effect


def correct(admin, **more):
    label = admin.get(f"/api/v1/cards/{BOOK}").json()["effects"][0]["effect"]
    correction = {"effect": label, "windows": [DURING], "allowed": True}
    return admin.post_note(title="Head Judge's word", cards=[BOOK], correction=correction, **more).json()


def test_rulings_follow_a_correction_until_it_is_withdrawn_and_stored_ones_stay(admin, reader):
    def verdicts():
        card = reader.get(f"/api/v1/cards/{BOOK}").json()["effects"][0]["windows"][DURING]
        return book_verdict(reader.post("/api/v1/judge", json=BATTLE).json())["verdict"], card

    before = reader.post("/api/v1/rulings", json=BATTLE).json()["id"]
    assert verdicts() == ("no", "no")
    note = correct(admin)
    assert verdicts() == ("yes", "yes")
    reason = book_verdict(reader.post("/api/v1/judge", json=BATTLE).json())["reasons"][0]
    assert (reason["rule"], reason["values"]["note_id"]) == ("note.correction", note["id"])
    during = reader.post("/api/v1/rulings", json=BATTLE).json()["id"]
    admin.submit(f"/notes/{note['id']}/delete")
    assert verdicts() == ("no", "no")
    stored = [
        book_verdict(reader.get(f"/api/v1/rulings/{id}").json()["ruling"])["verdict"]
        for id in (before, during)
    ]
    assert stored == ["no", "yes"]
    assert reader.get(f"/api/v1/notes/{note['id']}").status_code == 404


def test_a_correction_holds_only_under_its_own_rules(admin, reader):
    correct(admin, rules="ocg")
    rulings = [
        reader.post("/api/v1/judge", json={**BATTLE, "rules": rules}).json() for rules in ("tcg", "ocg")
    ]
    assert [book_verdict(ruling)["verdict"] for ruling in rulings] == ["no", "yes"]


def test_the_question_box_follows_a_correction(admin, reader):
    question = {"q": "can i use book of moon during damage calculation"}
    assert reader.get("/api/v1/ask", params=question).json()["answer"].startswith("No")
    note = correct(admin)
    assert reader.get("/api/v1/ask", params=question).json()["answer"].startswith("Yes")
    assert f"/notes/{note['id']}" in reader.get("/", params=question, follow_redirects=True).text


def test_a_note_shows_wherever_it_applies(judge, reader):
    shared = reader.post("/api/v1/rulings", json=BATTLE).json()
    judge.post_note(title="About the book", cards=[BOOK], rule="ds.closed")
    judge.post_note(title="About that link", ruling_id=shared["url"])
    judge.post_note(title="About another card", cards=[FORCE])
    state = encode_state(BATTLE)
    paths = ["/cards/14087893", shared["url"], f"/ruling?s={state}", f"/board?s={state}", "/rules/ds.closed"]
    paths += ["/?q=can i use book of moon in the damage step"]
    for path in paths:
        page = reader.get(path, follow_redirects=True).text
        shown = [title in page for title in ("About the book", "About that link", "About another card")]
        assert shown == [True, path == shared["url"], False], path


def test_notes_and_links_survive_an_import_that_renames_or_drops_their_cards(app, judge, reader, tmp_path):
    def load(*entries):
        import_cards(app.state.database, write_cards(tmp_path / "cards.json", entries))
        app.state.catalog.refresh()

    load(entry("Working Title", None, page=900), entry("Fog", 100020))
    note = judge.post_note(title="Still here", cards=["Working Title", "Fog"]).json()
    hand = [{"id": name, "card": name, "seat": "1", "zone": "hand"} for name in ("Working Title", "Fog")]
    shared = reader.post("/api/v1/rulings", json={"cards": hand}).json()
    as_given = reader.get(f"/api/v1/rulings/{shared['id']}").json()["ruling"]

    load(entry("Final Name", 100040, page=900))
    for card in ("Final Name", "Working Title", "Fog", "100020"):
        assert reader.get("/api/v1/notes", params={"card": card}).json()["notes"] == [note]
    assert all(name in reader.get(note["url"]).text for name in ("Final Name", "Fog"))
    assert "Still here" in reader.get("/cards/100040").text
    assert "Fog" in reader.get(shared["url"]).text
    assert reader.get(f"/api/v1/rulings/{shared['id']}").json()["ruling"] == as_given
    cards = re.findall(r'name="cards" value="(.*?)"', judge.get(f"{note['url']}/edit").text)
    judge.submit(f"{note['url']}/edit", title="Edited", cards=cards, based_on=1)
    edited = reader.get(f"/api/v1/notes/{note['id']}").json()
    assert (edited["title"], edited["cards"]) == ("Edited", note["cards"])
