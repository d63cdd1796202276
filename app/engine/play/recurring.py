"""Doing what a lasting effect does each time something happens, which starts no chain."""

from msgspec.structs import replace

from app.effects.effect import Topic
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.activation import triggers
from app.engine.board import amounts, in_force
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, State
from app.engine.play import changes
from app.engine.play.changes import Doer
from app.engine.reasons import because_of
from app.engine.seating import team_of


def recur(state: State) -> State:
    """Answer each occurrence once. What is done shares its beat, so no trigger misses the timing."""
    forces = [force for force in in_force.applying(state, Lasting.RECURRING) if force.modifier.triggers]
    if not forces:
        return state
    fresh = replace(state, answerable=tuple(each for each in state.waiting if not each.recurred))
    for force in forces:
        stand = Standpoint.of_force(fresh, force)
        meetings = {met.occurrence.beat: met for met in triggers.meetings(force.modifier.triggers, stand)}
        for beat, met in meetings.items():
            if force.began <= beat:
                known = bool(met.truth) and force.sure
                state = _do(state, force, replace(stand, event=met.occurrence), known)
    return replace(state, waiting=tuple(replace(each, recurred=True) for each in state.waiting))


def _do(state: State, force: InForce, stand: Standpoint, known: bool) -> State:
    modifier, doer = force.modifier, Doer(Cause.EFFECT, force.seat, force.source)
    verb, seat = modifier.deeds[0].verb, stand.seat_of(modifier.party)
    amount = amounts.value_of(modifier.amount, stand).exactly if known and modifier.amount else None
    if amount is None:
        doubt = because_of(force, "ds.continuous", "may_apply")
        return state.doubting(doubt, frozenset({Topic.STATS})) if verb is Verb.APPLY else state
    if verb in changes.LP_VERBS:
        sign, happening = changes.LP_VERBS[verb]
        return changes.change_lp(state, team_of(seat), sign * amount, happening, doer)
    if verb is Verb.DRAW:
        return changes.add_unlisted(state, seat, doer, Happening.DRAWN)
    gain = replace(force, modifier=replace(modifier, kind=Lasting.GAIN, conditions=()), value=amount)
    gaining = tuple(card for card in state.in_zone(Zone.MONSTER) if in_force.covers(state, gain, card))
    return changes.linger(state, replace(gain, affected=gaining))
