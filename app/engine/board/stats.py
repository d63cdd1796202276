"""A monster's ATK and DEF, with the changes in force."""

import math
from functools import lru_cache

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.effect import KnownCard, Topic
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.terms import Position, Zone
from app.engine.board import amounts, in_force
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, State
from app.engine.board.truth import Truth
from app.engine.situation import Placed

STATS = (Measure.ATK, Measure.DEF)
STAT_CHANGES = (Lasting.BECOME_ORIGINAL, Lasting.BECOME, Lasting.GAIN, Lasting.SCALE, Lasting.SWAP_STATS)
_ORIGINALS = (Measure.ORIGINAL_ATK, Measure.ORIGINAL_DEF)
Changes = dict[Lasting, list[tuple[InForce, Truth]]]
_OTHER = {Measure.ATK: Measure.DEF, Measure.DEF: Measure.ATK}
_ITSELF = CardFilter(ref=Ref.AFFECTED)


class _Tally:
    """A running value, which stays a best guess once any step is unsure.

    While only gains are unsure, it is known by how much it may be `under` or `over` the truth.
    """

    def __init__(self, value: int | None) -> None:
        self.value = value
        self.sure = value is not None
        self.under = self.over = 0.0

    def become(self, value: int | None, truth: Truth) -> None:
        self.sure = bool(truth) and value is not None and self.is_exact
        if truth:
            self.value = value

    @property
    def is_exact(self) -> bool:
        return self.sure and not self.under and not self.over

    def gain(self, change: "amounts.Number", applies: Truth) -> None:
        guess = (change.listed or 0) if applies else 0
        low, high = (change.low, change.high) if applies else (min(change.low, 0), max(change.high, 0))
        self.over += guess - low
        self.under += high - guess
        if self.value is not None:
            self.value += guess

    def number(self, least: int = 0) -> "amounts.Number":
        if self.value is None:
            return amounts.UNKNOWN
        value = max(least, self.value)
        if not self.sure:
            return amounts.Number(0, math.inf, value)
        return amounts.Number(max(least, self.value - self.over), max(least, self.value + self.under), value)


def _printed(card: Placed, stat: Measure) -> int | None:
    if card.known is None or not card.known.card.is_monster:
        return card.atk if stat is Measure.ATK else card.defense
    return card.known.card.atk if stat is Measure.ATK else card.known.card.defense


@lru_cache(maxsize=64)
def _is_set_only_while_it_applies(known: KnownCard) -> bool:
    """Whether a printed "?" is 0 unless a continuous effect says otherwise, with no past to ask about."""
    effects = known.reading.effects
    unread = (*known.reading.unread, *(clause for effect in effects for clause in effect.unread))
    started = (it for effect in effects for action in effect.actions for it in action.modifiers)
    return (
        any(it.changes_stats for effect in effects for it in effect.modifiers)
        and not any(it.changes_stats for it in started)
        and not any(Topic.STATS in clause.topics for clause in unread)
    )


def _lacks(card: Placed, stat: Measure) -> bool:
    if card.known is None:
        return False
    if not card.known.card.is_monster:
        return card.zone is not Zone.MONSTER
    return stat is Measure.DEF and Tag.LINK in card.known.card.tags


def changes_to(state: State, card: Placed, stat: Measure, kind: Lasting) -> list[tuple[InForce, Truth]]:
    if card.zone is not Zone.MONSTER and stat in STATS:
        return []
    found = in_force.on_card(state, kind, card)
    return [
        (force, truth)
        for force, truth in found
        if (stat in force.modifier.stats or (kind is Lasting.SWAP_STATS and stat in STATS))
        and (card.position is not Position.SET or force.effect is None)
    ]


def _amount(state: State, force: InForce, card: Placed, truth: Truth) -> tuple[int | None, Truth]:
    if force.value is not None or force.modifier.amount is None:
        return force.value, truth
    stand = replace(Standpoint.of_force(state, force), affected=card)
    number = amounts.value_of(force.modifier.amount, stand)
    return number.listed, truth if number.exactly is not None else None


