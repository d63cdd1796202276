"""Two workers on PostgreSQL, with slow requests going on: first one patient client, then 200."""

import json
import subprocess
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from urllib.parse import quote

from app.contract.state import encode_state
from app.store.catalog.starter import starter_keys
from bench.client import Client
from bench.figures import Figure
from bench.samples import Situation, queries
from bench.slow_requests import FAILED, going_on, make_judge

CONNECTIONS = 200
TIMEOUT_SECONDS = 10
_STALL = Figure("the longest wait for a ruling beside slow requests", None, 500, "ms")
_ERRORS = Figure(f"errors on {CONNECTIONS} connections", None, 0, "")
# Each line of the file is a path, a tab, and a body if it is a POST.
_SCRIPT = """
local requests, sent = {}, 0
function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, body = line:match("^(.-)\\t(.*)$")
    local headers = {["Content-Type"] = "application/json", ["Accept-Encoding"] = "gzip"}
    local is_post = body ~= ""
    table.insert(requests, wrk.format(is_post and "POST" or "GET", path, headers, is_post and body or nil))
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
function done(summary, latency)
  local errors = summary.errors
  local broken = errors.connect + errors.read + errors.write
  print("RESULT", summary.requests, latency.max, broken, errors.status, errors.timeout)
end
"""


def skipped(reason: str) -> list[Figure]:
    return [figure._replace(detail=reason) for figure in (_STALL, _ERRORS)]


def measure(
    url: str,
    situations: list[Situation],
    seconds: int,
    cards: Path,
    folder: Path,
    environment: dict[str, str],
) -> list[Figure]:
    client = Client(url)
    sample = situations[:: max(len(situations) // 1000, 1)]
    judged = [each for each in sample if client.send("/api/v1/judge", each).status == 200]
    make_judge(url, environment)
    with going_on(url, cards, environment) as beside:
        waits = _waits(url, judged, min(seconds, 10))
    detail = f"median {waits[len(waits) // 2]:.1f} ms of {len(waits)}; {_listed(beside)}"
    stall = _STALL._replace(value=float("inf") if beside[FAILED] else waits[-1], detail=detail)
    with going_on(url, cards, environment) as beside:
        requests, slow, broken, refused, late = _wrk(url, judged, seconds, folder)
    detail = f"{seconds} s at {requests / seconds:.0f} requests a second, slowest {slow / 1e6:.1f} s"
    if failed := broken + refused + late:
        detail += f"; {broken} broken, {refused} refused, {late} late"
    return [stall, _ERRORS._replace(value=failed + beside[FAILED], detail=f"{detail}; {_listed(beside)}")]


def _listed(beside: Counter[str]) -> str:
    return "beside an import, " + ", ".join(f"{count} {name}" for name, count in sorted(beside.items()))


def _waits(url: str, situations: list[Situation], seconds: int) -> list[float]:
    """On several connections in turn, so that both workers are asked."""
    clients, boards = cycle([Client(url) for _ in range(8)]), cycle(situations)
    waits, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        reply = next(clients).send("/api/v1/judge", next(boards))
        waits.append(reply.milliseconds if reply.status == 200 else float("inf"))
        time.sleep(0.005)
    return sorted(waits)


def _wrk(url: str, situations: list[Situation], seconds: int, folder: Path) -> list[int]:
    lines = []
    for number, (query, situation, key) in enumerate(
        zip(queries(), cycle(situations), cycle(starter_keys()))
    ):
        pages = (f"/cards/{key}", f"/ruling?s={encode_state(situation)}", f"/cards/{key}", "/")
        lines += [
            f"/api/v1/judge\t{json.dumps(situation)}",
            f"/api/v1/cards?q={quote(query)}\t",
            f"{pages[number % len(pages)]}\t",
        ]
    (folder / "requests.txt").write_text("\n".join(lines) + "\n")
    (folder / "load.lua").write_text(_SCRIPT)
    options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", f"--timeout={TIMEOUT_SECONDS}s", "-sload.lua"]
    output = subprocess.check_output(["wrk", *options, url, "--", "requests.txt"], cwd=folder, text=True)
    return [int(number) for number in output.partition("RESULT")[2].split()]
