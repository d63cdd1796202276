import pytest

from app.store.catalog.starter import starter_shelf


@pytest.fixture(scope="session")
def cards():
    return starter_shelf()
