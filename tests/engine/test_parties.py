"""Whom "you" and "your opponent" mean in a Tag Duel, for a card of 1A's."""

import pytest

from app.engine.parties import who_is_meant
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, rules_in, spell, trap

SELF, TEAM, FACING, OPPONENTS, NOBODY = ["1A"], ["1A", "1B"], ["2B"], ["2A", "2B"], []


@pytest.mark.parametrize(
    ("text", "you", "opponent", "rule"),
    [
        ("Destroy all monsters your opponent controls.", NOBODY, OPPONENTS, "tag.opponent-field"),
        ("Inflict 100 damage to your opponent.", NOBODY, OPPONENTS, "tag.opponent-field"),
        ("Halve the ATK of your opponent's attacking monsters.", NOBODY, OPPONENTS, "tag.opponent-field"),
        ("Discard 1 random card from your opponent's hand.", NOBODY, FACING, "tag.opponent-hand"),
        ("Banish 1 card from your opponent's field or GY.", NOBODY, FACING, "tag.opponent-hand"),
        (
            "Destroy 1 card your opponent controls, then they draw 1 card.",
            NOBODY,
            FACING,
            "tag.opponent-hand",
        ),
        ("Target 1 monster in either GY; banish it.", TEAM, FACING, "conflict.tag-opponent-gy"),
        ("Each player draws 1 card.", SELF, FACING, "tag.both-players"),
        ("Destroy all monsters on the field.", TEAM, OPPONENTS, "tag.everyone"),
        ("Target 1 face-up monster in the Extra Monster Zone; destroy it.", TEAM, OPPONENTS, "tag.everyone"),
        ("Draw 3 cards.", SELF, NOBODY, "tag.you-self"),
        ("Add 1 Trap from your Deck to your hand.", SELF, NOBODY, "conflict.tag-your-hand"),
        ("Add 1 Trap from your Deck or GY to your hand.", TEAM, NOBODY, "tag.you-team"),
        ("Discard 1 card; draw 1 card.", TEAM, NOBODY, "tag.you-team"),
        ("Tribute 1 monster; draw 1 card.", TEAM, NOBODY, "tag.you-team"),
        ("Draw 1 card, also you cannot Special Summon this turn.", TEAM, NOBODY, "tag.restriction"),
        ("This turn, your opponent cannot banish cards from their GY.", NOBODY, OPPONENTS, "tag.restriction"),
        ("Unless your opponent discards, he/she cannot attack.", NOBODY, OPPONENTS, "tag.restriction"),
        ("Neither player can Special Summon this turn.", TEAM, OPPONENTS, "tag.restriction"),
        (
            "When your opponent Special Summons from their Extra Deck: Draw 1 card.",
            SELF,
            NOBODY,
            "tag.you-self",
        ),
        ("During your opponent's turn: Draw 1 card.", SELF, NOBODY, "tag.you-self"),
        ('When a card is activated: The effect becomes "Draw 1 card".', NOBODY, FACING, "tag.opponent-hand"),
    ],
)
def test_who_is_meant(text, you, opponent, rule):
    meant = who_is_meant(trap(text), "1A")[0]
    assert (meant.you, meant.opponent) == (you, opponent)
    assert rule in rules_in(meant)


@pytest.mark.parametrize(("seat", "facing"), [("1A", "2B"), ("2A", "1B"), ("1B", "2A"), ("2B", "1A")])
def test_each_seat_faces_one_opponent(seat, facing):
    assert who_is_meant(spell("Your opponent draws 1 card."), seat)[0].opponent == [facing]


def test_the_reason_quotes_the_clause_that_decides():
    card = trap("Gain 100 LP, then look at your opponent's hand.")
    quotes = {reason.rule: reason.quote for reason in who_is_meant(card, "1A")[0].reasons}
    assert quotes["tag.opponent-hand"] == "look at your opponent's hand"


def test_an_effect_that_goes_across_the_table_finds_targets_only_there():
    card = spell("Target 1 monster in your opponent's GY; banish it.")
    verdicts = {
        seat: rule_on({"x": at(card, "1A", "hand"), "dead": at(monster(), seat, "graveyard")}, format="tag")
        .now.cards[0]
        .verdict
        for seat in OPPONENTS
    }
    assert verdicts == {"2A": "no", "2B": "yes"}


def test_a_card_that_counts_the_opponents_turns_counts_both_of_them():
    cards = {"swords": at("Swords of Revealing Light", "1B", "hand")}
    ruling = rule_on(cards, format="tag", turn=3, turn_player="1B", events=[activate("swords"), RESOLVE])
    expires = ruling.tag.cards[0].expires
    assert (expires.turn, expires.seat) == (8, "2B")
