"""Wordings of much-played cards whose ruling turns on what an earlier play left behind."""

import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

DRAW = "Draw 1 card."
SEARCH = "Add 1 Warrior monster from your Deck to your hand."
REVIVE = "Target 1 monster in your GY; Special Summon it."
PASS = {"do": "pass"}
LOCK = monster(
    "If a card(s) is added from the Main Deck to your opponent's hand (Quick Effect): You can pay 100 LP "
    "and discard this card; this turn, cards cannot be added from either player's "
    "Main Deck to the hand."
)
GAINS_LP = monster("Once per turn: You can gain 100 LP.", name="Healer")
SILENCE = trap("Target 1 face-up Warrior monster; negate its effects until the end of this turn.")


def can(ruling, card_id):
    return verdict_on(ruling, card_id).verdict


def on_board(ruling, card_id):
    return next(card for card in ruling.board if card.id == card_id)


def set_trap(text, seat="2", tag="normal", **more):
    return at(trap(text, tag), seat, "spell_trap", **more)


@pytest.mark.parametrize("text", [DRAW, SEARCH])
def test_a_card_that_is_not_listed_is_still_added_to_the_hand(text):
    cards = {"s": at(spell(text), "1", "hand"), "theirs": at(LOCK, "2", "hand"), "own": at(LOCK, "1", "hand")}
    ruling = rule_on(cards, events=[activate("s"), RESOLVE])
    assert (can(ruling, "theirs"), can(ruling, "own")) == ("yes", "no")


def test_a_ban_on_adding_from_the_deck_stops_draws_unless_it_excepts_them():
    draw = at(spell(DRAW), "1", "hand")
    assert can(rule_on({"s": draw, "l": at(LOCK, "2", "graveyard")}, earlier=[activate("l")]), "s") == "no"
    lenient = monster("Neither player can add cards from their Deck to their hand except by drawing them.")
    assert can(rule_on({"s": draw, "m": at(lenient, "2")}), "s") == "yes"


@pytest.mark.parametrize("text", [REVIVE, "Special Summon 1 Warrior monster from your Deck."])
def test_a_ban_on_special_summons_covers_monsters_that_are_not_listed(text):
    ban = monster("Neither player can Special Summon monsters.")
    assert can(rule_on({"s": at(spell(text), "1", "hand"), "m": at(ban, "2")}, board="partial"), "s") == "no"


def test_a_ration_of_one_special_summon_is_spent_by_it():
    ration = monster("Each player can only Special Summon monster(s) once per turn.")
    cards = {"r": at(ration, "2"), "s": at(spell(REVIVE), "1", "hand"), "g": at(monster(), "1", "graveyard")}
    assert can(rule_on(cards), "s") == "yes"
    cards["m"] = at(monster(), "1", summoned="special", summoned_this_turn=True)
    assert can(rule_on(cards), "s") == "no"


@pytest.mark.parametrize(("atk", "verdict"), [(800, "yes"), (700, "no")])
def test_losing_exactly_needs_that_much(atk, verdict):
    negator = monster(
        "When a card or effect is activated (Quick Effect): You can make this card lose exactly "
        "800 ATK, and if you do, negate the activation."
    )
    cards = {"m": at(GAINS_LP, "1"), "n": at(negator, "2", atk=atk)}
    assert can(rule_on(cards, events=[activate("m")]), "n") == verdict


def test_a_gain_is_read_off_the_destroyed_monster():
    hunter = monster(
        "Once per turn: You can destroy 1 monster your opponent controls, and if you do, this card gains ATK "
        "equal to the destroyed monster's original ATK."
    )
    ruling = rule_on({"h": at(hunter, "1"), "m": at(monster(atk=300), "2")}, events=[activate("h"), RESOLVE])
    assert on_board(ruling, "h").atk == 1300


def test_damage_is_read_off_the_loser_in_the_gy():
    burner = monster(
        "When this card destroys a monster by battle: Your opponent takes damage "
        "equal to the destroyed monster's ATK in the GY."
    )
    events = [activate("a", at="end_of_damage_step"), RESOLVE]
    assert (
        rule_on({"a": at(burner, "1"), "b": at(monster(atk=300), "2")}, ("a", "b"), events=events).lp["2"]
        == 7000
    )


