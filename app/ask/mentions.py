"""Finding the cards that a question names."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz

from app.ask.tokens import Token, Use
from app.cards.folding import fold, words_of
from app.cards.name_index import read_nicknames
from app.cards.search import Match, MatchKind
from app.contract.source import CardSource

MAX_MENTIONS = 8
_MAX_SEARCHES = 150
_LONGEST_NAME = 12  # in tokens
_CANDIDATES = 6
_CERTAIN = 0.9
_PLAUSIBLE = 0.45
_CLEAR_LEAD = 0.045
_WELL_KNOWN = 0.45
_ALIKE, _VERY_ALIKE = 66, 82
_NEARLY_ALL = 0.85
_LONG_ENOUGH_TO_MISSPELL = 6
_WHOLE_KINDS = frozenset({MatchKind.EXACT, MatchKind.NICKNAME, MatchKind.PASSCODE, MatchKind.SET_NUMBER})
_FILLERS = frozenset({"the", "of", "a", "de", "del", "do", "da", "la", "el", "の", "의"})
# Plurals, possessives, and names used as verbs: "captains", "ash's", "veilered", "mst'd".
_ENDINGS = re.compile(r"['’`](?:s|d|ed|ing)$|(?:ing|ed|es)$|[sd]$", re.IGNORECASE)
# After these, words such as "negate attack" are a card's name and not part of the question.
_USING = frozenset(
    {"use", "uses", "activate", "activates", "activated", "chain", "chains", "vs", "versus", "x"}
)
_BEFORE_A_NAME = frozenset({"flip", "flips", "play", "plays", "against", "does", "is", "cl1", "cl2", "cl3"})
_BETWEEN_RIVALS = frozenset(
    {"to", "on", "vs", "with", "against", "attacks", "into", "negate", "in", "response", "a", "an", "another"}
    | {
        "his",
        "her",
        "their",
        "my",
        "own",
        "opponents",
        "opps",
        "the",
        "second",
        "attack",
        "crashes",
        "battles",
    }
)
_ALSO_VERBS = frozenset({"negate", "stop", "block", "attack", "change", "chain"})
_ALSO_IN_NAMES = frozenset({"battle", "card", "chain", "damage", "monster", "attack", "el", "there"})


class Mention(NamedTuple):
    first: int  # token indexes; `last` is included
    last: int
    typed: str
    matches: list[Match]  # best first
    ending: str = ""  # what was typed after the name: "s", "ed"

    @property
    def is_whole(self) -> bool:
        return self.matches[0].how in _WHOLE_KINDS

    @property
    def is_official(self) -> bool:
        """A card's full name, in any language."""
        return self.matches[0].how is MatchKind.EXACT

    @property
    def is_sure(self) -> bool:
        best, *others = self.matches
        if best.score >= _CERTAIN or not others or fold(best.matched) == fold(f"the {self.typed}"):
            return True
        return best.score - others[0].score >= _CLEAR_LEAD

    @property
    def likeliest(self) -> list[Match]:
        """Without mere misspellings, if some names hold the words as typed."""
        as_typed = [match for match in self.matches if match.how is not MatchKind.TYPO]
        return as_typed if len(as_typed) > 1 and as_typed[0] is self.matches[0] else self.matches

    @property
    def rivals(self) -> list[Match]:
        """Other cards of that very name, and for a short name, well-known ones that hold its words."""
        alike = () if self.is_official else (MatchKind.PREFIX, MatchKind.WORDS)
        known_enough = _WELL_KNOWN if self.is_whole else min(_WELL_KNOWN, self.matches[0].popularity)
        return [
            match
            for match in self.matches[1:4]
            if match.how in _WHOLE_KINDS or (match.how in alike and match.popularity >= known_enough)
        ]

    @property
    def is_faint(self) -> bool:
        """One word that is only part of a name, or like one: it may be a word that we do not know."""
        best = self.matches[0]
        if self.is_whole or self.first != self.last:
            return False
        if not self.typed.isascii() or best.how in (MatchKind.PREFIX, MatchKind.WORDS):
            return not self.is_sure or (self.typed.isascii() and best.popularity < _WELL_KNOWN)
        return best.coverage < _NEARLY_ALL or len(self.typed) < _LONG_ENOUGH_TO_MISSPELL


