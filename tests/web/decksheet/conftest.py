from tests.support.browser import browser, live_url, page  # noqa: F401
