"""How much of the cards' text the reader understands, and which phrases it does not."""

import re
from collections import Counter, defaultdict

from msgspec import Struct

from app.cards.model import Card
from app.effects.effect import ACTIVATION_PARTS, Part, Reading, Unread

_EXAMPLES = 3
_PHRASE_WORDS = 7


class Phrase(Struct, frozen=True):
    """Unread clauses that start alike, with numbers written N and names "X"."""

    part: str
    wording: str
    count: int
    examples: tuple[str, ...]  # cards' names


class Coverage(Struct, frozen=True):
    cards: int = 0
    cards_fully_read: int = 0
    activated_effects: int = 0
    activation_read: int = 0  # timing, trigger, condition, cost and target
    resolution_read: int = 0  # those, and the resolution too
    other_effects: int = 0
    other_effects_read: int = 0
    phrases: tuple[Phrase, ...] = ()  # commonest first

    @property
    def activation_share(self) -> float:
        return _share(self.activation_read, self.activated_effects)

    @property
    def resolution_share(self) -> float:
        return _share(self.resolution_read, self.activated_effects)

    @property
    def other_share(self) -> float:
        return _share(self.other_effects_read, self.other_effects)

    @property
    def card_share(self) -> float:
        return _share(self.cards_fully_read, self.cards)


class Tally:
    """Counts one card at a time, so that an import need not keep every reading."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._cards_by_phrase = defaultdict[tuple[Part, str], list[str]](list)

    def add(self, card: Card, reading: Reading) -> None:
        unread = unread_clauses(reading)
        self._counts.update(cards=1, cards_fully_read=int(not unread))
        for effect in reading.effects:
            if effect.activates:
                is_read = ACTIVATION_PARTS.isdisjoint(clause.part for clause in effect.unread)
                self._counts.update(
                    activated_effects=1, activation_read=int(is_read), resolution_read=int(not effect.unread)
                )
            else:
                self._counts.update(other_effects=1, other_effects_read=int(not effect.unread))
        for clause in unread:
            self._cards_by_phrase[clause.part, _wording(clause.span.quote(card) or "")].append(card.name)

    def coverage(self, phrases_per_part: int = 100) -> Coverage:
        kept, phrases = Counter[Part](), []
        for (part, wording), names in sorted(self._cards_by_phrase.items(), key=lambda item: -len(item[1])):
            kept[part] += 1
            if wording and kept[part] <= phrases_per_part:
                phrases.append(
                    Phrase(part.value, wording, len(names), tuple(dict.fromkeys(names))[:_EXAMPLES])
                )
        return Coverage(phrases=tuple(phrases), **self._counts)


def unread_clauses(reading: Reading) -> list[Unread]:
    return [*reading.unread, *(clause for effect in reading.effects for clause in effect.unread)]


def _wording(clause: str) -> str:
    general = re.sub(r"\d+", "N", re.sub(r'"[^"]*"', '"X"', clause.lower()))
    words = general.strip(" .,:;●").split()
    return " ".join(words[:_PHRASE_WORDS]) + (" …" if len(words) > _PHRASE_WORDS else "")


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
