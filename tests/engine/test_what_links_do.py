"""Where a link takes its cards from, and what hangs on a step that fails."""

import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, says, spell, trap, verdict_on


def set_trap(text, seat="2", tag="normal"):
    return at(trap(text, tag), seat, "spell_trap")


def zones_in(ruling):
    return {card.id: card.zone for card in ruling.board}


def answer_to(card, deed):
    cards = {
        "x": card,
        "ally": at(monster(), "1"),
        "buried": at(monster(), "1", "graveyard"),
        "held": at(monster(), "1", "hand"),
        "foe": at(monster(), "2"),
        "answer": set_trap(f"When a card or effect is activated that {deed}: Negate the activation."),
    }
    return verdict_on(rule_on(cards, events=[activate("x")]), "answer").verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Target 1 monster your opponent controls; destroy it, and if you do, banish it.", "no"),
        ("Send 1 monster from your hand to the GY, then banish it.", "yes"),
        ("Excavate 1 card, and if it is a Fish monster, send it to the GY. Otherwise, banish it.", "no"),
        (
            "Fusion Summon 1 Fusion Monster, using monsters from your hand or field. "
            "You can also banish Warrior monsters from your GY as material.",
            "yes",
        ),
    ],
)
def test_includes_banishing_from_the_gy(text, verdict):
    deed = "includes an effect that banishes a card from the GY"
    assert answer_to(at(spell(text), "1", "hand"), deed) == verdict


@pytest.mark.parametrize(("what", "verdict"), [("a Monster Card from the GY", "no"), ("a monster", "yes")])
def test_a_trap_that_becomes_a_monster_was_no_monster_card(what, verdict):
    text = "If this card is in your GY: You can Special Summon it as a Normal Monster (Fish/ATK 0/DEF 0)."
    deed = f"includes an effect that Special Summons {what}"
    assert answer_to(at(trap(text), "1", "graveyard"), deed) == verdict


def test_unread_destruction_that_comes_later_is_not_certain_now():
    text = "Draw 1 card. During the End Phase, destroy 1 handsome monster."
    assert answer_to(at(spell(text), "1", "hand"), "would destroy a card(s) on the field") == "no"


@pytest.mark.parametrize(
    "text",
    [
        "Change all Warrior monsters to Attack Position, also all Warrior monsters gain 100 ATK.",
        "Inflict 100 damage to your opponent for each card in their hand and for each card they control.",
    ],
)
def test_one_of_two_independent_changes_is_enough(text):
    assert says(rule_on({"x": at(spell(text), "1", "hand"), "foe": at(monster(), "2")}), "x")[0] == "yes"


def test_a_rider_fails_with_its_summon():
    riser = monster(
        "(Quick Effect): You can Special Summon this card from your hand. "
        "If Summoned this way, banish it when it leaves the field."
    )
    cards = {"x": at(riser, "1", "hand"), "y": set_trap("Your opponent discards their entire hand.")}
    ruling = rule_on(cards, events=[activate("x"), activate("y"), RESOLVE])
    assert ruling.chain[0].outcome == "no_effect"


def test_an_equip_spell_that_loses_its_target_does_nothing():
    cards = {
        "x": at(
            spell("Equip only to a Warrior monster. Take control of the equipped monster.", "equip"),
            "1",
            "hand",
        ),
        "foe": at(monster(), "2"),
        "y": set_trap("Change all monsters to face-down Defense Position."),
    }
    ruling = rule_on(cards, events=[activate("x", targets=["foe"]), activate("y"), RESOLVE])
    assert {card.id: card.seat for card in ruling.board}["foe"] == "2"


def test_a_chained_trap_is_not_returned_to_the_hand():
    cards = {
        "x": at(spell("Return all cards your opponent controls to the hand."), "1", "hand"),
        "chained": set_trap("Gain 100 LP."),
        "idle": set_trap("Gain 100 LP."),
    }
    zones = zones_in(rule_on(cards, events=[activate("x"), activate("chained"), RESOLVE]))
    assert (zones["chained"], zones["idle"]) == ("graveyard", "hand")


def test_a_new_target_for_an_attack():
    text = (
        "When your monster is targeted for an attack: Target another monster you control; "
        "that attack now targets the new target."
    )
    cards = {"a": at(monster(atk=1500), "1"), "b": at(monster(), "2"), "c": at(monster(), "2")}
    ruling = rule_on(
        {**cards, "x": set_trap(text)}, ("a", "b"), events=[activate("x", targets=["c"]), RESOLVE]
    )
    assert ruling.battle.destroyed == ["c"]


