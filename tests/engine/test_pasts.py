"""What a card's past shows: how it came, what it has done, and what an effect did to it."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

PASS, END_TURN = {"do": "pass"}, {"do": "end_turn"}
REVIVE = spell("Target 1 monster in your GY; Special Summon it.")
SWEEP = spell("Destroy all monsters on the field.")


def summon(card, how="special", **more):
    return {"do": "summon", "card": card, "how": how, **more}


def move(card, to="graveyard"):
    return {"do": "move", "card": card, "to": to}


@pytest.mark.parametrize(
    ("zone", "events", "atk"),
    [
        ("hand", [summon("m")], 1800),
        ("hand", [summon("m", "normal")], 1000),
        ("graveyard", [activate("revive", targets=["m"]), RESOLVE], 1000),
    ],
)
def test_summoned_this_way_is_by_its_own_procedure(zone, events, atk):
    text = (
        "If you control no monsters, you can Special Summon this card (from your hand). "
        "If Summoned this way, this card gains 800 ATK."
    )
    cards = {"m": at(monster(text), "1", zone), "revive": at(REVIVE, "1", "hand")}
    entry = shown(rule_on(cards, events=events))["m"]
    assert (entry.atk, entry.certain) == (atk, True)


def test_a_later_step_finds_the_card_that_the_effect_banished():
    text = (
        "Once per turn: You can banish 1 monster from your Deck. During your next Standby Phase, "
        "add the card banished by this effect to your hand."
    )
    cards = {
        "m": at(monster(text), "1"),
        "a": at(monster(), "1", "deck"),
        "b": at(monster(), "1", "banished"),
    }
    chosen = {"do": "resolve", "choices": [{"cards": ["a"]}]}
    board = shown(rule_on(cards, events=[activate("m"), chosen, END_TURN, END_TURN]))
    assert [(board[it].zone, board[it].certain) for it in "ab"] == [("hand", True), ("banished", True)]


def test_delayed_steps_count_what_the_first_of_them_did():
    text = (
        "During the End Phase of this turn, destroy all monsters your opponent controls, and if you do, "
        "inflict 500 damage to your opponent for each monster destroyed."
    )
    cards = {"s": at(spell(text), "1", "hand"), "a": at(monster(), "2"), "b": at(monster(), "2")}
    ruling = rule_on(cards, events=[activate("s"), RESOLVE, END_TURN])
    assert (ruling.lp["2"], ruling.lp_certain) == (7000, True)


@pytest.mark.parametrize(("facts", "verdict"), [({"attacked": True}, "yes"), ({}, "no")])
def test_an_attack_that_was_called_off_is_no_battle(facts, verdict):
    text = "At the end of the Battle Phase, if this card attacked an opponent's monster: You can draw 1 card."
    cards = {"m": at(monster(text), "1", attacks_declared=1, **facts)}
    assert verdict_on(rule_on(cards, phase="battle", step="end"), "m").verdict == verdict


def test_a_battle_among_the_events_is_on_record():
    text = "If this card battled a monster this turn: You can draw 1 card."
    cards = {"m": at(monster(text, atk=2000), "1"), "foe": at(monster(), "2")}
    events = [{"do": "attack", "attacker": "m", "target": "foe"}, {"do": "phase", "phase": "main2"}]
    effect = verdict_on(rule_on(cards, events=events), "m", effect="1")
    assert effect.verdict == "yes"
    assert "condition_assumed" not in [reason.values.get("why") for reason in effect.assumes]


@pytest.mark.parametrize(("turns", "verdict"), [(2, "no"), (4, "yes")])
def test_a_second_standby_phase_is_counted_from_the_event(turns, verdict):
    text = (
        "During your 2nd Standby Phase after this card was destroyed: "
        "You can Special Summon this card from your GY."
    )
    cards = {"m": at(monster(text), "1"), "sweep": at(SWEEP, "1", "hand")}
    events = [activate("sweep"), RESOLVE, *[END_TURN] * (turns - 1), {**END_TURN, "phase": "standby"}]
    assert verdict_on(rule_on(cards, events=events), "m").verdict == verdict


def test_them_is_every_card_that_was_looked_at():
    text = (
        "Look at your opponent's hand, and if you do, destroy the monsters among them with 1500 or more ATK."
    )
    cards = {
        "t": at(trap(text), "1", "spell_trap"),
        "big": at(monster(atk=2000), "2", "hand"),
        "small": at(monster(), "2", "hand"),
    }
    board = shown(rule_on(cards, events=[activate("t"), RESOLVE]))
    assert [(board[it].zone, board[it].certain) for it in ("big", "small")] == [
        ("graveyard", True),
        ("hand", True),
    ]


def test_a_summon_by_an_effect_has_no_materials_to_count():
    text = (
        "1 Tuner + 1 non-Tuner\n"
        "This card gains ATK equal to the total original ATK of the monsters used as material."
    )
    bring = spell(
        "Special Summon 1 Synchro Monster from your Extra Deck. (This is treated as a Synchro Summon.)"
    )
    cards = {"m": at(monster(text, "synchro"), "1", "extra"), "s": at(bring, "1", "hand")}
    entry = shown(rule_on(cards, events=[activate("s"), {"do": "resolve", "choices": [{"cards": ["m"]}]}]))[
        "m"
    ]
    assert (entry.atk, entry.certain) == (1000, True)


def test_a_mandatory_trigger_with_an_exception_is_sure():
    text = "If this card is destroyed, except by its own effect: Inflict 500 damage to your opponent."
    cards = {"m": at(monster(text), "1"), "sweep": at(SWEEP, "1", "hand")}
    ruling = rule_on(cards, events=[activate("sweep"), RESOLVE, END_TURN])
    assert (ruling.lp["2"], ruling.lp_certain) == (7500, True)
