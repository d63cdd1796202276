"""Tapping the board in a browser, by what a player sees."""

import re

from playwright.sync_api import expect


def tap(page, name, within=None, exact=False):
    """Tap a button, and wait for the board to be drawn again."""
    scope = page.locator(within) if within else page
    page.evaluate("document.getElementById('board').dataset.stale = 'yes'")
    scope.get_by_role("button", name=name, exact=exact).first.tap()
    expect(page.locator("#board")).not_to_have_attribute("data-stale", "yes")


def place(page, zone, typed, name, position=None):
    tap(page, re.compile(f"^{re.escape(zone)}.*Add a card"))
    if position:
        page.get_by_label(position).check()
    page.get_by_label("Card name").fill(typed)
    tap(page, name, "#found")


def tap_card(page, name):
    tap(page, name, ".edge")
