"""The service on the starter set, with a database of its own."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from app.settings import STARTER, Settings
from app.web.application import create_app


def make_settings(folder, **changes):
    usual = {"database_url": f"sqlite:///{folder}/judgecall.db", "cards": STARTER, "cache_dir": folder}
    return Settings(**{**usual, "base_url": None, **changes})


@contextmanager
def make_client(folder, **settings):
    with TestClient(create_app(make_settings(folder, **settings))) as client:
        yield client
