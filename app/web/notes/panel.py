"""The notes shown on a card's, a rule's or a ruling's page, by `templates/notes/panel.html`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import Request

from app.cards.model import Card
from app.store.database import StoreUnavailable
from app.store.notes.drafts import MAX_CARDS
from app.store.notes.finding import notes_about
from app.web.notes.view import NoteView


class NotesPanel(NamedTuple):
    notes: list[NoteView]
    more_url: str | None
    write_url: str
    is_unavailable: bool = False


def notes_panel(
    request: Request,
    *,
    cards: Sequence[Card] = (),
    rules: str | None = None,
    rule_ids: Iterable[str] = (),
    ruling_id: str | None = None,
) -> NotesPanel:
    """Never raises for an outage: the page around it must still answer."""
    state, cited = request.app.state, list(rule_ids)
    unique = list({card.key: card for card in cards}.values())
    about = {"card": [card.key for card in unique[:MAX_CARDS]]} if unique else {"rule": cited[:1]}
    write_url = f"/notes/new?{urlencode(about | {'ruling': [ruling_id] if ruling_id else []}, doseq=True)}"
    try:
        found = notes_about(state.database, unique, rules=rules, rule_ids=cited, ruling_id=ruling_id)
    except StoreUnavailable:
        return NotesPanel([], None, write_url, is_unavailable=True)
    more_url = f"/notes?{urlencode(about, doseq=True)}" if found.has_more else None
    return NotesPanel([NoteView(note, state.catalog) for note in found.notes], more_url, write_url)
