"""The corrections in force, held in memory so that a ruling needs no query and survives an outage."""

import hashlib
import threading
import time
from collections.abc import Iterable

from msgspec.structs import replace
from sqlalchemy import select

from app.cards.model import Card
from app.effects.terms import Window
from app.engine.situation import Correction, RuleSet, Situation
from app.store.database import Database, StoreUnavailable
from app.store.notes import index
from app.store.notes.model import Scope
from app.store.notes.tables import NOTES, SUBJECTS

# Past the first age a caller starts a refresh; past the second it also waits for it, though never long.
REFRESH_AFTER_SECONDS = 0.5
WAIT_AFTER_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 1.0

_IN_FORCE = (
    select(NOTES.c.id, NOTES.c.title, NOTES.c.rules, NOTES.c.correction)
    .where(NOTES.c.serial.in_(select(SUBJECTS.c.serial).where(SUBJECTS.c.subject == index.CORRECTS)))
    .order_by(NOTES.c.updated_at.desc(), NOTES.c.id)
)


class Corrections:
    """One for each worker. While the database is away, it keeps to the last corrections it saw."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_card: dict[str, list[Correction]] = {}
        self._version = ""
        self._checked_at = float("-inf")
        self._is_reachable = True
        self._loading = threading.Lock()
        self._starting = threading.Lock()
        self._refresher: threading.Thread | None = None

    @property
    def version(self) -> str:
        """Changes when the corrections do, and is the same on every worker."""
        self._keep_fresh()
        return self._version

    def for_cards(self, cards: Iterable[Card]) -> tuple[Correction, ...]:
        """The latest first."""
        self._keep_fresh()
        if not (by_card := self._by_card):
            return ()
        return tuple(
            replace(correction, card_key=card.key)
            for card in {card.key: card for card in cards}.values()
            for key in card.keys
            for correction in by_card.get(key, ())
        )

    def apply(self, situation: Situation) -> Situation:
        found = self.for_cards(placed.known.card for placed in situation.cards if placed.known)
        return replace(situation, corrections=found) if found else situation

    def refresh(self) -> None:
        """Call after writing a note, so that this worker follows it at once."""
        with self._loading:
            try:
                self._load()
                self._is_reachable = True
            except StoreUnavailable:
                self._is_reachable = False
            self._checked_at = time.monotonic()

    def _keep_fresh(self) -> None:
        age = time.monotonic() - self._checked_at
        if age < REFRESH_AFTER_SECONDS:
            return
        with self._starting:
            if self._refresher is None or not self._refresher.is_alive():
                self._refresher = threading.Thread(target=self.refresh, name="corrections", daemon=True)
                self._refresher.start()
            refresher = self._refresher
        if age > WAIT_AFTER_SECONDS and self._is_reachable:
            refresher.join(LONGEST_WAIT_SECONDS)
            if refresher.is_alive():  # A database that hangs must hold up one ruling, not each of them.
                self._is_reachable = False

    def _load(self) -> None:
        with self._database.session() as session:
            rows = session.connection().execute(_IN_FORCE).all()
        by_card: dict[str, list[Correction]] = {}
        for note_id, title, rules, stated in rows:
            by_card.setdefault(stated["card"], []).append(
                Correction(
                    card_key=stated["card"],
                    effect=stated["effect"],
                    windows=frozenset(map(Window, stated["windows"])),
                    allowed=stated["allowed"],
                    note_id=note_id,
                    title=title,
                    rules=None if rules == Scope.BOTH else RuleSet(rules),
                )
            )
        self._by_card = by_card
        self._version = hashlib.sha256(repr(rows).encode()).hexdigest()[:12] if rows else ""
