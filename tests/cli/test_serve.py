import socket

import pytest
from typer.testing import CliRunner

from app.cli.main import cli


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.fixture
def serve(monkeypatch):
    """Runs the command up to uvicorn, and gives its result and what uvicorn was told."""

    def run(**settings):
        options = {}
        monkeypatch.setattr("uvicorn.run", lambda _app, **given: options.update(given))
        monkeypatch.setattr("app.cli.serve._check_address", lambda *_: None)
        return CliRunner().invoke(cli, ["serve"], env=settings), options

    return run


def test_by_default_it_is_local_and_believes_no_proxy(serve):
    _, options = serve()
    assert (options["host"], options["port"], options["proxy_headers"]) == ("127.0.0.1", 8000, False)


def test_named_proxies_are_believed(serve):
    _, options = serve(JUDGECALL_TRUSTED_PROXIES="10.0.0.0/8")
    assert (options["proxy_headers"], options["forwarded_allow_ips"]) == (True, "10.0.0.0/8")


@pytest.mark.parametrize("setting", ["JUDGECALL_BASE_URL", "JUDGECALL_DATABASE_URL"])
def test_a_bad_setting_is_named(serve, setting):
    result, options = serve(**{setting: "example.org"})
    assert (result.exit_code, options) == (1, {})
    assert result.stderr.startswith(f"Error: {setting}: ")


def test_a_taken_port_is_named(taken_port):
    result = CliRunner().invoke(cli, ["serve", "--port", str(taken_port)])
    assert result.exit_code == 1
    assert f"port {taken_port}" in result.stderr and "Choose another --port" in result.stderr
