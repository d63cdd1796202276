"""Wordings whose effects must reach the right card, player or moment."""

import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, says, spell, trap, verdict_on

DRAW = "Draw 1 card."


def on_board(ruling, card_id):
    return next(each for each in ruling.board if each.id == card_id)


def played(card_id, **more):
    return [activate(card_id, **more), RESOLVE]


def test_it_on_a_tied_trap_is_the_target():
    ward = trap(
        "Activate this card by targeting 1 Warrior monster you control. It cannot be destroyed by battle."
        " When that monster leaves the field, destroy this card.",
        "continuous",
    )
    cards = {"a": at(monster(atk=2000), "1"), "d": at(monster(), "2"), "w": at(ward, "2", "spell_trap")}
    battle = rule_on(cards, ("a", "d"), events=played("w", targets=["d"])).battle
    assert (battle.certain, battle.destroyed) == (True, [])


def test_piercing_with_no_subject_is_the_targets():
    lance = spell(
        "Target 1 monster you control; apply these effects.\n● It gains 100 ATK.\n"
        "● If it attacks a Defense Position monster, inflict piercing battle damage to your opponent."
    )
    modifiers = [each for action in lance.reading.effects[0].actions for each in action.modifiers]
    assert [(each.kind, each.cards.ref) for each in modifiers] == [("gain", "target"), ("piercing", "target")]


SEAL = spell(
    "Apply these effects to 1 face-up monster on the field, until the end of this turn.\n"
    "● Unaffected by other cards' effects.\n● Cannot attack.",
    "quick_play",
)


def test_listed_effects_reach_the_only_monster():
    cards = {"a": at(monster(), "1"), "s": at(SEAL, "2", "spell_trap")}
    battle = rule_on(cards, ("a", None), events=played("s")).battle
    assert (battle.certain, battle.damage["2"]) == (True, 0)


def test_listed_effects_on_one_of_two_monsters_leave_the_battle_open():
    cards = {"a": at(monster(), "1"), "d": at(monster(), "2"), "s": at(SEAL, "2", "spell_trap")}
    assert not rule_on(cards, ("a", "d"), events=played("s")).battle.certain


@pytest.mark.parametrize(("lp", "verdict"), [(1000, "no"), (1001, "yes")])
def test_nothing_answers_lethal_battle_damage(lp, verdict):
    avenger = monster("When you take battle damage: You can Special Summon this card from your hand.")
    ruling = rule_on({"a": at(monster(), "1"), "x": at(avenger, "2", "hand")}, ("a", None), lp={"2": lp})
    assert verdict_on(ruling, "x", "after_damage_calculation").verdict == verdict


def test_nothing_follows_lethal_effect_damage():
    cards = {
        "b": at(spell("Inflict 500 damage to your opponent."), "1", "hand"),
        "x": at(trap(DRAW), "2", "spell_trap"),
    }
    assert says(rule_on(cards, events=[activate("b")], lp={"2": 500}), "x")[0] == "yes"
    assert says(rule_on(cards, events=played("b"), lp={"2": 500}), "x") == ("no", "act.condition")


@pytest.mark.parametrize("ban", ["you and your opponent cannot play or Set any", "neither player can play"])
@pytest.mark.parametrize("seat", ["1", "2"])
def test_a_ban_on_playing_stops_both_players(ban, seat):
    frost = spell(f"Until the end of this turn, {ban} Trap Cards.")
    cards = {"f": at(frost, "1", "hand"), "x": at(trap(DRAW), seat, "spell_trap")}
    assert says(rule_on(cards, events=played("f")), "x") == ("no", "act.prohibited")


@pytest.mark.parametrize(
    ("price", "zone", "left"),
    [("half your LP", "hand", 4000), ("700 LP", "hand", 7300), ("700 LP", "spell_trap", 8000)],
)
def test_the_price_of_using_a_trap_from_the_hand_is_paid(price, zone, left):
    card = trap(f"{DRAW} You can activate this card from your hand by paying {price}.")
    assert rule_on({"x": at(card, "1", zone)}, events=[activate("x")]).lp["1"] == left


