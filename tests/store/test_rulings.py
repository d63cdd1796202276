import random
import time

import pytest

from app.store import limits, rulings
from app.store.refusals import Invalid
from app.store.rulings import find_ruling, save_ruling


def share(database, turn=1, verdict="yes", text="Yes.", **more):
    return save_ruling(
        database,
        situation={"turn": turn, "cards": [{"id": "a\x00 é", "card": "101"}]},
        ruling={"verdict": verdict, "reasons": [{"rule": "ds.closed", "text": text}]},
        **{"card_names": {"101": "Paper Lantern"}, "versions": {"engine": 1}, **more},
    )


def test_a_stored_ruling_comes_back_as_given(database):
    stored = share(database)
    assert find_ruling(database, stored.id) == find_ruling(database, stored.id.upper()) == stored
    assert find_ruling(database, "0000000000") is find_ruling(database, "\x00") is None


def test_the_same_situation_and_answer_give_the_same_link_and_it_never_changes(database):
    first = share(database)
    assert share(database, text="Sí.", versions={"engine": 2}, card_names={"101": "Renamed"}) == first
    assert len({first.id, share(database, turn=2).id, share(database, verdict="no").id}) == 3


def test_rulings_whose_ids_would_collide_get_longer_ones(database, monkeypatch):
    monkeypatch.setattr(rulings, "ID_LENGTH", 1)
    ids = [share(database, turn=turn).id for turn in range(40)]
    assert len(set(ids)) == 40
    assert ids == [share(database, turn=turn).id for turn in range(40)]


def test_only_new_links_count_against_an_address_and_only_for_a_while(database, monkeypatch):
    monkeypatch.setattr(limits, "NEW_LINKS_BY_ADDRESS", limits.Limit("links", 2, 600))
    for turn in (1, 2, 1, 2):
        share(database, turn, address="2001:db8::1")
    with pytest.raises(limits.TooManyAttempts) as caught:
        share(database, 3, address="2001:db8::2")
    assert 0 < caught.value.retry_after <= 600
    share(database, 4, address="192.0.2.1")
    later = time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    assert share(database, 3, address="2001:db8::2").situation["turn"] == 3


def test_one_client_cannot_spend_a_whole_venues_allowance(database, monkeypatch):
    monkeypatch.setattr(limits, "NEW_LINKS_BY_CLIENT", limits.Limit("client", 2, 600))
    monkeypatch.setattr(limits, "NEW_LINKS_IN_A_BURST", limits.Limit("burst", 3, 60))
    share(database, 1, address="192.0.2.1", client="script")
    share(database, 2, address="192.0.2.1", client="script")
    for turn in (3, 4, 5):
        with pytest.raises(limits.TooManyAttempts):
            share(database, turn, address="192.0.2.1", client="script")
    share(database, 6, address="192.0.2.1", client="phone")
    with pytest.raises(limits.TooManyAttempts) as caught:
        share(database, 7, address="192.0.2.1", client="script in disguise")
    assert caught.value.retry_after <= 60


@pytest.mark.parametrize("part", ["turn", "text"])
def test_what_a_link_stores_is_bounded(database, part):
    with pytest.raises(Invalid, match="too large for a link"):
        share(database, **{part: random.Random(1).randbytes(rulings.MAX_STORED_BYTES).hex()})
