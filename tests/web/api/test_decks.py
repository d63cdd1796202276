import pytest

from tests.support.web import make_client

FILLERS = [
    "Mystical Elf", "Gemini Elf", "Celtic Guardian", "Battle Ox", "Feral Imp", "Summoned Skull", "Kuriboh",
    "Dark Magician", "Luster Dragon", "Giant Rat", "Mystic Tomato", "Waboku", "Shrink", "Trap Hole",
]  # fmt: skip
DECK = "".join(f"3 {name}\n" for name in FILLERS)


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    with make_client(tmp_path_factory.mktemp("decks")) as client:
        yield lambda **body: client.post("/api/v1/tag/decks", json=body)


def test_a_legal_team_and_the_list_used(post):
    reply = post(decks={"A": DECK, "B": DECK}, list="OCG").json()
    assert (reply["legal"], reply["problems"], reply["list"]["name"]) == (True, [], "OCG")
    assert reply["sizes"]["A"] == {"main": 42, "extra": 0, "side": 0}


def test_problems_are_data_and_a_sentence(post):
    reply = post(
        decks={"A": DECK + "Honest", "B": DECK + "Honest\n99999999"}, lflist="!Club\n37742478 1"
    ).json()
    unknown, limited = reply["problems"]
    assert (reply["legal"], reply["list"]["name"]) == (False, "Club")
    assert (unknown["kind"], unknown["decks"], unknown["line"]) == ("unknown_card", ["B"], 16)
    assert (limited["card"], limited["counts"], limited["limit"]) == ("Honest", {"A": 1, "B": 1}, 1)
    assert (limited["rule"], "Honest" in limited["text"]) == ("tag.deck-limits", True)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"decks": {"A": DECK}}, "decks.B"),
        ({"decks": {"A": DECK, "B": DECK * 40}}, "decks.B"),
        ({"decks": {"A": DECK, "B": DECK}, "list": "goat"}, "list"),
        ({"decks": {"A": DECK, "B": DECK}, "lflist": "hello"}, "lflist"),
    ],
)
def test_bad_input_names_its_field(post, body, field):
    reply = post(**body)
    assert (reply.status_code, reply.json()["field"]) == (422, field)
