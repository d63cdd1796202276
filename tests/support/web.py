"""The service on the starter set, with a database of its own."""

import html
import re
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


def words_on(response):
    """A page's text, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())
