import re

from app.store.catalog.starter import starter_keys
from tests.support.browser import check_page
from tests.support.web import words_on

DECK = "3 Shrink\n2 Book of Moon\nMan-Eater Bug x2\n1 Bujingi Crane\nSide Deck\n1 Solemn Judgment"


def windows_of(html, name):
    row = re.search(rf"{name}</a>.*?</tr>", html, re.DOTALL)[0]
    return "".join(verdict[0] for verdict in re.findall(r'<td class="([\w-]+)"', row))


def test_each_effect_is_marked_in_its_windows(client):
    html = client.post("/deck-sheet", data={"A": DECK}).text
    marks = {name: windows_of(html, name) for name in ("Shrink", "Crane", "Man-Eater Bug", "Solemn Judgment")}
    assert marks == {
        "Shrink": "yynnn",
        "Crane": "nnynn",
        "Man-Eater Bug": "nnnyn",
        "Solemn Judgment": "yyyyy",
    }
    assert re.search(r"Nothing to activate in the Damage Step:</b>\s*Book of Moon\s*</p>", html)
    assert html.count("(Side Deck)") == 1


def test_a_trigger_is_ticked_only_where_a_battle_meets_it(client):
    assert (
        windows_of(client.post("/deck-sheet", data={"A": "Sangan", "threats": ""}).text, "Sangan") == "wwwwy"
    )


def test_a_sheet_has_its_title_and_warns_of_broken_limits(client):
    sent = {"A": "1 Pot of Greed\n4 Shrink", "title": "<Kim>'s deck", "threats": "", "rules": "tcg"}
    page = client.post("/deck-sheet", data=sent)
    assert "<h1>&lt;Kim&gt;&#39;s deck</h1>" in page.text and "second-page" not in page.text
    for warning in (
        "Pot of Greed is Forbidden",
        "Shrink is limited to 3",
        "needs at least 40 cards, and has 5",
    ):
        assert warning in words_on(page)


def test_the_second_page_says_which_hand_traps_stop_each_effect(client):
    shown = words_on(client.post("/deck-sheet", data={"A": "Pot of Greed\nDark Hole"}))
    hole, greed = shown.partition("when chained to them:")[2].split("Pot of Greed")[:2]
    assert "Stopped by: Ash Blossom & Joyous Spring" in greed
    assert "Stopped by" not in hole


def test_too_many_cards_to_prepare_for_are_refused_and_kept(client):
    page = client.post("/deck-sheet", data={"A": DECK, "threats": "\n".join(starter_keys()[:16])})
    assert (page.status_code, 'id="threats-error"' in page.text, "3 Shrink" in page.text) == (422, True, True)


def test_an_unknown_card_is_reported_with_its_line(client):
    html = client.post("/deck-sheet", files={"A_file": ("deck.ydk", b"#main\r\n55713623\r\n12345\r\n")}).text
    assert windows_of(html, "Shrink") == "yynnn"
    assert re.search("ine 3.*12345", html)


def test_an_empty_form_asks_for_a_deck(client):
    reply = client.post("/deck-sheet", data={"A": ""})
    assert (reply.status_code, 'id="A-error"' in reply.text) == (422, True)


def test_ninety_different_cards_print_on_one_page_for_each_part(page):
    page.goto("/deck-sheet")
    page.get_by_label("Deck", exact=True).fill("\n".join(starter_keys()[:90]))
    page.get_by_text("Change the cards to prepare for").tap()
    page.get_by_label("Cards to prepare for", exact=True).fill("Ash Blossom & Joyous Spring")
    page.get_by_role("button", name="Make the sheet").tap()
    page.wait_for_selector(".deck-sheet")
    assert page.locator(".deck-sheet tbody tr").count() > 25
    check_page(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2
