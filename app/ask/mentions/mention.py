"""Words that name a card, and how surely."""

from typing import NamedTuple

from app.cards.folding import fold
from app.cards.search import Match, MatchKind

CERTAIN = 0.9
WELL_KNOWN = 0.45
WHOLE_KINDS = frozenset({MatchKind.EXACT, MatchKind.NICKNAME, MatchKind.PASSCODE, MatchKind.SET_NUMBER})
_CLEAR_LEAD = 0.045


class Mention(NamedTuple):
    first: int  # token indexes; `last` is included
    last: int
    typed: str
    matches: list[Match]  # best first
    ending: str = ""  # what was typed after the name: "s", "'s", "ed", "ing", "able"
    archetype: str = ""  # where it means any card of one: "a HERO"

    @property
    def is_whole(self) -> bool:
        return self.matches[0].how in WHOLE_KINDS

    @property
    def is_sure(self) -> bool:
        best, *others = self.matches
        if (
            self.archetype
            or best.score >= CERTAIN
            or not others
            or fold(best.matched) == fold(f"the {self.typed}")
        ):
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
        alike = () if self.is_whole else (MatchKind.PREFIX, MatchKind.WORDS)
        known_enough = min(WELL_KNOWN, self.matches[0].popularity)
        return [
            match
            for match in self.matches[1:4]
            if match.how in WHOLE_KINDS or (match.how in alike and match.popularity >= known_enough)
        ]
