"""Kinds of wording that once gave a false refusal or a needless doubt, from text to verdict."""

import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

AFTER, END = "after_damage_calculation", "end_of_damage_step"
WEAK, STRONG = monster(atk=100, defense=100), monster(atk=3000)
DRAGON = monster(monster_type="Dragon")


def at_the_end(opening, attack, foe=STRONG):
    card = monster(f"{opening}: You can draw 1 card.")
    return verdict_on(rule_on({"x": at(card, "1"), "foe": at(foe, "2")}, attack), "x", END).verdict


def test_one_verb_may_have_two_causes():
    opening = (
        "If this card is destroyed by battle with an opponent's attacking monster,"
        " or by an opponent's card effect"
    )
    assert at_the_end(opening, ("foe", "x")) == "yes"
    assert at_the_end(opening, ("x", "foe")) == "no"


@pytest.mark.parametrize(
    "exception",
    [", except by being destroyed by battle", ", except when destroyed by battle", " (except by battle)"],
)
def test_battle_may_be_excepted(exception):
    assert at_the_end(f"If this card is sent from the field to the GY{exception}", ("foe", "x")) == "no"


@pytest.mark.parametrize(("spared", "verdict"), [("Warrior", "no"), ("Dragon", "yes")])
def test_an_exception_after_the_verb_narrows_the_subject(spared, verdict):
    card = trap(f"If a monster you control is destroyed by battle, except {spared} monsters: Draw 1 card.")
    board = {"x": at(card, "1", "spell_trap"), "own": at(WEAK, "1"), "foe": at(STRONG, "2")}
    assert verdict_on(rule_on(board, ("foe", "own")), "x", END).verdict == verdict


@pytest.mark.parametrize(
    ("tail", "attack", "foe", "verdict"),
    [
        ("", ("x", "foe"), WEAK, "yes"),
        (" while the moon is full", ("x", "foe"), WEAK, "depends"),
    ],
)
def test_an_unread_event_does_not_matter_once_another_is_met(tail, attack, foe, verdict):
    opening = f"If this card destroys a monster by battle, or when a card is frobnicated{tail}"
    assert at_the_end(opening, attack, foe) == verdict


@pytest.mark.parametrize(("own", "verdict"), [(DRAGON, "yes"), (WEAK, "no")])
def test_a_target_may_be_wider_on_a_condition(own, verdict):
    card = trap(
        "Target 1 Set card your opponent controls, or, if you control a Dragon monster,"
        " you can target 1 face-up card your opponent controls instead; destroy it."
    )
    board = {"x": at(card, "1", "spell_trap"), "own": at(own, "1")}
    assert verdict_on(rule_on({**board, "foe": at(WEAK, "2")}), "x").verdict == verdict
    assert verdict_on(rule_on({**board, "foe": at(WEAK, "2", position="set")}), "x").verdict == "yes"


@pytest.mark.parametrize(("zone", "verdict"), [("graveyard", "yes"), ("monster", "no")])
def test_the_wider_target_is_in_the_same_place(zone, verdict):
    card = trap(
        "Target 1 Fiend monster in your GY, or if you control a Dragon monster,"
        " you can target 1 Warrior monster instead; banish it."
    )
    board = {"x": at(card, "1", "spell_trap"), "own": at(DRAGON, "1"), "other": at(WEAK, "1", zone)}
    assert verdict_on(rule_on(board), "x").verdict == verdict


def test_a_colon_printed_for_a_semicolon_still_ends_a_cost():
    board = {"x": at(monster("You can discard 1 card: Draw 1 card."), "1")}
    assert verdict_on(rule_on(board), "x").verdict == "no"
    assert verdict_on(rule_on({**board, "held": at(WEAK, "1", "hand")}), "x").verdict == "yes"


@pytest.mark.parametrize(
    "text",
    [
        "After damage calculation, if this card destroys an opponent's monster by battle: You can shuffle"
        " the destroyed monster into the Deck instead of sending it to the GY.",
        'When this card inflicts Battle Damage to your opponent, you can select 1 "Egg" card from your Deck,'
        ' shuffle the Deck, and place "Egg" on top of the Deck.',
    ],
)
def test_an_effect_can_act_on_what_it_has_singled_out(text):
    ruling = rule_on({"x": at(monster(text), "1"), "foe": at(WEAK, "2")}, ("x", "foe"))
    assert verdict_on(ruling, "x", AFTER).verdict == "yes"


