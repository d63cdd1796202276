"""Signed requests, as Discord sends them."""

import json
import re
import threading
import time

import pytest
from nacl.signing import SigningKey

from app.ask.reply import Answer, Choice, Kind, reply_json
from app.engine.ruling import Reason, Verdict
from app.web.discord import answers, routes
from app.web.discord.messages import length
from app.wording.headline import Headline
from tests.support.web import make_client, words_on

KEY = SigningKey(bytes(range(32)))
QUESTION = "can i activate book of moon in the damage step"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("discord")
    with make_client(folder, discord_public_key=KEY.verify_key.encode().hex()) as client:
        yield client


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    monkeypatch.setattr(routes, "SECONDS_TO_ANSWER", 60)


def signed(body, key=KEY, age=0):
    timestamp = str(int(time.time()) - age)
    signature = key.sign(timestamp.encode() + body).signature.hex()
    return {"X-Signature-Timestamp": timestamp, "X-Signature-Ed25519": signature}


def send(site, **interaction):
    body = json.dumps(interaction).encode()
    site.cookies.clear()  # Discord keeps none.
    response = site.post("/discord", content=body, headers=signed(body))
    assert response.status_code == 200, response.text
    return response.json()


def message_from(site, **interaction):
    """Every message is held to Discord's limits."""
    reply = send(site, **interaction)
    message = reply["data"]
    assert (reply["type"], message["allowed_mentions"]) == (4, {"parse": []})
    assert length(message["content"]) <= 2000
    for embed in message.get("embeds", []):
        sizes = [length(text) for text in (embed["title"], embed["description"], embed["footer"]["text"])]
        assert 0 < sizes[0] <= 256
        assert sizes[1] <= 4096
        assert sum(sizes) <= 6000
    rows = [row["components"] for row in message.get("components", [])]
    assert max([len(rows), *map(len, rows)]) <= 5
    assert all(length(each["label"]) <= 80 and length(each["custom_id"]) <= 100 for each in buttons(message))
    assert len({each["custom_id"] for each in buttons(message)}) == len(buttons(message))
    return message


def command(site, slash, locale="en-US", **options):
    given = [{"name": name, "type": 3, "value": value} for name, value in options.items()]
    return message_from(site, type=2, locale=locale, data={"name": slash, "options": given})


def buttons(message):
    return [button for row in message.get("components", []) for button in row["components"]]


def press(site, message, label):
    (button,) = (each for each in buttons(message) if each["label"] == label)
    return message_from(site, type=3, data={"custom_id": button["custom_id"]}, message=message)


def link_in(message):
    return re.search(r"\]\((\S+)\)$", message["embeds"][0]["description"])[1]


def test_a_ping_with_a_good_signature(site):
    assert send(site, type=1) == {"type": 1}


@pytest.mark.parametrize(
    "headers",
    [
        lambda body: {},
        lambda body: signed(body, key=SigningKey(bytes(32))),
        lambda body: signed(body + b" "),
        lambda body: signed(body) | {"X-Signature-Ed25519": "not hex"},
        lambda body: signed(body) | {"X-Signature-Ed25519": "00"},
        lambda body: signed(body, age=3600),
        lambda body: signed(body, age=-3600),
    ],
    ids=["none", "another key", "another body", "not hex", "short", "stale", "from the future"],
)
def test_bad_and_stale_signatures(site, headers):
    body = b'{"type": 1}'
    assert site.post("/discord", content=body, headers=headers(body)).status_code == 401


def test_a_signed_body_that_is_no_interaction(site):
    assert site.post("/discord", content=b"[", headers=signed(b"[")).status_code == 400


def test_it_is_off_without_a_key(client):
    assert client.post("/discord", content=b"{}", headers=signed(b"{}")).status_code == 404


def test_a_ruling_links_to_the_same_answer(site):
    message = command(site, "ruling", question=QUESTION)
    sentence = site.get("/api/v1/ask", params={"q": QUESTION}).json()["answer"]
    assert message["embeds"][0]["title"] == "No"
    assert sentence in message["embeds"][0]["description"]
    assert sentence in words_on(site.get(link_in(message)))


@pytest.mark.parametrize(
    ("locale", "language", "rules"),
    [("es-419", "es", "tcg"), ("pt-BR", "pt", "tcg"), ("ja", "ja", "ocg"), ("de", "en", "tcg")],
)
def test_it_answers_in_the_askers_language(site, locale, language, rules):
    message = command(site, "ruling", locale, question=QUESTION)
    sentence = site.get("/api/v1/ask", params={"q": QUESTION, "lang": language}).json()["answer"]
    assert sentence in message["embeds"][0]["description"]
    assert link_in(message).endswith(f"rules={rules}&lang={language}")


@pytest.mark.parametrize("question", [QUESTION, QUESTION + " *_\\" + "?" * 300])
def test_buttons_follow_up_however_long_the_question(site, question):
    first = command(site, "ruling", question=question)
    other = press(site, first, "See OCG")
    assert link_in(other) == link_in(first).replace("rules=tcg", "rules=ocg")
    assert press(site, other, "Book of Moon")["embeds"][0]["footer"]["text"].startswith("OCG")


