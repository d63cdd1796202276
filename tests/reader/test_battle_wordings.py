"""Wordings that do not show at first sight when an effect is used, or what it binds."""

import pytest

from app.effects.effect import EffectKind
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import Mark, Measure, Ref
from app.effects.terms import Party, Phase, Window, Zone
from app.effects.verb import Verb
from tests.support.duel import monster, trap


def effects_of(known):
    assert not any(effect.unread for effect in known.reading.effects)
    return known.reading.effects


def test_other_monsters_are_those_but_the_target():
    text = (
        "You can target 1 monster you control; it can make a second attack during each Battle Phase this"
        " turn. Other monsters cannot attack during the turn you activate this effect."
    )
    (oath,) = effects_of(monster(text))[0].oaths
    assert (oath.kind, [each.ref for each in oath.cards.none_of]) == (Lasting.CANNOT_ATTACK, [Ref.TARGET])


def test_a_relative_clause_may_be_the_trigger():
    text = "Destroy any monster that inflicts Battle Damage to a player's Life Points by attacking directly."
    effect = effects_of(trap(text, "continuous"))[-1]
    assert [(each.happening, each.direct) for each in effect.triggers] == [(Happening.BATTLE_DAMAGE, True)]
    assert effect.actions[0].cards.cards.ref is Ref.EVENT


def test_a_flip_effect_that_waits_for_an_event_is_a_trigger():
    text = "FLIP: When this card is destroyed and sent to the Graveyard this turn: Special Summon it."
    (effect,) = effects_of(monster(text))
    assert (effect.kind, effect.zones) == (EffectKind.TRIGGER, {Zone.GRAVEYARD})
    assert effect.conditions[0].test.happening is Happening.FLIPPED


def test_a_passive_with_a_window_is_a_trigger():
    text = "A monster that battles with this card is changed to Defense Position after damage calculation."
    (effect,) = effects_of(monster(text))
    assert (effect.kind, effect.timing.windows) == (EffectKind.TRIGGER, {Window.AFTER})


def test_each_of_two_events_keeps_its_subject():
    text = (
        "If this card is Special Summoned, or a monster(s) is sent to your opponent's GY while this card is"
        " on the field: You can draw 1 card."
    )
    own, theirs = effects_of(monster(text))[0].triggers
    assert (own.subject.ref, theirs.subject.marks) == (Ref.THIS, {Mark.OWNED_BY_OPPONENT})


def test_bullets_under_a_limit_are_effects_that_share_it():
    text = (
        'You can only use 1 of these effects of "Moth" per turn, and only once that turn.\n'
        "● If you control no Spell/Trap Cards: You can Special Summon this card from your hand.\n"
        "● If this card is sent to the Graveyard: You can draw 1 card."
    )
    first, second = effects_of(monster(text))
    assert (first.kind, second.kind) == (EffectKind.IGNITION, EffectKind.TRIGGER)
    assert second.limits[0].shared_with == {first.label, second.label}


def test_damage_from_a_battle_involving_a_monster_is_on_either_side():
    text = (
        "Once per turn, when you take damage from a battle involving a Reptile monster: You can Special"
        " Summon 1 monster from your Deck with ATK less than or equal to the damage you took."
    )
    effect = effects_of(trap(text, "continuous"))[-1]
    assert [(bool(each.subject), bool(each.other)) for each in effect.triggers] == [
        (True, False),
        (False, True),
    ]
    assert effect.actions[0].cards.cards.bounds[0].amount.measure is Measure.BATTLE_DAMAGE


def test_effects_gained_on_a_summon_are_a_trigger():
    text = (
        'When this card is Normal Summoned, it gets 1 of the following effects for each "Moth" in your'
        " Graveyard when this effect resolves (your choice). These effects cannot accumulate. ● This card"
        " gains 1000 ATK. ● When this card destroys a monster by battle, draw 1 card."
    )
    effect = effects_of(monster(text))[0]
    assert (effect.kind, effect.actions[0].amount.measure) == (EffectKind.TRIGGER, Measure.COUNT)


def test_after_that_waits_for_the_first_change_to_run_out():
    text = (
        "If this card is Normal or Flip Summoned, its original ATK and DEF are halved until the End Phase of"
        " your next turn. After that, the original ATK and DEF are doubled."
    )
    halved, doubled = effects_of(monster(text))[0].actions
    assert doubled.delayed_until == halved.modifiers[0].moment


def test_the_end_phase_of_the_turn_they_are_summoned():
    text = "Fish monsters are destroyed during the End Phase of the turn that they are Normal Summoned."
    effect = effects_of(trap(text, "continuous"))[-1]
    assert (effect.kind, effect.timing.phases) == (EffectKind.TRIGGER, {Phase.END})
    assert Mark.SUMMONED_THIS_TURN in effect.actions[0].cards.cards.marks


@pytest.mark.parametrize("who", ["This card's controller", "The controller of this card"])
def test_the_controllers_standby_phase_is_yours(who):
    (effect,) = effects_of(monster(f"{who} takes 1000 damage during each of their Standby Phases."))
    assert (effect.timing.turn, effect.actions[0].verb) == (Party.YOU, Verb.DAMAGE)
