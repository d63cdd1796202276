"""Words that point back at a card or a declaration, and words that a reading must not drop."""

import pytest

from app.effects.effect import Part
from app.effects.history import Done
from app.effects.lasting import Duration
from app.effects.selection import THIS_CARD, Ref, Trait
from app.effects.verb import Verb
from tests.support.duel import monster, spell, trap


def effect_of(known):
    assert not any(effect.unread for effect in known.reading.effects)
    return known.reading.effects[-1]


def test_the_banished_monster_is_the_cost_whatever_was_destroyed_since():
    text = (
        "When a Spell Card is activated: Banish 1 Fusion Monster you control; negate the activation, and if"
        " you do, destroy that card, also during your 2nd End Phase, return the banished Fusion Monster to"
        " your field."
    )
    assert effect_of(trap(text)).actions[-1].cards.cards.ref is Ref.COST


def test_that_attribute_is_the_one_declared():
    text = "Target 1 monster and declare 1 Attribute; it becomes that Attribute."
    (likeness,) = effect_of(spell(text)).actions[0].modifiers[0].traits.likenesses
    assert likeness.to.ref is Ref.DECLARED


def test_that_level_is_the_one_declared():
    text = "Target 1 monster and declare a Level from 5 to 8; it becomes that Level."
    assert effect_of(spell(text)).actions[0].modifiers[0].amount.of.ref is Ref.DECLARED


def test_that_link_monster_is_the_one_that_this_card_made():
    text = "If this card is sent to the GY as Link Material: That Link Monster gains 500 ATK."
    (past,) = effect_of(monster(text)).actions[0].modifiers[0].cards.history
    assert (past.done, past.using) == (Done.SUMMONED, THIS_CARD)


def test_them_may_be_the_cards_of_the_condition():
    (target,) = effect_of(
        spell("If you control 2 or more Fish monsters: Target 1 of them; destroy it.")
    ).targets
    assert (target.cards.ref, target.cards.types) == (None, {"Fish"})


def test_a_pronoun_with_nothing_before_it_is_unread():
    (effect,) = spell("Destroy that monster.").reading.effects
    assert [each.part for each in effect.unread] == [Part.RESOLUTION]


def test_a_mention_is_of_the_name_just_given():
    text = (
        'Add 1 "Moth" or "Lamp", or 1 card that mentions either of those cards, from your Deck to your hand.'
    )
    choices = effect_of(spell(text)).actions[0].cards.cards.any_of
    assert {"Moth", "Lamp"} in [each.mentions for each in choices]


def test_a_demonstrative_keeps_its_description():
    cards = effect_of(spell("Target 1 monster; destroy that Synchro Monster.")).actions[0].cards
    assert (cards.cards.ref, cards.called.tags) == (Ref.TARGET, {"synchro"})


def test_a_list_keeps_the_trait_that_it_depends_on():
    text = "Target 1 monster; apply the following effect, depending on its Attribute.\n● FIRE: Draw 1 card."
    assert [each.depends_on for each in effect_of(spell(text)).actions if each.verb is Verb.LISTED] == [
        {Trait.ATTRIBUTE}
    ]


def test_a_wider_target_keeps_its_condition():
    text = "Target 1 monster, or if your LP are lower than your opponent's, you can target 2; destroy them."
    effect = effect_of(spell(text))
    assert effect.targets[0].wider_with.unseen
    assert len(effect.wider_if) == 1


def test_a_list_keeps_how_many_are_activated():
    text = "Activate 2 of these effects;\n● Draw 1 card.\n● Gain 500 LP.\n● Discard 1 card."
    assert [each.amount.value for each in effect_of(spell(text)).actions if each.verb is Verb.LISTED] == [2]


@pytest.mark.parametrize(("words", "optional"), [("also, you can Tribute", True), ("and Tribute", False)])
def test_a_further_cost_may_be_optional(words, optional):
    (cost,) = effect_of(trap(f"Target 1 Spell, {words} 1 Plant monster; destroy it.")).costs
    assert cost.optional is optional


def test_each_of_two_cases_has_its_own_if():
    text = "Toss a coin. If the result is heads, gain 500 LP, or if the result is tails, draw 1 card."
    either = effect_of(spell(text)).actions[-1]
    assert [len(each.conditions) for each in (either, *either.alternatives)] == [0, 1, 1]


def test_that_effect_damage_is_only_of_this_chain():
    text = "When an effect is activated that would inflict damage to you: Make that effect damage to you 0."
    assert effect_of(trap(text)).actions[0].modifiers[0].duration is Duration.CHAIN
