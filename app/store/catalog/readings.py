"""The store's view of the reader: which edition it is, and reading that cannot fail."""

import logging
import zlib
from functools import cache
from pathlib import Path

import app
from app.cards.model import Card
from app.effects.effect import Effect, EffectKind, Part, Reading, Topic, Unread
from app.effects.span import Span

log = logging.getLogger(__name__)

# The reader is imported only when it is needed: compiling its patterns would delay the first answer.


def reader_version() -> str:
    from app.reader.read import READER_VERSION

    return str(READER_VERSION)


@cache
def reader_fingerprint() -> str:
    """Changes with any edit to the reader, so a stored reading is never one that it would no longer give."""
    checksum = 0
    for room in ("effects", "reader"):
        for path in sorted(Path(app.__file__).parent.joinpath(room).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def read(card: Card) -> Reading:
    """One strange card must not stop an import of thousands: it is kept, wholly unread."""
    from app.reader.read import read_card

    try:
        return read_card(card)
    except Exception:
        log.exception("Cannot read %s", card.name)
        return nothing_understood(card)


def nothing_understood(card: Card) -> Reading:
    span = Span(0, len(card.texts.get("en", "")))
    unread = (Unread(Part.KIND, span, frozenset(Topic)),)
    return Reading(effects=(Effect("1", EffectKind.OTHER, span, unread=unread),))
