"""A PostgreSQL connection that gives up on a server which has stopped answering.

A server's own timeouts cannot do this, since it may be the server that hangs, or a pooler before it.
"""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")


class ImpatientConnection(psycopg.Connection[Any]):
    patience: float = float("inf")  # seconds, for each exchange

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(self._in_time(gen), *arguments, **options)

    def _in_time(self, exchange: PQGen[T]) -> PQGen[T]:
        """The driver resumes an exchange several times a second, whether or not anything has come."""
        deadline = time.monotonic() + self.patience
        try:
            awaited = next(exchange)
            while (ready := (yield awaited)) or time.monotonic() < deadline:
                awaited = exchange.send(ready)
        except StopIteration as done:
            result: T = done.value
            return result
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer within {self.patience:g} seconds")
