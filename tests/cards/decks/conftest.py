import pytest

from tests.support.card_files import entry, monster, shelf_of


@pytest.fixture(scope="session")
def cards():
    return shelf_of(
        [
            entry(
                "Lantern Moth & Spring",
                4100200,
                names={"pt": "Mariposa da Estação", "ja": "灯の蛾", "ko": "등불 나방"},
            ),
            entry("Fog", 100020, limit_regulation={"tcg": "Limited"}),
            entry("Mist", 100040, limit_regulation={"tcg": "Semi-Limited", "ocg": "Not yet released"}),
            entry("Doom", 100060, limit_regulation={"tcg": "Forbidden"}),
            entry("Herd", 100080, 'Special Summon 1 "Lamb Token".'),
            monster("7 Sleepy Fish", 100100),
            monster("Siren", 100120),
            monster("Siren 3", 100140, '(This card\'s name is always treated as "Siren".)'),
            monster("Knot", 100160, "2 monsters", "Beast / Link"),
            *(
                monster(f"Filler {letter}", 200000 + 20 * place)
                for place, letter in enumerate("ABCDEFGHIJKLMN")
            ),
        ]
    )
