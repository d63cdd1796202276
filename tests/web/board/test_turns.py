import re

from tests.support.web import words_on

BATTLERS = {"elf": "1 monster Gemini Elf", "ox": "2 monster Battle Ox"}


def call(table):
    return " ".join(re.search(r'<span id="call">(.*?)</span>', table.get().text, re.DOTALL)[1].split())


def verdict(table, card):
    return next(each["verdict"] for each in table.ruling["now"]["cards"] if each["id"] == card)


def test_what_held_for_this_turn_ends_with_it(board):
    table = board(**BATTLERS, trap="1 hand Waboku", rush="1 hand Rush Recklessly")
    table.tap("set", card="trap").tap("activate:1", card="rush", targets="elf").tap("resolve")
    table.tap("attack:ox", card="elf").tap("end")
    assert (verdict(table, "trap"), table.now("elf")["atk"]) == ("no", 2600)
    table.tap("end_turn")
    assert (verdict(table, "trap"), table.now("elf")["atk"]) == ("yes", 1900)
    ruling = table.tap("end_turn").tap("attack", card="elf").ruling
    assert (ruling["illegal"], ruling["battle"]["damage"]["2"]) == ([], 1900)


def test_a_typed_atk_outlasts_an_attack(board):
    table = (
        board(**BATTLERS).tap("change", card="elf", new_atk="3000").tap("attack:ox", card="elf").tap("end")
    )
    assert table.now("elf")["atk"] == 3000


def test_a_detached_material_stays_detached(board):
    table = board(utopia="1 monster Number 39: Utopia", ox="2 monster Battle Ox")
    table.tap("details", card="utopia", materials="2").tap("attack:ox", card="utopia")
    table.tap("activate:1", card="utopia").tap("resolve").tap("end").tap("end_turn")
    assert (table.now("utopia")["materials"], table.now("ox")["zone"]) == (1, "monster")
    assert "Xyz materials: 1" in words_on(table.get())


def test_the_material_to_detach_is_chosen(board):
    table = board(elf="1 monster Gemini Elf", ox="1 monster Battle Ox", utopia="1 extra Number 39: Utopia")
    table.tap("summon", card="utopia", how="xyz", materials=["elf", "ox"]).tap("attack", card="utopia")
    table.tap("activate:1", card="utopia", cost0="ox")
    assert [table.now(card)["zone"] for card in ("elf", "ox", "utopia")] == ["none", "graveyard", "monster"]
    assert (table.now("utopia")["materials"], table.ruling["illegal"]) == (1, [])


def test_the_main_button_walks_through_the_turn(board):
    table, phases = board(**BATTLERS), []
    for _ in range(4):
        ruling = table.tap(re.search(r'id="next".*?value="([^"]+)"', table.get().text)[1]).ruling
        phases.append((ruling["turn_player"], ruling["phase"]))
    assert phases == [("1", "battle"), ("1", "main2"), ("1", "end"), ("2", "main1")]


def test_only_a_board_with_no_plays_goes_back_a_phase(board):
    assert board(**BATTLERS).tap("phase:standby").situation["phase"] == "standby"
    assert board(**BATTLERS).tap("phase:main2").tap("phase:main1").ruling["phase"] == "main2"


def test_the_call_is_about_the_latest_play(board):
    table = board(**BATTLERS).tap("attack:ox", card="elf").tap("end")
    assert "Battle Ox is destroyed" in call(table)
    assert "The attack is over." in words_on(table.get())
    assert "not allowed" in call(table.tap("attack", card="elf"))
    assert "Battle result" not in words_on(table.get())
    assert "not allowed" not in call(table.tap("end_turn"))
    assert "Not allowed" in words_on(table.get())


def test_a_second_attack_steps_back_through_its_own_windows(board):
    table = board(**BATTLERS, imp="1 monster Feral Imp")
    table.tap("attack:ox", card="elf").tap("go:end_of_damage_step").tap("end").tap("attack", card="imp")
    table.tap("go:after_damage_calculation").tap("go:battle_step")
    assert (table.ruling["now"]["window"], table.ruling["lp"]["2"]) == ("battle_step", 7800)


def search(board):
    return board(army="1 hand Reinforcement of the Army")


def test_a_search_asks_for_its_card_and_refuses_a_wrong_one(board):
    table = search(board).tap("use:army").tap("resolve")
    assert table.sheet == {"open": "decision"}
    assert "This effect cannot choose Battle Ox" in table.get(do="name:Battle Ox", open="decision").text
    table.tap("name:D.D. Warrior Lady")
    assert (table.now("c1")["zone"], table.ruling["open"], table.sheet) == ("hand", [], {})


def test_a_search_offers_what_fits_from_the_pasted_deck(board, client):
    table = search(board).tap("keep", seat="1", q="2 D.D. Warrior Lady\n3 Battle Ox\nShrink")
    lady = client.get("/api/v1/cards/D.D. Warrior Lady").json()["key"]
    assert table.tap("use:army").tap("resolve").offered("name", open="decision") == [lady]


def test_a_choice_among_listed_cards(board):
    table = board(
        {"board": "complete"},
        spell="1 hand Smashing Ground",
        one="2 monster Battle Ox",
        two="2 monster Battle Ox",
    )
    assert table.tap("use:spell").tap("resolve").offered("choose", open="decision") == ["one", "two"]
    table.tap("choose:two")
    assert (table.now("one")["zone"], table.now("two")["zone"]) == ("monster", "graveyard")
    assert "events" not in table.tap("remove", card="spell").situation


def positions(table, **fields):
    return re.findall(r'name="summon_position" value="(\w+)"', table.get(open="summon", **fields).text)


def test_a_summon_offers_only_its_legal_positions_and_zones(board):
    table = board(ox="1 hand Battle Ox", elf="1 monster Gemini Elf", utopia="1 extra Number 39: Utopia")
    assert positions(table, card="ox", how="normal") == ["attack", "set"]
    assert table.offered("summon", open="summon", card="ox", how="normal") == ["1", "2", "4", "5"]
    table.tap("summon:5", card="ox", how="normal")
    xyz = {"card": "utopia", "how": "xyz", "materials": ["ox", "elf"]}
    assert positions(table, **xyz) == ["attack", "defense"]
    assert table.offered("summon", open="summon", **xyz) == ["extra2", "extra4", *"12345"]
    utopia = table.tap("summon:extra4", **xyz).now("utopia")
    assert (utopia["column"], utopia["extra_zone"], utopia["materials"]) == (4, True, 2)
    assert table.ruling["illegal"] == []


def test_a_link_monster_goes_to_an_extra_monster_zone(board):
    table = board(elf="1 monster Gemini Elf", ox="1 monster Battle Ox", link="1 extra I:P Masquerena")
    link = {"card": "link", "how": "link", "materials": ["elf", "ox"]}
    assert positions(table, **link) == ["attack"]
    assert table.offered("summon", open="summon", **link) == ["extra2", "extra4"]


def test_a_card_that_an_effect_just_moved_is_no_tribute(board):
    table = board({"board": "complete"}, ox="1 monster Battle Ox", skull="1 hand Summoned Skull")
    assert table.tap("move:graveyard", card="ox").tap("summon", card="skull", how="normal").ruling["illegal"]
