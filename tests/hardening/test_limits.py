"""Each stated limit takes what is at it and refuses what is past it, by name."""

import base64
import gzip
import json
import threading
import zlib
from pathlib import Path

import pytest
from msgspec.structs import replace

from app.cards.decks.deck_list import MAX_LINES
from app.cards.decks.saved_text import MAX_CHARACTERS
from app.cards.formats import card_file
from app.contract import limits
from app.effects.effect import Part
from app.engine.effort import TooIntricate
from app.engine.judge import judge
from app.reader.patience import LONGEST_TEXT
from app.store.catalog.readings import read
from app.web.api import judging
from tests.support import duel
from tests.support.fuzzing import trying
from tests.support.situations import crane, listed
from tests.support.wild_duels import crowd

JUDGE = "/api/v1/judge"
PASS = {"do": "pass"}


def hand_of(count):
    return {"cards": [listed(f"c{number}", "Book of Moon", "1", "hand") for number in range(count)]}


def costs_of(count):
    payment = {"do": "lp", "team": "1", "change": -1}
    costs = [[payment] * min(count - 3 - start, 200) for start in (0, 200, 400)]
    return hand_of(3) | {"events": [duel.activate(f"c{at}", cost=cost) for at, cost in enumerate(costs)]}


@pytest.mark.parametrize(
    ("limit", "build", "field"),
    [
        (limits.MAX_CARDS, hand_of, "cards"),
        (limits.MAX_EVENTS, lambda count: hand_of(1) | {"events": [PASS] * count}, "events"),
        (limits.MAX_EVENTS_IN_ALL, costs_of, "events[2].cost"),
        (
            limits.MAX_ID_LENGTH,
            lambda size: {"cards": [listed("a" * size, None, "1", "hand")]},
            "cards[0].id",
        ),
        (limits.MAX_NUMBER, lambda points: hand_of(1) | {"lp": {"1": points}}, "lp.1"),
    ],
)
def test_a_situation_at_and_past_a_limit(client, limit, build, field):
    assert client.post(JUDGE, json=build(limit)).status_code == 200
    refusal = client.post(JUDGE, json=build(limit + 1))
    assert (refusal.status_code, refusal.json()["field"]) == (422, field)
    assert str(limit) in refusal.json()["detail"]


def test_nesting(client):
    nested = hand_of(1) | {"events": [duel.activate("c0", cost=[duel.activate("c0")])]}
    assert client.post(JUDGE, json=nested).json()["field"] == "events[0].cost[0].do"
    for opening in (b"[", b'{"cards":'):
        assert "nested too deeply" in client.post(JUDGE, content=opening * 100_000).json()["detail"]


@pytest.mark.parametrize(
    ("path", "limit"),
    [("/api/v1/ask", limits.MAX_QUERY_LENGTH), ("/", limits.MAX_QUERY_LENGTH), ("/api/v1/cards", 200)],
)
def test_a_query_at_and_past_its_limit(client, path, limit):
    words = "can i chain book of moon to honest and " * 20
    with trying(path):
        assert client.get(path, params={"q": words[:limit]}).status_code == 200
    refusal = client.get(path, params={"q": words[: limit + 1]})
    assert (refusal.status_code, f"{limit} characters" in refusal.text) == (422, True)


