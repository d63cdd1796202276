"""The service's speed and memory with the full catalog, as the table of docs/performance.md."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bench import latency, load
from bench.figures import Figure, markdown
from bench.samples import Samples, Situation, read_samples
from tests.support import databases
from tools.server import JUDGECALL, environment_in, fetch, serving

MANUAL = Path(__file__).parent.parent / "docs" / "performance.md"
_IMPORT_TIME = Figure("importing and reading every card", None, 60, "s")
_IMPORT_MEMORY = Figure("the import's memory, all its processes", None, 600, "MB")
_TOOL_LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument(
        "--shared", type=Path, default=Path("../shared"), help="holds the cases and the cards"
    )
    parser.add_argument("--every", type=int, default=1, help="send every Nth situation")
    parser.add_argument("--seconds", type=int, default=60, help="of load; 0 for none")
    parser.add_argument("--catalog", type=Path, help="an SQLite database with the catalog, to save importing")
    parser.add_argument("--record", action="store_true", help="write the table into docs/performance.md")
    options = parser.parse_args()
    cards = options.shared.resolve() / "data" / "cards.json.gz"
    try:
        cards.stat()
        samples = read_samples(options.shared, options.every)
    except FileNotFoundError as missing:
        print(f"Skipped: there is no {missing.filename}. Name its folder: make bench SHARED=PATH")
        return 0

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.catalog:
            shutil.copy(options.catalog, folder / "judgecall.db")
            imported = [it._replace(detail="--catalog was given") for it in (_IMPORT_TIME, _IMPORT_MEMORY)]
        else:
            imported = import_figures(cards, environment_in(folder))
        figures = [*one_worker(folder, samples), *imported]
        figures += two_workers(folder, samples.small_boards, options.seconds, cards)
    table = f"Python {sys.version.split()[0]} on {os.cpu_count()} cores.\n\n{markdown(figures)}\n"
    print(table)
    if options.record:
        manual = re.sub(r"(?s)(?<=## Figures\n\n).*?(?=\n## )", lambda _: table, MANUAL.read_text("utf-8"))
        MANUAL.write_text(manual, "utf-8")
    return int(any(figure.result == "FAIL" for figure in figures))


def import_figures(cards: Path, environment: dict[str, str]) -> list[Figure]:
    print("Importing the catalog.", file=sys.stderr)
    started, peak = time.perf_counter(), 0.0
    importer = subprocess.Popen([JUDGECALL, "cards", "import", cards], env=environment, stdout=sys.stderr)
    while importer.poll() is None:
        peak = max(peak, resident_mb(importer.pid))
        time.sleep(0.25)
    if importer.returncode:
        raise SystemExit("The import failed.")
    return [_IMPORT_TIME._replace(value=time.perf_counter() - started), _IMPORT_MEMORY._replace(value=peak)]


def seconds_to_answer(folder: Path, situation: Situation) -> float:
    started = time.perf_counter()
    with serving(folder, environment_in(folder)) as server:
        fetch(f"{server.url}/api/v1/judge", json.dumps(situation).encode())
        return time.perf_counter() - started


def one_worker(folder: Path, samples: Samples) -> list[Figure]:
    print(f"Sending {sum(map(len, samples))} requests.", file=sys.stderr)
    starts = [seconds_to_answer(folder, samples.small_boards[0]) for _ in range(3)]
    start = Figure("start to first answer", median(starts), 2, "s", f"slowest of 3: {max(starts):.1f} s")
    with serving(folder, environment_in(folder)) as server:
        figures = latency.measure(server.url, samples)
        fetch(f"{server.url}/mcp", json.dumps(_TOOL_LIST).encode())  # which loads the SDK
        return [
            *figures,
            start,
            Figure("a worker's memory, after all that", resident_mb(server.pid), 200, "MB"),
        ]


def two_workers(folder: Path, situations: list[Situation], seconds: int, cards: Path) -> list[Figure]:
    if not seconds:
        return load.skipped("--seconds is 0")
    if not shutil.which("wrk"):
        return load.skipped("wrk is not installed")
    if not databases.POSTGRES_URL:
        return load.skipped("JUDGECALL_TEST_POSTGRES_URL names no PostgreSQL server")
    with databases.empty_database_url("postgresql", folder) as url:
        environment = environment_in(folder) | {"JUDGECALL_DATABASE_URL": url}
        import_figures(cards, environment)
        print("Loading two workers.", file=sys.stderr)
        with serving(folder, environment, workers=2) as server:
            figures = load.measure(server.url, situations, seconds, cards, folder, environment)
            largest = max(kilobytes for _, parent, kilobytes in _processes() if parent == server.pid) / 1024
    return [*figures, Figure("the larger worker's memory, after the load", largest, 200, "MB")]


def resident_mb(pid: int) -> float:
    """Of a process and its children."""
    return sum(kilobytes for own, parent, kilobytes in _processes() if pid in (own, parent)) / 1024


def _processes() -> list[list[int]]:
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    return [[int(number) for number in line.split()] for line in listing.splitlines()]


if __name__ == "__main__":
    sys.exit(main())
