"""The arithmetic of ATK, DEF and Levels, given the changes that apply to one card."""

import math
from collections.abc import Sequence

from msgspec import Struct

from app.cards.model import Tag
from app.effects.effect import KnownCard, Topic, per_card
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.terms import Zone
from app.engine.duel.looks import body_of
from app.engine.duel.numbers import ABSENT, UNKNOWN, Number, exact
from app.engine.duel.records import ForceKey, InForce
from app.engine.duel.timestamps import began_before
from app.engine.duel.truth import Truth
from app.engine.situation import Placed

STATS = (Measure.ATK, Measure.DEF)
_OTHER = {Measure.ATK: Measure.DEF, Measure.DEF: Measure.ATK}
_ORIGINALS = (Measure.ORIGINAL_ATK, Measure.ORIGINAL_DEF)
_ITSELF = CardFilter(ref=Ref.AFFECTED)


class Adjustment(Struct, frozen=True):
    """One modifier's change to one card's numbers, with its amount worked out."""

    force: InForce
    truth: Truth
    amount: Number = UNKNOWN

    @property
    def kind(self) -> Lasting:
        return self.force.modifier.kind

    def changes(self, measure: Measure) -> bool:
        return measure in self.force.modifier.stats or (self.kind is Lasting.SWAP_STATS and measure in STATS)


class _Tally:
    """A running value, which stays a best guess once any step is unsure.

    While only gains are unsure, it is known by how much it may be `under` or `over` the truth.
    """

    def __init__(self, value: int | None) -> None:
        self.value = value
        self.sure = value is not None
        self.under = self.over = 0.0

    @property
    def is_exact(self) -> bool:
        return self.sure and not self.under and not self.over

    def become(self, value: int | None, truth: Truth) -> None:
        """A new value that is worked out from the old one."""
        self.sure = bool(truth) and value is not None and self.is_exact
        if truth:
            self.value = value

    def replaced(self, setter: Adjustment) -> "_Tally":
        tally = _Tally(setter.amount.listed) if setter.truth else self
        tally.sure = tally.sure and bool(setter.truth) and setter.amount.exactly is not None
        return tally

    def gain(self, change: Number, applies: Truth) -> None:
        guess = (change.listed or 0) if applies else 0
        low, high = (change.low, change.high) if applies else (min(change.low, 0), max(change.high, 0))
        self.over += guess - low
        self.under += high - guess
        if self.value is not None:
            self.value += guess

    def number(self, least: int = 0) -> Number:
        if self.value is None:
            return UNKNOWN
        value = max(least, self.value)
        if not self.sure:
            return Number(0, math.inf, value)
        return Number(max(least, self.value - self.over), max(least, self.value + self.under), value)


def printed(card: Placed, stat: Measure) -> int | None:
    if card.known is not None and card.known.card.is_monster:
        return card.known.card.atk if stat is Measure.ATK else card.known.card.defense
    body = body_of(card)
    stated = body and (body.atk if stat is Measure.ATK else body.defense)
    return stated if isinstance(stated, int) else card.atk if stat is Measure.ATK else card.defense


def lacks(card: Placed, stat: Measure) -> bool:
    if card.known is None:
        return False
    if not card.known.card.is_monster:
        return card.zone is not Zone.MONSTER
    return stat is Measure.DEF and Tag.LINK in card.known.card.tags


def scaled(value: int | None, force: InForce) -> int | None:
    amount = force.modifier.amount
    return None if value is None or amount is None else math.ceil(value * amount.value / amount.divisor)


def scales_original(force: InForce) -> bool:
    amount = force.modifier.amount
    return amount is not None and amount.of == _ITSELF and amount.measure in _ORIGINALS


def _swaps_originals(force: InForce) -> bool:
    return Measure.ORIGINAL_ATK in force.modifier.stats


def _is_fully_read_monster(card: Placed) -> bool:
    """As far as its ATK and DEF go."""
    return card.known is not None and card.known.card.is_monster and not _has_unread_stats(card.known)


def _has_unread_stats(known: KnownCard) -> bool:
    unread = (*known.reading.unread, *(it for effect in known.reading.effects for it in effect.unread))
    return any(Topic.STATS in clause.topics for clause in unread)


