"""Writing one change into the state, and noting it for triggers. Only the pipeline calls this."""

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.terms import BACK_ROW, ON_FIELD, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import attack, destinations, summoning
from app.engine.actions.proposals import (
    DESTINATIONS,
    LifeChange,
    Moving,
    Proposal,
    Recounting,
    Summoning,
    Turning,
)
from app.engine.actions.summoning import UNSUMMONED
from app.engine.duel.cards import default_position, is_listed, is_same
from app.engine.duel.records import Delayed, Doer
from app.engine.duel.state import State
from app.engine.duel.zones import must_take_extra_zone
from app.engine.seating import other_team, team_of
from app.engine.situation import Placed, Seat

ON_ARRIVAL = {
    Zone.GRAVEYARD: Happening.SENT_TO_GY,
    Zone.BANISHED: Happening.BANISHED,
    Zone.HAND: Happening.ADDED_TO_HAND,
    Zone.DECK: Happening.RETURNED_TO_DECK,
    Zone.EXTRA: Happening.RETURNED_TO_DECK,
}
_BY_VERB = {
    Verb.DESTROY: Happening.DESTROYED,
    Verb.TRIBUTE: Happening.TRIBUTED,
    Verb.DISCARD: Happening.DISCARDED,
    Verb.DRAW: Happening.DRAWN,
}


def commit(state: State, proposal: Proposal, doer: Doer) -> State:
    match proposal:
        case Moving():
            return _move(state, proposal, doer)
        case Summoning():
            return _summon(state, proposal, doer)
        case Turning():
            return _turn(state, proposal, doer)
        case Recounting():
            return _recount(state, proposal, doer)
        case LifeChange():
            return _change_lp(state, proposal, doer)


def _relocated(state: State, card: Placed, to: Zone, seat: Seat | None, position: Position | None) -> Placed:
    """A card that changes location is a new card to the rules."""
    position, is_unnamed = position or default_position(to), card.known is None
    return Placed(
        id=card.id,
        known=card.known,
        owner=card.owner,
        token=card.token,
        traits=card.traits,
        atk=card.atk if is_unnamed else None,
        defense=card.defense if is_unnamed else None,
        zone=to,
        seat=seat or (card.seat if to in ON_FIELD else card.owner),
        position=position,
        life=card.life + 1,
        since=state.beat,
        activated_turn=card.activated_turn,
        equipped_to=None if to in ON_FIELD else card.equipped_to,
        linked_to=card.linked_to,
        set_this_turn=to in BACK_ROW and position is Position.SET,
        moved_this_turn=True,
        came_from=None if card.zone is Zone.NONE else card.zone,
        counters={} if to in ON_FIELD else None,
        proper=False if card.zone in UNSUMMONED or state.is_arriving(card) else card.proper,
    )


def _put(state: State, before: Placed, after: Placed, doer: Doer) -> State:
    sizes = dict(state.deck_size)
    for card, change in ((before, -1), (after, 1)):
        if card.zone is Zone.DECK and card.seat in sizes:
            sizes[card.seat] = max(0, sizes[card.seat] + change)
    doubts = state.doubts
    if doer.told and any(after.id in doubt.cards for doubt in doubts):  # it is known again where it is
        doubts = tuple(doubt.without(after.id) for doubt in doubts)
    cards, arrived = {**state.cards, after.id: after}, {**state.arrived, after.id: state.beat}
    state = replace(state, cards=cards, arrived=arrived, deck_size=sizes, doubts=doubts)
    return attack.after_move(state, before, after)


def _origin(state: State, card: Placed) -> Zone | None:
    """A monster whose summon is negated does not leave from the field, even in a Flip Summon."""
    if state.attempt and state.is_arriving(card):
        origin = state.attempt.origin
        return origin if origin and origin not in ON_FIELD else Zone.NONE
    if destinations.never_arrived(state, card):
        return Zone.NONE
    return None if card.zone is Zone.NONE and not is_listed(card.id) and not card.token else card.zone


def _happenings(move: Moving, moved: Placed, doer: Doer) -> list[Happening]:
    happenings = [Happening.LEAVES]
    if move.verb in _BY_VERB:
        happenings.append(_BY_VERB[move.verb])
    is_placed_face_up = move.to is Zone.EXTRA and move.verb not in (
        None,
        Verb.RETURN_TO_DECK,
        Verb.ADD_TO_HAND,
    )
    is_only_returned = move.card.zone is Zone.BANISHED and move.to is Zone.GRAVEYARD  # which is not "sent"
    if move.to in ON_ARRIVAL and not (move.card.token or is_placed_face_up or is_only_returned):
        happenings.append(ON_ARRIVAL[move.to])
    if doer.cause is Cause.MATERIAL:
        happenings.append(Happening.USED_AS_MATERIAL)
    return [*happenings, Happening.SET] if moved.set_this_turn else happenings


