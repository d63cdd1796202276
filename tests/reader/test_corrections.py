import pytest

from app.reader import corrections
from app.reader.corrections import Correction, fingerprint
from tests.support.duel import starter_cards, trap

TEXT = "Target 1 face-up monster; it loses 100 ATK."


@pytest.fixture
def ruled(monkeypatch):
    plain = trap(TEXT)
    print_ = fingerprint(plain.reading.effects[0], plain.card)
    ruling = Correction(card="Test Trap", effect="1", fingerprint=print_, source="A note", damage_step=False)
    monkeypatch.setattr(corrections, "corrections", lambda: {"Test Trap": [ruling]})


def test_a_ruling_holds_for_the_words_that_it_was_made_on(ruled):
    exemption = trap(TEXT.upper()).reading.effects[0].exemption
    assert (exemption.damage_step, exemption.source) == (False, "A note")


def test_an_erratum_reopens_the_question(ruled):
    assert trap(TEXT.replace("100", "200")).reading.effects[0].exemption.damage_step is None


def test_other_cards_are_untouched(ruled):
    assert trap(TEXT, name="Another").reading.effects[0].exemption is None


def test_the_file_stays_small_and_sourced():
    listed = [each for group in corrections.corrections().values() for each in group]
    assert 0 < len(listed) < 60
    assert all(each.source and len(each.fingerprint) == 12 for each in listed)


def test_the_fingerprints_fit_the_starter_cards():
    checked = 0
    for name, group in corrections.corrections().items():
        if known := starter_cards().find(name):
            ruled = {effect.label: effect.exemption for effect in known.reading.effects}
            assert [ruled[each.effect].damage_step for each in group] == [each.damage_step for each in group]
            checked += 1
    assert checked
