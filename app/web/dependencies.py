"""What routes ask for. These are `async` so that FastAPI does not send them to a thread."""

from typing import Annotated

from fastapi import Depends, Request, Response

from app.contract.tidy import read_choice
from app.engine.situation import RuleSet
from app.settings import Settings
from app.store.catalog.catalog import Catalog
from app.store.database import Database
from app.store.notes.corrections import Corrections
from app.wording.language import current_language

RULES_COOKIE = "rules"
_YEAR = 365 * 24 * 3600
_OCG_LANGUAGES = ("ja", "ko")


def catalog_of(request: Request) -> Catalog:
    catalog: Catalog = request.app.state.catalog
    return catalog


def database_of(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


def corrections_of(request: Request) -> Corrections:
    corrections: Corrections = request.app.state.corrections
    return corrections


def preferred_rules(request: Request) -> RuleSet:
    """For pages: the address, then the reader's last choice, then what is played where their language is."""
    if asked := request.query_params.get("rules"):
        return read_choice(RuleSet, asked, "rules")
    if (kept := request.cookies.get(RULES_COOKIE)) in set(RuleSet):
        return RuleSet(str(kept))
    return RuleSet.OCG if current_language() in _OCG_LANGUAGES else RuleSet.TCG


def remember(request: Request, response: Response, cookie: str, choice: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(cookie, choice, max_age=_YEAR, httponly=True, secure=secure, samesite="lax")


def public_url(request: Request, path: str) -> str:
    settings: Settings = request.app.state.settings
    return (settings.base_url or str(request.base_url).rstrip("/")) + path


async def get_settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


async def get_catalog(request: Request) -> Catalog:
    return catalog_of(request)


async def get_database(request: Request) -> Database:
    return database_of(request)


async def get_rules(request: Request) -> RuleSet:
    return preferred_rules(request)


Config = Annotated[Settings, Depends(get_settings)]
Cards = Annotated[Catalog, Depends(get_catalog)]
Store = Annotated[Database, Depends(get_database)]
Rules = Annotated[RuleSet, Depends(get_rules)]
