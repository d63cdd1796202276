"""The reader's version. It stands apart so that asking for it does not compile the whole reader."""

import hashlib
from pathlib import Path


def _digest() -> str:
    """Of the reader and its vocabulary: when either changes, stored readings are made again."""
    reader = Path(__file__).parent
    digest = hashlib.sha256()
    for folder in (reader, reader.with_name("effects")):
        for path in sorted(folder.rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".toml"):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


READER_VERSION = _digest()
