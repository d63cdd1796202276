import pytest
from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.effect import Part
from app.effects.lasting import Lasting
from app.effects.terms import Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.summoning.reading import read_card_rule, read_materials
from tests.support.clauses import MONSTER, read_with


def read(sentence, card=MONSTER):
    return read_with(read_card_rule, sentence, card)


def made_of(line, tag):
    return replace(MONSTER, tags=frozenset({tag}), materials=line, texts={"en": line})


def test_a_procedure_with_a_condition():
    (way,) = read("If you control no monsters, you can Special Summon this card (from your hand)").procedures
    assert (way.method, way.zones, way.conditions[0].most) == (SummonMethod.SPECIAL, {Zone.HAND}, 0)


def test_a_procedure_with_a_cost_that_quotes_the_card():
    sentence = "You can Special Summon this card (from your GY) by discarding 2 cards"
    (way,) = read(sentence).procedures
    (cost,) = way.costs
    assert (way.zones, cost.verb, cost.cards.least) == ({Zone.GRAVEYARD}, Verb.DISCARD, 2)
    assert sentence[cost.span.start : cost.span.end] == "discarding 2 cards"


def test_a_summon_to_the_other_field():
    sentence = (
        "You can Special Summon this card (from your hand) to your opponent's field, by Tributing 1"
        " monster they control"
    )
    assert read(sentence).procedures[0].side is Party.OPPONENT


@pytest.mark.parametrize(("must", "never_otherwise"), [("Must", True), ("Must first", False)])
def test_must_and_must_first(must, never_otherwise):
    reading = read(f"{must} be Special Summoned (from your hand) by banishing 1 LIGHT monster from your GY")
    assert reading.cannot_special_summon is never_otherwise


def test_the_above_cards_are_the_materials():
    card = made_of('"Sun" + 2 Rock monsters', Tag.FUSION)
    sentence = (
        "Must first be Special Summoned (from your Extra Deck) by banishing the above cards you control"
    )
    costs = read(sentence, card).procedures[0].costs
    assert [(cost.verb, cost.cards.least, cost.cards.cards.party) for cost in costs] == [
        (Verb.BANISH, 1, Party.YOU),
        (Verb.BANISH, 2, Party.YOU),
    ]


@pytest.mark.parametrize(
    ("sentence", "field", "value"),
    [
        ("Cannot be Normal Summoned/Set", "cannot_normal_summon", True),
        ("Cannot be Special Summoned from the GY", "not_summoned_from", {Zone.GRAVEYARD}),
        ('(This card is always treated as a "Sun" card.)', "always_archetypes", {"Sun"}),
        ('(This card is not treated as a "Sun" card.)', "never_archetypes", {"Sun"}),
        ('(This card\'s name is always treated as "Sun".)', "always_named", "Sun"),
    ],
)
def test_card_rules(sentence, field, value):
    assert getattr(read(sentence), field) == value


def test_leave_to_activate_from_the_hand():
    (leave,) = read("If you control no cards, you can activate this card from your hand").permissions
    assert (leave.kind, leave.conditions[0].most) == (Lasting.ACTIVATE_FROM_HAND, 0)


def test_an_effect_is_no_card_rule():
    assert read("You can Special Summon this card from your hand") is None


@pytest.mark.parametrize(
    ("line", "tag", "counts"),
    [
        ("1 Tuner + 1+ non-Tuner monsters", Tag.SYNCHRO, [(1, 1), (1, None)]),
        ("2 or more (max. 5) Level 4 monsters", Tag.XYZ, [(2, 5)]),
        ("2+ Effect Monsters", Tag.LINK, [(2, None)]),
    ],
)
def test_materials(line, tag, counts):
    (way,) = read_materials(made_of(line, tag)).procedures
    assert (way.method, [(each.least, each.most) for each in way.materials]) == (tag, counts)


def test_materials_that_are_not_understood_are_kept():
    assert read_materials(made_of("2 wobbly monsters", Tag.XYZ)).unread[0].part is Part.PROCEDURE


def test_an_xyz_summon_on_top_of_another_monster():
    sentence = (
        "You can also Xyz Summon this card by discarding 1 card, then using 1 Rank 4 monster you"
        " control as material"
    )
    (way,) = read(sentence, made_of("2 Level 5 monsters", Tag.XYZ)).procedures
    assert (way.zones, way.costs[0].verb, way.materials[0].cards.party) == (
        {Zone.EXTRA},
        Verb.DISCARD,
        Party.YOU,
    )
