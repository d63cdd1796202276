import random
from html.parser import HTMLParser

import pytest

from app.contract.state import encode_state


class Buttons(HTMLParser):
    """Each enabled button that changes the board, with the fields that its form would send untouched."""

    def __init__(self, page):
        super().__init__()
        self.forms, self.pressed, self.form, self.select = {}, [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = given.get("id") or len(self.forms)
            self.forms[self.form] = {}
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.forms[self.form]):
            self.forms[self.form][self.select] = given["value"]
        elif tag == "input" and (given.get("type") not in ("radio", "checkbox") or "checked" in given):
            self.forms[self.form][given["name"]] = given["value"]
        elif tag == "button" and given.get("name") == "do" and "disabled" not in given:
            self.pressed.append((given["value"], given.get("form", self.form)))

    @property
    def taps(self):
        return [(do, self.forms[form]) for do, form in self.pressed if do != "undo"]


def some_sheet(table, chance):
    card = chance.choice(table.situation["cards"] or [{"id": ""}])["id"]
    spot = chance.choice(["1:monster:1", "2:hand:", ":extra_monster:2", "2:spell_trap:4"])
    sheets = [{}, {}, {"card": card}, {"card": card}, {"card": card, "open": "summon", "how": "special"}]
    sheets += [{"open": "settings"}, {"open": "results"}, {"spot": spot, "q": "Sangan, Kuriboh"}]
    return table.sheet or chance.choice(sheets)


@pytest.mark.parametrize("seed", range(5))
def test_any_tap_followed_by_undo_restores_the_board(board, seed):
    chance = random.Random(seed)
    table = board(
        elf="1 monster Gemini Elf",
        ox="2 monster Battle Ox",
        bug="2 monster Man-Eater Bug",
        call="2 spell_trap Call of the Haunted",
        rat="2 graveyard Giant Rat",
        goats="2 spell_trap Scapegoat",
        book="1 hand Book of Moon",
        army="1 hand Reinforcement of the Army",
        utopia="1 extra Number 39: Utopia",
    ).tap("settings", rules="tcg", format="single", turn_player="1", phase="main1")
    addresses = []
    for _ in range(20):
        do, fields = chance.choice(Buttons(table.get(**some_sheet(table, chance)).text).taps)
        if (refused := table.get(do=do, **fields)).status_code != 303:
            assert (refused.status_code, 'role="alert"' in refused.text) == (422, True)
            table.sheet = {}
            continue
        addresses.append(table.query)
        assert table.tap(do, **fields).tap("undo").query == addresses[-1], do
        table.tap(do, **fields)
    assert len(addresses) >= 12
    assert [table.tap("undo").query for _ in addresses] == addresses[::-1]


@pytest.mark.parametrize(
    ("do", "fields"),
    [("end", {}), ("remove", {"card": "elf"}), ("details", {"card": "ox", "atk": "50"}), ("clear", {})],
)
def test_undo_reverses_what_is_not_a_play(board, do, fields):
    table = board(elf="1 monster Gemini Elf", ox="2 monster Battle Ox").tap("attack:ox", card="elf")
    before = table.query
    assert table.tap(do, **fields).query["s"] != before["s"]
    assert table.tap("undo").query == before


def test_a_board_from_a_link_gives_back_its_plays_and_never_a_card(board):
    played = {"attack": {"attacker": "elf"}, "events": [{"do": "pass", "at": "battle_step"}]}
    table = board(played, elf="1 monster Gemini Elf")
    assert "events" not in table.tap("undo").situation
    assert "attack" not in table.tap("undo").situation
    assert len(table.tap("undo").situation["cards"]) == 1


@pytest.mark.parametrize(
    "damaged", ["1cut", encode_state({"is": 7}), encode_state({"is": [[{"lp": [0, 1, []]}, {}]]})]
)
def test_a_damaged_way_back_leaves_the_board_whole(board, damaged):
    table = board(elf="1 monster Gemini Elf")
    assert "Gemini Elf" in table.get(u=damaged, d=damaged).text
    assert table.get(do="undo", u=damaged).status_code in (303, 422)


def test_a_full_address_forgets_its_oldest_taps(board, monkeypatch):
    monkeypatch.setattr("app.web.board.table._ROOM", 200)
    table = board(elf="1 monster Gemini Elf")
    for atk in range(1001, 1400, 13):
        table.tap("details", card="elf", atk=str(atk))
    assert len("".join(table.query.values())) <= 200
    assert table.tap("undo").listed("elf")["atk"] == atk - 13
