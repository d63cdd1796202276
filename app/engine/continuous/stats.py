"""The last layer: Levels, then original ATK and DEF, then current ones, by timestamp within each.

A change that reads a monster's current ATK or DEF comes after all those that do not.
"""

from bisect import insort
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple, replace

from app.effects.action import Modifier
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Bound, Mark, Measure
from app.effects.terms import Position, Zone
from app.engine.continuous.layer import Layer
from app.engine.duel.numbers import UNKNOWN, Number, exact
from app.engine.duel.records import ForceKey, InForce
from app.engine.duel.tally import STATS, Adjustment, scales_original
from app.engine.duel.timestamps import timestamp
from app.engine.queries import matching
from app.engine.situation import CardId, Placed

KINDS = (Lasting.BECOME_ORIGINAL, Lasting.BECOME, Lasting.GAIN, Lasting.SCALE, Lasting.SWAP_STATS)
_CURRENT = frozenset({*STATS, Measure.HIGHER_STAT, Measure.LOWER_STAT})
_SUPERLATIVES = frozenset({Mark.HIGHEST_ATK, Mark.LOWEST_ATK, Mark.HIGHEST_DEF})
_LEVELS, _ORIGINALS, _PLAIN, _DEPENDENT = range(4)


def _reads_stats(fact: object) -> bool:
    if isinstance(fact, Amount | Bound) and fact.measure in _CURRENT:
        return True
    if isinstance(fact, frozenset):
        return not _SUPERLATIVES.isdisjoint(fact)
    parts = astuple(fact) if isinstance(fact, Struct) else fact if isinstance(fact, tuple) else ()
    return any(map(_reads_stats, parts))


@lru_cache(maxsize=512)
def _is_dependent(modifier: Modifier) -> bool:
    return _reads_stats((modifier.cards, modifier.amount, modifier.conditions))


def _stage(force: InForce) -> int:
    modifier = force.modifier
    if not modifier.changes_stats:
        return _LEVELS
    is_fixed = force.affected is not None and not modifier.conditions
    if not is_fixed and _is_dependent(modifier):
        return _DEPENDENT
    return _ORIGINALS if modifier.kind in (Lasting.BECOME_ORIGINAL, Lasting.SWAP_STATS) else _PLAIN


def _unknown(force: InForce) -> Number:
    amount = force.modifier.amount
    return UNKNOWN.negative() if amount and amount.value < 0 else UNKNOWN


def _circular(layer: Layer, readers: list[InForce]) -> set[ForceKey]:
    """Of the changes that read current stats, those that read what another card's such change makes."""
    changers: dict[CardId, set[CardId]] = {}
    for force in layer.unnegated(readers):
        for card, _ in layer.covered(force):
            changers.setdefault(card.id, set()).add(force.source.id)

    def reads_another(force: InForce) -> bool:
        read = force.modifier.amount and force.modifier.amount.of
        cards = matching.find(read, layer.behind(force)).listed if read else ()
        return any(changers.get(card.id, set()) - {force.source.id} for card in cards)

    return {force.key for force in readers if reads_another(force)}


def _amount(layer: Layer, force: InForce, card: Placed) -> Number:
    amount = force.modifier.amount
    if force.value is not None:
        return exact(force.value)
    is_relative = force.modifier.kind is Lasting.BECOME_ORIGINAL and scales_original(force)
    if amount is None or force.modifier.kind is Lasting.SCALE or is_relative:
        return UNKNOWN
    if force.affected is not None:  # it was fixed as it began, at a value that is not known
        return _unknown(force)
    return matching.value_of(amount, replace(layer.behind(force), affected=card))


def _can_have_it(force: InForce, card: Placed) -> bool:
    if card.zone is not Zone.MONSTER and force.modifier.changes_stats:
        return False
    return card.position is not Position.SET or force.effect is None


def _apply(layer: Layer, force: InForce, *, is_circular: bool) -> None:
    """All its cards and amounts are read before any of them changes."""
    sheet = layer.sheet
    changes = [
        (card, Adjustment(force, truth, _unknown(force) if is_circular else _amount(layer, force, card)))
        for card, truth in layer.covered(force)
        if _can_have_it(force, card)
    ]
    for card, change in changes:
        insort(
            sheet.adjustments.setdefault((card.id, card.life), []), change, key=lambda it: timestamp(it.force)
        )
    sheet.stats.clear()


def work_out(layer: Layer) -> None:
    layer.applying(Lasting.REVERSE_GAINS)
    standing = [force for kind in KINDS for force in layer.sheet.standing.get(kind, ())]
    readers = [
        force for force in standing if _stage(force) == _DEPENDENT and _reads_stats(force.modifier.amount)
    ]
    circular = _circular(layer, readers) if len(readers) > 1 else set()
    for force in sorted(standing, key=lambda it: (_stage(it), timestamp(it))):
        for each in layer.unnegated(layer.holding(force)):
            _apply(layer, each, is_circular=force.key in circular)
