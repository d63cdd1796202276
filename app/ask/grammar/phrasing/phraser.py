"""A row of terms, as phrases."""

from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import Phrase
from app.ask.grammar.phrasing.cursor import Cursor
from app.ask.grammar.phrasing.moments import read_moment
from app.ask.grammar.phrasing.nouns import read_noun_phrase
from app.ask.grammar.phrasing.relatives import with_asides_lifted


def phrases_of(terms: list[Term]) -> list[Phrase]:
    here, found = Cursor(terms), list[Phrase]()
    while here.at < len(terms):
        start = here.at
        phrase: Phrase | None = read_moment(here)
        if phrase is None:
            here.at = start
            phrase = read_noun_phrase(here)
        if phrase is None:
            here.at, phrase = start + 1, terms[start]
        found.append(phrase)
    return with_asides_lifted(found)
