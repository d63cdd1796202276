"""What a link includes, what it would destroy, and what is done when it resolves."""

import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on


def answer_to(text, answers):
    cards = {
        "x": at(spell(text), "1", "hand"),
        "ally": at(monster(), "1"),
        "buried": at(monster(), "1", "graveyard"),
        "held": at(monster(), "1", "hand"),
        "foe": at(monster(), "2"),
        "answer": at(
            trap(f"When a card or effect is activated that {answers}: Negate the activation."),
            "2",
            "spell_trap",
        ),
    }
    return verdict_on(rule_on(cards, events=[activate("x")]), "answer").verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Draw 1 card.", "yes"),
        ("Take 1 monster from your Deck, and either banish it or add it to your hand.", "yes"),
        (
            "Excavate the top 3 cards of your Deck, and if you do, add 1 excavated monster to your hand.",
            "yes",
        ),
        ("Gain 500 LP. During the End Phase, you can add 1 monster from your Deck to your hand.", "yes"),
        ("Add 1 handsome monster from your Deck to your hand.", "yes"),
        ("Add 1 monster from your GY to your hand.", "no"),
        ("Send 1 monster from your Deck to the GY, then add it to your hand.", "no"),
        ("Destroy 1 handsome monster on the field.", "no"),
        ("Gain 500 LP, then, if you controlled a Fiend monster at activation, draw 1 card.", "no"),
    ],
)
def test_includes_adding_from_the_deck(text, verdict):
    assert answer_to(text, "includes an effect that adds a card from the Deck to the hand") == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Destroy all monsters on the field.", "yes"),
        ("Destroy 1 monster your opponent controls.", "yes"),
        (
            "Toss a coin and call it. If you call it right, destroy 1 monster your opponent controls. "
            "If you call it wrong, destroy 1 monster you control.",
            "yes",
        ),
        ("Toss a coin and call it. If you call it right, destroy all Warrior monsters.", "no"),
        ("Destroy 1 monster in your hand or field.", "no"),
        ("Draw 1 card, then you can destroy 1 monster on the field.", "no"),
        ("Draw 1 card, then you can discard 1 card, and if you do, destroy 1 monster on the field.", "no"),
        ("Draw 1 card. During the End Phase, destroy all monsters on the field.", "no"),
        ("Destroy 1 handsome monster on the field.", "depends"),
    ],
)
def test_would_destroy_needs_certainty(text, verdict):
    assert answer_to(text, "would destroy a card(s) on the field") == verdict


def test_negating_the_summon_or_activation_negates_what_it_answered():
    counter = trap(
        "When a monster would be Summoned, OR when a Spell Card is activated: "
        "Negate the Summon or activation, and if you do, destroy that card.",
        "counter",
    )
    cards = {"x": at(spell("Draw 1 card."), "1", "hand"), "counter": at(counter, "2", "spell_trap")}
    ruling = rule_on(cards, events=[activate("x"), activate("counter")])
    assert [link.outcome for link in ruling.chain] == ["activation_negated", "resolves"]


def test_an_old_negation_needs_the_activation_that_it_names():
    cards = {
        "x": at(spell("Draw 1 card."), "1", "hand"),
        "jam": at(
            trap("Negate the activation of a Spell Card and destroy it.", "counter"), "2", "spell_trap"
        ),
    }
    assert verdict_on(rule_on(cards), "jam").verdict == "no"
    assert verdict_on(rule_on(cards, events=[activate("x")]), "jam").verdict == "yes"


def test_what_hangs_on_an_optional_step_is_not_applied():
    text = "Draw 1 card, then you can discard 1 card, and if you do, destroy all monsters on the field."
    cards = {"x": at(spell(text), "1", "hand"), "held": at(monster(), "1", "hand"), "foe": at(monster(), "2")}
    board = rule_on(cards, events=[activate("x"), RESOLVE]).board
    assert next(card.zone for card in board if card.id == "foe") == "monster"


def test_a_link_still_knows_the_target_that_it_moved():
    text = (
        "Target 1 monster in your GY; Special Summon that target, and if you do, that target gains 500 ATK."
    )
    cards = {"x": at(spell(text), "1", "hand"), "buried": at(monster(), "1", "graveyard")}
    board = rule_on(cards, events=[activate("x", targets=["buried"]), RESOLVE]).board
    assert next((card.zone, card.atk) for card in board if card.id == "buried") == ("monster", 1500)


def test_a_token_arrives_with_its_stats():
    text = 'Special Summon 1 "Moth Token" (Insect/WIND/Level 1/ATK 300/DEF 200).'
    cards = {"x": at(spell(text), "1", "hand"), "token": at("Token", "1", "none")}
    board = rule_on(cards, events=[activate("x"), RESOLVE]).board
    assert next((card.zone, card.atk) for card in board if card.id == "token") == ("monster", 300)


def test_the_first_and_second_targets_are_told_apart():
    text = (
        "Target 1 Warrior monster you control and 1 EARTH monster your opponent controls; "
        "the ATK of the first target becomes the original ATK of the second target, this turn."
    )
    cards = {
        "x": at(spell(text), "1", "hand"),
        "ally": at(monster(), "1"),
        "foe": at(monster(atk=2500), "2", atk=900),
    }
    board = rule_on(cards, events=[activate("x", targets=["ally", "foe"]), RESOLVE]).board
    assert {card.id: card.atk for card in board if card.id != "x"} == {"ally": 2500, "foe": 900}
