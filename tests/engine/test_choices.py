"""What a situation can say that was chosen, or fell by chance."""

import pytest
from msgspec.structs import replace

from app.contract.errors import BadInput
from app.effects.action import Action, Modifier
from app.effects.condition import Compare, Exists
from app.effects.effect import Option
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import (
    THIS_CARD,
    Amount,
    CardFilter,
    Mark,
    Measure,
    Ref,
    Relation,
    Selection,
    Trait,
)
from app.effects.terms import Party, Phase, Position, Zone
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.engine.judge import judge
from app.wording.story import story_of
from tests.support.built import MONSTERS, TARGET, doing, having, shown
from tests.support.duel import RESOLVE, activate, at, monster, says, situation, spell, trap, verdict_on

BURN = Action(verb=Verb.DAMAGE, party=Party.OPPONENT, amount=Amount(value=500))
NO_TRIBUTES = having(Modifier(Lasting.CANNOT, deeds=(Deed(Verb.TRIBUTE),)))
IN_HAND = Selection(cards=CardFilter(party=Party.YOU, zones=frozenset({Zone.HAND})))
REVIVE = Action(
    verb=Verb.SPECIAL_SUMMON, cards=Selection(cards=CardFilter(zones=frozenset({Zone.GRAVEYARD})))
)


def told(cards, *events, **fields):
    """Every event has to have its line in the story, too."""
    given = situation(cards, events=list(events), **fields)
    ruling = judge(given)
    assert all(line.text for line in story_of(given, ruling, {card: card for card in cards}))
    return ruling


def play(card, *choices, **others):
    cards = {"x": at(card, "1", "hand"), **others}
    return told(cards, activate("x"), {**RESOLVE, "choices": list(choices)})


def illegal(ruling):
    return [(each.event, each.reasons[0].rule) for each in ruling.illegal]


@pytest.mark.parametrize(("measure", "coin", "lp"), [
    (Measure.HEADS, "heads", 7500), (Measure.HEADS, "tails", 8000), (Measure.RIGHT_CALLS, "right", 7500),
])  # fmt: skip
def test_a_coin_decides(measure, coin, lp):
    lucky = Compare(Amount(measure=measure), Relation.AT_LEAST, Amount())
    card = doing(Action(verb=Verb.TOSS_COIN), replace(BURN, conditions=(lucky,)))
    ruling = play(card, {"coins": [coin]})
    assert (ruling.lp["2"], ruling.lp_certain, play(card).lp_certain) == (lp, True, False)


def test_a_die_gives_its_number_and_a_second_die_is_refused():
    card = doing(Action(verb=Verb.ROLL_DIE), replace(BURN, amount=Amount(100, Measure.DIE_RESULT)))
    assert play(card, {"dice": [4]}).lp["2"] == 7600
    assert illegal(play(card, {"dice": [4, 2]})) == [(1, "resolve.decision")]


def test_a_die_has_six_sides():
    with pytest.raises(BadInput, match=r"dice\[0\]"):
        play(doing(BURN), {"dice": [7]})


def test_a_position_is_chosen_unless_the_text_names_one():
    choice, buried = {"cards": ["m"], "position": "defense"}, at(monster(), "1", "graveyard")
    assert shown(play(doing(REVIVE), choice, m=buried))["m"].position == "defense"
    fixed = play(doing(replace(REVIVE, position=Position.ATTACK)), choice, m=buried)
    assert (shown(fixed)["m"].position, illegal(fixed)) == ("attack", [(1, "resolve.decision")])


def test_a_type_is_declared_on_resolution():
    sweep = Action(verb=Verb.DESTROY, cards=Selection(cards=replace(MONSTERS, ref=Ref.DECLARED), every=True))
    card = doing(Action(verb=Verb.DECLARE, declares=frozenset({Trait.TYPE})), sweep)
    others = {"dragon": at(monster(monster_type="Dragon"), "2"), "warrior": at(monster(), "2")}
    board = shown(play(card, {"declares": "dragon"}, **others))
    assert [(board[it].zone, board[it].certain) for it in others] == [("graveyard", True), ("monster", True)]
    assert illegal(play(card, {"declares": "DARK"}, **others)) == [(1, "resolve.decision")]


@pytest.mark.parametrize(("answer", "zones"), [
    ({"cards": ["b"]}, ["monster", "hand", "graveyard"]), ({"declines": True}, ["graveyard", "hand", "hand"]),
])  # fmt: skip
def test_a_replacement_is_used_or_declined(answer, zones):
    price = (Action(verb=Verb.DISCARD, cards=IN_HAND),)
    saver = having(Modifier(Lasting.EFFECT_SUBSTITUTE, THIS_CARD, steps=price, optional=True))
    cards = {"m": at(saver, "2"), "a": at(monster(), "2", "hand"), "b": at(monster(), "2", "hand")}
    killer = at(doing(Action(verb=Verb.DESTROY, cards=TARGET), targets=True), "1", "hand")
    board = shown(
        told({**cards, "x": killer}, {"do": "choose", "card": "m", **answer}, activate("x"), RESOLVE)
    )
    assert [(board[it].zone, board[it].certain) for it in cards] == [(zone, True) for zone in zones]


