"""An import, preview images, sign-ins and the largest board, kept going beside whatever is measured."""

import re
import subprocess
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

import httpx2

from app.store.catalog.starter import starter_keys
from bench.samples import largest
from tools.server import JUDGECALL

FAILED = "failed"
_JUDGE = {"name": "Bench", "password": "a password for the benchmark"}
_PAUSE_SECONDS = 0.25


def make_judge(url: str, environment: dict[str, str]) -> None:
    command = [str(JUDGECALL), "judges", "link", _JUDGE["name"]]
    said = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
    if not _submit(url, httpx2.URL(said.split()[-1]).path):
        raise SystemExit("The benchmark's judge could not choose a password.")


@contextmanager
def going_on(url: str, cards: Path, environment: dict[str, str]) -> Iterator[Counter[str]]:
    """Yields the count of each kind that was answered, and of the failures."""
    counts, stopping, keys, board = Counter[str](), threading.Event(), cycle(starter_keys()), largest()
    browser = httpx2.Client(base_url=url, timeout=60, trust_env=False)
    tasks: dict[str, Callable[[], bool]] = {
        "previews": lambda: browser.get(f"/cards/{next(keys)}/preview.png").is_success,
        "sign-ins": partial(_submit, url, "/sign-in"),
        "largest boards": lambda: browser.post("/api/v1/judge", json=board).status_code in (200, 422),
    }

    def repeat(name: str) -> None:
        while not stopping.wait(_PAUSE_SECONDS):
            try:
                counts[name if tasks[name]() else FAILED] += 1
            except httpx2.HTTPError:
                counts[FAILED] += 1

    quiet = subprocess.DEVNULL
    command = [str(JUDGECALL), "cards", "import", str(cards)]
    importer = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    threads = [threading.Thread(target=repeat, args=[name]) for name in tasks]
    for thread in threads:
        thread.start()
    try:
        yield counts
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
        if (status := importer.poll()) is not None:
            counts[FAILED if status else "finished import"] += 1
        importer.terminate()
        importer.wait()
        browser.close()


def _submit(url: str, path: str) -> bool:
    with httpx2.Client(base_url=url, timeout=60, trust_env=False) as browser:
        tokens = re.findall(r'name="csrf" value="(\w+)"', browser.get(path).text)
        return bool(tokens) and browser.post(path, data={"csrf": tokens[0], **_JUDGE}).status_code == 303
