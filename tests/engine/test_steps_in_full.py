"""Steps are done with all that their text says: who wins, how many, what it costs and when the turn ends."""

import pytest

from app.effects.action import Modifier
from app.effects.condition import Unseen
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.terms import Phase, SummonMethod
from app.effects.verb import Verb
from tests.support.built import MONSTERS, having, shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, rules_in, spell, trap, verdict_on

PLAIN = monster()
END_TURN = {"do": "end_turn"}


def cast(text, *then, activation=None, **others):
    cards = {"x": at(spell(text), "1", "hand"), **others}
    return rule_on(cards, events=[activate("x", **activation or {}), RESOLVE, *then])


def refused(ruling):
    return [each.event for each in ruling.illegal]


def test_the_duel_is_won_by_the_player_named():
    assert cast("Your opponent wins the Duel.").winner == "2"


def test_that_many_is_what_was_counted():
    text = "Count the number of monsters you control, then draw that many cards."
    ruling = cast(text, a=at(PLAIN, "1"), b=at(PLAIN, "1"))
    assert [it.amount for it in ruling.changes if it.what == "drawn"] == [2]


@pytest.mark.parametrize(("level", "illegal"), [("3", []), ("6", [0])])
def test_a_declared_number_is_within_its_range(level, illegal):
    text = "Declare a Level from 1 to 5; draw 1 card."
    assert refused(cast(text, activation={"declares": level})) == illegal


@pytest.mark.parametrize(("paid", "illegal"), [(500, []), (600, [0])])
def test_no_more_is_paid_than_the_text_allows(paid, illegal):
    cost = [{"do": "lp", "team": "1", "change": -paid}]
    text = "Pay LP in multiples of 100 (max. 500); draw 1 card."
    assert refused(cast(text, activation={"cost": cost})) == illegal


def test_a_normal_summon_by_an_effect_takes_its_tribute():
    text = "Immediately after this effect resolves, Normal Summon 1 monster."
    board = shown(cast(text, big=at(monster(level=6), "1", "hand"), small=at(PLAIN, "1")))
    assert [(board[it].zone, board[it].certain) for it in ("big", "small")] == [
        ("monster", True),
        ("graveyard", True),
    ]


def test_an_effect_that_ends_the_turn_moves_time_on():
    held = at(spell("Draw 1 card."), "1", "hand")
    watcher = at(monster("During the End Phase: You can draw 1 card."), "1")
    ruling = cast("It becomes the End Phase of this turn.", held=held, watcher=watcher)
    assert [verdict_on(ruling, it).verdict for it in ("held", "watcher")] == ["no", "yes"]
    after = cast("It becomes the End Phase of this turn.", END_TURN, held={**held, "seat": "2"})
    assert verdict_on(after, "held").verdict == "yes"


def test_a_turn_that_is_ended_during_an_attack_has_no_main_phase_2():
    cards = {
        "x": at(trap("It becomes the End Phase of this turn."), "2", "spell_trap"),
        "m": at(PLAIN, "1"),
        "held": at(spell("Draw 1 card."), "2", "hand"),
    }
    ruling = rule_on(cards, ("m", None), events=[activate("x"), RESOLVE, END_TURN])
    assert (ruling.lp["2"], verdict_on(ruling, "held").verdict) == (8000, "yes")


def test_the_toll_for_an_attack_is_paid_as_a_cost_is():
    hungry = monster("This card cannot declare an attack unless you Tribute 1 monster.")
    attack = {"do": "attack", "attacker": "m", "target": None}
    assert refused(rule_on({"m": at(hungry, "1")}, events=[attack])) == [0]
    fed = shown(rule_on({"m": at(hungry, "1"), "food": at(PLAIN, "1")}, events=[attack]))["food"]
    assert (fed.zone, fed.certain) == ("graveyard", True)


def test_two_tolls_must_both_be_paid():
    toll = at(spell("Each player must pay 500 LP to declare an attack.", "continuous"), "2", "spell_trap")
    cards = {"m": at(PLAIN, "1"), **{it: {**toll, "position": "face_up"} for it in "ab"}}
    assert refused(rule_on(cards, ("m", None), lp={"1": 700, "2": 8000})) == [None]


def test_a_summon_from_the_hand_pays_its_toll():
    text = "Each player must pay 500 LP per card to Normal Summon, Special Summon, Set or activate cards"
    toll = spell(f"{text} from his/her respective hand.", "continuous")
    cards = {"t": at(toll, "2", "spell_trap", position="face_up"), "m": at(PLAIN, "1", "hand")}
    ruling = rule_on(cards, events=[{"do": "summon", "card": "m", "how": "normal"}])
    assert (ruling.lp["1"], ruling.lp_certain, ruling.doubtful) == (7500, True, [])
    assert verdict_on(rule_on(cards, lp={"1": 400, "2": 8000}), "m").summon == "no"


def test_a_draw_that_may_be_skipped_is_in_doubt():
    skip = Modifier(Lasting.SKIP, phases=frozenset({Phase.DRAW}), conditions=(Unseen(),))
    ruling = rule_on({"m": at(having(skip), "1")}, events=[END_TURN])
    assert [it.certain for it in ruling.changes if it.what == "drawn"] == [False]


def test_a_tribute_that_may_be_barred_is_a_stated_assumption():
    deeds = (Deed(Verb.NORMAL_SUMMON, methods=frozenset({SummonMethod.TRIBUTE})),)
    ban = Modifier(Lasting.CANNOT_BE_MATERIAL, MONSTERS, deeds=deeds, conditions=(Unseen(),))
    ruling = rule_on({"m": at(having(ban), "1"), "big": at(monster(level=6), "1", "hand")})
    assert "act.prohibited" in rules_in(verdict_on(ruling, "big").summon_reasons)
