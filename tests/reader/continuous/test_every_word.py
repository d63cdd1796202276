import re

import pytest

from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Measure, Ref, Selection
from app.effects.terms import DeckPlace, Moment, Party, Period, Phase
from app.effects.verb import Verb
from app.reader.continuous.reading import read_continuous
from app.reader.grammar.phrase import GRAMMAR
from app.reader.grammar.values import without_spans
from app.reader.summoning.reading import read_card_rule
from tests.support.clauses import read_with
from tests.support.phrases import reading

TARGETED = {"it": CardFilter(ref=Ref.TARGET), "targets": (Selection(CardFilter()),)}
PAIRS = [
    ("It gains 500 ATK", "It gains 500 ATK until the End Phase"),
    ("It cannot attack until the end of this turn", "It cannot attack until the end of the next turn"),
    ("It cannot attack during your next turn", "It cannot attack during your opponent's next turn"),
    ("Once per turn, it cannot be destroyed by battle", "Twice per turn, it cannot be destroyed by battle"),
    ("You take no damage", "You take no battle damage"),
    ("Halve all effect damage you take", "Double all effect damage you take"),
    ("You cannot Normal Summon", "You cannot Normal Summon or Set"),
    ("You can only control 1 Dragon monster", "You can only control 2 Dragon monsters"),
    ("Its Type becomes the declared Type", "Its Attribute becomes the declared Attribute"),
    (
        "Place it on top of the Deck when it leaves the field",
        "Shuffle it into the Deck when it leaves the field",
    ),
    ("It cannot attack unless you pay 500 LP", "It cannot attack unless you pay 800 LP"),
    (
        "Each player can only activate 1 Spell Card per turn",
        "Each player can only activate 2 Spell Cards per turn",
    ),
    (
        "If this card would be destroyed, you can discard 1 card instead",
        "If this card would be destroyed, you can discard 2 cards instead",
    ),
    (
        "During your Standby Phase, pay 500 LP or destroy this card",
        "During your End Phase, pay 500 LP or destroy this card",
    ),
    (
        "If this card is used for an Xyz Summon, you can treat it as a Level 5 monster",
        "If this card is used for an Xyz Summon, you can treat it as a Level 6 monster",
    ),
    ('Must be Special Summoned with "Moth"', 'Must be Special Summoned with "Lamp"'),
    (
        "You can Special Summon this card (from your hand) in Attack Position",
        "You can Special Summon this card (from your hand) in Defense Position",
    ),
]
CLAUSES = [words for pair in PAIRS for words in pair]


def read(words):
    return read_with(read_continuous, words, **TARGETED)


def meaning(words):
    return without_spans(read_with(read_card_rule, words) or read(words))


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_other_words_are_another_meaning(one, other):
    assert None not in (meaning(one), meaning(other))
    assert meaning(one) != meaning(other)


@pytest.mark.parametrize("words", CLAUSES[::2])
def test_a_nonsense_word_anywhere_leaves_it_unread(words):
    for gap in re.finditer("^| |$", words):
        assert meaning(f"{words[: gap.start()]} frobnicate {words[gap.end() :]}") is None


def test_the_order_of_the_rules_does_not_matter():
    in_order = [meaning(words) for words in CLAUSES]
    with GRAMMAR.shuffled(1):
        assert [meaning(words) for words in CLAUSES] == in_order


def test_a_substitute_needs_a_price_that_is_understood():
    assert read("If this card would be destroyed, you can frobnicate the moon instead") is None


def test_a_duration_has_its_end_point():
    (gain,) = read("It gains 500 ATK until your opponent's next End Phase")
    assert (gain.duration, gain.moment) == (Duration.UNTIL, Moment(Phase.END, Party.OPPONENT, nth=1))


def test_a_protection_has_its_count():
    (shield,) = read("The first 2 times it would be destroyed by battle each turn, it is not destroyed")
    assert (shield.kind, shield.times, shield.per) == (Lasting.BATTLE_INDESTRUCTIBLE, 2, Period.TURN)


def test_other_monsters_are_not_the_effects_own_target():
    (ban,) = reading(read_continuous, "Other monsters cannot attack", target="1 monster you control")
    assert [spared.ref for spared in ban.cards.none_of] == [Ref.TARGET]


def test_what_recurs_keeps_its_event_and_its_steps():
    (each,) = read("Each time your opponent Special Summons a monster(s), immediately draw 1 card")
    assert (each.triggers[0].happening, [step.verb for step in each.steps]) == ("summoned", [Verb.DRAW])


def test_each_of_two_stats_goes_by_its_own():
    gains = read("This card gains ATK/DEF equal to that monster's original ATK/DEF")
    assert [(set(it.stats), it.amount.measure) for it in gains] == [
        ({Measure.ATK}, Measure.ORIGINAL_ATK),
        ({Measure.DEF}, Measure.ORIGINAL_DEF),
    ]


def test_the_place_in_the_deck_is_kept():
    (fate,) = read("Place it on the bottom of the Deck when it leaves the field")
    assert (fate.kind, fate.deck_place) == (Lasting.GOES_ELSEWHERE, DeckPlace.BOTTOM)


@pytest.mark.parametrize(
    ("named", "verbs"),
    [
        ("The activation of your Spell Cards", [Verb.NEGATE_ACTIVATION]),
        ("The effects of monsters you control", [Verb.NEGATE_EFFECT]),
        ("This card's activation and effect", [Verb.NEGATE_ACTIVATION, Verb.NEGATE_EFFECT]),
    ],
)
def test_what_cannot_be_negated_is_what_the_text_names(named, verbs):
    (shield,) = read(f"{named} cannot be negated")
    assert [deed.verb for deed in shield.deeds] == verbs