def find_mentions(text: str, tokens: list[Token], cards: CardSource) -> list[Mention]:
    """The reading of the text that explains the most of it by the fewest, best-fitting names."""
    finder = _Finder(text, tokens, cards)
    starting_at = [list(finder.mentions_from(first)) for first in range(len(tokens))]
    best: list[tuple[float, list[Mention]]] = [(0.0, [])] * (len(tokens) + 1)
    for first in reversed(range(len(tokens))):
        best[first] = best[first + 1]
        for mention in starting_at[first]:
            worth, rest = best[mention.last + 1]
            worth += _worth(mention, tokens)
            if worth > best[first][0]:
                best[first] = (worth, [mention, *rest])
    return best[0][1][:MAX_MENTIONS]


def by_card(mentions: Sequence[Mention], tokens: list[Token]) -> list[list[Mention]]:
    """The mentions of each card. In "can I ash his ash" the one name is two cards."""
    groups: dict[str, list[Mention]] = {}
    for mention in mentions:
        groups.setdefault(mention.matches[0].key, []).append(mention)
    if len(groups) == 1 and len(mentions) == 2:
        between = {token.word for token in tokens[mentions[0].last + 1 : mentions[1].first]}
        if between <= _BETWEEN_RIVALS:
            return [[mention] for mention in mentions]
    return list(groups.values())


def _worth(mention: Mention, tokens: list[Token]) -> float:
    words = tokens[mention.first : mention.last + 1]
    # Splitting one name into two must gain a good deal, or "dark magician girl" would be two cards.
    size = sum(1.0 if token.use is Use.NAME else 0.6 for token in words)
    score = mention.matches[0].score - 0.02 * bool(mention.ending)
    return size * (1 + score) - 0.9


class _Finder:
    def __init__(self, text: str, tokens: list[Token], cards: CardSource) -> None:
        self.text = text
        self.tokens = tokens
        self.cards = cards
        self.searches = 0

    def mentions_from(self, first: int) -> Iterator[Mention]:
        opener = self.tokens[first]
        may_grow = opener.use is not Use.GRAMMAR or opener.word in _ALSO_IN_NAMES
        for last in range(first, min(first + _LONGEST_NAME, len(self.tokens))):
            words = self.tokens[first : last + 1]
            typed = self.text[opener.start : words[-1].end]
            is_plain = all(token.use is not Use.NAME for token in words)
            ends_well = words[-1].use is not Use.GRAMMAR
            # A search costs a hundred times a look-up, so most spans get only the look-up.
            is_open = may_grow and ends_well and not is_plain
            if not is_open and not (self.cards.find(typed) or fold(typed) in _nicknames()):
                continue
            matches = self._search(typed, words)
            found = self._mention(first, last, typed, matches)
            if ends_well and not (found and found.is_whole):
                found = self._without_ending(first, last, typed, found)
            if found and (not is_plain or self._is_meant_as_a_name(found)):
                yield found
            may_grow = bool(matches) or first == last

    def _is_meant_as_a_name(self, mention: Mention) -> bool:
        """Of everyday words that happen to spell a card's name."""
        words = self.tokens[mention.first : mention.last + 1]
        if not mention.is_whole or len(words) == len(self.tokens):
            return mention.is_whole
        before = self.tokens[mention.first - 1].word if mention.first else ""
        is_well_known = mention.matches[0].popularity >= _WELL_KNOWN
        if len(words) == 1:
            is_nickname = mention.matches[0].how is MatchKind.NICKNAME and words[0].use is Use.COMMON
            return (is_nickname or mention.is_official) and before in _USING
        is_capitalised = mention.typed.istitle() and before not in ("a", "an", "as", "the")
        if is_capitalised or not before or before in _USING | _BEFORE_A_NAME:
            return True
        if words[0].use is Use.COMMON and before in ("to", "i", "you"):
            return True
        return is_well_known and words[0].word not in _ALSO_VERBS

    def _without_ending(self, first: int, last: int, typed: str, as_typed: Mention | None) -> Mention | None:
        best = as_typed
        *others, final = self.tokens[first : last + 1]
        for stem, ending in _stems(typed):
            words = [*others, final._replace(word=fold(stem[final.start - self.tokens[first].start :]))]
            if len(words[-1].word) < 3 and not others:
                continue
            found = self._mention(first, last, typed, self._search(stem, words))
            if found and found.matches[0].how is MatchKind.TYPO and ending != "s":
                continue
            if found and (best is None or found.matches[0].score > best.matches[0].score + 0.02):
                best = found._replace(ending=ending)
        return best

    def _search(self, typed: str, words: list[Token]) -> list[Match]:
        self.searches += 1
        if self.searches > _MAX_SEARCHES:
            return []
        return [match for match in self.cards.search(typed, _CANDIDATES) if _explains(match, typed, words)]

    def _mention(self, first: int, last: int, typed: str, matches: list[Match]) -> Mention | None:
        words = self.tokens[first : last + 1]
        matches = [match for match in matches if _may_end_here(match, typed, words)]
        if len(matches) > 1 and matches[1].how is MatchKind.NICKNAME:
            # An old card's whole name can be what everyone calls a newer one.
            matches[:2] = sorted(matches[:2], key=lambda match: -match.popularity)
        return Mention(first, last, typed, matches) if matches else None


