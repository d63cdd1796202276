"""A deck, read from a `.ydk` file, a `ydke://` link, an Omega code or a typed list."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from app.cards.artworks import neighbour_of
from app.cards.decks.codes import LINK, OMEGA_CODE, Passcodes, passcodes_in_link, passcodes_in_omega_code
from app.cards.decks.findings import BadList, Cards, Finding, FindingKind, Section
from app.cards.decks.lines import Written, is_group_heading, readings_of, section_headed_by
from app.cards.decks.saved_text import lines_of
from app.cards.folding import fold
from app.cards.model import Card
from app.cards.search import MAX_QUERY_LENGTH, Match, MatchKind

MAX_LINES = 400
# Searching is slow beside looking up, and a list with this many strange lines is not a deck.
_MOST_SEARCHES = 100
_MOST_TITLES = 6
_USUAL_COPIES = 3
_PLAUSIBLE, _CLEAR_LEAD, _CERTAIN = 0.55, 0.08, 0.9


class Entry(Struct, frozen=True):
    card: Card | None  # None: unknown, but it still takes up room in the deck
    section: Section
    copies: int
    line: int


class Deck(Struct, frozen=True):
    entries: tuple[Entry, ...]
    problems: tuple[Finding, ...]  # lines that could not be read
    notices: tuple[Finding, ...]  # lines that were guessed at, or left out

    def size(self, section: Section) -> int:
        return sum(entry.copies for entry in self.entries if entry.section is section)

    def cards_in(self, section: Section) -> list[tuple[Card, int]]:
        """Each known card once, with its copies, in the order of the list."""
        cards, copies = {}, Counter[str]()
        for entry in self.entries:
            if entry.card and entry.section is section:
                cards[entry.card.key] = entry.card
                copies[entry.card.key] += entry.copies
        return [(card, copies[key]) for key, card in cards.items()]


def read_deck(
    saved: str | bytes, cards: Cards, name: str = "A", names: Mapping[int, str] | None = None
) -> Deck:
    """Raises BadList only if it is not text, or far too long. `names` is a limit list's, by code."""
    reader = _Reader(cards, name, names or {})
    lines = lines_of(saved)
    numbered = [(number, line) for number, line in enumerate(lines, 1) if fold(line[:MAX_QUERY_LENGTH])]
    if len(numbered) > MAX_LINES:
        raise BadList("It has more than %(count)s lines. Give one deck.", count=MAX_LINES)
    reader.read(numbered)
    return Deck(tuple(reader.entries), tuple(reader.problems), tuple(reader.notices))


