import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, says, spell, trap, verdict_on

AFTER, END = "after_damage_calculation", "end_of_damage_step"
WEAK, STRONG = monster(atk=100, defense=100), monster(atk=3000)


def verdicts(ruling, card, *windows):
    return [verdict_on(ruling, card, window).verdict for window in windows]


def test_an_effect_for_the_end_of_the_damage_step_outlives_its_monster():
    draws = monster("At the end of the Damage Step, if this card battled: Draw 1 card.")
    grows = monster("At the end of the Damage Step, if this card battled: This card gains 100 ATK.")
    for card, verdict in ((draws, "yes"), (grows, "no")):
        ruling = rule_on({"x": at(card, "1"), "foe": at(STRONG, "2")}, ("x", "foe"))
        assert verdicts(ruling, "x", END) == [verdict]


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("After damage calculation, if this card destroys a monster by battle", ["yes", "no"]),
        (
            "At the end of the Damage Step, if this card inflicts battle damage to your opponent",
            ["no", "yes"],
        ),
    ],
)
def test_a_named_window_may_not_be_the_events_own(opening, expected):
    card = monster(f"{opening}: You can draw 1 card.")
    won = rule_on({"x": at(card, "1"), "foe": at(WEAK, "2")}, ("x", "foe"))
    lost = rule_on({"x": at(card, "1"), "foe": at(STRONG, "2")}, ("x", "foe"))
    assert verdicts(won, "x", AFTER, END) == expected
    assert verdicts(lost, "x", AFTER, END) == ["no", "no"]


@pytest.mark.parametrize(("position", "verdict"), [("set", "yes"), ("defense", "no")])
def test_a_target_is_described_as_it_stood_when_attacked(position, verdict):
    card = monster("If this attacking card destroys a face-down monster by battle: You can draw 1 card.")
    ruling = rule_on({"x": at(card, "1"), "foe": at(WEAK, "2", position=position)}, ("x", "foe"))
    assert verdicts(ruling, "x", END) == [verdict]


def test_an_effect_is_quick_only_while_its_condition_holds():
    card = monster("You can discard this card; draw 1 card. This is a Quick Effect if you control a monster.")
    hand = {"x": at(card, "2", "hand")}
    assert verdict_on(rule_on({**hand, "own": at(WEAK, "2")}), "x").verdict == "yes"
    assert verdict_on(rule_on(hand), "x").verdict == "no"
    assert verdict_on(rule_on(hand, turn_player="2"), "x").verdict == "yes"


def test_a_bullet_with_an_event_of_its_own_is_a_trigger():
    card = monster(
        "You can activate 1 of these effects.\n● When this card is targeted for an attack:"
        " You can draw 1 card."
        "\n● Gain 100 LP."
    )
    ruling = rule_on({"foe": at(STRONG, "1"), "x": at(card, "2")}, ("foe", "x"))
    assert verdicts(ruling, "x", "attack_declaration", "battle_step") == ["yes", "no"]


def test_either_of_two_moments_will_do():
    card = monster("If this card is Special Summoned, or during your Standby Phase: You can draw 1 card.")
    summon = [{"do": "summon", "card": "x", "how": "special"}]
    assert verdict_on(rule_on({"x": at(card, "1")}, phase="standby"), "x").verdict == "yes"
    assert verdict_on(rule_on({"x": at(card, "1", "hand")}, events=summon), "x").verdict == "yes"
    assert verdict_on(rule_on({"x": at(card, "1")}), "x").verdict == "no"


def test_a_bare_move_may_have_been_a_discard():
    cards = {
        "x": at(monster("If this card is discarded: You can draw 1 card."), "2", "hand"),
        "a": at(STRONG, "1"),
    }
    moved = [{"do": "move", "card": "x", "to": "graveyard"}]
    (effect,) = verdict_on(rule_on(cards, ("a", None), events=moved), "x").effects
    assert (effect.verdict, effect.assumes[0].values["why"]) == ("yes", "trigger_assumed")


