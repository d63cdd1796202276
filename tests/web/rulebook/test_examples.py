"""Every rule is documented and has an example, which the engine must answer by that rule."""

import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

import app
from app.effects.effect import Part, Unread
from app.engine.rulebook import DISPUTES, RULES, Section, Source
from app.engine.situation import RuleSet
from app.web.board.duel import Duel
from app.web.rulebook.example import all_examples, examples_of
from app.web.rulebook.routes import worked
from app.wording.rulebook import TITLES_AND_STATEMENTS, section_title
from app.wording.rulebook.sources import work_of

# No situation can show these. The Tag page's tests and the last test here cover them.
WITHOUT_A_BOARD = {"tag.talk", "tag.match", "conflict.tag-match", "tag.deck-limits", "reader.unread"}
WITHOUT_A_BOARD |= {rule.id for rule in RULES.values() if rule.section is Section.BASICS}

RUNS = [
    pytest.param(example, rules, id=f"{example.rule}:{example.name}:{rules}")
    for example in all_examples()
    for rules in ([example.rest["rules"]] if example.names_rules else RuleSet)
]


@pytest.mark.parametrize(("example", "rules"), RUNS)
def test_an_example_gets_its_answer_by_its_rule(example, rules, cards):
    done = worked(example, cards, rules)
    assert msgspec.to_builtins(done.finding.value) == example.answer
    assert example.rule in [reason.rule for reason in done.reasons]


@pytest.mark.parametrize(("example", "rules"), RUNS)
def test_an_example_is_set_up_by_legal_plays(example, rules, cards):
    if example.ask.about in ("attack", "legal"):
        assert len(worked(example, cards, rules).duel.ruling.illegal) == (example.answer == "no")
    else:
        assert worked(example, cards, rules).duel.ruling.illegal == []


def test_every_rule_has_an_example():
    assert {example.rule for example in all_examples()} == RULES.keys() - WITHOUT_A_BOARD


def test_every_rule_has_words_and_a_source():
    assert TITLES_AND_STATEMENTS.keys() == RULES.keys()
    assert all(rule.sources for rule in RULES.values())
    assert all(work_of(source).about for source in Source)
    assert all(map(section_title, Section))


def test_every_conflict_names_the_rules_in_dispute():
    assert DISPUTES.keys() == {rule.id for rule in RULES.values() if rule.section is Section.CONFLICTS}
    assert {rule for disputed in DISPUTES.values() for rule in disputed} <= RULES.keys()


def test_the_engine_cites_no_undocumented_rule():
    families = "|".join({rule.partition(".")[0] for rule in RULES})
    source = "".join(path.read_text("utf-8") for path in (Path(app.__file__).parent / "engine").rglob("*.py"))
    cited = set(re.findall(rf'"((?:{families})\.[a-z-]+)"', source))
    assert cited - RULES.keys() == set()


def test_an_unread_condition_turns_a_yes_into_depends(cards):
    example = examples_of("ds.atk-def")[0]
    situation = example.situation(cards, RuleSet.TCG)
    asked = next(card for card in situation.cards if card.id == example.ask.card)
    others = [card for card in situation.cards if card is not asked]
    effect = asked.known.reading.effects[0]
    doubtful = replace(effect, unread=(Unread(part=Part.CONDITION, span=effect.span),))
    known = replace(asked.known, reading=replace(asked.known.reading, effects=(doubtful,)))
    verdict = Duel.judged(replace(situation, cards=(*others, replace(asked, known=known)))).verdicts[asked.id]
    assert (example.answer, verdict.verdict) == ("yes", "depends")
    assert "reader.unread" in [reason.rule for reason in verdict.reasons]
