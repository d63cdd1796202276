import pytest

from app.effects.condition import AllOf, AnyOf, Compare, During, Exists, Happened, Only
from app.effects.happening import Happening
from app.effects.selection import Mark, Measure, Ref, Relation
from app.effects.span import Span
from app.effects.terms import Party, Period, Phase, SummonMethod, Zone
from app.reader.conditions.reading import read_condition
from tests.support.clauses import read_with


def read(clause):
    return read_with(read_condition, clause)


@pytest.mark.parametrize(
    ("clause", "party", "zone", "least", "most"),
    [
        ("If you control a monster", Party.YOU, Zone.MONSTER, 1, None),
        ("If you control no monsters", Party.YOU, Zone.MONSTER, 0, 0),
        ("If you do not control a Tuner", Party.YOU, Zone.MONSTER, 0, 0),
        ("unless you control a Dragon monster", Party.YOU, Zone.MONSTER, 0, 0),
        ("while your opponent controls 2 or more monsters", Party.OPPONENT, Zone.MONSTER, 2, None),
        ("if you have exactly 3 DARK monsters in your GY", Party.YOU, Zone.GRAVEYARD, 3, 3),
        ("if your opponent has 4 or less cards in their hand", Party.OPPONENT, Zone.HAND, 0, 4),
        ("if a Dragon monster is in your GY", Party.YOU, Zone.GRAVEYARD, 1, None),
        ("if you control two or more monsters", Party.YOU, Zone.MONSTER, 2, None),
        ("if you control no monsters other than Tokens", Party.YOU, Zone.MONSTER, 0, 0),
        ("if 5 or more of your cards are removed from play", Party.YOU, Zone.BANISHED, 5, None),
        ("if your hand is empty", Party.YOU, Zone.HAND, 0, 0),
        ("There must be a Dragon monster on the field", Party.ANY, Zone.MONSTER, 1, None),
        ("if you do not control any monsters, other than Tuners", Party.YOU, Zone.MONSTER, 0, 0),
    ],
)
def test_counts_of_cards(clause, party, zone, least, most):
    found = read(clause)
    assert isinstance(found, Exists)
    assert (found.cards.party, found.cards.zones, found.least, found.most) == (party, {zone}, least, most)


def test_a_condition_quotes_its_own_words():
    assert read("If you control a monster.").span == Span(0, 24)


def test_each_item_of_an_and_list_must_be_there():
    found = read('if you have "Sun" and "Moon" in your GY')
    assert isinstance(found, AllOf)
    assert [(each.cards.names, each.cards.zones) for each in found.conditions] == [
        ({"Sun"}, {Zone.GRAVEYARD}),
        ({"Moon"}, {Zone.GRAVEYARD}),
    ]


def test_each_choice_keeps_its_own_count():
    found = read("if you have 2 or more Set cards on your field, or a Trap in your GY")
    assert isinstance(found, AnyOf)
    assert [each.least for each in found.conditions] == [2, 1]


def test_a_second_verb_borrows_the_subject():
    first, second = read("if you control no other cards and have no cards in your hand").conditions
    assert (first.most, second.most, second.cards.party) == (0, 0, Party.YOU)


def test_only_one_side():
    theirs, yours = read("If only your opponent controls a monster").conditions
    assert (theirs.cards.party, theirs.least, yours.cards.party, yours.most) == (
        Party.OPPONENT,
        1,
        Party.YOU,
        0,
    )


def test_all_of_them():
    found = read("if all monsters you control are LIGHT")
    assert isinstance(found, Only)
    assert (found.among.party, found.fits.attributes) == (Party.YOU, {"LIGHT"})


@pytest.mark.parametrize(
    ("clause", "measure", "ahead", "relation", "margin"),
    [
        ("if your LP are lower than your opponent's", Measure.LP, Party.YOU, Relation.LESS, 0),
        (
            "if your opponent's LP are at least 2000 higher than yours",
            Measure.LP,
            Party.OPPONENT,
            Relation.AT_LEAST,
            2000,
        ),
        (
            "if your opponent controls more monsters than you do",
            Measure.COUNT,
            Party.OPPONENT,
            Relation.MORE,
            0,
        ),
        (
            "if your opponent controls at least 2 more cards than you do",
            Measure.COUNT,
            Party.OPPONENT,
            Relation.AT_LEAST,
            2,
        ),
    ],
)
def test_comparisons(clause, measure, ahead, relation, margin):
    found = read(clause)
    assert isinstance(found, Compare)
    side = found.left.of.party if found.left.of else found.left.party
    assert (found.left.measure, side, found.relation, found.margin) == (measure, ahead, relation, margin)


@pytest.mark.parametrize(
    ("clause", "measure", "relation", "value"),
    [
        ("while this card has material", Measure.MATERIALS, Relation.AT_LEAST, 1),
        ("while this card has no materials", Measure.MATERIALS, Relation.EQUAL, 0),
        ("if this card has 3 or more Spell Counters", Measure.COUNTERS, Relation.AT_LEAST, 3),
    ],
)
def test_what_this_card_holds(clause, measure, relation, value):
    (bound,) = read(clause).cards.bounds
    assert (bound.measure, bound.relation, bound.amount.value) == (measure, relation, value)


def test_how_this_card_came_is_on_the_board():
    cards = read("if this card was Normal Summoned this turn").cards
    assert (cards.ref, cards.summoned, cards.marks) == (
        Ref.THIS,
        {SummonMethod.NORMAL},
        {Mark.SUMMONED_THIS_TURN},
    )


def test_other_history_is_looked_up():
    found = read("if a monster was sent to your GY this turn")
    assert (type(found), found.happening, found.period) == (Happened, Happening.SENT_TO_GY, Period.TURN)


def test_time():
    assert read("during your opponent's Battle Phase") == During(
        Party.OPPONENT, frozenset({Phase.BATTLE}), span=Span(0, 35)
    )


@pytest.mark.parametrize(
    "clause",
    [
        "if you control a wobbly monster",
        "if the moon is full",
        "if you control a monster and the moon is full",
    ],
)
def test_an_unknown_word_leaves_it_unread(clause):
    assert read(clause) is None


@pytest.mark.parametrize(
    "clause", ["if you control a LIGHT and a DARK monster", "if you control both LIGHT and DARK monsters"]
)
def test_two_kinds_that_share_a_noun(clause):
    assert sorted(sorted(each.cards.attributes) for each in read(clause).conditions) == [["DARK"], ["LIGHT"]]


@pytest.mark.parametrize(("name", "counter"), [("", None), ("Spell ", "spell")])
def test_counters_on_a_card(name, counter):
    found = read(f"if there are 3 or more {name}Counters on this card")
    assert (found.left.counter, found.right.value) == (counter, 3)
