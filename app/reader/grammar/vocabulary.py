"""The words that the rules spell. Each is one bit, so that sets of them are quick to compare."""

from collections.abc import Iterable
from sys import intern

from app.reader.grammar.tokens import Kind, Token

Words = int
MAY_END: Words = 1  # among the words that may come next in a phrase: none, so that any token will do


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self._bits = {word: 2 << place for place, word in enumerate(dict.fromkeys((*Kind, *words)))}

    def __getitem__(self, word: str) -> Words:
        return self._bits[word]

    def keys_of(self, tokens: Iterable[Token]) -> list[str]:
        """Words that no rule spells are all alike, which keeps the automata's tables finite."""
        return [intern(token.word) if token.word in self._bits else token.kind for token in tokens]

    def fitting(self, tokens: Iterable[Token]) -> list[Words]:
        """What a pattern may say to take each token: its word, its kind, or that the phrase is over."""
        bits = self._bits
        return [bits.get(token.word, 0) | bits[token.kind] | MAY_END for token in tokens]
