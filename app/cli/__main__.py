"""Where the `judgecall` command starts."""

import io
import sys

from app.cli.tuning import without_collecting


def run() -> None:
    _write_utf8()
    with without_collecting():
        from app.cli.main import main
    main()


def _write_utf8() -> None:
    """Into a file or a pipe Windows writes its older code page, which lacks most cards' names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


if __name__ == "__main__":
    run()
