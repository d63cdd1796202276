import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from app.contract.state import encode_state
from app.web.application import create_app
from tests.support.browser import check_page, phone, serving
from tests.support.situations import crane, tag_duel
from tests.support.web import make_settings

KEPT = """async (paths) => {
  for (let tries = 0; tries < 400; tries++) {
    const kept = await Promise.all(paths.map((path) => caches.match(path, { ignoreVary: true })));
    if (kept.every(Boolean)) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error("The service worker did not keep " + paths);
}"""


def ask(page, question):
    page.goto("/")
    page.get_by_label("A card or a question").fill(question)
    page.get_by_role("button", name="Ask").tap()


def verdict(page):
    return page.locator(".answer > header .verdict")


def test_one_card_takes_one_line_and_one_tap(page):
    ask(page, "can i use honest in damage step")
    expect(verdict(page)).to_have_text("Yes")
    expect(page.locator(".headline")).to_be_in_viewport(ratio=1)
    expect(page.locator(".strip").last).to_contain_text(re.compile(r"Before damage calculation:\s+Yes"))
    check_page(page)


def test_a_suggestion_opens_the_card(page):
    page.goto("/")
    page.get_by_label("A card or a question").fill("bujingi cr")
    suggestion = page.get_by_role("link", name="Bujingi Crane")
    suggestion.wait_for()
    check_page(page)
    suggestion.tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Bujingi Crane")


def test_can_i_chain(page):
    page.goto("/chain")
    page.get_by_label("Activated card").fill("mirror f")
    page.get_by_role("button", name="Mirror Force").tap()
    expect(page.get_by_label("Response")).to_be_focused()
    page.keyboard.type("mst")
    page.keyboard.press("Enter")
    expect(verdict(page)).to_have_text("Yes")
    expect(page.locator(".headline")).to_contain_text(re.compile("Mystical Space Typhoon.*Mirror Force"))
    check_page(page)


def test_a_battle_window_by_window(page):
    page.goto("/battle")
    page.get_by_label("Attacker", exact=True).fill("Bujin Yamato")
    page.get_by_label("Attack target").fill("Mystical Elf")
    page.get_by_role("button", name="Add another card").tap()
    page.get_by_label("Whose").nth(1).select_option(label="Attacker's")
    page.get_by_label("Card in play 2").fill("Bujingi Crane")
    page.keyboard.press("Enter")
    expect(page.locator("#during_damage_calculation > .card-verdict > summary")).to_have_text(
        "Bujingi CraneYes"
    )


def test_a_shared_link_opens_in_a_new_browser_without_scripts(page, browser, live_url):
    ask(page, "can i chain ash blossom to pot of greed")
    sentence = page.locator(".headline").inner_text()
    page.get_by_role("button", name="Share").tap()
    address = page.get_by_label("Link to this answer").input_value()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").first.tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == address
    check_page(page)
    with phone(browser, live_url, java_script_enabled=False) as other:
        other.goto(address)
        expect(other.get_by_role("heading", level=1)).to_have_text(sentence)
        ask(other, "honest")
        expect(other.get_by_role("heading", level=1)).to_have_text("Honest")


def test_switching_to_korean(page):
    page.goto("/cards/68601507")
    page.locator("summary", has_text="English").tap()
    page.get_by_role("link", name="한국어").tap()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile("[가-힣]"))
    check_page(page)


def switch_to_spanish(page):
    page.locator("summary", has_text="English").tap()
    page.get_by_role("button", name="Español").tap()
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_switching_language_keeps_a_decks_sheet(page):
    page.goto("/deck-sheet")
    page.get_by_label("Deck", exact=True).fill("3 Honest")
    page.get_by_role("button", name="Make the sheet").tap()
    page.wait_for_selector(".deck-sheet")
    switch_to_spanish(page)
    expect(page.locator(".deck-sheet tbody tr")).to_have_count(1)


def test_switching_language_keeps_a_share_in_progress(page):
    situation = crane()
    situation["cards"].append({"id": "moon", "card": "Book of Moon", "seat": "2", "zone": "hand"})
    page.goto(f"/ruling?s={encode_state(situation)}&card=wrath")
    page.get_by_role("button", name="Share").tap()
    page.get_by_role("checkbox").uncheck()
    switch_to_spanish(page)
    expect(page.get_by_role("checkbox")).not_to_be_checked()


def test_the_box_shows_a_long_question_whole_and_a_suggestion_follows_the_switch(page):
    page.goto("/")
    box = page.get_by_label("A card or a question")
    box.fill("my opponent attacks, " * 12)
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight && box.clientHeight > 100")
    box.fill("bujingi cr")
    page.get_by_role("link", name="Bujingi Crane").wait_for()
    page.get_by_label("OCG").check()
    page.get_by_role("link", name="Bujingi Crane").tap()
    expect(page.locator(".answer .trust")).to_contain_text("OCG rules.")


def test_seen_pages_and_the_rule_book_open_with_the_server_gone(browser, tmp_path):
    with ExitStack() as server:
        url = server.enter_context(serving(create_app(make_settings(tmp_path))))
        with phone(browser, url, service_workers="allow") as page:
            for path in ("/cards/68601507", "/chain"):
                page.goto(path)
                page.evaluate(KEPT, [path, "/rules", "/offline"])
            server.close()
            page.goto("/cards/68601507")
            expect(page.get_by_role("heading", level=1)).to_have_text("Bujingi Crane")
            expect(page.locator(".tabs")).to_have_css("position", "fixed")
            page.locator(".answer a.rule").first.tap()
            expect(page).to_have_url(re.compile(r"/rules#\w"))
            page.goto("/chain")
            expect(page.get_by_label("Response")).to_be_visible()
            page.goto("/coverage")
            expect(page.get_by_role("heading", level=1)).to_have_text("No connection")


@pytest.mark.parametrize(
    ("path", "scheme"),
    [
        (f"/ruling?s={encode_state(crane())}&card=wrath", "light"),
        (f"/ruling?s={encode_state(crane())}", "dark"),
        (f"/share?s={encode_state(tag_duel())}", "dark"),
        ("/cards/Ash Blossom & Joyous Spring", "dark"),
        ("/battle?attacker=pot+of&card1=qqqzzz", "light"),
        ("/chain?activated=Mirror Force&response=Shrink&monster=Token", "dark"),
        ("/coverage", "light"),
        ("/docs", "dark"),
    ],
    ids=lambda value: value[:12],
)
def test_pages_fit_and_are_accessible(page, path, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(path)
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => (fold.open = true))")
    # The API's types are dozens of panels from one template, and checking contrast is slow.
    page.evaluate("[...document.querySelectorAll('[id^=schema-]')].slice(3).forEach((it) => it.remove())")
    check_page(page)
