import pytest
from msgspec.structs import replace

from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD
from app.reader.conditions.reading import read_condition
from app.reader.continuous.reading import read_continuous
from tests.support.clauses import read_with


def meaning(clause):
    modifiers = read_with(read_continuous, clause)
    return [
        replace(it, span=None, conditions=tuple(replace(each, span=None) for each in it.conditions))
        for it in modifiers
    ]


@pytest.mark.parametrize(
    ("rare", "usual"),
    [
        ("This monster attacks your opponent directly", "This card can attack directly"),
        (
            "This card can only attack if you control a Spell",
            "This card cannot attack unless you control a Spell",
        ),
        (
            "Monsters with an ATK equal to 1900 or more cannot attack",
            "Monsters with 1900 or more ATK cannot attack",
        ),
        ('Monsters cannot be attacked (except "X")', 'Monsters cannot be attacked, except "X"'),
        ("Increase its Level by 1 and ATK by 300", "Increase its Level by 1 and increase its ATK by 300"),
        (
            "Unaffected by the effects of monsters that share an Attribute with this card",
            "Unaffected by the effects of monsters with the same Attribute as this card",
        ),
        (
            "This card gains ATK equal to your current Life Point deficit",
            "This card gains ATK equal to the difference between your LP and your opponent's",
        ),
        (
            "Neither player can activate cards or effects as Chain Link 2 or higher",
            "Neither player can activate cards or effects in response to the activation of a card or effect",
        ),
        (
            "If you have any number of Dragon monsters in your GY, this card can attack up to that number"
            " of times during each Battle Phase",
            "This card can attack a number of times each Battle Phase up to the number of Dragon monsters"
            " in your GY",
        ),
        ("It gains 100 ATK, and 500 DEF", "It gains 100 ATK, and gains 500 DEF"),
        (
            "The next time you would take battle damage, you do not",
            "Once per turn, you take no battle damage",
        ),
    ],
)
def test_a_rare_wording_means_what_the_usual_one_does(rare, usual):
    assert meaning(rare) == meaning(usual)


@pytest.mark.parametrize(
    "clause",
    [
        "both players have a hand",
        'you control a Fusion Monster that must be Special Summoned with "X"',
        "your opponent controls at least as many monsters as you",
        "your opponent has more total cards in their hand and field than you",
        "the ATK of each monster your opponent controls is higher than this card's",
    ],
)
def test_a_rare_condition_is_read(clause):
    assert read_with(read_condition, clause)


@pytest.mark.parametrize(
    "clause",
    [
        "When a monster is Special Summoned, your opponent cannot activate cards or effects",
        "Trap Cards cannot be activated when a monster is Summoned",
        "When Normal or Special Summoned, Trap Cards cannot be activated",
    ],
)
def test_a_ban_at_a_summon_does_not_last(clause):
    assert [it.kind for it in meaning(clause)] == [Lasting.CANNOT_ANSWER_SUMMON]


def test_a_list_of_names_stays_in_its_condition():
    (gain,) = meaning('While you control "X", "Y", and "Z", this card gains 500 ATK')
    assert (gain.cards, len(gain.conditions[0].conditions)) == (THIS_CARD, 3)


def test_the_place_of_a_card_compared_with_is_not_that_of_the_ban():
    (ban,) = meaning("Your opponent cannot activate cards with the same name as any banished card")
    assert not ban.activations.card.zones


@pytest.mark.parametrize(
    "clause",
    [
        "Your opponent cannot target Dragon monsters with card effects, also they cannot be destroyed"
        " by battle",
        "Monsters cannot target Dragon monsters for attacks, also your opponent cannot target them"
        " with card effects",
    ],
)
def test_a_second_clause_goes_on_about_the_cards_that_the_first_protects(clause):
    assert [it.cards.types for it in meaning(clause)] == [{"Dragon"}, {"Dragon"}]


def test_summoned_or_flipped_takes_in_every_summon():
    (ban,) = meaning("This card cannot attack the turn it is Summoned or flipped face-up")
    summoned, flipped = ban.conditions[0].conditions
    assert not summoned.cards.summoned
    assert flipped.happening == "flipped"


def test_a_ban_for_the_battle_phase_of_this_turn_waits_for_it():
    (ban,) = meaning("Neither player can activate Trap Cards during the Battle Phase of this turn")
    assert ban.conditions[0].phases == {"battle"}


def test_the_opponents_monster_effects_are_not_those_of_one_battler():
    (shield,) = meaning("This card cannot be targeted by the opponent's monster effects")
    assert shield.against.ref is None


def test_they_are_the_monsters_that_the_condition_spoke_of():
    (gain,) = meaning("While all monsters you control are in Attack Position, they gain 500 ATK")
    assert gain.cards.ref is None


def test_how_an_attacker_was_summoned_is_part_of_the_condition():
    (gain,) = meaning(
        "If this card that was Synchro Summoned using only Synchro Monsters attacks, it gains 500 ATK"
    )
    attacker = gain.conditions[0].cards
    assert (gain.cards, attacker.ref, attacker.marks) == (THIS_CARD, "this", {"attacking"})
    assert (attacker.summoned, attacker.history[0].using_only) == ({"synchro"}, True)
