"""Rulings, searches and pages, mixed, on 200 connections. Needs wrk."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

from app.store.catalog.starter import starter_keys
from bench.figures import Figure
from bench.latency import Situation, queries

CONNECTIONS = 200
TIMEOUT_SECONDS = 10
# Each line of the file is a path, a tab, and a body if it is a POST.
_SCRIPT = """
local requests, sent = {}, 0
function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, body = line:match("^(.-)\\t(.*)$")
    local headers = {["Content-Type"] = "application/json"}
    table.insert(requests, body == "" and wrk.format("GET", path) or wrk.format("POST", path, headers, body))
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  io.write(string.format("RESULT %d %d %d\\n", summary.requests, failed, latency:percentile(99)))
end
"""


def measure(url: str, situations: list[Situation], seconds: int, folder: Path) -> list[Figure]:
    if not shutil.which("wrk"):
        print("The load is not measured: install wrk.")
        return []
    lines = []
    for situation, query, key in zip(situations, queries(), starter_keys() * 4, strict=False):
        lines += [
            f"/api/v1/judge\t{json.dumps(situation)}",
            f"/api/v1/cards?q={quote(query)}\t",
            f"/cards/{key}\t",
        ]
    (folder / "requests.txt").write_text("\n".join(lines) + "\n")
    (folder / "load.lua").write_text(_SCRIPT)
    options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", f"--timeout={TIMEOUT_SECONDS}s", "-sload.lua"]
    output = subprocess.check_output(["wrk", *options, url, "--", "requests.txt"], cwd=folder, text=True)
    requests, failed, slow = map(int, re.findall(r"RESULT (\d+) (\d+) (\d+)", output)[0])
    detail = f"{requests / seconds:.0f} requests a second; 99% within {slow / 1000:.0f} ms"
    return [Figure(f"errors on {CONNECTIONS} connections in {seconds} s", failed, 0, "", detail)]
