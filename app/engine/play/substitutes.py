"""The price of a substitute: what is given up so that a card is not destroyed."""

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.selection import Measure, Ref, Relation
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.board import amounts, matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, State
from app.engine.board.truth import Truth
from app.engine.play import changes
from app.engine.play.changes import Doer
from app.engine.situation import Placed

_HELD = {Verb.DETACH: Measure.MATERIALS, Verb.REMOVE_COUNTER: Measure.COUNTERS}
_GOES_TO = {Verb.DESTROY: Zone.GRAVEYARD, Verb.SEND: Zone.GRAVEYARD, Verb.BANISH: Zone.BANISHED}


def can_pay(state: State, force: InForce, card: Placed) -> Truth:
    """Whether there is anything to give up in the monster's place."""
    stand = Standpoint.of_force(state, force)
    for deed in force.modifier.deeds:
        if deed.verb in _HELD:
            holder = (
                stand.card if stand.card.zone is Zone.MONSTER or deed.verb is Verb.REMOVE_COUNTER else card
            )
            held = amounts.measure_card(_HELD[deed.verb], holder, stand)
            return amounts.compare(held, Relation.AT_LEAST, amounts.exact(1))
        if deed.cards is not None:
            return matching.find(deed.cards, stand, peek=True).at_least(1)
        return True if deed.verb is Verb.PAY_LP else None
    return True


def pay(state: State, force: InForce, saved: Placed) -> State:
    """Only where the card gives up itself, or what it holds, is it known what goes."""
    card = state.current(force.source)
    if card is None:
        return state
    doer = Doer(Cause.EFFECT, force.seat, card)
    for deed in force.modifier.deeds:
        holder = card if card.zone is Zone.MONSTER else state.current(saved)
        if deed.verb is Verb.DETACH and holder and holder.materials:
            holder = replace(holder, materials=holder.materials - 1)
            return state.with_card(holder).noting(doer.did(Happening.DETACHED, card=holder, life=holder.life))
        if deed.verb is Verb.REMOVE_COUNTER:
            return state.with_card(replace(card, counters=None))  # how many is not read
        if deed.cards and deed.cards.ref is Ref.THIS and deed.verb in _GOES_TO:
            return changes.send(state, card, _GOES_TO[deed.verb], doer, deed.verb)
    return state
