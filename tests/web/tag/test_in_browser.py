import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page


def test_a_tag_card_is_read(page):
    page.goto("/tag")
    page.get_by_label("Card", exact=True).fill("secret bar")
    page.get_by_role("button", name="Secret Barrel").tap()
    page.get_by_label("2A").check()
    page.get_by_role("button", name="Show the seats").tap()
    expect(page.locator("#reading .is-opponent b")).to_have_text(["1B"])
    page.locator("#acted-2B").tap()
    expect(page.locator("#order .finding")).to_contain_text("1A → 2A → 1B → 2B")
    check_page(page)


@pytest.mark.parametrize(
    ("path", "scheme"),
    [("/tag/decks?example=limited", "dark"), ("/rules", "light"), ("/rules/conflict.tag-honest", "dark")],
)
def test_reference_pages_fit_a_phone_and_are_accessible(page, path, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(path)
    check_page(page)
