"""What a step keeps of its words, and that no word of it can be changed unnoticed."""

import pytest

from app.reader.costs.payment import read_payment
from app.reader.grammar.phrase import GRAMMAR
from app.reader.grammar.values import without_spans
from app.reader.resolution.sentences import read_resolution
from tests.support.phrases import reading


def meaning(words):
    resolution = reading(read_resolution, words, target="1 monster")
    assert not resolution.unread, words
    return without_spans(resolution.actions)


# A sentence, some words of it, and others that mean something else.
VARIANTS = [
    ("banish it until the End Phase", " until the End Phase", ""),
    ("banish it until your next Standby Phase", "your", "your opponent's"),
    ("take control of it until the End Phase", "the End", "your 2nd End"),
    ("destroy it during the End Phase", "End", "next Standby"),
    ("discard 1 random card", "random ", ""),
    ("place it on the top of the Deck", "top", "bottom"),
    ("return it to the top of the Deck", "the top of ", ""),
    ("add it to your hand", "your", "the"),
    ("place them on the top of your Deck in any order", "any", "the same"),
    ("draw up to 2 cards", "up to ", ""),
    ("draw until you have 5 cards in your hand", "5", "6"),
    ("toss a coin 3 times", "3", "2"),
    ("roll a six-sided die, and if the result is 2, destroy it", "2", "3"),
    ("toss a coin, and if the result is heads, destroy it", "heads", "tails"),
    ("declare 1 Attribute", "Attribute", "card name"),
    ("declare a Level from 1 to 8", "8", "4"),
    ("pay LP in multiples of 500 (max. 2000)", "2000", "3000"),
    ("your opponent's LP become 100", "100", "1000"),
    ("place 1 Moth Counter on it (max. 3)", "3", "2"),
    ("detach 1 or more materials from this card", " or more", ""),
    ("Special Summon it to your zone this card points to", "this card", "a Link Monster"),
    ("Special Summon it to the Extra Monster Zone", "Extra", "Main"),
    ("Special Summon it in Attack Position or face-down Defense Position", "face-down ", ""),
    ("place it face-up in your Spell & Trap Zone as a Continuous Trap", "us Trap", "us Spell"),
    ("excavate cards until you excavate a Trap", "Trap", "Spell"),
    ("look at your opponent's hand", "look at", "reveal"),
    ('the activated effect becomes "Draw 1 card"', "1", "2"),
    ("draw 1 card, then if you drew a Trap, discard 1 card", "Trap", "Spell"),
]


@pytest.mark.parametrize(("words", "old", "new"), VARIANTS)
def test_other_words_are_read_otherwise(words, old, new):
    assert meaning(words) != meaning(words.replace(old, new))


@pytest.mark.parametrize("words", [words for words, _, _ in VARIANTS])
def test_a_nonsense_word_anywhere_leaves_it_unread(words):
    parts = words.split()
    for at in range(len(parts) + 1):
        spoilt = " ".join([*parts[:at], "frobnicate", *parts[at:]])
        assert reading(read_resolution, spoilt, target="1 monster").unread, spoilt


def test_the_order_of_the_rules_does_not_matter():
    in_order = [meaning(words) for words, _, _ in VARIANTS]
    with GRAMMAR.shuffled(7):
        assert [meaning(words) for words, _, _ in VARIANTS] == in_order


def test_a_token_has_a_body():
    (action,) = meaning('Special Summon 1 "Moth Token" (Insect/Tuner/WIND/Level 2/ATK ?/DEF 0)')
    body = action.body
    assert (body.name, body.tags, body.level, body.atk, body.defense) == ("Moth Token", {"tuner"}, 2, None, 0)


def test_what_follows_a_delayed_step_waits_with_it():
    first, second = meaning("during your next Standby Phase, destroy it, and if you do, draw 1 card")
    assert first.delayed_until == second.delayed_until
    assert (second.delayed_until.phase, second.delayed_until.turn) == ("standby", "you")


def test_a_second_verb_keeps_the_subject_of_the_first():
    steps = meaning("each player discards 1 card from their hand and draws 1 card")
    assert [step.party for step in steps] == ["both", "both"]


def test_otherwise_is_no_step_of_its_own():
    last = meaning("if it is a Tuner, add it to your hand. Otherwise, send it to the GY")[-1]
    assert (last.verb, last.join) == ("send", "otherwise")


def test_the_objects_of_one_verb_do_not_hide_the_target():
    steps = meaning("attach 1 Spell and 1 Trap from your GY to that monster as material")
    assert [step.onto.cards.ref for step in steps] == ["target", "target"]


def test_a_rider_in_brackets_amends_the_summon():
    (action,) = meaning(
        "Special Summon 1 Xyz Monster from your Extra Deck, by using it as material. "
        "(This is treated as an Xyz Summon. Transfer its materials to the Summoned monster.)"
    )
    assert (action.method, action.transfers_materials) == ("xyz", True)


def test_more_targets_on_a_condition():
    (target,) = reading(read_payment, "target 1 Trap, or up to 2 if you control a Fish monster").targets
    assert (target.plain_most, target.most, target.wider_with.types) == (1, 2, {"Fish"})


def test_a_comma_in_a_list_of_archetypes_does_not_end_the_step():
    reveal, _ = meaning(
        'reveal 1 "Ant", "Bee", or "Cod" monster from your hand, and the target gains 500 ATK'
    )
    assert reveal.cards.cards.archetypes == {"Ant", "Bee", "Cod"}
