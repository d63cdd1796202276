"""Whether the event that an effect waits for has just happened."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.happening import Happening
from app.effects.selection import CardFilter, Mark, Ref
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.trigger import Trigger
from app.engine.activation.occurrences import occurrences_for
from app.engine.board import matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import Occurrence, State
from app.engine.board.truth import Truth, all_of
from app.engine.seating import team_of
from app.engine.situation import Placed, RuleSet, Seat

TRIGGER_KINDS = frozenset({EffectKind.TRIGGER, EffectKind.FLIP})
_SIDES = 3  # the turn player, their partner, the opponents
HIDDEN_RANK = 2 * _SIDES


class Met(Struct, frozen=True):
    trigger: Trigger
    occurrence: Occurrence
    truth: Truth


@lru_cache(maxsize=640)
def trigger_effects(known: KnownCard) -> tuple[Effect, ...]:
    return tuple(effect for effect in known.reading.effects if effect.kind in TRIGGER_KINDS)


def rank(state: State, effect: Effect, card: Placed, seat: Seat) -> int | None:
    """A trigger's place among simultaneous ones; None for any other effect."""
    if effect.kind not in TRIGGER_KINDS:
        return None
    if state.duel.rules is RuleSet.OCG and card.zone is Zone.HAND and not effect.mandatory:
        return HIDDEN_RANK
    turn_player = state.duel.turn_player
    side = 0 if seat == turn_player else 1 if team_of(seat) == team_of(turn_player) else 2
    return side if effect.mandatory else _SIDES + side


def _side_fits(
    wanted: CardFilter | None, card: Placed | None, stand: Standpoint, *, left: bool = False
) -> Truth:
    """A battler is described as it was in the battle. A card that has `left` is seen even if it was Set."""
    if wanted is None or card is None:
        return wanted is None
    if wanted.ref is Ref.EQUIPPED and stand.card.zone is Zone.GRAVEYARD:
        gone = (each.card for each in stand.state.answerable if each.card and each.card.id == stand.card.id)
        return any(equip.equipped_to == card.id for equip in gone)
    if attack := stand.state.attack:
        roles = {Mark.ATTACKING: attack.attacker, Mark.BEING_ATTACKED: attack.target}
        if any(
            not battler or battler.id != card.id for mark, battler in roles.items() if mark in wanted.marks
        ):
            return False
        if wanted.marks:
            wanted = replace(wanted, marks=wanted.marks.difference(roles))
        if wanted.face_up is False and attack.flipped and attack.target and attack.target.id == card.id:
            card, left = replace(card, position=Position.SET), True
    return matching.fits(wanted, card, stand, anywhere=True, peek=left or card.zone not in ON_FIELD)


def _method_fits(wanted: frozenset[SummonMethod], occurrence: Occurrence) -> Truth:
    method = occurrence.method
    if method is None:
        return None
    return method in wanted or method.broadly in wanted


def _tests(trigger: Trigger, occurrence: Occurrence, stand: Standpoint) -> Iterator[Truth]:
    card = occurrence.card
    if trigger.happening not in occurrence.happenings:
        yield None
        if card is None:
            return
    yield _side_fits(trigger.subject, card, stand, left=occurrence.destination not in (None, *ON_FIELD))
    yield _side_fits(trigger.other, occurrence.other, stand)
    if trigger.party is not Party.ANY and (seat := occurrence.seat or (card and card.seat)):
        yield stand.on_side(trigger.party, seat)
    origins = trigger.origins or (ON_FIELD if trigger.happening is Happening.LEAVES else None)
    if origins and occurrence.origin is not None:
        yield occurrence.origin in origins
    if trigger.ends_in and occurrence.destination is not None:
        yield occurrence.destination in trigger.ends_in
    if trigger.causes:
        yield None if occurrence.cause is None else occurrence.cause in trigger.causes
    if trigger.by is not Party.ANY:
        yield None if occurrence.by_seat is None else stand.on_side(trigger.by, occurrence.by_seat)
    if trigger.by_card is not None:
        unknown = occurrence.by_card is None and occurrence.by_seat is None
        yield None if unknown else _side_fits(trigger.by_card, occurrence.by_card, stand)
    if trigger.methods:
        yield _method_fits(trigger.methods, occurrence)
    if trigger.direct is not None and stand.state.attack is not None:
        yield (stand.state.attack.target is None) is trigger.direct
    if trigger.least_damage:
        yield None if occurrence.amount is None else abs(occurrence.amount) >= trigger.least_damage
    if trigger.unseen or not occurrence.sure:
        yield None


def _saw_it(trigger: Trigger, stand: Standpoint, occurrence: Occurrence) -> bool:
    """A card answers only what happened to it, or what happened once it was in its place."""
    if occurrence.card is not None and occurrence.card.id == stand.card.id:
        return True
    if trigger.subject is not None and trigger.subject.ref is Ref.EQUIPPED:  # it left with its monster
        return True
    return stand.state.arrived.get(stand.card.id, -1) < occurrence.beat


def meetings(triggers: tuple[Trigger, ...], stand: Standpoint) -> list[Met]:
    """Each occurrence that sets off one of these triggers, or may."""
    return [
        Met(trigger, occurrence, truth)
        for trigger in triggers
        for occurrence in occurrences_for(trigger, stand)
        if _saw_it(trigger, stand, occurrence)
        and (truth := all_of(_tests(trigger, occurrence, stand))) is not False
    ]


def moved_again(met: Met, card: Placed) -> bool:
    happened_to = met.occurrence.card
    return (
        met.occurrence.sure
        and happened_to is not None
        and happened_to.id == card.id
        and (met.occurrence.life != card.life and met.trigger.happening is not Happening.DESTROYS_BY_BATTLE)
    )


def missed_timing(met: Met, effect: Effect) -> bool:
    return met.trigger.misses_timing and not effect.mandatory and not met.occurrence.last
