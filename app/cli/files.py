"""Files named on the command line, where `-` is standard input or output."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from app.cli.support import fail

STANDARD_STREAM = Path("-")


@contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    """A file that can be read twice, even if it comes through a pipe."""
    try:
        source = sys.stdin.buffer if path == STANDARD_STREAM else path.open("rb")
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")
    with source, tempfile.TemporaryFile() as copy:
        if path != STANDARD_STREAM and source.seekable():
            yield source
        else:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            yield copy


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file, readable by its owner alone, takes the place of an older one only once it is whole."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        if path.exists() and not path.is_file():  # A pipe or a device cannot be swapped.
            with path.open("wb") as stream:
                yield stream
            return
        _refuse_a_database(path)
        target = path.resolve()
        descriptor, scratch = tempfile.mkstemp(dir=target.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(scratch).replace(target)
        finally:
            Path(scratch).unlink(missing_ok=True)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")


def has_content(path: Path) -> bool:
    return bool(_start_of(path))


def is_gzipped(path: Path) -> bool:
    return _start_of(path).startswith(b"\x1f\x8b")


def _refuse_a_database(path: Path) -> None:
    if _start_of(path).startswith(b"SQLite format 3"):
        fail(f"{path} is a database, and would be overwritten. Name another file.")


def _start_of(path: Path) -> bytes:
    with suppress(OSError):
        if path != STANDARD_STREAM and path.is_file():
            with path.open("rb") as file:
                return file.read(16)
    return b""
