"""Wordings in which a phrase could be taken with the wrong part of its sentence."""

import pytest

from app.effects.happening import Happening
from app.effects.selection import Measure, Ref
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.reader.conditions.reading import read_requirements, read_responses
from app.reader.resolution.sentences import read_resolution
from tests.support.duel import monster, spell
from tests.support.nouns import read_selection
from tests.support.phrases import reading


def effect_of(known):
    return known.reading.effects[0]


@pytest.mark.parametrize(("old_wording", "in_back_row"), [(True, False), (False, True)])
def test_only_new_text_finds_a_monster_card_in_the_back_row(old_wording, in_back_row):
    cards = reading(read_selection, "1 Monster Card on the field", old_wording=old_wording).cards
    assert (Zone.PENDULUM in cards.zones, cards.as_printed) == (in_back_row, in_back_row)


def test_an_exception_after_the_targets_is_theirs():
    (response,) = reading(read_responses, "a card that targets a monster, except a Token")
    assert response.card is None
    assert response.targets.cards.none_of


def test_an_opening_is_not_cut_inside_even_if():
    words = "when the Fish with the highest ATK (even if tied) declares an attack"
    assert [each.happening for each in reading(read_requirements, words).triggers] == [
        Happening.ATTACK_DECLARED
    ]


def test_when_attacked_is_not_after_the_battle():
    (trigger,) = effect_of(monster("When attacked by a Fish monster, draw 1 card.")).triggers
    assert trigger.happening is Happening.TARGETED_FOR_ATTACK


def test_further_materials_leave_as_the_others_do():
    text = (
        "Fusion Summon 1 Fish monster, by banishing monsters from your hand as material. "
        "You can also use monsters your opponent controls as material."
    )
    (choice,) = reading(read_resolution, text).actions
    assert [way.materials_verb for way in choice.alternatives] == [Verb.BANISH, Verb.BANISH]


def test_a_level_when_tributed_is_that_of_the_cost():
    words = "it gains ATK equal to the Level the monster had when Tributed x 50"
    (action,) = reading(read_resolution, words, target="1 Fish monster").actions
    assert action.modifiers[0].amount.of.ref is Ref.COST


def test_a_number_of_cards_that_were_paid_is_not_counted_on_the_field():
    words = "1 Fish monster with a Level equal to the number of Traps banished to activate this effect"
    assert reading(read_selection, words).cards.bounds[0].amount.measure is Measure.UNSEEN


def test_for_each_card_with_no_place_is_not_counted_on_the_field():
    (action,) = reading(read_resolution, "gain 50 LP for each card").actions
    assert action.amount.measure is Measure.UNSEEN


@pytest.mark.parametrize(("joint", "first"), [(" or ", Verb.DRAW), (", or ", Verb.EITHER)])
def test_a_list_of_steps_is_a_choice_only_with_a_comma_before_its_or(joint, first):
    words = f"draw 1 card, discard 1 card{joint}gain 50 LP"
    assert reading(read_resolution, words).actions[0].verb is first


def test_a_bullet_for_the_opponents_turn():
    text = "Apply this effect, depending on whose turn it is.\n● Opponent's turn: Gain 50 LP."
    assert effect_of(spell(text)).actions[-1].conditions[0].turn is Party.OPPONENT


def test_an_exception_stays_with_the_event_that_recurs():
    text = "This turn, each time a Trap is added to your hand, except by drawing them, draw 2 cards."
    (trigger,) = effect_of(spell(text)).actions[-1].modifiers[0].triggers
    assert trigger.unseen


def test_a_sentence_followed_only_by_its_price_is_no_cost():
    text = "You can remove from play 1 Fish monster. If you activate this effect, this card cannot attack."
    effect = effect_of(monster(text))
    assert (effect.costs, effect.actions[0].verb) == ((), Verb.BANISH)


def test_ways_of_summoning_share_their_object():
    words = "you cannot Normal Summon/Set or Special Summon Fish monsters, nor activate Trap Cards"
    (action,) = reading(read_resolution, words).actions
    assert [deed.cards.types for deed in action.modifiers[0].deeds] == [{"Fish"}] * 3


def test_each_monster_takes_its_own_original_atk():
    words = "every monster that battles it has its ATK become that monster's original ATK"
    (action,) = reading(read_resolution, words, target="1 Fish monster").actions
    assert action.modifiers[0].amount.of.ref is Ref.AFFECTED