def _change(state: State, force: InForce, card: Placed) -> "amounts.Number":
    amount = force.modifier.amount
    if force.value is not None or amount is None:
        change = amounts.exact(force.value or 0)
    else:
        change = amounts.value_of(amount, replace(Standpoint.of_force(state, force), affected=card))
    is_reversed = force.modifier.changes_stats and in_force.applying(state, Lasting.REVERSE_GAINS)
    return (
        amounts.Number(-change.high, -change.low, change.listed and -change.listed) if is_reversed else change
    )


def _original(state: State, card: Placed, stat: Measure) -> _Tally:
    tally = _Tally(_printed(card, stat))
    for force, truth in changes_to(state, card, stat, Lasting.SWAP_STATS):
        if _swaps_originals(force) and not _lacks(card, _OTHER[stat]):
            tally.become(_printed(card, _OTHER[stat]), truth)
    base = tally.value
    for force, truth in sorted(
        changes_to(state, card, stat, Lasting.BECOME_ORIGINAL), key=lambda pair: _scales_original(pair[0])
    ):
        if _scales_original(force):  # halving the original ATK twice still halves it once
            tally.become(scaled(base, force), truth)
        else:
            tally = _replaced(tally, *_amount(state, force, card, truth), truth)
            base = tally.value
    return tally


def _swaps_originals(force: InForce) -> bool:
    return Measure.ORIGINAL_ATK in force.modifier.stats


def _scales_original(force: InForce) -> bool:
    amount = force.modifier.amount
    return amount is not None and amount.of == _ITSELF and amount.measure in _ORIGINALS


def _replaced(tally: _Tally, value: int | None, sure: Truth, applies: Truth) -> _Tally:
    if applies:
        tally = _Tally(value)
    tally.sure = tally.sure and bool(sure)
    return tally


def original(state: State, card: Placed, stat: Measure) -> "amounts.Number":
    return amounts.ABSENT if _lacks(card, stat) else _remembered(state, card, stat, changed=False)


def current(state: State, card: Placed, stat: Measure) -> "amounts.Number":
    return amounts.ABSENT if _lacks(card, stat) else _remembered(state, card, stat, changed=True)


def _remembered(state: State, card: Placed, stat: Measure, *, changed: bool) -> "amounts.Number":
    if not in_force.any_stands(state, STAT_CHANGES):
        return _Tally(_printed(card, stat)).number()
    key = (card.id, card.life, stat, changed)
    if key not in state.memo:
        # A change may be worked out from this very value; it then sees the printed one.
        state.memo[key] = _Tally(_printed(card, stat)).number()
        state.memo[key] = (_current if changed else _original)(state, card, stat).number()
    number: amounts.Number = state.memo[key]
    return number


def included_changes(state: State, card: Placed, stat: Measure) -> dict[tuple[object, ...], int]:
    """What a value fixed now would hold already, with each gain so that its end can be undone."""
    return {
        force.key: (_amount(state, force, card, truth)[0] or 0) if truth and kind is Lasting.GAIN else 0
        for kind in STAT_CHANGES
        for force, truth in changes_to(state, card, stat, kind)
    }


def _is_silenced(state: State, card: Placed) -> bool:
    return card.known is not None and card.known.card.is_monster and in_force.is_negated(state, card) is True


def _gains_alone(state: State, card: Placed, gains: list[tuple[InForce, Truth]]) -> _Tally:
    tally = _Tally(0)
    for force, truth in gains:
        tally.gain(_change(state, force, card), truth)
    return tally


def _unswapped(state: State, card: Placed, stat: Measure) -> int | None:
    base = _original(state, card, stat)
    gains = _gains_alone(state, card, changes_to(state, card, stat, Lasting.GAIN))
    return (
        base.value + (gains.value or 0) if base.value is not None and base.sure and gains.is_exact else None
    )


