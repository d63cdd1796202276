"""What follows from the board once something has resolved, and steps that find their target gone."""

import pytest

from app.effects.action import Action, Body, Modifier
from app.effects.condition import Exists
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.terms import Moment, Party, Phase, SummonMethod, Window
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from tests.support.built import TARGET, doing, having, shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, says, spell, trap, verdict_on

PASS = {"do": "pass"}
DESTROY = doing(Action(verb=Verb.DESTROY, cards=TARGET), targets=True)


def face_up(card, seat):
    return at(card, seat, "spell_trap", position="face_up")


def test_a_step_that_goes_by_a_lost_target_does_nothing():
    heal = spell("Target 1 face-up monster on the field; gain LP equal to its original ATK.")
    cards = {
        "x": at(heal, "1", "hand"),
        "m": at("Sangan", "2"),
        "moon": at("Book of Moon", "2", "spell_trap"),
    }
    ruling = rule_on(cards, events=[activate("x", targets=["m"]), activate("moon", targets=["m"]), RESOLVE])
    assert (ruling.chain[0].outcome, ruling.lp["1"]) == ("no_effect", 8000)


def test_a_monster_loses_its_own_boost_for_good_when_it_is_negated():
    cards = {
        "m": at(monster("Once per turn: You can make this card gain 500 ATK."), "1"),
        "drain": at("Skill Drain", "2", "spell_trap"),
        "mst": at("Mystical Space Typhoon", "1", "hand"),
    }
    plays = (activate("m"), activate("drain"), activate("mst", targets=["drain"]))
    events = [event for play in plays for event in (play, RESOLVE)]
    assert [shown(rule_on(cards, events=events[:end]))["m"].atk for end in (2, 6)] == [1500, 1000]


def test_a_restriction_that_follows_a_summon_outlasts_the_monster():
    came = Exists(CardFilter(ref=Ref.THIS, summoned=frozenset({SummonMethod.SPECIAL})))
    deeds = (Deed(Verb.SPECIAL_SUMMON),)
    lock = Modifier(Lasting.CANNOT, party=Party.YOU, deeds=deeds, conditions=(came,), duration=Duration.TURN)
    cards = {
        "m": at(having(lock), "1", "hand"),
        "x": at(DESTROY, "1", "hand"),
        "r": at("Monster Reborn", "1", "hand"),
    }
    summon = {"do": "summon", "card": "m", "how": "special", "by_effect": True}
    ruling = rule_on(cards, events=[summon, activate("x", targets=["m"]), RESOLVE, PASS])
    assert verdict_on(ruling, "r").verdict == "no"
    assert verdict_on(rule_on({**cards, "m": at(having(lock), "1", "graveyard")}), "r").verdict == "yes"


def test_a_newcomer_that_breaks_a_limit_on_types_goes_to_the_gy():
    limit = trap("Each player can only control 1 monster of each Type.", "continuous")
    cards = {"limit": face_up(limit, "2"), "a": at(monster(), "1")}
    body = Body(type="Warrior", attribute="EARTH", level=4, atk=0, defense=0)
    cards["b"] = at(
        doing(Action(verb=Verb.SPECIAL_SUMMON, cards=Selection(THIS_CARD), body=body)), "1", "hand"
    )
    board = shown(rule_on(cards, events=[activate("b"), RESOLVE]))
    assert (board["a"].zone, board["b"].zone) == ("monster", "graveyard")


def test_a_trap_monster_is_among_the_traps_on_the_field():
    text = (
        "Special Summon this card as a Normal Monster (Rock/EARTH/Level 4/ATK 0/DEF 0) "
        "(this card is also still a Trap)."
    )
    cards = {"s": at(trap(text, "continuous"), "2"), "mst": at("Mystical Space Typhoon", "1", "hand")}
    assert verdict_on(rule_on(cards), "mst", effect="1").targets == ["s"]