def test_a_spell_that_counts_turns_resolves_and_stays():
    swords = spell(
        "After this card's activation, it remains on the field, but destroy it during the End Phase "
        "of your opponent's 2nd turn. While this card is face-up on the field, Fiend monsters "
        "cannot declare an attack."
    )
    ruling = rule_on({"s": at(swords, "1", "hand")}, events=[activate("s"), RESOLVE])
    assert (ruling.chain[0].outcome, on_board(ruling, "s").zone) == ("resolves", "spell_trap")


def test_a_gy_effect_waits_out_the_turn_in_which_its_card_was_sent():
    text = (
        f"{DRAW} During your turn, except the turn this card was sent to the GY: "
        "You can pay 100 LP and banish this card from your GY; gain 100 LP."
    )
    assert can(rule_on({"t": at(trap(text), "1", "graveyard")}), "t") == "yes"
    assert can(rule_on({"t": set_trap(text, "1")}, events=[activate("t"), RESOLVE, PASS]), "t") == "no"


def test_the_start_of_the_main_phase_is_over_after_a_play():
    cards = {
        "s": at(spell(DRAW), "1", "hand"),
        "e": at(spell(f"At the start of your Main Phase 1: {DRAW}"), "1", "hand"),
    }
    assert can(rule_on(cards), "e") == "yes"
    assert can(rule_on(cards, events=[activate("s"), RESOLVE, PASS]), "e") == "no"


@pytest.mark.parametrize("when", ["earlier", "events"])
def test_negating_the_next_attack(when):
    guard = trap("Negate the next attack this turn from a monster your opponent controls.")
    cards = {"a": at(monster(), "1"), "t": at(guard, "2", "graveyard" if when == "earlier" else "spell_trap")}
    battle = rule_on(cards, ("a", None), **{when: [activate("t")]}).battle
    assert (battle.certain, battle.damage["2"]) == (True, 0)


def test_a_monster_that_dies_when_targeted_causes_a_replay():
    frail = monster(
        "After resolving a card effect that targets this face-up card, destroy this card. "
        "If this card is banished: Draw 1 card."
    )
    boost = set_trap("Target 1 face-up monster on the field; it gains 100 ATK.")
    cards = {"a": at(monster(), "1"), "b": at(frail, "2"), "t": boost}
    assert rule_on(cards, ("a", "b"), events=[activate("t", targets=["b"])]).replay.verdict == "yes"
    assert rule_on(cards, ("a", "b"), events=[activate("t", targets=["a"])]).replay.verdict == "no"


@pytest.mark.parametrize(("position", "verdict"), [("set", "yes"), ("defense", "no")])
def test_having_been_face_down_at_the_start_of_the_damage_step(position, verdict):
    wall = monster(
        "After damage calculation, if this card was face-down at the start of the Damage Step: Draw 1 card."
    )
    ruling = rule_on({"a": at(monster(), "1"), "b": at(wall, "2", position=position)}, ("a", "b"))
    assert verdict_on(ruling, "b", "after_damage_calculation").verdict == verdict


def test_a_revival_that_loses_its_target_does_nothing():
    haunt = set_trap(
        "Activate this card by targeting 1 Warrior monster in your GY; Special Summon it. When that "
        "monster is destroyed, destroy this card. When this card leaves the field, destroy that monster.",
        "1",
        "continuous",
    )
    cards = {
        "h": haunt,
        "g": at(monster(), "1", "graveyard"),
        "t": set_trap("Target 1 card in your opponent's GY; banish it."),
    }
    assert rule_on(cards, events=[activate("h"), activate("t")]).chain[0].outcome == "no_effect"


def test_negating_all_traps_this_turn_takes_in_later_ones():
    cards = {"n": set_trap("Negate all other Trap effects on the field this turn.", "1"), "t": set_trap(DRAW)}
    ruling = rule_on(cards, events=[activate("n"), RESOLVE, activate("t")])
    assert (ruling.illegal, ruling.chain[0].outcome) == ([], "effect_negated")


def test_an_omitted_target_of_a_negation():
    cards = {"m": at(GAINS_LP, "1"), "t": at(SILENCE, "2", "spell_trap")}
    chain = [activate("m"), activate("t")]
    assert rule_on(cards, events=chain, board="partial").chain[0].outcome == "effect_negated"
    cards["other"] = at(GAINS_LP, "1")
    assert rule_on(cards, events=chain).chain[0].outcome == "depends"
    shown = {"do": "resolve", "results": [{"do": "status", "card": "m", "gains": "effects_negated"}]}
    assert rule_on(cards, events=[*chain, shown]).chain[0].outcome == "effect_negated"


