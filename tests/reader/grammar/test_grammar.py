import pytest

from app.effects.span import Span
from app.reader.grammar.journal import journal
from app.reader.grammar.patterns import GrammarError
from app.reader.grammar.phrase import Grammar, Phrase
from app.reader.grammar.tokens import Kind, words_of
from app.reader.patience import TooTangled
from app.reader.text import Text


@pytest.fixture
def grammar():
    grammar = Grammar()
    Phrase("number", grammar=grammar).token(Kind.NUMBER, lambda token: int(token.word))
    return grammar


@pytest.fixture
def phrase(grammar):
    return Phrase("phrase", grammar=grammar)


def read(phrase, words):
    return phrase.read(Text.of(words))


@pytest.mark.parametrize(
    ("words", "tokens"),
    [
        ("Face-up Monster(s)", ["face", "up", "monster(s)"]),
        ("both players’ Graveyards", ["both", "players", "'s", "gys"]),
        ('1,000 "A, B"', ["1,000", '"____"']),
        ("an A-Counter, 1-5", ["an", "a-", "counter", ",", "1", "-", "5"]),
        ("pay § 2nd", ["pay", "§", "2nd"]),
    ],
)
def test_tokens(words, tokens):
    assert words_of(words) == tokens


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("draw 1 card", ((1,), False)),
        ("Draw only 2, 3 cards", ((2, 3), True)),
        ("take 2 card(s) (now)", ((2,), False)),
        ("draw 1 card please", None),
        ("draw 1", None),
        ("", None),
    ],
)
def test_the_notation(phrase, words, value):
    pattern = r"(draw | take) [<only=only>] <number> (, <number>)* card~ [\( now \)]"
    phrase.rule(pattern)(lambda number, only=False: (number, only))
    assert read(phrase, words) == value


def test_a_span_is_in_the_offsets_of_the_card(phrase):
    phrase.rule("draw <number>")(lambda number, span: span)
    assert phrase.read(Text.of("Then draw 1 now").cut(5, 11)) == Span(5, 11)


def test_a_rule_may_start_with_its_own_phrase(phrase):
    phrase.passes("<number>")
    phrase.rule("<phrase> less <number>")(lambda phrase, number: phrase - number)
    assert read(phrase, "9 less 2 less 3") == 4


def test_two_meanings_are_no_reading_and_are_reported(phrase):
    phrase.words({"set": 1, "set | place": 2})
    with journal() as kept:
        assert read(phrase, "set") is None
    assert [set(each.values) for each in kept.ambiguities] == [{1, 2}]


def test_equal_meanings_are_one(phrase):
    phrase.words({"set": 1, "set | place": 1})
    assert read(phrase, "set") == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_rule_yields_in_any_order(grammar, phrase, seed):
    phrase.means("set", "general", yields=1)
    phrase.means("set | place", "particular")
    with grammar.shuffled(seed), journal() as kept:
        assert read(phrase, "set") == "particular"
    assert [rule.pattern for rule in kept.rules] == ["set | place"]


def test_a_refusal_leaves_the_words_to_a_rule_that_yields(phrase):
    phrase.rule("<number>")(lambda number: "small" if number < 5 else None)
    phrase.rule("<number>", yields=1)(lambda number: "large")
    assert [read(phrase, words) for words in "19"] == ["small", "large"]


@pytest.mark.parametrize(("lean", "split"), [("?", (1, 2)), ("!", (2, 1)), ("", None)])
def test_a_slot_may_take_few_words_or_many(grammar, phrase, lean, split):
    Phrase("run", grammar=grammar).rule("<number>+")(lambda number: len(number))
    phrase.rule(f"<left:run{lean}> <right:run>")(lambda left, right: (left, right))
    assert read(phrase, "1 1 1") == split


@pytest.mark.parametrize(
    ("pattern", "complaint"),
    [
        ("pay <lp:number> <more:number>", "does not take"),
        ("pay [<lp:number>]", "does not always fill"),
        ("pay (<lp:number>", "not closed"),
        ("[pay]", "no word at all"),
    ],
)
def test_a_bad_rule_is_refused_where_it_is_written(phrase, pattern, complaint):
    with pytest.raises(GrammarError, match=complaint):
        phrase.rule(pattern)(lambda lp: lp)


@pytest.mark.parametrize(
    ("pattern", "complaint"), [("<nothing>", "no phrase"), ("<phrase> x", "one another")]
)
def test_phrases_must_fit_together(grammar, phrase, pattern, complaint):
    phrase.passes("<other> y")
    Phrase("other", grammar=grammar).passes(pattern)
    with pytest.raises(GrammarError, match=complaint):
        read(phrase, "x")


def test_a_failure_is_explained(phrase):
    phrase.passes("pay <number> lp")
    assert phrase.explain(Text.of("pay 5 coins")) == "Not read. Got as far as: pay 5 >>> coins\nExpected: lp"


def test_work_has_a_ceiling(phrase):
    phrase.passes("<number>")
    phrase.rule("<left:phrase> <right:phrase>")(lambda left, right: (left, right))
    with pytest.raises(TooTangled):
        read(phrase, "1 " * 40)
