"""Whether a condition holds."""

import math
from collections.abc import Iterable

from app.effects.condition import (
    Activated,
    AllOf,
    AnyOf,
    Compare,
    Condition,
    During,
    Exists,
    Happened,
    Not,
    Only,
    Since,
    Unseen,
)
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import Moment, Party, Period
from app.effects.trigger import Trigger
from app.engine.duel import history
from app.engine.duel.numbers import Number, compare, is_between
from app.engine.duel.records import Use
from app.engine.duel.truth import Truth, all_of, any_of, both, opposite
from app.engine.queries import activations, groups, matching, occurrences
from app.engine.queries.standpoint import Standpoint


def all_hold(conditions: tuple[Condition, ...], stand: Standpoint) -> Truth:
    return all_of(holds(condition, stand) for condition in conditions) if conditions else True


def holds(condition: Condition, stand: Standpoint) -> Truth:
    match condition:
        case Exists():
            return _exists(condition, stand)
        case Only():
            return _only(condition, stand)
        case Compare():
            left, right = (matching.value_of(side, stand) for side in (condition.left, condition.right))
            return compare(left, condition.relation, right.plus(condition.margin))
        case During():
            return _during(condition, stand)
        case Happened():
            return _happened(condition, stand)
        case Activated():
            return _activated(condition, stand)
        case Not():
            return opposite(holds(condition.condition, stand))
        case AnyOf():
            return any_of(holds(each, stand) for each in condition.conditions)
        case AllOf():
            return all_hold(condition.conditions, stand)
        case Since():
            return None if _may_be_now(condition.moment, stand) else False
        case Unseen():
            return holds(condition.test, stand) if condition.test else None


def _exists(condition: Exists, stand: Standpoint) -> Truth:
    wanted = condition.cards
    left = stand.event.card if stand.event and stand.event.destination else None
    if wanted.ref is Ref.THIS and (wanted.positions or wanted.summoned) and left and left.id == stand.card.id:
        # A trigger on leaving the field asks how the card last stood there.
        stood = matching.fits(wanted, left, stand)
        return stood if condition.least else opposite(stood)
    found = matching.find(wanted, stand)
    if condition.least and (condition.alike or condition.unlike):
        group = Selection(wanted, condition.least, alike=condition.alike, unlike=condition.unlike)
        if groups.enough(found, group, stand) is False:
            return False
    count = (found.distinct_names() if condition.distinct_names else found).count
    return is_between(count, condition.least, condition.most)


def _may_be_now(moment: Moment, stand: Standpoint) -> bool:
    clock = stand.state.clock
    return moment.phase in (None, clock.phase) and stand.on_side(moment.turn, clock.player)


def _only(condition: Only, stand: Standpoint) -> Truth:
    found = matching.find(condition.among, stand)
    all_fit = all_of(matching.fits(condition.fits, card, stand) for card in found.sure)
    return all_of((found.at_least(1), all_fit, None if found.open or found.maybe else True))


def is_turn_of(party: Party, stand: Standpoint) -> bool:
    """In a Tag Duel a partner's turn counts as an opponent's."""
    own = stand.state.clock.player == stand.seat
    return own if party is Party.YOU else not own if party is Party.OPPONENT else True


def _during(condition: During, stand: Standpoint) -> Truth:
    state, clock = stand.state, stand.state.clock
    is_then = (
        stand.on_side(condition.turn, clock.player)
        and (not condition.phases or clock.phase in condition.phases)
        and (not condition.windows or (state.window in condition.windows and state.battle is not None))
    )
    if not is_then or not condition.at_start:
        return is_then
    if clock.phase_began is not None:
        return state.beat == clock.phase_began
    return False if state.last_chain or state.normal_summons or state.beat else None


def _counted(truths: Iterable[Truth], *, whole: bool) -> Number:
    found = [truth for truth in truths if truth is not False]
    sure = found.count(True)
    return Number(sure, len(found) if whole else math.inf, sure)


def _is_new(subject: CardFilter | None, stand: Standpoint) -> bool:
    """It asks about this card, which came to its place among the events, so nothing earlier counts."""
    return subject is not None and subject.ref is Ref.THIS and stand.card.life > 0


def _happened(condition: Happened, stand: Standpoint) -> Truth:
    state = stand.state
    trigger = Trigger(
        happening=condition.happening,
        subject=condition.subject,
        other=condition.other,
        party=condition.party,
        origins=condition.origins,
        causes=condition.causes,
        by=condition.by,
        methods=condition.methods,
        ends_in=condition.ends_in,
        by_card=condition.by_card,
        direct=condition.direct,
        least_damage=condition.least_damage,
        except_by=condition.except_by,
        except_as=condition.except_as,
        unseen=condition.unseen,
    )
    truths = (
        occurrences.fits(trigger, each, stand)
        for each in state.history
        if condition.happening in each.happenings
        and history.falls_in(each, condition.period, state, stand.card)
    )
    whole = history.is_whole(condition.period, state, stand.card) or _summons_are_counted(condition, stand)
    whole = whole or _is_new(condition.subject, stand)
    whole = whole and condition.happening is not Happening.OTHER
    return is_between(_counted(truths, whole=whole), condition.least, condition.most)


def _summons_are_counted(condition: Happened, stand: Standpoint) -> bool:
    duel = stand.state.duel
    seats = [seat for seat in duel.seating.seats if stand.on_side(condition.party, seat)]
    is_about_summons = condition.happening is Happening.SUMMONED and condition.period is Period.TURN
    return is_about_summons and duel.counted_summons.issuperset(seats)


def _activated(condition: Activated, stand: Standpoint) -> Truth:
    state, period = stand.state, condition.period
    uses = (use for use in state.uses if history.falls_in(use, period, state, stand.card))
    timely = (use for use in uses if not _was_untimely(condition, use, stand))
    truths = (_was_such_a_use(condition.activations, use, stand) for use in timely)
    count = _counted(
        truths,
        whole=history.is_whole(period, state, stand.card) or _is_new(condition.activations.card, stand),
    )
    return is_between(count, condition.least, condition.most)


def _was_untimely(condition: Activated, use: Use, stand: Standpoint) -> bool:
    """Whether it is known to have been made outside the turn or the phases that the condition names."""
    clock = stand.state.clock
    for time in (each for each in condition.meanwhile if isinstance(each, During)):
        if use.turn == clock.turn and not stand.on_side(time.turn, clock.player):
            return True
        if use.phase and time.phases and use.phase not in time.phases:
            return True
    return False


def _was_such_a_use(wanted: Response, use: Use, stand: Standpoint) -> Truth:
    """A negated activation does not count. What a past link included is not looked into."""
    if use.negated or not stand.on_side(wanted.party, use.seat):
        return False
    truth = activations.is_of_kind(wanted, use.link, stand) if use.link else None
    return both(truth, None) if wanted.includes or wanted.would_destroy else truth
