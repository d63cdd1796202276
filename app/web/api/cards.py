"""Finding cards, and what was read from one."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct

from app.cards.search import MAX_QUERY_LENGTH, Match
from app.contract.errors import BadInput
from app.contract.lookup import look_up
from app.contract.reply import CardReply, card_json
from app.contract.tidy import read_choice
from app.engine.situation import RuleSet
from app.web.api.describing import documented, json_reply
from app.web.dependencies import catalog_of, corrections_of
from app.web.failures import failure
from app.web.rendering import with_etag

router = APIRouter(tags=["cards"])

_CACHING = {"Cache-Control": "public, max-age=60"}


class Matches(Struct):
    cards: list[Match]


@router.get("/cards", summary="Search for cards", **documented(reply=Matches))
async def search_cards(
    request: Request,
    q: Annotated[str, Query(max_length=MAX_QUERY_LENGTH, description="A name, nickname or number.")],
    limit: Annotated[int, Query(ge=1, le=50)] = 10,
) -> Response:
    """Best match first. Names in every language count, and so do typos, initials and set numbers."""
    return json_reply(Matches(catalog_of(request).search(q, limit)), headers=_CACHING)


@router.get("/cards/{card:path}", summary="Read a card", **documented(reply=CardReply, errors=[404]))
async def read_card(
    request: Request,
    card: str,
    rules: Annotated[str, Query(json_schema_extra={"enum": list(RuleSet)})] = "tcg",
) -> Response:
    """By key, passcode or exact name: its effects as read, and the windows that each can be used in."""
    rule_set = read_choice(RuleSet, rules or RuleSet.TCG, "rules")
    try:
        known = look_up(card, catalog_of(request), "card")
    except BadInput as error:
        return failure(request, 404, error.problem, field=error.field, suggestions=error.suggestions)
    reply = card_json(known, rule_set, corrections_of(request).for_cards([known.card]))
    return with_etag(request, json_reply(reply, headers=_CACHING))