def test_a_stolen_attacker_goes_home_with_its_equip():
    steal = spell("Equip only to an opponent's monster. Take control of the equipped monster.", "equip")
    cards = {
        "a": at(monster(), "1", owner="2"),
        "e": at(steal, "1", "spell_trap", position="face_up", equipped_to="a"),
        "t": set_trap("Target 1 Spell on the field; destroy it."),
    }
    ruling = rule_on(cards, ("a", None), events=[activate("t"), RESOLVE])
    assert (on_board(ruling, "a").seat, ruling.battle.damage["2"]) == ("2", 0)


def test_a_mandatory_substitute_runs_out():
    tough = monster(
        "If this card would be destroyed, detach 1 material from this card instead.",
        "xyz",
        level=None,
        rank=4,
    )
    wipe = at(spell("Destroy all monsters on the field."), "1", "hand")
    cards = {"x": at(tough, "2", materials=1), "s": wipe, "again": wipe}
    once = [activate("s"), RESOLVE]
    assert on_board(rule_on(cards, events=once), "x").zone == "monster"
    assert on_board(rule_on(cards, events=[*once, activate("again"), RESOLVE]), "x").zone == "graveyard"


def test_materials_may_come_from_either_field():
    fuse = spell("Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters from either field.")
    cards = {"s": at(fuse, "1", "hand"), "a": at(monster(), "2")}
    assert can(rule_on(cards), "s") == "no"
    assert can(rule_on({**cards, "b": at(monster(), "2")}), "s") == "yes"


def test_their_effects_are_those_of_the_monsters_not_of_the_opponent():
    revive = spell("Target 1 monster in your GY; Special Summon it, but their effects are negated.")
    cards = {"s": at(revive, "1", "hand"), "g": at(GAINS_LP, "1", "graveyard"), "t": set_trap(DRAW)}
    events = [activate("s"), RESOLVE, activate("g"), activate("t")]
    outcomes = [link.outcome for link in rule_on(cards, events=events).chain]
    assert outcomes == ["effect_negated", "resolves"]


def test_they_cannot_attack_is_said_of_the_monsters():
    revive = trap("Target 2 monsters in your GY; Special Summon them, but they cannot attack this turn.")
    cards = {"t": at(revive, "2", "spell_trap"), "a": at(monster(), "1")}
    cards |= {each: at(monster(), "2", "graveyard") for each in "xy"}
    assert rule_on(cards, ("a", None), events=[activate("t")]).replay.verdict == "yes"


def test_a_material_is_targeted_where_it_went():
    boost = monster(
        "If this card is Special Summoned: You can target 1 monster that was used as its material; "
        "this card gains ATK equal to that monster's ATK."
    )
    cards = {"m": at(boost, "1", "hand"), "g": at(monster(), "1", "graveyard")}
    events = [{"do": "summon", "card": "m", "how": "special"}, activate("m", targets=["g"])]
    assert 1 not in [each.event for each in rule_on(cards, events=events).illegal]


def test_a_ban_for_next_turn_does_not_apply_yet():
    tired = monster("Once per turn: You can gain 100 LP, also this card cannot attack during your next turn.")
    assert rule_on({"a": at(tired, "1")}, ("a", None), earlier=[activate("a")]).illegal == []


def test_a_ban_on_traps_on_the_field_reaches_one_from_the_hand():
    ban = monster("Trap Cards, and their effects on the field, cannot be activated.")
    cards = {
        "t": at(
            trap(f"{DRAW} If you control no cards, you can activate this card from your hand."), "2", "hand"
        )
    }
    assert can(rule_on(cards), "t") == "yes"
    assert can(rule_on({**cards, "m": at(ban, "1")}), "t") == "no"


def test_an_unread_summoning_condition_puts_no_activation_in_doubt():
    odd = monster("Must be Special Summoned by whistling, the turn an effect was activated in the hand.")
    assert can(rule_on({"s": at(spell(DRAW), "1", "hand"), "m": at(odd, "2")}), "s") == "yes"


def test_protection_once_a_turn_is_gone_when_used():
    tough = monster("The first time this card would be destroyed by battle each turn, it is not destroyed.")
    cards = {"a": at(monster(atk=2000), "1"), "b": at(tough, "2", used=["1"])}
    assert rule_on(cards, ("a", "b")).battle.destroyed == ["b"]
