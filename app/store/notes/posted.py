"""A note as JSON from a person or another program: the API's body, and a plain line of an import."""

from msgspec import Struct

from app.effects.terms import Window
from app.store.notes.drafts import CorrectionDraft, Draft


class PostedCorrection(Struct, kw_only=True, forbid_unknown_fields=True):
    """States that one effect can, or cannot, be used in these windows. For administrators."""

    card: str | int = ""
    effect: str | int
    windows: list[Window]
    allowed: bool

    def draft(self) -> CorrectionDraft:
        return CorrectionDraft(
            card=str(self.card), effect=str(self.effect), windows=tuple(self.windows), allowed=self.allowed
        )


class PostedNote(Struct, kw_only=True, forbid_unknown_fields=True):
    """`body` is Markdown. A card is a key, passcode or name. `rules` is tcg, ocg or both."""

    title: str
    body: str = ""
    cards: list[str | int] = []
    rule: str | None = None
    ruling_id: str | None = None
    rules: list[str] | str = "both"
    standing: str = "judge"
    source_url: str | None = None
    source_date: str | None = None
    correction: PostedCorrection | None = None

    def draft(self) -> Draft:
        return Draft(
            title=self.title,
            body=self.body,
            cards=tuple(map(str, self.cards)),
            rule=self.rule or "",
            ruling_id=self.ruling_id or "",
            rules=self.rules if isinstance(self.rules, str) else " ".join(self.rules),
            standing=self.standing,
            source_url=self.source_url or "",
            source_date=self.source_date or "",
            correction=self.correction.draft() if self.correction else None,
        )
