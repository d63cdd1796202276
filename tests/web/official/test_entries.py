"""What is shown of Konami's notes and Q&A."""

import json
from pathlib import Path

import pytest

from app.settings import YGORESOURCES_URL, Settings
from app.store.official.cache import Cache
from app.store.official.visit import Visit
from app.web.official.entries import entry_of
from tests.support.official import ASH, ASH_ID, HONEST, HONEST_ID, MOON, MOON_ID, ids, official, panel
from tests.support.web import words_on

REAL_REPLIES = Path(__file__).parents[4] / "shared/data/outside/ygoresources-qa"


def test_each_translation_status(site, source):
    for entry_id, status in enumerate(["confirmed", "unconfirmable", "outdated", "zombie", None], 1):
        source.entry(entry_id, [MOON_ID], status)
    del source.entry(6, [MOON_ID])["qaData"]["ja"]
    shown = {e["id"]: (e["answer"], e["fan_translation"]) for e in official(site, MOON)["entries"]}
    assert shown == {
        1: ("Answer 1", True),
        2: ("Answer 2", True),
        3: ("回答3", False),
        5: ("回答5", False),
        6: ("Answer 6", True),
    }
    words = words_on(panel(site, MOON))
    assert words.count("not confirmed") == words.count("since it was translated") == 1
    assert "Answer 3" not in words
    assert "回答4" not in words


def test_an_entry_has_its_date_links_label_and_warning(site, source):
    remark = {"invalid_tcg": [{"body": "Not so in the TCG.", "owner": "someone"}]}
    source.entry(7, [MOON_ID, 999_999], notes=remark)
    source.entry(8, [MOON_ID], date="2017-03-24")
    page = panel(site, MOON)
    for expected in (
        "May 6, 2021",
        "March 24, 2017 or earlier",
        "OCG",
        "Fan translation",
        "Of Book of Moon?",
    ):
        assert expected in words_on(page)
    assert "The TCG differs. Not so in the TCG." in words_on(page)
    assert "fid=7" in page.text
    assert "https://db.ygoresources.com/qa#7" in page.text
    assert [entry["tcg_differs"] for entry in official(site, MOON)["entries"]] == [False, True]


def test_a_japanese_reader_gets_konamis_own_words(site, source):
    source.entry(1, [MOON_ID, 999_999])
    (entry,) = official(site, MOON, lang="ja")["entries"]
    assert entry["question"].startswith("「月の書」")
    assert "999999" in entry["question"]
    assert not entry["fan_translation"]


def test_entries_that_name_all_the_cards_come_first(site, source):
    named = {1: [MOON_ID, HONEST_ID, ASH_ID], 2: [HONEST_ID, ASH_ID], 3: [MOON_ID], 4: [ASH_ID], 5: [MOON_ID]}
    for entry_id, cards in named.items():
        source.entry(entry_id, cards)
    report = official(site, MOON, HONEST, ASH)
    assert ids(report) == [1, 2, 5, 3, 4]
    assert [entry["names_all"] for entry in report["entries"]] == [True, False, False, False, False]


def test_the_note_on_the_effect_in_question_comes_first(site, source):
    source.note(HONEST_ID, "1", "一つ目")
    source.note(
        HONEST_ID, "2", {"ja": "二つ目", "en": "On <<7574>>", "note": "A remark"}, {"en": "Taken back"}
    )
    key = official(site, HONEST)["cards"][0]["key"]
    words = words_on(panel(site, HONEST, effect=f"{key}:2"))
    assert "② On Honest 二つ目 YGOResources adds: A remark" in words
    assert words.index("二つ目") < words.index("一つ目")
    assert "Taken back" not in words


def test_pendulum_notes_go_by_our_labels(site, source):
    source.card(MOON_ID)["faqData"] = {"pendEntries": {"0": [{"ja": "全体"}], "1": [{"ja": "一"}]}}
    notes = official(site, MOON)["notes"]
    assert [(note["effect"], note["pendulum"]) for note in notes] == [(None, True), ("P1", True)]


def test_their_text_stays_text(site, source):
    markup = "<img src=x onerror=alert(1)>{{ 7 * 7 }}"
    source.entry(1, [MOON_ID], title=markup, answer=markup, notes={"invalid_tcg": [{"body": markup}]})
    source.note(MOON_ID, "0", {"ja": markup, "en": markup, "note": markup})
    page = panel(site, MOON)
    assert "<img" not in page.text
    assert words_on(page).count(markup) == 6


def test_an_unknown_card_is_refused_with_the_nearest(site, source):
    response = site.get("/api/v1/official", params={"card": "Book of Mon"})
    assert (response.status_code, response.json()["suggestions"][0]) == (422, MOON)
    assert site.get("/api/v1/official").json()["field"] == "card"
    assert source.seen == []


def test_when_off_there_are_still_links(client):
    report = official(client, MOON)
    assert (report["status"], report["entries"]) == ("off", [])
    assert report["cards"][0]["konami_url"].endswith(f"ope=4&request_locale=ja&cid={MOON_ID}")


@pytest.mark.parametrize(
    ("cards", "given", "used"),
    [
        (None, None, YGORESOURCES_URL),
        ("starter", None, None),
        ("https://example.org/cards.json", None, None),
        (None, "OFF", None),
        ("starter", "http://127.0.0.1:9/", "http://127.0.0.1:9"),
    ],
)
def test_the_source_is_assumed_only_where_the_cards_are(monkeypatch, cards, given, used):
    monkeypatch.setenv("JUDGECALL_CARDS", cards or "")
    monkeypatch.setenv("JUDGECALL_QA_URL", given or "")
    assert Settings().qa_source == used


def test_a_source_that_is_no_address_is_refused():
    with pytest.raises(ValueError, match="or off"):
        Settings(qa_url="no")


@pytest.mark.skipif(not REAL_REPLIES.is_dir(), reason="Needs YGOResources' real replies in ../shared.")
def test_real_replies(site, source):
    visit, shown = Visit(Cache(site.app.state.database, source.url)), {}
    for path in REAL_REPLIES.glob("*.json"):
        entry_id = int(path.stem)
        source.load(entry_id, json.loads(path.read_bytes()))
        entry = entry_of(entry_id, visit.entry(entry_id), [], site.app.state.catalog)
        assert "<<" not in entry.title + entry.question + entry.answer
        shown[entry_id] = (entry.language, str(entry.date), entry.may_be_older, entry.tcg_differs)
    assert shown == {
        10003: ("en", "2019-07-15", False, False),
        10027: ("en", "2020-12-07", False, False),
        10041: ("ja", "2017-03-24", True, False),
        10702: ("en", "2024-06-28", False, False),
        12153: ("ja", "2024-07-26", False, False),
        12925: ("en", "2017-03-24", True, True),
    }
