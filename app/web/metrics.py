"""Counts and times for Prometheus, at /metrics. Loaded only if the setting asks for it."""

import os
import time
from collections.abc import Iterator

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.store.catalog.catalog import Catalog
from app.web.dependencies import catalog_of
from app.web.middleware import Middleware

_METHODS = ("GET", "HEAD", "POST")
_SECONDS = (0.005, 0.025, 0.1, 0.25, 1, 2.5, 10)


class _CatalogFacts(Collector):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def collect(self) -> Iterator[GaugeMetricFamily]:
        imported = time.mktime(self._catalog.data_date.timetuple())
        yield GaugeMetricFamily("judgecall_cards", "Cards in the catalog.", self._catalog.count)
        yield GaugeMetricFamily("judgecall_cards_imported_seconds", "The day of their import.", imported)


class Measure(Middleware):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(app)
        self._registry = CollectorRegistry()
        self._requests = Counter(
            "judgecall_requests", "Requests answered.", ["method", "route", "status"], registry=self._registry
        )
        self._seconds = Histogram(
            "judgecall_request_seconds",
            "Time to answer.",
            ["route"],
            buckets=_SECONDS,
            registry=self._registry,
        )

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == "/metrics":
            await self._report(Request(scope))(scope, receive, send)
            return
        started, status = time.perf_counter(), 500

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, send_noting_status)
        finally:
            method, route = scope["method"] if scope["method"] in _METHODS else "other", _route_of(scope)
            self._requests.labels(method, route, status).inc()
            self._seconds.labels(route).observe(time.perf_counter() - started)

    def _report(self, request: Request) -> Response:
        registry = CollectorRegistry()
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # `serve` sets it, so that any worker reports for all.
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        else:
            registry.register(self._requests)
            registry.register(self._seconds)
        registry.register(_CatalogFacts(catalog_of(request)))
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def _route_of(scope: Scope) -> str:
    """The endpoint's name and never the address, which may hold a secret and has no end of values."""
    endpoint = scope.get("endpoint")
    return "none" if endpoint is None else getattr(endpoint, "__name__", "static")
