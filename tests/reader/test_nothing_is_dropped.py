"""Counts, doers, limits and times that a rule takes in, and that its reading must keep."""

import pytest

from app.effects.action import Join
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Measure, Ref, Trait
from app.effects.terms import Party, Period, Position, Zone
from app.effects.verb import Verb
from app.reader.coverage import unread_clauses
from tests.support.duel import monster, spell, trap


def read(known):
    assert not unread_clauses(known.reading)
    return known.reading


def steps(text, card=spell):
    return read(card(text)).effects[-1].actions


def lasting(text):
    return read(monster(text)).effects[-1].modifiers


@pytest.mark.parametrize(("who", "party"), [("Your opponent", Party.OPPONENT), ("Each player", Party.BOTH)])
def test_a_verb_in_the_third_person_keeps_its_subject_after_then(who, party):
    assert steps(f"{who} discards 1 card, then draws 2 cards.")[1].party is party


def test_an_order_after_then_is_yours():
    assert steps("Your opponent discards 1 card, then draw 2 cards.")[1].party is Party.YOU


def test_alternatives_keep_their_own_counts():
    (choice,) = steps("Banish 3 Pyro monsters or 1 Trap from your GY.", trap)
    assert [(way.cards.least, way.cards.cards.zones) for way in choice.alternatives] == [
        (3, {Zone.GRAVEYARD}),
        (1, {Zone.GRAVEYARD}),
    ]


def test_and_or_takes_one_of_each():
    assert steps("Add 1 Dragon monster and/or 1 Trap from your Deck to your hand.")[0].cards.one_each


def test_this_card_leaves_the_rest_of_a_list():
    (gain,) = lasting("This card and Dragon monsters you control gain 300 ATK.")
    assert [each.ref for each in gain.cards.any_of] == [Ref.THIS, None]


@pytest.mark.parametrize(("words", "is_picked"), [("currently control", True), ("control", False)])
def test_currently_leaves_out_later_monsters(words, is_picked):
    (step,) = steps(f"Monsters you {words} cannot be destroyed by battle this turn.")
    assert (step.cards is not None) is is_picked


@pytest.mark.parametrize(("words", "per"), [(" each turn", Period.TURN), ("", Period.FACE_UP)])
def test_the_first_time_comes_again_only_if_the_text_says_so(words, per):
    (shield,) = lasting(f"The first time this card would be destroyed by battle{words}, it is not destroyed.")
    assert shield.per is per


def test_that_battle_is_only_the_first():
    text = (
        "The first time this card would be destroyed by battle each turn, it is not destroyed,"
        " and you take no battle damage from that battle."
    )
    assert [each.times for each in lasting(text)] == [1, 1]


def test_each_effect_limits_a_substitute():
    text = (
        "If this card would be destroyed by battle, you can discard 1 card instead."
        ' You can only use each effect of "Moth" once per turn.'
    )
    assert read(monster(text)).effects[0].limits


def test_a_card_that_stays_may_be_activated_without_the_target_it_offers():
    text = "When this card is activated: You can target 1 monster in your GY; Special Summon it."
    effect = read(spell(text, "continuous")).effects[0]
    assert (effect.targets[0].least, effect.actions[0].optional) == (0, True)


def test_the_normal_draw_is_given_up():
    text = "During your Draw Phase, instead of conducting your normal draw: You can gain 500 LP."
    assert [cost.verb for cost in read(monster(text)).effects[0].costs] == [Verb.GIVE_UP_DRAW]


def test_materials_on_the_field_are_no_cards():
    assert lasting("Gains 100 ATK for each Xyz Material on the field.")[0].amount.measure is Measure.MATERIALS


def test_materials_that_it_had_are_counted_as_it_left():
    text = "If this card is destroyed: Draw cards equal to the number of materials this card had."
    assert Zone.MONSTER in steps(text, monster)[0].amount.as_in


def test_what_is_not_optional_is_no_choice():
    text = "During your Standby Phase: You must pay 500 LP (this is not optional), or this card is destroyed."
    assert [(step.verb, step.join) for step in steps(text, monster)] == [
        (Verb.PAY_LP, Join.FIRST),
        (Verb.DESTROY, Join.IF_NOT),
    ]


def test_a_ban_after_also_needs_no_step_before_it():
    text = "Draw 1 card, and if you do, all monsters gain 300 ATK, also you cannot Special Summon this turn."
    assert [step.join for step in steps(text)] == [Join.FIRST, Join.IF_YOU_DO, Join.ALSO]


def test_only_the_card_in_the_hand_is_picked_at_random():
    (step,) = steps("Destroy 1 card in your opponent's hand (at random) or their field.")
    assert (step.cards.at_random, step.random_from) == (False, {Zone.HAND})


