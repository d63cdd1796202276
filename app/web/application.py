"""The web service, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware

from app.contract.limits import MAX_BODY_BYTES
from app.settings import Settings
from app.store.catalog.catalog import Catalog
from app.store.database import Database, StoreUnavailable
from app.store.notes.corrections import Corrections
from app.web.accounts import routes as accounts
from app.web.api import ask, cards, decks, judging, service
from app.web.api.describing import openapi_document
from app.web.assets import Assets
from app.web.assistants.endpoint import Endpoint
from app.web.board import routes as board
from app.web.costly import TakeTurns
from app.web.cross_origin import CrossOrigin
from app.web.decksheet import routes as decksheet
from app.web.discord import routes as discord
from app.web.failures import install_failure_handlers
from app.web.middleware import AnswerHead, Guard
from app.web.notes import routes as notes
from app.web.official import routes as official
from app.web.pages import routes as pages
from app.web.rulebook import routes as rulebook
from app.web.share import routes as share
from app.web.tag import routes as tag
from app.web.workload import limit_page_threads


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="judgecall",
        description="Yu-Gi-Oh! rulings, read from the cards' own text.",
        version=version("judgecall"),
        docs_url=None,  # FastAPI's own pages load from another host
        redoc_url=None,
        lifespan=_running,
        middleware=[
            Middleware(CrossOrigin),
            Middleware(AnswerHead),
            *_measuring(settings),
            Middleware(GZipMiddleware, compresslevel=2, exclude_content_types=("image/png",)),
            Middleware(Guard),
            Middleware(RequestBodyLimitMiddleware, MAX_BODY_BYTES),
            Middleware(TakeTurns),
        ],
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.settings = settings
    app.state.database = Database(settings.database_url)
    app.state.catalog = Catalog(app.state.database, settings)
    app.state.corrections = Corrections(app.state.database)
    install_failure_handlers(app)
    _add_routes(app)
    app.openapi = partial(openapi_document, app)  # type: ignore[method-assign]
    return app


def _measuring(settings: Settings) -> list[Middleware]:
    if not settings.metrics:
        return []
    from app.web.metrics import Measure

    return [Middleware(Measure)]


def _add_routes(app: FastAPI) -> None:
    """Routes are tried in order, so the busiest come first."""
    # The same endpoint as the documented route, less the solving of dependencies that it does not have.
    app.add_route("/api/v1/judge", judging.judge_directly, methods=["POST"], include_in_schema=False)
    app.include_router(judging.router, prefix="/api/v1")
    app.include_router(cards.router, prefix="/api/v1")
    app.include_router(ask.router, prefix="/api/v1")
    app.include_router(decks.router, prefix="/api/v1")
    app.include_router(service.router)
    # Browsers fetch these once and keep them, so the tightest packing is worth its time.
    app.mount("/static", GZipMiddleware(Assets(), compresslevel=9, exclude_content_types=("image/png",)))
    app.include_router(pages.router)
    app.include_router(share.router)
    app.include_router(board.router)
    app.include_router(rulebook.router)
    app.include_router(tag.router)
    app.include_router(decksheet.router)
    app.include_router(notes.router)
    app.include_router(accounts.router)
    app.include_router(official.router)
    app.include_router(discord.router)
    app.add_route("/mcp", Endpoint(), methods=["POST"], include_in_schema=False)  # type: ignore[arg-type]


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    limit_page_threads()
    # Rulings need no database, and its next use tries again.
    with suppress(StoreUnavailable):
        app.state.database.migrate()
    app.state.catalog.start()
    try:
        yield
    finally:
        app.state.catalog.close()
        app.state.database.close()
