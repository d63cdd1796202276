"""Bullets, their headings, and the sentences that announce them."""

from app.effects.condition import Compare, Unseen
from tests.support.duel import monster, spell

BULLETS = "\n● Draw 1 card.\n● Gain 500 LP."


def steps(text):
    (effect,) = spell(text).reading.effects
    assert not effect.unread
    return effect.actions


def test_one_of_several_outcomes_is_a_choice():
    (choice,) = steps("Discard 1 card; apply 1 of these effects." + BULLETS)
    assert [each.verb for each in choice.alternatives] == ["draw", "gain_lp"]


def test_outcomes_in_sequence_all_happen():
    done = steps("Discard 1 card; apply these effects in sequence." + BULLETS)
    assert [(each.verb, each.conditions) for each in done] == [("draw", ()), ("gain_lp", ())]


def test_a_heading_that_no_board_shows_keeps_its_number():
    done = steps("Roll a six-sided die and apply the result.\n● 1: Draw 1 card.\n● 6: Gain 500 LP.")
    cases = [case for each in done for case in each.conditions]
    assert all(isinstance(case, Unseen) for case in cases)
    assert [(case.test.left.measure, case.test.right.value) for case in cases] == [
        ("die_result", 1),
        ("die_result", 6),
    ]


def test_a_heading_counts_what_the_sentence_above_names():
    card = monster("Gains these effects based on the number of cards in your hand.\n● 3+: Gains 700 ATK.")
    (case,) = card.reading.effects[1].modifiers[0].conditions
    assert isinstance(case, Compare)
    assert (case.left.of.zones, case.relation, case.right.value) == ({"hand"}, ">=", 3)


def test_a_grant_that_is_not_understood_is_unread():
    parent, listed = monster(
        "While the moon wobbles, this card gains this effect.\n● Gains 700 ATK."
    ).reading.effects
    assert [clause.part for clause in parent.unread] == ["continuous"]
    assert isinstance(listed.modifiers[0].conditions[0], Unseen)
