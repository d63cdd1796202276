import pytest

from app.reader.resolution.sentences import read_resolution
from tests.support.phrases import reading


def actions_in(words, **scope):
    resolution = reading(read_resolution, words, **scope)
    assert not resolution.unread
    return resolution.actions


@pytest.mark.parametrize(
    ("words", "verb", "zones"),
    [
        ('Add 1 "Moth" monster from your Deck to your hand, except "Moth King"', "add_to_hand", {"deck"}),
        ("Special Summon from your Extra Deck, 1 Xyz Monster", "special_summon", {"extra"}),
        (
            "Special Summon 1 monster from your hand or GY in Defense Position",
            "special_summon",
            {"hand", "graveyard"},
        ),
        ("send the top 2 cards of your Deck to the Graveyard", "send", {"deck"}),
        ("place 1 card from your hand on the bottom of the Deck", "return_to_deck", {"hand"}),
        ("remove from play 1 card in your opponent's Graveyard", "banish", {"graveyard"}),
        ("Set 1 Trap directly from your Deck", "set", {"deck"}),
        ("equip 1 monster from your GY to this card as an Equip Spell", "equip", {"graveyard"}),
        ("attach 1 card from your hand to this card as material", "attach", {"hand"}),
        ("take control of 1 monster your opponent controls until the End Phase", "take_control", {"monster"}),
        ("all monsters on the field are destroyed", "destroy", {"monster"}),
    ],
)
def test_a_verb_and_where_its_cards_are(words, verb, zones):
    (action,) = actions_in(words)
    assert (action.verb, action.cards.cards.zones) == (verb, zones)


@pytest.mark.parametrize(
    ("words", "verb", "party", "value"),
    [
        ("inflict 500 damage to your opponent for each card in their hand", "damage", "opponent", 500),
        ("your opponent gains 800 Life Points", "gain_lp", "opponent", 800),
        ("each player draws 2 cards", "draw", "both", 2),
    ],
)
def test_who_it_is_done_to(words, verb, party, value):
    (action,) = actions_in(words)
    assert (action.verb, action.party, action.amount.value) == (verb, party, value)


@pytest.mark.parametrize(
    ("conjunction", "join"),
    [
        (" and", "and"),
        (", and if you do,", "if_you_do"),
        (", then", "then"),
        (", also", "also"),
        (", also, after that,", "after_that"),
        (".", "first"),
    ],
)
def test_conjunctions(conjunction, join):
    assert actions_in(f"Destroy this card{conjunction} draw 1 card")[1].join == join


@pytest.mark.parametrize(
    ("words", "ref"),
    [
        ("Special Summon this card, and if you do, destroy them", "target"),
        ("send 1 card from your Deck to the GY, then destroy that monster", "target"),
        ("Special Summon 1 monster from your Deck. Destroy it during the End Phase", "previous"),
    ],
)
def test_what_a_pronoun_means_after_another_action(words, ref):
    assert actions_in(words, target="2 monsters on the field")[1].cards.cards.ref == ref


def test_optional_conditional_and_delayed_parts_are_marked():
    first, optional, conditional, delayed = actions_in(
        "Draw 1 card, then you can discard 1 card. If you control no monsters, gain 500 LP. "
        "During the End Phase, destroy this card"
    )
    assert not (first.optional or first.conditions or first.delayed)
    assert optional.optional and conditional.conditions and delayed.delayed


@pytest.mark.parametrize(
    "words",
    [
        "add to your hand, or Special Summon, 1 monster from your Deck",
        "take 1 monster from your Deck, and either add it to your hand or Special Summon it",
    ],
)
def test_either_or(words):
    assert [each.verb for each in actions_in(words)[-1].alternatives] == ["add_to_hand", "special_summon"]


def test_a_token_has_its_stats():
    (action,) = actions_in('Special Summon 2 "Moth Tokens" (Insect/WIND/Level 1/ATK 300/DEF 200)')
    cards = action.cards.cards
    assert (action.cards.least, cards.zones, cards.types) == (2, {"none"}, {"Insect"})
    assert {bound.measure: bound.amount.value for bound in cards.bounds} == {
        "level": 1,
        "atk": 300,
        "def": 200,
    }


def test_a_trap_monster_has_its_traits():
    (action,) = actions_in(
        "Special Summon this card as a Normal Monster (Aqua/WATER/Level 2/ATK 1200/DEF 0). "
        "(This card is also still a Trap.)"
    )
    assert action.modifiers[0].traits.attributes == {"WATER"}


def test_fusion_materials_and_how_they_leave():
    (action,) = actions_in(
        "Fusion Summon 1 Fusion Monster from your Extra Deck, by banishing monsters from your GY as material"
    )
    assert (action.method, action.materials.cards.zones, action.materials_verb) == (
        "fusion",
        {"graveyard"},
        "banish",
    )


def test_a_later_sentence_gives_a_rituals_tributes():
    (action,) = actions_in(
        'This card is used to Ritual Summon "Moth King". '
        "You must also Tribute monsters from your hand or field whose total Levels equal 8 or more"
    )
    assert (action.materials.total.relation, action.materials.total.amount.value) == (">=", 8)


def test_a_lasting_clause_keeps_its_subject_across_but():
    (action,) = actions_in(
        "until the end of this turn, that target loses 800 ATK, but is unaffected by Trap effects",
        target="1 monster",
    )
    assert [(each.cards.ref, each.duration) for each in action.modifiers] == [("target", "turn")] * 2


def test_an_unread_clause_still_shows_its_verb_and_source():
    resolution = reading(
        read_resolution, "Draw 1 card, then add 1 handsome monster from your Deck to your hand"
    )
    glimpsed = resolution.actions[1]
    assert len(resolution.unread) == 1
    assert (glimpsed.verb, glimpsed.cards.cards.zones, glimpsed.glimpsed) == ("add_to_hand", {"deck"}, True)


def test_a_verb_that_is_forbidden_is_not_glimpsed():
    assert not reading(read_resolution, "you cannot Special Summon handsome monsters from your Deck").actions


def test_a_reminder_does_not_shift_the_quotes_after_it():
    words = "Destroy this card (if any), then draw 1 card"
    span = actions_in(words)[1].span
    assert words[span.start : span.end] == "draw 1 card"
