"""A note made ready for a page."""

from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from markupsafe import Markup

from app.contract.source import CardSource
from app.store.notes.model import Content, Note, NoteCard, Scope, Standing
from app.web.notes.markdown import body_html, excerpt
from app.wording.cards import card_name
from app.wording.grammar import all_of, say
from app.wording.labels import effect_label, window_label
from app.wording.language import _


class CardLink(NamedTuple):
    name: str
    url: str


class ContentView:
    def __init__(self, content: Content, catalog: CardSource) -> None:
        self.content = content
        self.cards = [card_link(card, catalog) for card in content.cards]

    @property
    def excerpt(self) -> str:
        return excerpt(self.content.body)

    @property
    def html(self) -> Markup:
        return body_html(self.content.body)

    @property
    def standing(self) -> str:
        return _("Official") if self.content.standing is Standing.OFFICIAL else _("Judge's call")

    @property
    def scope(self) -> str:
        return "TCG · OCG" if self.content.rules is Scope.BOTH else self.content.rules.upper()

    @property
    def source_host(self) -> str | None:
        return urlsplit(self.content.source_url or "").hostname

    @property
    def correction(self) -> str | None:
        if (correction := self.content.correction) is None:
            return None
        names = {card.key: link.name for card, link in zip(self.content.cards, self.cards, strict=True)}
        values = {
            "card": names.get(correction.card, correction.card),
            "effect": effect_label(correction.effect),
            "windows": all_of([window_label(window) for window in correction.windows]),
        }
        if correction.allowed:
            return say("%(effect)s of %(card)s can be used in: %(windows)s.", **values)
        return say("%(effect)s of %(card)s cannot be used in: %(windows)s.", **values)


class NoteView(ContentView):
    def __init__(self, note: Note, catalog: CardSource) -> None:
        super().__init__(note.content, catalog)
        self.note = note
        self.url = note_path(note.id)


def note_path(note_id: str) -> str:
    return f"/notes/{note_id}"


def card_link(card: NoteCard, catalog: CardSource) -> CardLink:
    """Today's name, in the reader's language. A card that was dropped leads to its other notes."""
    if known := catalog.find(card.key):
        return CardLink(card_name(known.card), f"/cards/{known.card.key}")
    return CardLink(card.name, f"/notes?{urlencode({'card': card.key})}")
