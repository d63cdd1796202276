"""A phone whose way to the server stalls, fails at a proxy, or is gone."""

import asyncio
import gzip
import json
import re
import time

import pytest
from playwright.sync_api import expect
from starlette.responses import HTMLResponse

from app.web.application import create_app
from tests.support.browser import check_page, phone, serving
from tests.support.web import make_settings

WITHIN_FIVE_SECONDS = {"timeout": 5000}
KEPT_IN = """async (language) => {
  for (let tries = 0; tries < 400; tries++) {
    const kept = await caches.match("/offline", { ignoreVary: true });
    if (navigator.serviceWorker.controller && kept?.headers.get("Content-Language") === language) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error("The service worker did not keep its page in " + language);
}"""


class Proxy:
    """Stands before the service, and has the fault that a test gives it."""

    def __init__(self, app):
        self.app, self.fault = app, None

    async def __call__(self, scope, receive, send):
        while scope["type"] == "http" and self.fault == "stall":
            await asyncio.sleep(0.05)
        is_down = scope["type"] == "http" and self.fault == "502"
        await (HTMLResponse("<h1>Bad Gateway</h1>", 502) if is_down else self.app)(scope, receive, send)


@pytest.fixture(scope="module")
def venue(tmp_path_factory):
    proxy = Proxy(create_app(make_settings(tmp_path_factory.mktemp("venue"))))
    with serving(proxy) as url:
        yield proxy, url


@pytest.fixture
def proxy(venue):
    yield venue[0]
    venue[0].fault = None


@pytest.fixture
def page(browser, venue):
    with phone(browser, venue[1], service_workers="allow") as opened:
        opened.goto("/")
        opened.evaluate(KEPT_IN, "en")
        yield opened


def ask(page, question):
    page.get_by_label("A card or a question").fill(question)
    page.keyboard.press("Enter")


def test_one_tap_keeps_every_card(page, proxy):
    page.get_by_role("button", name="Keep every card on this phone").tap()
    page.get_by_text("Every card is on this phone.").wait_for()
    proxy.fault = "502"
    page.get_by_label("A card or a question").fill("bujingi cr")
    page.get_by_role("link", name="Bujingi Crane").tap()
    expect(page.locator("article h2")).to_have_text("Bujingi Crane")
    expect(page.locator("article .strip li")).to_have_count(7)
    expect(page.locator("article .strip li.yes")).to_contain_text(["During damage calculation"])
    page.get_by_text("Why, window by window").tap()
    expect(page.locator("article .reasons li").last).to_contain_text(re.compile("this card", re.IGNORECASE))
    check_page(page)
    for typed, names in {
        "mirorr force": ["Mirror Force"],
        "mst": ["Mystical Space Typhoon"],
        "can i chain book of moon to honest": ["Book of Moon", "Honest"],
    }.items():
        ask(page, typed)
        expect(page.locator("article h2")).to_have_text(names)


def test_the_page_that_stands_in_follows_the_language(page, proxy):
    page.goto("/language?to=es&next=/")
    page.evaluate(KEPT_IN, "es")
    proxy.fault = "502"
    page.goto("/coverage")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sin conexión")


def test_recent_answers_are_listed_and_open_with_no_server(page, proxy):
    ask(page, "can i chain ash blossom to pot of greed")
    headline = page.locator(".answer .headline").inner_text()
    page.wait_for_load_state()  # The headline shows before the script that remembers it has run.
    page.goto("/")
    proxy.fault = "502"
    page.goto("/")
    check_page(page)
    page.locator("#recent").get_by_role("link", name=headline).tap()
    expect(page.locator(".answer .headline")).to_have_text(headline)


def test_a_stalled_question_gets_a_message_and_stays_in_the_box(page, proxy):
    proxy.fault = "stall"
    ask(page, "does book of moon target")
    expect(page.get_by_role("heading", level=1)).to_have_text("No connection", **WITHIN_FIVE_SECONDS)
    expect(page.get_by_label("A card or a question")).to_have_value("does book of moon target")
    proxy.fault = None
    page.get_by_role("link", name="Try again").tap()
    expect(page.locator(".answer")).to_be_visible()


def test_a_form_keeps_its_text_through_a_502(page, proxy):
    page.goto("/deck-sheet")
    page.get_by_label("Deck", exact=True).fill("3 Shrink")
    proxy.fault = "502"
    page.get_by_role("button", name="Make the sheet").tap(no_wait_after=True)
    expect(page.locator("#connection")).to_contain_text("could not be reached")
    expect(page.get_by_label("Deck", exact=True)).to_have_value("3 Shrink")


def test_the_board_outlasts_a_502_a_stall_and_a_lost_connection(browser, venue, proxy):
    with phone(browser, venue[1]) as page:
        page.goto("/board")
        board, notice = page.locator("#board"), page.locator("#connection")
        before, tap = board.inner_text(), board.locator("form button:visible").first.tap
        proxy.fault = "502"
        tap()
        expect(notice).to_contain_text("could not be reached")
        proxy.fault = "stall"
        tap()
        expect(notice).to_contain_text("slow", **WITHIN_FIVE_SECONDS)
        page.context.set_offline(True)
        expect(notice).to_contain_text(re.compile("offline|could not be reached"))
        assert board.inner_text() == before
        check_page(page)


def test_the_file_of_cards_is_built_once_for_a_language(client):
    for _poll in range(300):
        if (reply := client.get("/offline/cards?lang=ko")).status_code != 202:
            break
        time.sleep(0.1)
    pack = json.loads(gzip.decompress(reply.content))
    assert (len(pack["cards"]), pack["language"]) == (client.app.state.catalog.count, "ko")
    assert reply.headers["edition"] == client.get("/offline/edition").text
    assert client.get("/offline/cards?lang=ko").headers["etag"] == reply.headers["etag"]
