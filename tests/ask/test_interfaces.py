"""The box through the API and the command line."""

import json

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from tests.support.web import make_client


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with make_client(tmp_path_factory.mktemp("ask")) as client:
        yield client


def test_the_api_gives_the_situation_and_its_ruling(client):
    reply = client.get("/api/v1/ask", params={"q": "can i chain book of moon to honest"}).json()
    assert (reply["cards"], reply["verdict"]) == ([14087893, 37742478], "no")
    assert reply["answer"].startswith("No: Book of Moon cannot be chained to Honest")
    assert client.post("/api/v1/judge", json=reply["situation"]).json() == reply["ruling"]


def test_timing_has_a_null_situation(client):
    reply = client.get("/api/v1/ask", params={"q": "honest in damage step", "rules": "ocg"}).json()
    assert (reply["situation"], reply["ruling"], reply["rules"]) == (None, None, "ocg")


@pytest.mark.parametrize("params", [{}, {"q": " "}, {"q": "x" * 501}, {"q": "honest", "rules": "goat"}])
def test_the_api_refuses_what_it_cannot_read(client, params):
    response = client.get("/api/v1/ask", params=params)
    assert response.status_code == 422
    assert response.json()["field"] in ("q", "rules")


def test_the_command_takes_words_or_standard_input():
    typed = CliRunner().invoke(cli, ["ask", "does", "mst", "negate", "mirror", "force"])
    assert typed.output.startswith("No: Mystical Space Typhoon can be chained to Mirror Force")
    piped = CliRunner().invoke(cli, ["ask", "-", "--json"], input="\ufeffcan you ash maxx c\r\n")
    assert json.loads(piped.output)["verdict"] == "yes"


@pytest.mark.parametrize(("text", "mend"), [("", "empty"), ("x" * 501, "at most 500"), ("qwerty", "No card")])
def test_the_command_fails_with_the_mend(text, mend):
    result = CliRunner().invoke(cli, ["ask", text])
    assert result.exit_code == 1
    assert mend in result.output
