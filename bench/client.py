"""Timed requests on one connection."""

import json
import time
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit


class Reply(NamedTuple):
    milliseconds: float
    status: int
    body: bytes


class Client:
    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=60)

    def send(self, path: str, body: object = None) -> Reply:
        payload = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        started = time.perf_counter()
        self._connection.request("POST" if payload else "GET", path, payload, headers)
        response = self._connection.getresponse()
        content = response.read()
        return Reply(1000 * (time.perf_counter() - started), response.status, content)
