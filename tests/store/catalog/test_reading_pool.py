from concurrent.futures.process import BrokenProcessPool

import pytest

from app.cards.formats.yaml_yugi import read_entry
from app.effects.effect import KnownCard
from app.store.catalog import reading_pool
from app.store.catalog.readings import nothing_understood, read
from tests.support.card_files import entry
from tests.support.duel import at, monster, rule_on

CARDS = [read_entry(entry(f"Fog {n}", 100000 + n, f"Gain {n}00 LP.")).card for n in range(1, 8)]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(reading_pool, "BATCH", 2)
    monkeypatch.setattr(reading_pool, "PROCESSES", 2)


def pooled():
    with reading_pool.reading_all(CARDS) as readings:
        return list(readings)


def test_other_processes_give_the_same_readings_in_order():
    assert pooled() == [read(card) for card in CARDS]


def test_where_no_pool_can_start_the_cards_are_read_here(monkeypatch):
    def forbidden(*_):
        raise PermissionError

    monkeypatch.setattr(reading_pool, "ProcessPoolExecutor", forbidden)
    assert pooled() == [read(card) for card in CARDS]


def test_what_a_broken_pool_left_is_read_here(monkeypatch):
    def one_batch(_pool, work, batches):
        yield work(batches[0])
        raise BrokenProcessPool

    monkeypatch.setattr(reading_pool.ProcessPoolExecutor, "map", one_batch)
    assert pooled() == [read(card) for card in CARDS]


def test_a_card_that_cannot_be_read_puts_its_battle_in_doubt():
    card = monster("Frobnicates.").card
    unread = KnownCard(card, nothing_understood(card))
    ruling = rule_on({"a": at(monster(atk=2000), "1"), "b": at(unread, "2")}, ("a", "b"))
    assert not ruling.battle.certain
