"""A real `judgecall serve` on loopback, with a database of its own."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

JUDGECALL = Path(sys.executable).with_name("judgecall")
START_SECONDS = 60


class Server(NamedTuple):
    url: str
    pid: int


def environment_in(folder: Path) -> dict[str, str]:
    """Settings that keep everything in `folder`, and download nothing."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("JUDGECALL_")}
    inherited.pop("PYTHONPATH", None)
    return inherited | {
        "JUDGECALL_DATABASE_URL": f"sqlite:///{folder}/judgecall.db",
        "JUDGECALL_CACHE_DIR": str(folder),
        "JUDGECALL_CARDS": "starter",
    }


@contextmanager
def serving(
    folder: Path, environment: Mapping[str, str], command: Path = JUDGECALL, workers: int = 1
) -> Iterator[Server]:
    """Yields the server once it answers. Its log is printed if anything fails."""
    port = free_port()
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    with log.open("wb") as output:
        arguments = [str(command), "serve", "--port", str(port), "--workers", str(workers)]
        server = subprocess.Popen(arguments, cwd=folder, env=environment, stdout=output, stderr=output)
    try:
        wait_for(f"{url}/healthz", server)
        yield Server(url, server.pid)
    except BaseException:
        print(log.read_text(errors="replace")[-4000:], file=sys.stderr)
        raise
    finally:
        server.terminate()
        server.wait()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def fetch(url: str, body: bytes | None = None, language: str = "en") -> bytes:
    request = urllib.request.Request(
        url, body, {"Content-Type": "application/json", "Accept": "*/*", "Accept-Language": language}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
        return bytes(reply.read())


def wait_for(url: str, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            fetch(url)
            return
        time.sleep(0.02)
    raise SystemExit("The server did not start.")
