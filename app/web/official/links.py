"""The official links for a copy of an answer."""

from collections.abc import Iterable
from contextlib import suppress

from starlette.requests import Request

from app.cards.model import Card
from app.official import addresses
from app.store.database import StoreUnavailable
from app.store.official.finding import MOST_CARDS, find
from app.web.official.report import konami_ids, start_visit
from app.wording.cards import card_name
from app.wording.grammar import say

_MOST_ENTRIES = 2


def official_links(request: Request, cards: Iterable[Card]) -> list[tuple[str, str]]:
    """Labels and addresses: cached Q&A on the cards together, then each card's page. It never dials out."""
    by_id = {card.konami_id: card for card in cards if card.konami_id}
    wanted = konami_ids(by_id.values())[:MOST_CARDS]
    entries = [
        (say("Konami's Q&A no. %(number)s (OCG)", number=each), addresses.konami_entry(each))
        for each in _entries_on_all(request, wanted)[:_MOST_ENTRIES]
    ]
    pages = [
        (say("Konami's Q&A on %(card)s (OCG)", card=card_name(by_id[each])), addresses.konami_notes(each))
        for each in wanted
    ]
    return entries + pages


def _entries_on_all(request: Request, wanted: list[int]) -> list[int]:
    if len(wanted) > 1 and (visit := start_visit(request, may_dial=False)):
        with suppress(StoreUnavailable):
            entries = find(visit, wanted).entries
            return [each for each, reply in entries.items() if set(wanted) <= set(reply.cards)]
    return []
