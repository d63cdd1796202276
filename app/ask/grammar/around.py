"""One term and its neighbours, and the sorts of term that nouns are made of."""

from app.ask.grammar.lexicon import Term

NOTHING = Term("")
NOUN_WORDS = frozenset(
    {"card", "noun", "tag", "attribute", "type", "archetype", "position", "aspect", "zone", "stat"}
)
NOUN_STARTS = NOUN_WORDS - {"zone", "position"} | {
    "det",
    "whose",
    "its",
    "it",
    "num",
    "ordinal",
    "player",
    "that",
    "ability",
}
DECK_LEADS = frozenset(
    {"play", "plays", "playing", "running", "piloting", "on", "vs", "versus", "against", "facing"}
)
ADVERBS = frozenset({"flag", "when", "not", "want"})


class Around:
    """One term and its neighbours."""

    def __init__(self, terms: list[Term], index: int) -> None:
        self.terms, self.index, self.term = terms, index, terms[index]

    def at(self, offset: int) -> Term:
        index = self.index + offset
        return self.terms[index] if 0 <= index < len(self.terms) else NOTHING

    def offset_past_adverbs(self, step: int, start: int = 0) -> int:
        offset = start + step
        while self.at(offset).sort in ADVERBS:
            offset += step
        return offset

    @property
    def before(self) -> Term:
        return self.at(self.offset_past_adverbs(-1))

    @property
    def after(self) -> Term:
        return self.at(self.offset_past_adverbs(1))

    def clause(self, step: int) -> list[Term]:
        """The terms from here to the nearest stop or joining word."""
        found: list[Term] = []
        while (term := self.at(step * (len(found) + 1))).sort not in ("", "stop", "join"):
            found.append(term)
        return found

    def words_before_effect(self) -> list[Term] | None:
        """From here up to the word "effect", if that comes before a stop or another card."""
        words = [self.term]
        while not words[-1].is_("aspect", "effect"):
            words.append(self.at(len(words)))
            if words[-1].sort in ("", "stop", "card", "its", "can"):
                return None
        return words[:-1]
