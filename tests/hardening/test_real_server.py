"""What only the real `judgecall serve` can show."""

import socket
from urllib.parse import urlsplit

import httpx2
import pytest

from tests.support.situations import crane
from tools.server import environment_in, serving


def behind(proxies, folder):
    return serving(folder, environment_in(folder) | {"JUDGECALL_TRUSTED_PROXIES": proxies})


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with behind("10.0.0.0/8", tmp_path_factory.mktemp("server")) as server:
        yield server.url


def forwarded_link(url):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "elsewhere.example"}
    return httpx2.post(f"{url}/api/v1/rulings", json=crane(), headers=headers, trust_env=False).json()["url"]


def test_only_a_named_proxy_is_believed(url, tmp_path):
    assert forwarded_link(url).startswith("http://127.0.0.1:")
    with behind("10.0.0.0/8, 127.0.0.1", tmp_path) as server:
        assert forwarded_link(server.url).startswith("https://127.0.0.1:")


def test_a_large_body_is_refused_before_it_is_sent(url):
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=20) as connection:
        connection.sendall(b"POST /api/v1/judge HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("host", ["[", "a:b:c", ""])
def test_a_senseless_host_header(url, host):
    assert httpx2.get(f"{url}/cards/68601507", headers={"Host": host}, trust_env=False).status_code < 500
