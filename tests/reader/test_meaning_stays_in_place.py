"""Words that a reading once gave to the wrong card, the wrong step or the wrong moment."""

import pytest

from app.effects.action import Join
from app.effects.condition import Exists
from app.effects.effect import EffectKind
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import Mark, Measure, Ref, Relation
from app.effects.terms import Party, Phase, Position, Zone
from app.effects.verb import Verb
from app.reader.coverage import unread_clauses
from app.reader.nouns.filters import members
from tests.support.duel import monster, spell, trap


def effects(known):
    assert not unread_clauses(known.reading)
    return known.reading.effects


def last(known):
    return effects(known)[-1]


def steps(text):
    return last(spell(text)).actions


@pytest.mark.parametrize(
    "event",
    [
        "this card is Special Summoned from the GY, or if this banished card is Special Summoned",
        "an Equip Card(s) is sent to your GY while equipped to this card",
    ],
)
def test_it_is_activated_in_the_monster_zone(event):
    assert last(monster(f"If {event}: You can draw 1 card.")).zones == {Zone.MONSTER}


def test_a_time_after_one_event_binds_no_other():
    text = "If this card is Special Summoned during your opponent's turn, or Normal Summoned: Draw 1 card."
    effect = last(monster(text))
    assert effect.timing.turn is Party.ANY
    assert [each.timing.turn for each in effect.triggers] == [Party.OPPONENT, Party.ANY]


def test_a_named_cause_binds_both_events():
    effect = last(monster('If this card is Tributed or destroyed by a "Moth" card effect: Draw 1 card.'))
    assert [each.by_card.archetypes for each in effect.triggers] == [{"Moth"}, {"Moth"}]


def test_another_monsters_own_effect_is_not_this_cards():
    (trigger,) = last(
        trap("When a monster you control is destroyed by its own effect: Draw 1 card.")
    ).triggers
    assert trigger.by_card is None
    assert trigger.unseen


def test_leaving_out_the_damage_step_makes_no_quick_effect():
    text = "During your Battle Phase (except during the Damage Step): You can draw 1 card."
    assert last(monster(text)).kind is EffectKind.TRIGGER


def test_a_barred_name_is_barred_from_every_kind_listed():
    text = 'Special Summon 1 non-"Moth" Fusion, Synchro, or Xyz Monster from your GY.'
    cards = last(spell(text)).actions[0].cards.cards
    assert (len(cards.tags), [each.archetypes for each in cards.none_of]) == (3, [{"Moth"}])


def test_a_heading_that_names_a_player_may_mean_their_turn():
    text = (
        "Apply this effect, depending on whose turn it is.\n● Yours: Draw 1 card.\n● Opponent's: Gain 500 LP."
    )
    turns = [step.conditions[0].turn.value for step in last(trap(text)).actions]
    assert turns == ["you", "opponent"]


def test_what_is_asked_of_the_other_materials_holds_for_that_summon_alone():
    text = (
        'Cannot be used as Synchro Material, except for the Synchro Summon of a "Moth" monster, and all other'
        ' materials must be "Moth" monsters.'
    )
    methods = [{method.value for method in each.deeds[0].methods} for each in last(monster(text)).modifiers]
    assert methods == [{"synchro"}, {"synchro"}]


def test_an_exception_after_a_past_event_is_about_that_event():
    text = "If your opponent drew a card this turn, except during the Draw Phase: Draw 1 card."
    (past,) = last(trap(text)).conditions
    assert past.meanwhile


def test_a_destroyed_card_is_measured_as_it_stood():
    text = "If this card is destroyed while its current ATK is higher than its original ATK: Draw 1 card."
    effect = last(monster(text))
    assert not effect.conditions
    assert effect.triggers[0].subject.bounds[0].relation is Relation.MORE


def test_a_destroyed_card_has_the_position_that_it_had():
    effect = last(monster("● While in Attack Position: When this card is destroyed by battle, draw 1 card."))
    assert not effect.conditions
    assert effect.triggers[0].subject.positions == {Position.ATTACK}


def test_every_monster_is_not_the_only_one():
    effect = last(spell('If every monster you control is a "Moth" monster: Draw 1 card.'))
    assert not any(isinstance(each, Exists) for each in effect.conditions)


def test_a_summon_with_no_object_still_names_its_monster():
    text = "When your opponent Xyz Summons: Tribute 1 monster, then target that Xyz Monster; destroy it."
    assert last(trap(text)).targets[0].cards.ref is Ref.EVENT


def test_an_equip_spell_with_a_cost_still_needs_a_monster():
    text = "Activate this card by declaring 1 Attribute; the equipped monster becomes that Attribute."
    effect = effects(spell(text, "equip"))[0]
    assert effect.targets
    assert effect.actions[0].verb is Verb.EQUIP


def test_an_old_text_targets_the_monster_that_it_equips():
    effect = last(
        monster("During your Main Phase, you can equip this card to 1 face-up monster you control.")
    )
    assert effect.targets[0].cards.party is Party.YOU
    assert effect.actions[0].onto.cards.ref is Ref.TARGET


