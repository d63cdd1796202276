"""Which rules of the grammar earn their place: one that fits a single card is a script in disguise."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from app.cards.model import Card
from app.reader.grammar.journal import journal
from app.reader.grammar.phrase import GRAMMAR
from app.reader.grammar.rule import Rule
from app.reader.patience import TooTangled
from app.reader.read import read_card


class RareRule(Struct, frozen=True):
    rule: str
    card: str | None  # the only one that it fires on


class Ambiguous(Struct, frozen=True):
    card: str
    words: str
    rules: tuple[str, ...]


class RuleUsage(Struct, frozen=True):
    rules: int
    rare: tuple[RareRule, ...]
    ambiguous: tuple[Ambiguous, ...]


def rule_usage(cards: Iterable[Card]) -> RuleUsage:
    users = defaultdict[Rule, list[str]](list)
    ambiguous = []
    for card in cards:
        with journal() as kept, suppress(TooTangled):
            read_card(card)
        for rule in kept.rules:
            users[rule].append(card.name)
        ambiguous += [
            Ambiguous(card.name, each.words, tuple(map(str, each.rules))) for each in kept.ambiguities
        ]
    rules = GRAMMAR.rules()
    rare = [RareRule(str(rule), next(iter(users[rule]), None)) for rule in rules if len(users[rule]) < 2]
    return RuleUsage(len(rules), tuple(rare), tuple(dict.fromkeys(ambiguous)))
