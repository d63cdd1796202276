"""One request at a time, each followed by the same to the bare route, so that both meet the same noise."""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import Any
from urllib.parse import quote, urlsplit

from app.cards.model import TEXT_LANGUAGES
from app.store.catalog.starter import starter_shelf
from bench.figures import Figure
from tools.server import free_port, wait_for

Situation = dict[str, Any]

SEARCHES = 1000
SCALED_BOARDS = 40
SCALE = 10


class Client:
    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=60)

    def timed(self, path: str, body: object = None) -> tuple[float, bytes]:
        """Milliseconds, and the reply; which is empty if it was refused."""
        payload = None if body is None else json.dumps(body).encode()
        started = time.perf_counter()
        self._connection.request(
            "POST" if payload else "GET", path, payload, {"Content-Type": "application/json"}
        )
        response = self._connection.getresponse()
        reply = response.read()
        elapsed = 1000 * (time.perf_counter() - started)
        if response.status != 200:
            self._connection.close()
            return elapsed, b""
        return elapsed, reply


def measure(url: str, situations: list[Situation]) -> list[Figure]:
    with _bare_server() as bare_url:
        bare_client, client = Client(bare_url), Client(url)
        bare_client.timed("/bare?1", {})
        rulings, bares = [], []
        for situation in situations:
            elapsed, reply = client.timed("/api/v1/judge", situation)
            if reply:
                rulings.append(elapsed)
                bares.append(bare_client.timed(f"/bare?{len(reply)}", situation)[0])
    ruling, bare = statistics.median(rulings), statistics.median(bares)
    searches = [client.timed(f"/api/v1/cards?q={quote(query)}")[0] for query in queries()]
    search = statistics.quantiles(searches, n=20)[-1]
    detail = f"{ruling:.2f} ms against {bare:.2f} ms; {len(rulings)} of {len(situations)} judged"
    return [
        Figure("ruling, median, against the bare route", ruling / bare, 7, "x", detail),
        Figure("search, 95th percentile, against it", search / bare, 20, "x", f"{search:.2f} ms"),
        Figure(f"a board with {SCALE} times the cards", _growth(client, situations), 15, "x"),
    ]


def queries() -> list[str]:
    """Distinct, so that no cache helps: starts of names in five languages, half of them with a typo."""
    chance, shelf = random.Random(0), starter_shelf()
    cards = [shelf.card_at(position).card for position in range(len(shelf.index.cards))]
    found: dict[str, None] = {}
    while len(found) < SEARCHES:
        card = chance.choice(cards)
        name = card.names.get(chance.choice(("en", "en", *TEXT_LANGUAGES)), card.name)
        typed = name[: chance.randint(2, 2 * len(name))]
        slip = chance.randrange(2 * len(typed))
        found[typed[:slip] + typed[slip + 1 :]] = None
    return list(found)


def _growth(client: Client, situations: list[Situation]) -> float:
    ratios = []
    for situation in situations[:: max(len(situations) // SCALED_BOARDS, 1)]:
        extra = [
            {"id": f"{copy}-{place}", "card": card["card"], "seat": card["seat"], "zone": zone}
            for copy, zone in enumerate(("graveyard", "hand", "banished") * 3)
            for place, card in enumerate(situation["cards"])
        ]
        small, _ = client.timed("/api/v1/judge", situation)
        large, reply = client.timed("/api/v1/judge", {**situation, "cards": situation["cards"] + extra})
        if reply:
            ratios.append(large / small)
    return statistics.median(ratios)


@contextmanager
def _bare_server() -> Iterator[str]:
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", "bench.bare:app", "--port", str(port), "--log-level", "error"]
    server = subprocess.Popen(command)
    try:
        wait_for(f"http://127.0.0.1:{port}/openapi.json", server)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()
