import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.web import words_on

ASH_AND_GREED = {"a": "ash blossom", "b": "Pot of Greed"}


def groups_on(page):
    return re.findall(r'<section class="panel pairings">.*?</section>', page.text, re.DOTALL)


def test_what_can_be_chained_comes_first_with_what_it_does(client):
    shown = words_on(client.get("/vs", params={"a": "Pot of Greed", "b": "ash blossom"}))
    first = shown.partition("Chaining ")[2].partition("Chaining ")[0]
    assert first.startswith("Ash Blossom & Joyous Spring to Pot of Greed")
    assert "Yes Then: Effect negated" in first


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ("Jinzo", "Mirror Force", "does Jinzo stop Mirror Force?"),
        ("Gemini Elf", "Battle Ox", "Battle Ox is destroyed"),
        ("Dark Hole", "Pot of Greed", "Dark Hole cannot be chained to Pot of Greed"),
    ],
)
def test_each_way_that_two_cards_meet(client, a, b, words):
    assert words in words_on(client.get("/vs", params={"a": a, "b": b}))


def test_an_unclear_name_is_asked_about(client):
    page = client.get("/vs", params={"a": "pot of", "b": "<b>"})
    assert page.status_code == 422
    assert "a=Pot+of+Greed" in page.text and 'value="&lt;b&gt;"' in page.text


def test_a_link_keeps_every_row_and_has_a_preview(client):
    asked = client.get("/vs", params=ASH_AND_GREED)
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', asked.text))
    path = client.post("/share", data=fields).url.path.removesuffix("/share")
    opened = client.get(path)
    assert groups_on(opened) == groups_on(asked) != []
    assert "as it was given" not in opened.text
    assert client.get(path.replace("/r/", "/api/v1/rulings/")).json()["answer"].endswith("vs Pot of Greed")
    for page in (asked, opened):
        picture = html.unescape(re.search(r'og:image" content="([^"]+)', page.text)[1])
        assert client.get(picture).headers["content-type"] == "image/png"


def test_the_box_offers_it_for_two_cards(page):
    page.goto("/?q=can i chain ash blossom to pot of greed")
    page.get_by_role("link", name=re.compile("^Everything about")).tap()
    expect(page.locator(".pairings").first).to_contain_text("Effect negated")
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => (fold.open = true))")
    check_page(page)
    page.get_by_role("link", name="See the whole ruling").first.tap()
    expect(page.locator(".links > li").last).to_contain_text("Effect negated")
