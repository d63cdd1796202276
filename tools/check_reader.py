"""Measure, over a file of cards, that the reader keeps every word and that its rules have no order.

Each card that is fully read is read again with one seeded change to its English text.
"""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from app.cards.formats.card_file import read_card_file
from app.cards.model import Card, Tag
from app.effects.effect import Reading
from app.effects.span import Box, Span
from app.reader.coverage import unread_clauses
from app.reader.grammar.phrase import GRAMMAR
from app.reader.grammar.values import without_spans
from app.reader.read import read_card
from app.reader.text import Text

ENOUGH = 0.997
NONSENSE = "nonsense"
SHUFFLED = "shuffled rules"

# Each is a wording, in lower case, and what is put in its place.
_SWAPS = {
    "duration": {
        "until the end of this turn": "until the end of the next turn",
        "until the end phase": "until the next Standby Phase",
        "for the rest of this turn": "for the rest of this Duel",
        "once per turn": "twice per turn",
        "end phase": "Standby Phase",
        "standby phase": "End Phase",
    },
    "player": {
        "you control": "your opponent controls",
        "your opponent controls": "you control",
        "your opponent's": "your",
        "to your opponent": "to you",
        "your gy": "your opponent's GY",
        "your hand": "your opponent's hand",
        "your deck": "your opponent's Deck",
    },
    "zone": {"hand": "GY", "deck": "GY", "extra deck": "GY", "gy": "hand", "graveyard": "hand"},
    "position": {
        "attack position": "Defense Position",
        "defense position": "Attack Position",
        "face-up": "face-down",
        "face-down": "face-up",
    },
}
CHANGES = (NONSENSE, "number", *_SWAPS)


class Edit(Struct, frozen=True):
    span: Span
    words: str

    def applied_to(self, card: Card) -> Card:
        text, span = self.span.box.text_of(card), self.span
        edited = text[: span.start] + self.words + text[span.end :]
        if span.box is Box.PENDULUM_ENGLISH:
            return replace(card, pendulum_texts={**card.pendulum_texts, "en": edited})
        materials = card.materials
        if materials and text.startswith(materials) and span.start < len(materials):
            materials = edited[: len(materials) + len(edited) - len(text)]
        return replace(card, texts={**card.texts, "en": edited}, materials=materials)

    def shown_on(self, card: Card) -> str:
        text, span = self.span.box.text_of(card), self.span
        before, after = text[max(span.start - 60, 0) : span.start], text[span.end : span.end + 30]
        return f"{before}[{span.quote(card) or ''} > {self.words.strip()}]{after}".replace("\n", " ")


def edits(card: Card, change: str) -> Iterator[Edit]:
    """Every edit of that kind, outside quoted names and flavor text."""
    has_flavor = card.is_monster and Tag.NORMAL in card.tags
    for box in (Box.PENDULUM_ENGLISH,) if has_flavor else (Box.PENDULUM_ENGLISH, Box.ENGLISH):
        pattern, other = _editor(change)
        for found in re.finditer(pattern, Text.on(card, box).words):
            yield Edit(Span(*found.span(), box), other(found[0]))


def _editor(change: str) -> tuple[str, Callable[[str], str]]:
    if change == NONSENSE:
        return r"(?<=[\w\",]) (?=[\w\"])", lambda _: " frobly "
    if change == "number":
        return r"\b\d+\b", lambda digits: str(int(digits) + 1)
    swaps = _SWAPS[change]
    return rf"\b(?:{'|'.join(sorted(swaps, key=len, reverse=True))})\b", swaps.__getitem__


def is_noticed(card: Card, reading: Reading, change: str, edit: Edit) -> bool:
    """Nonsense must leave its own clause unread. Another word must do that, or mean something else."""
    other = read_card(edit.applied_to(card))
    if change != NONSENSE:
        return _meaning(other) != _meaning(reading)
    spans = (clause.span for clause in unread_clauses(other))
    return any(span.box is edit.span.box and span.start <= edit.span.start + 1 < span.end for span in spans)


def _meaning(reading: Reading) -> object:
    """Tag mentions go by the words alone, so they would hide a change that the reading missed."""
    return without_spans(
        replace(reading, effects=tuple(replace(each, mentions=()) for each in reading.effects))
    )


class Result(Struct):
    tried: int = 0
    failures: list[str] = []

    @property
    def share(self) -> float:
        return 1 - len(self.failures) / max(self.tried, 1)


def measure(cards: Sequence[Card], checks: Sequence[str], seed: int) -> dict[str, Result]:
    readings = [(card, read_card(card)) for card in cards if "en" in card.texts]
    fully_read = [(card, reading) for card, reading in readings if not unread_clauses(reading)]
    return {
        check: _shuffled(readings, seed) if check == SHUFFLED else _changed(fully_read, check, seed)
        for check in checks
    }


def _changed(readings: list[tuple[Card, Reading]], change: str, seed: int) -> Result:
    result = Result()
    for card, reading in readings:
        if choices := list(edits(card, change)):
            edit = Random(f"{seed} {card.key} {change}").choice(choices)
            result.tried += 1
            if not is_noticed(card, reading, change, edit):
                result.failures.append(f"{card.name}: {edit.shown_on(card)}")
    return result


def _shuffled(readings: list[tuple[Card, Reading]], seed: int) -> Result:
    with GRAMMAR.shuffled(seed):
        return Result(len(readings), [card.name for card, reading in readings if read_card(card) != reading])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", type=Path, help="a card file, in any format that an import takes")
    parser.add_argument("--check", action="append", choices=[*CHANGES, SHUFFLED], help="all by default")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth card")
    parser.add_argument("--show", type=int, default=20, metavar="N", help="failures to list for each check")
    options = parser.parse_args()
    cards = [record.card for record in read_card_file(options.cards)][:: options.every]
    results = measure(cards, options.check or [*CHANGES, SHUFFLED], options.seed)
    for check, result in results.items():
        print(f"{check}: holds for {result.share:.2%} of {result.tried:,} cards")
        print("".join(f"    {failure}\n" for failure in result.failures[: options.show]), end="")
    return int(any(result.share < ENOUGH for result in results.values()))


if __name__ == "__main__":
    raise SystemExit(main())
