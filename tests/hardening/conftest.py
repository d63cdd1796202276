import os
import resource
import shutil

import pytest

from tests.support.fuzzing import chance_for
from tests.support.web import make_client

MOST_MEMORY = 3 * 1024**3
# An SQLite database that holds an imported catalog, to fuzz with every card. It is copied, never changed.
CATALOG = os.environ.get("JUDGECALL_TEST_CATALOG")


@pytest.fixture(autouse=True)
def _capped_memory():
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    if usual[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, usual[1]))
    yield
    resource.setrlimit(resource.RLIMIT_DATA, usual)


@pytest.fixture
def chance(request):
    return chance_for(request.node.name)


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hardening")
    if CATALOG:
        shutil.copy(CATALOG, folder / "judgecall.db")
    with make_client(folder) as started:
        yield started


@pytest.fixture(scope="session")
def catalog(client):
    return client.app.state.catalog


@pytest.fixture(scope="session")
def printed(catalog):
    """Up to a thousand of the catalog's cards."""
    shelf = catalog._shelf
    positions = chance_for("cards").sample(range(catalog.count), min(catalog.count, 1000))
    return [shelf.card_at(position).card for position in positions]
