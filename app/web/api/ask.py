"""`GET /api/v1/ask`: a typed question in, its reading and its answer out."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.ask.answer import answer
from app.ask.reply import AskReply, reply_json
from app.contract.errors import BadInput
from app.contract.limits import MAX_QUERY_LENGTH
from app.contract.tidy import read_choice
from app.engine.situation import RuleSet
from app.web.api.describing import documented, json_reply
from app.web.dependencies import Cards, corrections_of

router = APIRouter()


@router.get("/ask", summary="Ask a question", **documented(reply=AskReply))
def ask(
    request: Request,
    cards: Cards,
    q: Annotated[str, Query(max_length=MAX_QUERY_LENGTH, examples=["can i chain book of moon to honest"])],
    rules: Annotated[str, Query(json_schema_extra={"enum": list(RuleSet)})] = "tcg",
    pick: Annotated[
        list[str] | None, Query(description="The `picks` of one of an earlier reply's `choices`.")
    ] = None,
) -> Response:
    """A question as people type it. "OCG" or "TCG" in the question outweighs `rules`."""
    if not q.strip():
        raise BadInput(
            "q", 'It is empty. Give a card name or a question, such as "can i ash in damage step".'
        )
    rule_set = read_choice(RuleSet, rules or RuleSet.TCG, "rules")
    found = answer(q, cards, rules=rule_set, picks=pick or (), corrections=corrections_of(request).for_cards)
    return json_reply(reply_json(found))