def _as_it_was_summoned(state: State, returned: Placed) -> Placed:
    """A monster that was only away for a time still knows how it was summoned, and with what."""
    seen = state.last_seen.get(returned.id)
    was = seen[0].cards[returned.id] if seen else returned
    return replace(returned, summoned=was.summoned, made_of=was.made_of)


def _move(state: State, move: Moving, doer: Doer) -> State:
    card = move.card
    if card.zone is Zone.MONSTER and move.to is Zone.MONSTER:
        return _change_control(state, move, doer)
    if card.zone in BACK_ROW and move.verb in (Verb.SET, Verb.EQUIP) and move.seat in (None, card.seat):
        is_set = move.verb is Verb.SET
        position = Position.SET if is_set else Position.FACE_UP
        return state.with_card(replace(card, position=position, set_this_turn=is_set, equipped_to=move.host))
    moved = replace(
        _relocated(state, card, move.to, move.seat, move.position),
        column=move.column,
        buried=move.buried,
        placed_as=move.placed_as,
    )
    if card.zone is Zone.BANISHED and move.to is Zone.MONSTER:
        moved = _as_it_was_summoned(state, moved)
    if move.host:
        moved = replace(moved, **{"attached_to" if move.to is Zone.NONE else "equipped_to": move.host})
    if move.rival:
        doer = replace(doer, seat=move.rival.seat, card=move.rival)
    left = doer.did(
        *_happenings(move, moved, doer),
        card=card,
        other=move.rival,
        life=moved.life,
        seat=card.seat if card.zone in ON_FIELD or move.to is not Zone.HAND else moved.seat,
        destination=move.to,
        origin=_origin(state, card),
    )
    state = _put(state, card, moved, doer).noting(left)
    return _with_materials(_with_materials(state, card.attached_to, -1), moved.attached_to, 1)


def _with_materials(state: State, host_id: str | None, change: int) -> State:
    host = state.cards[host_id] if host_id else None
    if host is None or host.materials is None or host.zone is not Zone.MONSTER:
        return state
    return state.with_card(replace(host, materials=max(0, host.materials + change)))


def _change_control(state: State, move: Moving, doer: Doer) -> State:
    card, seat = move.card, move.seat or move.card.seat
    position = move.position or card.position
    moved = replace(card, seat=seat, position=position, column=move.column, extra_zone=False)
    state = attack.after_move(state.with_card(moved), card, moved)
    return state.noting(doer.did(Happening.CONTROL_CHANGED, card=moved, life=card.life, seat=seat))


def _summon(state: State, summon: Summoning, doer: Doer) -> State:
    card, method = summon.card, summon.method
    if card.zone is Zone.MONSTER:
        is_again = method is SummonMethod.NORMAL
        position = summon.position or (card.position if is_again else Position.ATTACK)
        arrived = replace(card, position=position, since=state.beat, summoned_again=is_again)
    else:
        materials = len(state.materials_of(card))
        arrived = replace(
            _relocated(state, card, Zone.MONSTER, summon.seat, summon.position),
            body=summon.body,
            column=summon.column,
            extra_zone=summon.extra_zone
            or (summon.column is None and must_take_extra_zone(state, summon.seat or card.seat, card)),
            materials=materials or (None if doer.told or method is SummonMethod.XYZ else 0),
            made_of=() if summon.uses_nothing else summoning.materials_just_used(state, method),
            proper=summoning.is_proper(card, method, doer),
        )
    arrived = replace(arrived, summoned=method, summoned_this_turn=True)
    happenings = [Happening.SUMMONED]
    if method is SummonMethod.FLIP:
        happenings += [Happening.FLIPPED, Happening.POSITION_CHANGED]
    elif arrived.position is Position.SET:
        happenings = [Happening.SET, *(happenings if method.broadly is SummonMethod.SPECIAL else ())]
    if card.zone in (Zone.GRAVEYARD, Zone.BANISHED):
        happenings.append(Happening.LEAVES)
    done = doer.did(
        *happenings,
        card=arrived,
        life=arrived.life,
        seat=summon.summoner or doer.seat or arrived.seat,
        method=method,
        origin=_origin(state, card),
        destination=Zone.MONSTER,
        turned_from=Position.SET if method is SummonMethod.FLIP else None,
    )
    state = _carried_over(state, card, arrived)
    state = state.with_card(arrived) if card.zone is Zone.MONSTER else _put(state, card, arrived, doer)
    return replace(state, attempt=done) if summon.attempt else state.noting(done)


