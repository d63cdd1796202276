"""Single clauses, read as if printed on an invented card."""

from app.cards.model import Card, CardKind, Tag
from app.reader.scope import Scope
from app.reader.text import Text

MONSTER = Card(key="m", name="Test Monster", kind=CardKind.MONSTER, tags=frozenset({Tag.EFFECT}))


def read_with(reader, clause, card=MONSTER, **scope):
    return reader(Text.of(clause), Scope(card, **scope))
