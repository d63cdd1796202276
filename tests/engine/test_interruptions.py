"""Effects that find things changed as they resolve: diverted cards, lost hosts and lost permissions."""

import pytest

from app.effects.action import Action, Body, Join, Modifier
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, Amount, CardFilter, Ref, Selection
from app.effects.terms import Party
from app.effects.verb import Verb
from tests.support.built import TARGET, doing, having, lasting, shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, says, spell, verdict_on

MACRO = at("Macro Cosmos", "2", "spell_trap", position="face_up")
UNION = monster("You can target 1 other monster you control; equip this card to that target.", name="Pod")


@pytest.mark.parametrize(("others", "lp"), [({}, 8500), ({"macro": MACRO}, 8000)])
def test_a_card_that_is_banished_instead_was_not_sent(others, lp):
    gain = Action(verb=Verb.GAIN_LP, amount=Amount(value=500), join=Join.IF_YOU_DO)
    card = doing(Action(verb=Verb.SEND, cards=TARGET), gain, targets=True)
    cards = {"x": at(card, "1", "hand"), "m": at(monster(), "1"), **others}
    assert rule_on(cards, events=[activate("x", targets=["m"]), RESOLVE]).lp["1"] == lp


def test_nothing_is_banished_instead_while_cards_cannot_be_banished():
    wall = having(Modifier(Lasting.CANNOT, deeds=(Deed(Verb.BANISH),)))
    cards = {"x": at("Raigeki", "1", "hand"), "w": at(wall, "1"), "m": at("Sangan", "2"), "macro": MACRO}
    assert shown(rule_on(cards, events=[activate("x"), RESOLVE]))["m"].zone == "graveyard"


@pytest.mark.parametrize(("turned", "zone"), [("host", "graveyard"), ("pod", "monster")])
def test_a_monster_that_cannot_equip_itself(turned, zone):
    cards = {"pod": at(UNION, "1"), "host": at("Sangan", "1"), "moon": at("Book of Moon", "2", "spell_trap")}
    events = [activate("pod", targets=["host"]), activate("moon", targets=[turned]), RESOLVE]
    assert shown(rule_on(cards, events=events))["pod"].zone == zone


def test_an_equip_spell_is_destroyed_when_its_monster_stops_fitting():
    dragon = CardFilter(types=frozenset({"Dragon"}))
    change = lasting(Modifier(Lasting.CHANGE_TRAITS, CardFilter(ref=Ref.TARGET), traits=dragon))
    sword = spell("Equip only to a Warrior monster. It gains 300 ATK.", "equip", name="Sword")
    cards = {
        "m": at(monster(), "1"),
        "sword": at(sword, "1", "spell_trap", position="face_up", equipped_to="m"),
        "x": at(change, "1", "hand"),
    }
    assert shown(rule_on(cards, events=[activate("x", targets=["m"]), RESOLVE]))["sword"].zone == "graveyard"


def test_a_trap_monster_that_is_set_goes_back_to_its_row():
    body = Body(type="Rock", attribute="EARTH", level=4, atk=0, defense=0, still_a_trap=True)
    statue = doing(Action(verb=Verb.SPECIAL_SUMMON, cards=Selection(cards=THIS_CARD), body=body))
    cards = {"s": at(statue, "1", "hand"), "moon": at("Book of Moon", "2", "spell_trap")}
    board = shown(rule_on(cards, events=[activate("s"), RESOLVE, activate("moon", targets=["s"]), RESOLVE]))
    assert (board["s"].zone, board["s"].position) == ("spell_trap", "set")


def test_a_second_attack_ends_with_the_effect_that_allowed_it():
    cards = {
        "knight": at("Hayabusa Knight", "1", attacks_declared=1, attacked=True),
        "cup": at("Forbidden Chalice", "2", "spell_trap"),
    }
    ruling = rule_on(cards, ("knight", None), events=[activate("cup", targets=["knight"]), RESOLVE])
    assert ruling.battle.damage["2"] == 0


def test_an_effect_that_cannot_be_negated_resolves_under_a_negator():
    text = "Once per turn: You can gain 500 LP. This effect's activation and effect cannot be negated."
    cards = {"m": at(monster(text), "1"), "drain": at("Skill Drain", "2", "spell_trap", position="face_up")}
    assert rule_on(cards, events=[activate("m")]).chain[0].outcome == "resolves"


def test_the_further_normal_summon_may_come_first():
    warriors = CardFilter(types=frozenset({"Warrior"}))
    grant = having(Modifier(Lasting.EXTRA_NORMAL_SUMMON, warriors, party=Party.YOU))
    cards = {
        "g": at(grant, "1"),
        "w": at(monster(name="Squire"), "1", "hand"),
        "s": at("Sangan", "1", "hand"),
    }
    assert rule_on(cards, events=[{"do": "summon", "card": it, "how": "normal"} for it in "ws"]).illegal == []


def test_phase_triggers_start_separate_chains():
    sick = monster("Once per turn, during the End Phase: Take 100 damage.")
    cards, events = {"a": at(sick, "1"), "b": at(sick, "1")}, [{"do": "phase", "phase": "end"}, activate("a")]
    assert says(rule_on(cards, events=events), "b") == ("no", "trigger.phase")
    assert rule_on(cards, events=[{"do": "end_turn"}]).lp["1"] == 7800


def test_a_granted_effect_is_asked_of_the_monster_that_has_it():
    text = "The equipped monster gains this effect.\n● Once per turn: You can gain 500 LP."
    gift = at(spell(text, "equip"), "1", "spell_trap", position="face_up", equipped_to="m")
    cards = {"m": at(monster(), "1"), "gift": gift}
    assert verdict_on(rule_on(cards), "m").verdict == "yes"
    assert rule_on(cards, events=[activate("m"), RESOLVE]).lp["1"] == 8500


@pytest.mark.parametrize(("tags", "zone"), [((), "spell_trap"), (("union",), "graveyard")])
def test_only_a_union_monster_needs_its_target_to_fit_still(tags, zone):
    text = "You can target 1 other Warrior monster you control; equip this card to that target."
    dragon = CardFilter(types=frozenset({"Dragon"}))
    change = lasting(Modifier(Lasting.CHANGE_TRAITS, CardFilter(ref=Ref.TARGET), traits=dragon))
    cards = {
        "pod": at(monster(text, *tags), "1"),
        "m": at(monster(name="Host"), "1"),
        "x": at(change, "1", "hand"),
    }
    events = [activate("pod", targets=["m"]), activate("x", targets=["m"]), RESOLVE]
    assert shown(rule_on(cards, events=events))["pod"].zone == zone


def test_a_banished_card_is_returned_to_the_gy_past_a_banisher():
    back = spell("Target 1 banished monster; return it to the GY.")
    cards = {"x": at(back, "1", "hand"), "m": at(monster(), "1", "banished"), "macro": MACRO}
    assert shown(rule_on(cards, events=[activate("x", targets=["m"]), RESOLVE]))["m"].zone == "graveyard"


def test_monsters_that_are_summoned_together_all_trigger():
    greeter = monster("If this card is Special Summoned: You can gain 500 LP.")
    cards = {"a": at(greeter, "1", "hand"), "b": at(greeter, "1", "hand")}
    events = [{"do": "summon", "card": it, "how": "pendulum", "together": it == "b"} for it in "ab"]
    assert rule_on(cards, events=events).now.triggers == [["a", "b"]]


def test_a_gemini_monster_is_normal_summoned_again_on_the_field():
    assert verdict_on(rule_on({"g": at(monster("Cannot attack.", "gemini"), "1")}), "g").summon == "yes"
