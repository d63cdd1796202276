"""What only may have happened. It is tried on a copy, and exactly what that changed is put in doubt."""

from msgspec.structs import replace

from app.effects.effect import Topic
from app.effects.terms import Zone
from app.engine.duel.records import Attack, Doubt
from app.engine.duel.state import State
from app.engine.ruling import Reason
from app.engine.situation import Placed


def _place(card: Placed) -> tuple[object, ...]:
    return card.life, card.seat, card.position, card.equipped_to


def _course(attack: Attack | None) -> object:
    return attack and (attack.stopped, attack.battler_left, attack.forced, attack.target and attack.target.id)


def _topics(before: Attack | None, after: Attack | None) -> frozenset[Topic]:
    if before and after and before.replay != after.replay:
        return frozenset({Topic.BATTLE, Topic.MOVEMENT})
    return frozenset({Topic.BATTLE} if _course(before) != _course(after) else ())


def _plays(state: State, tried: State) -> frozenset[Topic]:
    """If the turn may be over, so may the time for any play."""
    is_over = tried.clock.cut_short and not state.clock.cut_short
    return frozenset({Topic.ACTIVATION, Topic.SUMMON, Topic.ATTACK} if is_over else ())


def perhaps(state: State, tried: State, reason: Reason, *, stood_in: bool = False) -> State:
    """`tried` is what `state` would become. With `stood_in`, a stand-in makes the move for certain."""
    changed = [card for card in tried.cards.values() if card is not state.cards.get(card.id)]
    brought = {it.id: replace(it, zone=Zone.NONE) for it in changed if it.id not in state.cards}
    moved = [it for it in changed if it.id in brought or _place(it) != _place(state.cards[it.id])]
    doubt = Doubt(
        reason=reason,
        cards=frozenset(card.id for card in changed if card != state.cards.get(card.id)),
        moved=frozenset(card.id for card in moved),
        elsewhere=tuple(moved),
        stood_in=stood_in,
        teams=frozenset(
            it for it, lp in state.lp.items() if tried.lp[it] != lp or tried.winner != state.winner
        ),
        links=frozenset(old.number for old, new in zip(state.chain, tried.chain, strict=True) if old != new),
        topics=frozenset() if stood_in else _topics(state.attack, tried.attack) | _plays(state, tried),
    )
    started = tried.lingering[len(state.lingering) :]
    happened = tuple(replace(each, sure=False) for each in tried.history[len(state.history) :])
    return replace(
        state,
        cards={**state.cards, **brought} if brought else state.cards,
        deck_size={
            it: size for it, size in state.deck_size.items() if stood_in or tried.deck_size.get(it) == size
        },
        lingering=state.lingering + tuple(replace(force, sure=False) for force in started),
        delayed=state.delayed + tuple(replace(it, sure=False) for it in tried.delayed[len(state.delayed) :]),
        applications=state.applications
        + tuple(replace(use, sure=False) for use in tried.applications[len(state.applications) :]),
        history=state.history if stood_in else state.history + happened,
        waiting=state.waiting + happened,
        doubts=(*state.doubts, *tried.doubts[len(state.doubts) :], doubt),
    )
