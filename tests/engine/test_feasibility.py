"""An activation is judged by trying its cost, targets and steps one after another."""

import pytest
from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from tests.support.built import TARGET, doing, having, shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, says, verdict_on


def yours(zone, count=1, **traits):
    cards = CardFilter(party=Party.YOU, zones=frozenset({zone}), **traits)
    return Selection(cards=cards, least=count, most=count)


DRAGONS = {"types": frozenset({"Dragon"})}
DRAGON = monster(monster_type="Dragon")
DISCARD = Action(verb=Verb.DISCARD, cards=yours(Zone.HAND))
TRIBUTE = Action(verb=Verb.TRIBUTE, cards=yours(Zone.MONSTER))
FROM_HAND = Action(verb=Verb.SPECIAL_SUMMON, cards=yours(Zone.HAND, **DRAGONS))
REVIVE = Action(verb=Verb.SPECIAL_SUMMON, cards=yours(Zone.GRAVEYARD))


def board(card, **others):
    return {"x": at(card, "1", "spell_trap"), **others}


def full_field(count=5):
    return {f"m{index}": at(monster(), "1") for index in range(count)}


def test_the_cost_cannot_use_up_the_only_card_that_the_effect_needs():
    cards = board(doing(FROM_HAND, costs=(DISCARD,)), dragon=at(DRAGON, "1", "hand"))
    assert says(rule_on(cards), "x") == ("no", "act.condition")


def test_another_way_to_pay_is_found():
    hand = {"dragon": at(DRAGON, "1", "hand"), "spare": at(monster(), "1", "hand")}
    effect = verdict_on(rule_on(board(doing(FROM_HAND, costs=(DISCARD,)), **hand)), "x", effect="1")
    assert (effect.verdict, effect.assumes) == ("yes", [])


def test_the_cost_does_not_supply_what_the_effect_takes():
    cards = board(doing(REVIVE, costs=(DISCARD,)), dragon=at(DRAGON, "1", "hand"))
    assert says(rule_on(cards), "x") == ("no", "act.condition")


def test_a_step_supplies_the_next():
    card = doing(DISCARD, replace(REVIVE, join=Join.THEN))
    assert verdict_on(rule_on(board(card, dragon=at(DRAGON, "1", "hand"))), "x").verdict == "yes"


@pytest.mark.parametrize(("cost", "verdict"), [(TRIBUTE, "yes"), (DISCARD, "no")])
def test_a_cost_frees_just_the_zones_that_it_empties(cost, verdict):
    others = {"gy": at(DRAGON, "1", "graveyard"), "held": at(monster(), "1", "hand"), **full_field()}
    assert verdict_on(rule_on(board(doing(REVIVE, costs=(cost,)), **others)), "x").verdict == verdict


def test_a_tribute_that_is_not_named_still_frees_its_zone():
    cards = board(doing(FROM_HAND, costs=(TRIBUTE,)), dragon=at(DRAGON, "1", "hand"), **full_field())
    assert shown(rule_on(cards, events=[activate("x"), RESOLVE]))["dragon"].zone == "monster"


@pytest.mark.parametrize(("count", "answer"), [(1, ("no", "act.target")), (2, ("yes", "chain.spell-speed"))])
def test_no_card_is_both_paid_and_targeted(count, answer):
    card = doing(Action(verb=Verb.DESTROY, cards=TARGET), targets=True, costs=(TRIBUTE,))
    assert says(rule_on(board(card, **full_field(count))), "x") == answer


def test_paying_with_a_card_does_not_lift_its_restriction():
    fiend = having(Modifier(Lasting.CANNOT, deeds=(Deed(verb=Verb.SPECIAL_SUMMON),)))
    cards = board(doing(FROM_HAND, costs=(TRIBUTE,)), dragon=at(DRAGON, "1", "hand"), fiend=at(fiend, "1"))
    assert says(rule_on(cards), "x") == ("no", "act.prohibited")


def test_revealed_cards_are_still_in_the_deck():
    searching = Deed(verb=Verb.ADD_TO_HAND, cards=CardFilter(zones=frozenset({Zone.DECK})))
    add = Action(verb=Verb.ADD_TO_HAND, cards=Selection(cards=CardFilter(ref=Ref.PREVIOUS)), join=Join.THEN)
    card = doing(Action(verb=Verb.REVEAL, cards=yours(Zone.DECK, 3)), add)
    ban = at(having(Modifier(Lasting.CANNOT, deeds=(searching,))), "2")
    assert says(rule_on(board(card, ban=ban)), "x") == ("no", "act.prohibited")


@pytest.mark.parametrize(("buried", "standing"), [(1, 0), (2, 4)])
def test_a_summon_of_two_never_summons_one(buried, standing):
    card = doing(replace(REVIVE, cards=yours(Zone.GRAVEYARD, 2)))
    dead = {f"gy{index}": at(DRAGON, "1", "graveyard") for index in range(buried)}
    ruling = rule_on(board(card, **dead, **full_field(standing)), events=[activate("x"), RESOLVE])
    assert (len(ruling.illegal), ruling.chain[0].outcome) == (1, "no_effect")


@pytest.mark.parametrize(("cost", "verdict"), [(DISCARD, "depends"), (TRIBUTE, "no")])
def test_another_way_to_pay_puts_only_such_a_cost_in_doubt(cost, verdict):
    helper = having(Modifier(Lasting.COST_SUBSTITUTE, deeds=(Deed(verb=Verb.DISCARD),), steps=(TRIBUTE,)))
    draw = Action(verb=Verb.DRAW)
    cards = board(doing(draw, costs=(cost,)), helper=at(helper, "2"), free=at(doing(draw), "1", "spell_trap"))
    ruling = rule_on(cards)
    assert (verdict_on(ruling, "x").verdict, verdict_on(ruling, "free").verdict) == (verdict, "yes")
