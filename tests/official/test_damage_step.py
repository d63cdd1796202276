import pytest

from app.engine.situation import RuleSet
from app.official.damage_step import disagreements, statement_in
from app.official.replies import CardReply, Faq, NoteLine
from app.store.catalog.starter import starter_shelf
from tests.support.official import CAN, CANNOT, HONEST, MOON


@pytest.mark.parametrize(
    ("lines", "allowed"),
    [
        ([CAN], True),
        (["■ダメージステップ中でも発動できます。"], True),
        (["■誘発効果です。（ダメージステップでも発動します。）"], True),
        (["■ダメージステップ中に条件を満たした場合でも発動できます。"], True),
        ([CANNOT], False),
        (["【①の効果について】■誘発即時効果です。", "■ダメージステップ中には発動できません。"], False),
        (["■この効果はダメージステップに発動する事はできません。"], False),
        (["■相手ターンの場合、ダメージステップには発動できません。"], None),
        (["■ダメージステップ終了時には発動できません。"], None),
        (["■『一。ダメージステップでも発動できます。』効果を無効にできます。"], None),
        ([CANNOT, "（ただし、戦闘で破壊された場合はダメージステップ終了時に発動します。）"], None),
        (["【２つ目の●について】", CANNOT], None),
        ([CAN, CANNOT], None),
        (["■起動効果です。"], None),
    ],
)
def test_only_the_fixed_formula_counts(lines, allowed):
    statement = statement_in([NoteLine(ja=line) for line in lines])
    assert (statement and statement.allowed) is allowed


@pytest.mark.parametrize(
    ("card", "number", "line", "expected"),
    [
        (MOON, "1", CAN, [("1", "yes", "no")]),
        (MOON, "0", CAN, [("1", "yes", "no")]),
        (MOON, "1", CANNOT, []),
        (HONEST, "2", CANNOT, [("2", "no", "yes")]),
        (HONEST, "1", CANNOT, []),
        (HONEST, "2", CAN, []),
        (HONEST, "0", CANNOT, []),  # It may be about the effect that we agree on.
        (HONEST, "7", CANNOT, []),
    ],
)
def test_a_note_is_held_against_the_effect_that_it_is_on(card, number, line, expected):
    reply = CardReply(faq_data=Faq({number: [NoteLine(ja=line)]}))
    found = disagreements(starter_shelf().find(card), reply, RuleSet.OCG)
    assert [(each.effect, each.konami, each.ours) for each in found] == expected
