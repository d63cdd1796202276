import gzip
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from app.cards.formats import card_file, download
from app.cards.formats.card_file import BadCardFile, no_progress, read_card_file
from app.cards.formats.download import fetched

BODY = b'[{"id": 100001, "name": "Fog", "type": "Spell Card", "race": "Normal"}]'
REPLIES = {
    "/cards": (200, {"Last-Modified": "Sat, 22 Aug 2026 10:00:00 GMT"}, BODY),
    "/compressed": (200, {"Content-Encoding": "gzip"}, gzip.compress(BODY)),
    "/moved": (302, {"Location": "/cards"}, b""),
    "/missing": (404, {}, b""),
    "/busy": (429, {"Retry-After": "120"}, b""),
    "/broken": (503, {}, b""),
    "/page": (200, {}, b"<html>Sign in to the Wi-Fi</html>"),
    "/cut": (200, {"Content-Length": "5000"}, BODY),
    "/stalled": (200, {"Content-Length": "5000"}, BODY),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = REPLIES[self.path]
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        if self.path == "/stalled":
            self.rfile.read(1)  # until the client gives up

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def names_at(source, progress=no_progress):
    with fetched(source, progress) as path:
        return [record.card.name for record in read_card_file(path)]


@pytest.mark.parametrize("path", ["/cards", "/compressed", "/moved"])
def test_a_download(site, path):
    assert names_at(site + path) == ["Fog"]


def test_it_reports_progress_and_leaves_no_file(site):
    steps = []
    with fetched(f"{site}/cards", lambda *step: steps.append(step)) as path:
        assert path.read_bytes() == BODY
    assert steps[-1] == ("Downloading", len(BODY), len(BODY))
    assert not path.exists()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "404 Not Found. Check the address"),
        ("/busy", "429.*in 120 seconds"),
        ("/broken", "503.*Try again later"),
        ("/page", "web page"),
        ("/cut", "cut off"),
    ],
)
def test_a_failed_download_names_its_cause(site, path, cause):
    with pytest.raises(BadCardFile, match=cause):
        names_at(site + path)


@pytest.mark.parametrize(
    ("module", "limit", "value", "path", "cause"),
    [
        (download, "STALL_SECONDS", 0.1, "/stalled", "stalled"),
        (download, "TOTAL_SECONDS", -1, "/cards", "too slow"),
        (card_file, "MAX_UNPACKED_BYTES", 10, "/compressed", "far larger"),
    ],
)
def test_slow_and_endless_downloads_are_given_up(site, monkeypatch, module, limit, value, path, cause):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(BadCardFile, match=cause):
        names_at(site + path)


def test_a_dead_server():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(BadCardFile, match="Check the address and the network"):
            names_at(f"http://127.0.0.1:{unused.getsockname()[1]}/cards")


def test_a_missing_file(tmp_path):
    with pytest.raises(BadCardFile, match="There is no file at"):
        names_at(str(tmp_path / "cards.json"))
