"""Small duels for the engine's tests, between invented cards and those of the starter set."""

from functools import cache

import msgspec

from app.cards.model import Card, CardKind, Tag
from app.contract.parse import parse_situation
from app.effects.effect import KnownCard
from app.engine.judge import judge
from app.reader.read import read_card
from app.store.catalog.starter import starter_shelf


def invent(name, text, kind, *tags, **facts):
    tags = frozenset(map(Tag, tags))
    card = Card(key=name, name=name, kind=CardKind(kind), tags=tags, texts={"en": text}, **facts)
    return KnownCard(card=card, reading=read_card(card))


def monster(text="", *tags, name="Test Monster", atk=1000, defense=1000, **facts):
    facts = {"level": 4, "attribute": "EARTH", "monster_type": "Warrior", **facts}
    return invent(
        name, text, "monster", "effect" if text else "normal", *tags, atk=atk, defense=defense, **facts
    )


def spell(text, tag="normal", name="Test Spell"):
    return invent(name, text, "spell", tag)


def trap(text, tag="normal", name="Test Trap"):
    return invent(name, text, "trap", tag)


def at(card, seat, zone="monster", **more):
    """`card` is an invented card, the name of a starter card, or None for an unnamed one."""
    return {"card": card, "seat": seat, "zone": zone, **more}


@cache
def starter_cards():
    return starter_shelf()


class _Cards:
    def __init__(self, invented):
        self.invented = invented

    def find(self, ref):
        return self.invented.get(ref) or starter_cards().find(ref)

    def search(self, text, limit=10):
        return []


def situation(cards, attack=None, **fields):
    """`cards` maps ids to `at(...)`; `attack` is (attacker, target). The board is complete by default."""
    invented = {f"@{id_}": each["card"] for id_, each in cards.items() if isinstance(each["card"], KnownCard)}
    listed = [
        {**each, "id": id_, "card": f"@{id_}" if f"@{id_}" in invented else each["card"]}
        for id_, each in cards.items()
    ]
    data = {"board": "complete", "cards": listed, **fields}
    if attack:
        data["attack"] = {"attacker": attack[0], "target": attack[1]}
    return parse_situation(data, _Cards(invented))


def rule_on(cards, attack=None, **fields):
    return judge(situation(cards, attack, **fields))


def verdict_on(ruling, card_id, window=None, effect=None):
    """The card's verdict now or in a window, or that of one of its effects."""
    moment = ruling.now if window is None else next(each for each in ruling.windows if each.window == window)
    card = next(each for each in moment.cards if each.id == card_id)
    return card if effect is None else next(each for each in card.effects if each.effect == effect)


def says(ruling, card_id, window=None, effect=None):
    """The verdict with the rule of its first reason."""
    verdict = verdict_on(ruling, card_id, window, effect)
    return verdict.verdict, verdict.reasons[0].rule


def reasons_in(value):
    """Every reason anywhere in a ruling or a part of one, as plain data."""
    pending = [msgspec.to_builtins(value)]
    while pending:
        item = pending.pop()
        if isinstance(item, dict) and "rule" in item:
            yield item
        elif isinstance(item, dict | list | tuple):
            pending += item.values() if isinstance(item, dict) else item


def rules_in(value):
    return {reason["rule"] for reason in reasons_in(value)}


def activate(card, **more):
    return {"do": "activate", "card": card, **more}


RESOLVE = {"do": "resolve"}
