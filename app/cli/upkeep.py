"""What a server does by itself once a day, if its settings ask: a backup, and fetching new cards."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import app
from app.settings import Settings
from app.store.catalog.generations import current_generation
from app.store.database import Database, StoreUnavailable
from app.store.exchange.backup import holds_data

log = logging.getLogger(__name__)

FIRST_LOOK_SECONDS = 5.0
LOOK_SECONDS = 3600.0  # also how soon a failure is tried again
_BACKUPS = "judgecall-????-??-??.jsonl.gz"


class Upkeep:
    """What is due follows from what is stored, so a restart neither skips a day nor repeats one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._database = Database(settings.database_url)
        self._stopping = threading.Event()

    def do_what_is_due(self) -> None:
        try:
            if self._settings.backup_dir:
                self._back_up(self._settings.backup_dir.expanduser())
            if self._settings.daily_cards:
                self._update_cards()
        except (StoreUnavailable, OSError) as error:
            log.warning("The daily upkeep is put off for an hour: %s", error)
        finally:
            self._database.close()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._keep_looking, name="upkeep", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()

    def _keep_looking(self) -> None:
        pause = FIRST_LOOK_SECONDS
        while not self._stopping.wait(pause):
            self.do_what_is_due()
            pause = LOOK_SECONDS

    def _back_up(self, folder: Path) -> None:
        file = folder / f"judgecall-{datetime.now(UTC):%Y-%m-%d}.jsonl.gz"
        # Backups of an empty database would push the good ones out.
        if file.exists() or not holds_data(self._database):
            return
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._run("backup", str(file)):
            for old in sorted(folder.glob(_BACKUPS))[: -self._settings.backups_kept]:
                old.unlink()

    def _update_cards(self) -> None:
        with self._database.session() as session:
            generation = current_generation(session)
        # The first import is the workers' own. Merging keeps the cards that the operator has added.
        if generation and generation.data_date < datetime.now(UTC).date():
            self._run("cards", "update", "--merge")

    def _run(self, *arguments: str) -> bool:
        """In a process of its own, because in a thread it would stall a worker."""
        environment = {
            **os.environ,
            "JUDGECALL_DATABASE_URL": self._settings.database_url,
            "JUDGECALL_CARDS": self._settings.cards,
            "PYTHONPATH": str(Path(app.__file__).parent.parent),
        }
        command = [sys.executable, "-P", "-m", "app.cli", *arguments]
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        ) as process:
            last_line = self._output_of(process).strip().rpartition("\n")[2]
        level = logging.WARNING if process.returncode else logging.INFO
        log.log(level, "Daily `judgecall %s`: %s", " ".join(arguments), last_line or "stopped")
        return process.returncode == 0

    def _output_of(self, process: subprocess.Popen[str]) -> str:
        while True:
            try:
                return process.communicate(timeout=0.5)[0]
            except subprocess.TimeoutExpired:
                if self._stopping.is_set():
                    process.terminate()
