"""Every reason that the engine can give has a sentence of its own."""

import ast
import json
import re
from pathlib import Path

import pytest

import app.engine
from app.contract.parse import parse_situation
from app.engine.card_timing import timing_of
from app.engine.judge import judge
from app.engine.parties import who_is_meant
from app.engine.rulebook import RULES
from app.engine.situation import ImpossibleSituation, RuleSet
from app.wording.reasons import missing_sentence
from app.wording.sentences import ASSUMPTIONS, GENERAL, SENTENCES
from tests.support.duel import reasons_in, starter_cards

CASES = Path(__file__).parents[3] / "shared" / "cases"
SUFFIXES = {"require": ("_assumed", "_unmet"), "_weigh": ("_assumed", "_unmet")}


def strings_in(node):
    if isinstance(node, ast.IfExp):
        return strings_in(node.body) + strings_in(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def variants_in_source():
    """Wherever a call has a rule id and then a variant, both written out."""
    for path in Path(app.engine.__file__).parent.rglob("*.py"):
        for call in (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            name = getattr(call.func, "attr", getattr(call.func, "id", ""))
            keywords = [why for each in call.keywords if each.arg == "why" for why in strings_in(each.value)]
            for argument, following in zip(call.args, [*call.args[1:], None], strict=False):
                rules = [rule for rule in strings_in(argument) if rule in RULES]
                whys = [why for why in strings_in(following) + keywords if why.isidentifier()]
                if len(rules) == 1:
                    yield from ((rules[0], why + end) for why in whys for end in SUFFIXES.get(name, ("",)))


def has_sentence(rule, why):
    return why in SENTENCES[rule] or why in ASSUMPTIONS.get(rule, ()) or why in GENERAL


def unworded(value):
    return {
        fault for reason in reasons_in(value) if (fault := missing_sentence(reason["rule"], reason["values"]))
    }


def test_every_rule_has_a_general_sentence():
    assert {rule for rule, variants in SENTENCES.items() if "" in variants} == {
        rule
        for rule in RULES
        if not rule.startswith("basics.")  # The engine gives no reason by these.
    }


def test_every_variant_written_in_the_engine_has_a_sentence():
    variants = set(variants_in_source())
    assert len(variants) > 80
    assert sorted(pair for pair in variants if not has_sentence(*pair)) == []


def test_sentences_are_clauses_with_plain_placeholders():
    tables = (*SENTENCES.values(), *ASSUMPTIONS.values(), GENERAL)
    for sentence in (sentence for table in tables for sentence in table.values()):
        assert not sentence.endswith("."), sentence
        assert "%" not in re.sub(r"%\(\w+\)s", "", sentence), sentence


def test_every_starter_card_has_its_timing_and_tag_reading_worded():
    cards = starter_cards()
    known = [cards.find(entry.key) for entry in cards.index.cards]
    assert unworded([[timing_of(each, RuleSet.TCG), who_is_meant(each, "1A")] for each in known]) == set()


@pytest.mark.skipif(not CASES.is_dir(), reason="needs the case files in ../shared")
def test_every_reason_given_on_the_case_files_is_worded():
    faults, judged = set(), 0
    for path in sorted(CASES.glob("*.jsonl")):
        for line in path.read_text("utf-8").splitlines() if not path.name.startswith("sim-") else ():
            try:
                situation = parse_situation(json.loads(line).get("situation"), starter_cards())
                faults |= unworded(judge(situation))
            except ImpossibleSituation:
                continue  # It has no situation, or names a card outside the starter set.
            judged += 1
    assert judged > 100
    assert sorted(faults) == []