def test_no_unlisted_card_can_be_sent_while_all_are_banished_instead():
    cards = {
        "x": at(spell("Send 1 monster from your hand to the GY; draw 1 card."), "1", "hand"),
        "rift": at(
            trap("Any card sent to the GY is banished instead.", "continuous"),
            "2",
            "spell_trap",
            position="face_up",
        ),
    }
    assert says(rule_on(cards, board="partial"), "x") == ("no", "act.prohibited")


def test_no_unlisted_monster_can_be_tributed_under_a_ban():
    cards = {
        "x": at(monster(level=6), "1", "hand"),
        "ban": at(
            trap("Neither player can Tribute monsters.", "continuous"), "2", "spell_trap", position="face_up"
        ),
    }
    assert verdict_on(rule_on(cards, board="partial"), "x").summon == "no"


def test_nothing_is_summoned_once_a_team_has_won():
    cards = {
        "x": at(spell("Inflict 8000 damage to your opponent."), "1", "hand"),
        "m": at(monster(), "1", "hand"),
    }
    ruling = rule_on(cards, events=[activate("x"), RESOLVE, {"do": "pass"}])
    assert verdict_on(ruling, "m").summon == "no"


def test_a_negated_flip_summon_sends_nothing_from_the_field():
    cards = {
        "m": at(monster("If this card is sent from the field to the GY: Draw 1 card."), "1", position="set"),
        "x": set_trap(
            "When a monster would be Summoned: Negate the Summon, and if you do, destroy it.", tag="counter"
        ),
    }
    attempt = {"do": "summon", "card": "m", "how": "flip", "attempt": True}
    assert verdict_on(rule_on(cards, events=[attempt, activate("x"), RESOLVE]), "m").verdict == "no"


def atk_after(text, **link):
    cards = {"x": at(monster(text), "1"), "foe": at(monster(atk=3000), "2")}
    ruling = rule_on(cards, events=[activate("x", **link), RESOLVE])
    return {card.id: card.atk for card in ruling.board}


def test_gaining_the_atk_that_was_lost():
    text = "You can target 1 monster; halve its ATK, then this card gains that lost ATK."
    assert atk_after(text, targets=["foe"]) == {"x": 2500, "foe": 1500}


def test_monsters_that_need_no_turning_are_changed_all_the_same():
    text = "Once per turn: You can change all Warrior monsters to Attack Position, they lose 200 ATK."
    assert atk_after(text) == {"x": 800, "foe": 2800}


def test_a_change_that_awaits_a_battle():
    text = "Target 1 monster you control; this turn, if it battles an opponent's monster, "
    text += "that opponent's monster loses 800 ATK."
    cards = {"x": at(spell(text), "1", "graveyard"), "a": at(monster(), "1"), "b": at(monster(atk=1500), "2")}
    assert rule_on(cards, ("a", "b"), earlier=[activate("x", targets=["a"])]).battle.destroyed == ["b"]


@pytest.mark.parametrize(("counters", "verdict", "zone"), [(0, "yes", "graveyard"), (1, "no", "monster")])
def test_destroyed_for_want_of_a_counter(counters, verdict, zone):
    text = "You can pay 100 LP; remove 1 counter from this card. If you cannot, destroy it."
    cards = {
        "x": at(monster(text), "1", counters={"moth": counters}),
        "answer": set_trap(
            "When an effect is activated that would destroy a card(s) on the field: Gain 1 LP."
        ),
    }
    assert verdict_on(rule_on(cards, events=[activate("x")]), "answer").verdict == verdict
    assert zones_in(rule_on(cards, events=[activate("x"), RESOLVE]))["x"] == zone


def test_an_unread_choice_among_revealed_cards_is_still_from_the_deck():
    text = "Reveal 3 pretty monsters from your Deck, and add 1 to your hand."
    deed = "includes an effect that adds a card from the Deck to the hand"
    assert answer_to(at(spell(text), "1", "hand"), deed) == "yes"


