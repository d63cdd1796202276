import html
import re

import pytest

from app.contract.state import encode_state
from app.wording.language import LANGUAGES
from tests.support.situations import crane, listed, replay, tag_duel, trap_set_this_turn
from tests.support.web import words_on

MARKUP = '"><script>alert(1)</script>'


@pytest.fixture(autouse=True)
def forget_choices(client):
    client.cookies.clear()


def ruling_page(client, situation, **focus):
    return client.get("/ruling", params={"s": encode_state(situation), **focus})


def answer_on(page):
    return re.search(r'<section class="answer (\w+)', page.text)[1]


def test_a_name_leads_to_the_cards_page(client):
    page = client.get("/", params={"q": "bujingi crane"})
    assert page.url.path == "/cards/68601507"
    assert "cid=" in page.text
    assert len(re.findall(r'<span class="mark">', page.text)) == 7


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_start_pages_examples_get_answers(client, language):
    start = client.get("/", params={"lang": language}).text
    examples = re.findall(r'<li><a href="(/\?q=[^"]+)"', start)
    assert len(examples) == 3
    for address in examples:
        page = client.get(html.unescape(address), headers={"Accept-Language": language})
        assert answer_on(page) in ("yes", "no")


def test_an_answer_shows_what_it_rests_on(client):
    page = client.get("/", params={"q": "can i chain book of moon to honest", "rules": "ocg"})
    assert answer_on(page) == "no"
    for words in ("Understood as:", "OCG rules.", "Card data imported on", "The Head Judge's call is final."):
        assert words in words_on(page)
    assert 'href="/rules/' in page.text
    assert 'href="/board?s=' in page.text


def test_the_choice_of_rules_is_remembered(client):
    client.get("/", params={"q": "honest", "rules": "ocg"})
    assert "OCG rules." in words_on(client.get("/cards/68601507"))
    assert "TCG rules." in words_on(client.get("/cards/68601507?rules=tcg"))


@pytest.mark.parametrize(
    ("situation", "words"),
    [
        (crane(), ["If nothing more is chained", "Window by window", "Destroyed by battle Mystical Elf"]),
        (replay(), ["Replay? Yes", "The attacking player chooses Mystical Elf Do not attack"]),
        (trap_set_this_turn(), ["Illegal play"]),
        (tag_duel(), ["Who is meant in a Tag Duel", "“Your opponent” 2"]),
    ],
)
def test_the_ruling_page_shows_every_part(client, situation, words):
    shown = words_on(ruling_page(client, situation))
    assert [part for part in words if part not in shown] == []


def test_the_headline_follows_the_card_asked_about(client):
    assert answer_on(ruling_page(client, crane(), card="wrath")) == "yes"
    assert answer_on(ruling_page(client, crane(), card="wall")) == "no"
    assert ruling_page(client, crane(), card="nobody").status_code == 422


def test_a_damaged_link_says_so(client):
    page = client.get("/ruling", params={"s": encode_state(crane())[:40]})
    assert (page.status_code, "damaged or cut short" in page.text) == (422, True)


def test_the_chain_form(client):
    asked = {"activated": "Pot of Greed", "response": "ash blossom"}
    page = client.get("/chain", params=asked)
    assert answer_on(page) == "yes"
    assert "Effect negated" in words_on(page)
    assert client.get("/chain", params={"response": "Honest"}).status_code == 200


def test_an_unclear_name_keeps_what_was_typed_and_offers_choices(client):
    page = client.get("/chain", params={"activated": "pot of", "response": ""})
    assert page.status_code == 422
    assert 'name="activated" value="pot of"' in page.text
    assert 'id="activated-error">Which card do you mean?' in page.text
    assert "activated=Pot+of+Greed" in page.text
    assert 'id="response-error"' in page.text


