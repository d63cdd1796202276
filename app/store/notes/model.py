"""What a note is. These names are stored and exported, so fields are added and never renamed."""

import hashlib
import re
from datetime import date, datetime
from enum import StrEnum

import msgspec
from msgspec import Struct

from app.store.ids import random_id, spell

ID_LENGTH = 12
NOTE_ID = re.compile("n[0-9a-z]{11}")


class Scope(StrEnum):
    BOTH = "both"
    TCG = "tcg"
    OCG = "ocg"

    def covers(self, rules: str) -> bool:
        return self is Scope.BOTH or self == rules


class Standing(StrEnum):
    JUDGE = "judge"
    OFFICIAL = "official"


class Action(StrEnum):
    CREATED = "created"
    EDITED = "edited"
    RESTORED = "restored"
    DELETED = "deleted"
    UNDELETED = "undeleted"


class NoteCard(Struct, frozen=True):
    """A card as it was named when the note was saved, so the note outlives the catalog's record."""

    key: str
    name: str
    passcode: int | None = None


class NoteCorrection(Struct, frozen=True):
    """One effect can, or cannot, be used in these windows."""

    card: str  # a key
    effect: str
    windows: tuple[str, ...]
    allowed: bool


class Content(Struct, frozen=True, kw_only=True):
    """All that a judge writes, and all that a revision can change."""

    title: str
    body: str = ""
    cards: tuple[NoteCard, ...] = ()
    rule: str | None = None
    ruling_id: str | None = None
    rules: Scope = Scope.BOTH
    standing: Standing = Standing.JUDGE
    source_url: str | None = None
    source_date: date | None = None
    correction: NoteCorrection | None = None

    def name_of(self, card_key: str) -> str:
        return next((card.name for card in self.cards if card.key == card_key), card_key)


class Revision(Struct, frozen=True, kw_only=True):
    number: int
    action: Action
    author: str
    at: datetime
    content: Content


class Note(Struct, frozen=True, kw_only=True):
    """A note as it stands now."""

    id: str
    content: Content
    author: str
    created_at: datetime
    editor: str
    updated_at: datetime
    revision: int
    deleted: bool


class History(Struct, frozen=True):
    """A whole note: its revisions, oldest first. Everything else about it follows from them."""

    id: str
    revisions: tuple[Revision, ...]

    def content_at(self, number: int) -> Content:
        """Of that revision, or of the nearest that there is."""
        return self.revisions[min(max(number, 1), len(self.revisions)) - 1].content

    @property
    def note(self) -> Note:
        first, last = self.revisions[0], self.revisions[-1]
        return Note(
            id=self.id,
            content=last.content,
            author=first.author,
            created_at=first.at,
            editor=last.author,
            updated_at=last.at,
            revision=last.number,
            deleted=last.action is Action.DELETED,
        )


def note_id_from(facts: object) -> str:
    """Starts with a letter, or a spreadsheet would read an id such as 12345e6789 as a number."""
    return "n" + spell(hashlib.sha256(msgspec.json.encode(facts)).digest())[: ID_LENGTH - 1]


def new_note_id() -> str:
    return note_id_from(random_id(ID_LENGTH * 2))
