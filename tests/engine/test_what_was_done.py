"""Steps that ask what their own effect did, the reach of doubts, and wordings of protection."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

PLAIN = monster()
DRAGON = monster(name="Test Dragon", atk=2000, level=6, monster_type="Dragon")


def cast(text, activation=None, kind="normal", **others):
    cards = {"x": at(spell(text, kind), "1", "hand"), **others}
    return rule_on(cards, events=[activate("x", **activation or {}), RESOLVE])


def sure(ruling, card, field="zone"):
    entry = shown(ruling)[card]
    return getattr(entry, field) if entry.certain else None


def pay(*cards, to="graveyard"):
    return {"cost": [{"do": "move", "card": card, "to": to} for card in cards]}


def face_up(card, seat, **more):
    return at(card, seat, "spell_trap", position="face_up", **more)


def test_an_amount_counts_the_cards_that_the_step_before_took():
    text = (
        "Destroy all monsters you control. Increase your Life Points by the number of destroyed cards x 500."
    )
    ruling = cast(text, a=at(PLAIN, "1"), b=at(PLAIN, "1"))
    assert (ruling.lp["1"], ruling.lp_certain) == (9000, True)


@pytest.mark.parametrize(("paid", "lp"), [(["a"], 7900), (["a", "b"], 7400)])
def test_bullets_go_by_the_number_paid(paid, lp):
    text = (
        "Tribute up to 2 monsters; apply the following effect(s) in sequence, depending on the number of"
        " Tributed monsters.\n● 1+: Inflict 100 damage to your opponent."
        "\n● 2: Inflict 500 damage to your opponent."
    )
    ruling = cast(text, pay(*paid), a=at(PLAIN, "1"), b=at(PLAIN, "1"))
    assert (ruling.lp["2"], ruling.lp_certain) == (lp, True)


@pytest.mark.parametrize(("held", "lp"), [(DRAGON, 7000), (PLAIN, 7900)])
def test_a_bullet_for_other_cards_applies_when_no_other_does(held, lp):
    text = (
        "Reveal 1 monster in your hand; apply the following effect based on the revealed card.\n"
        '● "Test Dragon": Inflict 1000 damage to your opponent.'
        "\n● Other: Inflict 100 damage to your opponent."
    )
    ruling = cast(text, h=at(held, "1", "hand"))
    assert (ruling.lp["2"], ruling.lp_certain) == (lp, True)


@pytest.mark.parametrize(("others", "zone"), [("a", "monster"), ("ab", None)])
def test_the_cards_revealed_as_a_cost_are_known_or_in_doubt(others, zone):
    pair = monster("You can reveal this card and 1 monster in your hand; Special Summon both.")
    cards = {"x": at(pair, "1", "hand"), **{it: at(PLAIN, "1", "hand") for it in others}}
    assert sure(rule_on(cards, events=[activate("x"), RESOLVE]), "a") == zone


@pytest.mark.parametrize(("atk", "zone"), [(1000, "graveyard"), (2000, "monster"), (0, "monster")])
def test_a_number_becomes_0_only_if_it_was_more(atk, zone):
    text = (
        "Target 1 face-up monster; it loses 1500 ATK, then if its ATK becomes 0 by this effect, destroy it."
    )
    assert sure(cast(text, {"targets": ["m"]}, m=at(monster(atk=atk), "2")), "m") == zone


def test_the_other_target_is_not_the_one_that_changes():
    text = (
        "Target 1 face-up monster you control and 1 face-up monster on the field;"
        " the Level of your monster becomes the other monster's Level."
    )
    assert sure(cast(text, {"targets": ["a", "b"]}, a=at(PLAIN, "1"), b=at(DRAGON, "2")), "a", "level") == 6


def test_an_amount_reads_the_card_destroyed_and_not_the_one_that_gains():
    text = (
        "Target 1 Warrior monster you control; destroy 1 Dragon monster you control, and if you do,"
        " the targeted monster gains ATK equal to the destroyed monster's original ATK."
    )
    assert sure(cast(text, {"targets": ["a"]}, a=at(PLAIN, "1"), b=at(DRAGON, "1")), "a", "atk") == 3000


def test_a_card_that_stays_remembers_its_cost():
    text = (
        "Activate this card by banishing 1 monster from your Graveyard, and note its Level;"
        " all monsters you control gain ATK equal to that Level x 200."
    )
    ruling = cast(
        text, pay("d", to="banished"), "continuous", m=at(PLAIN, "1"), d=at(DRAGON, "1", "graveyard")
    )
    assert sure(ruling, "m", "atk") == 2200


def test_an_old_text_may_make_its_target_its_subject():
    text = "Target face-up monster you control gains 700 ATK."
    ruling = cast(text, {"targets": ["a"]}, a=at(PLAIN, "1"), b=at(PLAIN, "1"))
    assert [sure(ruling, it, "atk") for it in "ab"] == [1700, 1000]


def test_a_target_that_leaves_no_choice_need_not_be_named():
    valley = monster(
        "You can target 1 other face-up monster you control and this card; banish both those targets."
    )
    ruling = rule_on(
        {"x": at(valley, "1"), "m": at(PLAIN, "1")}, events=[activate("x", targets=["m"]), RESOLVE]
    )
    assert (ruling.illegal, sure(ruling, "x")) == ([], "banished")


def test_what_a_card_says_of_its_own_leaving_is_done():
    pole = trap('When "Test Trap" is removed from the field, destroy all face-up monsters.', "continuous")
    ruling = cast("Destroy all Traps your opponent controls.", t=face_up(pole, "2"), m=at(PLAIN, "1"))
    assert sure(ruling, "m") == "graveyard"


def test_an_equip_has_the_effects_that_it_was_equipped_with():
    text = "Target 1 face-up monster; equip this card to it with the following effect."
    text += "\n● The equipped monster gains 400 ATK."
    cards = {"m": at(PLAIN, "1"), "t": face_up(trap(text), "1", equipped_to="m")}
    assert sure(rule_on(cards), "m", "atk") == 1400


@pytest.mark.parametrize(("second", "zone"), [(monster(name="Another"), "monster"), (DRAGON, "graveyard")])
def test_a_condition_on_cards_that_are_alike(second, zone):
    text = (
        "Cannot be destroyed by card effects while you have 2 or more monsters in your GY with the same Type."
    )
    cards = {"m": at(monster(text), "2"), "a": at(PLAIN, "2", "graveyard"), "b": at(second, "2", "graveyard")}
    assert sure(cast("Destroy all monsters on the field.", **cards), "m") == zone


@pytest.mark.parametrize(("effect", "zone"), [("Destroy", "banished"), ("Tribute", "graveyard")])
def test_only_a_destroyed_card_is_banished_instead(effect, zone):
    text = "Any card destroyed by battle or card effect that would be sent to your opponent's GY"
    text += " is banished instead."
    ruling = cast(f"{effect} 1 monster you control.", m=at(PLAIN, "1"), warden=at(monster(text), "2"))
    assert sure(ruling, "m") == zone


@pytest.mark.parametrize(("cost", "verdict"), [("Tribute 1 monster", "no"), ("Pay 100 LP", "yes")])
def test_a_restriction_on_one_way_of_paying(cost, verdict):
    warden = monster("Neither player can Tribute cards to activate a card or effect.")
    cards = {"x": at(spell(f"{cost}; draw 1 card."), "1", "hand"), "m": at(PLAIN, "1"), "w": at(warden, "2")}
    assert verdict_on(rule_on(cards), "x").verdict == verdict


@pytest.mark.parametrize(("text", "targets", "illegal"), [
    ('Neither player can target Dragon monsters (anywhere) with card effects.', "dead", [0]),
    ("Neither player can target monsters their opponent controls.", "foe", [0]),
    ("Neither player can target monsters their opponent controls.", "own", []),
    ("Your opponent cannot target your monsters, except this card, with card effects.", "foe", [0]),
    ("Your opponent cannot target your monsters, except this card, with card effects.", "w", []),
])  # fmt: skip
def test_wordings_of_what_cannot_be_targeted(text, targets, illegal):
    cards = {"w": at(monster(text), "2"), "foe": at(PLAIN, "2"), "own": at(PLAIN, "1")}
    aimed = "Target 1 monster on the field or in either GY; banish it."
    ruling = cast(aimed, {"targets": [targets]}, dead=at(DRAGON, "2", "graveyard"), **cards)
    assert [each.event for each in ruling.illegal] == illegal


def test_an_oath_that_spares_one_position_lets_the_effect_summon_in_it():
    text = (
        "Special Summon 1 monster from your hand in face-down Defense Position. You cannot Special Summon"
        " the turn you activate this card, except in face-down Defense Position."
    )
    assert shown(cast(text, m=at(PLAIN, "1", "hand")))["m"].position == "set"


def test_the_start_of_the_main_phase_is_over_after_a_summon():
    cards = {
        "x": at(spell("At the start of your Main Phase 1: Draw 1 card."), "1", "hand"),
        "m": at(PLAIN, "1"),
    }
    summon = {"do": "summon", "card": "m", "how": "special"}
    assert [verdict_on(rule_on(cards, earlier=it), "x").verdict for it in ([], [summon])] == ["yes", "no"]


def test_an_earlier_effect_that_draws_has_drawn():
    sworn = spell("Gain 100 LP. You cannot draw cards by card effects the turn you activate this card.")
    cards = {"x": at(sworn, "1", "hand"), "pot": at(spell("Draw 2 cards."), "1", "graveyard")}
    assert verdict_on(rule_on(cards, earlier=[activate("pot")]), "x").verdict == "no"


@pytest.mark.parametrize(("clause", "target", "other"), [
    ("it gains ATK like a wombat", False, True),
    ("each wombat gains 100 ATK sideways", False, False),
    ("this turn, you can use it as a wombat for an Xyz Summon", True, True),
])  # fmt: skip
def test_an_unread_step_is_doubted_as_far_as_its_words_reach(clause, target, other):
    text = f"Target 1 face-up monster; {clause}."
    board = shown(cast(text, {"targets": ["a"]}, a=at(PLAIN, "1"), b=at(PLAIN, "2")))
    assert (board["a"].certain, board["b"].certain) == (target, other)


def test_that_monster_is_not_one_of_several_that_were_summoned():
    text = (
        "Target 1 monster you control; Special Summon any number of monsters from your Deck whose combined"
        " Levels are less than or equal to the Level of that monster, then send that monster to the GY."
    )
    assert shown(cast(text, {"targets": ["m"]}, m=at(DRAGON, "1")))["m"].zone == "graveyard"
