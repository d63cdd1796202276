"""Which of the cards named earlier a word stands for."""

import pytest
from msgspec.structs import replace

from app.effects.condition import Unseen
from app.effects.history import Done
from app.effects.selection import CardFilter, Measure, Ref, Selection
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.reader.coverage import unread_clauses
from tests.support.duel import monster, spell, trap
from tools.check_references import faults_in


def effect_of(known):
    assert not unread_clauses(known.reading)
    assert not faults_in(known.reading, known.card)
    return known.reading.effects[-1]


def last_step(known):
    return effect_of(known).actions[-1]


@pytest.mark.parametrize(
    ("text", "ref", "recalls"),
    [
        ("Target 1 card on the field; discard 1 card, and if you do, banish it.", Ref.TARGET, None),
        ("Reveal 1 Fish monster in your hand; place it on the bottom of the Deck.", Ref.COST, None),
        (
            "Target 1 monster you control; equip it with 1 Fish monster from your Deck as an Equip Spell,"
            " then return that Equip Spell to the hand.",
            Ref.PREVIOUS,
            None,
        ),
        ("Target 1 Equip Spell you control; draw 1 card, then destroy the Equip Spell.", Ref.TARGET, None),
        (
            "Special Summon 1 Fish monster from your Deck, and if you do, attach this card to it as material."
            " During the End Phase, send it to the GY.",
            Ref.PREVIOUS,
            Verb.SPECIAL_SUMMON,
        ),
        (
            "Reveal 1 monster in your hand, and if you do, add 1 Trap from your Deck to your hand, then place"
            " the revealed card on the bottom of your Deck.",
            Ref.PREVIOUS,
            Verb.REVEAL,
        ),
        (
            "Select 1 monster in your hand and reveal it. Send the selected monster to the GY.",
            Ref.PREVIOUS,
            None,
        ),
        (
            "When a card is activated that targets a Fish monster: Return that targeted monster to the hand.",
            Ref.ANSWERED_TARGET,
            None,
        ),
    ],
)
def test_a_pronoun_stands_for_what_agrees_with_it(text, ref, recalls):
    step = last_step(spell(text))
    assert (step.cards.cards.ref, step.recalls) == (ref, recalls)


@pytest.mark.parametrize(
    "text",
    [
        "Target 1 Spell on the field; Special Summon that monster.",
        "Add 1 Trap from your Deck to your hand, then that monster gains 500 ATK.",
        "Decrease the selected monster's DEF by 500.",
        "Gain LP equal to the difference.",
        "Draw 1 card, then shuffle the rest into the Deck.",
    ],
)
def test_a_clause_is_unread_where_nothing_agrees(text):
    assert unread_clauses(spell(text).reading)


def test_a_plural_goes_to_the_cards_of_a_condition():
    text = (
        "Target 1 monster in your GY; Special Summon it, and if you do, if your opponent controls any"
        " face-up monsters, change their DEF to 0."
    )
    (change,) = last_step(trap(text)).modifiers
    assert (change.cards.ref, change.cards.party) == (None, Party.OPPONENT)


def test_some_of_a_conditions_cards_keep_their_count():
    (target,) = effect_of(
        spell("If you have 3 or more Fish monsters in your GY: Target 2 of them; banish them.")
    ).targets
    assert (target.cards.zones, target.least, target.most, target.every) == ({Zone.GRAVEYARD}, 2, 2, False)


def test_the_rest_are_of_the_step_that_brought_them_out():
    step = last_step(
        spell(
            "Excavate the top 3 cards of your Deck, add 1 of them to your hand, also send the rest to the GY."
        )
    )
    assert (step.recalls, step.cards.rest) == (Verb.EXCAVATE, True)


def test_the_other_target_is_the_one_not_yet_used():
    text = (
        "Target 1 Fish monster you control and 1 monster on the field; destroy that Fish monster, and if you"
        " do, banish the other monster."
    )
    assert [step.cards.which for step in effect_of(spell(text)).actions] == [0, 1]


