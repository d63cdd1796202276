"""Where the text and the board leave one outcome, the ruling states it for certain."""

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap

PLAIN = monster()


def played(text, cards, **choices):
    return rule_on({"x": at(spell(text), "1", "hand"), **cards}, events=[activate("x", **choices), RESOLVE])


def zones(ruling, *ids):
    return [shown(ruling)[each].certain and shown(ruling)[each].zone for each in ids]


def test_an_effect_applies_that_of_the_spell_that_it_targets():
    echo = monster("You can target 1 Spell in your GY; apply that target's effect, then banish that target.")
    cards = {"x": at(echo, "1"), "model": at(spell("Inflict 800 damage to your opponent."), "1", "graveyard")}
    ruling = rule_on(cards, events=[activate("x", targets=["model"]), RESOLVE])
    assert (ruling.lp["2"], ruling.lp_certain, zones(ruling, "model")) == (7200, True, ["banished"])


def test_each_player_gives_up_a_card_of_their_own():
    hands = {"a": at(PLAIN, "1", "hand"), "b": at(PLAIN, "2", "hand")}
    assert zones(played("Each player discards 1 card.", hands), "a", "b") == ["graveyard"] * 2


def test_the_card_that_the_next_step_needs_is_not_given_up():
    hand = {"a": at(PLAIN, "1", "hand"), "b": at(spell("Draw 1 card."), "1", "hand")}
    ruling = played("Discard 1 card, and if you do, Special Summon 1 monster from your hand.", hand)
    assert zones(ruling, "a", "b") == ["monster", "graveyard"]


def test_the_highest_level_is_told_among_its_rivals():
    field = {"low": at(PLAIN, "2"), "high": at(monster(level=7), "2")}
    ruling = played("Banish all monsters on the field with the highest Level.", field)
    assert zones(ruling, "low", "high") == ["monster", "banished"]


def test_a_given_atk_follows_a_gain_that_began_at_nothing():
    grower = monster("Gains 1000 ATK for each Spell in your GY.")
    assert shown(played("Gain 100 LP.", {"m": at(grower, "1", atk=1000)}))["m"].atk == 2000


def test_what_applies_each_time_sees_the_spent_spell_leave():
    toll = trap("Each time a card is sent to your opponent's GY, inflict 300 damage to them.", "continuous")
    ruling = played("Gain 100 LP.", {"toll": at(toll, "2", "spell_trap", position="face_up")})
    assert ruling.lp["1"] == 7800


def test_the_highest_level_is_excepted():
    field = {"low": at(PLAIN, "2"), "high": at(monster(level=7), "2")}
    ruling = played("Destroy all monsters on the field, except the monster(s) with the highest Level.", field)
    assert zones(ruling, "low", "high") == ["graveyard", "monster"]


def test_targets_are_told_apart_by_who_controls_them():
    text = (
        "Target 1 monster you control and 1 monster your opponent controls; banish the one you control,"
        " and if you do, destroy the one your opponent controls."
    )
    ruling = played(text, {"a": at(PLAIN, "1"), "b": at(PLAIN, "2")}, targets=["a", "b"])
    assert zones(ruling, "a", "b") == ["banished", "graveyard"]


def test_an_unread_ban_moves_nothing_and_leaves_summons_in_doubt():
    text = (
        "Inflict 300 damage to your opponent."
        " For the rest of this turn, you cannot Normal Summon monsters that rhyme with orange."
    )
    ruling = played(text, {"a": at(PLAIN, "1"), "h": at(PLAIN, "1", "hand")})
    assert (zones(ruling, "a", "h"), ruling.lp_certain) == (["monster", "hand"], True)
    cards = {"x": at(spell(text), "1", "graveyard"), "h": at(PLAIN, "1", "hand")}
    later = rule_on(cards, earlier=[activate("x")])
    assert next(card.summon for card in later.now.cards if card.id == "h") == "depends"


def test_damage_to_each_player_is_dealt_apart():
    ward = monster("You take no effect damage.")
    ruling = played("Take 500 damage and inflict 700 damage to your opponent.", {"w": at(ward, "1")})
    assert (ruling.lp["1"], ruling.lp["2"]) == (8000, 7300)


def test_a_gain_for_all_of_them_is_certain():
    herald = monster("While all monsters you control are in Attack Position, they gain 200 ATK.")
    entry = shown(rule_on({"h": at(herald, "1"), "a": at(PLAIN, "1")}))["a"]
    assert (entry.certain, entry.atk) == (True, 1200)


def test_a_card_that_goes_elsewhere_has_still_been_resolved_on():
    void = monster("Any card sent to the GY is banished instead.")
    cards = {"v": at(void, "2"), "m": at(PLAIN, "2")}
    ruling = played("Target 1 monster on the field; send it to the GY.", cards, targets=["m"])
    assert (zones(ruling, "m"), ruling.chain[0].outcome) == (["banished"], "resolves")


def test_the_only_card_with_counters_gives_them_up():
    sage = monster("You can remove 2 Spell Counters from your field; gain 100 LP.")
    cards = {"x": at(sage, "1", counters={"spell": 3}), "m": at(PLAIN, "1", counters={})}
    entry = shown(rule_on(cards, events=[activate("x"), RESOLVE]))["x"]
    assert (entry.certain, entry.counters) == (True, {"spell": 1})


def test_a_limit_on_monsters_is_no_doubt_in_a_battle():
    arena = spell(
        "If there is 1 or more monster(s) on the field of the controller of this card, his/her opponent"
        " cannot place a monster on the field if his/her number of monsters would exceed the number of"
        " monsters that are on the field of this card's controller.",
        "continuous",
    )
    cards = {"a": at(PLAIN, "1"), "d": at(PLAIN, "2"), "x": at(arena, "2", "spell_trap", position="face_up")}
    assert not arena.reading.effects[-1].unread
    assert rule_on(cards, ("a", "d")).battle.certain


def test_a_monster_may_not_come_back_in_the_turn_that_it_went():
    ghost = monster("Cannot be Special Summoned from the GY the turn this card was sent to the GY.")
    revive = spell("Target 1 monster in your GY; Special Summon it.")
    cards = {"g": at(ghost, "1"), "r": at(revive, "1", "hand")}
    ruling = played("Destroy all monsters on the field.", cards)
    assert next(card.verdict for card in ruling.now.cards if card.id == "r") == "no"


def test_the_remaining_monsters_are_those_still_on_the_field():
    text = "Target 1 monster on the field; banish it, also the remaining monsters on the field gain 100 ATK."
    entry = shown(played(text, {"a": at(PLAIN, "1"), "b": at(PLAIN, "2")}, targets=["b"]))["a"]
    assert (entry.certain, entry.atk) == (True, 1100)


def test_a_way_out_that_is_not_taken_leaves_the_target_meant():
    text = (
        "Target 1 monster on the field; your opponent can reveal 1 Trap from their hand to negate this"
        " card's effect, otherwise you banish that monster."
    )
    assert spell(text).reading.effects[0].actions[-1].cards.cards.ref == "target"
