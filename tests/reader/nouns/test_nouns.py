import pytest

from app.effects.history import Done
from app.effects.selection import CardFilter, Past, Ref
from app.effects.terms import BACK_ROW, ON_FIELD, Period, Zone
from tests.support.nouns import read_amount, read_filter, read_selection, read_selections
from tests.support.phrases import reading, stated

MONSTER = {"monster"}
SENT_THIS_TURN = Past(
    Done.SENT, destination=CardFilter(zones=frozenset({Zone.GRAVEYARD})), period=Period.TURN
)


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("1 card on the field", {"zones": ON_FIELD}),
        ("1 monster your opponent controls", {"kinds": MONSTER, "party": "opponent", "zones": {"monster"}}),
        ("all Spell and Trap Cards on the field", {"kinds": {"spell", "trap"}, "zones": BACK_ROW}),
        (
            "1 LIGHT or DARK Fairy-Type monster",
            {"kinds": MONSTER, "attributes": {"LIGHT", "DARK"}, "types": {"Fairy"}},
        ),
        (
            "1 Fish, Sea Serpent, or Aqua monster",
            {"kinds": MONSTER, "types": {"Fish", "Sea Serpent", "Aqua"}},
        ),
        ("1 Fusion, Synchro, or Xyz Monster", {"kinds": MONSTER, "tags": {"fusion", "synchro", "xyz"}}),
        ("1 Synchro Tuner", {"kinds": MONSTER, "all_tags": {"synchro", "tuner"}}),
        ('1 "Moth" monster', {"kinds": MONSTER, "archetypes": {"Moth"}}),
        ('1 monster "Moth"', {"kinds": MONSTER, "archetypes": {"Moth"}}),
        ('1 "Moth"', {"names": {"Moth"}}),
        ('1 Spell that mentions "Moth"', {"kinds": {"spell"}, "mentions": {"Moth"}}),
        (
            "1 of your cards that is banished or in your Graveyard",
            {"party": "you", "zones": {"banished", "graveyard"}},
        ),
        ("1 removed from play card", {"zones": {"banished"}}),
        ("1 monster on your side of the field", {"kinds": MONSTER, "party": "you", "zones": {"monster"}}),
        ("1 card, except this card", {"other": True}),
        ("1 card this card points to", {"marks": {"pointed_to"}}),
        ("1 card in this card's column", {"marks": {"in_this_column"}}),
        ("1 card that was sent to the GY this turn", {"unseen": True, "history": (SENT_THIS_TURN,)}),
        ("the equipped monster", {"ref": "equipped"}),
        ("your opponent's attacking monster", {"ref": "attacker", "party": "opponent"}),
    ],
)
def test_a_phrase_becomes_a_filter(words, fields):
    assert stated(reading(read_filter, words)) == fields


@pytest.mark.parametrize(
    "words", ["1 monster with a pleasant smile", "1 monster you control, then draw 1 card", "1 sandwich", ""]
)
def test_a_phrase_with_an_unknown_word_is_not_read(words):
    assert reading(read_filter, words) is None


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("2 monsters", (2, 2, False)),
        ("up to 3 monsters", (1, 3, False)),
        ("2 or more monsters", (2, None, False)),
        ("any number of monsters (min. 2)", (2, None, False)),
        ("as many monsters on the field as possible", (1, None, True)),
        ("your entire hand", (1, None, True)),
        ("the top 3 cards of your Deck", (3, 3, False)),
    ],
)
def test_counts(words, count):
    selection = reading(read_selection, words)
    assert (selection.least, selection.most, selection.every) == count


@pytest.mark.parametrize(
    ("words", "test"),
    [
        ("1 Level 4 or lower monster", ("level", "<=", 4)),
        ("1 Link-3 or higher monster", ("link_rating", ">=", 3)),
        ("1 monster with 1500 or less original ATK", ("original_atk", "<=", 1500)),
        ("1 monster with less than 2000 DEF", ("def", "<", 2000)),
        ("1 monster with no materials", ("materials", "=", 0)),
        ("1 card with 3 or more Spell Counters", ("counters", ">=", 3)),
    ],
)
def test_a_number_on_the_card(words, test):
    (bound,) = reading(read_filter, words).bounds
    assert (bound.measure, bound.relation, bound.amount.value) == test


