"""The manual's examples are run, and what it names exists."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from app.cli.main import cli
from app.settings import Settings
from tests.support.card_files import entry, write_cards
from tests.support.situations import crane
from tools.server import environment_in, serving

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HOME = "http://127.0.0.1:8000"
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_SETTING = re.compile(r"^(?:JUDGECALL_\w+=\S+ )+")


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, *languages):
    return [body for language, body in _BLOCK.findall(text_of(page)) if language in languages]


def commands(page):
    """Each command line, with the output that the page shows for it."""
    for block in blocks(page, "sh", "bash"):
        yield from ((line, "") for line in block.replace("\\\n", " ").splitlines())
    for block in blocks(page, "console"):
        for exchange in re.split(r"(?m)^\$ ", block.replace("\\\n", " "))[1:]:
            yield exchange.partition("\n")[::2]


def words_of(line):
    words = shlex.split(_SETTING.sub("", line).removeprefix(".venv/bin/"), comments=True)
    return words[: words.index("|")] if "|" in words else words


def pages_with(find):
    return pytest.mark.parametrize("page", [page for page in PAGES if find(page)], ids=lambda page: page.name)


def runs(page, program):
    return [(line, shown) for line, shown in commands(page) if words_of(line)[:1] == [program]]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the files that examples name."""
    monkeypatch.chdir(tmp_path)
    for name in ("crane.json", "situation.json"):
        Path(name).write_text(json.dumps(crane()))
    write_cards(tmp_path / "cards.json.gz", [entry("Invented", 1)])
    return tmp_path


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("manual")
    environment = environment_in(home)
    issued = CliRunner().invoke(cli, ["judges", "token", "Reader", "--admin"], env=environment)
    token = issued.stdout.split()[-1]
    with serving(home, environment) as started:
        yield started.url, token


def curl(server, *arguments):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed.")
    url, token = server
    words = [word.replace(HOME, url).replace("$TOKEN", token) for word in arguments]
    assert any(word.startswith(url) for word in words), f"An example must call {HOME}."
    done = subprocess.run(["curl", "-sS", "--fail-with-body", "--noproxy", "*", *words], capture_output=True)
    assert done.returncode == 0, (arguments, done.stdout, done.stderr)
    return done.stdout.decode()


def assert_shows(shown, output):
    """The page may leave lines out, or cut one short with three dots."""
    for piece in re.split(r"\n|\.\.\.", shown):
        assert " ".join(piece.split()) in " ".join(output.split())


@pages_with(lambda page: runs(page, "curl"))
def test_curl_examples(page, server, folder):
    for line, shown in runs(page, "curl"):
        assert_shows(shown, curl(server, *words_of(line)[1:]))


@pages_with(lambda page: blocks(page, "json"))
def test_json_examples(page, server):
    for block in blocks(page, "json"):
        example = json.loads(block)
        if "cards" in example:
            route = "notes" if "title" in example else "judge"
            curl(server, f"{HOME}/api/v1/{route}", "-H", "Authorization: Bearer $TOKEN", "--json", block)


@pages_with(lambda page: blocks(page, "toml"))
def test_toml_examples(page):
    assert all(tomllib.loads(block) for block in blocks(page, "toml"))


@pages_with(lambda page: runs(page, "judgecall"))
def test_command_examples(page, folder):
    for line, shown in runs(page, "judgecall"):
        words, environment = words_of(line)[1:], environment_in(folder)
        if words[0] == "serve" or any("://" in word for word in words):
            words, shown = [*words, "--help"], ""  # It would not end, or would download.
        if words[0] == "cards":
            environment["JUDGECALL_CARDS"] = "cards.json.gz"
        if "JUDGECALL_DATABASE_URL=" in line:
            environment["JUDGECALL_DATABASE_URL"] = f"sqlite:///{folder}/another.db"
        result = CliRunner().invoke(cli, words, env=environment)
        assert result.exit_code == 0, (line, result.output)
        assert_shows(shown, result.output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_what_a_page_names_exists(page):
    prose = _BLOCK.sub("", text_of(page))
    mentions = [*re.findall(r"`([^`\n]+)`", prose), *(line for line, _ in commands(page))]
    targets = re.findall(r"(?m)^([\w-]+):", (ROOT / "Makefile").read_text())
    for mention in mentions:
        match mention.split():
            case ["make", target, *_]:
                assert target in targets, mention
            case ["judgecall", *words]:
                _assert_is_a_command(words)
            case [path] if re.fullmatch(r"(?:app|tests|tools|bench|templates|static)/[a-z_\d/.-]*", path):
                assert (ROOT / path).exists(), path
    for path, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / path if path else page
        assert linked.exists(), path
        assert not anchor or anchor in _anchors(linked), f"{path}#{anchor}"
    known = {f"JUDGECALL_{name.upper()}" for name in Settings.model_fields}
    assert set(re.findall(r"JUDGECALL_(?!TEST_)\w+", text_of(page))) <= known


def _assert_is_a_command(words):
    command = typer.main.get_command(cli)
    for word in words:
        if word == "#":
            return
        if word.startswith("--"):
            options = {"--help", *(name for each in command.params for name in each.opts)}
            assert word.partition("=")[0] in options, words
        elif hasattr(command, "commands"):
            assert word in command.commands, words
            command = command.commands[word]


def _anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_teaching_the_reader_a_new_wording(tmp_path):
    """On a copy of the code, the page's test fails until the page's rule is added."""
    lesson = text_of(ROOT / "docs" / "reader.md").partition("## Teach the reader")[2]
    test, rule = map(textwrap.dedent, re.findall(r"(?s)```python\n(.*?) *```", lesson))
    test_file = re.search(r"`(tests/\S+\.py)`", lesson)[1]
    module = re.search(r"At the end of `(app/\S+\.py)`", lesson)[1]
    shutil.copytree(ROOT / "app", tmp_path / "app")
    shutil.copytree(ROOT / "tests" / "support", tmp_path / "tests" / "support")
    call = re.match(r"def (\w+)", test)[1] + "()"
    (tmp_path / "lesson.py").write_text(f"{text_of(ROOT / test_file)}\n{test}\n{call}\n", encoding="utf-8")

    def run():
        return subprocess.run([sys.executable, "lesson.py"], cwd=tmp_path, capture_output=True, text=True)

    assert f"in {call[:-2]}" in run().stderr
    (tmp_path / module).write_text(f"{text_of(tmp_path / module)}\n\n{rule}", encoding="utf-8")
    after = run()
    assert after.returncode == 0, after.stderr


def test_every_setting_and_option_of_the_server_is_documented():
    options = [each.opts[0] for each in typer.main.get_command(cli).commands["serve"].params]
    names = [*options, *(f"JUDGECALL_{name.upper()}" for name in Settings.model_fields)]
    assert [name for name in names if f"`{name}`" not in text_of(ROOT / "docs" / "server.md")] == []
