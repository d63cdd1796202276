import pytest


@pytest.fixture(scope="module")
def cards(client):
    return client.app.state.catalog
