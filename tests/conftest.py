"""Keeps every test away from the network and from the user's own data."""

import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _isolated_settings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("settings")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("JUDGECALL_") and not name.startswith("JUDGECALL_TEST_"):
                patch.delenv(name)
        patch.setenv("JUDGECALL_CARDS", "starter")
        patch.setenv("JUDGECALL_DATABASE_URL", f"sqlite:///{folder}/judgecall.db")
        patch.setenv("JUDGECALL_CACHE_DIR", str(folder))
        yield
