"""Words that cues let pass. No rule that reads a clause may use these, since they take anything."""

from app.reader.grammar.phrase import Phrase
from app.reader.grammar.tokens import Kind

Phrase[str]("any word").token(Kind.WORD, lambda token: token.word)
Phrase[str]("any gerund").token(Kind.WORD, lambda token: token.word if token.word.endswith("ing") else None)
