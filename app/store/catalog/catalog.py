"""The cards that this process knows: the imported catalog, or the starter set until there is one."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import TypeVar

from app.cards.name_index import INDEX_VERSION
from app.cards.search import Match
from app.effects.effect import KnownCard
from app.reader.coverage import Coverage
from app.settings import STARTER, Settings
from app.store.catalog.background import BackgroundImport
from app.store.catalog.generations import Generation, current_generation
from app.store.catalog.shelf import Shelf
from app.store.catalog.snapshot import DamagedCopy, open_snapshot, snapshot_path, take_snapshot
from app.store.catalog.starter import GENERATION_PREFIX, starter_shelf
from app.store.database import Database, StoreUnavailable

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
OUTAGE_POLL_SECONDS = 3.0
# After an upgrade each card is read afresh when it is asked for, so reading them all again can wait
# until the older workers have gone.
REREAD_AFTER_SECONDS = 300.0

T = TypeVar("T")


class Catalog:
    """Look-ups never touch the database, so they are quick and outlast an outage."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._wants_cards = settings.cards != STARTER
        self._snapshot_path = snapshot_path(database, settings.cache_dir)
        self._background = BackgroundImport(database, settings.cards)
        self._reread_at = time.monotonic() + REREAD_AFTER_SECONDS
        self._loaded: Shelf | None = None
        self._refreshing = threading.RLock()
        self._closing = threading.Event()
        self._watcher: threading.Thread | None = None

    def find(self, ref: str | int) -> KnownCard | None:
        """By key, passcode (an alternate artwork's too), or exact name in any language."""
        return self._look_up(lambda shelf: shelf.find(ref))

    def by_konami_id(self, konami_id: int) -> KnownCard | None:
        return self._shelf.by_konami_id(konami_id)

    def begins_a_name(self, folded: str) -> bool:
        return self._shelf.begins_a_name(folded)

    def search(self, text: str, limit: int = 10) -> list[Match]:
        return self._look_up(lambda shelf: shelf.search(text, limit))

    @property
    def count(self) -> int:
        return len(self._shelf.index.cards)

    @property
    def data_date(self) -> date:
        """The day of the import: card files do not say when they were made."""
        return self._shelf.data_date

    @property
    def generation(self) -> str:
        """Changes whenever the cards do."""
        return self._shelf.generation

    @property
    def has_text(self) -> bool:
        return not self.generation.startswith(GENERATION_PREFIX)

    @property
    def is_complete(self) -> bool:
        """False while the starter set stands in for a catalog."""
        return self.has_text or not self._wants_cards

    @property
    def coverage(self) -> Coverage:
        return self._shelf.coverage

    @property
    def importing(self) -> bool:
        return self._background.is_running

    @property
    def import_error(self) -> str | None:
        """Why the background import failed. It may name a path: show it to operators only."""
        return self._background.error

    def start(self) -> None:
        """For a server: import what is missing in the background, and pick up every new generation."""
        self._closing.clear()
        pause = self._watch_once()
        self._watcher = threading.Thread(target=self._watch, args=[pause], name="catalog", daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._closing.set()
        if self._watcher:
            self._watcher.join()
        self._background.stop()

    def refresh(self) -> Generation | None:
        """Switch to the current generation, and return it. Raises StoreUnavailable."""
        with self._refreshing, self._database.snapshot() as session:
            generation = current_generation(session)
            if generation is None or not generation.has_usable_index:
                self._loaded = self._loaded or starter_shelf()
            elif self._loaded is None or self._loaded.generation != generation.id:
                path = self._snapshot_path
                self._loaded = open_snapshot(path, generation) or take_snapshot(session, generation, path)
            return generation

    def _look_up(self, look: Callable[[Shelf], T]) -> T:
        shelf = self._shelf
        try:
            return look(shelf)
        except DamagedCopy:
            self._rebuild(shelf)
            return look(self._shelf)

    def _rebuild(self, damaged: Shelf) -> None:
        with self._refreshing:
            if self._loaded is not damaged:
                return  # Another thread has done it.
            log.warning("The local copy of the catalog is damaged, and is made again from the database.")
            with suppress(StoreUnavailable), self._database.snapshot() as session:
                if (generation := current_generation(session)) and generation.has_usable_index:
                    self._loaded = take_snapshot(session, generation, self._snapshot_path)
            if self._loaded is damaged:
                self._loaded = starter_shelf()

    @property
    def _shelf(self) -> Shelf:
        if self._loaded is None:
            with suppress(StoreUnavailable):
                self.refresh()
        return self._last_known_shelf()

    def _last_known_shelf(self) -> Shelf:
        self._loaded = self._loaded or open_snapshot(self._snapshot_path) or starter_shelf()
        return self._loaded

    def _watch(self, pause: float) -> None:
        while not self._closing.wait(pause):
            try:
                pause = self._watch_once()
            except Exception:
                log.exception("Cannot check for a new catalog.")
                pause = OUTAGE_POLL_SECONDS

    def _watch_once(self) -> float:
        """Returns how long to wait before looking again."""
        try:
            self._background.tend(is_needed=self._needs_import(self.refresh()))
        except StoreUnavailable:
            self._last_known_shelf()
            return OUTAGE_POLL_SECONDS
        return POLL_SECONDS

    def _needs_import(self, generation: Generation | None) -> bool:
        if generation is None:
            return self._wants_cards
        if generation.index_version > INDEX_VERSION:
            return False  # A newer judgecall shares this database.
        is_due = time.monotonic() >= self._reread_at
        return not generation.has_usable_index or (is_due and not generation.has_usable_readings)
