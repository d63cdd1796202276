"""Single phrases for the tests of the reader's grammar."""

from app.cards.model import Card, CardKind
from app.effects.selection import CardFilter
from app.reader.costs.payment import read_payment
from app.reader.nouns.antecedents import after_targets
from app.reader.scope import Scope
from app.reader.text import Text


def reading(reader, words, *, target=None, **scope):
    """Read `words` as a monster's text. `target` is what the effect targeted before them."""
    card = Card(key="test", name="Test Monster", kind=CardKind.MONSTER, texts={"en": words})
    if target:
        targets = read_payment(Text.of(f"target {target}"), Scope(card)).targets
        return reader(Text.of(words), after_targets(targets, Scope(card, **scope)))
    return reader(Text.of(words), Scope(card, **scope))


def stated(cards):
    """The fields of a filter that are set, for comparing with a plain dict."""
    blank = CardFilter()
    values = {field: getattr(cards, field) for field in cards.__struct_fields__}
    return {field: value for field, value in values.items() if value != getattr(blank, field)}
