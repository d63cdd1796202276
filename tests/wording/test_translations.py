from functools import cache

import pytest
from babel.messages.catalog import Catalog

from app.wording.language import catalogue_path
from tools.translations import TRANSLATED, faults, read_catalogue, source_strings

strings = cache(source_strings)


def test_strings_come_from_the_code_and_the_templates():
    assert "Yes: %(statement)s." in strings()
    assert any(path.startswith("templates") for message in strings() for path, _line in message.locations)


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_language_has_every_string_with_its_placeholders(language):
    if not catalogue_path(language).is_file():
        pytest.skip(f"there is no catalogue for {language}")
    assert list(faults(strings(), read_catalogue(language))) == []


def test_faults_are_found():
    source, translated = Catalog(), Catalog("es")
    for english, spanish in {
        "%(a)s wins": "gana %(b)s",
        "Half": "50 %",
        "Empty": "",
        "%(a)s": "%(a)s y %(a)s",
    }.items():
        source.add(english)
        translated.add(english, spanish)
    assert list(faults(source, translated)) == [
        "placeholders differ: %(a)s wins",
        "placeholders differ: Half",
        "not translated: Empty",
    ]
