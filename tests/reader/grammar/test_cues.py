import pytest

from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Grammar, Phrase
from app.reader.text import Text

GRAMMAR = Grammar()
Phrase[int]("size", grammar=GRAMMAR).words({"small": 1, "large": 2})


def found(words, *patterns, unless=()):
    cue = Cue(*patterns, unless=unless, grammar=GRAMMAR)
    return [each.text.raw for each in cue.all_in(Text.of(words))]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("draw~ [a card]", ["Draw a card", "draws"]),
        ("^draw~", ["Draw"]),
        ("^card", []),
        ("draw~ | card$", ["draws"]),
        ("draw ... draws", ["Draw a card, then he draws"]),
        ("draw .. draws", []),
        ("then .. draws", ["then he draws"]),
        ("raw", []),
    ],
)
def test_a_cue_finds_whole_words(pattern, expected):
    assert found("Draw a card, then he draws", pattern) == expected


def test_words_of_an_exception_do_not_count():
    assert found("In the Draw Phase, draw", "draw", unless=["draw phase"]) == ["draw"]


def test_a_quoted_name_holds_no_cue():
    assert found('Add "Lucky Draw - "Big Draw"" to it', "draw") == []


def test_what_is_found_has_its_slots_and_its_sides():
    first = Cue("<size> moth", grammar=GRAMMAR).first_in(Text.of("Catch a large moth, then rest"))
    assert (first.slots, first.before.raw, first.after.raw) == ({"size": 2}, "Catch a", "then rest")
