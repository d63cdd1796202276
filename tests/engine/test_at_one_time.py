"""Steps, summons and protections that happen at one time, and steps that find nothing left to do."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, rules_in, spell, trap, verdict_on

REVIVE_TWO = spell("Special Summon 2 monsters from your GY.")
WIPE = spell("Destroy all monsters on the field.")


def face_up(card, seat, **more):
    return at(card, seat, "spell_trap", position="face_up", **more)


def zones(ruling, *ids):
    return [shown(ruling)[each].zone for each in ids]


def choosing(*groups):
    return {"do": "resolve", "choices": [{"cards": list(group)} for group in groups]}


def two_in_the_gy(**more):
    return {
        "a": at(monster(name="A"), "1", "graveyard"),
        "b": at(monster(name="B"), "1", "graveyard"),
        **more,
    }


def test_a_ban_on_summoning_several_at_once_spares_a_single_summon():
    ban = monster("Neither player can Special Summon 2 or more monsters at the same time.")
    cards = two_in_the_gy(
        ban=at(ban, "2"), two=at(REVIVE_TWO, "1", "hand"), one=at("Monster Reborn", "1", "hand")
    )
    ruling = rule_on(cards)
    assert [verdict_on(ruling, each).verdict for each in ("two", "one")] == ["no", "yes"]


def test_that_monster_takes_in_all_that_were_summoned_together():
    hole = trap("When your opponent Special Summons a monster(s): Destroy that monster(s).")
    cards = two_in_the_gy(x=at(REVIVE_TWO, "1", "hand"), hole=at(hole, "2", "spell_trap"))
    ruling = rule_on(cards, events=[activate("x"), RESOLVE, activate("hole"), RESOLVE])
    assert zones(ruling, "a", "b") == ["graveyard", "graveyard"]


@pytest.mark.parametrize(
    "text", ['Special Summon 1 "A" and 1 "B" from your GY.', "Special Summon 2 monsters from your GY."]
)
@pytest.mark.parametrize("groups", [["ab"], ["a", "b"]])
def test_cards_may_be_chosen_together_or_apart(text, groups):
    cards = two_in_the_gy(x=at(spell(text), "1", "hand"), c=at(monster(name="A"), "1", "graveyard"))
    ruling = rule_on(cards, events=[activate("x"), choosing(*groups)])
    assert (zones(ruling, "a", "b", "c"), ruling.illegal) == (["monster", "monster", "graveyard"], [])


def test_two_cards_banished_together_return_to_where_they_stood():
    text = (
        "You can target 1 monster your opponent controls; banish both that monster and this card, "
        "but return them in your next Standby Phase."
    )
    cards = {"x": at(monster(text), "1"), "m": at(monster(), "2", position="defense")}
    events = [activate("x", targets=["m"]), RESOLVE, {"do": "end_turn"}, {"do": "end_turn"}]
    back = shown(rule_on(cards, events=events))["m"]
    assert (back.zone, back.seat, back.position) == ("monster", "2", "defense")


def test_a_card_that_is_destroyed_and_banished_is_never_in_the_gy():
    text = "Destroy all monsters on the field, and if you do, banish them."
    ruling = rule_on(
        {"x": at(spell(text), "1", "hand"), "m": at(monster(), "2")}, events=[activate("x"), RESOLVE]
    )
    assert {change.to for change in ruling.changes if change.card == "m"} == {"banished"}


def test_every_forced_substitute_is_given_up():
    guard = spell(
        "If the equipped monster would be destroyed by card effect, destroy this card instead.", "equip"
    )
    cards = {"x": at(WIPE, "1", "hand"), "m": at(monster(), "2")}
    cards |= {each: face_up(guard, "2", equipped_to="m") for each in "ab"}
    assert zones(rule_on(cards, events=[activate("x"), RESOLVE]), "m", "a", "b") == [
        "monster",
        "graveyard",
        "graveyard",
    ]


def test_a_card_sees_nothing_that_happened_before_it_resolved():
    watcher = spell("If a monster is Special Summoned: You can draw 1 card.", "continuous")
    cards = two_in_the_gy(w=at(watcher, "1", "hand"), call=at("Call of the Haunted", "1", "spell_trap"))
    call = activate("call", targets=["a"])
    orders = ([activate("w"), call, RESOLVE], [activate("w"), RESOLVE, call, RESOLVE])
    assert [verdict_on(rule_on(cards, events=each), "w").verdict for each in orders] == ["no", "yes"]


def test_a_level_that_cannot_fall_stops_what_depends_on_it():
    shark = monster("You can reduce the Level of this card by 1, and if you do, gain 500 LP.")
    low, high = (
        rule_on({"m": at(shark, "1", level=level)}, events=[activate("m"), RESOLVE]) for level in (1, 2)
    )
    assert (low.lp["1"], high.lp["1"]) == (8000, 8500)
    assert "resolve.no-change" in rules_in(low)


def test_a_monster_that_may_be_controlled_once_is_barred_though_its_twin_is_negated():
    only = monster('You can only control 1 "Test Monster".')
    cards = {"a": at(only, "1"), "b": at(only, "1", "hand"), "drain": face_up("Skill Drain", "2")}
    ruling = rule_on(cards, events=[{"do": "summon", "card": "b", "how": "normal"}])
    assert [each.event for each in ruling.illegal] == [0]


def test_a_negation_of_moves_from_the_gy_spares_an_effect_with_another_source():
    valley = trap(
        "Negate any card effect that would move a card in the GY to a different place.", "continuous"
    )
    cards = {
        "valley": face_up(valley, "2"),
        "x": at(spell("Special Summon 1 monster from your hand or GY."), "1", "hand"),
        "a": at(monster(), "1", "graveyard"),
    }
    events = [activate("x"), RESOLVE]
    assert rule_on(cards, events=events).chain[0].outcome == "effect_negated"
    ruling = rule_on({**cards, "b": at(monster(), "1", "hand")}, events=events)
    assert zones(ruling, "a", "b") == ["graveyard", "monster"]


def test_a_summon_that_is_treated_as_a_fusion_summon_is_one():
    text = "Special Summon 1 Fusion Monster from your Extra Deck. (This is treated as a Fusion Summon.)"
    cards = {
        "x": at(spell(text), "1", "hand"),
        "f": at(monster("", "fusion"), "1", "extra"),
        "w": at(monster("If a monster is Fusion Summoned: You can draw 1 card."), "2"),
    }
    assert verdict_on(rule_on(cards, events=[activate("x"), choosing("f")]), "w").verdict == "yes"


def test_an_extra_deck_monster_lies_face_down():
    cards = {
        "x": at(spell("Banish 1 face-down card from your Extra Deck."), "1", "hand"),
        "f": at(monster("", "fusion"), "1", "extra"),
    }
    assert zones(rule_on(cards, extra_deck="complete", events=[activate("x"), RESOLVE]), "f") == ["banished"]


def test_a_step_that_is_left_for_later_makes_no_trigger_miss_the_timing():
    text = (
        "Destroy all monsters on the field. During the End Phase of this turn, gain 500 LP, then draw 1 card."
    )
    cards = {
        "x": at(spell(text), "1", "hand"),
        "m": at(monster("When this card is destroyed: You can draw 1 card."), "2"),
    }
    assert verdict_on(rule_on(cards, events=[activate("x"), RESOLVE]), "m").verdict == "yes"
