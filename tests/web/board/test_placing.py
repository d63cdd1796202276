import re

import pytest

from app.cards.model import Card, CardKind
from app.web.board.short_names import short_names
from tests.support.web import words_on

ASH = "Ash Blossom & Joyous Spring"


def names(table):
    return [table.client.get(f"/api/v1/cards/{it['card']}").json()["name"] for it in table.situation["cards"]]


@pytest.mark.parametrize(
    ("typed", "placed"),
    [
        ("Honest\r\n\r\nash blossom\n", ["Honest", ASH]),
        ("honest, shrink; Waboku,", ["Honest", "Shrink", "Waboku"]),
        ("2x Honest", ["Honest", "Honest"]),
        ("Honest,2\nShrink,1", ["Honest", "Honest", "Shrink"]),
        ("Nibiru, the Primal Being, Honest", ["Nibiru, the Primal Being", "Honest"]),
    ],
)
def test_several_cards_are_typed_at_once(board, typed, placed):
    assert names(board().tap("add", seat="1", zone="hand", q=typed)) == placed


def test_a_line_that_names_no_card_is_not_dropped_in_silence(board):
    fields = {"seat": "1", "zone": "hand", "spot": "1:hand:", "q": "<b>zzqqzz\nHonest"}
    refused = board().get(do="add", **fields)
    assert (refused.status_code, "Say which card “&lt;b&gt;zzqqzz” is" in refused.text) == (422, True)
    assert names(board().tap("add", line0="none", **fields)) == ["Honest"]


def test_only_the_first_of_several_takes_the_tapped_column(board):
    table = board().tap("add", seat="1", zone="monster", column="1", q="Jinzo, Battle Ox")
    assert [card.get("column") for card in table.situation["cards"]] == [1, None]
    crowded = table.get(do="add", spot="1:monster:", seat="1", zone="monster", q="3 Sangan\nHonest")
    assert "There is room here for 3" in crowded.text


def test_a_pasted_deck_is_a_pick_list_of_what_is_left(board):
    table = board().tap(
        "keep", seat="1", spot="1:hand:", q="#main\n5053103\n5053103\n44095762\n#extra\n!side"
    )
    assert (table.situation["cards"], table.sheet) == ([], {"spot": "1:hand:"})

    def picks(spot):
        return re.findall(r'name="picked" value="(\d+)"', table.get(spot=spot).text)

    assert (picks("1:hand:"), picks("1:monster:"), picks("2:hand:")) == (
        ["5053103", "44095762"],
        ["5053103"],
        [],
    )
    table.tap("add", seat="1", zone="hand", picked=["5053103", "44095762"])
    assert (names(table), picks("1:hand:")) == (["Battle Ox", "Mirror Force"], ["5053103"])
    assert "d" not in table.tap("forget", seat="1").query


def test_an_extra_monster_zone_is_counted_from_its_controllers_left(board):
    table = board().tap("place:Number 39: Utopia", seat="2", zone="monster", column="2", extra_zone="1")
    assert (table.listed("c1")["column"], table.listed("c1")["extra_zone"]) == (4, True)
    assert re.findall(r'value=":extra_monster:(\d)"', table.get().text) == ["4"]


def test_more_cards_than_zones_are_all_drawn(board):
    monsters = [
        {"id": f"m{n}", "card": "Jinzo", "seat": "1", "zone": "monster", "extra_zone": n < 3}
        for n in range(9)
    ]
    fields = [{"id": f"f{n}", "card": "Necrovalley", "seat": "2", "zone": "field"} for n in range(2)]
    drawn = re.findall(r'name="card" value="(\w+)">', board({"cards": monsters + fields}).get().text)
    assert sorted(drawn) == sorted(card["id"] for card in monsters + fields)


def test_a_card_drawn_later_was_not_in_the_hand_before(board):
    table = board().tap("end_turn").tap("place:Honest", seat="2", zone="hand", arrives="1")
    assert (table.listed("c1")["zone"], table.now("c1")["zone"]) == ("deck", "hand")
    assert "Honest" in words_on(table.get())


def card(name, *archetypes):
    return Card(key=name, name=name, kind=CardKind.SPELL, archetypes=archetypes)


@pytest.mark.parametrize(
    ("whole", "short"),
    [
        (card("Sky Striker Mecha - Widow Anchor"), "Widow Anchor"),
        (card("Apollousa, Bow of the Goddess"), "Apollousa"),
        (card("Elemental HERO Absolute Zero", "HERO", "Elemental HERO"), "Absolute Zero"),
        (card("Lady Labrynth of the Silver Castle", "Labrynth"), "Lady Labrynth of the Silver Castle"),
        (card("Blue-Eyes White Dragon", "Blue-Eyes"), "Blue-Eyes White Dragon"),
        (card("閃刀機－ウィドウアンカー"), "ウィドウアンカー"),
    ],
)
def test_a_tile_shows_the_telling_part_of_a_name(whole, short):
    assert short_names([whole, whole]) == {whole.key: short}


def test_names_that_would_read_alike_stay_whole():
    twins = [card("Apollousa, Bow of the Goddess"), card("Apollousa, Arrow of the Goddess")]
    assert short_names(twins) == {twin.key: twin.name for twin in twins}