def test_an_old_text_targets_what_it_selects_after_its_cost():
    text = "Pay 500 Life Points. Select 1 monster on your side of the field. Destroy the selected monster."
    effect = last(spell(text))
    assert effect.targets
    assert [each.cards.cards.ref for each in effect.actions] == [Ref.TARGET]


def test_two_counts_are_no_range():
    (cost,) = last(spell("Banish 3 or 6 cards from your Extra Deck; draw 1 card.")).costs
    assert [(each.cards.least, each.cards.most) for each in cost.alternatives] == [(3, 3), (6, 6)]


def test_the_number_removed_is_of_counters():
    text = "Remove any number of Spell Counters from your field; destroy 1 monster with a Level equal to"
    (step,) = steps(f"{text} the number removed.")
    assert step.cards.cards.bounds[0].amount.measure is Measure.COUNTERS_REMOVED


@pytest.mark.parametrize("joint", [", or, if", ". If"])
def test_an_effect_applied_instead_is_a_choice(joint):
    text = f"Draw 1 card{joint} you control a monster, you can apply this effect instead.\n● Gain 500 LP."
    (choice,) = steps(text)
    assert [each.verb for each in choice.alternatives] == [Verb.DRAW, Verb.GAIN_LP]
    assert choice.alternatives[1].conditions


def test_the_rest_of_the_effect_is_optional():
    _, rest = steps("Draw 1 card, then you can apply the rest of this card's effect. Gain 500 LP.")
    assert (rest.verb, rest.join, rest.optional) == (Verb.GAIN_LP, Join.THEN, True)


def test_a_restriction_after_an_offer_is_not_optional():
    text = "Special Summon 1 monster from your GY, then you can increase its Level by 1, also you cannot"
    *_, offer, restriction = steps(f"{text} Special Summon for the rest of this turn.")
    assert (offer.optional, restriction.optional) == (True, False)


def test_a_restriction_does_not_swallow_the_step_after_it():
    text = "Target 1 monster in your GY; for the rest of this turn, you cannot Special Summon other monsters,"
    assert (
        steps(f"{text} except WATER monsters, also Special Summon that monster.")[-1].verb
        is Verb.SPECIAL_SUMMON
    )


def test_a_continuous_trap_that_is_activated_by_an_effect_goes_to_its_own_zone():
    assert steps("Take 1 Continuous Trap from your Deck, and activate it.")[-1].to is Zone.SPELL_TRAP


def test_it_after_a_condition_on_this_card_is_this_card():
    text = "FLIP: Special Summon 1 monster from your hand, then if this card is in Attack Position, change it"
    assert last(monster(f"{text} to Defense Position.")).actions[-1].cards.cards.ref is Ref.THIS


def test_that_card_on_the_field_is_the_one_targeted_there():
    text = "Target 1 monster in your GY and 1 card on the field; Special Summon that monster from your GY,"
    assert steps(f"{text} and if you do, destroy that card on the field.")[-1].cards.which == 1


def test_those_monsters_are_both_that_battle():
    text = "When an attack is declared involving a monster you control and an opponent's monster: The ATK of"
    (step,) = last(trap(f"{text} those monsters become 0.")).actions
    assert step.modifiers[0].cards.marks == {Mark.BATTLING}


def test_each_monster_is_each_of_those_summoned():
    step = steps("Special Summon 2 monsters from your GY, and if you do, each monster's ATK become 0.")[-1]
    assert step.modifiers[0].cards.ref is Ref.PREVIOUS


def test_a_closing_exception_reaches_both_lists():
    text = (
        'Shuffle into the Decks, all cards in the GYs and all face-up banished cards, except "Moth" monsters.'
    )
    assert [bool(each.cards.cards.none_of) for each in steps(text)] == [True, True]


def test_two_pairs_of_adjectives_make_four_kinds_of_card():
    (step,) = steps('Destroy each "Moth" or "Wasp" Synchro or Link Monster.')
    kinds = {(min(it.archetypes), min(it.tags | it.all_tags)) for it in members(step.cards.cards)}
    assert len(kinds) == 4


def test_cards_that_mention_a_kind_of_monster_need_not_be_of_that_kind():
    text = 'Add 2 "Moth" monsters and/or cards that mention a "Moth" monster from your Deck to your hand.'
    assert not steps(text)[0].cards.cards.archetypes


def test_materials_with_different_names_are_not_just_any():
    text = "If this card is Fusion Summoned using 5 monsters with different names: Draw 1 card."
    assert last(monster(text, "fusion")).triggers[0].subject.history[0].using.unseen


@pytest.mark.parametrize(
    ("printed", "current"),
    [('a "Red-Eyes B. Dragon"', "Red-Eyes Black Dragon"), ('3 face-up "Giant Moths"', "Giant Moth")],
)
def test_an_old_name_is_the_card_of_today(printed, current):
    assert current in last(spell(f"If you control {printed}: Draw 1 card.")).conditions[0].cards.names


