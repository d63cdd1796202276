"""Starting and minding the process that imports the catalog while the server answers."""

import logging
import os
import subprocess
import sys
import time
from pathlib import Path

import app
from app.store.database import Database

log = logging.getLogger(__name__)

IMPORT_LOCK = "catalog-import"
FIRST_RETRY_SECONDS = 60.0
LAST_RETRY_SECONDS = 3600.0


class BackgroundImport:
    def __init__(self, database: Database, source: str) -> None:
        self.is_running = False  # here, or for another worker
        self.error: str | None = None
        self._database = database
        self._source = source
        self._process: subprocess.Popen[str] | None = None
        self._retry_at = 0.0
        self._retry_seconds = FIRST_RETRY_SECONDS

    def tend(self, *, is_needed: bool) -> None:
        """Called every so often. Starts an import if one is needed and nobody has started one."""
        if self._process:
            if self._process.poll() is None:
                return
            self._note_end(self._process)
            self._process = None
        elif not is_needed:
            self.is_running, self.error = False, None
        elif time.monotonic() >= self._retry_at:
            with self._database.lock(IMPORT_LOCK, wait=False) as is_free:
                self.is_running = True
            if is_free:
                self._process = self._spawn()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.communicate()
            self._process = None
        self.is_running = False

    def _spawn(self) -> subprocess.Popen[str]:
        environment = {
            **os.environ,
            "JUDGECALL_DATABASE_URL": self._database.url.render_as_string(hide_password=False),
            "JUDGECALL_CARDS": self._source,
            "PYTHONIOENCODING": "utf-8",
            "PYTHONPATH": str(Path(app.__file__).parent.parent),
        }
        log.info("Importing the catalog in the background.")
        # -P: a folder named `app` in the working directory is not ours.
        command = [sys.executable, "-P", "-m", "app.store.catalog"]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8")

    def _note_end(self, process: subprocess.Popen[str]) -> None:
        said = process.communicate()[0].strip()
        if process.returncode == 0:
            return
        self.is_running = False
        self.error = said or "The import stopped unexpectedly. See the server's log."
        log.warning("The catalog was not imported. %s Retrying in %.0f s.", self.error, self._retry_seconds)
        self._retry_at = time.monotonic() + self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, LAST_RETRY_SECONDS)
