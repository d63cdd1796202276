"""Turns, decisions and the one pipeline, on cards whose effects are built by hand."""

import pytest
from msgspec.structs import replace

from app.effects.action import Action, Body, Modifier
from app.effects.condition import Happened
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Likeness, Measure, Ref, Selection, Trait
from app.effects.terms import Moment, Party, Phase, Window
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.engine.judge import judge
from app.engine.situation import Correction
from tests.support.built import MONSTERS, TARGET, doing, having, lasting, shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, says, situation, verdict_on

END_TURN = {"do": "end_turn"}
END_PHASE = Moment(phase=Phase.END)
BURN = doing(Action(verb=Verb.DAMAGE, party=Party.OPPONENT, amount=Amount(value=800)))


def play(card, others, *then, **fields):
    event = activate("x", **fields.pop("with_", {}))
    return rule_on({"x": at(card, "1", "hand"), **others}, events=[event, RESOLVE, *then], **fields)


def attack(attacker, target=None):
    return {"do": "attack", "attacker": attacker, "target": target}


@pytest.mark.parametrize(
    ("modifier", "lp"),
    [
        (Modifier(Lasting.NO_EFFECT_DAMAGE, party=Party.YOU), (8000, 700)),
        (Modifier(Lasting.EFFECT_DAMAGE_INSTEAD, party=Party.YOU), (7200, 700)),
        (Modifier(Lasting.EFFECT_DAMAGE_HEALS, party=Party.YOU), (8000, 1500)),
        (Modifier(Lasting.SCALE_EFFECT_DAMAGE, party=Party.YOU, amount=Amount(divisor=2)), (8000, 300)),
    ],
)
def test_effect_damage_is_replaced_before_it_is_dealt(modifier, lp):
    ruling = play(BURN, {"w": at(having(modifier), "2")}, lp={"2": 700})
    assert (tuple(ruling.lp.values()), ruling.winner, ruling.lp_certain) == (lp, None, True)


def test_damage_that_may_be_changed_names_no_winner():
    ruling = play(
        BURN, {"w": at(having(Modifier(Lasting.EFFECT_DAMAGE, party=Party.YOU)), "2")}, lp={"2": 700}
    )
    assert (ruling.winner, ruling.lp_certain) == (None, False)


@pytest.mark.parametrize("order", [1, -1])
def test_cards_destroyed_with_a_banisher_go_to_the_gy(order):
    others = [("law", at("Masked HERO Dark Law", "1")), ("sangan", at("Sangan", "2"))]
    board = shown(play("Dark Hole", dict(others[::order])))
    assert (board["law"].zone, board["sangan"].zone) == ("graveyard", "graveyard")


@pytest.mark.parametrize(("verb", "field", "away", "home"), [
    (Verb.TAKE_CONTROL, "seat", "1", "2"), (Verb.BANISH, "zone", "banished", "monster"),
])  # fmt: skip
def test_what_is_done_until_the_end_phase_is_undone(verb, field, away, home):
    card = doing(Action(verb=verb, cards=TARGET, undone_at=END_PHASE), targets=True)
    others = {"m": at(monster(), "2")}
    assert getattr(shown(play(card, others))["m"], field) == away
    assert getattr(shown(play(card, others, END_TURN))["m"], field) == home


def test_a_delayed_step_waits_for_its_moment():
    moment = Moment(phase=Phase.STANDBY, turn=Party.YOU, nth=1)
    card = doing(Action(verb=Verb.DESTROY, cards=TARGET, delayed=True, delayed_until=moment), targets=True)
    zones = [
        shown(play(card, {"m": at(monster(), "2")}, *[END_TURN] * turns))["m"].zone for turns in range(3)
    ]
    assert zones == ["monster", "monster", "graveyard"]


@pytest.mark.parametrize(
    ("duration", "moment", "atk"),
    [
        (Duration.TURN, None, [1500, 1000, 1000]),
        (Duration.UNTIL, Moment(next_turn=True), [1500, 1500, 1000]),
        (Duration.LATER, Moment(turn=Party.OPPONENT, nth=1), [1000, 1500, 1000]),
    ],
)
def test_durations_end(duration, moment, atk):
    gain = Modifier(Lasting.GAIN, TARGET.cards, stats=frozenset({Measure.ATK}), amount=Amount(value=500))
    card = lasting(replace(gain, duration=duration, moment=moment))
    assert [shown(play(card, {"m": at(monster(), "1")}, *[END_TURN] * n))["m"].atk for n in range(3)] == atk


