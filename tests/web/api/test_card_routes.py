import pytest

from app.effects.terms import WINDOWS


def test_search_puts_the_best_match_first(client):
    best = client.get("/api/v1/cards", params={"q": "bujingi crain"}).json()["cards"][0]
    assert (best["key"], best["passcode"], best["name"]) == ("68601507", 68601507, "Bujingi Crane")


@pytest.mark.parametrize("ref", ["68601507", "Bujingi Crane", " BUJINGI crane "])
def test_a_card_by_passcode_or_name(client, ref):
    (effect,) = client.get(f"/api/v1/cards/{ref}", params={"rules": "OCG"}).json()["effects"]
    assert (effect["effect"], effect["kind"], effect["spell_speed"]) == ("1", "quick", 2)
    assert list(effect["windows"]) == list(WINDOWS)
    assert [window for window, verdict in effect["windows"].items() if verdict == "yes"] == [WINDOWS[4]]
    assert effect["reasons"][0]["text"]


def test_an_unknown_card_is_not_found_and_gets_the_nearest_names(client):
    reply = client.get("/api/v1/cards/Bujingi/Cran")
    assert (reply.status_code, reply.json()["suggestions"][0]) == (404, "Bujingi Crane")


@pytest.mark.parametrize(
    ("address", "field"),
    [("cards", "q"), ("cards?q=" + "a" * 201, "q"), ("cards/68601507?rules=goat", "rules")],
)
def test_a_bad_parameter_is_named(client, address, field):
    reply = client.get(f"/api/v1/{address}")
    assert (reply.status_code, reply.json()["field"]) == (422, field)