class _Reader:
    def __init__(self, cards: Cards, name: str, names: Mapping[int, str]) -> None:
        self.cards = cards
        self.names = {str(code): name for code, name in names.items()}
        self.name = name
        self.section = Section.MAIN
        self.entries: list[Entry] = []
        self.problems: list[Finding] = []
        self.notices: list[Finding] = []
        self.searches = 0

    def read(self, lines: list[tuple[int, str]]) -> None:
        titles = self._count_titles([line[:MAX_QUERY_LENGTH] for _, line in lines])
        for place, (number, whole_line) in enumerate(lines):
            line = whole_line[:MAX_QUERY_LENGTH]
            if link := LINK.search(whole_line):
                self._read_code(passcodes_in_link(link[1]), FindingKind.BAD_LINK, link[0], number)
            elif self._is_omega_code(whole_line):
                self._read_code(passcodes_in_omega_code(whole_line), FindingKind.BAD_CODE, line, number)
            elif section := section_headed_by(line):
                self.section = section
            elif _is_comment(line) or (is_group_heading(line) and not self.cards.find(line)):
                continue
            elif place < titles:
                self.notices.append(self._finding(FindingKind.TITLE, number, line))
            else:
                self._read_card(line, number)

    def exactly(self, line: str) -> tuple[Card, Written] | None:
        for written in readings_of(line):
            known = self.cards.find(written.name)
            if known is None and written.name in self.names:
                known = self.cards.find(self.names[written.name])
            if known:
                return known.card, written
        return None

    def _is_omega_code(self, line: str) -> bool:
        return bool(OMEGA_CODE.fullmatch(line)) and not self.exactly(line[:MAX_QUERY_LENGTH])

    def _is_whole_deck(self, line: str) -> bool:
        return bool(LINK.search(line)) or self._is_omega_code(line)

    def _count_titles(self, lines: list[str]) -> int:
        """How many lines come before the list starts."""
        opening = [(place, line) for place, line in enumerate(lines) if not _is_comment(line)][:_MOST_TITLES]
        start = next((place for place, line in opening if self._starts_list(line)), None)
        # A deck is often named after one of its cards. That is a title if no card is written so bare.
        if start is not None and self._has_no_bare_names(lines[start:]):
            return start
        return next((place for place, line in opening if place == start or self._names_a_card(line)), 0)

    def _starts_list(self, line: str) -> bool:
        if self._is_whole_deck(line) or section_headed_by(line):
            return True
        written = self._as_written(line)
        return written.name.isdecimal() or (written.copies is not None and written.copies <= _USUAL_COPIES)

    def _has_no_bare_names(self, lines: list[str]) -> bool:
        if self._is_whole_deck(lines[0]) or section_headed_by(lines[0]) is Section.MAIN:
            return True
        listed = [found[1] for line in lines if (found := self.exactly(line))]
        singles = [written for written in listed if written.copies in (None, 1)]
        return bool(singles) and all(written.copies or written.name.isdecimal() for written in singles)

    def _names_a_card(self, line: str) -> bool:
        return bool(self.exactly(line)) or _clear_winner(self._search(line))

    def _as_written(self, line: str) -> Written:
        if found := self.exactly(line):
            return found[1]
        readings = readings_of(line)
        return next((written for written in readings if written.copies is not None), readings[0])

    def _read_code(self, passcodes: Passcodes | None, fault: FindingKind, code: str, number: int) -> None:
        if passcodes is None or len(self.entries) + sum(map(len, passcodes.values())) > MAX_LINES:
            self.problems.append(self._finding(fault, number, f"{code[:27]}…"))
            return
        for self.section, listed in passcodes.items():
            for passcode in listed:
                self._read_card(str(passcode), number)

    def _read_card(self, line: str, number: int) -> None:
        if found := self.exactly(line):
            self._add(found[0], found[1], number)
            return
        written = self._as_written(line)
        if written.name.isdecimal() and (maker := self._token_maker(int(written.name))):
            self.notices.append(self._finding(FindingKind.TOKEN, number, line, card=maker))
            return
        matches = [] if written.name.isdecimal() else self._search(written.name)
        likely = tuple(known.card for match in matches if (known := self.cards.find(match.key)))
        if _clear_winner(matches):
            self.notices.append(self._finding(FindingKind.READ_AS, number, line, card=likely[0]))
            self._add(likely[0], written, number)
        else:
            self.problems.append(self._finding(FindingKind.UNKNOWN_CARD, number, line, suggestions=likely))
            self._add(None, written, number)

    def _add(self, card: Card | None, written: Written, number: int) -> None:
        section = self.section
        if card and section is not Section.SIDE:
            section = Section.EXTRA if card.lives_in_extra_deck else Section.MAIN
        if written.copies != 0:
            self.entries.append(Entry(card, section, written.copies or 1, number))

    def _search(self, text: str) -> list[Match]:
        self.searches += 1
        return self.cards.search(text, 3) if self.searches <= _MOST_SEARCHES else []

    def _token_maker(self, passcode: int) -> Card | None:
        def card_with(own: int) -> Card | None:
            known = self.cards.find(own)
            return known.card if known and str(own) in known.card.keys else None

        neighbour = neighbour_of(passcode, card_with)
        return neighbour.card if neighbour and neighbour.is_token else None

    def _finding(
        self,
        kind: FindingKind,
        number: int,
        line: str,
        card: Card | None = None,
        suggestions: tuple[Card, ...] = (),
    ) -> Finding:
        return Finding(
            kind=kind, deck=self.name, line=number, written=line, card=card, suggestions=suggestions
        )


def _is_comment(line: str) -> bool:
    return line.startswith(("#", "//")) and not section_headed_by(line)


def _clear_winner(matches: list[Match]) -> bool:
    if not matches:
        return False
    best, runner_up = matches[0], matches[1].score if len(matches) > 1 else 0.0
    # A misspelt part of a name is too often another card, which this catalog lacks.
    is_whole_enough = best.how is not MatchKind.TYPO or best.coverage > 0.9
    return best.score >= _CERTAIN or (
        is_whole_enough and best.score >= _PLAUSIBLE and best.score - runner_up >= _CLEAR_LEAD
    )