def test_a_question_mark_is_no_atk_to_choose_by():
    fetch = spell("Target 1 monster with 1500 or less ATK in your GY; add it to your hand.")
    cards = {"x": at(fetch, "1", "hand"), "m": at(monster(atk=None), "1", "graveyard")}
    assert says(rule_on(cards), "x") == ("no", "act.target")


@pytest.mark.parametrize(("choice", "zones"), [
    ({"cards": ["guard"]}, ("monster", "banished")), ({"declines": True}, ("graveyard", "monster")),
])  # fmt: skip
def test_a_decision_says_whether_a_substitute_is_used(choice, zones):
    banish_itself = (Action(verb=Verb.BANISH, cards=Selection(cards=THIS_CARD)),)
    others = CardFilter(party=Party.YOU, other=True)
    guard = having(Modifier(Lasting.EFFECT_SUBSTITUTE, others, steps=banish_itself, optional=True))
    cards = {"x": at(DESTROY, "1", "hand"), "guard": at(guard, "2"), "m": at("Sangan", "2")}
    ruling = rule_on(cards, events=[activate("x", targets=["m"]), {**RESOLVE, "choices": [choice]}])
    found = [shown(ruling)[each] for each in ("m", "guard")]
    assert [(it.zone, it.certain) for it in found] == [(zone, True) for zone in zones]
    assert ruling.illegal == []


def test_negating_and_banishing_needs_banishing_to_be_allowed():
    counter = trap("When a Spell Card is activated: Negate the activation, and if you do, banish that card.")
    wall = having(Modifier(Lasting.CANNOT, deeds=(Deed(Verb.BANISH, CardFilter()),)))
    cards = {"x": at("Dark Hole", "1", "hand"), "w": at(wall, "1"), "t": at(counter, "2", "spell_trap")}
    assert says(rule_on(cards, events=[activate("x")]), "t") == ("no", "act.prohibited")


def test_a_face_down_monster_is_not_sent_as_one_of_a_type():
    cards = {
        "send": at(spell("Send 1 Warrior monster you control to the GY; draw 1 card."), "1", "hand"),
        "tribute": at(spell("Tribute 1 Warrior monster; draw 1 card.", name="Offering"), "1", "hand"),
        "m": at(monster(), "1", position="set"),
    }
    assert [verdict_on(rule_on(cards), each).verdict for each in ("send", "tribute")] == ["no", "yes"]


def test_a_monster_that_changes_sides_with_no_zone_goes_to_the_gy():
    take = doing(Action(verb=Verb.TAKE_CONTROL, cards=TARGET), targets=True)
    cards = {f"m{index}": at(monster(), "1") for index in range(4)}
    cards |= {"x": at(take, "1", "hand"), "t": at("Sangan", "2"), "g": at(monster(), "1", "graveyard")}
    cards["call"] = at("Call of the Haunted", "1", "spell_trap")
    events = [activate("x", targets=["t"]), activate("call", targets=["g"]), RESOLVE]
    assert shown(rule_on(cards, events=events))["t"].zone == "graveyard"


def test_a_material_is_no_monster_to_a_card_that_banishes_monsters():
    xyz = monster("You can detach 1 material from this card; gain 500 LP.", "xyz", level=None, rank=4)
    cards = {"x": at(xyz, "1"), "m": at("Sangan", "1", "none", attached_to="x")}
    cards["fissure"] = face_up("Dimensional Fissure", "2")
    assert shown(rule_on(cards, events=[activate("x"), RESOLVE]))["m"].zone == "graveyard"


def test_an_equip_spell_whose_effect_is_negated_stays_equipped():
    cards = {
        "m": at(monster(), "1"),
        "x": at(spell("The equipped monster gains 500 ATK.", "equip"), "1", "hand"),
        "order": face_up(trap("Negate all Spell effects on the field.", "continuous"), "2"),
    }
    board = shown(rule_on(cards, events=[activate("x", targets=["m"]), RESOLVE]))
    assert (board["x"].zone, board["m"].atk) == ("spell_trap", 1000)


