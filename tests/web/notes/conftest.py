import pytest

from tests.support.databases import backend, database  # noqa: F401
from tests.support.judges import Visitor
from tests.support.web import make_client


@pytest.fixture
def app(tmp_path):
    with make_client(tmp_path) as client:
        yield client.app


@pytest.fixture
def reader(app):
    return Visitor(app)


@pytest.fixture
def judge(app):
    return Visitor(app, "Ana")


@pytest.fixture
def admin(app):
    return Visitor(app, "Head", admin=True)
