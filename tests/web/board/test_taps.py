import re

import pytest

ATTACK = {"attack": {"attacker": "elf", "target": "ox"}}
BATTLERS = {"elf": "1 monster Gemini Elf", "ox": "2 monster Battle Ox"}
SETTINGS = {"open": "settings", "rules": "tcg", "format": "single", "turn_player": "1", "phase": "main1"}


def verdict(board, card):
    return next(each["verdict"] for each in board.ruling["now"]["cards"] if each["id"] == card)


def zone(board, card):
    return next(each["zone"] for each in board.ruling["board"] if each["id"] == card)


def test_a_card_is_placed_in_the_tapped_zone_and_column(board):
    table = board().tap("place:Battle Ox", seat="2", zone="monster", column="4", position="set")
    expected = {"id": "c1", "card": "5053103", "seat": "2", "zone": "monster", "position": "set", "column": 4}
    assert table.situation["cards"] == [expected]


def test_tokens_and_unnamed_cards_are_placed(board):
    table = board().tap("place:token", seat="1", zone="monster").tap("place:unnamed", seat="2", zone="hand")
    assert [card.get("card") for card in table.situation["cards"]] == ["Token", None]


def test_a_field_spell_goes_to_the_field_zone(board):
    table = board().tap("place:Necrovalley", seat="1", zone="spell_trap", column="2", position="face_up")
    assert table.listed("c1")["zone"] == "field"


def test_a_card_that_cannot_stand_there_is_refused_and_the_search_kept(board):
    reply = board().get(do="place:Raigeki", spot="1:monster:3", seat="1", zone="monster", q="raig")
    assert reply.status_code == 422
    assert "cannot be in that zone" in reply.text
    assert ">raig</textarea>" in reply.text


def test_search_puts_cards_that_belong_in_the_zone_first(client):
    def first_kind(zone):
        found = client.get("/board/search", params={"q": "dark", "zone": zone}).text
        return re.search(r'class="frame (\w+)"', found)[1]

    assert first_kind("monster") == "monster"
    assert first_kind("spell_trap") in ("spell", "trap")


def test_a_monster_arriving_during_an_attack_causes_a_replay(board):
    table = board(ATTACK, **BATTLERS).tap("place:token", seat="2", zone="monster", arrives="1")
    assert sorted(table.ruling["replay"]["targets"]) == ["c1", "ox"]
    assert table.tap("retarget:c1").ruling["replay"]["verdict"] == "no"


def test_a_monster_placed_late_was_there_all_along(board):
    table = board(ATTACK, **BATTLERS).tap("place:token", seat="2", zone="monster")
    assert table.ruling["replay"]["verdict"] == "no"


def test_details_change_the_ruling(board):
    table = board(trap="1 spell_trap Waboku")
    assert verdict(table, "trap") == "yes"
    assert verdict(table.tap("details", card="trap", set_this_turn="1"), "trap") == "no"


@pytest.mark.parametrize("typed", ["2500", " 2,500 ", "2.500", "２５００"])
def test_numbers_are_read_as_people_type_them(board, typed):
    assert board(**BATTLERS).tap("details", card="ox", atk=typed).listed("ox")["atk"] == 2500


@pytest.mark.parametrize("typed", ["lots", "-1", "2.5", "9" * 5000])
def test_a_bad_number_is_explained_beside_its_field_and_kept(board, typed):
    reply = board(**BATTLERS).get(do="details", card="ox", atk=typed, **{"def": "1234"})
    assert reply.status_code == 422
    assert re.search(rf'name="atk" value="{re.escape(typed)}"[^>]*aria-describedby="atk-error"', reply.text)
    assert 'name="def" value="1234"' in reply.text


def test_settings_reseat_the_cards_for_a_tag_duel_and_back(board):
    table = board(**BATTLERS).tap("settings", **SETTINGS | {"format": "tag", "rules": "ocg", "lp2": "500"})
    assert [card["seat"] for card in table.situation["cards"]] == ["1A", "2A"]
    assert (table.situation["rules"], table.ruling["lp"]) == ("ocg", {"1": 16000, "2": 500})
    table.tap("settings", **SETTINGS | {"turn_player": "2B"})
    assert table.situation["turn_player"] == "2"


def test_windows_are_stepped_forwards_and_back(board):
    table = board(ATTACK, **BATTLERS).tap("go:after_damage_calculation")
    assert table.ruling["lp"]["2"] == 7800
    assert table.tap("go:start_of_damage_step").ruling["now"]["window"] == "start_of_damage_step"
    assert table.ruling["lp"]["2"] == 8000


def test_stepping_back_never_drops_a_play(board):
    table = board(ATTACK, **BATTLERS, shrink="1 hand Shrink").tap("go:before_damage_calculation")
    played = table.tap("activate:1", card="shrink", targets="ox").tap("resolve").situation
    assert table.tap("go:battle_step").situation == played


def test_moving_on_resolves_an_open_chain(board):
    table = board(ATTACK, **BATTLERS, shrink="1 hand Shrink").tap("activate:1", card="shrink", targets="ox")
    assert table.tap("go:after_damage_calculation").ruling["lp"]["2"] == 8000 - (1900 - 850)


def test_a_chosen_cost_is_paid(board):
    table = board(
        spell="1 hand Raigeki",
        ox="2 monster Battle Ox",
        jammer="2 spell_trap Magic Jammer",
        imp="2 hand Feral Imp",
    )
    table.tap("use:spell").tap("activate:1", card="jammer", cost0="imp")
    assert zone(table, "imp") == "graveyard"
    assert table.ruling["chain"][0]["outcome"] == "activation_negated"