@pytest.mark.parametrize(("turned", "zone"), [(False, "graveyard"), (True, "monster")])
def test_turning_face_down_escapes_a_delayed_destruction(turned, zone):
    doom = Action(verb=Verb.DESTROY, cards=TARGET, delayed=True, delayed_until=Moment(phase=Phase.END))
    cards = {"x": at(doing(doom, targets=True), "1", "hand"), "m": at(monster(), "1")}
    cards["moon"] = at("Book of Moon", "1", "hand")
    moon = [activate("moon", targets=["m"]), RESOLVE] if turned else []
    events = [activate("x", targets=["m"]), RESOLVE, *moon, {"do": "end_turn"}]
    assert shown(rule_on(cards, events=events))["m"].zone == zone


def test_what_a_monster_does_after_a_battle_with_no_activation_is_done():
    turn = Action(verb=Verb.CHANGE_POSITION, cards=Selection(THIS_CARD), delayed=True, delayed_to=Window.END)
    battles = Trigger(happening=Happening.BATTLES, subject=THIS_CARD)
    cards = {"m": at(having(Modifier(Lasting.RECURRING, triggers=(battles,), steps=(turn,))), "1")}
    ruling = rule_on(cards, ("m", None), events=[{"do": "pass", "at": "end_of_damage_step"}])
    assert shown(ruling)["m"].position == "defense"


@pytest.mark.parametrize(("optional", "lp_certain"), [(False, True), (True, False)])
def test_a_waived_cost_is_not_paid(optional, lp_certain):
    waiver = Modifier(Lasting.COST_SUBSTITUTE, party=Party.YOU, deeds=(Deed(Verb.PAY_LP),), optional=optional)
    cards = {"w": at(having(waiver), "1"), "x": at(spell("Pay 500 LP; draw 1 card."), "1", "hand")}
    ruling = rule_on(cards, events=[activate("x")])
    assert (ruling.lp["1"], ruling.lp_certain) == (8000, lp_certain)


def test_an_equip_card_that_is_negated_gives_its_monster_back():
    order = at(trap("Negate all Spell effects on the field.", "continuous"), "2", "spell_trap")
    cards = {"x": at("Snatch Steal", "1", "hand"), "m": at(monster(), "2"), "order": order}
    events = [activate("x", targets=["m"]), RESOLVE, activate("order"), RESOLVE]
    assert [shown(rule_on(cards, events=events[:end]))["m"].seat for end in (2, 4)] == ["1", "2"]


def test_the_second_of_a_kind_that_you_can_control_only_one_of_is_destroyed():
    lone = monster('You can only control 1 "Test Monster".')
    take = doing(Action(verb=Verb.TAKE_CONTROL, cards=TARGET), targets=True)
    cards = {"x": at(take, "1", "hand"), "own": at(lone, "1"), "taken": at(lone, "2")}
    board = shown(rule_on(cards, events=[activate("x", targets=["taken"]), RESOLVE]))
    assert (board["own"].zone, board["taken"].zone) == ("monster", "graveyard")


def test_a_negated_monster_loses_its_spell_counters():
    cards = {
        "m": at(monster("Cannot attack."), "1", counters={"spell": 2}),
        "d": at("Skill Drain", "2", "spell_trap"),
    }
    assert shown(rule_on(cards, events=[activate("d"), RESOLVE]))["m"].counters == {"spell": 0}


@pytest.mark.parametrize(("used", "verdict"), [(True, "yes"), (False, "no")])
def test_a_card_that_came_among_the_events_has_no_unlisted_past(used, verdict):
    cards = {"star": at("Stardust Dragon", "2"), "hole": at("Dark Hole", "1", "hand")}
    answer = [activate("star", effect="1")] if used else []
    events = [activate("hole"), *answer, RESOLVE, {"do": "phase", "phase": "end"}]
    assert verdict_on(rule_on(cards, events=events), "star").verdict == verdict