@pytest.mark.parametrize(("attacks", "zone"), [(2, "monster"), (3, "graveyard")])
def test_a_protection_has_a_count(attacks, zone):
    wall = at(having(Modifier(Lasting.BATTLE_INDESTRUCTIBLE, THIS_CARD, times=2)), "2", position="defense")
    cards = {"w": wall, **{f"a{n}": at(monster(atk=2000), "1") for n in range(attacks)}}
    events = [*(attack(f"a{n}", "w") for n in range(attacks)), {"do": "phase", "phase": "main2"}]
    assert shown(rule_on(cards, events=events))["w"].zone == zone


def test_an_open_choice_doubts_only_its_options():
    cards = {"a": at("Battle Ox", "2"), "b": at("Battle Ox", "2"), "c": at("Gemini Elf", "2")}
    ruling = play("Smashing Ground", cards)
    assert [shown(ruling)[each].certain for each in "abc"] == [False, False, True]
    assert ([each.options for each in ruling.open], ruling.lp_certain) == ([["a", "b"]], True)


@pytest.mark.parametrize(("chosen", "illegal"), [("a", []), ("b", [1])])
def test_a_decision_is_judged(chosen, illegal):
    cards = {
        "x": at("Reinforcement of the Army", "1", "hand"),
        "a": at(monster(), "1", "deck"),
        "b": at(monster(level=7), "1", "deck"),
    }
    ruling = rule_on(cards, events=[activate("x"), {"do": "resolve", "choices": [{"cards": [chosen]}]}])
    assert [each.event for each in ruling.illegal] == illegal


def test_an_open_chain_says_what_it_would_draw():
    changes = rule_on({"x": at("Pot of Greed", "1", "hand")}, events=[activate("x")]).changes
    drawn = [(it.seat, it.amount, it.ahead, it.certain) for it in changes if it.what is Happening.DRAWN]
    assert drawn == [("1", 2, True, True)]


def test_a_negated_negator_negates_nothing():
    spells = Modifier(Lasting.NEGATED, CardFilter(other=True))
    cards = {
        "m": at(having(spells), "1"),
        "drain": at("Skill Drain", "1", "spell_trap", position="face_up", arrival=1),
        "n": at(monster("Gains 100 ATK."), "2"),
    }
    assert shown(rule_on(cards))["drain"].certain is False  # which of the two came first is not given
    cards["m"]["arrival"] = 2
    assert [shown(rule_on(cards))[each].negated for each in ("m", "drain")] == [True, False]


@pytest.mark.parametrize(("count", "verdict"), [(4, "no"), (5, "yes")])
def test_summons_are_counted(count, verdict):
    card = doing(
        *BURN.reading.effects[0].actions, conditions=(Happened(Happening.SUMMONED, party=Party.YOU, least=5),)
    )
    found = verdict_on(rule_on({"x": at(card, "1", "hand")}, summons_this_turn={"1": count}), "x")
    assert (found.verdict, found.effects[0].assumes) == (verdict, [])


def test_each_time_steps_are_done_without_a_chain():
    summoned = Trigger(happening=Happening.SUMMONED, party=Party.OPPONENT)
    watcher = having(Modifier(Lasting.RECURRING, triggers=(summoned,), steps=BURN.reading.effects[0].actions))
    cards = {"w": at(watcher, "2"), "m": at(monster(), "1", "hand")}
    assert rule_on(cards, events=[{"do": "summon", "card": "m", "how": "normal"}]).lp["1"] == 7200


def test_a_trap_monster_has_its_body():
    body = Body(type="Reptile", attribute="EARTH", level=4, atk=1600, defense=1800, still_a_trap=True)
    card = doing(Action(verb=Verb.SPECIAL_SUMMON, cards=Selection(cards=THIS_CARD), body=body))
    entry = shown(play(card, {}))["x"]
    assert (entry.zone, entry.atk, entry.type, entry.level) == ("monster", 1600, "Reptile", 4)


def test_a_name_and_effects_can_be_copied():
    same = CardFilter(likenesses=(Likeness(Trait.NAME, TARGET.cards),))
    mine = replace(MONSTERS, party=Party.YOU)
    copying = (Modifier(Lasting.CHANGE_TRAITS, mine, traits=same), Modifier(Lasting.COPIES_EFFECTS, mine))
    card = doing(
        Action(verb=Verb.APPLY, cards=Selection(cards=mine, every=True), modifiers=copying), targets=True
    )
    cards = {"m": at(monster(), "1"), "model": at("Cannon Soldier", "2")}
    ruling = play(card, cards, {"do": "pass"}, with_={"targets": ["model"]})
    assert (shown(ruling)["m"].name, says(ruling, "m", effect="C1")[0]) == ("Cannon Soldier", "yes")