def _current(state: State, card: Placed, stat: Measure) -> _Tally:
    """Start from the newest fixed value, or the original; then apply what that does not hold."""
    changes = {kind: changes_to(state, card, stat, kind) for kind in STAT_CHANGES}
    pins = [force for force, _ in changes[Lasting.BECOME] if force.includes is not None]
    held = pins[-1].includes or {} if pins else {}
    if _printed(card, stat) is None and _is_silenced(state, card):
        standing = {force.key for found in changes.values() for force, _ in found}
        if not pins or not standing.issuperset(held):  # a printed "?" is 0 once its own effect is negated
            return _gains_alone(state, card, changes[Lasting.GAIN])
    fresh = {
        kind: [(force, truth) for force, truth in found if force.key not in held and force.includes is None]
        for kind, found in changes.items()
    }
    if pins and not fresh[Lasting.BECOME_ORIGINAL] and not _has_lost_its_base(state, card, pins[-1], changes):
        tally = _replaced(_Tally(None), pins[-1].value, pins[-1].sure, True)
        lasting = {force.key for force, _ in changes[Lasting.GAIN]}
        if tally.value is not None and pins[-1].effect is None:
            tally.value -= sum(gain for key, gain in held.items() if key not in lasting)
            if in_force.applying(state, Lasting.REVERSE_GAINS):
                tally.value -= 2 * sum(gain for key, gain in held.items() if key in lasting)
    else:
        tally = _original(state, card, stat)
        fresh[Lasting.GAIN] = changes[Lasting.GAIN]
        if tally.value is None and card.known and card.known.card.is_monster:
            is_plain = not changes[Lasting.BECOME_ORIGINAL] and _is_set_only_while_it_applies(card.known)
            if is_plain or changes[Lasting.GAIN]:
                tally = _Tally(0)  # a printed "?" that its own effect builds up
    return _with_changes(state, card, stat, tally, fresh)


def _has_lost_its_base(state: State, card: Placed, pin: InForce, changes: Changes) -> bool:
    """Whether a value that the situation gave rested on an effect of its own that set it, now negated."""
    standing = {force.key for found in changes.values() for force, _ in found}
    gone = any(
        not gain and key[0] == card.id and key not in standing for key, gain in (pin.includes or {}).items()
    )
    return gone and pin.effect is None and _is_silenced(state, card)


def _with_changes(state: State, card: Placed, stat: Measure, tally: _Tally, fresh: Changes) -> _Tally:
    for force, truth in sorted(fresh[Lasting.BECOME], key=lambda pair: pair[0].lingers):
        tally = _replaced(tally, *_amount(state, force, card, truth), truth)
        if force.lingers and truth:
            fresh = _begun_after(force, fresh, state)
    for force, truth in fresh[Lasting.GAIN]:
        tally.gain(_change(state, force, card), truth)
    for force, truth in fresh[Lasting.SCALE]:
        tally.become(scaled(tally.value, force), truth)
    for force, truth in fresh[Lasting.SWAP_STATS]:
        if not _swaps_originals(force) and not _lacks(card, _OTHER[stat]):
            tally.become(_unswapped(state, card, _OTHER[stat]), truth)
    return tally


def _begun_after(setter: InForce, changes: Changes, state: State) -> Changes:
    """A value that an activated effect sets overwrites the changes that were in force by then."""
    keys = [force.key for force in state.lingering]
    later = keys[keys.index(setter.key) + 1 :]
    return {kind: [pair for pair in found if pair[0].key in later] for kind, found in changes.items()}


def scaled(value: int | None, force: InForce) -> int | None:
    amount = force.modifier.amount
    return None if value is None or amount is None else math.ceil(value * amount.value / amount.divisor)


def graded(state: State, card: Placed, measure: Measure, printed: int) -> "amounts.Number":
    """A Level, Rank or Pendulum Scale, with the changes in force."""
    key = (card.id, card.life, measure)
    if key not in state.memo:
        if not any(in_force.may_change(state, kind, measure) for kind in (Lasting.BECOME, Lasting.GAIN)):
            return amounts.exact(printed)
        state.memo[key] = amounts.exact(printed)
        tally = _Tally(printed)
        for force, truth in changes_to(state, card, measure, Lasting.BECOME):
            tally = _replaced(tally, *_amount(state, force, card, truth), truth)
        for force, truth in changes_to(state, card, measure, Lasting.GAIN):
            tally.gain(_change(state, force, card), truth)
        state.memo[key] = tally.number(least=1 if measure is not Measure.SCALE else 0)
    number: amounts.Number = state.memo[key]
    return number
