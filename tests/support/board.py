"""Tapping the board in a browser, by what a player sees."""

import re

from playwright.sync_api import expect

# Playwright's own waiting backs off to a second between looks, which adds up over a duel.
REDRAWN = """async () => {
  for (let tries = 0; tries < 2000; tries++) {
    if (document.querySelector("#board:not([data-stale], .htmx-added)")) return;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  throw new Error("The board was not drawn again.");
}"""


def tap(page, name, within=None, exact=False):
    """Tap a button, and wait for the board to be drawn again."""
    scope = page.locator(within) if within else page
    page.evaluate("document.getElementById('board').dataset.stale = 'yes'")
    scope.get_by_role("button", name=name, exact=exact).first.tap()
    page.evaluate(REDRAWN)


def place(page, zone, typed, name, position=None):
    tap(page, re.compile(f"^{re.escape(zone)}.*Add a card"))
    if position:
        page.get_by_label(position).check()
    page.get_by_label("Card name").fill(typed)
    tap(page, name, "#found")


def place_all(page, zone, typed, position=None):
    """The field has the focus as its sheet opens, so typing takes no tap."""
    tap(page, re.compile(f"^{re.escape(zone)}.*Add a card"))
    expect(page.get_by_label("Card name")).to_be_focused()
    page.keyboard.insert_text(typed)
    if position:
        page.get_by_label(position).tap()
    tap(page, "Add these cards" if re.search("[,\n]", typed) else typed, "#found")


def tap_card(page, name):
    tap(page, name, ".edge")