def test_listed_materials_follow_their_monster():
    cards = {"u": at("Number 39: Utopia", "2"), "m": at(monster(), "2", "none", attached_to="u")}
    assert shown(rule_on(cards))["u"].materials == 1
    assert shown(play("Dark Hole", cards))["m"].zone == "graveyard"


def test_a_correction_overrules_the_trigger_too():
    cards = {"a": at(monster(), "1"), "x": at("Magic Cylinder", "2", "spell_trap")}
    given = situation(cards, ("a", None))
    key, windows = given.cards[1].known.card.key, frozenset({Window.START})
    note = Correction(card_key=key, effect="1", windows=windows, allowed=True, note_id="n", title="t")
    found = verdict_on(judge(replace(given, corrections=(note,))), "x", Window.START)
    assert (found.verdict, found.reasons[0].rule) == ("yes", "note.correction")
    assert all(reason.values.get("overruled") for reason in found.reasons if reason.rule == "ds.closed")


def test_only_the_cards_asked_about_get_verdicts():
    given = situation({"a": at(monster(), "1"), "x": at("Mirror Force", "2", "spell_trap")}, ("a", None))
    whole, part = judge(given), judge(given, only={"x"})
    assert (part.now.cards, part.board, part.battle) == (whole.now.cards[1:], whole.board[1:], whole.battle)


@pytest.mark.parametrize(("moment", "then"), [
    ("Battle Phase", {"do": "phase", "phase": "main2"}), ("Damage Step", {"do": "phase", "phase": "battle"}),
])  # fmt: skip
def test_a_monster_that_attacked_is_turned_at_its_moment(moment, then):
    goblin = monster(f"If this card attacks, it is changed to Defense Position at the end of the {moment}.")
    board = shown(rule_on({"a": at(goblin, "1"), "idle": at(goblin, "1")}, events=[attack("a"), then]))
    assert [(it.position, it.certain) for it in board.values()] == [("defense", True), ("attack", True)]


def test_for_each_counts_all_the_cards_that_came_at_once():
    burn = Action(Verb.DAMAGE, party=Party.OPPONENT, amount=Amount(200, Measure.COUNT, CardFilter(Ref.EVENT)))
    sting = having(Modifier(Lasting.RECURRING, triggers=(Trigger(Happening.DRAWN),), steps=(burn,)))
    ruling = play(doing(Action(verb=Verb.DRAW, amount=Amount(2))), {"m": at(sting, "2")})
    assert (ruling.lp["1"], ruling.lp_certain) == (7600, True)


@pytest.mark.parametrize(("held", "end"), [(0, 2), (2, 3)])
def test_counters_are_placed_up_to_the_most_that_a_card_holds(held, end):
    place = Action(Verb.ADD_COUNTER, TARGET, amount=Amount(2, counter="spell"), at_most=Amount(3))
    ruling = play(doing(place, targets=True), {"m": at(monster(), "1", counters={"spell": held})})
    assert shown(ruling)["m"].counters == {"spell": end}


def test_a_step_for_later_remembers_the_cards_that_it_may_be_about():
    boost = Modifier(Lasting.GAIN, MONSTERS, stats=frozenset({Measure.ATK}), amount=Amount(500))
    later = Action(Verb.DESTROY, Selection(CardFilter(ref=Ref.PREVIOUS)), delayed_until=END_PHASE)
    card = doing(Action(Verb.APPLY, modifiers=(boost,)), later)
    entry = shown(play(card, {"m": at(monster(), "1")}, END_TURN, board="partial"))["m"]
    assert (entry.zone, entry.certain) != ("monster", True)


def test_what_follows_each_activation_is_done_once_the_chain_has_resolved():
    place = Action(Verb.ADD_COUNTER, Selection(THIS_CARD), amount=Amount(counter="spell"))
    library = having(
        Modifier(Lasting.RECURRING, triggers=(Trigger(Happening.LINK_RESOLVED),), steps=(place,))
    )
    entry = shown(play(BURN, {"m": at(library, "1", counters={"spell": 0})}))["m"]
    assert (entry.counters, entry.certain) == ({"spell": 1}, True)
