from app.cards.formats.yaml_yugi import read_entry
from app.cards.record import inherit_keys, merge_duplicates
from tests.support.card_files import entry, monster, printed_in


def keys_of(records):
    return [record.card.keys for record in records]


def test_duplicate_records_become_the_fullest_one():
    twins = [
        entry("Fog", None, page=5),
        entry("Fog", 100002, sets=printed_in("AAA-EN001")),
        entry("Fog", 100001, sets=printed_in("BBB-EN001", "CCC-EN001")),
    ]
    (merged,) = merge_duplicates(map(read_entry, twins))
    assert merged.card.keys == ("100001", "y5", "100002")
    assert merged.set_numbers == ("AAA-EN001", "BBB-EN001", "CCC-EN001")


def test_a_ritual_and_a_normal_monster_of_one_name_stay_apart():
    namesakes = [monster("Knight", 100001, line="Warrior / Ritual"), monster("Knight", 100020)]
    assert keys_of(merge_duplicates(map(read_entry, namesakes))) == [("100001",), ("100020",)]


def test_an_old_key_follows_its_card_by_id_or_name():
    earlier = [
        entry("Fog (working title)", 101200001, konami_id=9),
        entry("Draft", 101200002, names={"ja": "霧"}),
        entry("Mist", None, page=5),
        entry("Gone", 100090),
    ]
    now = [
        entry("Fog", 100010, konami_id=9),
        entry("Haze", 100020, names={"ja": "霧"}),
        entry("MIST", 100030),
    ]
    heirs = inherit_keys([*map(read_entry, now)], (read_entry(raw).card for raw in earlier))
    assert keys_of(heirs) == [("100010", "101200001"), ("100020", "101200002"), ("100030", "y5")]


def test_a_key_that_now_belongs_to_another_card_is_not_inherited():
    now = [read_entry(entry("Fog", 100010)), read_entry(entry("Mist", 101200001))]
    assert keys_of(inherit_keys(now, [read_entry(entry("Fog", 101200001)).card])) == keys_of(now)
