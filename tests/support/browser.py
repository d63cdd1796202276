"""A phone-sized Chromium, and a live server for it. tests/web/conftest.py offers the fixtures."""

import shutil
import socket
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from app.web.application import create_app
from tests.support.web import make_settings

PHONE = {"width": 360, "height": 740}


@contextmanager
def serving(app):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        while not server.started:
            assert thread.is_alive(), "The server did not start."
            time.sleep(0.02)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def phone(browser, base_url, **options):
    """A page in a fresh profile. A script error, a policy breach or a call to another host fails the test."""
    usual = {"viewport": PHONE, "has_touch": True, "locale": "en-US", "service_workers": "block"}
    context = browser.new_context(base_url=base_url, **{**usual, **options})
    context.set_default_timeout(20_000)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: request.url.startswith(base_url) or faults.append(request.url))
    try:
        yield page
    finally:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def live_url(tmp_path_factory):
    with serving(create_app(make_settings(tmp_path_factory.mktemp("server")))) as url:
        yield url


# By module: while Playwright runs, its event loop keeps other tests from starting their own.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        if path is None:
            pytest.skip("Chromium is not installed.")
        launched = playwright.chromium.launch(executable_path=path)
        yield launched
        launched.close()


@pytest.fixture
def page(browser, live_url):
    with phone(browser, live_url) as opened:
        yield opened


def check_page(page):
    """It does not scroll sideways, and axe-core finds nothing serious or critical."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    grave = {
        violation["id"]: [node["html"] for node in violation["nodes"][:3]]
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    }
    assert not grave, f"{page.url}: {grave}"
