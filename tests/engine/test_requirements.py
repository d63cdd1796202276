"""Costs, targets and having something to do."""

import pytest

from tests.support.duel import activate, at, monster, rule_on, says, spell, verdict_on

YES = "yes"
NO_COST, NO_TARGET, NOTHING_TO_DO = ("no", "act.cost"), ("no", "act.target"), ("no", "act.condition")


def verdict(text, *others, **fields):
    cards = {"x": at(spell(text), "1", "hand"), **{f"c{index}": card for index, card in enumerate(others)}}
    answer = says(rule_on(cards, **fields), "x")
    return YES if answer[0] == YES else answer


def level(number, seat="1", zone="monster", **facts):
    return at(monster(level=number, **facts), seat, zone)


@pytest.mark.parametrize(("second", "expected"), [(4, YES), (3, NO_TARGET)])
def test_targets_that_must_share_a_level(second, expected):
    text = "Target 2 monsters you control with the same Level; destroy them."
    assert verdict(text, level(4), level(second)) == expected


@pytest.mark.parametrize(("levels", "expected"), [((2, 3, 5), YES), ((2, 3, 4), NO_COST)])
def test_a_cost_that_must_add_up(levels, expected):
    text = "Tribute monsters whose total Levels equal 8; draw 1 card."
    assert verdict(text, *map(level, levels)) == expected


@pytest.mark.parametrize(("buried", "expected"), [("Warrior", YES), ("Fiend", NOTHING_TO_DO)])
def test_a_card_that_must_be_like_another(buried, expected):
    text = "Add 1 monster with the same Type as a monster you control from your GY to your hand."
    assert verdict(text, level(4), level(4, zone="graveyard", monster_type=buried)) == expected


def test_one_card_cannot_be_two_targets():
    text = "Target 1 Warrior monster on the field and 1 EARTH monster on the field; destroy them."
    assert verdict(text, level(4)) == NO_TARGET


@pytest.mark.parametrize(
    "text",
    [
        "Inflict 300 damage to your opponent for each monster they control.",
        "All monsters you currently control gain 300 ATK.",
        "Destroy cards on the field, up to the number of monsters in your GY.",
    ],
)
def test_an_effect_on_nothing_cannot_be_activated_unless_cards_may_be_unlisted(text):
    assert verdict(text) == NOTHING_TO_DO
    assert verdict(text, board="partial") == YES


def test_an_earlier_action_supplies_a_later_one():
    assert verdict("Draw 2 cards, then discard 1 card.") == YES


def test_one_open_alternative_is_enough():
    assert verdict("Destroy 1 monster on the field, or draw 1 card.") == YES


def test_a_summon_needs_a_zone_unless_the_cost_clears_one():
    full = [level(4) for _ in range(5)]
    assert verdict("Special Summon 1 monster from your Deck.", *full) == NOTHING_TO_DO
    assert verdict("Tribute 1 monster; Special Summon 1 monster from your Deck.", *full) == YES


@pytest.mark.parametrize(("tag", "expected"), [("tuner", YES), ("fusion", NO_COST)])
def test_an_extra_deck_monster_cannot_be_returned_to_the_hand_as_a_cost(tag, expected):
    text = "Return 1 monster you control to the hand; draw 1 card."
    assert verdict(text, at(monster("", tag), "1")) == expected


@pytest.mark.parametrize(("tribute", "expected"), [(6, YES), (7, NOTHING_TO_DO)])
def test_a_ritual_that_needs_exact_levels(tribute, expected):
    text = (
        "Ritual Summon 1 Ritual Monster from your hand or GY, by Tributing monsters from your hand or field "
        "whose total Levels exactly equal the Level of the Ritual Monster."
    )
    assert verdict(text, at(monster("", "ritual", level=6), "1", "hand"), level(tribute)) == expected


def test_a_fusion_needs_two_materials_and_assumes_the_extra_deck():
    text = (
        "Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters from your hand or field as "
        "material."
    )
    assert verdict(text, level(4)) == NOTHING_TO_DO
    ruling = rule_on({"x": at(spell(text), "1", "hand"), "a": level(4), "b": level(4)})
    assert verdict_on(ruling, "x").effects[0].assumes


def test_the_card_paid_as_a_cost_can_then_be_the_target():
    cards = {
        "x": at(spell("Discard 1 card, then target 1 monster in your GY; add it to your hand."), "1", "hand"),
        "held": level(4, zone="hand"),
        "buried": level(4, zone="graveyard"),
    }
    event = activate("x", cost=[{"do": "move", "card": "held", "to": "graveyard"}], targets=["held"])
    assert not rule_on(cards, events=[event]).illegal