@pytest.mark.parametrize(("others", "verdict"), [({}, "no"), ({"spare": at(monster(), "1", "hand")}, "yes")])
def test_a_monster_does_not_pay_for_its_summon_with_itself(others, verdict):
    text = "You can Special Summon this card (from your hand) by discarding 1 monster."
    assert (
        verdict_on(rule_on({"x": at(monster(text, level=8), "1", "hand"), **others}), "x").summon == verdict
    )


def resolved(text, others, **link):
    return rule_on({"x": at(spell(text), "1", "hand"), **others}, events=[activate("x", **link), RESOLVE])


def test_a_step_stands_though_the_if_after_it_fails():
    text = "Gain 100 LP, and if you control a Fish monster, draw 1 card."
    assert resolved(text, {}).lp["1"] == 8100


def test_damage_to_the_controller_of_the_target():
    text = "Target 1 monster; destroy it, then inflict 250 damage to its controller."
    assert resolved(text, {"foe": at(monster(), "2")}, targets=["foe"]).lp == {"1": 8000, "2": 7750}


def test_two_targets_are_told_apart_by_their_places():
    text = (
        "Target 1 monster you control and 1 monster in your GY; "
        "banish that monster you control, then Special Summon that other monster from your GY."
    )
    others = {"a": at(monster(), "1"), "b": at(monster(), "1", "graveyard")}
    zones = zones_in(resolved(text, others, targets=["a", "b"]))
    assert (zones["a"], zones["b"]) == ("banished", "monster")


def test_a_target_used_as_material_leaves_the_field():
    text = (
        "Target 1 monster you control; Special Summon 1 Xyz Monster from your Extra Deck, "
        "by using it as material. (This is treated as an Xyz Summon.)"
    )
    assert zones_in(resolved(text, {"a": at(monster(), "1")}, targets=["a"]))["a"] == "none"


def test_the_only_possible_tribute_for_a_ritual_monster_leaves():
    text = "Ritual Summon 1 Ritual Monster from your hand, by Tributing monsters you control."
    others = {"a": at(monster(), "1"), "rite": at(monster("", "ritual"), "1", "hand")}
    assert zones_in(resolved(text, others))["a"] == "graveyard"
    two = resolved(text, others | {"b": at(monster(), "1")})
    assert "not_applied" in [reason.values.get("why") for reason in two.chain[0].reasons]
    assert [decision.options for decision in two.open] == [["a", "b"]]


def test_a_link_still_knows_the_monsters_whose_attack_it_negated():
    text = "When an attack is declared: Negate the attack and banish the attack target."
    cards = {"a": at(monster(), "1"), "b": at(monster(), "2"), "x": set_trap(text)}
    assert zones_in(rule_on(cards, ("a", "b"), events=[activate("x"), RESOLVE]))["b"] == "banished"


@pytest.mark.parametrize(("where", "left"), [("on the field", 5500), ("in the GY", 7000)])
def test_the_atk_that_a_destroyed_monster_had(where, left):
    text = f"Target 1 monster; destroy it, then they take damage equal to the ATK that monster had {where}."
    assert resolved(text, {"foe": at(monster(), "2", atk=2500)}, targets=["foe"]).lp["2"] == left


@pytest.mark.parametrize(
    "steps",
    [
        "banish the target in your GY, then return the target on the field to the hand",
        "banish the second target, then return the first target to the hand",
    ],
)
def test_each_step_takes_its_own_target(steps):
    others = {"a": at(monster(), "1"), "b": at(monster(), "1", "graveyard")}
    text = f"Target 1 monster you control and 1 monster in your GY; {steps}."
    zones = zones_in(resolved(text, others, targets=["a", "b"]))
    assert (zones["a"], zones["b"]) == ("hand", "banished")


def test_tributes_of_no_stated_number_are_a_choice():
    others = {"a": at(monster(), "1"), "b": at(monster(), "1")}
    zones = zones_in(resolved("Tribute monsters you control, then draw 1 card.", others))
    assert (zones["a"], zones["b"]) == ("monster", "monster")


def test_a_target_goes_though_the_sweep_beside_it_finds_nothing():
    text = "Target 1 monster; banish it and all Fish monsters."
    assert zones_in(resolved(text, {"a": at(monster(), "1")}, targets=["a"]))["a"] == "banished"


def test_giving_a_card_away_is_something_done():
    text = "Add 1 monster from your hand to your opponent's hand, then gain 100 LP."
    assert resolved(text, {"a": at(monster(), "1", "hand")}).lp["1"] == 8100
