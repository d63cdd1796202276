"""Wordings with no meaning of their own, to be put into patterns, and the words that join a list."""

from enum import Enum, auto

from app.reader.grammar.phrase import Phrase

A = "(a | an)"
IS = "(is | are | is/are)"
WAS = "(was | were | was/were | has been | have been)"
THAT = "(that | which)"
ITS = "(its | their)"
LP = "(lp~ | life point~)"
OR = "([,] or | ,)"
AND = "([,] and | ,)"


class Connector(Enum):
    AND = auto()
    OR = auto()
    AND_OR = auto()
    COMMA = auto()
    SLASH = auto()


CONNECTOR = Phrase[Connector]("connector").words(
    {
        "[,] and": Connector.AND,
        "[,] or": Connector.OR,
        "[,] and/or": Connector.AND_OR,
        ",": Connector.COMMA,
        "/": Connector.SLASH,
    }
)
