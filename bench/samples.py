"""What the benchmark sends."""

import json
import random
from pathlib import Path
from typing import Any, NamedTuple

from app.cards.model import TEXT_LANGUAGES, Card
from app.store.catalog.starter import starter_shelf
from tests.support.wild_duels import crowd

Situation = dict[str, Any]

SEARCHES = 1000
SCALE = 10


class Samples(NamedTuple):
    small_boards: list[Situation]
    real_battles: list[Situation]
    questions: list[str]


def read_samples(shared: Path, every: int) -> Samples:
    """Raises FileNotFoundError without the case files."""

    def column(field: str, *names: str) -> list[Any]:
        texts = ((shared / f"{name}.jsonl").read_text(encoding="utf-8") for name in names)
        return [json.loads(line)[field] for text in texts for line in text.split("\n") if line][::every]

    return Samples(
        column("situation", "cases/sim-windows", "cases/sim-chains"),
        column("situation", "cases/duel-battles"),
        column("q", "questions/box", "questions/box-twins"),
    )


def starter_cards() -> list[Card]:
    shelf = starter_shelf()
    return [shelf.card_at(position).card for position in range(len(shelf.index.cards))]


def queries() -> list[str]:
    """Distinct, so that no cache helps: names and their starts in five languages, half with a typo."""
    chance, cards = random.Random(0), starter_cards()
    found: dict[str, None] = {}
    while len(found) < SEARCHES:
        card = chance.choice(cards)
        name = card.names.get(chance.choice(("en", "en", *TEXT_LANGUAGES)), card.name)
        typed = name[: chance.randint(2, 2 * len(name))].lower()
        found[_with_typo(typed, chance) if len(found) % 2 else typed] = None
    return list(found)


def _with_typo(typed: str, chance: random.Random) -> str:
    at = chance.randrange(len(typed))
    pair = typed[at : at + 2]
    return (
        typed[:at] + chance.choice((pair[1:], pair[::-1], f"e{pair[1:]}", pair[0] + pair)) + typed[at + 2 :]
    )


def scaled(situation: Situation) -> Situation:
    """Ten of each card, where it stands."""
    copies = [
        {**card, "id": f"{card['id']}~{copy}"} for copy in range(1, SCALE) for card in situation["cards"]
    ]
    return {**situation, "cards": situation["cards"] + copies}


def largest() -> Situation:
    """A Tag attack and a chain of 100, among 200 cards that change one another's ATK."""
    shelf = starter_shelf()
    names = ("Destiny HERO - Destroyer Phoenix Enforcer", "Sogen", "Rush Recklessly")
    cards = [known.card for name in names if (known := shelf.find(name))]
    return crowd(cards, links=100)
