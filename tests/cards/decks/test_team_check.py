import pytest

from app.cards.decks.deck_list import read_deck
from app.cards.decks.findings import BadList
from app.cards.decks.limit_list import published_limits, read_limit_list
from app.cards.decks.team_check import check_team
from app.wording.decks import finding_text

FORTY_TWO = "".join(f"3 Filler {letter}\n" for letter in "ABCDEFGHIJKLMN")
LFLIST = "!2026.07\r\n100020 0 --Fog\r\n!2026.05 TCG\r\n#Limited\r\n4100201 1\r\n511000001 0\r\n"


@pytest.fixture
def check(cards):
    def checked(a, b, limits=None, base=FORTY_TWO):
        decks = {name: read_deck(base + text, cards, name) for name, text in {"A": a, "B": b}.items()}
        return check_team(decks, limits or published_limits("tcg"), cards)

    return checked


def found(result):
    return [(problem.kind, problem.card and problem.card.name, problem.counts) for problem in result.problems]


@pytest.mark.parametrize(
    ("a", "b", "problems"),
    [
        ("3 Siren", "3 Siren", []),
        ("3 Siren\nSide\n1 Siren", "2 Siren", [("too_many_copies", "Siren", {"A": 4})]),
        ("", "2 Siren\n2 Siren 3", [("too_many_copies", "Siren", {"B": 4})]),
        ("3 Siren", "3 Siren 3", []),
        ("2 4100200\n2 4100201", "", [("too_many_copies", "Lantern Moth & Spring", {"A": 4})]),
        ("1 Fog", "", []),
        ("1 Fog", "Side\n1 Fog", [("over_team_limit", "Fog", {"A": 1, "B": 1})]),
        ("1 Mist", "1 Mist", []),
        ("2 Mist", "1 Mist", [("over_team_limit", "Mist", {"A": 2, "B": 1})]),
        ("", "1 Doom", [("forbidden", "Doom", {"B": 1})]),
    ],
)
def test_copies(check, a, b, problems):
    result = check(a, b)
    assert (found(result), result.legal) == (problems, not problems)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("40 Siren\n15 Knot\nSide\n15 Herd", []),
        ("60 Siren", []),
        ("39 Siren", [("main", 39, 40)]),
        ("61 Siren\n16 Knot\nSide\n16 Herd", [("main", 61, 60), ("extra", 16, 15), ("side", 16, 15)]),
        ("", [("main", 0, 40)]),
    ],
)
def test_sizes(check, text, sizes):
    problems = check(text, FORTY_TWO, base="").problems
    assert [(p.section, p.counts["A"], p.limit) for p in problems if p.section] == sizes


def test_a_problem_names_the_card_the_counts_and_the_decks(check):
    assert [finding_text(problem) for problem in check("2 Mist", "1 Mist\n1 Nonsense").problems] == [
        "Deck B, line 16: “1 Nonsense” is not a card that we know.",
        "Mist is limited to 2 for the whole team, but the team has 3 (Deck A: 2, Deck B: 1).",
    ]


def test_the_other_region_has_its_own_limits_and_releases(check):
    result = check("3 Doom", "3 Mist", published_limits(" OCG "))
    assert result.legal
    assert [(notice.kind, notice.card.name) for notice in result.notices] == [("unreleased", "Mist")]


@pytest.mark.parametrize(
    ("wanted", "name", "card"),
    [
        ("tcg", "2026.05 TCG", "Lantern Moth & Spring"),
        ("ocg", "2026.07", "Fog"),
        ("2026.07", "2026.07", "Fog"),
    ],
)
def test_an_uploaded_list_replaces_the_card_data(check, wanted, name, card):
    result = check("1 Fog\n1 Doom\n2 4100200", "", read_limit_list(LFLIST.encode("utf-16"), wanted))
    assert (result.limits.name, [problem.card.name for problem in result.problems]) == (name, [card])


def test_a_cards_own_line_outranks_a_neighbours(cards):
    limits = read_limit_list("!Old\n100021 0\n100020 2\n")
    assert limits.copies_of(cards.find("Fog").card, cards) == 2


def test_a_whitelist_bars_unlisted_cards(check):
    limits = read_limit_list("!Old\n$whitelist\n100140 3\n")
    problems = found(check("3 Siren 3\n1 Fog", "", limits, base=""))
    assert [problem for problem in problems if problem[1]] == [("forbidden", "Fog", {"A": 1})]


@pytest.mark.parametrize(
    ("text", "wanted", "cause"),
    [
        ("Hello", "", "no limits"),
        ("!A\n100020 1\nFog 1", "", "Line 3"),
        (LFLIST, "goat", "2026.07, 2026.05 TCG"),
    ],
)
def test_a_wrong_limit_list_is_refused(text, wanted, cause):
    with pytest.raises(BadList, match=cause):
        read_limit_list(text, wanted)