def _carried_over(state: State, card: Placed, arrived: Placed) -> State:
    """What was put on it in the hand, to hold "even after it is Summoned"."""
    is_told_of = card.zone is Zone.HAND or bool(card.abilities)
    if not is_told_of or not any(force.modifier.survives_summon for force in state.lingering):
        return state
    lingering = (
        replace(force, affected=tuple(arrived if is_same(it, card) else it for it in force.affected))
        if force.modifier.survives_summon and force.affected
        else force
        for force in state.lingering
    )
    return replace(state, lingering=tuple(lingering))


def _turn(state: State, turning: Turning, doer: Doer) -> State:
    card, position = turning.card, turning.position
    if position is Position.FACE_UP and card.zone is Zone.MONSTER:
        position = Position.DEFENSE if card.position is Position.SET else card.position
    if position is card.position:
        return state
    turned = replace(card, position=position)
    happenings = [Happening.POSITION_CHANGED]
    if card.position is Position.SET:
        happenings = [*(happenings if position is Position.ATTACK else ()), Happening.FLIPPED]
        turned = replace(turned, since=state.beat)
    elif position is Position.SET:
        happenings.append(Happening.SET)
        turned = replace(turned, used=(), counters={}, copies=None, set_this_turn=card.zone in BACK_ROW)
        turned = replace(turned, made_of=(), came_from=Zone.NONE, summoned_again=False)
        state = _forget(state, card)
    state = state.with_card(turned)
    noted = state.noting(
        doer.did(*happenings, card=turned, life=card.life, seat=card.seat, turned_from=card.position)
    )
    return replace(noted, waiting=state.waiting) if turning.quietly else noted


def _forget(state: State, card: Placed) -> State:
    """Turning face-down ends everything that was applied to a card."""
    kept = (
        replace(force, affected=tuple(each for each in force.affected if each.id != card.id))
        if force.affected
        else force
        for force in state.lingering
    )
    return replace(state, lingering=tuple(kept), delayed=tuple(_sparing(it, card) for it in state.delayed))


def _sparing(delayed: Delayed, card: Placed) -> Delayed:
    """So it escapes "destroy it during the End Phase". One that was only borrowed still goes home."""

    def others(cards: tuple[Placed, ...] | None) -> tuple[Placed, ...] | None:
        return cards and tuple(each for each in cards if each.id != card.id)

    if delayed.restores or delayed.action.verb not in DESTINATIONS:
        return delayed
    link = replace(delayed.link, targets=others(delayed.link.targets))
    return replace(delayed, link=link, previous=others(delayed.previous))


def _recount(state: State, recount: Recounting, doer: Doer) -> State:
    """A number that the situation does not give stays unknown."""
    card, change, name = state.cards[recount.card.id], recount.change, recount.counter
    if recount.verb is Verb.DETACH:
        left = None if card.materials is None or change is None else max(0, card.materials + change)
        card = replace(card, materials=left)
        return state.with_card(card).noting(doer.did(Happening.DETACHED, card=card, life=card.life))
    if card.counters is None and recount.verb is Verb.ADD_COUNTER and state.shows_all(ON_FIELD):
        card = replace(card, counters={})  # a complete board would have listed any
    if card.counters is None or change is None or not name:
        return state.with_card(replace(card, counters=None))
    counters = {**card.counters, name: max(0, card.counters.get(name, 0) + change)}
    return state.with_card(replace(card, counters=counters))


def _change_lp(state: State, life: LifeChange, doer: Doer) -> State:
    team = team_of(life.seat)
    left = max(0, state.lp[team] + life.change)
    state = replace(state, lp={**state.lp, team: left})
    if left == 0 and state.winner is None and not any(team in doubt.teams for doubt in state.doubts):
        state = replace(state, winner=other_team(team))
    if life.happening is None or life.change == 0:
        return state
    return state.noting(doer.did(life.happening, seat=life.seat, amount=abs(life.change)))
