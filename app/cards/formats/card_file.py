"""A card file in any format that we know, plain or gzipped, read as a stream."""

import codecs
import gzip
import tempfile
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import ijson
import msgspec

from app.cards.formats import cdb, yaml_yugi, ygoprodeck
from app.cards.record import CardRecord

MAX_UNPACKED_BYTES = 400_000_000
MAX_CARD_BYTES = 2_000_000
MAX_CARDS = 60_000
_CHUNK = 1 << 16
_FORMATS = "Give YAML Yugi's cards.json, YGOPRODeck's JSON or a simulator's .cdb, plain or gzipped."

# Told the stage, how much of it is done, and its size if that is known.
Progress = Callable[[str, int, int | None], None]


class BadCardFile(Exception):
    """The message gives the cause and the mend."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    pass


def read_card_file(path: Path, progress: Progress = no_progress) -> list[CardRecord]:
    """Every record in the file, duplicates included; or BadCardFile."""
    records: list[CardRecord] = []
    try:
        with path.open("rb") as file:
            for record in _records(_unpacked(file, path.stat().st_size, progress)):
                records.append(record)
                if len(records) > MAX_CARDS:
                    raise BadCardFile(f"The file holds more than {MAX_CARDS:,} cards. {_FORMATS}")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BadCardFile("The gzipped file is cut off or damaged. Download it again.") from None
    except OSError as error:
        raise BadCardFile(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if not records:
        raise BadCardFile(f"The file holds no cards. {_FORMATS}")
    return records


def _unpacked(file: BinaryIO, size: int, progress: Progress) -> Iterator[bytes]:
    is_gzipped = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    stream = gzip.GzipFile(fileobj=file) if is_gzipped else file
    unpacked = 0
    while chunk := stream.read(_CHUNK):
        unpacked += len(chunk)
        if unpacked > MAX_UNPACKED_BYTES:
            raise BadCardFile(f"The file unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. {_FORMATS}")
        progress("Loading", file.tell(), size)
        yield chunk


def _records(chunks: Iterator[bytes]) -> Iterator[CardRecord]:
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if head.startswith(b"SQLite format 3"):
        return _simulator_records(chunks)
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if is_utf16 else "utf-8-sig"
    match head.decode(encoding, errors="ignore").lstrip()[:1]:
        case "[":
            return _json_records(codecs.iterdecode(chunks, encoding), "item")
        case "{":
            return _json_records(codecs.iterdecode(chunks, encoding), "data.item")
        case "<":
            raise BadCardFile(f"That is a web page, not card data. {_FORMATS}")
        case "":
            raise BadCardFile(f"The file is empty. {_FORMATS}")
    raise BadCardFile(f"That is not a card file. {_FORMATS}")


def _simulator_records(chunks: Iterator[bytes]) -> Iterator[CardRecord]:
    with tempfile.TemporaryDirectory(prefix="judgecall-") as folder:
        copy = Path(folder, "cards.cdb")
        with copy.open("wb") as file:
            file.writelines(chunks)
        try:
            yield from cdb.read_database(copy, limit=MAX_CARDS + 1)
        except ValueError as error:
            raise BadCardFile(f"The file cannot be imported: {error}. {_FORMATS}") from None


def _json_records(text: Iterator[str], prefix: str) -> Iterator[CardRecord]:
    number = 0
    try:
        for entry in _json_items(text, prefix):
            number += 1
            is_ygoprodeck = isinstance(entry, dict) and isinstance(entry.get("name"), str)
            if record := (ygoprodeck if is_ygoprodeck else yaml_yugi).read_entry(entry):
                msgspec.msgpack.encode(record.card)  # finds a number that is too large to store
                yield record
    except (ijson.JSONError, UnicodeError):
        raise BadCardFile(
            f"The JSON is cut off or broken after {number:,} cards. Download it again."
        ) from None
    except OverflowError:
        raise BadCardFile(f"Entry {number:,} is not a card: a number is too large. {_FORMATS}") from None
    except ValueError as error:
        raise BadCardFile(f"Entry {number:,} is not a card: {error}. {_FORMATS}") from None


def _json_items(text: Iterator[str], prefix: str) -> Iterator[object]:
    items = ijson.sendable_list()
    parser = ijson.items_coro(items, prefix, use_float=True)
    pending = 0
    for chunk in text:
        parser.send(chunk.encode())
        pending = 0 if items else pending + len(chunk)
        if pending > MAX_CARD_BYTES:
            raise BadCardFile(f"The file runs for {MAX_CARD_BYTES // 10**6} MB without a card. {_FORMATS}")
        yield from items
        items.clear()
    parser.close()
    yield from items
