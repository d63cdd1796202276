"""The words that the rules spell. Each is one bit, so that sets of them are quick to compare."""

from collections.abc import Iterable

from app.reader.grammar.tokens import Kind, Token

Words = int
MAY_END: Words = 1  # among the words that may come next in a phrase: none, so that any token will do


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self._bits = {word: 2 << place for place, word in enumerate(dict.fromkeys((*Kind, *words)))}

    def __getitem__(self, word: str) -> Words:
        return self._bits[word]

    def key_of(self, token: Token) -> str:
        """Words that no rule spells are all alike, which keeps the automata's tables finite."""
        return token.word if token.word in self._bits else token.kind

    def fitting(self, token: Token) -> Words:
        """What a pattern may say to take this token: its word, its kind, or that the phrase is over."""
        return self._bits.get(token.word, 0) | self._bits[token.kind] | MAY_END
