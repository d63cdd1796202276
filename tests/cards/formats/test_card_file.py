import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from app.cards.formats import card_file
from app.cards.formats.card_file import BadCardFile, read_card_file
from app.cards.model import CardKind, Tag
from tests.support.card_files import entry

TEXT = json.dumps([entry("Névoa", 100001), entry("霧", 100002)], ensure_ascii=False, indent=1)
PENDULUM = "[ Pendulum Effect ]\r\nDraw 1 card.\r\n-----\r\n[ Monster Effect ]\r\nThis card cannot attack."


@pytest.fixture
def read(tmp_path):
    def cards_in(content):
        (tmp_path / "cards").write_bytes(content)
        return [record.card for record in read_card_file(tmp_path / "cards")]

    return cards_in


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        ("\r\n" + TEXT.replace("\n", "\r\n") + "\r\n").encode(),
        gzip.compress(TEXT.encode()),
    ],
    ids=["plain", "byte-order mark", "utf-16", "crlf", "gzip"],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert [card.name for card in read(content)] == ["Névoa", "霧"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"[]", "no cards"),
        (b'{"error": "No card matching your query"}', "no cards"),
        (b"<!doctype html><p>Not found", "web page"),
        (b"#main\n100001\n", "not a card file"),
        (TEXT.encode()[:-30], "cut off or broken after 1 cards"),
        (gzip.compress(TEXT.encode())[:-20], "cut off or damaged"),
        (b"[1, 2]", "Entry 1 is not a card"),
        (json.dumps([entry("Fog", 1), entry("Mist", "two")]).encode(), "Entry 2 is not a card.*password"),
        (json.dumps([entry("Fog", None)]).encode(), "Entry 1 is not a card.*password"),
        (b"SQLite format 3\0" + bytes(200), "not a simulator's card database"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(BadCardFile, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_UNPACKED_BYTES", 100_000, "unpacks to more"),
        ("MAX_CARD_BYTES", 100_000, "without a card"),
        ("MAX_CARDS", 1, "more than 1 cards"),
    ],
)
def test_limits(read, monkeypatch, limit, value, cause):
    monkeypatch.setattr(card_file, limit, value)
    with pytest.raises(BadCardFile, match=cause):
        read(gzip.compress(TEXT[:-1].encode() + b" " * 400_000 + b"]"))


def test_ygoprodeck(read):
    usual = {"race": "Dragon", "attribute": "DARK", "desc": "2 monsters\nThis card cannot attack."}
    data = [
        {**usual, "id": 100010, "name": "Swing", "type": "XYZ Pendulum Effect Monster", "desc": PENDULUM,
         "level": 7, "scale": 4, "atk": -1, "def": 0, "card_images": [{"id": 100010}, {"id": 100011}],
         "banlist_info": {"ban_tcg": "Forbidden"}, "misc_info": [{"konami_id": 5}]},
        {**usual, "id": 100020, "name": "Knot", "type": "Link Monster", "atk": 100, "level": 0,
         "linkmarkers": ["Top", "Bottom-Left"]},
        {"id": 100030, "name": "Dash", "type": "Spell Card", "race": "Quick-Play", "desc": "Draw 1 card."},
        {"id": 100040, "name": "Drip Token", "type": "Token"},
        {"id": 100050, "name": "Talent", "type": "Skill Card"},
    ]  # fmt: skip
    swing, knot, dash = read(json.dumps({"data": data}).encode())
    assert (swing.keys, swing.konami_id, swing.limits) == (("100010", "100011"), 5, {"tcg": 0})
    assert (swing.rank, swing.level, swing.scale, swing.atk, swing.defense) == (7, None, 4, None, 0)
    assert (swing.pendulum_texts, swing.texts) == ({"en": "Draw 1 card."}, {"en": "This card cannot attack."})
    assert (knot.link_arrows, knot.tags, knot.level) == (("top", "bottom_left"), {Tag.LINK, Tag.EFFECT}, None)
    assert (dash.kind, dash.tags, dash.monster_type) == (CardKind.SPELL, {Tag.QUICK_PLAY}, None)


def test_a_simulators_database(read, tmp_path):
    rows = [
        (100010, 3, 0, 0x1000021, -2, 700, 0x03030004, 0x2000, 0x20, "Swing", PENDULUM),
        (100011, 3, 100010, 0x1000021, -2, 700, 0x03030004, 0x2000, 0x20, "Swing", PENDULUM),
        (100020, 1, 0, 0x4000021, 100, 0x81, 2, 0x1000000, 0x10, "Knot", "2 monsters"),
        (100030, 3, 100010, 0x4, 0, 0, 0, 0, 0, "Pit", "Draw 1 card."),
        (100040, 3, 0, 0x4011, 0, 0, 1, 1, 1, "Drip Token", ""),
    ]
    with closing(sqlite3.connect(tmp_path / "a.cdb")) as database, database:
        database.execute("CREATE TABLE datas (id, ot, alias, type, atk, def, level, race, attribute)")
        database.execute("CREATE TABLE texts (id, name, desc)")
        database.executemany("INSERT INTO datas VALUES (?,?,?,?,?,?,?,?,?)", [row[:9] for row in rows])
        database.executemany("INSERT INTO texts VALUES (?,?,?)", [(row[0], *row[9:]) for row in rows])
    swing, knot, pit = read(gzip.compress((tmp_path / "a.cdb").read_bytes()))
    assert (swing.keys, swing.level, swing.scale, swing.atk) == (("100010", "100011"), 4, 3, None)
    assert (swing.monster_type, swing.attribute) == ("Dragon", "DARK")
    assert swing.pendulum_texts == {"en": "Draw 1 card."}
    assert (knot.link_arrows, knot.defense, knot.unreleased) == (("bottom_left", "top"), None, {"tcg"})
    assert (pit.kind, pit.tags, pit.treated_as) == (CardKind.TRAP, {Tag.NORMAL}, "Swing")
