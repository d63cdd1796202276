"""Which cards were typed: one to search for, several, or a whole deck."""

import re
from dataclasses import dataclass

from app.cards.decks.deck_list import read_deck
from app.cards.decks.findings import BadList, FindingKind
from app.cards.folding import fold
from app.cards.model import Card, Tag
from app.contract.limits import MAX_NAME_LENGTH
from app.contract.source import CardSource
from app.effects.terms import Zone
from app.web.board.fields import FieldError
from app.wording.grammar import say

MOST_AT_ONCE = 20  # any more is a deck

_SHOWN = 8
_CONSIDERED = 24
_CERTAIN = 0.9
_SEPARATOR = re.compile("[,;、，；]")
_MOST_SEPARATORS = 30
_MOST_PIECES_IN_A_NAME = 3
_COUNT = re.compile(r"\D?\d{1,2}\D?")


@dataclass(frozen=True)
class Unclear:
    """A line that fits several cards, or none."""

    field: str
    written: str
    copies: int
    candidates: list[Card]
    is_first: bool  # at the head of a deck, it is likely the title


@dataclass(frozen=True)
class Typed:
    matches: list[Card]  # for a single name
    lines: list[tuple[Card, int] | Unclear]  # for a list

    @property
    def count(self) -> int:
        return sum(line.copies if isinstance(line, Unclear) else line[1] for line in self.lines)


def read_typed(text: str, zone: str, cards: CardSource) -> Typed:
    names = _names_in(text, cards)
    listed = Typed([], _lines(names, zone, cards))
    if len(names) > 1:
        return listed
    # "7 Colored" may be seven cards, or the start of one name.
    is_list = listed.count > 1 and not isinstance(listed.lines[0], Unclear)
    return Typed(cards_for("".join(names), zone, cards), listed.lines if is_list else [])


def _lines(names: list[str], zone: str, cards: CardSource) -> list[tuple[Card, int] | Unclear]:
    try:
        # Under a heading, no line is taken for the deck's title and passed over.
        deck = read_deck("\n".join(["#main", *names]), cards)
    except BadList as refusal:
        raise FieldError("q", say(refusal.template, **refusal.values)) from None
    lines: list[tuple[Card, int] | Unclear] = [(it.card, it.copies) for it in deck.entries if it.card]
    copies = {entry.line: entry.copies for entry in deck.entries}
    unread = [*deck.problems, *(it for it in deck.notices if it.kind is FindingKind.TOKEN)]
    for number, finding in enumerate(unread):
        candidates = sorted(finding.suggestions, key=lambda card: not belongs(card, zone))
        wanted = copies.get(finding.line or 0, 1) if candidates else 1
        lines.append(Unclear(f"line{number}", finding.written or "", wanted, candidates, finding.line == 2))
    return lines


def _names_in(text: str, cards: CardSource) -> list[str]:
    """One to a line, or with commas between them."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(_SEPARATOR.findall(text)) > _MOST_SEPARATORS:
        return lines
    return [name for line in lines for name in _split(line, cards)]


def _split(line: str, cards: CardSource) -> list[str]:
    """A comma may also be part of a name, or stand before a count."""
    pieces = [piece.strip() for piece in _SEPARATOR.split(line) if piece.strip()]
    if len(pieces) == 1 or line.startswith("#") or any(map(_COUNT.fullmatch, pieces)):
        return [line]
    names = []
    while pieces:
        sizes = range(min(len(pieces), _MOST_PIECES_IN_A_NAME), 1, -1)
        size = next((it for it in sizes if _is_one_name(", ".join(pieces[:it]), cards)), 1)
        names.append(", ".join(pieces[:size]))
        pieces = pieces[size:]
    return names


def _is_one_name(text: str, cards: CardSource) -> bool:
    uncounted = re.sub(r"^\d[x×]? | [x×]?\d$", "", text)[:MAX_NAME_LENGTH]
    return any(fold(uncounted) in fold(match.matched) for match in cards.search(uncounted, 1))


def cards_for(text: str, zone: str, cards: CardSource) -> list[Card]:
    """The best matches. Those that belong in the zone come first, after any that was named in full."""
    matches = cards.search(text[:MAX_NAME_LENGTH], _CONSIDERED) if text.strip() else []
    found = [(match, known.card) for match in matches if (known := cards.find(match.key))]
    found.sort(key=lambda pair: (pair[0].score < _CERTAIN, not belongs(pair[1], zone)))
    return [card for _match, card in found[:_SHOWN]]


def belongs(card: Card, zone: str) -> bool:
    if zone == Zone.MONSTER:
        return card.is_monster
    if zone == Zone.SPELL_TRAP:
        return not card.is_monster
    if zone == Zone.FIELD:
        return Tag.FIELD in card.tags
    return zone != Zone.HAND or not card.lives_in_extra_deck
