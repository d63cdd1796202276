"""How much of the cards' text is understood."""

from fastapi import APIRouter, Request, Response

from app.web.dependencies import Cards
from app.web.rendering import render, with_etag

router = APIRouter()

_PHRASES = 40


@router.get("/coverage")
def show_coverage(request: Request, cards: Cards) -> Response:
    context = {"coverage": cards.coverage, "phrases": cards.coverage.phrases[:_PHRASES]}
    return with_etag(request, render(request, "pages/coverage.html", context))
