import json

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from tests.support.situations import crane, replay, tag_duel, trap_set_this_turn


@pytest.fixture
def judge(tmp_path):
    settings = {"JUDGECALL_CARDS": "starter", "JUDGECALL_DATABASE_URL": f"sqlite:///{tmp_path}/judgecall.db"}
    runner = CliRunner(env={**settings, "COLUMNS": "200"})
    return lambda *arguments, typed=None: runner.invoke(cli, ["judge", *arguments], input=typed)


@pytest.mark.parametrize(
    ("situation", "words"),
    [
        (crane(), ["✓ Link 1 Bujingi Crane", "✓ Yes Divine Wrath", "Destroyed Mystical Elf", "OCG rules."]),
        (replay(), ["Replay ✓ Yes Choose Mystical Elf or no attack."]),
        (trap_set_this_turn(), ["✗ Illegal", "[act.set-this-turn]"]),
        (tag_duel(), ["Tag Duel", "“your opponent” is 2"]),
    ],
)
def test_every_part_of_a_ruling_is_shown(judge, situation, words):
    shown = " ".join(judge("-", typed=json.dumps(situation)).output.split())
    assert [part for part in words if part not in shown] == []


def test_json_from_a_file_as_windows_saves_it(judge, tmp_path):
    (tmp_path / "crane.json").write_text(json.dumps(crane()), encoding="utf-16")
    assert json.loads(judge(str(tmp_path / "crane.json"), "--json").stdout)["battle"]["destroyed"] == ["wall"]


@pytest.mark.parametrize(
    ("file", "typed", "words"),
    [
        ("missing.json", None, "Cannot read missing.json"),
        ("-", "{", "not valid JSON"),
        ("-", '{"card": []}', '"cards"'),
    ],
)
def test_bad_input_fails_with_its_cause(judge, file, typed, words):
    result = judge(file, typed=typed)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_a_refusal_that_does_not_change_is_explained_once(judge):
    shown = " ".join(judge("-", typed=json.dumps({**crane(), "events": []})).output.split())
    assert shown.count("Divine Wrath, Negate the activation") == 8
    assert shown.count("Divine Wrath only responds") == 1
