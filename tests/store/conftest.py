from tests.support.databases import backend, database  # noqa: F401