@pytest.mark.parametrize(
    ("answer", "end"), [({}, ("monster", 7500)), ({"declines": True}, ("graveyard", 8000))]
)
def test_a_maintenance_cost_is_paid_or_declined(answer, end):
    ways = (
        Action(verb=Verb.PAY_LP, amount=Amount(500)),
        Action(verb=Verb.DESTROY, cards=Selection(THIS_CARD)),
    )
    due = Trigger(Happening.TIME, timing=Timing(phases=frozenset({Phase.END})))
    upkeep = Modifier(
        Lasting.RECURRING, triggers=(due,), steps=(Action(verb=Verb.EITHER, alternatives=ways),)
    )
    ruling = told({"m": at(having(upkeep), "1")}, {"do": "choose", "card": "m", **answer}, {"do": "end_turn"})
    assert (shown(ruling)["m"].zone, ruling.lp["1"], ruling.lp_certain) == (*end, True)


def test_a_card_that_asks_nothing_takes_no_choice():
    assert illegal(told({"m": at(monster(), "1")}, {"do": "choose", "card": "m"})) == [
        (0, "resolve.decision")
    ]


def test_the_end_step_follows_a_battle():
    cards = {"m": at(monster("At the end of the Battle Phase: You can draw 1 card."), "1")}
    attack = {"do": "attack", "attacker": "m"}
    assert says(told(cards, attack, {"do": "phase", "phase": "battle"}), "m")[0] == "no"
    assert says(told(cards, attack, {"do": "phase", "phase": "battle", "step": "end"}), "m")[0] == "yes"


def test_the_next_turn_can_stop_in_its_standby_phase():
    cards = {"m": at(monster("During your Standby Phase: You can draw 1 card."), "2")}
    ruling = told(cards, {"do": "end_turn", "phase": "standby"})
    assert (ruling.phase, says(ruling, "m")[0]) == ("standby", "yes")


@pytest.mark.parametrize(("card", "others", "fields", "rule"), [
    (trap("Draw 1 card."), {}, {"phase": "end"}, "act.open-state"),
    (trap("Draw 1 card."), {}, {"turn_player": "2"}, "act.open-state"),
    (monster(), {}, {}, "act.location"),
    (spell("Draw 1 card."), {f"s{n}": at(None, "1", "spell_trap") for n in range(5)}, {}, "summon.zones"),
    (spell("Draw 1 card."), {"m": at(having(Modifier(Lasting.CANNOT, deeds=(Deed(Verb.SET),))), "2")}, {},
     "act.prohibited"),
])  # fmt: skip
def test_a_set_is_judged(card, others, fields, rule):
    ruling = told({"x": at(card, "1", "hand"), **others}, {"do": "set", "card": "x"}, **fields)
    assert illegal(ruling) == [(0, rule)]


def test_a_trap_that_is_set_waits_for_the_next_turn():
    cards, event = {"x": at(trap("Draw 1 card."), "1", "hand")}, {"do": "set", "card": "x", "column": 2}
    ruling = told(cards, event)
    assert (illegal(ruling), says(ruling, "x"), ruling.board[0].column) == (
        [],
        ("no", "act.set-this-turn"),
        2,
    )
    assert says(told(cards, event, {"do": "end_turn"}), "x")[0] == "yes"


@pytest.mark.parametrize(
    ("change", "objections"), [(-3, []), (-1, [(0, "act.cost")]), (-5, [(0, "act.cost")])]
)
def test_counters_pay_a_cost(change, objections):
    cost = Action(Verb.REMOVE_COUNTER, Selection(MONSTERS), amount=Amount(2, counter="spell"), or_more=True)
    card = doing(replace(BURN, amount=Amount(100, Measure.COUNTERS_REMOVED)), costs=(cost,))
    cards = {"x": at(card, "1", "hand"), "m": at(monster(), "1", counters={"spell": 4})}
    paid = {"do": "counters", "card": "m", "counter": "Spell Counter", "change": change}
    ruling = told(cards, activate("x", cost=[paid]), RESOLVE)
    assert (illegal(ruling), ruling.lp["2"]) == (objections, 8000 + 100 * change)
    assert shown(ruling)["m"].counters == {"spell": max(0, 4 + change)}


