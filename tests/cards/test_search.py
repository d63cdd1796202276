from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.cards.folding import fold
from app.cards.name_index import read_nicknames
from app.cards.search import MatchKind
from tests.support.card_files import entry, printed_in, shelf_of

LANTERN = "Lantern Moth & Quiet Spring"
NAMES = {
    "es": "Polilla del Farolón",
    "ja": "<ruby>灯<rt>ひ</rt></ruby><ruby>蛾<rt>が</rt></ruby>ランタン",
    "ja_romaji": "Higa Rantan",
    "ko": "등불 나방 랜턴",
}
CARDS = shelf_of(
    [
        entry(LANTERN, 4100200, names=NAMES, sets=printed_in("MOTH-EN036", "AAA-001", "BBB-002")),
        entry("Lantern Keeper", 100020),
        entry("Keeper of the Hollow Gate", 100040),
        entry("Twin☆Star Ki-rara", 100060),
        entry("Q/Q Wizard", 100080),
        entry("Q.Q. Wizard", 100100),
        entry("9", 100120),
        entry("Herd", 100140, 'Special Summon 2 "Lamb Tokens".'),
        entry("Unprinted", None, page=12),
        entry("Infinite Impermanence", 100160),
    ]
)


@pytest.mark.parametrize(
    ("query", "name", "how"),
    [
        ("lantern moth and quiet spring", LANTERN, MatchKind.EXACT),
        ("ＬＡＮＴＥＲＮ　ＫＥＥＰＥＲ", "Lantern Keeper", MatchKind.EXACT),
        ("polilla del farolon", LANTERN, MatchKind.EXACT),
        ("灯蛾ﾗﾝﾀﾝ", LANTERN, MatchKind.EXACT),
        ("ひがらんたん", LANTERN, MatchKind.EXACT),
        ("higa rantan", LANTERN, MatchKind.EXACT),
        ("등불나방랜턴", LANTERN, MatchKind.EXACT),
        ("9", "9", MatchKind.EXACT),
        ("lantern moth", LANTERN, MatchKind.PREFIX),
        ("spring moth", LANTERN, MatchKind.WORDS),
        ("kirara", "Twin☆Star Ki-rara", MatchKind.WORDS),
        ("keeper hollow gate", "Keeper of the Hollow Gate", MatchKind.WORDS),
        ("lantern kee", "Lantern Keeper", MatchKind.PARTIAL),
        ("ランタン", LANTERN, MatchKind.PARTIAL),
        ("등불 나바", LANTERN, MatchKind.PARTIAL),
        ("lantren keeper", "Lantern Keeper", MatchKind.TYPO),
        ("kantern keeper", "Lantern Keeper", MatchKind.TYPO),
        ("holow gaet", "Keeper of the Hollow Gate", MatchKind.TYPO),
        ("hollow gate card", "Keeper of the Hollow Gate", MatchKind.TYPO),
        ("등불 나방 렌턴", LANTERN, MatchKind.TYPO),
        ("kothg", "Keeper of the Hollow Gate", MatchKind.INITIALS),
        ("KHG", "Keeper of the Hollow Gate", MatchKind.INITIALS),
        ("imperm", "Infinite Impermanence", MatchKind.NICKNAME),
        ("04100200", LANTERN, MatchKind.PASSCODE),
        ("4100201", LANTERN, MatchKind.PASSCODE),
        ("moth-en036", LANTERN, MatchKind.SET_NUMBER),
        ("MOTH-PT036", LANTERN, MatchKind.SET_NUMBER),
    ],
)
def test_the_best_match(query, name, how):
    best = CARDS.search(query, 5)[0]
    assert (best.name, best.how) == (name, how)


@pytest.mark.parametrize("query", ["", " ?! ", "zzzzqq", "99999999"])
def test_nothing_matches(query):
    assert CARDS.search(query, 5) == []


def test_a_reprinted_card_comes_before_an_equal_match():
    cards = shelf_of([entry("Fog Wall", 100020), entry("Fog Bank", 100040, sets=printed_in("A-1", "B-1"))])
    assert [match.name for match in cards.search("fog", 5)] == ["Fog Bank", "Fog Wall"]


def test_only_a_whole_name_is_certain():
    assert CARDS.search("lantern keeper", 1)[0].score >= 0.9 > CARDS.search("lantern keepe", 1)[0].score


@pytest.mark.parametrize(
    ("reference", "name"),
    [
        (4100200, LANTERN),
        (" 04100200 ", LANTERN),
        (4100201, LANTERN),
        ("POLILLA DEL FAROLON", LANTERN),
        ("y12", "Unprinted"),
        ("Q/Q Wizard", "Q/Q Wizard"),
        ("q.q. wizard", "Q.Q. Wizard"),
        (9, "9"),
        (100143, "Herd"),
        (100142, None),  # its Token
        (4100210, None),
        ("imperm", None),
        ("Lantern", None),
        ("", None),
    ],
)
def test_find_takes_only_what_is_certain(reference, name):
    known = CARDS.find(reference)
    assert (known and known.card.name) == name


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("lantern ²9-"), max_size=40))
def test_any_query_gives_distinct_cards_best_first(query):
    matches = CARDS.search(query, 3)
    assert len({match.key for match in matches}) == len(matches) <= 3
    assert sorted(matches, key=lambda match: -match.score) == matches
    assert CARDS.find(query) is None or matches


def test_a_nickname_means_one_card():
    counts = Counter(name for nicknames in read_nicknames().values() for name in {*map(fold, nicknames)})
    assert counts.most_common(1)[0][1] == 1
