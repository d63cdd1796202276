"""`judgecall serve`."""

import copy
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.support import fail, load_settings, open_database
from app.cli.tuning import loading_a_worker
from app.settings import Settings

if TYPE_CHECKING:
    from fastapi import FastAPI

SHUTDOWN_SECONDS = 10
# Longer than a proxy keeps an idle connection, so that it never sends on one that is closing.
IDLE_SECONDS = 75
_TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%z"


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 for all.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes; about one for each core.")] = 1,
    access_log: Annotated[bool, typer.Option(help="Log every request.")] = False,
) -> None:
    """Serve the pages and the API."""
    import uvicorn

    from app.cli.judges import announce_setup

    settings = load_settings()
    _check_address(host, port)
    open_database().close()  # A mistake in its URL is reported once, not by each worker.
    announce_setup(settings, settings.base_url or _address(host, port))
    with _beside_the_workers(settings):
        uvicorn.run(
            f"{__name__}:application",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            ws="none",
            access_log=access_log,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            log_config=_log_config(uvicorn.config.LOGGING_CONFIG),
        )


@contextmanager
def _beside_the_workers(settings: Settings) -> Iterator[None]:
    with ExitStack() as stack:
        if settings.metrics and "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            folder = tempfile.TemporaryDirectory(prefix="judgecall-metrics-", ignore_cleanup_errors=True)
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(folder)
            stack.callback(os.environ.pop, "PROMETHEUS_MULTIPROC_DIR")
        if settings.daily_cards or settings.backup_dir:
            from app.cli.upkeep import Upkeep

            stack.enter_context(Upkeep(settings).running())
        yield


def application() -> "FastAPI":
    threading.Thread(target=_end_with_supervisor, name="supervisor", daemon=True).start()
    with loading_a_worker():
        from app.web.application import create_app

        return create_app(load_settings())


def _end_with_supervisor() -> None:
    """A supervisor that is killed cannot stop its workers, which would keep the port from the next one."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)


def _check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        fail(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.")


def _address(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _log_config(config: dict[str, Any]) -> dict[str, Any]:
    config = copy.deepcopy(config)
    for formatter in config["formatters"].values():
        formatter.update(fmt=f"%(asctime)s {formatter['fmt']}", datefmt=_TIME_FORMAT)
    config["loggers"]["app"] = {"handlers": ["default"], "level": "INFO", "propagate": False}
    return config