def test_a_rank_counted_from_the_target():
    (bound,) = reading(
        read_filter, "1 monster that is 1 Rank higher than that target", target="1 monster"
    ).bounds
    assert (bound.amount.measure, bound.amount.of.ref, bound.amount.plus) == ("rank", "target", 1)


def test_a_name_and_an_archetype_share_their_place():
    cards = reading(read_filter, '1 "Moth" or 1 "Lamp" Spell from your Deck')
    assert cards.zones == {"deck"}
    assert [stated(each) for each in cards.any_of] == [
        {"names": {"Moth"}},
        {"kinds": {"spell"}, "archetypes": {"Lamp"}},
    ]


def test_face_up_binds_only_the_field_in_a_list_of_places():
    cards = reading(read_filter, "1 monster from your hand or face-up field")
    assert cards.face_up is None
    assert [stated(each) for each in cards.none_of] == [{"zones": {"monster"}, "face_up": False}]


@pytest.mark.parametrize(
    ("words", "parties"),
    [
        ('1 monster you control, except "Moth", and 1 monster your opponent controls', ["you", "opponent"]),
        ("1 Fish, Rock, or Aqua monster you control and 2 cards your opponent controls", ["you", "opponent"]),
        ("1 LIGHT and 1 DARK monster from your GY", ["you", "you"]),
        ("2 monsters (1 from each field)", ["you", "opponent"]),
        ("2 FIRE monsters (1 Tuner and 1 non-Tuner) in your GY", ["you", "you"]),
    ],
)
def test_a_list_gives_one_selection_for_each_part(words, parties):
    assert [each.cards.party for each in reading(read_selections, words)] == parties


def test_a_place_after_a_comparison_belongs_to_the_nearer_noun():
    cards = reading(read_filter, "1 monster with the same Type as a monster you control from your Deck")
    assert (cards.zones, cards.likenesses[0].to.zones) == ({"deck"}, {"monster"})


def test_what_a_group_must_share():
    assert reading(read_selection, "2 monsters with the same Level").alike == {"level"}
    assert reading(read_selection, "2 monsters with different names").distinct_names
    assert reading(read_selection, "monsters whose total Levels equal 8").total.amount.value == 8
    assert reading(read_selection, "2 monsters, including 1 monster you control").cards.party == "any"


def test_that_target_must_still_qualify_where_it_need_not():
    assert reading(read_selection, "that target", target="1 monster").strict
    assert not reading(read_selection, "it", target="1 monster").strict


def test_a_description_picks_one_of_two_targets():
    targets = "1 monster you control and 1 monster your opponent controls"
    assert reading(read_selection, "that opponent's monster", target=targets).which == 1


def test_the_same_words_are_read_afresh_in_another_scope():
    assert reading(read_filter, "it").ref == "this"
    assert reading(read_filter, "it", it=CardFilter(ref=Ref.EVENT)).ref == "event"


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        ("1,000", (1000, "fixed", 1, 0)),
        ("half your LP", (1, "lp", 2, 0)),
        ("double this card's original ATK", (2, "original_atk", 1, 0)),
        ("its Level x 200", (200, "level", 1, 0)),
        ("300 for each card in your hand", (300, "count", 1, 0)),
        ("the number of monsters you control with different names +1", (1, "distinct_names", 1, 1)),
        ("the number of Spell Counters on this card", (1, "counters", 1, 0)),
        ("its ATK or DEF (whichever is higher)", (1, "higher_stat", 1, 0)),
        ("the result x 100", (100, "die_result", 1, 0)),
    ],
)
def test_amounts(words, amount):
    read = reading(read_amount, words)
    assert (read.value, read.measure, read.divisor, read.plus) == amount


def test_a_qualifier_after_a_counted_alternative_binds_that_one_alone():
    cards = reading(read_filter, '1 "Moth", or 1 card that mentions it, from your Deck')
    assert cards.zones == {"deck"}
    assert [stated(each) for each in cards.any_of] == [{"names": {"Moth"}}, {"mentions": {"Moth"}}]
