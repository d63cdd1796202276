import html
import io
import json
import random
import re
from pathlib import Path

import pytest
from PIL import Image

from app.contract.state import encode_state
from app.engine.ruling import Reason, Verdict
from app.engine.situation import RuleSet
from app.store.rulings import find_ruling, save_ruling
from app.web.share.copies import Summary, as_bbcode, as_markdown, as_plain
from app.web.share.fonts import Typeface, best_typeface
from app.web.share.picture import draw_verdict
from app.wording.headline import Headline
from tests.support.situations import crane, listed
from tests.support.web import words_on


def share(client, situation, **fields):
    return client.post("/share", data={"s": encode_state(situation), **fields})


def link_of(page):
    return page.url.path.removesuffix("/share")


def offered(page):
    return re.findall(r'name="hide" value="(\w+)"', page.text)


def stored_again(client, change):
    """A link as an earlier version, or earlier card data, might have stored it."""
    database = client.app.state.database
    stored = find_ruling(database, client.post("/api/v1/rulings", json=crane()).json()["id"])
    change(stored)
    parts = {name: getattr(stored, name) for name in ("situation", "ruling", "card_names", "versions")}
    return save_ruling(database, **parts).id


def test_a_link_keeps_the_question_and_has_a_preview(client):
    ways = share(client, crane(), card="wrath")
    assert all(words in words_on(ways) for words in ("Markdown", "BBCode", "Plain text"))
    assert 'class="qr"' in ways.text
    assert ways.text.count("faq_search.action?ope=4") == 3 * len(crane()["cards"])
    assert f'href="{link_of(ways)}">Open the answer' in ways.text
    page = client.get(link_of(ways))
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page.text))
    assert tags["title"].startswith("Yes") and "Divine Wrath" in tags["title"]
    assert "OCG rules." in tags["description"]
    assert Image.open(io.BytesIO(client.get(html.unescape(tags["image"])).content)).size == (1200, 630)
    assert link_of(share(client, crane(), card="wrath")) == link_of(ways)


def headline_on(page):
    return re.search(r'class="headline">([^<]+)', page.text)[1]


def share_from(client, page):
    """Taps Share on an answer's page, and returns the link's path."""
    form = re.search(r'<form method="post" action="/share">(.*?)</form>', page.text, re.DOTALL)[1]
    fields = {}
    for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return link_of(client.post("/share", data=fields))


@pytest.mark.parametrize(
    "address",
    [
        "/?q=gemini elf attacks mystical elf, i use rush recklessly, replay?",
        "/?q=does mystical space typhoon negate mirror force",
        "/?q=can i use honest after damage calculation&rules=ocg",
        "/?q=does book of moon target",
        "/?q=secret barrel in a tag duel",
        "/chain?activated=Mirror Force&response=Mystical Space Typhoon&moment=attack_declaration",
        "/cards/Honest",
    ],
)
def test_a_link_keeps_the_headline_that_was_shared(client, address):
    asked = client.get(address)
    path = share_from(client, asked)
    client.cookies.clear()
    opened = client.get(path)
    assert re.fullmatch(r"/r/\w{10}", path)
    assert headline_on(opened) == headline_on(asked)
    assert ("OCG rules." in words_on(opened)) == ("ocg" in address)
    assert "as it was given" not in opened.text
    stored = client.get(path.replace("/r/", "/api/v1/rulings/")).json()
    assert stored["answer"] == html.unescape(headline_on(asked))
    assert client.get(f"{path}/preview.png").headers["content-type"] == "image/png"


def test_a_tag_reading_is_shared_for_its_seat(client):
    path = share_from(client, client.get("/tag", params={"card": "Secret Barrel", "seat": "1B"}))
    assert "2A alone" in headline_on(client.get(path))


def test_a_shared_answer_follows_the_reader_and_not_the_typing(client):
    korean = {"Accept-Language": "ko"}
    asked = client.get("/", params={"q": "can i use honest in damage step", "rules": "tcg"}, headers=korean)
    path = share_from(client, client.get("/", params={"q": "Honest in the Damage Step?", "rules": "tcg"}))
    assert share_from(client, asked) == path
    assert (
        headline_on(client.get(path, headers=korean)) == headline_on(asked) != headline_on(client.get(path))
    )
    assert "Honest in the Damage Step?" not in client.get(path).text


def test_an_answer_with_no_board_stays_as_it_was_given(client):
    database = client.app.state.database
    stored = find_ruling(database, share_from(client, client.get("/cards/Mirror Force")).removeprefix("/r/"))
    stored.wordings["en"]["headline"].update(verdict="yes", text="Yes: as it was then.")
    parts = ("situation", "ruling", "card_names", "versions", "wordings", "question")
    shown = client.get(f"/r/{save_ruling(database, **{name: getattr(stored, name) for name in parts}).id}")
    assert headline_on(shown) == "Yes: as it was then."
    assert "Today's answer differs." in words_on(shown)


@pytest.mark.parametrize("fields", [{}, {"q": "zzzz qqqq"}, {"name": "zzzz"}, {"activated": "Honest"}])
def test_what_has_no_answer_cannot_be_shared(client, fields):
    assert client.post("/share", data=fields).status_code == 422


def test_a_board_too_large_for_an_address_still_has_a_page(client):
    noise = random.Random(1)
    cards = [listed(noise.randbytes(32).hex(), None, "1", "graveyard") for _ in range(300)]
    page = client.get(client.post("/api/v1/rulings", json={"cards": cards}).json()["url"])
    assert (page.status_code, "/board?s=" in page.text) == (200, False)


