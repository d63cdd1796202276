"""The files that hold every card, one for each language. They are a cache, and may be deleted at any time.

Wording a whole catalog takes many seconds of CPU, so a process of its own does it, one at a time.
"""

import hashlib
import os
import subprocess
import sys
import threading
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

import app
from app.engine.judge import ENGINE_VERSION
from app.reader.version import READER_VERSION
from app.settings import Settings
from app.store.catalog.snapshot import snapshot_path
from app.store.database import Database


class BuildFailed(Exception):
    pass


def edition_of(generation: str, corrections: str) -> str:
    """Changes with the cards, the judges' corrections and the program."""
    parts = (generation, corrections, version("judgecall"), ENGINE_VERSION, READER_VERSION)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def pack_path(database: Database, settings: Settings, language: str, edition: str) -> Path:
    return Path(f"{snapshot_path(database, settings.cache_dir)}.offline") / f"{language}-{edition}.json.gz"


def build_lock(pack: Path) -> FileLock:
    pack.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(pack.parent / "building.lock")


class Builder:
    """A worker's hold on the process that it started."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()

    def ensure_started(self, settings: Settings, language: str, pack: Path) -> None:
        """Raises BuildFailed once for each failure, so that the next request tries again."""
        with self._starting:
            if self._process and self._process.poll() is None:
                return
            ended, self._process = self._process, None
            if ended and ended.returncode:
                raise BuildFailed
            try:
                if _is_nobody_building(pack):
                    self._process = _spawn(settings, language, pack)
            except OSError as error:
                raise BuildFailed from error


def _is_nobody_building(pack: Path) -> bool:
    try:
        with build_lock(pack).acquire(blocking=False):
            return not pack.exists()
    except Timeout:
        return False


def _spawn(settings: Settings, language: str, pack: Path) -> subprocess.Popen[bytes]:
    environment = {
        **os.environ,
        "JUDGECALL_DATABASE_URL": settings.database_url,
        "JUDGECALL_CACHE_DIR": str(settings.cache_dir),
        "PYTHONPATH": str(Path(app.__file__).parent.parent),
    }
    # -P: a folder named `app` in the working directory is not ours.
    command = [sys.executable, "-P", "-m", "app.web.offline", language, str(pack)]
    process = subprocess.Popen(command, env=environment)
    threading.Thread(target=process.wait, name="offline-pack", daemon=True).start()
    return process
