import pytest

from app.store.notes.drafts import CorrectionDraft, Draft, compose
from app.store.refusals import Invalid
from tests.support.notes import SHELF, Shelf, content, correction


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        (["paper lantern", "", "101"], ["101"]),
        (["Ora, the Bridge Keeper"], ["102"]),
        (["Iron Kite, Ora, the Bridge Keeper; 101,"], ["103", "102", "101"]),
        (["Since Dropped [555]", "Old Name [103]"], ["555", "103"]),
    ],
)
def test_cards_are_read_however_they_are_listed(lines, keys):
    assert [card.key for card in compose(Draft(title="T", cards=tuple(lines)), SHELF).cards] == keys


@pytest.mark.parametrize(
    ("field", "value", "mend"),
    [
        ("title", " \x00 ", "title"),
        ("body", "x" * 20_001, "20000"),
        ("cards", ("Paper Lantren",), 'mean "Paper Lantern"'),
        ("cards", ("Iron Kite [101]",), "another card"),
        ("rule", "no.such", "rule book"),
        ("rules", "goat", "tcg, ocg or both"),
        ("standing", "rumour", "official or judge"),
        ("source_url", "javascript:alert(1)", "https://"),
        ("source_url", "https://a.example/\nb", "https://"),
        ("source_date", "31/2", "year-month-day"),
        ("ruling_id", "<b>", "link"),
        ("correction", correction("teatime"), "battle_step"),
        (
            "correction",
            CorrectionDraft(effect="7", windows=("battle_step",), allowed=True),
            "Paper Lantern: 1",
        ),
        (
            "correction",
            CorrectionDraft(card="103", effect="1", windows=("battle_step",), allowed=True),
            "note's cards",
        ),
    ],
    ids=lambda value: str(value)[:20].encode("unicode_escape").decode(),
)
def test_a_bad_field_is_named_with_its_mend(field, value, mend):
    with pytest.raises(Invalid) as caught:
        compose(Draft(**{"title": "T", "cards": ("101",), field: value}), SHELF)
    assert list(caught.value.problems) == [field]
    assert mend in caught.value.problems[field]


def test_text_is_kept_except_for_what_no_database_takes():
    assert content(body="    code\r\n\r\na\x00b \ud800 <i>\n").body == "    code\n\nab \ufffd <i>"


def test_a_note_can_still_be_edited_after_its_card_is_dropped():
    before = content(correction=correction())
    after = compose(Draft(title="New", cards=("Paper Lantern",), correction=correction()), Shelf(), before)
    assert (after.cards, after.correction) == (before.cards, before.correction)