def test_equipping_sets_off_a_trigger_on_it():
    cards = {
        "x": at(monster("If an Equip Card becomes equipped to this card: You can draw 1 card."), "1"),
        "sword": at(spell("The equipped monster gains 100 ATK.", "equip"), "1", "hand"),
    }
    assert verdict_on(rule_on(cards), "x").verdict == "no"
    assert (
        verdict_on(rule_on(cards, events=[activate("sword", targets=["x"]), RESOLVE]), "x").verdict == "yes"
    )


def test_an_effect_that_turns_its_own_card_face_up_is_used_face_down():
    card = monster(
        "(Quick Effect): You can change this face-down card to face-up Defense Position; draw 1 card."
    )
    assert verdict_on(rule_on({"x": at(card, "2", position="set")}), "x").verdict == "yes"


def test_a_response_to_a_face_up_card_ignores_the_cards_own_activation():
    cards = {
        "x": at(
            trap("When a Spell/Trap that is already face-up on the field activates its effect: Draw 1 card."),
            "2",
            "spell_trap",
        ),
        "new": at(spell("Dragon monsters gain 100 ATK.", "continuous"), "1", "hand"),
        "old": at(
            spell("Once per turn: You can draw 1 card.", "continuous"), "1", "spell_trap", position="face_up"
        ),
    }
    assert says(rule_on(cards, events=[activate("new")]), "x") == ("no", "chain.direct-response")
    assert verdict_on(rule_on(cards, events=[activate("old")]), "x").verdict == "yes"


def test_using_one_bullet_does_not_spend_the_limit_of_another():
    card = monster(
        'You can activate 1 of these effects (but you can only use each effect of "Test" once per turn);'
        "\n● Draw 1 card.\n● Gain 100 LP."
    )
    (effect,) = verdict_on(rule_on({"x": at(card, "1", used=["1"])}), "x").effects
    assert effect.verdict == "yes"
    assert "act.once-per-turn" in [each.rule for each in effect.assumes]


@pytest.mark.parametrize(("zone", "verdict"), [("none", "yes"), ("monster", "no")])
def test_a_material_grants_its_effect_only_while_attached(zone, verdict):
    card = monster(
        "An Xyz Monster that has this card as material gains this effect.\n● Once per turn:"
        " You can draw 1 card."
    )
    ruling = rule_on({"x": at(card, "1", zone), "host": at(monster("", "xyz", name="Host"), "1")})
    assert verdict_on(ruling, "x").verdict == verdict


def test_an_equip_card_answers_its_monsters_destruction_from_the_gy():
    sword = spell("If the equipped monster is destroyed by battle: You can draw 1 card.", "equip")
    cards = {"foe": at(STRONG, "1"), "host": at(WEAK, "2"), "other": at(WEAK, "2")}
    cards["x"] = at(sword, "2", "spell_trap", position="face_up", equipped_to="host")
    assert verdicts(rule_on(cards, ("foe", "host")), "x", END) == ["yes"]
    assert verdicts(rule_on(cards, ("foe", "other")), "x", END) == ["no"]


def test_what_negates_a_summon_answers_the_attempt():
    card = monster("When your opponent Special Summons a monster (Quick Effect): You can negate the Summon.")
    cards = {"x": at(card, "2"), "new": at(WEAK, "1", "hand")}
    summon = {"do": "summon", "card": "new", "how": "special"}
    assert verdict_on(rule_on(cards, events=[{**summon, "attempt": True}]), "x").verdict == "yes"
    assert verdict_on(rule_on(cards, events=[summon]), "x").verdict == "no"


def test_an_equip_card_answers_its_monsters_win():
    sword = spell("If the equipped monster destroys a monster by battle: You can draw 1 card.", "equip")
    cards = {"host": at(STRONG, "1"), "foe": at(WEAK, "2")}
    cards["x"] = at(sword, "1", "spell_trap", position="face_up", equipped_to="host")
    assert verdicts(rule_on(cards, ("host", "foe")), "x", AFTER, END) == ["no", "yes"]
