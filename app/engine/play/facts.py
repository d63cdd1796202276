"""Events that state what happened: in a cost, in a chain's results, or by some effect."""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.activation import eligibility
from app.engine.board import matching
from app.engine.board.state import State
from app.engine.combat import replay, windows
from app.engine.play import changes
from app.engine.play.changes import Doer
from app.engine.reasons import because
from app.engine.situation import (
    CalculateDamage,
    ChangeLp,
    ChangePosition,
    ChangeStats,
    ChangeStatus,
    Event,
    Move,
    NegateAttack,
    Pass,
    Placed,
    Redirect,
    Status,
    Summon,
)

_STATUSES = {
    Status.DIRECT_ATTACK: Lasting.DIRECT_ATTACK,
    Status.CANNOT_ATTACK: Lasting.CANNOT_ATTACK,
    Status.CANNOT_BE_ATTACKED: Lasting.CANNOT_BE_ATTACKED,
    Status.PIERCING: Lasting.PIERCING,
    Status.BATTLE_INDESTRUCTIBLE: Lasting.BATTLE_INDESTRUCTIBLE,
    Status.EFFECTS_NEGATED: Lasting.NEGATED,
}


class ImpossibleEvent(Exception):
    """An event that cannot have happened. Whoever catches it knows which event it was."""


def _verb_of(event: Move, card: Placed, actions: tuple[Action, ...]) -> Verb | None:
    """How the card was moved, going by the text that moved it."""
    if event.destroyed:
        return Verb.DESTROY
    for action in actions:
        if action.verb is Verb.DRAW and (card.zone, event.to) == (Zone.DECK, Zone.HAND):
            return Verb.DRAW
        if action.verb in (Verb.TRIBUTE, Verb.DISCARD) and event.to not in (Zone.HAND, Zone.DECK):
            wanted = action.cards and action.cards.cards
            home = Zone.HAND if action.verb is Verb.DISCARD else Zone.MONSTER
            if card.zone is home or (wanted and not wanted.ref and card.zone in matching.zones_of(wanted)):
                return action.verb
    return None


def _change_status(state: State, event: ChangeStatus) -> State:
    card = state.cards[event.card]
    if event.loses:
        state = replace(state, lost=state.lost | {(card.id, card.life, _STATUSES[event.loses])})
    if event.gains:
        kind = _STATUSES[event.gains]
        state = replace(state, lost=state.lost - {(card.id, card.life, kind)})
        state = changes.linger(state, changes.by_event(card, Modifier(kind=kind)))
    return state


def negate_attack(state: State, doer: Doer) -> State:
    if state.battle is None or state.in_damage_step:
        return state
    attacker = state.battle.attacker
    state = state.noting(doer.did(Happening.ATTACK_NEGATED, card=attacker, life=attacker.life))
    return replay.stop(state, because("attack.stopped", "negated", attacker))


def redirect(state: State, target: Placed | None) -> State:
    if state.battle is None or state.in_damage_step:
        return state
    state = replay.aim(state, target).with_attack(remarks=(because("replay.redirect", "", target),))
    return state.noting(*windows.targeted(state.attack)) if state.attack else state


def attack_target(state: State, card_id: str | None) -> Placed | None:
    if state.attack is None:
        raise ImpossibleEvent("there is no attack; add `attack` to the situation")
    card = None if card_id is None else state.cards[card_id]
    if card is not None and card.zone is not Zone.MONSTER:
        raise ImpossibleEvent(f"{card_id!r} is not in a Monster Zone at that point; summon it first")
    return card


def apply(state: State, event: Event, doer: Doer, actions: tuple[Action, ...] = ()) -> State:
    """`actions` is the text that did it, where that is known."""
    match event:
        case Move():
            card = state.cards[event.card]
            to = Zone.NONE if card.token and event.to in eligibility.DESTINATIONS.values() else event.to
            return changes.move(
                state, card, to, doer, _verb_of(event, card, actions), event.seat, event.position
            )
        case Summon():
            return changes.summon(state, state.cards[event.card], event.how, doer, event.seat, event.position)
        case ChangePosition():
            return changes.turn(state, state.cards[event.card], event.position, doer)
        case ChangeLp():
            loss = Happening.LP_PAID if doer.cause is Cause.COST else Happening.EFFECT_DAMAGE
            return changes.change_lp(
                state, event.team, event.change, Happening.LP_GAINED if event.change > 0 else loss, doer
            )
        case ChangeStats():
            for stat, value in ((Measure.ATK, event.atk), (Measure.DEF, event.defense)):
                state = (
                    state if value is None else changes.fix_stat(state, state.cards[event.card], stat, value)
                )
            return state
        case ChangeStatus():
            return _change_status(state, event)
        case NegateAttack():
            attack_target(state, None)
            return negate_attack(state, doer)
        case Redirect():
            return redirect(state, attack_target(state, event.target))
        case CalculateDamage():
            return windows.force_calculation(state, attack_target(state, event.target))
        case Pass():
            return state
    raise ImpossibleEvent("this kind of event cannot stand inside a cost or results; list it on its own")
