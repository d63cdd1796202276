"""Getting a card file from a path or a web address."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import httpx2

from app.cards.formats import card_file
from app.cards.formats.card_file import BadCardFile, Progress

STALL_SECONDS = 30.0
TOTAL_SECONDS = 900.0
_BY_HAND = "Try again later, or download the file yourself and import that."


@contextmanager
def fetched(source: str, progress: Progress) -> Iterator[Path]:
    """A local file with the source's content."""
    if not source.lower().startswith(("http://", "https://")):
        path = Path(source).expanduser()
        if not path.is_file():
            raise BadCardFile(f"There is no file at {path}. Give a card file's path, or an https:// address.")
        yield path
        return
    with tempfile.TemporaryDirectory(prefix="judgecall-") as folder:
        path = Path(folder, "cards")
        _download(source, path, progress)
        yield path


def _download(url: str, path: Path, progress: Progress) -> None:
    headers = {"User-Agent": f"judgecall/{version('judgecall')}"}
    try:
        with httpx2.stream(
            "GET", url, headers=headers, timeout=STALL_SECONDS, follow_redirects=True
        ) as reply:
            _check_status(reply)
            _save(reply, path, progress)
    except httpx2.TimeoutException:
        raise BadCardFile(f"The download stalled for {STALL_SECONDS:g} seconds. {_BY_HAND}") from None
    except (httpx2.RemoteProtocolError, httpx2.ReadError, httpx2.DecodingError):
        raise BadCardFile(f"The download was cut off. {_BY_HAND}") from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise BadCardFile(
            f"Cannot download the card file ({error}). Check the address and the network."
        ) from None
    except OSError as error:
        raise BadCardFile(f"Cannot save the download: {error.strerror}. Free some space.") from None


def _check_status(reply: httpx2.Response) -> None:
    if reply.status_code == httpx2.codes.TOO_MANY_REQUESTS:
        wait = reply.headers.get("Retry-After", "")
        when = f"in {wait} seconds" if wait.isdigit() else "later"
        raise BadCardFile(f"The server answered 429: too many requests. Try again {when}.")
    if not reply.is_success:
        mend = "Check the address." if reply.is_client_error else _BY_HAND
        raise BadCardFile(f"The server answered {reply.status_code} {reply.reason_phrase}. {mend}")


def _save(reply: httpx2.Response, path: Path, progress: Progress) -> None:
    length = reply.headers.get("Content-Length", "")
    deadline = time.monotonic() + TOTAL_SECONDS
    with path.open("wb") as file:
        for chunk in reply.iter_bytes():
            file.write(chunk)
            if file.tell() > card_file.MAX_UNPACKED_BYTES:
                raise BadCardFile("The download is far larger than any card file. Check the address.")
            if time.monotonic() > deadline:
                raise BadCardFile(f"The download is too slow to finish. {_BY_HAND}")
            progress("Downloading", reply.num_bytes_downloaded, int(length) if length.isdigit() else None)
