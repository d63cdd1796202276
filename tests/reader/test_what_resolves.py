"""Who does a step, to how many cards and at what price, where a wording could be taken another way."""

import pytest

from app.effects.effect import EffectKind
from app.effects.lasting import Duration
from app.effects.selection import Ref
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.coverage import unread_clauses
from tests.support.duel import monster, spell, trap


def effect(text, card=spell):
    reading = card(text).reading
    assert not unread_clauses(reading)
    return reading.effects[-1]


def steps(text, card=spell):
    return effect(text, card).actions


def test_they_are_whoever_may_activate_it():
    (add,) = steps(
        "If a monster is Tributed: Its controller can add 1 Trap from their Deck to their hand.", monster
    )
    assert add.cards.cards.party is add.side is Party.YOU


def test_they_are_the_player_behind_the_event():
    (each_time,) = effect(
        "Each time a player activates a Spell Card, they take 300 damage immediately after it resolves.",
        monster,
    ).modifiers
    assert each_time.steps[0].party is Party.CONTROLLER


def test_they_are_never_an_opponent_whom_the_text_does_not_name():
    assert unread_clauses(monster("If a player activates a Trap Card: They draw 1 card.").reading)


def test_any_before_a_plural_is_all_of_them():
    send = steps("Excavate the top 3 cards of your Deck, send any excavated Fish monsters to the GY.")[1]
    assert send.cards.every and send.cards.as_possible


def test_two_counts_are_no_range():
    (cost,) = effect("Banish 2 or 5 cards from your GY; draw 1 card.").costs
    assert [(way.cards.least, way.cards.most) for way in cost.alternatives] == [(2, 2), (5, 5)]


def test_face_down_is_an_alternative_of_its_own():
    (destroy,) = steps("Destroy all face-down and non-FIRE monsters.")
    assert [way.face_up for way in destroy.cards.cards.any_of] == [False, None]


def test_one_of_each_kind_that_is_listed():
    costs = effect("Banish 1 Fusion, Synchro, and Xyz Monster from your GY; draw 1 card.").costs
    assert len({cost.cards.cards.tags for cost in costs}) == 3


def test_a_participle_after_a_comparison_is_about_the_card_compared_with():
    (destroy,) = steps(
        "Discard 1 monster; destroy all monsters with the same Type as that monster sent to the GY."
    )
    assert not destroy.cards.cards.history


def test_an_upkeep_is_paid_in_one_of_its_ways_or_the_card_is_destroyed():
    text = "During each of your End Phases, destroy this card unless you pay 500 LP or discard 1 card."
    (choice,) = effect(text, monster).modifiers[0].steps
    assert [way.verb for way in choice.alternatives] == [Verb.PAY_LP, Verb.DISCARD, Verb.DESTROY]


RITUAL = 'This card is used to Ritual Summon "Moth". You must also Tribute monsters from your hand or field'


def test_a_second_way_to_pay_for_a_ritual_summon_is_part_of_it():
    (summon,) = steps(f"{RITUAL}, and/or destroy Fish monsters in your hand, whose total Levels equal 8.")
    assert summon.materials.total and summon.materials_verb is Verb.DESTROY


def test_two_whole_prices_are_two_ways_to_ritual_summon():
    (choice,) = steps(f"{RITUAL}, whose total Levels equal 8, OR Tribute 1 monster your opponent controls.")
    assert [way.materials.cards.party for way in choice.alternatives] == [Party.YOU, Party.OPPONENT]


def test_nothing_is_attached_to_itself():
    attach = steps(
        "Target 1 monster in your GY; Special Summon 1 Xyz Monster from your Extra Deck with the same Type,"
        " and if you do, attach that monster to it as material."
    )[1]
    assert (attach.cards.cards.ref, attach.onto.cards.ref) == (Ref.TARGET, Ref.PREVIOUS)


def test_1_monster_is_one_of_the_targets():
    (halve,) = steps("Target 2 face-up monsters on the field; halve the ATK of 1 monster.")
    assert halve.modifiers[0].cards.ref is Ref.TARGET


def test_its_level_is_the_targets_though_all_monsters_gain():
    (gain,) = steps(
        "Target 1 monster in your GY; all monsters you control gain ATK equal to its Level x 100."
    )
    assert gain.modifiers[0].amount.of.ref is Ref.TARGET


