"""The yardstick: a route that parses a body and answers with so many fixed bytes."""

import json

from fastapi import FastAPI, Request, Response

app = FastAPI()
_FILLER = b" " * 4_000_000


@app.post("/bare")
async def bare(request: Request) -> Response:
    json.loads(await request.body())
    return Response(_FILLER[: int(request.scope["query_string"])], media_type="application/json")
