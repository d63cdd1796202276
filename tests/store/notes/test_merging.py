import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.store.notes.merging import merge_edits
from app.store.notes.model import Content
from tests.support.notes import BRIDGE, KITE, LANTERN, content


def merged(start, mine, theirs):
    found = merge_edits(*(Content(title="A", body=body) for body in (start, mine, theirs)))
    return found.content.body, found.clashes


@pytest.mark.parametrize(
    ("start", "mine", "theirs", "body", "clashes"),
    [
        ("A. B. C.", "A! B. C.", "A. B. C!", "A! B. C!", ()),
        ("A\nB", "A1\nB", "A\nB1", "A1\nB1", ()),
        ("あ。い。", "ア。い。", "あ。イ。", "ア。イ。", ()),
        ("A.", "A.\n\nMine.", "A.\n\nTheirs.", "A.\n\nTheirs.\n\nMine.", ()),
        ("A. B.", "B.", "A. B. C.", "B. C.", ()),
        ("A. B.", "A! B.", "A! B!", "A! B!", ()),
        ("It can. B.", "It cannot. B.", "It never can. B!", "It cannot. B!", ("body",)),
        ("", "Mine.", "Theirs.", "Mine.", ("body",)),
    ],
)
def test_changes_to_other_sentences_are_both_kept(start, mine, theirs, body, clashes):
    assert merged(start, mine, theirs) == (body, clashes)


def test_cards_are_added_and_removed_as_each_judge_meant():
    found = merge_edits(content(), content(cards=[LANTERN, KITE]), content(cards=[BRIDGE]))
    assert found == (content(cards=[BRIDGE, KITE]), ())


TEXTS = st.lists(st.sampled_from(["A.", "B.", "C!", " ", "\n"]), max_size=8).map("".join)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_one_change_alone_or_made_twice_is_the_result(start, changed):
    assert merged(start, changed, start) == merged(start, start, changed) == (changed, ())
    assert merged(start, changed, changed) == (changed, ())
