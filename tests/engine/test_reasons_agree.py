"""Each reason is about the right card and agrees with the outcome, and no assumption is plainly false."""

import pytest

from app.effects.action import Action
from app.effects.condition import Happened, Since
from app.effects.happening import Happening
from app.effects.terms import Moment, Phase
from app.effects.verb import Verb
from tests.support.built import TARGET, doing
from tests.support.duel import RESOLVE, activate, at, monster, reasons_in, rule_on, spell, trap, verdict_on
from tests.support.fact_samples import BURN, NOBODY


def whys(value):
    return {(reason["rule"], reason["values"].get("why")) for reason in reasons_in(value)}


def test_a_negated_summon_is_not_told_as_a_mere_destruction():
    cards = {"m": at(monster(), "1", "hand"), "solemn": at("Solemn Judgment", "2", "spell_trap")}
    attempt = {"do": "summon", "card": "m", "how": "normal", "attempt": True}
    assert ("resolve.destroy", "not_negated") not in whys(
        rule_on(cards, events=[attempt, activate("solemn"), RESOLVE])
    )


def test_a_negated_activation_is_not_told_as_a_mere_destruction():
    cards = {"s": at(spell("Draw 1 card."), "1", "hand"), "solemn": at("Solemn Judgment", "2", "spell_trap")}
    ruling = rule_on(cards, events=[activate("s"), activate("solemn"), RESOLVE])
    assert ruling.chain[0].outcome == "activation_negated"
    assert ("resolve.destroy", "not_negated") not in whys(ruling)


def test_the_reasons_of_a_card_that_was_banished_name_that_card():
    mourner = monster("If this card is sent to the GY: You can draw 1 card.")
    cards = {
        "m": at(mourner, "1"),
        "other": at(monster(), "1"),
        "x": at(doing(Action(Verb.BANISH, TARGET), targets=True), "2", "spell_trap"),
    }
    verdict = verdict_on(rule_on(cards, events=[activate("x", targets=["m"]), RESOLVE]), "m")
    assert (verdict.verdict, {reason["values"]["card"] for reason in reasons_in(verdict)}) == ("no", {"m"})


@pytest.mark.parametrize(("card", "you", "opponent"), [
    ('Maxx "C"', ["1A"], []), ("Droll & Lock Bird", ["1A", "1B"], ["2A", "2B"]),
])  # fmt: skip
def test_hand_traps_light_the_right_seats(card, you, opponent):
    effect = rule_on({"x": at(card, "1A", "hand")}, format="tag").tag.cards[0].effects[0]
    assert (effect.you, effect.opponent) == (you, opponent)


@pytest.mark.parametrize("condition", [
    Since(Moment(Phase.STANDBY)), Happened(Happening.SUMMONED, by_card=NOBODY, unseen=True),
])  # fmt: skip
def test_what_the_situation_shows_to_be_false_is_not_assumed(condition):
    cards = {
        "x": at(doing(BURN, conditions=(condition,)), "1", "spell_trap"),
        "m": at(monster(), "1", "hand"),
    }
    summon = {"do": "summon", "card": "m", "how": "normal"}
    assert verdict_on(rule_on(cards, events=[summon], history="complete"), "x").verdict == "no"


@pytest.mark.parametrize("text", [
    "If you control an Xyz Monster that has a Dragon monster as material: Draw 1 card.",
    "If you control 2 or more monsters with different Types: Draw 1 card.",
    "If you control a monster that was Special Summoned from the Extra Deck: Draw 1 card.",
    "Target 1 monster in your GY that was destroyed by battle this turn; Special Summon it.",
    "Tribute 1 Dragon monster; draw 1 card.",
])  # fmt: skip
def test_what_a_complete_board_lacks_is_not_assumed(text):
    cards = {"x": at(trap(text), "1", "spell_trap"), "a": at(monster(), "1"), "b": at(monster(), "1")}
    assert verdict_on(rule_on(cards), "x").verdict == "no"


def test_the_bullet_that_decides_is_the_one_quoted():
    answer = trap(
        "When a card or effect is activated that includes any of these effects: Negate that effect.\n"
        "● Add a card from the Deck to the hand.\n● Special Summon from the Deck."
    )
    cards = {
        "s": at(spell("Special Summon 1 monster from your Deck."), "1", "hand"),
        "x": at(answer, "2", "spell_trap"),
    }
    reasons = verdict_on(rule_on(cards, events=[activate("s")]), "x").reasons
    assert "Special Summon from" in next(each.quote for each in reasons if each.rule == "chain.includes")


def test_a_sweep_of_spells_is_not_assumed_to_destroy_a_monster():
    shield = trap("When a Spell Card is activated that would destroy a monster(s): Negate the activation.")
    sweep = spell("Destroy all Spells and Traps your opponent controls.")
    cards = {"s": at(sweep, "1", "hand"), "x": at(shield, "2", "spell_trap")}
    assert verdict_on(rule_on(cards, events=[activate("s")], board="partial"), "x").verdict == "no"
