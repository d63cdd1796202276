"""Whether a condition holds."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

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
from app.effects.effect import EffectKind
from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref, Selection
from app.effects.terms import Moment, Party, Period, Phase
from app.effects.trigger import Trigger
from app.engine.duel import history
from app.engine.duel.clock import deadline
from app.engine.duel.numbers import Number, compare, is_between
from app.engine.duel.records import Occurrence, Use
from app.engine.duel.state import State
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
            return _may_be_now(condition.moment, stand) and _is_due(condition, stand)
        case Unseen():
            return holds(condition.test, stand) if condition.test else None


def _exists(condition: Exists, stand: Standpoint) -> Truth:
    wanted = condition.cards
    left = stand.event.card if stand.event and stand.event.destination else None
    if wanted.ref is Ref.THIS and (wanted.positions or wanted.summoned) and left and left.id == stand.card.id:
        # A trigger on leaving the field asks how the card last stood there.
        stood = matching.fits(wanted, left, stand)
        return stood if condition.least else opposite(stood)
    if condition.least and (condition.alike or condition.unlike):
        return _are_alike(condition, stand)
    found = matching.find(wanted, stand)
    if wanted.ref is Ref.PREVIOUS and wanted.zones and not stand.resolving:  # "while that Token is there"
        found = found.narrowed(lambda card: stand.state.current(card) is not None)
    count = (found.distinct_names() if condition.distinct_names else found).count
    return is_between(count, condition.least, condition.most)


def _are_alike(condition: Exists, stand: Standpoint) -> Truth:
    """It takes two cards to have "the same" anything. That test is all that makes them `unseen`."""
    wanted = replace(condition.cards, unseen=False)
    group = Selection(
        wanted,
        max(2, condition.least),
        distinct_names=condition.distinct_names,
        alike=condition.alike,
        unlike=condition.unlike,
    )
    found = matching.find(wanted, stand)
    if wanted.ref or condition.most is not None:  # it is asked of every one of them
        return both(groups.enough(found, replace(group, least=condition.least), stand), None)
    return groups.enough(found, group, stand)


def _may_be_now(moment: Moment, stand: Standpoint) -> bool:
    clock = stand.state.clock
    return moment.phase in (None, clock.phase) and stand.on_side(moment.turn, clock.player)


def _counted_from(condition: Since, stand: Standpoint) -> Occurrence | Use | None:
    """The last time that the history shows its event. With none named, that is its own activation."""
    state, event = stand.state, condition.event
    if isinstance(event, Happened):
        trigger = _as_trigger(event)
        done = (it for it in reversed(state.history) if event.happening in it.happenings)
        return next(
            (it for it in done if _is_still_so(it, stand) and occurrences.fits(trigger, it, stand)), None
        )
    uses = (it for it in reversed(state.uses) if it.link and _is_its_own_use(it, stand))
    if isinstance(event, Activated):
        return next((it for it in uses if _was_such_a_use(event.activations, it, stand)), None)
    return None if event else next((it for it in uses if it.label == _effect_before(stand)), None)


def _is_still_so(done: Occurrence, stand: Standpoint) -> bool:
    return done.card is None or done.card.id != stand.card.id or done.life == stand.card.life


def _is_due(condition: Since, stand: Standpoint) -> Truth:
    state, event, began = stand.state, condition.event, _counted_from(condition, stand)
    if began is None or began.phase is None:
        if isinstance(event, Happened) and _is_new(event.subject, stand):
            return _happened(replace(event, period=Period.DUEL), stand) and None
        return None
    clock, seating = state.clock, state.duel.seating
    then = replace(
        clock, turn=began.turn, phase=began.phase, player=seating.after(clock.player, began.turn - clock.turn)
    )
    return deadline(condition.moment, stand.seat, then, seating).is_now(clock)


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
    has_played = state.last_chain or state.normal_summons or state.beat
    return False if has_played or (clock.phase is Phase.MAIN1 and _played_earlier(state)) else None


def _played_earlier(state: State) -> bool:
    """In a way that only a Main Phase allows."""
    summons = (it for it in state.history if Happening.SUMMONED in it.happenings and it.cause is Cause.RULE)
    slow = (use.link.effect for use in state.uses if use.link and use.link.effect.spell_speed == 1)
    return any(summons) or any(it.kind in (EffectKind.IGNITION, EffectKind.ACTIVATION) for it in slow)


def _counted(truths: Iterable[Truth], *, whole: bool) -> Number:
    found = [truth for truth in truths if truth is not False]
    sure = found.count(True)
    return Number(sure, len(found) if whole else math.inf, sure)


def _is_new(subject: CardFilter | None, stand: Standpoint) -> bool:
    """It asks about this card, which came to its place among the events, so nothing earlier counts."""
    return subject is not None and subject.ref is Ref.THIS and stand.card.life > 0


def _as_trigger(condition: Happened) -> Trigger:
    return Trigger(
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
        unseen=condition.unseen
        and (bool(condition.meanwhile) or not (condition.except_by or condition.except_as)),
    )


def _battled(condition: Happened, stand: Standpoint) -> Truth:
    """A monster has battled once it has come to damage calculation."""
    state, card, subject = stand.state, stand.card, condition.subject or CardFilter()
    roles = subject.marks & {Mark.ATTACKING, Mark.BEING_ATTACKED}
    trigger = replace(_as_trigger(condition), subject=replace(subject, marks=subject.marks - roles))
    truths = (
        occurrences.fits(trigger, each, stand)
        for each in history.battles_in(condition.period, state, card)
        if each.card and (not roles or (each.card.seat == each.seat) is (Mark.ATTACKING in roles))
    )
    whole = subject.ref is Ref.THIS and history.shows_its_battles(condition.period, state, card)
    is_under_way = state.battle is not None and state.battle.result is None and state.in_damage_step
    whole = whole and not (is_under_way and state.battle and state.battle.involves(card))
    return is_between(_counted(truths, whole=whole), condition.least, condition.most)


def _happened(condition: Happened, stand: Standpoint) -> Truth:
    if condition.happening is Happening.BATTLES:
        return _battled(condition, stand)
    state, trigger = stand.state, _as_trigger(condition)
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
    since = stand.counts_from
    uses = (use for use in uses if since is None or (use.beat >= since and not use.negated))
    uses = (use for use in uses if since is None or stand.card is None or use.card.id != stand.card.id)
    timely = (use for use in uses if not _was_untimely(condition, use, stand))
    truths = (_was_such_a_use(condition.activations, use, stand) for use in timely)
    count = _counted(
        truths,
        whole=since is not None
        or history.is_whole(period, state, stand.card)
        or _is_new(condition.activations.card, stand),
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


def _effect_before(stand: Standpoint) -> str | None:
    """The label of what "this effect" means: the last one that is activated, of those printed before."""
    text, own = (stand.printed_on or stand.card).known, stand.effect
    effects = text.reading.effects if text and own else ()
    before = [it for it in effects if own and it.activates and it.span.start < own.span.start]
    return max(before, key=lambda it: it.span.start).label if before else None


def _is_its_own_use(use: Use, stand: Standpoint) -> bool:
    """By this card, not negated, and since then it has been moved by nothing but that effect."""
    card, link = stand.card, use.link
    if use.card.id != card.id or use.negated or (link and link.negated):
        return False
    moves = (it for it in stand.state.history if it.card and it.card.id == card.id and it.destination)
    later = [it for it in moves if it.life > (link.life if link else use.card.life)]
    return all(it.by_card and it.by_card.id == card.id for it in later[:1]) and len(later) <= 1


def _was_such_a_use(wanted: Response, use: Use, stand: Standpoint) -> Truth:
    """A negated activation does not count. What a past link included is not looked into."""
    if use.negated or not stand.on_side(wanted.party, use.seat):
        return False
    if wanted.unseen and wanted.card == THIS_CARD and not (wanted.answers or wanted.paid_by):
        return _is_its_own_use(use, stand) and (use.label == _effect_before(stand) or None)
    truth = activations.is_of_kind(wanted, use.link, stand) if use.link else None
    return both(truth, None) if wanted.includes or wanted.would_destroy else truth
