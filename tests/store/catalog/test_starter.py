import json
from datetime import date

import pytest

from app.cards.formats.yaml_yugi import read_entry
from app.effects.effect import Part
from app.store.catalog.readings import nothing_understood, read
from app.store.catalog.starter import starter_keys, starter_shelf, write_starter
from tests.support.card_files import monster

DAY = date(2026, 8, 22)


@pytest.fixture(scope="module")
def shipped():
    shelf = starter_shelf()
    return [shelf.card_at(position) for position in range(len(shelf.index.cards))]


@pytest.fixture
def knot():
    text = "2 monsters\nIf this card is destroyed: Draw 1 card."
    return read_entry(
        monster("Knot", 100020, text, "Beast / Link / Effect", names={"ko": "매듭", "de": "Knoten"})
    ).card


def test_it_holds_the_listed_cards_and_none_of_their_text(shipped):
    assert [known.card.key for known in shipped] == starter_keys()
    assert [k.card.name for k in shipped if k.card.texts or k.card.pendulum_texts or k.card.materials] == []


def test_its_readings_fit_todays_vocabulary(shipped):
    stale = [known.card.name for known in shipped if known.reading == nothing_understood(known.card)]
    assert stale == [], "Run `judgecall cards starter`."


def test_it_keeps_the_readers_findings_and_the_sites_languages(knot, tmp_path):
    write_starter([knot], DAY, tmp_path / "starter.jsonl")
    shelf = starter_shelf(tmp_path / "starter.jsonl")
    known = shelf.find("매듭")
    assert shelf.data_date == DAY
    assert (known.reading, known.card.names) == (read(knot), {"en": "Knot", "ko": "매듭"})
    assert "Draw 1 card" not in (tmp_path / "starter.jsonl").read_text(encoding="utf-8")


def test_a_reading_in_an_older_vocabulary_is_unread_not_wrong(knot, tmp_path):
    path = tmp_path / "starter.jsonl"
    write_starter([knot], DAY, path)
    heading, line = map(json.loads, path.read_bytes().splitlines())
    line["reading"]["effects"][0]["kind"] = "no such kind"
    path.write_text(f"{json.dumps(heading)}\n{json.dumps(line)}")
    assert starter_shelf(path).find("Knot").reading.effects[0].unread[0].part is Part.KIND
