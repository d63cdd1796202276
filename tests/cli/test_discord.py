import json

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from tests.support.stand_in import standing_in

SETTINGS = {"JUDGECALL_DISCORD_APPLICATION_ID": "1234", "JUDGECALL_DISCORD_TOKEN": "made.up"}


def register(status=200, **changes):
    seen = []
    with standing_in(lambda request: seen.append(request) or (status, {}, b"[]")) as api:
        return CliRunner().invoke(cli, ["discord", "register", "--api", api], env=SETTINGS | changes), seen


def test_it_installs_both_commands_for_servers_and_users():
    result, (request,) = register()
    assert result.exit_code == 0
    assert (request.method, request.path) == ("PUT", "/applications/1234/commands")
    assert request.headers["Authorization"] == "Bot made.up"
    ruling, card = json.loads(request.body)
    assert (ruling["name"], ruling["options"][0]["name"]) == ("ruling", "question")
    assert (card["name"], card["options"][0]["name"], card["options"][0]["autocomplete"]) == (
        "card",
        "name",
        True,
    )
    for command in (ruling, card):
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
        for part in (command, *command["options"]):
            assert all(0 < len(text) <= 100 for text in part["description_localizations"].values())


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_missing_setting_is_named(setting):
    result, seen = register(**{setting: ""})
    assert (result.exit_code, seen) == (1, [])
    assert setting in result.output


def test_a_refused_token_is_named_but_not_shown():
    result, _seen = register(401)
    assert result.exit_code == 1
    assert "JUDGECALL_DISCORD_TOKEN" in result.output
    assert "made.up" not in result.output
