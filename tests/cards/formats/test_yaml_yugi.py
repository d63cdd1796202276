import pytest

from app.cards.formats.yaml_yugi import read_entry
from app.cards.model import Tag
from tests.support.card_files import entry, monster


def card(raw):
    return read_entry(raw).card


def test_readings_leave_the_name_but_stay_searchable():
    record = read_entry(
        entry("Fog", 100001, names={"ja": "<ruby>霧<rt>きり</rt></ruby>の門", "ja_romaji": "Kiri"})
    )
    assert record.card.names == {"en": "Fog", "ja": "霧の門"}
    assert record.other_names == ("きりの門", "Kiri")


def test_a_question_mark_is_no_number_and_zero_is_one():
    read = card(monster("Blob", 100001, atk="?", **{"def": 0}))
    assert (read.atk, read.defense) == (None, 0)


@pytest.mark.parametrize(
    ("fields", "keys", "passcode"),
    [
        ({"password": 100001}, ("100001", "y77"), 100001),
        ({"password": None}, ("y77",), None),
        ({"password": None, "fake_password": 10000000}, ("10000000", "y77"), 10000000),
        ({"password": 100001, "fake_password": 100295101}, ("100001", "100295101", "y77"), 100001),
    ],
)
def test_every_card_has_a_key(fields, keys, passcode):
    read = card(entry("Fog", None, page=77, **fields))
    assert (read.keys, read.passcode) == (keys, passcode)


@pytest.mark.parametrize(
    ("line", "text", "tags"),
    [
        ("Beast / Effect", "FLIP: Draw 1 card.", {Tag.EFFECT, Tag.FLIP}),
        ("Beast / Tuner", "If this card attacks: Draw 1 card.", {Tag.EFFECT, Tag.TUNER}),
        ("Beast", "It sleeps.\n(This card is always treated as an X card.)", {Tag.NORMAL}),
        ("Beast  / Fusion", '"Cat" + "Dog"', {Tag.FUSION}),
        ("Beast / Ritual", 'You can Ritual Summon this card with "Rite".', {Tag.RITUAL}),
    ],
)
def test_old_type_lines_are_completed(line, text, tags):
    read = card(monster("Blob", 100001, text, line))
    assert (read.monster_type, read.tags) == ("Beast", tags)


@pytest.mark.parametrize(
    ("text", "materials"),
    [
        ("2 Level 4 monsters\nGains 100 ATK.", "2 Level 4 monsters"),
        ("2 Level 4 monsters / You can only control 1.", "2 Level 4 monsters"),
        ('"Dr. Cat" + "D.D. Dog"', '"Dr. Cat" + "D.D. Dog"'),
        ('Must be Special Summoned with "Mask".', None),
    ],
)
def test_materials_are_the_first_line_unless_it_is_a_sentence(text, materials):
    assert card(monster("Blob", 100001, text, "Beast / Fusion / Effect")).materials == materials


def test_limits_arrows_and_standing_names():
    read = card(
        monster(
            "Blob",
            100001,
            '2 monsters\n(This card\'s name is always treated as "Ooze".) Special Summon 2 "Drip Tokens".',
            "Beast / Link / Effect",
            link_arrows=["↙", "⬆"],
            limit_regulation={"tcg": "Not yet released", "ocg": "Limited", "speed": "Limited 2"},
        )
    )
    assert read.link_arrows == ("bottom_left", "top")
    assert (read.limits, read.unreleased) == ({"ocg": 1}, {"tcg"})
    assert (read.treated_as, read.token_count) == ("Ooze", 2)


def test_numbers_as_text_and_loose_accents():
    read = card(monster("Ne\u0301voa", "100001", atk="1800"))
    assert (read.name, read.passcode, read.atk) == ("N\xe9voa", 100001, 1800)


def test_an_archetype_is_not_a_standing_name():
    assert card(entry("Fog", 100001, '(This card is always treated as a "Mist" card.)')).treated_as is None