@pytest.mark.parametrize(
    ("taken", "other", "excepted"),
    [
        ("1 other Fish monster you control", False, [Ref.TARGET]),
        ("1 Fish monster, except this card", True, []),
    ],
)
def test_other_is_than_the_card_last_named(taken, other, excepted):
    known = monster(
        f"You can target 1 monster you control; Tribute {taken}, and if you do, destroy that target."
    )
    cards = effect_of(known).actions[0].cards.cards
    assert (cards.other, [each.ref for each in cards.none_of]) == (other, excepted)


def test_other_after_detaching_is_still_than_this_card():
    step = last_step(
        monster("You can detach 1 material from this card; destroy all other cards on the field.")
    )
    assert (step.cards.cards.other, step.cards.cards.none_of) == (True, ())


def test_both_may_be_this_card_and_the_target():
    text = "Target 1 card in your GY; if both are still in your GY, draw 1 card."
    (still,) = last_step(monster(text)).conditions
    assert ({each.ref for each in still.cards.any_of}, still.least) == ({Ref.THIS, Ref.TARGET}, 2)


def test_the_difference_is_between_what_the_condition_compares():
    step = last_step(trap("If your LP are higher than your opponent's: Lose LP equal to the difference."))
    assert [(each.measure, each.party) for each in step.amount.between] == [
        (Measure.LP, Party.YOU),
        (Measure.LP, Party.OPPONENT),
    ]


def test_a_second_target_is_compared_with_the_first():
    text = "Target 1 monster you control and 1 monster in your GY with the same Level; banish them."
    (likeness,) = effect_of(spell(text)).targets[1].cards.likenesses
    assert (likeness.to.ref, likeness.to.zones) == (Ref.TARGET, {Zone.MONSTER})


def test_a_participle_tells_the_cards_of_another_effect():
    cards = last_step(
        monster("During your Standby Phase: Add the banished monster to your hand.")
    ).cards.cards
    assert (cards.ref, [past.done for past in cards.history]) == (Ref.SPENT, [Done.BANISHED])


def test_it_after_a_name_is_the_card_so_named():
    known = trap('If you control "Moth" or an Xyz Monster that has it as material: Draw 1 card.')
    (tie,) = effect_of(known).conditions[0].cards.any_of[1].ties
    assert tie.to == CardFilter(names=frozenset({"Moth"}))


def test_that_level_is_the_one_declared():
    known = spell(
        "You can declare a Level from 5 to 9; all monsters you control become that Level.",
        "continuous",
    )
    assert last_step(known).modifiers[0].amount.of.ref is Ref.DECLARED


@pytest.mark.parametrize(
    ("ref", "verb", "fault"),
    [
        (Ref.COST, Verb.BANISH, "cost with none"),
        (Ref.EVENT, Verb.BANISH, "event with none"),
        (Ref.PREVIOUS, Verb.BANISH, "previous with no earlier cards"),
        (Ref.THIS, Verb.SPECIAL_SUMMON, "special_summon of a card that it cannot take"),
        (Ref.TARGET, Verb.DESTROY, "destroy of a card that it cannot take"),
        (Ref.THIS, Verb.BANISH, "a target that nothing refers to"),
    ],
)
def test_the_check_finds_a_reference_that_cannot_hold(ref, verb, fault):
    known = spell("Target 1 monster in your GY; banish it.")
    (effect,) = known.reading.effects
    step = replace(effect.actions[0], verb=verb, cards=Selection(CardFilter(ref=ref)))
    wrong = replace(known.reading, effects=(replace(effect, actions=(step,)),))
    assert ("1", fault) in faults_in(wrong, known.card)


