"""Every kind of fact that the reader can write is applied, or else leaves the ruling unsure."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import app.engine
from app.effects.action import Action, Modifier
from app.effects.effect import Topic
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Mark, Measure, Selection
from app.effects.terms import Party
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.continuous import unread
from app.engine.continuous.vocabulary import APPLIED, BEARS_ON
from tests.support.built import MONSTERS, TARGET, doing, having, shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on

ENGINE = Path(app.engine.__file__).parent
RULES = "".join(path.read_text("utf-8") for path in ENGINE.rglob("*.py") if path.stem != "vocabulary")
# They only single cards out for the next step, or need a link, a summon or an attack to act on.
NEED_MORE = {
    *WEIGHTLESS,
    *(Verb.CHOOSE, Verb.REVEAL, Verb.EXCAVATE, Verb.DECLARE, Verb.APPLY, Verb.ATTACK_AGAIN),
    *(Verb.END_BATTLE_PHASE, Verb.END_PHASE, Verb.END_TURN),
}


def resolved(action):
    cards = {
        "x": at(doing(action, targets=True), "1", "hand"),
        "m": at(monster(), "2", materials=1, counters={"spell": 1}),
    }
    return rule_on(cards, events=[activate("x", targets=["m"]), RESOLVE])


@pytest.mark.parametrize("verb", sorted(set(Verb) - NEED_MORE))
def test_a_verb_changes_something_or_says_that_it_does_not(verb):
    amount = Amount(counter="spell")
    ruling, idle = resolved(Action(verb=verb, cards=TARGET, amount=amount)), resolved(Action(verb=Verb.OTHER))
    told = [
        (each.board, each.lp, each.winner, each.changes, each.chain[0].outcome) for each in (ruling, idle)
    ]
    assert told[0] != told[1]


OF_A_BATTLE = {Topic.STATS, Topic.BATTLE, Topic.ATTACK}


@pytest.mark.parametrize("kind", [kind for kind in Lasting if OF_A_BATTLE & BEARS_ON.get(kind, OF_A_BATTLE)])
def test_a_lasting_effect_has_a_rule_or_leaves_a_battle_unsure(kind):
    cards = {"a": at(having(Modifier(kind, MONSTERS)), "1"), "b": at(monster(), "2")}
    battle = rule_on(cards, ("a", "b")).battle
    assert re.search(rf"Lasting\.{kind.name}\b", RULES) if kind in APPLIED else not battle.certain


def test_a_kind_with_no_rule_is_doubted_with_its_clause(monkeypatch):
    monkeypatch.setattr(unread, "APPLIED", APPLIED - {Lasting.PIERCING})
    cards = {"a": at(having(Modifier(Lasting.PIERCING, MONSTERS)), "1"), "b": at(monster(), "2")}
    battle = rule_on(cards, ("a", "b")).battle
    assert (battle.certain, battle.reasons[0].quote) == (False, "Built")


@pytest.mark.parametrize("measure", Measure)
def test_a_measure_has_a_rule_or_leaves_the_lp_unsure(measure):
    amount = Amount(value=100, measure=measure, of=TARGET.cards)
    ruling = resolved(Action(verb=Verb.DAMAGE, party=Party.OPPONENT, amount=amount))
    assert re.search(rf"Measure\.{measure.name}\b", RULES) or not ruling.lp_certain


@pytest.mark.parametrize("mark", Mark)
def test_a_mark_has_a_rule_or_leaves_the_card_unsure(mark):
    marked = Selection(cards=replace(MONSTERS, marks=frozenset({mark})), every=True)
    entry = shown(resolved(Action(verb=Verb.DESTROY, cards=marked)))["m"]
    assert re.search(rf"Mark\.{mark.name}\b", RULES) or not entry.certain
