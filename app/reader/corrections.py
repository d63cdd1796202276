"""Konami's one-off rulings, which no text shows. They are data: see corrections.toml."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import replace

from app.cards.model import Card
from app.effects.effect import Effect, Exemption

CORRECTIONS_FILE = Path(__file__).with_name("corrections.toml")


class Correction(Struct, frozen=True, forbid_unknown_fields=True):
    card: str
    effect: str
    fingerprint: str
    source: str
    damage_step: bool | None = None  # left out where the sources differ


def fingerprint(effect: Effect, card: Card) -> str:
    """Of the effect's English words, whatever their case, spacing and punctuation."""
    letters = "".join(filter(str.isalnum, (effect.span.quote(card) or "").lower()))
    return hashlib.sha256(letters.encode()).hexdigest()[:12]


@cache
def corrections() -> dict[str, list[Correction]]:
    listed = tomllib.loads(CORRECTIONS_FILE.read_text(encoding="utf-8")).get("correction", [])
    by_name: dict[str, list[Correction]] = {}
    for correction in convert(listed, list[Correction]):
        by_name.setdefault(correction.card, []).append(correction)
    return by_name


def corrected(effects: list[Effect], card: Card) -> list[Effect]:
    """A ruling on words that have since changed may no longer hold, so it leaves the answer open."""
    for correction in corrections().get(card.name, ()):
        same = [effect for effect in effects if fingerprint(effect, card) == correction.fingerprint]
        ruled = same or [effect for effect in effects if effect.label == correction.effect]
        exemption = Exemption(damage_step=correction.damage_step if same else None, source=correction.source)
        effects = [replace(effect, exemption=exemption) if effect in ruled else effect for effect in effects]
    return effects
