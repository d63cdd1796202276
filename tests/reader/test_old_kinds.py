"""The kinds of sentences that have no colon."""

import pytest

from app.effects.effect import Part
from app.reader.text import Text
from app.reader.topics import unread
from tests.support.duel import monster


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ('You can pay 500 Life Points to Special Summon this card when "Moth" is on the field.', []),
        ("You can remove 2 Spell Counters from the field to Special Summon this card from your hand.", []),
        ('You can activate "Moth Lamp" the turn it is Set.', []),
        ("You can look at every card your opponent draws.", []),
        (
            "During your Main Phase, you can discard 1 card to Special Summon this card from your hand.",
            ["ignition"],
        ),
        ("You can Tribute 1 monster to Special Summon this card from your Graveyard.", ["ignition"]),
        ("Inflict 300 damage to your opponent during each player's End Phase.", ["trigger"]),
        ("Destroy a monster that attacks this card, at the end of the Battle Phase.", ["trigger"]),
        ("FLIP: When this card is destroyed this turn: Draw 1 card.", ["trigger"]),
    ],
)
def test_kinds(text, kinds):
    assert [effect.kind for effect in monster(text).reading.effects if effect.activates] == kinds


def test_their_phase_is_that_of_the_controller_named():
    text = "This card's controller takes 100 damage during each of their Standby Phases."
    (effect,) = monster(text).reading.effects
    assert (effect.timing.turn, effect.timing.phases) == ("you", {"standby"})


@pytest.mark.parametrize(
    ("words", "topics", "ref"),
    [
        ("This card gains ATK equal to its wobble", {"stats"}, "this"),
        ("While you control a monster that cannot be destroyed, monsters gain wobbly ATK", {"stats"}, None),
        ("Your opponent cannot activate wobbly cards during the Battle Phase", {"activation"}, None),
    ],
)
def test_an_unread_clause_reaches_no_further_than_its_words(words, topics, ref):
    clause = unread(Part.CONTINUOUS, Text.of(words))
    assert (clause.topics, clause.cards and clause.cards.ref) == (topics, ref)