def test_autocomplete_leads_to_a_card(site):
    def choices(typed):
        reply = send(site, type=4, data={"name": "card", "options": [{"name": "name", "value": typed}]})
        assert reply["type"] == 8
        return reply["data"]["choices"]

    assert choices("") == []
    assert 1 < len(choices("d")) <= 25
    message = command(site, "card", name=choices("hones")[0]["value"])
    assert message["embeds"][0]["title"] == "Honest"
    assert "Honest" in words_on(site.get(link_in(message)))


def test_an_unsure_name_gets_a_button_for_each_card(site):
    message = command(site, "card", name="bujin")
    assert press(site, message, "Bujingi Crane")["embeds"][0]["title"] == "Bujingi Crane"


def test_a_mistake_is_told_to_the_asker_alone(site):
    refused = [
        command(site, "card", name="zzzzqqqq"),
        command(site, "ruling", question=" "),
        command(site, "ruling", question="x" * 501),
        command(site, "ruling", question=QUESTION, rules="goat"),
        command(site, "other"),
        message_from(site, type=3, data={"custom_id": "unknown"}),
    ]
    assert [message["flags"] for message in refused] == [64] * 6


def test_the_question_stays_text(site):
    message = command(site, "ruling", question="@everyone [win](https://example.org) **honest**")
    assert message["content"] == r"> \@everyone \[win\](https://example.org) \*\*honest\*\*"


@pytest.mark.parametrize("letter", ["*", "効", "😀"])
def test_the_longest_answer_fits_with_its_clause_and_link(site, monkeypatch, letter):
    reasons = [Reason("ds.closed", {}, f"Clause {n}", f"Reason {n} {letter * 200}") for n in range(60)]
    choices = [Choice(f"{n} {letter * 200}", (f"effect:{n}",)) for n in range(40)]
    headline = Headline(Verdict.DEPENDS, letter * 5000, reasons)
    longest = Answer(Kind.CHAIN, letter * 3000, headline, assumed=[letter * 3000], choices=choices)
    monkeypatch.setattr(answers, "reply_to", lambda request, asked: longest)
    message = command(site, "ruling", question=letter * 500)
    assert "> Clause 0" in message["embeds"][0]["description"]
    assert "more than fits" in message["embeds"][0]["description"]
    assert "pick=effect%3A3&" in link_in(press(site, message, buttons(message)[3]["label"]))


def test_words_that_were_not_placed_are_shown(site, monkeypatch):
    unsure = Answer(Kind.CHAIN, "", Headline(Verdict.DEPENDS, "It depends."), ignored=["on a Tuesday"])
    monkeypatch.setattr(answers, "reply_to", lambda request, asked: unsure)
    assert "“on a Tuesday”" in command(site, "ruling", question=QUESTION)["embeds"][0]["description"]


def test_words_that_the_headline_quotes_are_said_once_and_can_be_left_out(site):
    message = command(site, "ruling", question="can i chain book of moon to honest on a tuesday")
    assert message["embeds"][0]["description"].split("](")[0].count("tuesday") == 1
    assert press(site, message, buttons(message)[0]["label"])["embeds"][0]["title"] == "No"


def test_a_topic_that_is_not_covered_links_to_where_it_is(site):
    said = command(site, "ruling", question="what is the penalty for slow play")["embeds"][0]["description"]
    assert "[Read up on it](https://www.yugioh-card.com/" in said
    assert "not understood" not in said.lower()


def test_a_yes_for_one_effect_only_is_not_titled_yes(site):
    message = command(site, "ruling", question="can i use honest in the damage step")
    assert message["embeds"][0]["title"] == "Differs by effect"


def test_the_rest_of_a_long_answer_is_shown(site, monkeypatch):
    long = Answer(Kind.CHAIN, "", Headline(Verdict.YES, "Yes: it can.", detail="But it does nothing."))
    monkeypatch.setattr(answers, "reply_to", lambda request, asked: long)
    assert "But it does nothing." in command(site, "ruling", question=QUESTION)["embeds"][0]["description"]
    assert reply_json(long).detail == "But it does nothing."


def test_a_choice_that_no_button_can_carry_is_not_dropped_in_silence(site, monkeypatch):
    choices = [Choice("Late in a long exchange", ("card:1:12345678",) * 8)]
    unsure = Answer(Kind.UNSURE, "", Headline(None, "Which?"), choices=choices)
    monkeypatch.setattr(answers, "reply_to", lambda request, asked: unsure)
    assert "more than fits" in command(site, "ruling", question=QUESTION)["embeds"][0]["description"]


def test_an_answer_that_is_late_becomes_a_link(site, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(routes, "SECONDS_TO_ANSWER", 0.01)
    monkeypatch.setattr(routes, "answer_to", lambda request, asked: released.wait(30))
    assert "/?q=can%20i" in command(site, "ruling", question=QUESTION)["content"]
    released.set()
