"""Judging a situation, with or without keeping it."""

from datetime import datetime
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from app.contract import wire
from app.contract.parse import ids_in
from app.engine.ruling import Ruling
from app.web.answer.focus import Focus
from app.web.answer.view import judged
from app.web.api.describing import documented, json_reply
from app.web.dependencies import public_url
from app.web.share.links import keep, open_link
from app.web.workload import in_proportion, situation_in

router = APIRouter(tags=["rulings"])

_EXAMPLE = {
    "cards": [
        {"id": "attacker", "card": None, "seat": "1", "zone": "monster", "atk": 1800},
        {"id": "wall", "card": None, "seat": "2", "zone": "monster", "position": "defense", "def": 1000},
    ],
    "attack": {"attacker": "attacker", "target": "wall"},
}


class Link(Struct):
    id: str
    url: str


class StoredReply(Struct, kw_only=True):
    """A ruling as it was given. `differs` is true if today's answer is another.

    `situation` and `ruling` are null for an answer that needed no board, such as one card's timing.
    """

    id: str
    url: str
    answer: str
    situation: wire.Situation | None
    ruling: Ruling | None
    card_names: dict[str, str]
    versions: dict[str, Any]
    created_at: datetime
    differs: bool


@router.post(
    "/judge", summary="Judge a situation", **documented(reply=Ruling, body=wire.Situation, example=_EXAMPLE)
)
async def judge_situation(request: Request, cards: str | None = None) -> Response:
    """Says what can be activated, how the chain resolves and how the battle ends. Stores nothing.

    With `cards`, ids with commas between them, only those cards get verdicts and board entries.
    """
    situation = await situation_in(request)
    only = None if cards is None else ids_in(cards, situation, "cards")
    return await in_proportion(situation, lambda steps: json_reply(judged(request, situation, steps, only)))


async def judge_directly(request: Request) -> Response:
    """For a plain route, where nothing fills in a parameter."""
    return await judge_situation(request, request.query_params.get("cards"))


@router.post(
    "/rulings",
    summary="Store a ruling",
    **documented(reply=Link, body=wire.Situation, errors=[429, 503], example=_EXAMPLE),
)
async def store_ruling(request: Request) -> Response:
    """Keeps the situation and its answer for good. The same situation and answer give the same link."""
    situation = await situation_in(request)
    ruling_id = await run_in_threadpool(keep, request, situation, Focus())
    return json_reply(Link(ruling_id, public_url(request, f"/r/{ruling_id}")))


@router.get(
    "/rulings/{id}", summary="Read a stored ruling", **documented(reply=StoredReply, errors=[404, 503])
)
def read_ruling(request: Request, id: str) -> Response:
    """The ruling never changes, but its sentences follow Accept-Language."""
    shared = open_link(request, id)
    stored = shared.stored
    reply = StoredReply(
        id=stored.id,
        url=public_url(request, shared.path),
        answer=shared.said.headline.text,
        situation=msgspec.convert(stored.situation, wire.Situation) if shared.view else None,
        ruling=shared.view.ruling if shared.view else None,
        card_names=stored.card_names,
        versions=stored.versions,
        created_at=stored.created_at,
        differs=shared.differs,
    )
    return json_reply(reply)
