import pytest

from tests.support.situations import crane, listed
from tests.support.web import make_client


def verdicts(cards):
    return {card["id"]: card["verdict"] for card in cards}


def test_the_crane_example(client):
    ruling = client.post("/api/v1/judge", json=crane()).json()
    assert ruling["now"]["window"] == "during_damage_calculation"
    assert verdicts(ruling["now"]["cards"])["wrath"] == "yes"
    assert [(link["card"], link["outcome"]) for link in ruling["chain"]] == [("crane", "resolves")]
    assert (len(ruling["windows"]), ruling["battle"]["destroyed"], ruling["tag"]) == (7, ["wall"], None)
    for card in ruling["now"]["cards"]:
        assert all(reason["text"].endswith(".") and reason["rule"] for reason in card["reasons"])


def test_a_large_board_is_judged_too(client):
    situation = crane()
    situation["cards"] += [listed(f"c{n}", "Honest", "2", "graveyard") for n in range(100)]
    assert len(client.post("/api/v1/judge", json=situation).json()["now"]["cards"]) == 104


@pytest.mark.parametrize("route", ["judge", "rulings"])
def test_an_unknown_card_gets_the_nearest_names(client, route):
    reply = client.post(f"/api/v1/{route}", json={"cards": [listed("a", "Divine Wrat", "1", "hand")]})
    assert (reply.status_code, reply.json()["field"]) == (422, "cards[0].card")
    assert reply.json()["suggestions"][0] == "Divine Wrath"
    assert "Divine Wrath" in reply.json()["detail"]


def test_an_impossible_event_is_named(client):
    reply = client.post("/api/v1/judge", json=crane(events=[{"do": "resolve"}]))
    assert (reply.status_code, reply.json()["field"][:9]) == (422, "events[0]")


def test_a_stored_ruling_reads_back_as_it_was_given(client):
    link = client.post("/api/v1/rulings", json=crane()).json()
    stored = client.get(f"/api/v1/rulings/{link['id']}").json()
    assert link["url"] == stored["url"] == f"http://testserver/r/{link['id']}"
    assert stored["ruling"] == client.post("/api/v1/judge", json=crane()).json()
    assert stored["situation"]["cards"][1]["card"] == "68601507"
    assert stored["differs"] is False


def test_the_same_situation_gives_the_same_link_in_any_language_or_spelling(client):
    respelt = crane(board="partial")
    respelt["cards"][1]["card"] = "bujingi crane"
    first = client.post("/api/v1/rulings", json=crane()).json()
    assert client.post("/api/v1/rulings", json=respelt, headers={"Accept-Language": "ko"}).json() == first
    assert client.post("/api/v1/rulings", json=crane(rules="tcg")).json() != first


def test_an_unknown_link(client):
    assert client.get("/api/v1/rulings/0000000000").status_code == 404


def test_links_use_the_public_address(tmp_path):
    with make_client(tmp_path, base_url="https://rulings.example.org/") as client:
        assert (
            client.post("/api/v1/rulings", json=crane())
            .json()["url"]
            .startswith("https://rulings.example.org/r/")
        )


def test_with_the_database_away_rulings_work_and_links_say_so(tmp_path):
    (tmp_path / "judgecall.db").mkdir()
    with make_client(tmp_path) as client:
        assert client.post("/api/v1/judge", json=crane()).status_code == 200
        assert client.get("/cards/68601507").status_code == 200
        for refused in (client.post("/api/v1/rulings", json=crane()), client.get("/r/0000000000")):
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "10")


def test_only_the_chosen_cards_get_verdicts(client):
    cards = [{"id": each, "card": "Book of Moon", "seat": "1", "zone": "hand"} for each in "abc"]
    ruling = client.post("/api/v1/judge?cards=a,c", json={"cards": cards}).json()
    assert [card["id"] for card in ruling["now"]["cards"]] == ["a", "c"]
    assert [card["id"] for card in ruling["board"]] == ["a", "c"]
    assert client.post("/api/v1/judge?cards=z", json={"cards": cards}).status_code == 422
