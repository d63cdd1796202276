"""The note form's state. It travels in the form itself, so no failure loses what was typed."""

import secrets
from dataclasses import dataclass, field
from typing import Any, Self

from fastapi import Request, Response

from app.contract.source import CardSource
from app.store.notes.drafts import (
    MAX_CARDS,
    TEXT_FIELDS,
    CorrectionDraft,
    Draft,
    card_reference,
    draft_of,
    referenced_card,
)
from app.store.notes.model import Content, Note, NoteCard
from app.web.accounts.identity import Fields, render_with_forms
from app.web.notes.reading import rule_titles
from app.web.notes.view import card_link
from app.web.picking import pick_card
from app.wording.cards import card_name
from app.wording.labels import effect_label
from app.wording.language import _


@dataclass
class NoteForm:
    note_id: str | None = None
    based_on: int = 0
    clash_since: int = 0  # the revision after which another judge's changes are shown, until this is saved
    form_id: str = field(default_factory=lambda: secrets.token_hex(8))
    texts: dict[str, str] = field(default_factory=lambda: dict.fromkeys(TEXT_FIELDS, ""))
    cards: list[NoteCard] = field(default_factory=list)
    typed_card: str = ""
    card_choices: tuple[str, ...] = ()
    corrects: str = ""  # "KEY:LABEL"
    windows: list[str] = field(default_factory=list)
    allowed: bool = True
    problems: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, note: Note) -> Self:
        content = note.content
        texts = {name: getattr(draft_of(content), name) for name in TEXT_FIELDS}
        form = cls(note.id, note.revision, texts=texts, cards=list(content.cards))
        if correction := content.correction:
            form.corrects = f"{correction.card}:{correction.effect}"
            form.windows, form.allowed = list(correction.windows), correction.allowed
        return form

    @classmethod
    def posted(cls, fields: Fields, note_id: str | None, catalog: CardSource) -> Self:
        form = cls(
            note_id,
            fields.number("based_on"),
            fields.number("clash_since"),
            fields["form_id"],
            texts={name: fields[name] for name in TEXT_FIELDS},
            cards=[card for ref in fields.all("cards") if (card := referenced_card(ref))],
            corrects=fields["corrects"],
            windows=fields.all("windows"),
            allowed=fields["allowed"] != "no",
        )
        if chosen := fields["chosen_card"] or fields["add_card"].strip():
            form.add_card(chosen, catalog)
        return form

    def add_card(self, text: str, catalog: CardSource) -> None:
        picked = pick_card(text, catalog)
        if picked.known is None:
            self.typed_card, self.problems["cards"] = text, picked.error or ""
            self.card_choices = picked.choices
        elif not any(card.key in picked.known.card.keys for card in self.cards):
            self.cards.append(NoteCard(picked.known.card.key, picked.known.card.name))

    def draft(self) -> Draft:
        card, _colon, effect = self.corrects.partition(":")
        correction = CorrectionDraft(
            card=card, effect=effect, windows=tuple(self.windows), allowed=self.allowed
        )
        return Draft(
            **self.texts,
            cards=tuple(map(card_reference, self.cards)),
            correction=correction if card else None,
        )

    def check_windows(self, before: Content | None) -> None:
        """Windows without an effect would be dropped, unless they are a correction's that is withdrawn."""
        withdrawn = before.correction.windows if before and before.correction else ()
        if self.windows and not self.corrects and set(self.windows) != set(withdrawn):
            self.problems["correction"] = _("Choose the effect that these windows are about, or untick them.")

    def render(self, request: Request, status: int = 200, *, may_correct: bool, **more: Any) -> Response:
        catalog = request.app.state.catalog
        context = {
            "form": self,
            "cards": {card_reference(card): card_link(card, catalog).name for card in self.cards},
            "effects": self._effects(catalog) if may_correct or self.corrects or self.windows else {},
            "rule_titles": rule_titles(),
            **dict.fromkeys(("trouble", "signed_out", "conflict", "preview")),
        }
        return render_with_forms(request, "notes/form.html", context | more, status)

    def _effects(self, catalog: CardSource) -> dict[str, str]:
        """The effects that a correction could be about, each with its opening words."""
        effects = {}
        for card in self.cards[:MAX_CARDS]:
            if known := catalog.find(card.key):
                for effect in known.reading.effects:
                    opening = (effect.span.quote(known.card) or "")[:60]
                    label = f"{effect_label(effect.label)} · {card_name(known.card)} · {opening}"
                    effects[f"{card.key}:{effect.label}"] = label.rstrip(" ·")
        if self.corrects:
            effects.setdefault(self.corrects, self.corrects)
        return effects
