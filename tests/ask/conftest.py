import pytest

from app.ask.answer import answer
from tests.support.duel import starter_cards


@pytest.fixture
def ask():
    return lambda text, **options: answer(text, starter_cards(), **options)