def test_a_trap_stays_in_the_hand_if_its_price_is_too_high():
    card = trap(f"{DRAW} You can activate this card from your hand by paying 700 LP.")
    assert says(rule_on({"x": at(card, "1", "hand")}, lp={"1": 600}), "x")[0] == "no"


@pytest.mark.parametrize(("position", "atk", "lp"), [("attack", 1700, 8000), ("defense", 1000, 7700)])
def test_the_bullet_for_its_own_position_applies(position, atk, lp):
    card = monster(
        "Once per turn: You can pay 100 LP; apply this effect, depending on this card's battle position.\n"
        "● Attack Position: This card gains 700 ATK.\n"
        "● Defense Position: Inflict 300 damage to your opponent."
    )
    ruling = rule_on({"x": at(card, "1", position=position)}, events=played("x"))
    assert (on_board(ruling, "x").atk, ruling.lp["2"]) == (atk, lp)


TRADE = trap("Each player chooses 1 monster they control and switches control of those monsters.")


def test_the_only_two_monsters_are_swapped():
    cards = {"a": at(monster(), "1"), "b": at(monster(), "2"), "x": at(TRADE, "1", "spell_trap")}
    ruling = rule_on(cards, events=played("x"))
    assert [on_board(ruling, each).seat for each in "ab"] == ["2", "1"]
    assert not TRADE.reading.effects[0].targets


def test_a_swap_needs_a_monster_on_each_side():
    cards = {"a": at(monster(), "1"), "b": at(monster(), "1"), "x": at(TRADE, "1", "spell_trap")}
    assert says(rule_on(cards), "x")[0] == "no"


def test_a_swap_with_a_choice_leaves_the_battle_open():
    cards = {each: at(monster(), seat) for each, seat in zip("abcd", "1221", strict=True)}
    ruling = rule_on({**cards, "x": at(TRADE, "2", "spell_trap")}, ("a", "b"), events=played("x"))
    assert not ruling.battle.certain


def test_a_lone_attacker_is_swapped_whichever_monster_it_is_given_for():
    cards = {each: at(monster(), seat) for each, seat in zip("abc", "122", strict=True)}
    battle = rule_on({**cards, "x": at(TRADE, "2", "spell_trap")}, ("a", "b"), events=played("x")).battle
    assert (battle.certain, battle.destroyed) == (True, [])


def test_a_spell_that_remains_applies_only_while_it_does():
    fog = spell("This card remains on the field until your 2nd End Phase. All monsters lose 500 ATK.")
    cards = {"m": at(monster(), "2"), "x": at(fog, "1", "hand")}
    ruling = rule_on(cards, events=played("x"))
    assert (on_board(ruling, "x").zone, on_board(ruling, "m").atk) == ("spell_trap", 500)
    gone = rule_on(cards, events=[*played("x"), {"do": "move", "card": "x", "to": "graveyard"}])
    assert on_board(gone, "m").atk == 1000


def test_it_after_equipping_is_the_equipped_monster():
    curse = trap(
        "Activate only when your opponent Normal Summons a monster. Equip this card to that monster."
        " It loses 300 ATK."
    )
    cards = {"m": at(monster(), "1", "hand"), "x": at(curse, "2", "spell_trap")}
    ruling = rule_on(cards, events=[{"do": "summon", "card": "m", "how": "normal"}, *played("x")])
    assert on_board(ruling, "m").atk == 700


def test_a_gain_for_cards_that_were_not_read_leaves_the_battle_open():
    rally = trap("Target any number of monsters (of one zodiac sign); they gain 300 ATK.")
    cards = {"a": at(monster(), "1"), "x": at(rally, "1", "spell_trap")}
    assert not rule_on(cards, ("a", None), events=played("x")).battle.certain
    assert rally.reading.effects[0].actions[0].modifiers[0].cards.ref != "this"


def test_a_field_spell_negates_what_it_summons_and_not_itself():
    grove = spell(
        "Once per turn: You can Special Summon 1 Warrior monster from your hand. Its effects are negated.",
        "field",
    )
    effect = grove.reading.effects[-1]
    assert [each.cards.ref for action in effect.actions for each in action.modifiers] == ["previous"]
