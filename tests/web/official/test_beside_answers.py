"""Konami's word on our pages, in copies, and in judges' notes."""

import gzip
import html
import re
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from app.contract.state import encode_state
from app.web.application import create_app
from tests.support.browser import check_page, phone, serving
from tests.support.judges import Visitor
from tests.support.official import ASH, ASH_ID, CAN, CANNOT, HONEST, HONEST_ID, MOON, MOON_ID, official, panel
from tests.support.web import make_settings, words_on

TIMING = "can i activate book of moon in the damage step"
CHAIN = "can i chain book of moon to ash blossom"
BOARD = encode_state(
    {
        "cards": [
            {"id": "a", "card": "Bujin Yamato", "seat": "1", "zone": "monster"},
            {"id": "moon", "card": MOON, "seat": "2", "zone": "spell_trap"},
        ],
        "attack": {"attacker": "a", "target": None},
    }
)
OTHERWISE = "Konami's note says otherwise."
MOON_PAGE = f"faq_search.action?ope=4&amp;request_locale=ja&amp;cid={MOON_ID}"


def loaded_after(site, page):
    (address,) = re.findall(r'hx-get="(/official/panel[^"]*)"', page.text)
    return site.get(html.unescape(address))


def on_top(loaded):
    return html.unescape(loaded.text.partition('id="official-warning"')[2])


def follow(visitor, page, label):
    return visitor.get(html.unescape(re.search(rf'href="([^"]*)">{label}<', page.text)[1]))


