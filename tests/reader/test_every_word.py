"""On invented cards, at every place where a change can be made. tools/check_reader.py samples real ones."""

import pytest

from app.reader.coverage import unread_clauses
from tests.support.duel import monster, spell, trap
from tools.check_reader import CHANGES, SHUFFLED, edits, is_noticed, measure

CARDS = {
    "trigger": monster(
        "If this card is Normal Summoned: You can target 1 Level 3 or lower monster in your GY; Special"
        " Summon "
        'it in Defense Position. You can only use this effect of "Test Monster" once per turn.'
    ),
    "quick": monster(
        "Once per turn, during your opponent's Main Phase (Quick Effect): You can discard 1 card; all"
        " face-up "
        "monsters your opponent controls lose 300 ATK until the end of this turn."
    ),
    "procedure": monster(
        "If you control no monsters, you can Special Summon this card (from your hand). "
        "Your opponent's monsters cannot attack Defense Position monsters you control."
    ),
    "grant": monster(
        "This card gains these effects based on the number of cards in your hand.\n"
        "● 2+: Cannot be destroyed by battle.\n● 4+: Gains 700 ATK."
    ),
    "material": monster(
        "An Xyz Monster that has this card as material gains this effect.\n"
        "● Once per turn: You can draw 2 cards."
    ),
    "union": monster(
        "Once per turn, you can either: Target 1 Fish monster you control; equip this card to that"
        " target, OR: "
        "Unequip this card and Special Summon it in Attack Position.",
        "union",
    ),
    "choices": spell(
        "Activate 1 of these effects;\n● Add 1 Fish monster from your Deck to your hand.\n"
        "● Pay 800 LP; inflict 400 damage to your opponent."
    ),
    "die": spell("Roll a six-sided die and apply the result.\n● 1 or 2: Draw 1 card.\n● 6: Gain 900 LP."),
    "oath": spell(
        "Banish 2 cards from your GY; during the End Phase, draw 1 card. "
        "You cannot Special Summon monsters the turn you activate this card."
    ),
    "old monster": monster(
        "When this card is sent from the field to the Graveyard, inflict 600 damage to your opponent."
    ),
    "old trap": trap("Pay 700 Life Points. Negate the activation of a Trap Card and destroy it.", "counter"),
}


@pytest.mark.parametrize("name", CARDS)
def test_no_change_of_words_goes_unnoticed(name):
    card, reading = CARDS[name].card, CARDS[name].reading
    assert not unread_clauses(reading)
    tried = [(change, edit) for change in CHANGES for edit in edits(card, change)]
    assert len(tried) > 10
    assert [
        edit.shown_on(card) for change, edit in tried if not is_noticed(card, reading, change, edit)
    ] == []


@pytest.mark.parametrize("seed", [1, 2])
def test_the_order_of_the_rules_changes_nothing(seed):
    result = measure([known.card for known in CARDS.values()], [SHUFFLED], seed)[SHUFFLED]
    assert (result.tried, result.failures) == (len(CARDS), [])


def test_every_kind_of_change_is_tried():
    results = measure([known.card for known in CARDS.values()], CHANGES, seed=0)
    assert all(result.tried > 1 and result.share == 1 for result in results.values())


def test_a_quoted_name_is_left_alone():
    card = spell('Add 1 "Number 7 in Hand" monster.').card
    assert [edit.span.quote(card) for edit in edits(card, "number")] == ["1"]
    assert not list(edits(card, "zone"))
