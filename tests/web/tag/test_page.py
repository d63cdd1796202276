import re

import pytest

from app.web.tag.examples import deck_example
from tests.support.web import make_client

DECK = deck_example("unlimited")["A"]


def lit(page, role):
    return sorted(re.findall(rf'<li class="place is-{role}">\s*<b>(\w+)', page))


@pytest.mark.parametrize(
    ("card", "seat", "opponents"),
    [
        ("Secret Barrel", "1A", ["2B"]),
        ("secret barrel", "2a", ["1B"]),
        ("Smashing Ground", "1B", ["2A", "2B"]),
    ],
)
def test_the_seats_that_a_card_reaches_light_up(client, card, seat, opponents):
    assert lit(client.get("/tag", params={"card": card, "seat": seat}).text, "opponent") == opponents


def test_an_unknown_card_is_kept_beside_its_error(client):
    page = client.get("/tag", params={"card": "zzzzqq"}).text
    assert 'value="zzzzqq"' in page
    assert 'id="card-error"' in page


def test_the_response_order_starts_after_who_acted(client):
    assert "2B → 1A → 2A → 1B" in client.get("/tag?acted=1B").text


def test_the_match_procedure_is_given(client):
    procedure = client.get("/tag").text.partition('id="match"')[2].partition("</section>")[0]
    assert all(fact in procedure for fact in ("40 minutes", "three extra turns", "aloud", "Head Judge"))


def test_every_worked_example_opens_from_the_page(client):
    links = re.findall(
        r'href="([^"]+)"', client.get("/tag").text.partition('id="examples"')[2].partition("</ul>")[0]
    )
    assert len(links) == 24
    for link in links:
        path, _, anchor = link.partition("#")
        assert (f'id="{anchor}"' if anchor else 'class="answer') in client.get(path).text


@pytest.mark.parametrize(
    ("example", "verdict"), [("limited", "no"), ("semi-limited", "yes"), ("unlimited", "yes")]
)
def test_the_articles_deck_examples(client, example, verdict):
    assert f'class="answer {verdict}"' in client.get("/tag/decks", params={"example": example}).text


def test_a_third_semi_limited_copy_is_one_too_many(client):
    form = deck_example("semi-limited")
    page = client.post("/tag/decks", data=form | {"B": form["B"] + "\n1 Dark Hole"}).text
    assert re.search("Dark Hole is limited to 2.*Deck A: 1, Deck B: 2", page)


def test_uploaded_files_are_checked_and_come_back_as_text(client):
    files = {
        "A_file": ("a.txt", DECK.replace("\n", "\r\n").encode("utf-16")),
        "lflist_file": ("lflist.conf", b"!House list\r\n83011277 0 --Mystic Tomato\r\n"),
    }
    page = client.post("/tag/decks", data={"A": "replaced", "B": DECK}, files=files).text
    assert 'class="answer no"' in page
    assert "“House list”" in page
    assert page.count("3 Gemini Elf\n3 Battle Ox") == 2


def test_errors_show_beside_their_fields_and_keep_the_rest(client):
    reply = client.post("/tag/decks", data={"A": "3 </textarea><b>", "B": " ", "lflist": "not a list"})
    assert reply.status_code == 422
    assert re.findall(r'id="(\w+)-error"', reply.text) == ["B", "lflist"]
    assert "3 &lt;/textarea&gt;&lt;b&gt;" in reply.text


def test_an_uploaded_deck_comes_back_as_text_and_a_photo_does_not(tmp_path):
    with make_client(tmp_path) as client:
        korean = "3 " + client.app.state.catalog.find("Book of Moon").card.names["ko"]
        photo = client.get("/static/icon-192.png").content
        reply = client.post("/tag/decks", files={"A_file": korean.encode("cp949"), "B_file": photo})
    assert f"\n{korean}</textarea>" in reply.text
    assert "This file is not text" in reply.text and "PNG" not in reply.text
