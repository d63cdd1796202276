"""The rule book's examples: small situations, each with a question and the answer that the rule gives."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.contract.lookup import look_up
from app.contract.parse import parse_situation
from app.contract.source import CardSource
from app.effects.terms import Window
from app.engine.situation import CardId, Correction, Seat, Situation
from app.wording.language import _

_FOLDER = Path(__file__).parent / "examples"


class Ask(Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    card: CardId | None = None
    effect: str | None = None
    at: Window | None = None
    link: int | None = None
    event: int | None = None


class Example(Struct, frozen=True, kw_only=True):
    name: str
    rule: str
    ask: Ask
    answer: Any
    article: bool = False  # one of the Tag article's own
    seat: dict[Seat, dict[str, list[str | dict[str, Any]]]]  # seat, zone, cards
    correction: dict[str, Any] | None = None
    rest: dict[str, Any]  # passed on as fields of a situation

    @property
    def names_rules(self) -> bool:
        return "rules" in self.rest

    def situation(self, cards: CardSource, rules: str) -> Situation:
        """A card's id is its name, unless it is given one."""
        listed = [
            {"seat": seat, "zone": zone} | _listed(card)
            for seat, zones in self.seat.items()
            for zone, held in zones.items()
            for card in held
        ]
        situation = parse_situation({"rules": rules, "cards": listed} | self.rest, cards)
        if self.correction is None:
            return situation
        note = {
            "card_key": look_up(self.correction["card"], cards, "correction").card.key,
            "note_id": "",
            "title": _("An invented correction"),
        }
        return replace(situation, corrections=(msgspec.convert(self.correction | note, Correction),))


def _listed(card: str | dict[str, Any]) -> dict[str, Any]:
    return {"id": card, "card": card} if isinstance(card, str) else {"id": card["card"]} | card


@cache
def all_examples() -> tuple[Example, ...]:
    examples = []
    for path in sorted(_FOLDER.glob("*.toml"), key=lambda path: path.stem):
        for number, entry in enumerate(tomllib.loads(path.read_text("utf-8"))["example"], 1):
            rest = {key: value for key, value in entry.items() if key not in Example.__struct_fields__}
            examples.append(msgspec.convert(entry | {"name": f"{path.stem}-{number}", "rest": rest}, Example))
    return tuple(examples)


def examples_of(rule: str) -> list[Example]:
    return [example for example in all_examples() if example.rule == rule]
