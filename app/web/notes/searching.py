"""A search of the notes, as the page and the API both take it."""

from typing import Annotated, Literal

from fastapi import Query, Request

from app.store.notes.drafts import MAX_CARDS

LAST_PAGE = 100_000

Words = Annotated[str, Query(max_length=500, description="Words that a note must all have.")]
CardRefs = Annotated[
    list[str] | None,
    Query(max_length=MAX_CARDS, description="A key, passcode or name. Repeat it for any of several."),
]
RuleId = Annotated[str, Query(max_length=100, description="A rule's id.")]
RuleSets = Annotated[
    Literal["tcg", "ocg", "both", ""], Query(description="Only notes that hold under these rules.")
]
PageNumber = Annotated[int, Query(ge=1, le=LAST_PAGE)]


def page_path(request: Request, page: int) -> str:
    url = request.url.include_query_params(page=page)
    return f"{url.path}?{url.query}"
