"""Where an ordinary battle meets a trigger, found by asking the engine about two of them."""

from typing import Any

from app.contract.parse import parse_situation
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.effects.terms import Window
from app.engine.judge import judge
from app.engine.ruling import Verdict
from app.engine.situation import ImpossibleSituation, RuleSet

_STRONG, _WEAK = 5000, 100


def met_by_battle(known: KnownCard, rules: RuleSet, cards: CardSource) -> set[tuple[str, Window]]:
    """Each effect's label, with a window in which it can be activated as the card wins or loses a battle."""
    met = set()
    for own, other in ((_STRONG, _WEAK), (_WEAK, _STRONG)) if known.card.is_monster else ():
        try:
            ruling = judge(parse_situation(_battle(known, rules, own, other), cards))
        except ImpossibleSituation:
            continue
        for window in ruling.windows:
            effects = (effect for card in window.cards if card.id == "it" for effect in card.effects)
            met |= {(one.effect, window.window) for one in effects if one.verdict is not Verdict.NO}
    return met


def _battle(known: KnownCard, rules: RuleSet, own: int, other: int) -> dict[str, Any]:
    monsters = [
        {"id": "it", "card": known.card.key, "seat": "1", "zone": "monster", "atk": own},
        {"id": "other", "card": None, "seat": "2", "zone": "monster", "atk": other},
    ]
    attacker, target = ("it", "other") if own > other else ("other", "it")
    return {"rules": rules, "cards": monsters, "attack": {"attacker": attacker, "target": target}}