def test_a_bullet_brings_its_own_cost_and_target(board):
    table = board(**BATTLERS, spell="1 hand Enemy Controller")
    assert 'name="cost2.0" value="elf"' in table.get(card="spell").text
    table.tap("activate:1", card="spell", choice="2", targets="ox", **{"cost2.0": "elf"}).tap("resolve")
    assert zone(table, "elf") == "graveyard"
    assert next(card["seat"] for card in table.ruling["board"] if card["id"] == "ox") == "1"


def test_too_many_targets_are_refused(board):
    reply = board(**BATTLERS, shrink="1 hand Shrink").get(
        do="activate:1", card="shrink", targets=["elf", "ox"]
    )
    assert reply.status_code == 422
    assert 'id="targets-error"' in reply.text


def test_an_illegal_play_is_made_and_marked(board):
    table = board(ATTACK, **BATTLERS, book="2 spell_trap Book of Moon").tap("go:start_of_damage_step")
    assert "/rules/ds.closed" in table.get(card="book").text
    assert "Not allowed" in table.tap("activate:1", card="book").get().text


def test_a_tribute_summon_spends_its_tribute(board):
    table = board(ox="1 monster Battle Ox", skull="1 hand Summoned Skull")
    table.tap("summon", card="skull", how="normal", materials="ox")
    assert (zone(table, "skull"), zone(table, "ox"), table.ruling["illegal"]) == ("monster", "graveyard", [])


def test_what_lingers_is_carried_into_an_attack(board):
    table = board(**BATTLERS, trap="2 spell_trap Waboku").tap("use:trap").tap("resolve")
    battle = table.tap("attack:ox", card="elf").ruling["battle"]
    assert (battle["destroyed"], battle["damage"]["2"], zone(table, "trap")) == ([], 0, "graveyard")


def test_a_negated_card_leaves_nothing_behind(board):
    table = board(**BATTLERS, trap="2 spell_trap Waboku", tools="1 spell_trap Seven Tools of the Bandit")
    table.tap("use:trap").tap("use:tools").tap("resolve").tap("attack:ox", card="elf")
    assert (table.ruling["battle"]["destroyed"], table.ruling["lp"]["1"]) == (["ox"], 7000)


def test_a_stat_change_is_carried_over_once(board):
    table = board(**BATTLERS, spell="1 hand Rush Recklessly").tap("activate:1", card="spell", targets="elf")
    assert table.tap("resolve").tap("attack:ox", card="elf").ruling["battle"]["damage"]["2"] == 900


def test_a_continuous_trap_keeps_its_hold_into_an_attack(board):
    table = board(**BATTLERS, trap="2 spell_trap Shadow Spell").tap("use:trap").tap("resolve")
    assert table.tap("attack:ox", card="elf").ruling["attack"]["verdict"] == "no"


def test_ending_a_battle_keeps_its_result_and_the_attack_is_spent(board):
    table = board(ATTACK, **BATTLERS).tap("end")
    assert (zone(table, "ox"), table.ruling["lp"]["2"]) == ("graveyard", 7800)
    assert table.tap("attack", card="elf").ruling["attack"]["verdict"] == "no"


def test_removing_a_card_winds_play_back_to_before_its_part(board):
    table = board(ATTACK, **BATTLERS, trap="2 spell_trap Waboku").tap("go:battle_step").tap("use:trap")
    table.tap("resolve").tap("remove", card="trap")
    assert table.situation["events"] == [{"do": "pass", "at": "battle_step"}]


@pytest.mark.parametrize(
    "do", ["nonsense", "use:nobody", "attack:ox", "resolve", "go:never", "place:no such"]
)
def test_a_tap_that_makes_no_sense_keeps_the_board(board, do):
    reply = board(**BATTLERS).get(do=do)
    assert reply.status_code == 422
    assert "Gemini Elf" in reply.text
    assert 'role="alert"' in reply.text


def test_merging_seats_asks_first(board):
    table = board(
        {"format": "tag", "deck_size": {"1A": 30}}, elf="1A monster Gemini Elf", ox="1B hand Battle Ox"
    )
    to_single = SETTINGS | {"turn_player": "1A"}
    warned = table.get(do="settings", **to_single)
    assert (warned.status_code, "The cards of Player 1B would join" in warned.text) == (422, True)
    assert [card["seat"] for card in table.tap("settings", merge="1", **to_single).situation["cards"]] == [
        "1",
        "1",
    ]
    assert table.tap("undo").listed("ox")["seat"] == "1B"


def test_a_damaged_link_says_so(client):
    reply = client.get("/board?s=1broken")
    assert (reply.status_code, "damaged" in reply.text) == (422, True)


def test_tokens_made_by_an_effect_can_be_attacked_in_the_replay(board):
    table = board({"attack": {"attacker": "elf"}}, elf=BATTLERS["elf"], goats="2 spell_trap Scapegoat")
    table.tap("use:goats")
    assert "frame-token" not in table.get().text
    assert table.tap("resolve").get().text.count("frame-token") == 4
    battle = table.tap("retarget:c2").ruling["battle"]
    assert (battle["certain"], battle["destroyed"]) == (True, ["c2"])
    assert len(table.tap("undo").tap("undo").tap("undo").situation["cards"]) == 2


def test_a_revived_monster_stays_tied_to_its_trap_in_a_later_attack(board):
    table = board(
        elf="1 graveyard Gemini Elf",
        call="1 spell_trap Call of the Haunted",
        typhoon="2 spell_trap Mystical Space Typhoon",
    )
    table.tap("use:call").tap("resolve").tap("attack", card="elf")
    table.tap("activate:1", card="typhoon", targets="call").tap("resolve").tap("go:end_of_damage_step")
    assert table.ruling["battle"]["damage"]["2"] == 0
