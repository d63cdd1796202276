"""What changed between two versions of a note, field by field and word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from app.web.notes.view import ContentView
from app.wording.language import _

# Comparing is quadratic, so a longer passage shows as replaced whole.
MOST_COMPARED = 600
CONTEXT = 80
_WORDS = re.compile(r"[0-9A-Za-z\u00c0-\u024f\uac00-\ud7a3]+ ?|\s+|.", re.DOTALL)


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


class Change(NamedTuple):
    field: str
    pieces: list[Piece]


def changes_between(old: ContentView | None, new: ContentView) -> list[Change]:
    if old is None:
        return [Change(field, [Piece("same", text)]) for field, text in _fields(new).items() if text]
    before, after = _fields(old), _fields(new)
    return [
        Change(field, _shortened(list(_compare_lines(before[field], text))))
        for field, text in after.items()
        if text != before[field]
    ]


def _fields(view: ContentView) -> dict[str, str]:
    content = view.content
    return {
        _("Title"): content.title,
        _("Text"): content.body,
        _("Cards"): "\n".join(card.name for card in view.cards),
        _("Applies to"): view.scope,
        _("Standing"): view.standing,
        _("Source address"): content.source_url or "",
        _("Source date"): str(content.source_date or ""),
        _("Rule"): content.rule or "",
        _("Shared ruling"): content.ruling_id or "",
        _("Correction"): view.correction or "",
    }


def _compare_lines(old: str, new: str) -> Iterator[Piece]:
    budget = MOST_COMPARED * 4
    for old_lines, new_lines in _runs(old.splitlines(keepends=True), new.splitlines(keepends=True)):
        old_words, new_words = _WORDS.findall(old_lines), _WORDS.findall(new_lines)
        budget -= 0 if old_lines == new_lines else min(len(old_words), len(new_words), MOST_COMPARED)
        for removed, added in _runs(old_words, new_words) if budget > 0 else [(old_lines, new_lines)]:
            pieces = (
                [Piece("same", added)]
                if removed == added
                else [Piece("removed", removed), Piece("added", added)]
            )
            yield from (piece for piece in pieces if piece.text)


def _runs(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The two texts in step: each pair is the same in both, or is what one has in place of the other."""
    if min(len(old), len(new)) > MOST_COMPARED:
        yield "".join(old), "".join(new)
        return
    for _tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield "".join(old[old_start:old_end]), "".join(new[new_start:new_end])


def _shortened(pieces: list[Piece]) -> list[Piece]:
    return [
        Piece(
            kind,
            f"{text[:CONTEXT]} … {text[-CONTEXT:]}" if kind == "same" and len(text) > CONTEXT * 3 else text,
        )
        for kind, text in pieces
    ]