@cache
def _nicknames() -> frozenset[str]:
    return frozenset(fold(nickname) for nicknames in read_nicknames().values() for nickname in nicknames)


def _stems(typed: str) -> Iterator[tuple[str, str]]:
    if not (ending := _ENDINGS.search(typed)):
        return
    stem, letters = typed[: ending.start()], ending[0].lower().lstrip("'’`")
    kind = {"d": "ed", "es": "s"}.get(letters, letters)
    yield stem, kind
    if ending[0].lower() in ("ed", "es", "ing"):
        is_doubled = len(stem) > 3 and stem[-1] == stem[-2]
        yield (stem[:-1] if is_doubled else stem + "e"), kind


def _explains(match: Match, typed: str, words: list[Token]) -> bool:
    """Every typed word is in the name; only words that we do not know may be misspelt."""
    if match.how in (MatchKind.PASSCODE, MatchKind.SET_NUMBER):
        return match.score >= _CERTAIN and len(fold(typed)) > 5
    if match.how is MatchKind.INITIALS:
        return len(words) == 1
    name = fold(match.matched)
    if fold(typed) == name:
        return True
    name_words = words_of(match.matched)
    untyped = [each for each in name_words if all(each != fold(token.word) for token in words)]
    for token in words:
        word = fold(token.word)
        if token.word in _FILLERS or token.word == "and":
            continue
        if token.use is not Use.NAME and word.isascii():
            if not any(word.removesuffix("s") == other.removesuffix("s") for other in name_words):
                return False
        elif word not in name and not (untyped and _is_a_slip_for(word, name, untyped)):
            return False
    return True


def _is_a_slip_for(word: str, name: str, name_words: list[str]) -> bool:
    if any(fuzz.ratio(word, other) >= _ALIKE for other in name_words):
        return True
    # Words may have been run together, as they always are in Japanese.
    return fuzz.partial_ratio(word, name.ljust(len(word))) >= (_VERY_ALIKE if word.isascii() else _ALIKE)


def _may_end_here(match: Match, typed: str, words: list[Token]) -> bool:
    if match.score < _PLAUSIBLE or "and" in (words[0].word, words[-1].word):
        return False
    if match.how in _WHOLE_KINDS:
        return True
    if re.search(r"[,;?!]", typed) and not re.search(r"[,;?!]", match.matched):
        return False
    if len(fold(typed)) < 3:
        return False
    name = fold(match.matched)
    edges = ((words[0], name.startswith), (words[-1], name.endswith))
    return all(
        token.use is not Use.GRAMMAR or (match.coverage >= _NEARLY_ALL and is_at_edge(fold(token.word)))
        for token, is_at_edge in edges
    )