@per_card
def _is_set_only_while_it_applies(known: KnownCard) -> bool:
    """Whether a printed "?" is 0 unless a continuous effect says otherwise, with no past to ask about."""
    effects = known.reading.effects
    started = (it for effect in effects for action in effect.actions for it in action.modifiers)
    return (
        any(it.changes_stats for effect in effects for it in effect.modifiers)
        and not any(it.changes_stats for it in started)
        and not _has_unread_stats(known)
    )


def _of_kind(changes: Sequence[Adjustment], kind: Lasting) -> list[Adjustment]:
    return [each for each in changes if each.force.modifier.kind is kind]


def held_by(changes: Sequence[Adjustment], measure: Measure) -> dict[ForceKey, int | None]:
    """What a value fixed now would hold already, with each known gain so that it can be followed."""
    return {
        each.force.key: each.amount.listed if each.truth and each.kind is Lasting.GAIN else None
        for each in changes
        if each.changes(measure)
    }


class Sums(Struct, frozen=True):
    """One card's numbers. `changes` are in the order of their timestamps."""

    card: Placed
    changes: Sequence[Adjustment]
    silenced: bool = False  # it is a monster whose effects are negated
    reverses_gains: bool = False

    def original(self, stat: Measure) -> Number:
        if lacks(self.card, stat):
            return ABSENT
        is_set = _of_kind(self._changes_to(stat), Lasting.BECOME_ORIGINAL)
        if printed(self.card, stat) is None and not is_set and _is_fully_read_monster(self.card):
            return exact(0)  # a printed "?"
        return self._original(stat).number()

    def current(self, stat: Measure) -> Number:
        """Start from the newest fixed value, or the original; then apply what that does not hold."""
        if lacks(self.card, stat):
            return ABSENT
        if not self.changes and (value := printed(self.card, stat)) is not None:
            return exact(value)
        changes = self._changes_to(stat)
        pin = _newest_pin(changes)
        has_lost_support = pin is None or not _keys(changes).issuperset(pin.force.includes or ())
        if printed(self.card, stat) is None and self.silenced and has_lost_support:
            return self._gains_alone(changes).number()  # a printed "?" is 0 once its effect is negated
        fresh = _not_held_by(pin, changes)
        if pin and not _of_kind(fresh, Lasting.BECOME_ORIGINAL) and not self._has_lost_its_base(pin, changes):
            tally = self._from_pin(pin, changes, stat)
        else:
            tally = self._base(stat, changes)
            fresh = [each for each in changes if each.kind is Lasting.GAIN or each in fresh]
        tally = self._with_changes(stat, tally, fresh)
        tally.sure = tally.sure and not _may_be_pinned_since(pin, changes)
        return tally.number()

    def graded(self, measure: Measure, base: int) -> Number:
        """A Level, Rank or Pendulum Scale."""
        changes = self._changes_to(measure)
        if not changes:
            return exact(base)
        pin = _newest_pin(changes)
        tally = self._from_pin(pin, changes, measure) if pin else _Tally(base)
        tally = self._with_changes(measure, tally, _not_held_by(pin, changes))
        tally.sure = tally.sure and not _may_be_pinned_since(pin, changes)
        return tally.number(least=0 if measure is Measure.SCALE else 1)

    def _changes_to(self, measure: Measure) -> list[Adjustment]:
        return [each for each in self.changes if each.changes(measure)]

    def _original(self, stat: Measure) -> _Tally:
        card, changes = self.card, self._changes_to(stat)
        tally = _Tally(printed(card, stat))
        for each in _of_kind(changes, Lasting.SWAP_STATS):
            if _swaps_originals(each.force) and not lacks(card, _OTHER[stat]):
                tally.become(printed(card, _OTHER[stat]), each.truth)
        setters = _of_kind(changes, Lasting.BECOME_ORIGINAL)
        for each in setters:
            tally = tally if scales_original(each.force) else tally.replaced(each)
        base = tally.value
        for each in setters:
            if scales_original(each.force):  # halving the original ATK twice still halves it once
                tally.become(scaled(base, each.force), each.truth)
        return tally

    def _base(self, stat: Measure, changes: list[Adjustment]) -> _Tally:
        """A printed "?" that the card's own effect builds up starts from 0."""
        tally, known = self._original(stat), self.card.known
        if tally.value is not None or known is None or not known.card.is_monster:
            return tally
        is_plain = not _of_kind(changes, Lasting.BECOME_ORIGINAL) and (
            _is_set_only_while_it_applies(known)
            or (self.card.since >= 0 and _is_fully_read_monster(self.card))
        )
        return _Tally(0) if is_plain or _of_kind(changes, Lasting.GAIN) else tally

    def _from_pin(self, pin: Adjustment, changes: list[Adjustment], measure: Measure) -> _Tally:
        """A value that the situation gave follows the gains that it held, as they end, grow or shrink."""
        tally = _Tally(pin.force.value)
        if tally.value is None or pin.force.effect is not None:
            return tally
        gains = {each.force.key: each for each in _of_kind(changes, Lasting.GAIN)}
        for key, held in (pin.force.includes or {}).items():
            if held is None:
                continue
            if (gain := gains.get(key)) is None:
                tally.value -= held
            elif self.reverses_gains and measure in STATS:
                tally.value -= 2 * held
            elif gain.truth and gain.amount.listed is not None:
                tally.value += gain.amount.listed - held
        return tally

    def _has_lost_its_base(self, pin: Adjustment, changes: list[Adjustment]) -> bool:
        """Whether a value that the situation gave rested on its own effect that set it, now negated."""
        if pin.force.effect is not None or not self.silenced:
            return False
        standing, held = _keys(changes), pin.force.includes or {}
        return any(not gain and key[0] == self.card.id and key not in standing for key, gain in held.items())

    def _gain(self, tally: _Tally, gain: Adjustment) -> None:
        is_reversed = self.reverses_gains and gain.force.modifier.changes_stats
        tally.gain(gain.amount.negative() if is_reversed else gain.amount, gain.truth)

    def _gains_alone(self, changes: list[Adjustment]) -> _Tally:
        tally = _Tally(0)
        for gain in _of_kind(changes, Lasting.GAIN):
            self._gain(tally, gain)
        return tally

    def _unswapped(self, stat: Measure) -> int | None:
        base, gains = self._original(stat), self._gains_alone(self._changes_to(stat))
        is_known = base.sure and gains.is_exact
        return base.value + (gains.value or 0) if base.value is not None and is_known else None

    def _with_changes(self, stat: Measure, tally: _Tally, fresh: list[Adjustment]) -> _Tally:
        setters = sorted(_of_kind(fresh, Lasting.BECOME), key=lambda each: each.force.lingers)
        for setter in setters:
            tally = tally.replaced(setter)
            if setter.force.lingers and setter.truth and setter in fresh:
                # A value that an activated effect sets overwrites the changes in force by then.
                fresh = [each for each in fresh[fresh.index(setter) + 1 :] if each.force.lingers]
        if len(setters) > 1 and _are_rivals(*setters[-2:]):
            tally.sure = False
        for each in _of_kind(fresh, Lasting.GAIN):
            self._gain(tally, each)
        for each in _of_kind(fresh, Lasting.SCALE):
            tally.become(scaled(tally.value, each.force), each.truth)
        for each in _of_kind(fresh, Lasting.SWAP_STATS):
            if not _swaps_originals(each.force) and not lacks(self.card, _OTHER[stat]):
                tally.become(self._unswapped(_OTHER[stat]), each.truth)
        return tally


def _keys(changes: list[Adjustment]) -> set[ForceKey]:
    return {each.force.key for each in changes}


def _newest_pin(changes: list[Adjustment]) -> Adjustment | None:
    """A pin is a current value that was fixed at some moment, and holds the changes in force then."""
    return next((it for it in reversed(changes) if it.force.includes is not None and it.truth), None)


def _may_be_pinned_since(pin: Adjustment | None, changes: list[Adjustment]) -> bool:
    later = changes[changes.index(pin) + 1 :] if pin and pin is not changes[-1] else [] if pin else changes
    return any(each.force.includes is not None for each in later)


def _not_held_by(pin: Adjustment | None, changes: list[Adjustment]) -> list[Adjustment]:
    held = pin.force.includes or {} if pin else {}
    return [each for each in changes if each.force.includes is None and each.force.key not in held]


def _are_rivals(first: Adjustment, second: Adjustment) -> bool:
    """They set different values, and the situation does not show which began later."""
    return first.amount != second.amount and began_before(first.force, second.force) is None
