"""`POST /api/v1/tag/decks`: the check of a Tag team's two decks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Meta, Struct, field

from app.cards.decks.deck_list import read_deck
from app.cards.decks.findings import BadList, Finding, FindingKind, Section
from app.cards.decks.limit_list import published_limits, read_limit_list
from app.cards.decks.team_check import RULE, check_team
from app.contract.errors import BadInput
from app.contract.tidy import read_as
from app.store.catalog.catalog import Catalog
from app.web.api.describing import documented, json_reply
from app.web.dependencies import Cards
from app.wording.decks import finding_text, limit_list_text

router = APIRouter()

DeckText = Annotated[
    str, Meta(description="A .ydk file's text, a ydke:// link, an Omega code, or a typed list.")
]


class TeamDecks(Struct, forbid_unknown_fields=True):
    a: DeckText = field(name="A")
    b: DeckText = field(name="B")


class DeckRequest(Struct, forbid_unknown_fields=True):
    decks: TeamDecks
    list: Annotated[str, Meta(max_length=100, description="tcg, ocg, or a list's name in `lflist`.")] = "tcg"
    lflist: Annotated[
        str, Meta(description="An lflist.conf file's text, in place of the card data's limits.")
    ] = ""


class DeckFinding(Struct, omit_defaults=True, kw_only=True):
    kind: FindingKind
    text: str
    decks: list[str]
    rule: str | None = None
    card: str | None = None
    key: str | None = None
    passcode: int | None = None
    counts: dict[str, int] = {}
    limit: int | None = None
    section: Section | None = None
    line: int | None = None
    written: str | None = None
    suggestions: list[str] = []


class ListUsed(Struct):
    name: str
    text: str
    rule: str = RULE


class DeckReply(Struct):
    legal: bool
    problems: list[DeckFinding]
    notices: list[DeckFinding]
    sizes: dict[str, dict[Section, int]]
    limit_list: ListUsed = field(name="list")


@router.post("/tag/decks", **documented(reply=DeckReply, body=DeckRequest))
async def check_tag_decks(request: Request, cards: Cards) -> Response:
    """Check a Tag team's two decks: limits over the team, three copies each, and deck sizes."""
    asked = read_as(DeckRequest, await request.body(), "body")
    return json_reply(await run_in_threadpool(_check, asked, cards))


def _check(asked: DeckRequest, cards: Catalog) -> DeckReply:
    with _blaming("lflist" if asked.lflist else "list"):
        limits = read_limit_list(asked.lflist, asked.list) if asked.lflist else published_limits(asked.list)
    decks = {}
    for name, text in {"A": asked.decks.a, "B": asked.decks.b}.items():
        with _blaming(f"decks.{name}"):
            decks[name] = read_deck(text, cards, name, limits.names)
    check = check_team(decks, limits, cards)
    return DeckReply(
        legal=check.legal,
        problems=[_shown(problem, None if problem.line else RULE) for problem in check.problems],
        notices=[_shown(notice, None) for notice in check.notices],
        sizes={name: {section: deck.size(section) for section in Section} for name, deck in decks.items()},
        limit_list=ListUsed(limits.name, limit_list_text(limits, cards.data_date)),
    )


@contextmanager
def _blaming(field_name: str) -> Iterator[None]:
    try:
        yield
    except BadList as error:
        raise BadInput(field_name, str(error)) from None


def _shown(finding: Finding, rule: str | None) -> DeckFinding:
    card = finding.card
    return DeckFinding(
        kind=finding.kind,
        text=finding_text(finding),
        decks=finding.decks,
        rule=rule,
        card=card.name if card else None,
        key=card.key if card else None,
        passcode=card.passcode if card else None,
        counts=finding.counts,
        limit=finding.limit,
        section=finding.section,
        line=finding.line,
        written=finding.written,
        suggestions=[suggestion.name for suggestion in finding.suggestions],
    )