def test_the_cards_that_can_pay_and_each_bullets_targets_are_offered():
    bullets = (
        Option(actions=(BURN,)),
        Option(targets=(Selection(MONSTERS),), actions=(Action(Verb.DESTROY, TARGET),)),
    )
    card = doing(costs=(Action(Verb.DISCARD, IN_HAND),), options=bullets)
    cards = {"x": at(card, "1", "hand"), "h": at(monster(), "1", "hand"), "m": at(monster(), "2")}
    effect = verdict_on(told(cards), "x", effect="1")
    assert ([(it.cards, it.to) for it in effect.costs], effect.bullet_targets) == (
        [(["h"], "graveyard")],
        {2: ["m"]},
    )


def test_an_open_decision_says_where_its_cards_come_from():
    buried = {name: at(monster(), "1", "graveyard") for name in "ab"}
    assert play(doing(REVIVE), **buried).open[0].zones == ["graveyard"]


def test_a_material_names_its_monster():
    cards = {"xyz": at(monster(), "1"), "m": at(monster(), "1", "none", attached_to="xyz")}
    assert shown(told(cards))["m"].attached_to == "xyz"


@pytest.mark.parametrize(("origin", "verdict"), [("hand", "no"), ("spell_trap", "yes")])
def test_an_earlier_activation_may_say_where_it_came_from(origin, verdict):
    from_hand = Exists(replace(THIS_CARD, marks=frozenset({Mark.ACTIVATED_FROM_HAND})))
    lock = Modifier(Lasting.CANNOT_ACTIVATE, party=Party.YOU, duration=Duration.DUEL)
    card = doing(Action(Verb.APPLY, modifiers=(lock,), conditions=(from_hand,)))
    cards = {"x": at(card, "1", "graveyard"), "s": at(doing(BURN), "1", "hand")}
    assert says(told(cards, earlier=[activate("x", came_from=origin)]), "s")[0] == verdict


@pytest.mark.parametrize(("declared", "verdict"), [("xyz", "no"), ("link", "yes")])
def test_a_kind_of_monster_card_can_be_declared(declared, verdict):
    such = Deed(Verb.SPECIAL_SUMMON, CardFilter(ref=Ref.DECLARED))
    barrier = doing(
        Action(Verb.APPLY, modifiers=(Modifier(Lasting.CANNOT, deeds=(such,), duration=Duration.TURN),))
    )
    goal = monster("2 Level 4 monsters", "xyz", materials="2 Level 4 monsters", level=None, rank=4)
    cards = {
        "x": at(barrier, "2", "graveyard"),
        "goal": at(goal, "1", "extra"),
        "a": at(monster(), "1"),
        "b": at(monster(), "1"),
    }
    assert verdict_on(told(cards, earlier=[activate("x", declares=declared)]), "goal").summon == verdict


@pytest.mark.parametrize(("given_up", "others", "objections"), [
    ("theirs", {}, []),
    ("ours", {}, [(1, "summon.procedure")]),
    ("theirs", {"mask": at(NO_TRIBUTES, "2")}, [(1, "act.prohibited")]),
])  # fmt: skip
def test_the_tribute_for_a_summon_by_its_own_text_is_judged(given_up, others, objections):
    giant = monster(
        "You can Special Summon this card (from your hand) to your opponent's field in Attack Position,"
        " by Tributing 1 monster they control."
    )
    cards = {"x": at(giant, "1", "hand"), "theirs": at(monster(), "2"), "ours": at(monster(), "1"), **others}
    ruling = told(
        cards,
        {"do": "move", "card": given_up, "to": "graveyard"},
        {"do": "summon", "card": "x", "how": "special"},
    )
    assert illegal(ruling) == objections
    assert objections or shown(ruling)["x"].seat == "2"


def test_that_type_is_the_one_declared_on_activation():
    text = "Activate this card by declaring 1 Type. All face-up monsters on the field become that Type."
    cards = {"x": at(trap(text, "continuous"), "1", "spell_trap"), "m": at(monster(), "2")}
    entry = shown(told(cards, activate("x", declares="Dragon"), RESOLVE))["m"]
    assert (entry.type, entry.certain) == ("Dragon", True)


def test_a_step_recalls_the_cards_of_one_before_the_last():
    card = spell(
        "Reveal 1 monster in your hand, and if you do, destroy 1 monster on the field, then banish the"
        " revealed card."
    )
    others = {"h": at(monster(), "1", "hand"), "m": at(monster(), "2")}
    board = play(card, {"cards": ["h"]}, {"cards": ["m"]}, **others).board
    assert [each.zone for each in board if each.id in ("h", "m")] == ["banished", "graveyard"]


def test_the_other_is_the_target_that_was_not_picked():
    card = spell("Target 2 monsters on the field; destroy 1 of them, and if you do, banish the other.")
    cards = {"x": at(card, "1", "hand"), "a": at(monster(), "2"), "b": at(monster(), "2")}
    board = told(cards, activate("x", targets=["a", "b"]), {**RESOLVE, "choices": [{"cards": ["b"]}]}).board
    assert [(each.zone, each.certain) for each in board if each.id in ("a", "b")] == [
        ("banished", True),
        ("graveyard", True),
    ]
