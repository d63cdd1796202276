"""What a summon takes, and when it can be stopped, where an effect has a hand in it."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

PLAIN = monster()
TUNER = monster("", "tuner")
CALL = spell("Immediately after this effect resolves, Tribute Summon 1 monster.", "quick_play")


def from_extra_deck(text, frame, **facts):
    return monster(text, frame, materials=text.partition("\n")[0], **facts)


def choosing(*picks):
    return {**RESOLVE, "choices": [{"link": 1, "cards": cards} for cards in picks]}


CHOIR = from_extra_deck("1 Tuner + 1+ non-Tuner monsters", "synchro", level=8)


@pytest.mark.parametrize(("is_lowered", "zone"), [(False, "monster"), (True, "extra")])
def test_named_materials_must_still_add_up(is_lowered, zone):
    caller = monster(
        "You can target 1 Tuner in your GY; Special Summon it, and if you do, immediately after this effect"
        " resolves, Synchro Summon 1 Synchro Monster, using that monster and this card only."
    )
    lower = trap("Target 1 face-up monster on the field; reduce its Level by 1.")
    cards = {
        "a": at(caller, "1"),
        "b": at(TUNER, "1", "graveyard"),
        "made": at(CHOIR, "1", "extra"),
        "lower": at(lower, "2", "spell_trap"),
    }
    events = [activate("a", targets=["b"]), *[activate("lower", targets=["a"])] * is_lowered, RESOLVE]
    assert shown(rule_on(cards, events=events, extra_deck="complete"))["made"].zone == zone


@pytest.mark.parametrize("is_first", [True, False])
def test_a_summon_after_chain_link_one_can_be_negated(is_first):
    tune = trap("Immediately after this effect resolves, Synchro Summon 1 Synchro Monster.")
    veto = trap(
        "When a monster(s) would be Summoned: Negate the Summon, and if you do, destroy it.", "counter"
    )
    cards = {
        "a": at(PLAIN, "1"),
        "b": at(TUNER, "1"),
        "made": at(CHOIR, "1", "extra"),
        "tune": at(tune, "1", "spell_trap"),
        "other": at(trap("Gain 500 LP."), "1", "spell_trap"),
        "veto": at(veto, "2", "spell_trap"),
    }
    chain = [activate("tune")] if is_first else [activate("other"), activate("tune")]
    ruling = rule_on(cards, events=[*chain, RESOLVE, activate("veto"), RESOLVE], extra_deck="complete")
    assert bool(ruling.illegal) is not is_first
    assert shown(ruling)["made"].zone == ("graveyard" if is_first else "monster")


def test_a_summon_without_tributing_is_no_tribute_summon():
    waiver = spell("You can Normal Summon Level 7 monsters without Tributing.", "continuous")
    cards = {
        "call": at(CALL, "1", "hand"),
        "big": at(monster(level=7), "1", "hand"),
        "waiver": at(waiver, "1", "spell_trap", position="face_up"),
    }
    assert rule_on(cards, events=[activate("call"), choosing(["big"])]).illegal


def test_a_tribute_summon_by_an_effect_takes_what_the_monster_allows():
    big = monster(
        "To Tribute Summon this card face-up, you can Tribute a Continuous Spell/Trap Card you control,"
        " instead of a monster.",
        level=6,
    )
    cards = {
        "call": at(CALL, "1", "hand"),
        "big": at(big, "1", "hand"),
        "fuel": at(spell("", "continuous"), "1", "spell_trap", position="face_up"),
    }
    board = shown(rule_on(cards, events=[activate("call"), choosing(["big"], ["fuel"])]))
    assert (board["big"].zone, board["fuel"].zone) == ("monster", "graveyard")


def test_a_substitute_works_from_the_graveyard():
    mimic = monster(
        "You can substitute this card for any 1 Fusion Material, but the other Fusion Material(s) must be"
        " correct."
    )
    fuse = spell(
        "Fusion Summon 1 Fusion Monster from your Extra Deck, by banishing its Fusion Materials from your GY."
    )
    cards = {
        "fuse": at(fuse, "1", "hand"),
        "made": at(from_extra_deck('"Moth" + "Flame"', "fusion"), "1", "extra"),
        "a": at(mimic, "1", "graveyard"),
        "b": at(monster(name="Moth"), "1", "graveyard"),
    }
    ruling = rule_on(cards, events=[activate("fuse"), choosing(["made"], ["a", "b"])])
    assert shown(ruling)["a"].zone == "banished"


@pytest.mark.parametrize(("name", "zone"), [("Herald", "monster"), ("Page", "deck")])
def test_a_summoner_goes_by_the_name_that_it_had(name, zone):
    caller = monster("You can Tribute this card; Special Summon 1 monster from your Deck.")
    king = monster('This card cannot be Special Summoned except by the effect of "Herald".')
    rename = spell(f'Target 1 face-up monster you control; its name becomes "{name}".')
    cards = {"a": at(caller, "1"), "king": at(king, "1", "deck"), "rename": at(rename, "1", "hand")}
    events = [activate("rename", targets=["a"]), RESOLVE, activate("a"), choosing(["king"])]
    assert shown(rule_on(cards, events=events))["king"].zone == zone


def test_immunity_does_not_lift_a_term_of_the_summon():
    revive = spell("Target 1 monster in your GY; Special Summon it, but it cannot attack directly this turn.")
    immune = monster("Unaffected by other cards' effects.")
    cards = {"revive": at(revive, "1", "hand"), "a": at(immune, "1", "graveyard")}
    attack = {"do": "attack", "attacker": "a", "target": None}
    ruling = rule_on(cards, events=[activate("revive", targets=["a"]), RESOLVE, attack])
    assert [each.event for each in ruling.illegal] == [2]


def test_the_listed_card_is_sent_though_the_summon_is_forbidden():
    fang = spell(
        "Send 1 Trap from your hand or field to the GY, that is listed on a Fusion Monster that can only be"
        ' Special Summoned with "Test Spell", then Special Summon that Fusion Monster from your Extra Deck.'
    )
    cards = {
        "fang": at(fang, "1", "hand"),
        "sent": at(trap("Gain 500 LP."), "1", "hand"),
        "ban": at(trap("Neither player can Special Summon monsters.", "continuous"), "2", "spell_trap"),
    }
    ruling = rule_on(cards, events=[activate("fang"), activate("ban"), choosing(["sent"])])
    assert shown(ruling)["sent"].zone == "graveyard"


def test_tributes_of_an_earlier_step_may_be_what_a_ritual_summon_used():
    rite = spell(
        "Tribute monsters from your hand or field, then Ritual Summon 1 Ritual Monster from your hand."
    )
    watcher = spell('When you Ritual Summon using a "Moth" monster: You can draw 1 card.', "field")
    cards = {
        "rite": at(rite, "1", "hand"),
        "made": at(monster("", "ritual"), "1", "hand"),
        "a": at(monster(name="Moth"), "1"),
        "watcher": at(watcher, "1", "field"),
    }
    ruling = rule_on(cards, events=[activate("rite"), choosing(["a"], ["made"])])
    assert verdict_on(ruling, "watcher").verdict != "no"


@pytest.mark.parametrize(
    ("text", "verdict"), [("", "yes"), ("Cannot be used as Fusion Material.", "depends")]
)
def test_a_ban_on_fusion_material_may_reach_a_monsters_own_procedure(text, verdict):
    made = from_extra_deck(
        '"Moth" + "Flame"\nMust first be Special Summoned (from your Extra Deck) by sending the above cards'
        " you control to the GY.",
        "fusion",
    )
    cards = {"a": at(monster(text, name="Moth"), "1"), "b": at(monster(name="Flame"), "1")}
    assert verdict_on(rule_on({**cards, "made": at(made, "1", "extra")}), "made").summon == verdict


def test_unread_text_about_materials_may_outlast_a_negation():
    picky = monster("When using this card as Synchro Material, the other materials must rhyme.", "tuner")
    drain = trap("Negate the effects of all face-up monsters on the field.", "continuous")
    cards = {
        "a": at(picky, "1"),
        "b": at(PLAIN, "1"),
        "made": at(CHOIR, "1", "extra"),
        "drain": at(drain, "2", "spell_trap", position="face_up"),
    }
    assert verdict_on(rule_on(cards), "made").summon == "depends"


@pytest.mark.parametrize(("name", "verdict"), [("Moth King", "depends"), ("Toad King", "no")])
def test_unread_text_may_pay_for_the_monsters_that_it_names(name, verdict):
    king = monster(
        "Cannot be Normal Summoned/Set. Must first be Special Summoned (from your hand) by banishing 1"
        ' "Flame" from your GY.',
        name=name,
    )
    gear = monster(
        'If a "Moth" monster would banish a monster to Special Summon itself by its own way, you can banish'
        " this card you control or in your GY instead."
    )
    ruling = rule_on({"king": at(king, "1", "hand"), "gear": at(gear, "1")})
    assert verdict_on(ruling, "king").summon == verdict
