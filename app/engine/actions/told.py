"""Events that state what happened: in a cost, in a chain's results, or by some effect.

They go through the pipeline, but nothing prevents or replaces them.
"""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.effects.terms import ON_FIELD, Zone
from app.effects.verb import Verb
from app.engine.actions import attack, battle, pipeline
from app.engine.actions.lasting import pin
from app.engine.actions.proposals import LifeChange, Moving, Recounting, Summoning, Turning
from app.engine.duel.looks import body_given
from app.engine.duel.records import Doer, InForce
from app.engine.duel.state import State
from app.engine.queries import pools
from app.engine.situation import (
    CalculateDamage,
    ChangeCounters,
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
    if event.discarded and card.zone is Zone.HAND:
        return Verb.DISCARD
    if event.drawn and (card.zone, event.to) == (Zone.DECK, Zone.HAND):
        return Verb.DRAW
    for action in actions:
        if action.verb is Verb.DRAW and (card.zone, event.to) == (Zone.DECK, Zone.HAND):
            return Verb.DRAW
        if action.verb in (Verb.TRIBUTE, Verb.DISCARD) and event.to not in (Zone.HAND, Zone.DECK):
            wanted = action.cards and action.cards.cards
            home = Zone.HAND if action.verb is Verb.DISCARD else Zone.MONSTER
            if card.zone is home or (wanted and not wanted.ref and card.zone in pools.zones_of(wanted)):
                return action.verb
    return None


def _change_status(state: State, event: ChangeStatus) -> State:
    card = state.cards[event.card]
    if event.loses:
        state = replace(state, lost=state.lost | {(card.id, card.life, _STATUSES[event.loses])})
    if event.gains:
        kind = _STATUSES[event.gains]
        state = replace(state, lost=state.lost - {(card.id, card.life, kind)})
        state = state.lingered(InForce.by_event(Modifier(kind=kind), card))
    return state


def attack_target(state: State, card_id: str | None) -> Placed | None:
    if state.attack is None:
        raise ImpossibleEvent("there is no attack; add `attack` to the situation")
    card = None if card_id is None else state.cards[card_id]
    if card is not None and card.zone is not Zone.MONSTER:
        raise ImpossibleEvent(f"{card_id!r} is not in a Monster Zone at that point; summon it first")
    return card


def _moving(state: State, event: Move, doer: Doer, actions: tuple[Action, ...]) -> Moving:
    card = state.cards[event.card]
    to = Zone.NONE if card.token and event.to not in ON_FIELD else event.to
    is_material = event.to is Zone.NONE and doer.cause is Cause.MATERIAL and not card.token
    host = doer.card.id if is_material and doer.card else None
    return Moving(card, to, _verb_of(event, card, actions), event.seat, event.position, host, event.column)


def summoning(state: State, event: Summon, actions: tuple[Action, ...] = ()) -> Summoning:
    card = state.cards[event.card]
    is_monster = card.known is not None and card.known.card.is_monster
    body = None if is_monster else next(filter(None, map(body_given, actions)), None)
    return Summoning(card, event.how, event.seat, event.position, body, event.column, event.extra_zone)


def apply(state: State, event: Event, doer: Doer, actions: tuple[Action, ...] = ()) -> State:
    """`actions` is the text that did it, where that is known."""
    doer = replace(doer, told=not (isinstance(event, Move) and event.replaceable))
    match event:
        case Move():
            return pipeline.change(state, doer, _moving(state, event, doer, actions))
        case Summon():
            return pipeline.change(state, doer, summoning(state, event, actions))
        case ChangePosition():
            return pipeline.change(state, doer, Turning(state.cards[event.card], event.position))
        case ChangeLp():
            loss = Happening.LP_PAID if doer.cause is Cause.COST else Happening.EFFECT_DAMAGE
            happening = Happening.LP_GAINED if event.change > 0 else loss
            return pipeline.change(state, doer, LifeChange(event.team, event.change, happening))
        case ChangeStats():
            for stat, value in ((Measure.ATK, event.atk), (Measure.DEF, event.defense)):
                if value is not None:
                    state = state.lingered(pin(state, state.cards[event.card], stat, value))
            return state
        case ChangeCounters():
            verb = Verb.ADD_COUNTER if event.change > 0 else Verb.REMOVE_COUNTER
            recount = Recounting(state.cards[event.card], verb, event.change, event.counter)
            return pipeline.change(state, doer, recount)
        case ChangeStatus():
            return _change_status(state, event)
        case NegateAttack():
            attack_target(state, None)
            return attack.negate(state, doer)
        case Redirect():
            return attack.redirect(state, attack_target(state, event.target))
        case CalculateDamage():
            return battle.force_calculation(state, attack_target(state, event.target))
        case Pass():
            return state
    raise ImpossibleEvent("this kind of event cannot stand inside a cost or results; list it on its own")
