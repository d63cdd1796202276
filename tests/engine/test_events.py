"""Impossible sequences are refused by event; illegal plays get a ruling and are still applied."""

import pytest

from app.engine.situation import ImpossibleSituation
from tests.support.duel import (
    RESOLVE,
    activate,
    at,
    monster,
    rule_on,
    rules_in,
    says,
    spell,
    trap,
    verdict_on,
)

DRAW = "Draw 1 card."
BATTLE = {"a": at(monster(atk=1500), "1"), "b": at(monster(), "2"), "t": at(trap(DRAW), "2", "spell_trap")}
TWO_WAYS = monster("Once per turn: You can gain 100 LP. Once per turn: You can draw 1 card.")


@pytest.mark.parametrize(
    ("attack", "events", "index", "words"),
    [
        (None, [RESOLVE], 0, "no open chain"),
        (None, [{"do": "pass", "at": "battle_step"}], 0, "add `attack`"),
        (None, [{"do": "negate_attack"}], 0, "no attack"),
        (None, [{"do": "cancel_attack"}], 0, "no attack"),
        (None, [activate("t", effect="7")], 0, "its effects are: 1"),
        (
            None,
            [activate("t"), {"do": "resolve", "results": [{"do": "negate", "link": 2, "what": "effect"}]}],
            1,
            "from 1 to 1",
        ),
        (
            ("a", "b"),
            [{"do": "pass", "at": "after_damage_calculation"}, {"do": "pass", "at": "battle_step"}],
            1,
            "in order",
        ),
        (("a", "b"), [activate("t"), {"do": "pass", "at": "end_of_damage_step"}], 1, "still open"),
        (
            ("a", "b"),
            [{"do": "negate_attack"}, {"do": "pass", "at": "start_of_damage_step"}],
            1,
            "does not happen",
        ),
        (("a", "b"), [{"do": "redirect", "target": "t"}], 0, "Monster Zone"),
    ],
)
def test_an_impossible_sequence_names_its_event(attack, events, index, words):
    with pytest.raises(ImpossibleSituation) as refusal:
        rule_on(BATTLE, attack, events=events)
    assert refusal.value.field.startswith(f"events[{index}]")
    assert words in refusal.value.problem


def test_several_effects_that_could_be_meant_are_listed():
    with pytest.raises(ImpossibleSituation, match="one of 1, 2"):
        rule_on({"x": at(TWO_WAYS, "1")}, events=[activate("x")])


def test_the_only_effect_that_can_be_activated_is_the_one_meant():
    ruling = rule_on({"x": at(TWO_WAYS, "1", used=["1"])}, events=[activate("x")])
    assert (ruling.chain[0].effect, ruling.illegal) == ("2", [])


def test_an_illegal_activation_is_still_applied():
    ruling = rule_on(BATTLE, ("a", "b"), events=[activate("t", at="during_damage_calculation")])
    assert [(each.event, each.reasons[0].rule) for each in ruling.illegal] == [(0, "ds.closed")]
    assert [link.card for link in ruling.chain] == ["t"]


def test_a_target_that_the_text_does_not_allow_is_illegal():
    cards = {**BATTLE, "s": at(spell("Target 1 monster your opponent controls; destroy it."), "1", "hand")}
    assert not rule_on(cards, events=[activate("s", targets=["b"])]).illegal
    assert rules_in(rule_on(cards, events=[activate("s", targets=["a"])]).illegal) == {"act.target"}


def test_an_unnamed_cards_activation_is_doubtful_and_can_be_answered():
    cards = {
        "x": at(None, "1", "hand", traits={"kind": "spell"}),
        "jammer": at("Magic Jammer", "2", "spell_trap"),
    }
    ruling = rule_on(cards, board="partial", events=[activate("x")])
    assert [each.event for each in ruling.doubtful] == [0]
    assert verdict_on(ruling, "jammer").verdict == "yes"


def test_speed_one_waits_for_a_pass_after_a_chain():
    cards = {"first": at(spell(DRAW), "1", "hand"), "second": at(spell(DRAW), "1", "hand")}
    events = [activate("first"), RESOLVE]
    assert says(rule_on(cards, events=events), "second") == ("no", "act.open-state")
    assert says(rule_on(cards, events=[*events, {"do": "pass"}]), "second") == ("yes", "act.open-state")
    assert not rule_on(cards, events=[*events, activate("second")]).illegal


def test_a_window_ahead_counts_on_mandatory_effects_alone():
    def during_status(verb):
        text = f"At the start of the Damage Step, if this card battles a monster: {verb} that monster."
        ruling = rule_on({**BATTLE, "a": at(monster(text), "1")}, ("a", "b"))
        return ruling.windows[4].status

    assert (during_status("Destroy"), during_status("You can destroy")) == ("skipped", "ahead")


def test_given_results_are_exactly_what_happened():
    cards = {**BATTLE, "s": at(spell("Destroy all monsters on the field."), "1", "hand")}
    told = {"do": "resolve", "results": [{"do": "move", "card": "b", "to": "banished"}]}
    zones = {card.id: card.zone for card in rule_on(cards, events=[activate("s"), told]).board}
    assert zones == {"a": "monster", "b": "banished", "t": "spell_trap", "s": "graveyard"}


@pytest.mark.parametrize(
    ("response", "outcome", "rule"),
    [
        ("Mystical Space Typhoon", "resolves", "resolve.destroy"),
        ("Seven Tools of the Bandit", "activation_negated", "resolve.negate-activation"),
    ],
)
def test_a_yes_on_a_chain_says_what_it_does_to_the_link(response, outcome, rule):
    cards = {**BATTLE, "t": at("Mirror Force", "2", "spell_trap"), "r": at(response, "1", "spell_trap")}
    impact = verdict_on(rule_on(cards, ("a", "b"), events=[activate("t")]), "r", effect="1").if_chained
    assert impact.outcome == outcome
    assert rule in rules_in(impact)


@pytest.mark.parametrize(
    ("details", "legal"),
    [
        ({}, True),
        ({"summoned_this_turn": True}, False),
        ({"attacks_declared": 1}, False),
        ({"seat": "2"}, False),
    ],
)
def test_a_manual_change_of_position_is_judged(details, legal):
    cards = {"a": {**at(monster(), "1"), **details}}
    ruling = rule_on(cards, phase="main2", events=[{"do": "position", "card": "a", "position": "defense"}])
    assert (not ruling.illegal) is legal


def test_a_monster_that_left_is_told_why_it_escapes_a_continuous_negation():
    cards = {
        "x": at(monster("You can Tribute this card; draw 1 card."), "1"),
        "drain": at("Skill Drain", "2", "spell_trap", position="face_up"),
    }
    (link,) = rule_on(cards, events=[activate("x")]).chain
    assert link.outcome == "resolves"
    assert "resolve.negated-monster" in rules_in(link)
