"""How little is asked of the source, and what happens when it fails."""

import socket
import threading

import pytest

from app.store.limits import Limit
from app.store.official import cache, download, visit
from app.store.official.cache import Cache
from app.store.official.finding import ENTRIES_A_PAGE, MOST_CARDS
from tests.support.official import ASH, HONEST, HONEST_ID, MOON, MOON_ID, ids, official, panel
from tests.support.web import make_client, words_on


def test_a_second_view_makes_no_request_on_any_worker(site, source, tmp_path):
    for entry_id in range(1, 200):
        source.entry(entry_id, [MOON_ID], "zombie" if entry_id == 198 else "confirmed")
    first = official(site, MOON, HONEST)  # The source has nothing on the second card.
    assert len(source.seen) == 2 + ENTRIES_A_PAGE
    with make_client(tmp_path, qa_url=source.url, database_url=site.app.state.settings.database_url) as other:
        assert official(other, MOON, HONEST) == first
    assert "Answer 199" in panel(site, MOON).text
    assert len(source.seen) == 2 + ENTRIES_A_PAGE
    assert {seen.headers["User-Agent"].partition("/")[0] for seen in source.seen} == {"judgecall"}
    assert ids(official(site, MOON, page=first["next_page"]))[0] == 199 - ENTRIES_A_PAGE


def test_only_the_first_cards_are_looked_up_and_the_page_says_so(site, source):
    page = panel(site, MOON, HONEST, ASH, "Divine Wrath", "Bujin Yamato")
    assert len(source.seen) == MOST_CARDS
    assert "Not looked up: Bujin Yamato." in words_on(page)


def test_a_page_stops_at_its_cap(site, source, monkeypatch):
    monkeypatch.setattr(visit, "REQUESTS_A_PAGE", 2)
    source.entry(1, [MOON_ID])
    source.entry(2, [MOON_ID])
    report = official(site, MOON)
    assert (report["status"], ids(report), len(source.seen)) == ("partial", [2], 2)


def test_workers_share_one_queue_of_turns(site, monkeypatch):
    monkeypatch.setattr(cache, "SECONDS_BETWEEN_REQUESTS", 100)
    one, other = (Cache(site.app.state.database, "source") for _ in range(2))
    waits = [worker.book_turn(longest_wait=250) for worker in (one, other, one, other)]
    assert waits == [0, pytest.approx(100, abs=30), pytest.approx(200, abs=30), None]


def test_a_request_waits_for_its_turn(site, source, monkeypatch):
    monkeypatch.setattr(cache, "SECONDS_BETWEEN_REQUESTS", 0.2)
    before = cache.time.time()
    official(site, MOON, HONEST, ASH)
    assert source.seen[-1].at - before >= 0.4


def test_a_robot_cannot_walk_the_source_through_us(site, source, monkeypatch):
    monkeypatch.setattr(cache, "REQUESTS_AN_HOUR", Limit("official requests", 2, 3600))
    assert [official(site, card)["status"] for card in (MOON, HONEST, ASH)] == ["ok", "ok", "unavailable"]
    assert len(source.seen) == 2


@pytest.mark.parametrize("changed", [1, {".": 1}])
def test_a_newer_revision_in_any_reply_outdates_what_changed(site, source, changed):
    source.entry(1, [MOON_ID])
    revised = source.entry(2, [MOON_ID])
    official(site, MOON)
    revised["qaData"]["en"]["answer"] = "Reversed"
    source.revise({"data": {"qa": {"2": changed}, "card": {"4007": 1}}})
    source.seen.clear()
    official(site, HONEST)
    assert [entry["answer"] for entry in official(site, MOON)["entries"]] == ["Reversed", "Answer 1"]
    assert source.paths == [f"/data/card/{HONEST_ID}", "/manifest/100", "/data/qa/2"]


def test_a_wholly_cached_source_is_asked_for_its_revision_now_and_then(site, source, monkeypatch):
    entry = source.entry(1, [MOON_ID])
    official(site, MOON)
    entry["qaData"]["en"]["translationStatus"] = "zombie"
    source.revise({"data": {"qa": {"1": 1}}})
    assert ids(official(site, MOON)) == [1]
    monkeypatch.setattr(cache, "CHECK_AFTER_SECONDS", -1)
    assert ids(official(site, MOON)) == []
    assert source.paths.count(f"/data/card/{MOON_ID}") == 1


def test_without_a_manifest_everything_older_is_outdated(site, source):
    official(site, MOON)
    source.entry(1, [MOON_ID])
    source.revision += 1
    official(site, HONEST)
    assert ids(official(site, MOON)) == [1]
    assert source.paths.count(f"/data/card/{HONEST_ID}") == 1


def test_a_manifest_that_keeps_failing_is_not_waited_for(site, source):
    official(site, MOON)
    source.entry(1, [MOON_ID])
    source.revision += 1
    source.faults_by_path["/manifest/100"] = (503, {"Retry-After": "0"}, b"")
    official(site, HONEST)
    assert ids(official(site, MOON)) == [1]
    assert source.paths.count("/manifest/100") == 1


@pytest.mark.parametrize(
    "fault",
    [
        (500, {}, b""),
        (429, {"Retry-After": "120"}, b""),
        (429, {"Retry-After": "Wed, 21 Oct 2099 07:28:00 GMT"}, b""),
        (200, {"Content-Type": "text/html"}, b"<html>Checking your browser</html>"),
        (200, {}, b'{"qaIndex": [1, '),
        (200, {}, b" " * (download.MOST_BYTES + 1) + b"{}"),
        (302, {"Location": "/elsewhere"}, b""),
    ],
    ids=["down", "rate-limited", "until a date", "html", "cut off", "huge", "moved"],
)
def test_a_failing_source_is_reported_and_left_alone(site, source, fault):
    source.fault = fault
    page = panel(site, MOON, HONEST)
    assert "cannot be loaded just now" in page.text
    assert f"cid={MOON_ID}" in page.text
    assert official(site, ASH)["status"] == "unavailable"
    assert len(source.seen) == 1


def test_a_failure_is_not_cached(site, source):
    source.entry(1, [MOON_ID])
    source.fault = (429, {"Retry-After": "0"}, b"<html>")
    assert official(site, MOON)["status"] == "unavailable"
    source.fault = None
    assert ids(official(site, MOON)) == [1]


def test_a_source_that_takes_no_connection(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with make_client(tmp_path, qa_url=f"http://127.0.0.1:{closed.getsockname()[1]}") as site:
            assert official(site, MOON)["status"] == "unavailable"


def test_a_slow_source_is_given_up_on(site, source, monkeypatch):
    monkeypatch.setattr(visit, "SECONDS_A_REQUEST", 0.1)
    released = threading.Event()
    source.fault = lambda: released.wait(30) and (200, {}, b"{}")
    assert official(site, MOON)["status"] == "unavailable"
    released.set()


def test_an_old_reply_is_shown_with_a_warning_while_the_source_is_down(site, source, monkeypatch):
    monkeypatch.setattr(cache, "KEEP_SECONDS", -1)
    source.entry(1, [MOON_ID])
    official(site, MOON)
    source.fault = (503, {}, b"")
    words = words_on(panel(site, MOON))
    assert "Answer 1" in words
    assert "may be out of date" in words


def test_one_reply_of_another_shape_spoils_no_other(site, source):
    source.entry(1, [MOON_ID])
    source.entry(2, [MOON_ID])["qaData"] = "?"
    report = official(site, MOON)
    assert (report["status"], ids(report)) == ("partial", [1])
