"""A visitor who follows any link, presses any button and types anything meets no error page."""

from html.parser import HTMLParser
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from app.contract.state import encode_state
from tests.support.fuzzing import AWKWARD, ROUNDS, mangled, trying
from tests.support.judges import Visitor
from tests.support.situations import crane, replay, tag_duel

TYPED = ["Book of Moon", "Bujin Yamato", "Honest", "1500", "can i chain book of moon to honest"]
STARTS = {
    "box": "/?q=can+i+chain+book+of+moon+to+honest",
    "chain": "/chain?activated=Honest&response=Divine+Wrath",
    "battle": "/battle",
    "card": "/cards/68601507",
    "ruling": f"/ruling?s={encode_state(crane())}",
    "board": f"/board?s={encode_state(crane())}",
    "replay": f"/board?s={encode_state(replay())}",
    "tag board": f"/board?s={encode_state(tag_duel())}",
    "tag": "/tag",
    "decks": "/tag/decks",
    "sheet": "/deck-sheet",
    "rules": "/rules",
    "notes": "/notes/new",
    "search": "/notes?q=step",
    "account": "/account",
    "judges": "/judges",
}
HEADERS = ["Accept-Language", "Cookie", "If-None-Match", "HX-Request", "Range", "Authorization", "Referer"]


class Offers(HTMLParser):
    """What a page's main part offers, each as a method, a path and fields with their possible values."""

    def __init__(self, html, path):
        super().__init__()
        self.path, self.links, self.forms, self.select = path, [], [], None
        self.feed(html.partition("<main")[2].partition("</main>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        address = urlsplit(given.get("href") or given.get("hx-get") or given.get("src") or "")
        if address.path.startswith("/") and not address.netloc:
            self.links.append(("GET", address.path, {name: [it] for name, it in parse_qsl(address.query)}))
        if tag == "form":
            action = urlsplit(given.get("action") or self.path).path
            self.forms.append(((given.get("method") or "get").upper(), action, {}))
        self.select = given.get("name") if tag == "select" else self.select
        name = self.select if tag == "option" else tag != "select" and given.get("name")
        if name and self.forms:
            is_typed = tag == "textarea" or given.get("type", "text") in ("text", "search", "number")
            values = [given.get("value") or "", *(TYPED if is_typed and tag in ("input", "textarea") else ())]
            self.forms[-1][2].setdefault(name, []).extend(values)


def send(visitor, offer, chance):
    method, path, choices = offer
    fields = {name: chance.choice(values) for name, values in choices.items()}
    headers = {}
    if chance.random() < 0.5 and (names := [name for name in fields if name != "csrf"]):
        name = chance.choice(names)
        fields[name] = chance.choice((chance.choice(AWKWARD), mangled(fields[name], chance)[:4000], []))
    elif chance.random() < 0.2:
        parts = path.split("/")
        parts[chance.randrange(1, len(parts))] = quote(chance.choice(AWKWARD), safe="")
        path = "/".join(parts) if parts[1] else path
    elif chance.random() < 0.2:
        headers[chance.choice(HEADERS)] = quote(chance.choice(AWKWARD), safe=';,="%').encode()
    with trying((method, path, fields, headers)):
        sent = {"params" if method == "GET" else "data": fields, "headers": headers}
        reply = visitor.request(method, path, **sent)
        if reply.has_redirect_location and reply.next_request.url.host == "testserver":
            reply = visitor.send(reply.next_request)
        assert reply.status_code < 500
        assert "<blink>" not in reply.text or "html" not in reply.headers["content-type"]
    return reply


@pytest.mark.parametrize("start", STARTS)
def test_a_random_walk(client, start, chance):
    for walk in range(ROUNDS):
        visitor = Visitor(client.app, f"{start} {walk}", admin=True)
        page = visitor.get(STARTS[start])
        assert page.status_code == 200
        for _ in range(12):
            offers = Offers(page.text, page.url.path)
            if kinds := [kind for kind in (offers.links, offers.forms, offers.forms) if kind]:
                reply = send(visitor, chance.choice(chance.choice(kinds)), chance)
                page = reply if reply.status_code == 200 and "<main" in reply.text else page


@pytest.mark.parametrize(
    "path",
    ["/sign-in", "/share", "/tag/decks", "/deck-sheet", "/notes/new", "/api/v1/notes", "/api/v1/tag/decks"],
)
@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("multipart/form-data", b"a"),
        ("multipart/form-data; boundary=b", b"--b\r\nbroken"),
        ("multipart/form-data; boundary=b", b"--b\r\nContent-Disposition: form-data\r\n\r\n\xff\r\n--b--"),
        (
            "multipart/form-data; boundary=b; charset=utf-7",
            b"--b\r\nContent-Disposition: form-data; name=A\r\n\r\n+2AA-\r\n--b--",
        ),
        ("application/x-www-form-urlencoded", b"A=%ff%00&s=\xff&=&&"),
        ("application/x-www-form-urlencoded", b"a=1&" * 5000),
        ("application/json", b"[" * 100_000),
        ("application/json", b'{"title": "\\ud800", "decks": {"A": "\\ud800", "B": ""}}'),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_broken_body_is_refused(judge, path, kind, body):
    reply = judge.post(path, content=body, headers={"Content-Type": kind, **judge.bearer})
    assert reply.status_code < 500


@pytest.fixture(scope="module")
def judge(client):
    return Visitor(client.app, "Sender of broken bodies")