@pytest.mark.parametrize(
    "wanted", ["2400 or more ATK and 1000 DEF", "2400 ATK/1000 DEF, or 2800 ATK/1000 DEF"]
)
@pytest.mark.parametrize(("defense", "verdict"), [(1000, "yes"), (1200, "no")])
def test_atk_and_def_are_tested_as_a_pair(wanted, defense, verdict):
    card = spell(f"If you control a monster with {wanted}: Draw 1 card.")
    board = {"x": at(card, "1", "hand"), "own": at(monster(atk=2800, defense=defense), "1")}
    assert verdict_on(rule_on(board), "x").verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "You can draw 1 card. You can use this effect a number of times per turn up to the number of"
        " Tuners used as Synchro Material for this card.",
        "You can banish 1 monster from your GY; draw 1 card, also for the rest of this turn, you cannot"
        " banish monsters with that same Type to activate this effect.",
    ],
)
def test_a_limit_that_no_board_shows_is_a_stated_assumption(text):
    card = monster(f"During your Main Phase: {text}")
    assert not any(effect.unread for effect in card.reading.effects)
    board = {"x": at(card, "1"), "a": at(WEAK, "1", "graveyard"), "b": at(DRAGON, "1", "graveyard")}
    again = verdict_on(rule_on(board, events=[activate("x"), RESOLVE, {"do": "pass"}]), "x", effect="1")
    assert again.verdict == "yes"
    assert any("this effect" in (reason.quote or "") for reason in again.assumes)


@pytest.mark.parametrize(("modal", "verdict"), [("can", "yes"), ("cannot", "depends")])
def test_only_an_unread_ban_puts_other_cards_in_doubt(modal, verdict):
    odd = monster(f"Your opponent {modal} activate frobnicated cards sideways.")
    board = {"x": at(trap("Draw 1 card."), "1", "spell_trap"), "odd": at(odd, "2")}
    assert verdict_on(rule_on(board), "x").verdict == verdict


def test_that_monster_you_control_may_be_the_second_card_of_the_event():
    card = trap(
        "When an opponent's monster declares an attack on your Warrior monster:"
        " Change the battle position of that monster you control."
    )
    board = {"x": at(card, "1", "spell_trap"), "own": at(STRONG, "1"), "foe": at(WEAK, "2")}
    assert verdict_on(rule_on(board, ("foe", "own")), "x").verdict == "yes"
    played = rule_on(board, ("foe", "own"), events=[activate("x"), RESOLVE])
    assert not played.battle.destroyed  # the attacker would have lost to an Attack Position monster


def test_an_equipped_trap_is_an_equip_card():
    card = trap(
        "Target 1 monster; equip this card to it. You can send this Equip Card to the GY; draw 1 card."
    )
    board = {"x": at(card, "1", "spell_trap", position="face_up", equipped_to="own"), "own": at(WEAK, "1")}
    assert verdict_on(rule_on(board), "x").verdict == "yes"


@pytest.mark.parametrize(("zone", "verdict"), [("graveyard", "yes"), ("banished", "yes"), ("hand", "no")])
def test_a_sweep_of_two_places_needs_a_card_in_only_one(zone, verdict):
    card = trap("Shuffle into the Decks, all cards in the GYs and all face-up banished cards.")
    board = {"x": at(card, "1", "spell_trap"), "other": at(WEAK, "2", zone)}
    assert verdict_on(rule_on(board), "x").verdict == verdict


def test_an_earlier_step_may_supply_the_materials():
    card = trap(
        "Target 1 monster in your GY; Special Summon it, and if you do, immediately after this effect"
        " resolves, Synchro Summon 1 Synchro Monster using only monsters you control as material."
    )
    tuner = monster("", "tuner")
    board = {"x": at(card, "1", "spell_trap"), "own": at(WEAK, "1"), "dead": at(tuner, "1", "graveyard")}
    assert verdict_on(rule_on(board), "x").verdict == "yes"


def test_a_spell_that_banishes_itself_with_the_rest_is_still_activated():
    card = spell("Banish this card, and as many cards as possible from your hand, field, and GY.")
    assert [effect.kind for effect in card.reading.effects] == ["activation"]
