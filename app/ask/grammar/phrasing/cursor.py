"""A place in a row of terms."""

from app.ask.grammar.around import NOTHING
from app.ask.grammar.lexicon import Term


class Cursor:
    def __init__(self, terms: list[Term]) -> None:
        self.terms, self.at = terms, 0

    def peek(self, offset: int = 0) -> Term:
        index = self.at + offset
        return self.terms[index] if 0 <= index < len(self.terms) else NOTHING

    def take(self, sort: str, *values: str) -> Term | None:
        if not self.peek().is_(sort, *values):
            return None
        self.at += 1
        return self.peek(-1)

    def since_a_stop(self, position: int) -> list[Term]:
        """The terms of this clause that end before that position in the text."""
        earlier = [each for each in self.terms[: self.at] if each.end <= position]
        stops = [
            index
            for index, each in enumerate(earlier)
            if each.sort == "stop" or each.is_("join", "if", "when", "while", "but")
        ]
        return earlier[stops[-1] + 1 :] if stops else earlier
