import re

from tests.support.web import words_on


def chosen_in(sheet):
    """The form as it would be sent untouched."""
    selects = re.findall(r'<select name="([^"]+)"(.*?)</select>', sheet.text, re.DOTALL)
    chosen = {name: re.search(r'value="([^"]*)" selected', options) for name, options in selects}
    typed = dict(re.findall(r'<input name="(\w+)" value="([^"]*)"', sheet.text))
    return {name: found[1] for name, found in chosen.items() if found} | typed


def zones(table):
    return {card["id"]: card["zone"] for card in table.ruling["board"]}


def test_outside_an_attack_an_effect_can_summon_a_monster(board):
    table = board(
        elf="1 graveyard Gemini Elf", ox="1 monster Battle Ox", flood="2 spell_trap Torrential Tribute"
    )
    ruling = table.tap("move:hand", card="ox").tap("arrive", card="elf").ruling
    assert ruling["illegal"] == ruling["doubtful"] == []
    assert zones(table) == {"elf": "monster", "ox": "hand", "flood": "spell_trap"}
    assert next(card for card in ruling["now"]["cards"] if card["id"] == "flood")["verdict"] == "yes"


def test_the_untouched_form_resolves_the_chain_as_it_was_read(board):
    def played():
        table = board(
            elf="1 monster Gemini Elf",
            rush="1 hand Rush Recklessly",
            typhoon="1 hand Mystical Space Typhoon",
            ox="2 monster Battle Ox",
            force="2 spell_trap Mirror Force",
        )
        table.tap("attack:ox", card="elf").tap("activate:1", card="rush", targets="elf")
        return table.tap("activate:1", card="typhoon", targets="force")

    table = played()
    told, read = (
        table.tap("told", **chosen_in(table.get(open="results"))).ruling,
        played().tap("resolve").ruling,
    )
    assert (told["board"], told["battle"]["damage"]) == (read["board"], {"1": 0, "2": 900})
    destroyed = {"do": "move", "link": 2, "card": "force", "to": "graveyard", "destroyed": True}
    assert destroyed in table.situation["events"][-1]["results"]


def test_a_negated_attack_is_filled_in(board):
    table = board(elf="1 monster Gemini Elf", stop="2 spell_trap Negate Attack").tap("attack", card="elf")
    assert chosen_in(table.tap("use:stop").get(open="results"))["attack_fate"] == "negated"


def test_a_chain_that_was_not_applied_can_be_told_after_it_resolved(board):
    table = board(
        elf="1 monster Gemini Elf",
        ox="1 monster Battle Ox",
        typhoon="2 spell_trap Mystical Space Typhoon",
        one="1 spell_trap Mirror Force",
        two="1 spell_trap Waboku",
    )
    table.tap("activate:1", card="typhoon").tap("resolve")
    assert "cannot tell all that this chain does" in words_on(table.get())
    table.tap("told", **{"fate:two": "destroyed", "lp1": "7000", "newcomer": "2"})
    assert [event["do"] for event in table.situation["events"]] == ["activate", "resolve"]
    assert (zones(table)["two"], zones(table)["c1"], table.ruling["lp"]["1"]) == (
        "graveyard",
        "monster",
        7000,
    )
    assert "cannot tell" not in words_on(table.get())


def test_with_no_chain_there_is_nothing_to_tell(board):
    assert board(elf="1 monster Gemini Elf").get(do="told").status_code == 422


def test_a_refused_tap_is_explained_without_the_contracts_words(board):
    table = board(elf="1 monster Gemini Elf")
    assert "Resolve the chain or undo a play" in words_on(table.get(do="resolve"))
    misplaced = table.get(do="place:Pot of Greed", seat="1", zone="monster", spot="1:monster:2")
    assert "cannot be in that zone or position" in words_on(misplaced)
    assert "spell_trap" not in words_on(misplaced)
