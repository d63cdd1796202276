"""Retro and Genesys lists, Omega codes, and files that are no list at all."""

import base64
import struct
import zlib

import pytest

from app.cards.decks.deck_list import read_deck
from app.cards.decks.findings import BadList, Section
from app.cards.decks.limit_list import read_limit_list
from app.cards.decks.team_check import check_team
from app.cards.formats.printed import split_pendulum
from app.wording.decks import finding_text

RETRO = """!2005.4 Retro
--StartDate 1970-01-01
$whitelist
504700001 1 --Fog\t\t\tMAIN DECK SPELLS
511000002 0 --Doom
100040 0 --Mist
100050 3 --Mist (Pre-Errata)
"""
GENESYS = "!Genesys\n100020 3 40 --Fog\n4100201 3 7\n100060 3 --Doom\n"


def problems(cards, limit_list, deck):
    limits = read_limit_list(limit_list)
    check = check_team({"A": read_deck(deck, cards, "A", limits.names)}, limits, cards)
    return [finding_text(problem) for problem in check.problems if problem.kind != "too_few_cards"]


@pytest.mark.parametrize("deck", ["1 Fog\n3 Mist", "#main\n504700001\n100050\n100040"])
def test_an_older_text_of_a_card_is_that_card(cards, deck):
    assert problems(cards, RETRO, deck) == []


def test_an_older_text_keeps_its_limit(cards):
    assert problems(cards, RETRO, "#main\n504700001\n100020\n511000002") == [
        "Fog is limited to 1 for the whole team, but the team has 2 (Deck A: 2).",
        "Doom is Forbidden, but the team has 1 (Deck A: 1).",
    ]


def test_on_a_current_list_an_older_text_says_nothing_about_todays_card(cards):
    assert problems(cards, "!Today\n511000002 0 --Doom (Pre-Errata)\n", "3 Doom") == []


def test_genesys_points_are_counted_over_the_whole_deck(cards):
    assert problems(cards, GENESYS, "2 Fog\n2 4100200\n3 Doom") == []
    assert problems(cards, GENESYS, "2 Fog\n1 Knot\nSide\n3 4100200") == [
        "Knot cannot be played: Genesys has no Link or Pendulum Monsters.",
        "Deck A costs 101 points, over the cap of 100. That includes Fog and Lantern Moth & Spring.",
    ]


def test_a_list_is_measured_in_characters(cards):
    saved = ("!2026.7\n" + f"100020 0 --{'霧' * 90}\n" * 4000).encode()
    assert len(saved) > 1_000_000 and read_limit_list(saved, "ocg").by_passcode == {100020: 0}


def omega(main, side):
    packed = struct.pack(f"<BB{len(main) + len(side)}I", len(main), len(side), *main, *side)
    return base64.b64encode(zlib.compress(packed, wbits=-15)).decode()


def test_an_omega_code(cards):
    code = omega([*range(200000, 200280, 20), 100160], [100020])
    deck = read_deck(f"My deck\n{code}\n", cards)
    assert ([deck.size(section) for section in Section], deck.problems) == ([14, 1, 1], ())
    assert [problem.kind for problem in read_deck(code[:44], cards).problems] == ["bad_code"]


def test_a_photo_is_not_a_deck(cards):
    with pytest.raises(BadList, match="not text"):
        read_deck(b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)) * 4, cards)


@pytest.mark.parametrize("nothing", ["-n/a-", "n/a", "(N/A)", ""])
def test_a_placeholder_is_no_pendulum_effect(nothing):
    text = f"[ Pendulum Effect ]\r\n{nothing}\r\n{'-' * 40}\r\n[ Flavor Text ]\r\nA quiet beast."
    assert split_pendulum(text) == ("", "A quiet beast.")