@pytest.mark.parametrize(
    ("text", "ref"),
    [
        (
            "If this card destroys a monster by battle: Inflict damage to your opponent equal to its ATK.",
            Ref.THEIR_BATTLER,
        ),
        (
            "You can banish 1 monster from your GY, then target 1 monster you control; it gains ATK equal to"
            " that monster's Level x 500.",
            Ref.COST,
        ),
        (
            "You can target 1 monster you control; send 1 monster from your Deck to the GY, and if you do,"
            " the targeted monster gains ATK equal to the Level of that monster sent to the GY x 200.",
            Ref.PREVIOUS,
        ),
        ("If a card(s) is banished: Gain 200 LP for each card banished.", Ref.EVENT),
        ("You can target up to 3 cards in any GY(s); banish them, and gain 200 LP for each.", Ref.PREVIOUS),
    ],
)
def test_whose_number_an_amount_takes(text, ref):
    step = last_step(monster(text))
    assert (step.amount or step.modifiers[0].amount).of.ref is ref


def test_it_in_a_later_alternative_is_the_card_of_the_first():
    step = last_step(monster("If a card is banished: Add this card to your hand, or Special Summon it."))
    assert [each.cards.cards.ref for each in step.alternatives] == [Ref.THIS, Ref.THIS]


def test_a_card_shuffled_into_the_deck_is_out_of_reach():
    text = (
        "When your opponent activates a monster effect (Quick Effect): You can target 1 banished card;"
        " shuffle it into the Deck, then destroy that monster."
    )
    assert last_step(monster(text)).cards.cards.ref is Ref.ACTIVATED


def test_they_after_either_player_are_both():
    text = "Draw 1 card, then, if either player controls a monster, they must send 1 monster to the GY."
    assert last_step(trap(text)).party is Party.BOTH


def test_these_effects_are_all_those_before():
    text = (
        "Target 1 face-up monster; its ATK becomes 0, and if it does, its effects are negated. These effects"
        " last until the end of this turn."
    )
    assert [step.modifiers[0].duration for step in effect_of(spell(text)).actions] == ["turn", "turn"]


def test_what_is_done_before_choosing_an_effect_is_its_cost():
    text = "You can discard this card, then activate 1 of these effects.\n● Draw 1 card.\n● Gain 500 LP."
    effect = effect_of(monster(text))
    assert ([cost.verb for cost in effect.costs], effect.actions) == ([Verb.DISCARD], ())


def test_this_card_is_where_the_list_that_it_opens_is():
    text = "You can banish this card, 1 LIGHT monster, and 1 DARK monster from your GY; draw 1 card."
    assert effect_of(monster(text)).zones == {Zone.GRAVEYARD}


def test_a_material_is_where_its_text_says_while_its_monster_is_destroyed():
    text = (
        "If a Link Monster that was Link Summoned using this card as material is destroyed, while this card"
        " is in the GY: You can draw 1 card."
    )
    assert effect_of(monster(text)).zones == {Zone.GRAVEYARD}


def test_they_may_look_ahead_to_the_subject():
    text = "During the turn they were Special Summoned, your Fish monsters cannot be destroyed by battle."
    (shield,) = effect_of(spell(text, "continuous")).modifiers
    assert (shield.conditions, shield.cards.marks) == ((), {"summoned_this_turn"})


def test_the_cards_drawn_are_those_of_the_trigger():
    step = last_step(trap("When your opponent draws for their normal draw: Discard all cards they drew."))
    assert step.cards.cards.ref is Ref.EVENT


def test_a_face_up_field_holds_for_each_card_of_a_list():
    text = "Send 1 Fish monster or 1 Trap from your hand or face-up field to the GY; draw 1 card."
    fish, _ = effect_of(spell(text)).costs[0].cards.cards.any_of
    assert fish.none_of == (CardFilter(zones=frozenset({Zone.MONSTER}), face_up=False),)


def test_what_both_destroyed_monsters_were_is_not_asked_of_the_gy():
    text = "Destroy 2 monsters, then you can draw 1 card, if both the destroyed monsters were FIRE."
    (were,) = last_step(spell(text)).conditions
    assert isinstance(were, Unseen) and were.test is None


def test_the_returned_monster_is_not_the_other_target():
    text = (
        "Target 1 Fish monster you control and 1 monster on the field; return that Fish monster to the hand,"
        " and if you do, the other monster gains ATK equal to the original ATK of the returned monster."
    )
    assert last_step(spell(text)).modifiers[0].amount.of.ref is Ref.PREVIOUS
