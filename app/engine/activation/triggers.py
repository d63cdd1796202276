"""Whether the event that an effect waits for has just happened."""

from msgspec import Struct

from app.effects.effect import Effect, EffectKind, KnownCard, per_card
from app.effects.happening import Happening
from app.effects.selection import Ref
from app.effects.terms import Zone
from app.effects.trigger import Trigger
from app.engine.activation.events_at_hand import occurrences_for
from app.engine.duel.records import Occurrence
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.queries import occurrences
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import Placed, RuleSet, Seat

TRIGGER_KINDS = frozenset({EffectKind.TRIGGER, EffectKind.FLIP})
_SIDES = 3  # the turn player, their partner, the opponents
HIDDEN_RANK = 2 * _SIDES


class Met(Struct, frozen=True):
    trigger: Trigger
    occurrence: Occurrence
    truth: Truth


@per_card
def trigger_effects(known: KnownCard) -> tuple[Effect, ...]:
    return tuple(effect for effect in known.reading.effects if effect.kind in TRIGGER_KINDS)


def rank(state: State, effect: Effect, card: Placed, seat: Seat) -> int | None:
    """A trigger's place among simultaneous ones; None for any other effect."""
    if effect.kind not in TRIGGER_KINDS:
        return None
    if state.duel.rules is RuleSet.OCG and card.zone is Zone.HAND and not effect.mandatory:
        return HIDDEN_RANK
    turn_player = state.clock.player
    side = 0 if seat == turn_player else 1 if team_of(seat) == team_of(turn_player) else 2
    return side if effect.mandatory else _SIDES + side


def _saw_it(trigger: Trigger, stand: Standpoint, occurrence: Occurrence) -> bool:
    """A card answers only what happened to it, or what happened once it was in its place."""
    if occurrence.card is not None and occurrence.card.id == stand.card.id:
        return not _waits_for_other_summons(trigger)
    if trigger.subject is not None and trigger.subject.ref is Ref.EQUIPPED:  # it left with its monster
        return True
    if stand.card.zone is Zone.HAND:  # nobody can tell since when it has been there
        return True
    return stand.state.arrived.get(stand.card.id, -1) < _began(occurrence, stand.state)


def _waits_for_other_summons(trigger: Trigger) -> bool:
    """A monster is not yet on the field as it is summoned, so only a text that names it takes that in."""
    subject = trigger.subject
    if trigger.happening is not Happening.SUMMONED or subject is None:
        return False
    return not any(each.ref or each.names for each in (subject, *subject.any_of))


def _began(occurrence: Occurrence, state: State) -> int:
    """An activation is answered once its chain has resolved, but it happened before its cost was paid."""
    if Happening.LINK_RESOLVED not in occurrence.happenings:
        return occurrence.beat
    beats = (use.beat for use in reversed(state.uses) if use.link and use.link.card == occurrence.card)
    return next(beats, occurrence.beat)


def is_answered(met: Met, stand: Standpoint) -> bool:
    """Whether this effect is on the chain for that event. Only a mandatory one activates for each."""
    state, effect, text = stand.state, stand.effect, stand.printed_on or stand.card
    own = [
        it for it in state.chain if effect and (it.printed_on.id, it.effect.label) == (text.id, effect.label)
    ]
    repeats = effect and effect.mandatory and met.truth and not met.trigger.is_about_itself
    if not own or not repeats or met.occurrence not in state.answerable:
        return bool(own)
    return any(not it.event or _began(it.event, state) == _began(met.occurrence, state) for it in own)


def meetings(triggers: tuple[Trigger, ...], stand: Standpoint) -> list[Met]:
    """Each occurrence that sets off one of these triggers, or may."""
    return [
        Met(trigger, occurrence, truth)
        for trigger in triggers
        for occurrence in occurrences_for(trigger, stand)
        if _saw_it(trigger, stand, occurrence)
        and (truth := occurrences.fits(trigger, occurrence, stand)) is not False
    ]


def moved_again(met: Met, card: Placed) -> bool:
    happened_to = met.occurrence.card
    if card.zone is Zone.HAND and not met.trigger.is_about_itself:  # any copy in the hand could answer it
        return False
    return (
        met.occurrence.sure
        and happened_to is not None
        and happened_to.id == card.id
        and (met.occurrence.life != card.life and met.trigger.happening is not Happening.DESTROYS_BY_BATTLE)
    )


def missed_timing(met: Met, effect: Effect) -> bool:
    return met.trigger.misses_timing and not effect.mandatory and not met.occurrence.last


def waits_for_a_phase(effect: Effect) -> bool:
    timing = effect.timing
    is_timed = bool(timing.phases or timing.steps) and not (effect.triggers or effect.responses)
    return is_timed and effect.kind in TRIGGER_KINDS
