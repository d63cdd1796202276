"""A summon that cannot be negated shuts out a card that could also have answered something else."""

import pytest

from tests.support.duel import at, monster, rule_on, says, trap


@pytest.mark.parametrize(
    ("text", "verdict"), [("", "yes"), ("This card's Normal Summon cannot be negated.", "no")]
)
def test_a_counter_trap_for_summons_and_activations(text, verdict):
    either = trap(
        "When a monster would be Summoned, OR a Spell is activated: Negate the Summon or activation.",
        "counter",
    )
    cards = {"x": at(monster(text), "1", "hand"), "t": at(either, "2", "spell_trap")}
    ruling = rule_on(cards, events=[{"do": "summon", "card": "x", "how": "normal", "attempt": True}])
    assert says(ruling, "t")[0] == verdict
