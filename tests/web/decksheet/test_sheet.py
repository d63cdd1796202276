import re

from app.store.catalog.starter import starter_keys
from tests.support.browser import check_page

DECK = "3 Shrink\n2 Book of Moon\nMan-Eater Bug x2\n1 Bujingi Crane\nSide Deck\n1 Solemn Judgment"


def windows_of(html, name):
    row = re.search(rf"{name}</a>.*?</tr>", html, re.DOTALL)[0]
    return "".join(verdict[0] for verdict in re.findall(r'<td class="(\w+)"', row))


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


def test_an_unknown_card_is_reported_with_its_line(client):
    html = client.post("/deck-sheet", files={"A_file": ("deck.ydk", b"#main\r\n55713623\r\n12345\r\n")}).text
    assert windows_of(html, "Shrink") == "yynnn"
    assert re.search("ine 3.*12345", html)


def test_an_empty_form_asks_for_a_deck(client):
    reply = client.post("/deck-sheet", data={"A": ""})
    assert (reply.status_code, 'id="A-error"' in reply.text) == (422, True)


def test_ninety_different_cards_print_on_one_page(page):
    page.goto("/deck-sheet")
    page.get_by_label("Deck", exact=True).fill("\n".join(starter_keys()[:90]))
    page.get_by_role("button", name="Make the sheet").tap()
    page.wait_for_selector(".deck-sheet")
    assert page.locator(".deck-sheet tbody tr").count() > 25
    check_page(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
