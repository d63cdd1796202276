"""The SDK's own client, against a live server."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import anyio
import jsonschema
import pytest
from mcp import Client

from app.web.application import create_app
from tests.support.browser import serving
from tests.support.judges import Visitor
from tests.support.web import make_settings

MOON = {"id": "moon", "card": "Book of Moon", "seat": "2", "zone": "spell_trap"}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    app = create_app(make_settings(tmp_path_factory.mktemp("assistants")))
    with serving(app) as address:
        Visitor(app, "Ana").post_note(title="Flipping an attacker", cards=["Book of Moon"])
        yield f"{address}/mcp"


def with_client(url, use, **options):
    async def connected():
        async with Client(url, **options) as client:
            return await use(client)

    with ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's event loop.
        return pool.submit(anyio.run, connected).result()


def call(url, tool, **arguments):
    result = with_client(url, lambda client: client.call_tool(tool, arguments))
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_old_and_new_clients_find_six_read_only_tools(url, mode):
    async def use(client):
        return (await client.list_tools()).tools, await client.call_tool("read_rule", {})

    tools, result = with_client(url, use, mode=mode)
    names = ["search_cards", "read_card", "ask", "judge_situation", "read_rule", "search_notes"]
    assert [tool.name for tool in tools] == names
    assert "ds.closed" in result.content[0].text
    for tool in tools:
        assert tool.annotations.read_only_hint
        assert tool.input_schema["type"] == "object"
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)


def test_from_a_nickname_to_a_cards_effects(url):
    key = call(url, "search_cards", query="ash")["cards"][0]["key"]
    card = call(url, "read_card", card=key, rules="ocg")
    assert (card["name"], card["effects"][0]["kind"]) == ("Ash Blossom & Joyous Spring", "quick")
    assert card["url"].endswith(f"/cards/{key}?rules=ocg")


def test_a_question_gives_a_situation_that_can_be_judged(url):
    reply = call(url, "ask", question="can i chain ash blossom to pot of greed")
    assert reply["verdict"] == "yes"
    assert call(url, "judge_situation", situation=reply["situation"], card=reply["asked"])["verdict"] == "yes"


def test_ignored_words_give_no_verdict_until_a_choice_is_sent_back(url):
    question = "can i chain book of moon to honest on a tuesday"
    first = call(url, "ask", question=question)
    assert (first["verdict"], first["ignored"]) == (None, ["tuesday"])
    assert call(url, "ask", question=question, picks=first["choices"][0]["picks"])["verdict"] == "no"


def test_two_answers_that_differ_have_a_reason_each_and_no_verdict(url):
    reply = call(url, "ask", question="can I use Book of Moon or Honest in the damage step")
    assert reply["verdict"] is None
    assert re.match(r"1\. No.* 2\. Yes", reply["answer"])
    assert len({reason["rule"] for reason in reply["reasons"]}) == 2


def test_the_descriptions_example_works_and_leads_to_a_rule(url):
    tool = with_client(url, lambda client: client.list_tools()).tools[3]
    example = json.loads(re.search(r"(?s)Example: (.*?)\n\n", tool.description)[1])
    jsonschema.validate(example, tool.input_schema)
    assert call(url, "judge_situation", **example)["verdict"] == "yes"
    later = call(url, "judge_situation", **example, at="before_damage_calculation")
    assert later["verdict"] == "no"
    assert {"id": "moon", "verdict": "no"} in later["ruling"]["windows"][3]["cards"]
    rule = call(url, "read_rule", rule=later["reasons"][0]["rule"])
    assert "Damage Step" in rule["statement"]
    assert rule["sources"]


def test_notes_are_found_by_card_and_by_word(url):
    assert [note["author"] for note in call(url, "search_notes", cards=["Book of Moon"])["notes"]] == ["Ana"]
    assert call(url, "search_notes", words="attacker")["notes"][0]["title"] == "Flipping an attacker"
    assert call(url, "search_notes", words="replay")["notes"] == []


@pytest.mark.parametrize(
    ("tool", "arguments", "field", "mend"),
    [
        ("read_card", {"card": "Book of Mon"}, "card", "Book of Moon"),
        ("read_card", {"card": "Honest", "rule": "ocg"}, "rule", '"rules"'),
        ("read_cards", {}, "name", "read_card"),
        ("read_rule", {"rule": "ds.close"}, "rule", "ds.closed"),
        ("ask", {"question": "then " * 200}, "question", "judge_situation"),
        ("search_notes", {"cards": ["Honnest"]}, "cards", "Honest"),
        ("judge_situation", {"situation": {"cards": [MOON | {"zone": "graveyrd"}]}}, "zone", "graveyard"),
        ("judge_situation", {"situation": {"cards": [MOON | {"card": "Bok of Moon"}]}}, "card", "Book of"),
        ("judge_situation", {"situation": {"cards": [MOON]}, "card": "mon"}, "card", '"moon"'),
        ("judge_situation", {"situation": {"cards": [MOON]}, "at": "battle_step"}, "at", "attack"),
    ],
)
def test_a_refusal_names_the_field_and_the_mend(url, tool, arguments, field, mend):
    result = with_client(url, lambda client: client.call_tool(tool, arguments))
    named, _colon, problem = result.content[0].text.partition(": ")
    assert result.is_error
    assert named.endswith(field)
    assert mend in problem


def test_what_is_not_json_rpc_is_refused(client):
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    assert client.post("/mcp", content=b"{", headers=headers).status_code == 400
    assert client.get("/mcp").status_code == 405


def test_a_worker_starts_without_the_heavy_libraries():
    code = "import sys, app.web.application; print({'mcp', 'nacl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
