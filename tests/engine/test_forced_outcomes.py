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
