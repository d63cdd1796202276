"""Whether the event that an effect waits for has just happened."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.effects.effect import Effect, EffectKind
from app.effects.selection import CardFilter, Ref
from app.effects.terms import DAMAGE_STEP, ON_FIELD, Party, Position, SummonMethod, Window, Zone
from app.effects.trigger import Cause, Happening, Trigger
from app.engine.board import matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import Attack, Occurrence, State
from app.engine.board.truth import Truth, all_of
from app.engine.combat import battle, windows
from app.engine.play.changes import BY_RULE, Doer
from app.engine.seating import team_of
from app.engine.situation import Placed, RuleSet, Seat

TRIGGER_KINDS = frozenset({EffectKind.TRIGGER, EffectKind.FLIP})
_ATTACK_WORDS = frozenset({Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK})
_USUAL_WINDOWS = {
    Happening.BATTLE_DAMAGE: Window.AFTER,
    Happening.DESTROYS_BY_BATTLE: Window.END,
    Happening.DESTROYED: Window.END,
}
_DECIDED_WINDOWS = frozenset({Window.DURING, Window.AFTER, Window.END})
_SIDES = 3  # the turn player, their partner, the opponents
HIDDEN_RANK = 2 * _SIDES


class Met(Struct, frozen=True):
    trigger: Trigger
    occurrence: Occurrence
    truth: Truth


def rank(state: State, effect: Effect, card: Placed, seat: Seat) -> int | None:
    """A trigger's place among simultaneous ones; None for any other effect."""
    if effect.kind not in TRIGGER_KINDS:
        return None
    if state.duel.rules is RuleSet.OCG and card.zone is Zone.HAND and not effect.mandatory:
        return HIDDEN_RANK
    turn_player = state.duel.turn_player
    side = 0 if seat == turn_player else 1 if team_of(seat) == team_of(turn_player) else 2
    return side if effect.mandatory else _SIDES + side


def _standing_battle(state: State, happening: Happening) -> list[Occurrence]:
    """The battle under way, as an event that lasts."""
    attack = state.battle
    if attack is None:
        return []
    pairs = windows.battlers(attack)
    if happening is not Happening.BATTLES:
        pairs = pairs[:1] if happening is Happening.ATTACK_DECLARED else pairs[1:]
    return [
        BY_RULE.did(happening, card=card, other=rival, life=state.cards[card.id].life, beat=state.beat + 1)
        for card, rival in pairs
    ]


def _foreseen_damage(state: State) -> list[Occurrence]:
    attack = state.battle
    if attack is None or attack.result or attack.battler_left or state.window is not Window.DURING:
        return []
    if "foreseen" not in state.memo:
        dealt = windows.damage_dealt(
            attack, battle.calculate(state, attack), Happening.WOULD_TAKE_BATTLE_DAMAGE
        )
        state.memo["foreseen"] = [replace(each, beat=state.beat + 1) for each in dealt]
    foreseen: list[Occurrence] = state.memo["foreseen"]
    return foreseen


def _battle_outcome(state: State, attack: Attack, happening: Happening) -> list[Occurrence]:
    """The damage or destruction of this battle, for an effect that names another window than theirs."""
    result = attack.result or battle.calculate(state, attack)
    if happening is Happening.BATTLE_DAMAGE:
        outcome = windows.damage_dealt(attack, result, happening)
    else:
        outcome = []
        for loser, rival in windows.battlers(attack):
            if rival and (not result.certain or any(each.id == loser.id for each in result.doomed)):
                card, other = (loser, rival) if happening is Happening.DESTROYED else (rival, loser)
                doer = Doer(Cause.BATTLE, rival.seat, rival)
                outcome.append(doer.did(happening, card=card, other=other, sure=result.certain))
    return [
        replace(each, beat=state.beat + 1, life=state.cards[each.card.id].life if each.card else 0)
        for each in outcome
    ]


def _occurrences(trigger: Trigger, stand: Standpoint) -> list[Occurrence]:
    state, happening = stand.state, trigger.happening
    names_window = stand.effect is not None and not stand.effect.timing.windows.isdisjoint(DAMAGE_STEP)
    if happening is Happening.BATTLES or (
        names_window and state.in_damage_step and happening in _ATTACK_WORDS
    ):
        if trigger.other and state.attack and state.attack.battler_left:
            return []
        return _standing_battle(state, happening)
    attack, usual = state.battle, _USUAL_WINDOWS.get(happening)
    elsewhen = names_window and usual not in (None, state.window) and state.window in _DECIDED_WINDOWS
    if attack and elsewhen and (attack.result or not attack.battler_left):
        return _battle_outcome(state, attack, happening)
    if happening is Happening.WOULD_TAKE_BATTLE_DAMAGE:
        return _foreseen_damage(state)
    if happening is Happening.WOULD_BE_SUMMONED:
        return [state.attempt] if state.attempt and not state.chain else []
    return [each for each in state.answerable if happening in each.happenings]


def _side_fits(wanted: CardFilter | None, card: Placed | None, stand: Standpoint) -> Truth:
    if wanted is None:
        return True
    attack = stand.state.attack
    if (
        card
        and wanted.face_up is False
        and attack
        and attack.flipped
        and attack.target
        and attack.target.id == card.id
    ):
        # "Attacks a face-down monster" speaks of how the target stood when it was attacked.
        return matching.fits(wanted, replace(card, position=Position.SET), stand, anywhere=True, peek=True)
    return card is not None and matching.fits(
        wanted, card, stand, anywhere=True, peek=card.zone not in ON_FIELD
    )


def _method_fits(wanted: frozenset[SummonMethod], occurrence: Occurrence) -> Truth:
    method = occurrence.method
    if method is None:
        return None
    return method in wanted or method.broadly in wanted


def _tests(trigger: Trigger, occurrence: Occurrence, stand: Standpoint) -> Iterator[Truth]:
    card = occurrence.card
    if trigger.subject is not None and card is not None and occurrence.destination not in (None, *ON_FIELD):
        # A card that has left the field is seen, even if it was Set there.
        yield matching.fits(trigger.subject, card, stand, anywhere=True, peek=True)
    else:
        yield _side_fits(trigger.subject, card, stand)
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
    if trigger.unseen or not occurrence.sure:
        yield None


def _saw_it(stand: Standpoint, occurrence: Occurrence) -> bool:
    """A card answers only what happened to it, or what happened once it was in its place."""
    if occurrence.card is not None and occurrence.card.id == stand.card.id:
        return True
    return stand.state.arrived.get(stand.card.id, -1) < occurrence.beat


def meetings(triggers: tuple[Trigger, ...], stand: Standpoint) -> list[Met]:
    """Each occurrence that sets off one of these triggers, or may."""
    return [
        Met(trigger, occurrence, truth)
        for trigger in triggers
        for occurrence in _occurrences(trigger, stand)
        if _saw_it(stand, occurrence) and (truth := all_of(_tests(trigger, occurrence, stand))) is not False
    ]


def is_about_itself(trigger: Trigger) -> bool:
    return trigger.subject is not None and trigger.subject.ref is Ref.THIS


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
