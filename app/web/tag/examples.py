"""The Tag article's worked examples, as the Tag page lists them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from app.contract.source import CardSource
from app.web.rulebook.example import Example, all_examples
from app.wording.cards import card_name
from app.wording.language import N_

DECK_EXAMPLES = {
    "limited": N_("A Limited card in both decks"),
    "semi-limited": N_("A Semi-Limited card, one copy each"),
    "unlimited": N_("Three copies in each deck"),
}


@dataclass(frozen=True)
class Listing:
    example: Example
    card: str | None


def article_examples(cards: CardSource) -> list[Listing]:
    listings = []
    for example in all_examples():
        if example.article:
            known = cards.find(example.ask.card) if example.ask.card else None
            listings.append(Listing(example, card_name(known.card) if known else example.ask.card))
    return listings


def deck_example(name: str) -> dict[str, str]:
    """The fields of the deck check's form."""
    data = tomllib.loads((Path(__file__).parent / "deck_examples.toml").read_text("utf-8"))
    return {"lflist": data["lflist"]} | {deck: data["filler"] + data[name][deck] for deck in "AB"}