def test_what_holds_if_it_attacks_this_turn_lasts_for_the_turn():
    (ban,) = steps(
        "Target 1 monster you control; if it attacks this turn, your opponent cannot activate Trap Cards"
        " until the end of the Damage Step."
    )
    assert ban.modifiers[0].duration is Duration.TURN and ban.modifiers[0].conditions


def test_a_colon_after_card_effect_marks_a_new_text():
    text = "If this card is destroyed by card effect: You can add 1 Trap from your GY to your hand."
    assert not effect(text, monster).targets


def test_a_set_card_that_has_left_the_field_is_not_activated_as_a_card():
    text = "If this Set card in its owner's control has left the field because of an opponent's effect,"
    assert effect(f"{text} and is now in the GY or banished: Draw 1 card.", trap).kind is EffectKind.TRIGGER


@pytest.mark.parametrize("cause", ["a card effect", "battle"])
def test_a_proviso_with_no_effect_to_bind_is_not_dropped(cause):
    text = f"Activate during your Main Phase 2, to frobnicate 1 monster that was destroyed by {cause}."
    assert unread_clauses(spell(text).reading)


def test_still_a_trap_in_a_sentence_of_its_own_is_kept():
    (summon,) = steps(
        "Special Summon this card as a Normal Monster (Rock/EARTH/Level 4/ATK 0/DEF 0)."
        " (This card is also still a Trap.)",
        trap,
    )
    assert summon.body.still_a_trap


def test_a_lock_until_next_turn_starts_with_the_change_of_position():
    (after_attacking,) = effect(
        "If this card attacks, it is changed to Defense Position at the end of the Battle Phase."
        " This card's battle position cannot be changed until the end of your next turn.",
        monster,
    ).modifiers
    assert [step.verb for step in after_attacking.steps] == [Verb.CHANGE_POSITION, Verb.APPLY]


def test_all_the_names_must_be_mentioned():
    (add,) = steps('Add 1 Trap from your Deck to your hand that mentions all of "Ant", "Bee", and "Moth".')
    assert len(add.cards.cards.mentions) == 1 and add.cards.cards.any_of


def test_old_text_selects_a_target_after_the_sentence_that_pays():
    old = effect(
        "Discard 1 card from your hand. Select 1 monster you control. The selected monster gains 500 ATK."
    )
    assert old.targets and old.actions[0].cards.cards.ref is Ref.TARGET


def test_a_step_that_must_be_done_instead_leaves_no_choice():
    (choice,) = steps("Draw 1 card, but if you control a Fish monster, draw 2 cards instead.")
    usual, other = choice.alternatives
    assert usual.conditions[0].condition == other.conditions[0]


def test_it_may_be_added_instead_of_being_sent():
    (choice,) = steps(
        "Send 1 Trap from your Deck to the GY."
        " If you control a Fish monster, you can add it to your hand instead."
    )
    assert [way.verb for way in choice.alternatives] == [Verb.SEND, Verb.ADD_TO_HAND]


@pytest.mark.parametrize("wanted", ['1 "Ant" and/or 1 "Bee"', 'up to 1 each of "Ant" and "Bee"'])
def test_one_of_each_name_is_not_one_from_each_zone(wanted):
    (add,) = steps(f"Add {wanted} from your Deck or GY to your hand.")
    assert add.cards.one_each and len(add.cards.cards.any_of) == 2


@pytest.mark.parametrize("total", ["their combined Levels", "the combined Levels of those 2 monsters"])
def test_a_total_of_two_monsters_takes_in_this_card(total):
    text = f"You can target 1 other monster; the Levels of that monster and this card become {total}."
    (become,) = steps(text, monster)[0].modifiers
    assert {each.ref for each in become.amount.of.any_of} == {Ref.TARGET, Ref.THIS}


def test_that_monster_is_not_the_card_that_leaves():
    banish = steps(
        "Special Summon 1 monster from your Deck. When this card leaves the field, banish that monster.", trap
    )[1]
    assert banish.cards.cards.ref is Ref.PREVIOUS and banish.delayed_for


def test_only_your_own_draw_can_be_given_up():
    text = "You can add 1 card from your GY to your hand instead of conducting a normal draw."
    assert effect(text, monster).timing.turn is Party.YOU
