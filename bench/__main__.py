"""The service's speed and memory with the full catalog, each beside its goal."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import latency, load
from bench.figures import Figure, print_figures
from tools.server import JUDGECALL, environment_in, fetch, serving

CASE_FILES = ("sim-windows", "sim-chains")


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="holds cases/ and data/")
    parser.add_argument("--every", type=int, default=1, help="send every Nth situation")
    parser.add_argument("--seconds", type=int, default=60, help="of load; 0 for none")
    parser.add_argument("--postgres", metavar="URL", help="an empty database for the load; by default SQLite")
    options = parser.parse_args()
    cards = options.shared.resolve() / "data" / "cards.json.gz"
    if not cards.is_file():
        parser.error(f"there is no {cards}. Name its folder: make bench SHARED=PATH")
    situations = read_situations(options.shared)[:: options.every]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        environment = environment_in(folder)
        figures = import_figures(cards, environment)
        started = time.perf_counter()
        with serving(folder, environment) as server:
            fetch(f"{server.url}/api/v1/judge", json.dumps(situations[0]).encode())
            figures.append(Figure("start to first answer", time.perf_counter() - started, 2, "s"))
            figures += latency.measure(server.url, situations)
            figures.append(Figure("a worker's memory, after all that", resident_mb(server.pid), 200, "MB"))
        if options.seconds:
            if options.postgres:
                environment["JUDGECALL_DATABASE_URL"] = options.postgres
                import_figures(cards, environment)
            with serving(folder, environment, workers=2) as server:
                figures += load.measure(server.url, situations, options.seconds, folder)
    print_figures(figures)
    return int(not all(figure.is_met for figure in figures))


def read_situations(shared: Path) -> list[latency.Situation]:
    texts = ((shared / "cases" / f"{name}.jsonl").read_text(encoding="utf-8") for name in CASE_FILES)
    return [json.loads(line)["situation"] for text in texts for line in text.split("\n") if line]


def import_figures(cards: Path, environment: dict[str, str]) -> list[Figure]:
    started, peak = time.perf_counter(), 0.0
    importer = subprocess.Popen([JUDGECALL, "cards", "import", cards], env=environment)
    while importer.poll() is None:
        peak = max(peak, resident_mb(importer.pid))
        time.sleep(0.25)
    if importer.returncode:
        raise SystemExit("The import failed.")
    return [
        Figure("import and read every card", time.perf_counter() - started, 60, "s"),
        Figure("the import's memory, all its processes", peak, 600, "MB"),
    ]


def resident_mb(pid: int) -> float:
    """Of a process and its children."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = ([int(number) for number in line.split()] for line in listing.splitlines())
    return sum(kilobytes for own, parent, kilobytes in rows if pid in (own, parent)) / 1024


if __name__ == "__main__":
    sys.exit(main())
