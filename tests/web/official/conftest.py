import pytest

from app.store.official import cache
from tests.support.databases import backend, empty_database_url  # noqa: F401
from tests.support.stand_in import QaSource, standing_in
from tests.support.web import make_client


@pytest.fixture
def source(monkeypatch):
    monkeypatch.setattr(cache, "SECONDS_BETWEEN_REQUESTS", 0)
    stand_in = QaSource()
    with standing_in(stand_in) as stand_in.url:
        yield stand_in


@pytest.fixture
def site(source, backend, tmp_path):  # noqa: F811
    with (
        empty_database_url(backend, tmp_path) as url,
        make_client(tmp_path, qa_url=source.url, database_url=url) as client,
    ):
        yield client
