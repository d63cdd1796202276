"""The text in which names are looked for, and the endings that a name may take in it."""

import re
from collections.abc import Iterator

from app.ask.grammar.lexicon import Lexicon
from app.ask.mentions.tokens import Token
from app.contract.source import CardSource

_ENDINGS = re.compile(r"['’`-]?(?:able|ing|ed)$|['’`][sd]$|es$|[sd]$", re.IGNORECASE)


def stems(typed: str) -> Iterator[tuple[str, str]]:
    """Plurals, possessives, and names used as verbs: "captains", "ash's", "veilered", "ashable"."""
    yield typed, ""
    if (ending := _ENDINGS.search(typed)) is None or ending.start() < 1 + ending[0].isalpha():
        return
    stem, letters = typed[: ending.start()], ending[0].lower().lstrip("'’`-")
    kind = {"d": "ed", "es": "s"}.get(letters, letters)
    yield stem, "'s" if letters == "s" and len(ending[0]) > 1 else kind
    if letters in ("ed", "es", "ing", "able"):
        yield stem + "e", kind
        if len(stem) > 3 and stem[-1] == stem[-2]:
            yield stem[:-1], kind


class Passage:
    def __init__(self, text: str, tokens: list[Token], cards: CardSource, lexicon: Lexicon) -> None:
        self.text, self.tokens, self.cards, self.lexicon = text, tokens, cards, lexicon

    def _typed(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def _meaning(self, index: int) -> tuple[str, str]:
        word = self.tokens[index].word if 0 <= index < len(self.tokens) else ""
        return self.lexicon.phrases.get(word, (("", "", ""),))[0][:2]
