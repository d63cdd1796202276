import pytest

from tests.support.browser import browser, live_url, page  # noqa: F401
from tests.support.web import make_client


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with make_client(tmp_path_factory.mktemp("service")) as started:
        yield started