@pytest.mark.parametrize("path", ["/deck-sheet", "/tag/decks", "/share", "/sign-in", "/api/v1/tag/decks"])
def test_a_body_past_the_limit_whether_or_not_it_says_its_length(client, path):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    pieces = [b"A=" + b"a" * (limits.MAX_BODY_BYTES // 3) + b"&"] * 4
    for body in (b"".join(pieces), iter(pieces)):
        assert client.post(path, content=body, headers=form).status_code == 413


@pytest.mark.parametrize(
    ("upload", "said"),
    [(b"a" * (MAX_CHARACTERS + 1), f"{MAX_CHARACTERS:,}"), (b"a\n" * (MAX_LINES + 1), f"{MAX_LINES} lines")],
    ids=["characters", "lines"],
)
def test_an_upload_past_its_limit(client, upload, said):
    page = client.post("/deck-sheet", files={"A_file": ("deck.ydk", upload)})
    assert (page.status_code, said in page.text) == (422, True)


@pytest.mark.parametrize("path", ["/ruling", "/board", "/share"])
def test_a_link_that_is_or_unpacks_too_large(client, path):
    bomb = zlib.compress(b'{"cards": [' + b" " * 4_000_000 + b"]}", 9, wbits=-15)
    packed = "1" + base64.urlsafe_b64encode(bomb).decode()
    assert len(packed) < limits.MAX_STATE_LENGTH
    for state in (packed, "1" * (limits.MAX_STATE_LENGTH + 1)):
        page = client.get(path, params={"s": state})
        assert (page.status_code, "too large for a link" in page.text) == (422, True)


def test_a_card_file_that_unpacks_without_end(tmp_path):
    path = tmp_path / "cards.json.gz"
    path.write_bytes(gzip.compress(b"[" + b" " * 10_000_000))
    with pytest.raises(card_file.BadCardFile, match="MB without a card"):
        card_file.read_card_file(path)


@pytest.mark.parametrize(
    "text",
    [
        "Draw 1 card. " * (LONGEST_TEXT // 10),
        "Draw 1 card" + " and draw 1 card" * 100,
        f"Draw {10**20} cards.",
    ],
    ids=["long", "one long sentence", "huge number"],
)
def test_an_absurd_card_text_is_kept_unread(text):
    with trying(text):
        effects = read(replace(duel.spell("Draw 1 card.").card, texts={"en": text})).effects
    assert [clause.part for effect in effects for clause in effect.unread] == [Part.KIND, Part.CONTINUOUS]


def test_a_tangled_sentence_is_kept_unread():
    text = "You cannot Special Summon for the rest of this " + "turn, except monsters with " * 30 + "zeal."
    with trying(text):
        (effect,) = duel.spell(text).reading.effects
    assert ([clause.span.end for clause in effect.unread], effect.actions) == ([len(text) - 1], ())


def knights(count, **details):
    knight = duel.monster("All Warrior monsters you control gain 100 ATK.")
    return duel.situation({f"c{at}": duel.at(knight, "1", **details) for at in range(count)})


def test_a_crowd_that_all_act_on_one_another_is_still_judged_exactly():
    assert {card.atk for card in judge(knights(100)).board} == {1000 + 100 * 100}


def test_work_past_the_limit_is_refused():
    with pytest.raises(TooIntricate, match="list only those that matter"):
        judge(knights(100), steps=5000)


def test_cards_whose_atk_all_depend_on_one_another_are_left_uncertain():
    text = "This card gains ATK equal to the total ATK of all other monsters on the field."
    mirror = duel.monster(text)
    assert mirror.reading.effects[0].modifiers
    board = duel.situation({f"c{at}": duel.at(mirror, "1") for at in range(limits.MAX_CARDS)})
    with trying(text):
        assert not any(entry.certain for entry in judge(board).board)


def test_the_largest_tag_attack_with_the_longest_chain_is_judged(client, catalog):
    cards = [catalog.find(name).card for name in ("Mystical Elf", "Sogen", "Book of Moon")]
    with trying("the largest board"):
        ruling = client.post(JUDGE, json=crowd(cards, links=limits.MAX_EVENTS)).json()
    assert (len(ruling["board"]), len(ruling["chain"])) == (limits.MAX_CARDS, limits.MAX_EVENTS)


def test_long_work_leaves_the_event_loop_free(client, catalog, monkeypatch):
    """The board is small, so only the work itself can show that it belongs on a thread."""
    loop_thread, usual = client.portal.call(threading.current_thread), judging.judged
    finished_on = []

    def judged(*arguments):
        ruling = usual(*arguments)
        finished_on.append(threading.current_thread())
        return ruling

    monkeypatch.setattr(judging, "judged", judged)
    cards = [catalog.find(name).card for name in ("Mystical Elf", "Sogen", "Book of Moon")]
    for situation in (crane(), crowd(cards, size=100, links=60)):
        assert client.post(JUDGE, content=json.dumps(situation)).status_code == 200
    assert [thread is loop_thread for thread in finished_on] == [True, False]


def test_the_manual_states_the_limits():
    manual = (
        (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8").partition("## Limits")[2]
    )
    stated = [limits.MAX_CARDS, limits.MAX_EVENTS_IN_ALL, limits.MAX_STATE_LENGTH, MAX_LINES, MAX_CHARACTERS]
    assert [limit for limit in stated if f"{limit:,}" not in manual] == []