class FilledForm(HTMLParser):
    """What a browser would send of the note form."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.select, self.area = {}, None, None
        self.feed(page.text[page.text.index('action="/notes/new') :].partition("</form>")[0])

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        self.select = given.get("name") if tag == "select" else self.select
        self.area = given.get("name") if tag == "textarea" else None
        is_unticked = given.get("type") in ("radio", "checkbox") and "checked" not in given
        if (tag == "input" and not is_unticked) or "selected" in given:
            self.fields.setdefault(given.get("name", self.select), []).append(given.get("value", ""))

    def handle_data(self, text):
        if self.area:
            self.fields[self.area], self.area = [text], None


def saved(visitor, form_page):
    assert visitor.post("/notes/new", data=FilledForm(form_page).fields).status_code == 303
    return visitor.get("/api/v1/notes").json()["notes"][0]


@pytest.mark.parametrize(
    "path",
    [
        f"/?q={TIMING}",
        f"/?q={CHAIN}",
        f"/cards/{MOON}",
        f"/vs?a={MOON}&b={ASH}",
        f"/ruling?s={BOARD}",
        f"/board?s={BOARD}",
    ],
    ids=["timing", "chain", "card", "two cards", "ruling", "board"],
)
def test_a_page_asks_nothing_of_the_source_until_it_has_loaded(site, client, source, path):
    source.entry(1, [MOON_ID, ASH_ID])
    page = site.get(path)
    assert (source.seen, page.text.count('id="official-warning"')) == ([], 1)
    assert "Answer 1" in loaded_after(site, page).text
    switched_off = client.get(path).text
    assert MOON_PAGE in switched_off
    assert "/official/panel" not in switched_off


def test_it_loads_in_the_language_that_the_link_named(site):
    assert loaded_after(site, site.get(f"/cards/{MOON}?lang=ko")).headers["content-language"] == "ko"


def test_a_backup_holds_none_of_it(site, source, tmp_path):
    source.entry(1, [MOON_ID])
    official(site, MOON)
    environment = {"JUDGECALL_DATABASE_URL": site.app.state.settings.database_url}
    assert CliRunner().invoke(cli, ["backup", str(tmp_path / "backup.gz")], env=environment).exit_code == 0
    saved_text = gzip.decompress((tmp_path / "backup.gz").read_bytes()).decode()
    assert "judgecall" in saved_text
    assert "/data/" not in saved_text


def test_a_warning_tops_only_the_answers_that_it_bears_on(site, source):
    source.note(MOON_ID, "1", CAN)
    assert OTHERWISE in on_top(loaded_after(site, site.get("/", params={"q": TIMING})))
    main_phase = loaded_after(site, site.get("/", params={"q": "can i chain book of moon to pot of greed"}))
    assert not on_top(main_phase)
    assert "On another point" in words_on(main_phase)
    source.note(HONEST_ID, "2", CANNOT)
    key = official(site, HONEST)["cards"][0]["key"]
    assert "(Effect ②) cannot be activated" in on_top(panel(site, HONEST, effect=f"{key}:2"))
    assert not on_top(panel(site, HONEST, effect=f"{key}:1"))


def test_a_note_that_agrees_gives_no_warning(site, source):
    source.note(MOON_ID, "1", CANNOT)
    assert OTHERWISE not in words_on(panel(site, MOON))
    assert "None is known" in Visitor(site.app, "Ana", admin=True).get("/official/disagreements").text


def test_an_assistant_is_warned_once_the_note_is_cached(site, source):
    source.note(MOON_ID, "1", CAN)
    official(site, MOON)
    call = {"method": "tools/call", "params": {"name": "ask", "arguments": {"question": TIMING}}}
    reply = site.post("/mcp", json={"jsonrpc": "2.0", "id": 1, **call}).json()
    assert reply["result"]["structuredContent"]["warnings"][0].startswith(OTHERWISE)


def test_from_the_administrators_list_to_a_correction(site, source):
    source.note(MOON_ID, "1", CAN)
    assert official(site, MOON)["disagreements"][0]["konami"] == "yes"
    assert Visitor(site.app).get("/official/disagreements").status_code == 303
    assert Visitor(site.app, "Bo").get("/official/disagreements").status_code == 403
    admin = Visitor(site.app, "Ana", admin=True)
    listed = follow(admin, admin.get("/account"), "Where Konami says otherwise")
    note = saved(admin, follow(admin, listed, "Write the correction"))
    assert (note["standing"], note["correction"]["effect"], note["correction"]["allowed"]) == (
        "official",
        "1",
        True,
    )
    assert site.get("/api/v1/ask", params={"q": TIMING}).json()["verdict"] == "yes"
    assert official(site, MOON)["disagreements"] == []
    assert "None is known" in admin.get("/official/disagreements").text


def test_a_judge_cites_an_entry_in_a_note(site, source):
    source.entry(7, [MOON_ID, ASH_ID], answer="Yes, [it](https://example.org) *can*.")
    source.entry(8, [MOON_ID], "zombie")
    assert "Cite in a note" not in panel(site, MOON).text
    judge = Visitor(site.app, "Bo")
    note = saved(judge, follow(judge, panel(judge, MOON, ASH), "Cite in a note"))
    assert (note["title"], note["rules"], note["standing"]) == ("Title 7", "ocg", "official")
    assert (note["source_url"][-5:], note["source_date"]) == ("fid=7", "2021-05-06")
    assert [card["name"] for card in note["cards"]] == [MOON, ASH]
    assert "Fan translation" in note["body"]
    assert "*can*" in words_on(site.get(note["url"]))
    assert judge.get("/official/qa/8/note").status_code == 404


def test_forum_copies_hold_the_official_links(site, source):
    source.entry(7, [MOON_ID, ASH_ID])
    official(site, MOON, ASH)
    requests = len(source.seen)
    offer = site.post("/share", data={"q": CHAIN})
    copies = re.findall(r"(?s)<textarea.*?</textarea>", offer.text)
    assert len([copy for copy in copies if MOON_PAGE in copy and "fid=7" in copy]) == 3
    assert len(source.seen) == requests
    assert "Answer 7" in loaded_after(site, site.get(offer.url.path.removesuffix("/share"))).text


def test_on_a_phone_the_warning_arrives_above_the_answer(browser, source, tmp_path):
    source.note(MOON_ID, "1", CAN)
    source.entry(1, [MOON_ID], notes={"invalid_tcg": [{"body": "Not so."}]})
    with serving(create_app(make_settings(tmp_path, qa_url=source.url))) as url, phone(browser, url) as page:
        page.goto(f"/?q={TIMING}")
        warning = page.get_by_text(OTHERWISE)
        warning.wait_for()
        assert warning.bounding_box()["y"] < page.locator(".headline").first.bounding_box()["y"]
        page.get_by_text("Title 1").click()
        page.get_by_text("Answer 1").wait_for()
        check_page(page)
        page.goto(f"/board?s={BOARD}")
        warning.wait_for()
        with page.expect_response("**/official/panel*"):
            page.locator("#next").click()
        warning.wait_for()
        assert "/board?" in page.url
