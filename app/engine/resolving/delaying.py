"""Steps that a link leaves for later."""

from msgspec.structs import replace

from app.effects.action import NEEDS_PREVIOUS, Action, Join, Modifier
from app.effects.effect import EffectKind
from app.effects.lasting import Lasting
from app.effects.terms import Window
from app.engine.duel.records import Delayed, InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed


def is_due(state: State, action: Action) -> bool:
    """The "next attack" is the one under way, until its Damage Step."""
    if action.delayed_to is Window.DECLARATION:
        return state.battle is not None and not state.in_damage_step
    return action.delayed_to is not None and action.delayed_to is state.window


def _goes_on_from(delayed: Delayed, action: Action, link: Link) -> bool:
    """ "During the End Phase, A, and if you do, B" is one thing to do later."""
    is_then = action.delayed_until is not None and action.delayed_until == delayed.action.delayed_until
    return (
        is_then
        and delayed.link is link
        and delayed.sure
        and not delayed.restores
        and action.join in NEEDS_PREVIOUS
    )


def delay(run: Performance, action: Action) -> Truth:
    state, moment = run.state, action.delayed_until
    recurs = any(it.kind is Lasting.RECURRING for each in run.link.effect.actions for it in each.modifiers)
    if action.delayed_for:
        later = replace(action, delayed=False, delayed_for=(), join=Join.FIRST)
        waiting = Modifier(Lasting.RECURRING, triggers=action.delayed_for, steps=(later,), span=action.span)
        run.state = state.lingered(replace(InForce.of_link(waiting, run.link), previous=run.previous))
    elif state.delayed and _goes_on_from(state.delayed[-1], action, run.link):
        joined = replace(state.delayed[-1], rest=(*state.delayed[-1].rest, action))
        run.state = replace(state, delayed=(*state.delayed[:-1], joined))
    elif moment or action.delayed_to or not recurs:
        delayed = Delayed(
            link=run.link,
            action=action,
            due=state.deadline(moment, run.link.seat) if moment else None,
            previous=run.previous,
            candidates=run.candidates,
            handled=tuple(state.cards[each] for each in sorted(run.handled)),
        )
        run.state = replace(state, delayed=(*state.delayed, delayed))
    return True


def _is_still_known(state: State, card: Placed, link: Link) -> bool:
    """It has not moved since, or only by an earlier part of what the link left for later."""
    if state.current(card):
        return True
    life = state.cards[card.id].life
    moves = (it for it in state.history if it.card and it.card.id == card.id and it.life == life)
    return life == card.life + 1 and any(it.by_card == link.card and it.destination for it in moves)


def taken_up(state: State, delayed: Delayed) -> Performance:
    """The link as it goes on with what it left for later."""
    handled = frozenset(card.id for card in delayed.handled if _is_still_known(state, card, delayed.link))
    unactivated = replace(delayed.link.effect, kind=EffectKind.OTHER)  # it starts no chain of its own
    return Performance(
        state,
        replace(delayed.link, effect=unactivated),
        previous=delayed.previous,
        candidates=delayed.candidates,
        handled=handled,
    )