def test_the_battle_form_puts_each_card_where_it_is_used(client):
    asked = {"attacker": "Bujin Yamato", "target": "Mystical Elf", "position": "set"}
    in_play = {"card1": "Bujingi Crane", "card1_seat": "1", "card2": "Mirror Force", "card3": ""}
    shown = words_on(client.get("/battle", params=asked | in_play))
    assert "Bujingi Crane Player 1 · Hand" in shown
    assert "Mirror Force Player 2 · Spell & Trap Zone · Set" in shown
    assert "Nobody activates an optional effect" in shown
    assert "Attack declaration Now Mirror Force Yes" in shown
    assert "During damage calculation Bujingi Crane Yes" in shown


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"attacker": "Mirror Force"}, "attacker"),
        ({"attacker": "", "target": "Mystical Elf", "position": "direct"}, "target"),
        ({"attacker": "", "card1": "qqqqzzzz"}, "card1"),
    ],
)
def test_a_battle_forms_error_is_beside_its_field(client, asked, field):
    page = client.get("/battle", params=asked)
    assert page.status_code == 422
    assert f'id="{field}-error"' in page.text
    assert f'name="{field}" value="{asked[field]}"' in page.text


def test_adding_a_row_keeps_the_others(client):
    page = client.get("/battle", params={"attacker": "", "card1": "Honest", "more": "1"})
    assert re.findall(r'name="(card\d+)" value="(\w*)"', page.text) == [("card1", "Honest"), ("card2", "")]


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/", {"q": MARKUP}),
        ("/chain", {"activated": MARKUP, "response": MARKUP}),
        ("/battle", {"attacker": MARKUP, "card1": MARKUP}),
        ("/cards/<script>", {}),
        ("/share", {"s": encode_state({"cards": [listed(MARKUP, "Honest", "1", "hand")]})}),
        ("/ruling", {"s": encode_state({"cards": [], MARKUP: 1})}),
    ],
)
def test_markup_stays_text(client, path, query):
    page = client.get(path, params=query)
    assert "<script>" not in page.text
    assert "&lt;script&gt;" in page.text


def test_switching_language_returns_to_the_page(client):
    page = client.get(
        "/language", params={"to": "ko", "next": "/cards/68601507"}, headers={"Accept-Language": "es"}
    )
    assert (page.url.path, page.headers["content-language"]) == ("/cards/68601507", "ko")


@pytest.mark.parametrize(
    "elsewhere", ["https://example.org", "//example.org", "/\\example.org", "/\t/example.org"]
)
def test_switching_language_never_leaves_the_site(client, elsewhere):
    reply = client.get("/language", params={"to": "ko", "next": elsewhere}, follow_redirects=False)
    assert reply.headers["location"] == "/"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_in_every_language(client, language):
    ruling = f"/ruling?s={encode_state(crane())}"
    for path in (
        "/",
        "/chain",
        "/battle?attacker=",
        "/coverage",
        "/offline",
        "/cards/68601507",
        ruling,
    ):
        page = client.get(path, headers={"Accept-Language": language})
        assert (page.status_code, f'<html lang="{language}">' in page.text) == (200, True), path


def test_all_that_installing_needs_is_served(client):
    icons = [icon["src"] for icon in client.get("/manifest.webmanifest").json()["icons"]]
    kept = re.findall(r'"(/static/[^"]+\?v=\w+)"', client.get("/service-worker.js").text)
    assert len(icons) == 2 and len(kept) >= 4
    assert {client.get(address).status_code for address in (*icons, *kept)} == {200}


def test_a_card_that_only_responds_is_not_shown_as_unusable(client):
    cards = {
        "attacker": "Gemini Elf",
        "target": "Battle Ox",
        "card1": "Divine Wrath",
        "card2": "Mirror Force",
    }
    wrath, force = client.get("/battle", params=cards).text.split('class="glance"')[1:]
    assert (wrath.count('<li class="waiting"'), force.count('<li class="waiting"')) == (7, 0)


def test_a_card_found_by_name_keeps_the_language_asked_for(client):
    assert '<html lang="ko">' in client.get("/cards/Honest?lang=ko").text
