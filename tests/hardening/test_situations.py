"""Any situation gets a ruling or a clear refusal, through the API and on the pages."""

import json

import msgspec
import pytest

from app.contract.parse import parse_situation
from app.contract.reply import worded
from app.contract.state import decode_state, encode_state
from app.engine.judge import judge
from app.engine.situation import ImpossibleSituation
from app.wording.cards import names_in
from app.wording.headline import headline
from app.wording.language import LANGUAGES, use_language
from app.wording.story import story_of
from tests.support.fuzzing import ROUNDS, bent, damaged, trying
from tests.support.situations import crane, replay, tag_duel
from tests.support.wild_duels import random_board, random_event


def is_judged(data, catalog):
    with trying(data):
        try:
            situation = parse_situation(data, catalog)
            ruling = worded(judge(situation), situation)
        except ImpossibleSituation as refusal:
            assert refusal.field and refusal.problem
            str(refusal).encode()
            return False
        names = names_in(situation)
        story_of(situation, ruling, names)
        assert headline(ruling, names).text
        assert all(headline(ruling, names, card.id).text for card in situation.cards)
        assert b"\\u0000" not in msgspec.json.encode(ruling.board)
        return True


def wild_duel(printed, catalog, chance, steps=8):
    """Keeps each random event that can happen, so that later ones start from strange states."""
    board = random_board(printed, chance)
    for _ in range(steps):
        longer = board | {"events": [*board["events"], random_event(board, chance)]}
        board = longer if is_judged(json.dumps(longer).encode(), catalog) else board
    return board


def test_random_plays_are_judged_or_refused(printed, catalog, chance):
    played = 0
    for _ in range(40 * ROUNDS):
        with use_language(chance.choice(list(LANGUAGES))):
            played += len(wild_duel(printed, catalog, chance)["events"])
    assert played > 40 * ROUNDS


def test_random_plays_can_be_shown_and_stored(client, printed, catalog, chance):
    for _ in range(5 * ROUNDS):
        duel = wild_duel(printed, catalog, chance)
        query = {"s": encode_state(duel), "card": chance.choice(duel["cards"])["id"]}
        with trying(duel):
            stored = client.post("/api/v1/rulings", json=duel)
            assert stored.status_code in (200, 422, 429)
            assert all(client.get(path, params=query).status_code < 500 for path in ("/ruling", "/board"))
            if stored.is_success:
                assert client.get(stored.json()["url"]).status_code == 200
                assert client.get(f"/api/v1/rulings/{stored.json()['id']}").json()["differs"] is False


@pytest.mark.parametrize("sample", [crane(), replay(), tag_duel()], ids=["crane", "replay", "tag"])
def test_damaged_json_is_judged_or_refused(sample, catalog, chance):
    outcomes = set()
    for _ in range(100 * ROUNDS):
        outcomes.add(is_judged(json.dumps(bent(sample, chance)).encode(), catalog))
        outcomes.add(is_judged(damaged(json.dumps(sample).encode(), chance), catalog))
    assert False in outcomes


def test_a_damaged_link_is_read_or_refused(catalog, chance):
    state, refusals = encode_state(crane()).encode(), set()
    for _ in range(300 * ROUNDS):
        link = damaged(state, chance).decode(errors="replace")
        with trying(link):
            try:
                parse_situation(decode_state(link), catalog)
            except ImpossibleSituation as refusal:
                refusals.add(refusal.field)
    assert "s" in refusals
