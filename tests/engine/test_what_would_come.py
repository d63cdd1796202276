"""What a summon would bring is held against the bans and limits, listed or not."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

TOKENS = 'Special Summon 2 "Lamb Tokens" (Beast/EARTH/Level 1/ATK 0/DEF 0).'
DRAGON = "Special Summon 1 Dragon monster from your Deck."
EITHER = "Special Summon 1 Dragon monster from your hand or Deck."
MILL = "Send the top 3 cards of your Deck to the GY; draw 1 card."
FUSION = "Special Summon 1 Fusion Monster from your Extra Deck."


@pytest.mark.parametrize(
    ("text", "ban", "verdict"),
    [
        (TOKENS, "Neither player can Special Summon monsters, except WIND monsters.", "no"),
        (TOKENS, "Neither player can Special Summon monsters, except EARTH monsters.", "yes"),
        (TOKENS, "Each player can only control 1 Type of monster.", "no"),
        (TOKENS, "Each player can only control 1 Attribute of monster.", "yes"),
        (TOKENS, "Each player can only control 1 monster of each Type.", "no"),
        (DRAGON, "Neither player can Special Summon monsters, except Warrior monsters.", "no"),
        (DRAGON, "Neither player can Special Summon monsters, except WIND monsters.", "yes"),
        (EITHER, "Neither player can Special Summon monsters from the Deck.", "no"),
        (MILL, "Any monster sent to the GY is banished instead.", "no"),
        (FUSION, "Neither player can Special Summon Fusion Monsters.", "no"),
        (FUSION, "Neither player can Special Summon monsters, except Tuners.", "yes"),
    ],
)
def test_a_ban_is_held_against_what_the_text_describes(text, ban, verdict):
    cards = {
        "s": at(spell(text), "1", "hand"),
        "m": at(monster(), "1"),
        "ban": at(trap(ban, "continuous"), "2", "spell_trap", position="face_up"),
    }
    assert verdict_on(rule_on(cards), "s").verdict == verdict


def test_a_token_that_is_banished_for_a_time_does_not_come_back():
    text = "Target 1 face-up monster you control; banish that target until the End Phase."
    cards = {"s": at(spell(text), "1", "hand"), "t": at("Token", "1")}
    ruling = rule_on(cards, events=[activate("s", targets=["t"]), RESOLVE, {"do": "end_turn"}])
    assert shown(ruling)["t"].zone == "none"


def test_a_set_monster_can_be_fused_by_a_procedure():
    materials = "2 Warrior monsters"
    text = (
        f"{materials}\nMust first be Special Summoned (from your Extra Deck) by shuffling the above cards "
        "you control into the Deck."
    )
    cards = {
        "f": at(monster(text, "fusion", materials=materials), "1", "extra"),
        "a": at(monster(), "1"),
        "b": at(monster(), "1", position="set"),
    }
    assert verdict_on(rule_on(cards), "f").summon == "yes"


def test_control_that_cannot_switch_is_not_traded_either():
    text = (
        "Each player chooses 1 monster they control and switches control of those monsters with each other."
    )
    cards = {"s": at(spell(text), "1", "hand"), "a": at(monster(), "1")}
    foes = (monster(), monster("Control of this card cannot switch."))
    assert [verdict_on(rule_on(cards | {"b": at(it, "2")}), "s").verdict for it in foes] == ["yes", "no"]


@pytest.mark.parametrize(("others", "verdict"), [(1, "no"), (2, "yes")])
def test_a_spell_does_not_count_itself_in_the_hand(others, verdict):
    cards = {"s": at(spell("If you have 2 or more cards in your hand: Draw 1 card."), "1", "hand")}
    cards |= {f"h{it}": at(monster(), "1", "hand") for it in range(others)}
    assert verdict_on(rule_on(cards), "s").verdict == verdict