def test_a_link_stored_by_the_first_release_still_opens(client):
    stored = json.loads((Path(__file__).parent / "first_release_link.json").read_text())
    shown = words_on(client.get(f"/r/{save_ruling(client.app.state.database, **stored).id}"))
    assert "Divine Wrath can be chained to Bujingi Crane" in shown


def test_a_first_load_is_at_most_35_kb(client):
    page = client.get(link_of(share(client, crane(), card="wrath")))
    files = re.findall(r'<(?:link rel="stylesheet" href|script src)="([^"]+)"', page.text)
    assert len(files) >= 3
    assert sum(reply.num_bytes_downloaded for reply in (page, *map(client.get, files))) <= 35_000


def test_cards_that_the_answer_does_not_need_can_be_hidden(client):
    situation = crane()
    situation["cards"] += [
        listed("moon", "Book of Moon", "2", "hand"),
        listed("force", "Mirror Force", "1", "spell_trap"),
    ]
    assert offered(share(client, situation, card="wrath")) == ["moon", "force"]
    path = link_of(share(client, situation, card="wrath", offered="1", hide=["moon", "wrath"]))
    stored = client.get(path.replace("/r/", "/api/v1/rulings/"))
    assert "moon" not in (stored.text + client.get(path).text).lower()
    assert stored.json()["situation"]["cards"][4] == {"id": "hidden1", "seat": "2", "zone": "hand"}
    assert {"Mirror Force", "Divine Wrath"} <= set(stored.json()["card_names"].values())


def test_a_link_says_when_todays_answer_differs(client):
    ruling_id = stored_again(client, lambda stored: stored.ruling["battle"].update(destroyed=[]))
    shown = words_on(client.get(f"/r/{ruling_id}"))
    assert "Today's answer differs." in shown
    assert "Destroyed by battle None" in shown
    assert client.get(f"/api/v1/rulings/{ruling_id}").json()["differs"] is True


def test_a_link_outlives_its_card(client):
    def drop_the_card(stored):
        stored.situation["cards"][1]["card"] = "y0"
        stored.card_names["y0"] = "Forgotten Bird"

    shown = words_on(client.get(f"/r/{stored_again(client, drop_the_card)}"))
    assert "Forgotten Bird" in shown
    assert "cannot check this answer" in shown


def test_markup_stays_text_in_the_copies():
    reason = Reason("x", {}, quote="[b]q", text="<i>*x*\n# y")
    summary = Summary(
        Headline(Verdict.YES, "Yes: [url]", [reason]), RuleSet.TCG, None, "https://example.org/r/1"
    )
    assert as_markdown(summary).startswith("**Yes: \\[url\\]**\n\n- \\<i\\>\\*x\\* \\# y *“\\[b\\]q”*")
    assert as_bbcode(summary).startswith("[b]Yes: ［url］[/b]\n[list]\n[*]<i>*x* # y [i]“［b］q”[/i]")
    assert as_plain(summary).endswith("The Head Judge's call is final.\nhttps://example.org/r/1")


@pytest.mark.parametrize("face", [Typeface(), best_typeface()], ids=["no font", "best font"])
@pytest.mark.parametrize("text", ["Sí: efecto ② “Dragón” " * 40, "はい、発動できます。" * 40, "W" * 400])
def test_any_headline_stays_inside_the_picture(face, text):
    picture = Image.open(io.BytesIO(draw_verdict(Verdict.YES, "Yes", text, "TCG", face)))
    assert len(picture.crop((1150, 0, 1200, 630)).getcolors()) == 1


def test_without_a_font_the_picture_uses_plain_letters():
    assert Typeface().writable("Dragón’s effect ②") == "Dragon's effect 2"
    assert not Typeface().can_write("ko")


def preview_of(page):
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page.text)
    return {name: html.unescape(content) for name, content in tags}


def test_an_answer_with_nothing_to_chain_to_can_be_shared(client):
    asked = client.get("/chain", params={"activated": "Gemini Elf", "response": "Book of Moon"})
    assert headline_on(client.get(share_from(client, asked))) == headline_on(asked)


def test_a_link_previews_in_the_language_that_it_was_made_in(client):
    ways = client.get(share(client, crane(), card="wrath").url.path, headers={"Accept-Language": "ko"})
    opened = client.get(re.search(r'id="address" value="([^"]+)"', ways.text)[1])
    assert re.search("[가-힣]", preview_of(opened)["title"])
    assert preview_of(opened)["image"].endswith("lang=ko")
    assert headline_on(opened).startswith("Yes")


def test_a_shared_battle_shows_the_attack_and_the_same_strips(client):
    def strips(page):
        return re.findall(r'<div class="glance">.*?</ol>', page.text, re.DOTALL)

    asked = client.get("/battle", params={"attacker": "Gemini Elf", "target": "Battle Ox", "card1": "Shrink"})
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', asked.text))
    opened = client.get(link_of(client.post("/share", data={**fields, "offered": "1"})))
    assert strips(opened) == strips(asked) != []
    assert "Gemini Elf attacks Battle Ox." in words_on(opened).partition("Given on")[0]


@pytest.mark.parametrize(
    "address",
    [
        "/chain?activated=Pot of Greed&response=Ash Blossom",
        "/battle?attacker=Gemini Elf&target=Battle Ox",
        f"/ruling?s={encode_state(crane())}&card=wrath",
    ],
    ids=lambda address: address[:7],
)
def test_a_forms_answer_has_a_preview(client, address):
    page = client.get(address)
    preview = preview_of(page)
    assert preview["title"] == html.unescape(headline_on(page))
    assert headline_on(client.get(preview["url"])) == headline_on(page)
    assert client.get(preview["image"]).headers["content-type"] == "image/png"