def test_an_exception_after_instead_is_to_the_price():
    text = (
        "If a monster you control would discard to activate its effect, you can send 1 Spell from your Deck"
    )
    (modifier,) = last(monster(f'{text} to the GY instead, except "Moth".')).modifiers
    assert modifier.steps[0].cards.cards.none_of


def test_the_stat_for_an_attack_in_defense_is_given_once():
    text = "Monsters you control can attack while in face-up Defense Position."
    (modifier,) = last(monster(f"{text} If they do, apply their DEF for damage calculation.")).modifiers
    assert (modifier.cards.ref, modifier.stats) == (None, {Measure.DEF})


def test_a_tie_to_the_target_does_not_wait_for_a_later_effect():
    text = (
        "Activate this card by targeting 1 monster in your GY; Special Summon it. During each of your End"
        " Phases: Draw 1 card. When this card leaves the field, destroy that monster."
    )
    effect = last(trap(text, "continuous"))
    assert (effect.kind, effect.modifiers[0].kind) == (EffectKind.CONTINUOUS, Lasting.DESTROYED_WITH)


def test_a_standing_end_phase_check_is_made_in_every_end_phase():
    text = "If this card destroys a monster by battle, draw 1 card. Destroy this card during the End Phase if"
    (trigger,) = last(monster(f"{text} you do not control another monster.")).modifiers[0].triggers
    assert (trigger.happening, trigger.timing.phases) == (Happening.TIME, {Phase.END})


def test_bullets_for_each_players_turn_last_in_that_turn():
    bullets = "● During your turn: It gains 500 ATK.\n● During your opponent's turn: It gains 900 DEF."
    text = f"While equipped:\n{bullets}"
    given = [each for effect in effects(spell(text, "equip")) for each in effect.modifiers]
    assert [each.conditions[0].turn for each in given] == [Party.YOU, Party.OPPONENT]


@pytest.mark.parametrize(
    "text",
    [
        "Fusion Summon 1 Fusion Monster from your Extra Deck, by banishing monsters from your GY face-down.",
        "Ritual Summon 1 Ritual Monster from your hand, by Tributing monsters from your hand, and/or sending"
        " monsters from your Extra Deck to the GY, whose total Levels equal or exceed its Level.",
    ],
)
def test_materials_that_no_reading_can_hold_are_unread(text):
    assert unread_clauses(spell(text).reading)


def test_a_total_after_a_list_is_of_the_whole_list():
    text = "Discard 1 card; banish 1 Tuner and 1 or more non-Tuners from your GY, whose total Levels equal 8."
    (step,) = steps(text)
    assert (step.cards.least, step.cards.total.amount.value) == (2, 8)


def test_it_in_a_second_choice_is_the_card_of_the_first():
    text = "Target 1 monster you control; Special Summon 1 monster from your Deck, then banish the targeted"
    choice = steps(f"{text} monster or destroy it.")[-1]
    assert [each.cards.cards.ref for each in choice.alternatives] == [Ref.TARGET, Ref.TARGET]


def test_the_set_card_is_the_one_that_was_targeted():
    assert steps("Target 1 Set card on the field; reveal the Set card.")[0].cards.cards.ref is Ref.TARGET


def test_a_closing_time_is_of_both_parts_of_one_change():
    text = 'Target 1 monster; its name becomes "Moth", also it is treated as a Tuner, until the End Phase.'
    assert [each.moment.phase for step in steps(text) for each in step.modifiers] == [Phase.END, Phase.END]


def test_what_an_old_trigger_does_to_the_opponents_cards_is_no_cost():
    text = "When this card is Normal Summoned, remove from play all monsters in your opponent's Graveyard,"
    assert not last(monster(f"{text} and inflict 1000 damage to your opponent.")).costs


def test_another_verb_done_instead_is_a_choice():
    text = "Take 1 Spell from your Deck and banish it. If you control a monster, you can add it to your hand"
    choice = steps(f"{text} instead.")[-1]
    assert [each.verb for each in choice.alternatives] == [Verb.BANISH, Verb.ADD_TO_HAND]


def test_a_listed_effect_applied_to_this_card_is_about_this_card():
    text = "Once per turn: You can apply 1 of the following effects to this card, until the end of this turn."
    bullets = "● Cannot be destroyed by battle.\n● Cannot be destroyed by card effects."
    (choice,) = last(monster(f"{text}\n{bullets}")).actions
    assert {each.modifiers[0].cards.ref for each in choice.alternatives} == {Ref.THIS}


def test_if_you_do_after_a_procedure_means_summoned_that_way():
    text = "You can Normal Summon this card without Tributing. If you do, during the End Phase: Destroy it."
    (condition,) = last(monster(text)).conditions
    assert condition.cards.history[0].this_way


def test_a_lock_for_that_face_up_monster_needs_it_face_up():
    text = (
        "Special Summon 1 monster from your Deck, but you cannot Special Summon while you control that"
        " face-up monster."
    )
    (condition,) = last(spell(text)).actions[-1].modifiers[0].conditions
    assert (condition.cards.ref, condition.cards.face_up) == (Ref.PREVIOUS, True)
