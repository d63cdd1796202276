"""Nothing on a page may contradict its headline."""

import re

import pytest

from app.contract.state import encode_state
from tests.support.situations import listed
from tests.support.web import words_on


@pytest.fixture(autouse=True)
def forget_choices(client):
    client.cookies.clear()


def section(page, heading):
    found = re.search(rf"<h2[^>]*>\s*{heading}(.*?)</section>", page.text, re.DOTALL)
    return " ".join(re.sub(r"<[^>]*>", " ", found[1]).split())


def greed_and(response, zone):
    cards = [listed("pot", "Pot of Greed", "1", "hand"), listed("it", response, "2", zone)]
    return encode_state({"cards": cards, "events": [{"do": "activate", "card": "pot"}]})


def test_the_chain_is_shown_with_the_response_on_it(client):
    page = client.get("/ruling", params={"s": greed_and("Ash Blossom & Joyous Spring", "hand"), "card": "it"})
    chain = section(page, "If nothing more is chained")
    assert re.search(r"2 Ash Blossom.* Resolves .*1 Pot of Greed.* Effect negated", chain)
    assert chain.count("Resolves") == 1


def test_a_forbidden_attack_has_no_result(client):
    asked = {
        "attacker": "Gemini Elf",
        "target": "Battle Ox",
        "card1": "Gravity Bind",
        "card1_place": "face_up",
    }
    shown = words_on(client.get("/battle", params=asked))
    assert "that attack is not allowed" in shown
    assert [
        part for part in ("Destroyed by battle", "Battle damage", "Window by window") if part in shown
    ] == []


def test_the_proof_does_not_repeat_the_headline(client):
    page = client.get("/chain", params={"activated": "Pot of Greed", "response": "Dark Hole"})
    answer = re.search(r'<section class="answer.*?</section>', page.text, re.DOTALL)[0]
    reason = re.search(r'class="headline">[^<]*?; (?:it )?([^<]+)', answer)[1]
    assert answer.count(reason) == 1


def test_the_battle_form_takes_the_turn_a_current_atk_and_a_token(client):
    asked = {"attacker": "Gemini Elf", "attacker_value": "２,500", "target": "token", "target_value": "1000"}
    shown = words_on(client.get("/battle", params={**asked, "turn": "2"}))
    assert "The Token is destroyed and Player 1 takes 1500 battle damage." in shown


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"attacker": "", "attacker_value": "-5"}, "attacker_value"),
        ({"attacker": "", "target": "Token", "position": "set"}, "target"),
    ],
)
def test_a_figure_or_a_token_that_cannot_be_is_refused(client, asked, field):
    page = client.get("/battle", params=asked)
    assert (page.status_code, f'id="{field}-error"' in page.text) == (422, True)


@pytest.mark.parametrize(
    "address", ["/chain?activated=Honest&response=Shrink", "/battle?attacker=", "/suggest?q=hon"]
)
def test_the_switch_is_remembered_wherever_it_is_used(client, address):
    client.get(f"{address}&rules=ocg")
    assert "OCG rules." in words_on(client.get("/cards/68601507"))


def test_a_cards_page_says_where_it_is_forbidden(client):
    assert "TCG: Forbidden" in words_on(client.get("/cards/Pot of Greed"))
    assert "Forbidden" not in words_on(client.get("/cards/Honest"))


@pytest.mark.parametrize(("turn", "verdict"), [("activated", "Yes"), ("response", "No")])
def test_the_chain_form_takes_whose_turn_it_is(client, turn, verdict):
    asked = {"activated": "Book of Moon", "response": "Effect Veiler", "moment": "main1", "turn": turn}
    assert f'class="headline">{verdict}' in client.get("/chain", params=asked).text


def test_the_chain_form_takes_a_token_and_its_atk(client):
    asked = {"activated": "Pot of Greed", "response": "Shrink", "monster": "token", "atk": "2400"}
    assert re.search("Token Monster Zone.*2400 ATK", words_on(client.get("/chain", params=asked)))
    refused = client.get("/chain", params={**asked, "monster": ""})
    assert (refused.status_code, 'id="monster-error"' in refused.text) == (422, True)


def test_what_happens_is_told_step_by_step(client):
    page = client.get("/ruling", params={"s": greed_and("Ash Blossom & Joyous Spring", "hand")})
    assert "Player 1 draws 2 cards." in section(page, "What happens, step by step")
    page = client.get("/ruling", params={"s": greed_and("Ash Blossom & Joyous Spring", "hand"), "card": "it"})
    steps = section(page, "What happens, step by step")
    assert "Ash Blossom & Joyous Spring is discarded.".replace("&", "&amp;") in steps and "draws" not in steps
    assert "Spring is sent" not in steps


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (
            {"attacker": "Ally of Justice Catastor", "target": "Gemini Elf"},
            "Gemini Elf is destroyed by an effect",
        ),
        (
            {"attacker": "Gemini Elf", "target": "Marshmallon", "position": "set"},
            "Player 1 takes 1000 effect damage",
        ),
    ],
)
def test_a_battles_headline_tells_what_effects_do_in_it(client, asked, words):
    assert words in re.search(r'class="headline">([^<]+)', client.get("/battle", params=asked).text)[1]


def test_effect_damage_is_told_from_the_askers_side(client):
    page = client.get("/", params={"q": "Gemini Elf attacks a set Marshmallon"})
    assert "you take 1000 effect damage" in words_on(page)


def test_unplaced_words_are_said_once_and_the_likeliest_questions_come_first(client):
    page = client.get("/", params={"q": "Can I chain Ash Blossom to Pot of Greed zzyzx"})
    assert 'could change the answer: "zzyzx"' in words_on(page)
    assert "Not understood:" not in page.text
    in_view, folded = page.text.split("<summary>Other questions</summary>")
    assert "Without those words" in in_view
    assert 'class="chip"' in folded.partition("</details>")[0]


def test_unplaced_words_are_listed_where_the_headline_does_not_quote_them(client):
    assert "Not understood: zzyzx" in words_on(client.get("/", params={"q": "zzyzx"}))


def test_a_battle_that_cannot_be_worked_out_shows_no_figures(client):
    cards = [listed("elf", "Gemini Elf", "1", "monster"), {"id": "it", "seat": "2", "zone": "monster"}]
    state = encode_state({"cards": cards, "attack": {"attacker": "elf", "target": "it"}})
    result = section(client.get("/ruling", params={"s": state}), "Battle result")
    assert "Depends" in result
    assert "Destroyed by battle" not in result
