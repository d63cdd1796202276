"""All that Konami says on some cards, for the panel and the API alike."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct
from starlette.requests import Request

from app.cards.model import Card
from app.effects.effect import KnownCard
from app.engine.situation import RuleSet
from app.official import addresses
from app.official.damage_step import Disagreement, disagreements
from app.official.replies import CardReply
from app.settings import Settings
from app.store.database import StoreUnavailable
from app.store.official.cache import Cache
from app.store.official.finding import ENTRIES_A_PAGE, MOST_CARDS, Found, find
from app.store.official.visit import Visit, card_path
from app.web.dependencies import catalog_of, corrections_of, database_of
from app.web.official.entries import OfficialEntry, OfficialNote, entry_of, notes_of
from app.wording.cards import card_name


class Availability(StrEnum):
    OK = "ok"
    PARTIAL = "partial"  # something is missing, or may be out of date
    UNAVAILABLE = "unavailable"
    OFF = "off"


class OfficialCard(Struct, kw_only=True):
    """A card's official pages. `looked_up` is false where only they tell what Konami says of it."""

    key: str
    name: str
    konami_id: int | None
    konami_url: str | None
    ygoresources_url: str | None
    looked_up: bool


class Official(Struct, kw_only=True):
    """Konami's notes and Q&A. `total` counts the entries on all pages, withdrawn ones included."""

    status: Availability
    cards: list[OfficialCard]
    disagreements: list[Disagreement] = []
    notes: list[OfficialNote] = []
    entries: list[OfficialEntry] = []
    total: int = 0
    next_page: int | None = None


def start_visit(request: Request, *, may_dial: bool = True) -> Visit | None:
    """None when the source is off."""
    settings: Settings = request.app.state.settings
    if settings.qa_source is None:
        return None
    cache = Cache(database_of(request), settings.qa_source)
    return Visit(cache, contact=settings.base_url, may_dial=may_dial)


def konami_ids(cards: Iterable[Card]) -> list[int]:
    return list(dict.fromkeys(card.konami_id for card in cards if card.konami_id))


def official_card(card: Card, *, looked_up: bool = False) -> OfficialCard:
    konami_id = card.konami_id
    return OfficialCard(
        key=card.key,
        name=card_name(card),
        konami_id=konami_id,
        konami_url=addresses.konami_notes(konami_id) if konami_id else None,
        ygoresources_url=addresses.ygoresources_card(konami_id) if konami_id else None,
        looked_up=looked_up,
    )


def report_on(
    request: Request, visit: Visit | None, asked: Sequence[KnownCard], rules: RuleSet, page: int = 1
) -> Official:
    cards = [known.card for known in asked]
    if visit is None:
        return Official(status=Availability.OFF, cards=list(map(official_card, cards)))
    try:
        found = find(visit, konami_ids(cards), page)
        report = _report(request, visit, found, cards, page)
        for known in asked:
            if reply := found.cards.get(known.card.konami_id or 0):
                report.disagreements += disagreements_on(request, known, reply, rules)
                _list_if_disputed(visit.cache, known, reply)
    except StoreUnavailable:  # Without the database there is no cap on requests, so none is made.
        return Official(status=Availability.UNAVAILABLE, cards=list(map(official_card, cards)))
    return report


def disagreements_on(
    request: Request, known: KnownCard, reply: CardReply, rules: RuleSet
) -> list[Disagreement]:
    return list(disagreements(known, reply, rules, corrections_of(request).for_cards([known.card])))


def _report(request: Request, visit: Visit, found: Found, cards: list[Card], page: int) -> Official:
    catalog, wanted = catalog_of(request), konami_ids(cards)[:MOST_CARDS]
    looked_up = [card for card in cards if card.konami_id in wanted]
    by_id = {card.konami_id: card for card in looked_up}
    notes = (
        notes_of(by_id[each], reply, visit.card_fetched_on(each), catalog)
        for each, reply in found.cards.items()
    )
    entries = (entry_of(each, reply, looked_up, catalog) for each, reply in found.entries.items())
    lacking = Availability.PARTIAL if found.cards else Availability.UNAVAILABLE
    return Official(
        status=Availability.OK if visit.is_complete else lacking,
        cards=[official_card(card, looked_up=card in looked_up) for card in cards],
        notes=[note for on_card in notes for note in on_card],
        entries=[entry for entry in entries if entry],
        total=found.total,
        next_page=page + 1 if found.total > page * ENTRIES_A_PAGE else None,
    )


def _list_if_disputed(cache: Cache, known: KnownCard, reply: CardReply) -> None:
    """Judged without corrections, so that it is listed again if its correction is deleted."""
    if known.card.konami_id and any(disagreements(known, reply, RuleSet.OCG)):
        cache.mark_disputed(card_path(known.card.konami_id), known.card.key)
