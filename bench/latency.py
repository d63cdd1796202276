"""One request at a time, in turns with the bare route, so that both meet the same noise."""

import statistics
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import quote

from bench.client import Client, Reply
from bench.figures import Figure
from bench.samples import Samples, Situation, largest, queries, scaled
from tools.server import free_port, wait_for

JUDGE = "/api/v1/judge"
ASK = "/api/v1/ask"
SCALED_BOARDS = 60
# Requests in a row to each server. One at a time, the bare route would go cold and seem twice as slow.
TURN = 100


def measure(url: str, samples: Samples) -> list[Figure]:
    situations = samples.small_boards
    with _bare_server() as bare_url:
        bare_client, client = Client(bare_url), Client(url)
        bare_client.send("/bare?1", {})
        rulings, bares, judged = [], [], []
        for start in range(0, len(situations), TURN):
            replies = [(each, client.send(JUDGE, each)) for each in situations[start : start + TURN]]
            for situation, reply in replies:
                if reply.status == 200:
                    rulings.append(reply.milliseconds)
                    bares.append(bare_client.send(f"/bare?{len(reply.body)}", situation).milliseconds)
                    judged.append(situation)
    ruling, bare = statistics.median(rulings), statistics.median(bares)
    detail = f"{ruling:.2f} ms against {bare:.2f} ms; {len(rulings)} of {len(situations)} judged"
    return [
        Figure("a small board, median, against the bare route", ruling / bare, 6, "times", detail),
        _typical("a typed question", _questions(client, samples.questions), bare, 20),
        _typical("a battle on a real board", _battles(client, samples.real_battles), bare, 30),
        _chosen_cards(client, samples.real_battles),
        _search(client, bare),
        _growth(client, judged),
        _largest(client),
    ]


def _questions(client: Client, questions: list[str]) -> Iterator[Reply]:
    return (client.send(f"{ASK}?q={quote(question)}") for question in questions)


def _battles(client: Client, battles: list[Situation]) -> Iterator[Reply]:
    return (client.send(JUDGE, battle) for battle in battles)


def _typical(name: str, replies: Iterable[Reply], bare: float, most: int) -> Figure:
    taken = [(reply.milliseconds, len(reply.body)) for reply in replies if reply.status == 200]
    milliseconds, size = map(statistics.median, zip(*taken, strict=True))
    detail = f"{milliseconds:.1f} ms and {size / 1000:.0f} kB; {len(taken)} answered"
    return Figure(f"{name}, median, against the bare route", milliseconds / bare, most, "times", detail)


def _chosen_cards(client: Client, battles: list[Situation]) -> Figure:
    asked = [(battle["attack"]["attacker"], battle) for battle in battles[:TURN]]
    sizes = [len(client.send(f"{JUDGE}?cards={quote(card)}", battle).body) / 1000 for card, battle in asked]
    detail = f"largest of {len(sizes)}: {max(sizes):.0f} kB"
    return Figure("such a battle's reply about one card, median", statistics.median(sizes), 30, "kB", detail)


def _search(client: Client, bare: float) -> Figure:
    replies = [client.send(f"/api/v1/cards?q={quote(query)}") for query in queries()]
    if any(reply.status != 200 for reply in replies):
        raise SystemExit("A card search failed.")
    slow = statistics.quantiles([reply.milliseconds for reply in replies], n=20)[-1]
    detail = f"{slow:.2f} ms; {len(replies)} queries"
    return Figure("card search, 95th percentile, against the bare route", slow / bare, 20, "times", detail)


def _growth(client: Client, situations: list[Situation]) -> Figure:
    ratios, boards = [], situations[:: max(len(situations) // SCALED_BOARDS, 1)]
    for situation in boards:
        client.send(JUDGE, situation)  # so that loading its cards counts for neither size
        small, large = client.send(JUDGE, situation), client.send(JUDGE, scaled(situation))
        ratios.append(large.milliseconds / small.milliseconds if large.status == 200 else float("inf"))
    detail = f"median of {len(boards)} boards; {ratios.count(float('inf'))} refused"
    return Figure("a board with ten times the cards", statistics.median(ratios), 15, "times", detail)


def _largest(client: Client) -> Figure:
    reply = client.send(JUDGE, largest())
    seconds = reply.milliseconds / 1000 if reply.status < 500 else float("inf")
    return Figure("300 cards, a chain of 100 and a Tag attack", seconds, 5, "s", f"status {reply.status}")


@contextmanager
def _bare_server() -> Iterator[str]:
    port = free_port()
    options = ["--port", str(port), "--log-level", "error", "--no-access-log", "--no-proxy-headers"]
    server = subprocess.Popen([sys.executable, "-m", "uvicorn", "bench.bare:app", *options])
    try:
        wait_for(f"http://127.0.0.1:{port}/openapi.json", server)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()
