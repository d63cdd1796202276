"""A monster in the back row is a Spell there, except to text that asks for a Monster Card."""

import pytest

from tests.support.duel import at, monster, rule_on, says, spell


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Special Summon 1 monster from your Pendulum Zone.", "yes"),
        ("Target 1 Pendulum Monster Card you control; destroy it.", "yes"),
        ("If you control a Warrior Monster Card: Draw 1 card.", "yes"),
        ("Target 1 monster you control; destroy it.", "no"),
    ],
)
def test_a_monster_card_in_the_pendulum_zone(text, verdict):
    cards = {"x": at(spell(text), "1", "hand"), "p": at(monster("", "pendulum", scale=3), "1", "pendulum")}
    assert says(rule_on(cards), "x")[0] == verdict
