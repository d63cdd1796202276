"""Two changes to one note, put together. Nothing here knows who made them, or how."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from app.store.notes.drafts import MAX_BODY, MAX_CARDS
from app.store.notes.model import Content, NoteCard

# Whole sentences, because two changes to one sentence can each undo the sense of the other.
_BETWEEN_SENTENCES = re.compile(r"(\s*\n\s*|(?<=[.!?])\s+|(?<=[。！？]))")


class Merged(NamedTuple):
    content: Content  # with my version wherever we clash
    clashes: tuple[str, ...]  # the fields in which we both changed the same thing


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def changed_fields(old: Content, new: Content) -> tuple[str, ...]:
    return tuple(name for name in Content.__struct_fields__ if getattr(old, name) != getattr(new, name))


def is_amendment(old: Content, new: Content) -> bool:
    """Whether `new` is the same note mended, and not another: it keeps the cards, and the title or text."""
    keeps_cards = {card.key for card in old.cards} <= {card.key for card in new.cards}
    return keeps_cards and (old.title == new.title or bool(old.body and old.body == new.body))


def merge_edits(start: Content, mine: Content, theirs: Content) -> Merged:
    values: dict[str, Any] = {name: getattr(mine, name) for name in changed_fields(start, mine)}
    clashes = (set(values) & set(changed_fields(start, theirs))) & set(changed_fields(mine, theirs))
    if "body" in clashes:
        values["body"], is_clean = _merged_text(start.body, mine.body, theirs.body)
        if is_clean and len(values["body"]) <= MAX_BODY:
            clashes.remove("body")
    if "cards" in clashes:
        values["cards"] = _merged_cards(start.cards, mine.cards, theirs.cards)
        if len(values["cards"]) <= MAX_CARDS:
            clashes.remove("cards")
    content = replace(theirs, **values)
    if content.correction and content.correction.card not in {card.key for card in content.cards}:
        clashes.add("correction")
    return Merged(content, tuple(sorted(clashes)))


def _merged_cards(
    start: Sequence[NoteCard], mine: Sequence[NoteCard], theirs: Sequence[NoteCard]
) -> tuple[NoteCard, ...]:
    removed = set(start) - (set(mine) & set(theirs))
    return tuple({card.key: card for card in (*theirs, *mine) if card not in removed}.values())


def _merged_text(start: str, mine: str, theirs: str) -> tuple[str, bool]:
    """The text, and whether all of their changes are in it."""
    pieces = _pieces(start)
    my_edits = list(_edits(pieces, _pieces(mine)))
    their_edits = [edit for edit in _edits(pieces, _pieces(theirs)) if edit not in my_edits]
    kept = [edit for edit in their_edits if not any(_overlap(edit, other) for other in my_edits)]
    text, done = "", 0
    for edit in sorted([*kept, *my_edits], key=lambda edit: (edit.start, edit.end)):
        text += "".join(pieces[done : edit.start]) + edit.text
        done = edit.end
    return text + "".join(pieces[done:]), len(kept) == len(their_edits)


def _pieces(text: str) -> list[str]:
    return [piece for piece in _BETWEEN_SENTENCES.split(text) if piece]


def _edits(old: list[str], new: list[str]) -> Iterator[_Edit]:
    """Each stretch between two that are unchanged."""
    old_end = new_end = 0
    for same in Levenshtein.opcodes(old, new).as_matching_blocks():
        if (same.a, same.b) != (old_end, new_end):
            yield _Edit(old_end, same.a, "".join(new[new_end : same.b]))
        old_end, new_end = same.a + same.size, same.b + same.size


def _overlap(one: _Edit, other: _Edit) -> bool:
    """Two additions at one place are both kept, unless each is a whole first text."""
    if one.start == one.end == other.start == other.end:
        return not (one.text.strip() != one.text and other.text.strip() != other.text)
    return one.start < other.end and other.start < one.end
