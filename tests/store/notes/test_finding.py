from app.store.notes.finding import notes_about, search_notes
from tests.support.notes import BRIDGE, KITE, LANTERN, PREVIEWED, invented, titles, write_note

TEXTS = {
    "Spanish": "La activación se niega durante el cálculo de daño.",
    "Portuguese": "A invocac\u0327a\u0303o não é negada.",
    "Korean": "데미지 스텝에는 발동할 수 없다. ATK가 변한다.",
    "Japanese": "ダメージステップには発動できません。",
    "English": "The attack was negated; 100% of 2500 ATK stays.",
}
QUERIES = {
    "activacion dano": ["Spanish"],
    "CÁLCULO": ["Spanish"],
    "invocação": ["Portuguese"],
    "스텝": ["Korean"],
    "데미지 발동": ["Korean"],
    "스탭": [],
    "ステップ": ["Japanese"],
    "ﾀﾞﾒｰｼﾞ": ["Japanese"],
    "だめーじ": ["Japanese"],
    "タメーシ": [],
    "発動": ["Japanese"],
    "動": ["Japanese"],
    "ａｔｋ": ["English", "Korean"],
    "nega": ["English", "Portuguese"],
    "negated cálculo": [],
    "250": [],
    '"attack" (negated*) 100%': ["English"],
    "attack OR daño": [],
    "' & ! \\ : \x00 \ud800": [],
}


def test_words_are_found_in_every_language_whatever_their_accents(database):
    for title, body in TEXTS.items():
        write_note(database, title, body=body)
    assert {words: titles(search_notes(database, words=words)) for words in QUERIES} == QUERIES


def test_card_rule_rule_set_and_words_narrow_together(database):
    write_note(database, "One", [LANTERN], body="chain", rule="ds.closed", rules="tcg")
    write_note(database, "Two", [LANTERN, KITE], body="replay", rules="ocg")
    write_note(database, "Three", [KITE], body="chain")
    assert titles(search_notes(database, cards=[LANTERN])) == ["Two", "One"]
    assert titles(search_notes(database, cards=[KITE], words="chain")) == ["Three"]
    assert titles(search_notes(database, rule="ds.closed")) == ["One"]
    assert titles(search_notes(database, rules="tcg")) == ["Three", "One"]
    assert titles(search_notes(database, words="iron kite")) == ["Three", "Two"]


def test_pages_cover_every_note_once(database):
    for number in range(5):
        write_note(database, str(number), body="chain")
    for words in ("", "chain"):
        pages = [search_notes(database, words=words, page=page, size=2) for page in (1, 2, 3)]
        assert [(titles(p), p.has_more) for p in pages] == [
            (["4", "3"], True),
            (["2", "1"], True),
            (["0"], False),
        ]


def test_the_most_specific_notes_come_first_and_then_the_newest(database):
    write_note(database, "this ruling", [], ruling_id="abc")
    write_note(database, "both cards", [LANTERN, KITE])
    write_note(database, "older", [LANTERN])
    write_note(database, "newer", [KITE])
    write_note(database, "with a third card", [LANTERN, BRIDGE])
    write_note(database, "the rule", [], rule="ds.closed")
    write_note(database, "the rule, for another card", [BRIDGE], rule="ds.closed")
    write_note(database, "OCG only", [LANTERN], rules="ocg")
    found = notes_about(
        database, [LANTERN, KITE], rules="tcg", rule_ids=["ds.closed"], ruling_id="abc", size=9
    )
    assert titles(found) == ["this ruling", "both cards", "newer", "older", "with a third card", "the rule"]
    assert titles(notes_about(database, [], rule_ids=["ds.closed"])) == [
        "the rule",
        "the rule, for another card",
    ]


def test_an_old_note_about_both_cards_is_not_buried_by_newer_ones(database):
    write_note(database, "both", [LANTERN, KITE])
    for card in [LANTERN, KITE] * 4:
        write_note(database, "one", [card])
    found = notes_about(database, [LANTERN, KITE], size=2)
    assert (titles(found), found.has_more) == (["both", "one"], True)


def test_notes_follow_a_card_that_is_renamed_given_a_passcode_or_dropped(database):
    write_note(database, "Kept", [PREVIEWED])
    released = invented("777", "Final Name", "y900")
    assert (
        titles(notes_about(database, [released]))
        == titles(search_notes(database, cards=[released]))
        == ["Kept"]
    )
    for dropped in ("y900", "working title"):
        assert titles(search_notes(database, cards=[dropped])) == ["Kept"]
