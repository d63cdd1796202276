import base64
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.cards.decks.deck_list import MAX_LINES, read_deck
from app.cards.decks.findings import BadList, FindingKind, Section

MOTH = "Lantern Moth & Spring"
YDK = "#created by someone\n#main\n04100200\n4100201\n100160\n#extra\n100160\n!side\n100020\n"
CONTENTS = {"main": {MOTH: 2}, "extra": {"Knot": 2}, "side": {"Fog": 1}}


def contents(deck):
    sections = {name: {card.name: copies for card, copies in deck.cards_in(name)} for name in Section}
    return {name: held for name, held in sections.items() if held}


def link(*sections):
    parts = (base64.b64encode(struct.pack(f"<{len(part)}I", *part)).decode() for part in sections)
    return "ydke://" + "!".join(parts) + "!"


LINK = link([4100200, 4100200], [100160, 100160], [100020])


@pytest.mark.parametrize(
    "saved",
    [
        YDK,
        YDK.replace("\n", "\r"),
        YDK.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        YDK.encode("utf-16"),
        YDK.encode("utf-16-be"),
        YDK.encode("utf-16").decode(errors="replace"),
        "Siren\n" + YDK.upper().rstrip(),
        YDK.replace("100020", "100020\0").encode() + b"\n",
        LINK,
        f"My deck\nHere it is: {LINK.replace('=', '%3D')} Enjoy!",
        f"Siren\n\nMain Deck (40):\nSpells\n2 {MOTH}\n== Extra ==\nKnot x2\nSide Deck: 15 cards\nFog",
        "Monstros\n2x Mariposa da Estação\n2 Knot\nDeck Auxiliar\n1 Fog".encode("cp1252"),
        "メインデッキ\n灯の蛾×２\nKnot 2枚\nサイドデッキ\nFog".encode("cp932"),
        "등불 나방 2장\nKnot 2\n사이드 덱\nFog".encode("cp949"),
    ],
    ids=range(14),
)
def test_one_deck_however_it_was_saved(cards, saved):
    deck = read_deck(saved, cards)
    assert (contents(deck), deck.problems) == (CONTENTS, ())


@pytest.mark.parametrize(
    ("line", "name", "copies"),
    [
        *(
            (line, "Fog", 3)
            for line in ["3 Fog", "3x fog", "3 x Fog", "x3 Fog", "Fog x3", "Fog (3)", "Fog 3"]
        ),
        *((line, "Fog", 3) for line in ["3\tFog", '"Fog",3', "3;Fog;", "- 3 Fog", "3 Fog [AAA-EN001]"]),
        ("3 100020", "Fog", 3),
        ("100020 --Fog", "Fog", 1),
        ("7 Sleepy Fish", "7 Sleepy Fish", 1),
        ("2 7 Sleepy Fish", "7 Sleepy Fish", 2),
        ("Siren 3", "Siren 3", 1),
        ("Siren x3", "Siren", 3),
        ("Siren (3)", "Siren", 3),
        ("3 Siren", "Siren", 3),
        ("2 Siren 3", "Siren 3", 2),
    ],
)
def test_a_typed_line(cards, line, name, copies):
    deck = read_deck(line, cards)
    assert (contents(deck), deck.notices) == ({"main": {name: copies}}, ())


@pytest.mark.parametrize("line", ["3 Lantern Moth", "Lantern Moth x3", "3 Lantern Moht & Spring"])
def test_a_guess_is_counted_and_said(cards, line):
    deck = read_deck(line, cards)
    assert contents(deck) == {"main": {MOTH: 3}}
    assert [(notice.kind, notice.card.name) for notice in deck.notices] == [(FindingKind.READ_AS, MOTH)]


@pytest.mark.parametrize(("line", "copies"), [("99999999", 1), ("2 Filler", 2), ("3 No Such Thing", 3)])
@pytest.mark.parametrize("before", ["", "1 Fog\n\n"])
def test_an_unknown_card_is_reported_with_its_line_and_takes_room(cards, before, line, copies):
    deck = read_deck(f"{before}{line}\n1 Mist", cards, "B")
    (problem,) = deck.problems
    assert (problem.kind, problem.deck, problem.written) == (FindingKind.UNKNOWN_CARD, "B", line)
    assert (problem.line, deck.size(Section.MAIN)) == ((3, copies + 2) if before else (1, copies + 1))


@pytest.mark.parametrize(
    ("text", "titles", "size"),
    [
        ("Regional 2026\nPlayer: Kim\n3 Fog\nMist", [1, 2], 4),
        ("Siren\n3 Fog\n1 Mist", [1], 4),
        ("Siren\n3 Fog\nMist", [], 5),
        ("Siren\n3 Fog", [], 4),
        ("My list\nSiren\nFog\nSide\nMist", [1], 2),
    ],
)
def test_titles_are_told_from_cards_and_never_dropped_in_silence(cards, text, titles, size):
    deck = read_deck(text, cards)
    assert [notice.line for notice in deck.notices if notice.kind is FindingKind.TITLE] == titles
    assert (deck.size(Section.MAIN), deck.problems) == (size, ())


def test_a_token_is_not_an_artwork(cards):
    deck = read_deck("#main\n100080\n!side\n100081\n", cards)
    assert contents(deck) == {"main": {"Herd": 1}}
    assert [(notice.kind, notice.line) for notice in deck.notices] == [(FindingKind.TOKEN, 4)]


@pytest.mark.parametrize("text", [LINK[:20], "ydke://AAA!!!", "ydke://é!!!"])
def test_a_damaged_link(cards, text):
    assert [problem.kind for problem in read_deck(text, cards).problems] == [FindingKind.BAD_LINK]


def test_a_file_far_too_long_is_refused(cards):
    with pytest.raises(BadList, match="Give one deck"):
        read_deck("100020\n" * (MAX_LINES + 1), cards)


PIECES = st.sampled_from(
    ["Fog", "3", "x", " ", "\n", "#main", "!side", "ydke://", "!", '"', "(", "deck", "²"]
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.binary(max_size=60) | st.lists(PIECES | st.text(max_size=3), max_size=20).map("".join))
def test_anything_reads_as_a_deck_with_every_unknown_reported(cards, saved):
    try:
        deck = read_deck(saved, cards)
    except BadList as refusal:
        assert isinstance(saved, bytes) and "not text" in str(refusal)
        return
    assert {entry.line for entry in deck.entries if entry.card is None} <= {p.line for p in deck.problems}