def test_but_not_set():
    text = "You can Tribute 3 monsters to Tribute Summon (but not Set) this card."
    assert read(monster(text)).procedures[0].position is Position.ATTACK


def test_a_monster_that_can_only_be_set_can_be_set():
    assert not read(monster("Cannot be Normal Summoned (but can be Normal Set).")).cannot_normal_summon


def test_a_second_attack_on_a_monster_is_no_direct_one():
    assert steps("Target 1 monster; it can make a second attack on a monster in a row.")[0].onto


def test_that_damage_is_of_the_link_answered():
    text = "When an effect that inflicts damage is activated: Your opponent takes that damage instead."
    (modifier,) = steps(text, trap)[0].modifiers
    assert (modifier.kind, modifier.duration) == (Lasting.EFFECT_DAMAGE_INSTEAD, Duration.CHAIN)


def test_so_many_materials_were_used():
    text = "If this card was Fusion Summoned using 3 or more monsters as material, it gains 500 ATK."
    assert lasting(text)[0].conditions[0].cards.history[0].using_least == 3


def test_a_word_in_the_original_name():
    (gain,) = lasting('Monsters with "Moth" in their original names gain 500 ATK.')
    assert gain.cards.original == {Trait.NAME}


def test_the_other_materials_are_not_the_other_monsters():
    (rule,) = lasting("Cannot be used as Synchro Material, unless all other materials are Dragon monsters.")
    assert rule.kind is Lasting.OTHER_MATERIALS


def test_counters_for_each_card_keep_their_cap():
    text = "Each time a card is Set, place 1 Moth Counter on this card for each of those cards (max. 6)."
    assert lasting(text)[0].steps[0].at_most.value == 6


def test_a_count_with_no_field_to_hold_it_is_unread():
    assert unread_clauses(monster("You can remove all counters from this card (min. 7); draw 1.").reading)


@pytest.mark.parametrize(
    "text",
    [
        "until the End Phase, take control of that target, but it cannot declare an attack.",
        "until the End Phase, that target loses 500 ATK, and if it does, it cannot declare an attack.",
    ],
)
def test_a_time_that_opens_a_sentence_reaches_its_last_clause(text):
    assert steps(f"Target 1 monster on the field; {text}")[-1].modifiers[0].duration is Duration.UNTIL


@pytest.mark.parametrize(
    "text",
    [
        "Draw 1 card, also you cannot Special Summon, except Tuners, the turn you activate this card.",
        "Draw 1 card. If a monster you control would be destroyed, you can banish this card from your GY"
        " instead. You cannot Special Summon the turn you activate this card, except Fusion Monsters.",
    ],
)
def test_a_ban_for_the_turn_of_activation_is_an_oath_wherever_it_stands(text):
    assert read(spell(text)).effects[0].oaths


def test_a_kind_of_spell_is_not_asked_of_a_trap():
    either = steps("Set 1 Quick-Play Spell or Trap from your Deck.")[0].cards.cards
    assert not either.tags
    assert [bool(each.tags) for each in either.any_of] == [True, False]


def test_where_this_card_is_does_not_say_where_a_banned_summon_is_from():
    (ban,) = lasting(
        "Neither player can Special Summon monsters from the Extra Deck while this card is face-up on the"
        " field, except Fiend monsters."
    )
    assert not ban.deeds[0].cards.any_of


def test_a_summon_is_told_of_the_model_and_not_of_the_card_that_is_like_it():
    second = steps(
        "Special Summon 1 monster from your hand, then Special Summon 1 monster from your Deck with the same"
        " ATK as the monster Special Summoned by this effect."
    )[1].cards.cards
    assert (second.ref, second.history) == (None, ())


def test_a_plural_inside_a_name_is_no_part_of_it():
    cards = steps('Destroy all "Servant(s) of Endymion" on the field.')[0].cards.cards
    assert cards.names == {"Servant of Endymion"}


def test_where_this_card_is_put_is_not_where_it_is_activated():
    text = "During the End Phase: You can place this card on the bottom of the Deck."
    assert read(monster(text)).effects[-1].zones == {Zone.MONSTER}


def test_a_procedure_keeps_the_variety_that_it_asks_for():
    text = "Must be Special Summoned (from your hand) by having 6 or more monsters with different Attributes"
    (asked,) = read(monster(f"{text} in the GYs.")).procedures[0].conditions
    assert (asked.left.measure, asked.left.of.party) == (Measure.DISTINCT_ATTRIBUTES, Party.ANY)


def test_named_materials_are_one_of_each():
    (summon,) = steps(
        'Fusion Summon 1 Fusion Monster from your Extra Deck, by banishing 1 each of "Ash Imp" and "Elm Imp"'
        " from your GY as Fusion Material."
    )
    assert (summon.materials.least, summon.materials.distinct_names) == (2, True)
