"""A list that a form takes either pasted or as a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from starlette.datastructures import UploadFile
from starlette.requests import Request

from app.cards.decks.deck_list import Deck, read_deck
from app.cards.decks.findings import BadList, Cards
from app.cards.decks.saved_text import lines_of
from app.contract.limits import MAX_BODY_BYTES
from app.engine.situation import RuleSet
from app.wording.grammar import say
from app.wording.language import _

Read = TypeVar("Read")


@dataclass
class ListForm:
    """What was given in each field, and what was wrong with it."""

    given: dict[str, str | bytes] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    @classmethod
    async def sent(cls, request: Request) -> "ListForm":
        """A file sent as NAME_file takes the place of the text in NAME."""
        async with request.form(max_part_size=MAX_BODY_BYTES) as form:
            given: dict[str, str | bytes] = {name: it for name, it in form.items() if isinstance(it, str)}
            for name, upload in form.items():
                if isinstance(upload, UploadFile) and (content := await upload.read()):
                    given[name.removesuffix("_file")] = content
        return cls(given)

    def text(self, name: str) -> str:
        """A file comes back as text, since a browser cannot be made to keep the file."""
        saved = self.given.get(name, "")
        if isinstance(saved, str):
            return saved
        try:
            return "\n".join(lines_of(saved))
        except BadList:
            return ""

    def rules_or(self, usual: RuleSet) -> RuleSet:
        return next((rules for rules in RuleSet if rules == self.text("rules")), usual)

    def read(self, name: str, reader: Callable[[str | bytes], Read]) -> Read | None:
        try:
            return reader(self.given.get(name, ""))
        except BadList as error:
            self.errors[name] = say(error.template, **error.values)
            return None

    def deck(self, name: str, cards: Cards, names: Mapping[int, str] | None = None) -> Deck | None:
        if not self.given.get(name, "").strip():
            self.errors[name] = _("Paste a deck, or choose its file.")
            return None
        return self.read(name, lambda saved: read_deck(saved, cards, name, names))
