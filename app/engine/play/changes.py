"""The smallest changes to a state. Each notes what happened, for triggers to answer."""

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Modifier
from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Measure, Ref
from app.effects.terms import BACK_ROW, ON_FIELD, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.board import in_force, stats
from app.engine.board.state import UNLISTED, InForce, Occurrence, State
from app.engine.board.traits import has_tag
from app.engine.combat import replay
from app.engine.seating import other_team
from app.engine.situation import Placed, Seat, Team

LP_VERBS = {
    Verb.DAMAGE: (-1, Happening.EFFECT_DAMAGE),
    Verb.LOSE_LP: (-1, None),
    Verb.PAY_LP: (-1, Happening.LP_PAID),
    Verb.GAIN_LP: (1, Happening.LP_GAINED),
}
_ON_ARRIVAL = {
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


class Doer(Struct, frozen=True):
    """What brought a change about, as far as that is known."""

    cause: Cause | None = None
    seat: Seat | None = None
    card: Placed | None = None
    method: SummonMethod | None = None  # of the summon that a material was used for

    def did(self, *happenings: Happening, **details: object) -> Occurrence:
        occurrence = Occurrence(
            happenings=frozenset(happenings),
            cause=self.cause,
            by_seat=self.seat,
            by_card=self.card,
            method=self.method,
        )
        return replace(occurrence, **details)


BY_RULE = Doer(Cause.RULE)


def default_position(zone: Zone) -> Position:
    return {Zone.MONSTER: Position.ATTACK, Zone.SPELL_TRAP: Position.SET}.get(zone, Position.FACE_UP)


def destination(state: State, card: Placed, to: Zone) -> Zone:
    """Where a card headed there really ends up."""
    if card.token and to not in ON_FIELD:
        return Zone.NONE
    if to in (Zone.HAND, Zone.DECK) and card.known and card.known.card.lives_in_extra_deck:
        return Zone.EXTRA
    if to in ON_FIELD or to is Zone.NONE:
        return to
    if card.zone in ON_FIELD and any(
        truth for _, truth in in_force.on_card(state, Lasting.BANISH_ON_LEAVING, card)
    ):
        return Zone.BANISHED
    for force, truth in (
        in_force.on_card(state, Lasting.GOES_ELSEWHERE, card) if card.zone in ON_FIELD else ()
    ):
        if truth and force.modifier.traits and not force.modifier.optional:
            in_extra_deck = card.known is not None and card.known.card.lives_in_extra_deck
            return Zone.EXTRA if in_extra_deck else min(force.modifier.traits.zones)
    if to is Zone.GRAVEYARD and in_force.banishers(state, card):
        return Zone.BANISHED
    is_pendulum = has_tag(card, Tag.PENDULUM) and card.zone in ON_FIELD
    return Zone.EXTRA if to is Zone.GRAVEYARD and is_pendulum else to


def relocate(state: State, card: Placed, to: Zone, seat: Seat | None, position: Position | None) -> State:
    """Put the card there as a new card to the rules; nothing is noted."""
    fresh = Placed(
        id=card.id,
        known=card.known,
        owner=card.owner,
        token=card.token,
        traits=card.traits,
        zone=to,
        seat=seat or (card.seat if to in ON_FIELD else card.owner),
        position=position or default_position(to),
        life=card.life + 1,
        activated_turn=card.activated_turn,
        equipped_to=None if to in ON_FIELD else card.equipped_to,
        linked_to=card.linked_to,
    )
    if card.known is None:
        fresh = replace(fresh, atk=card.atk, defense=card.defense)
    if to in BACK_ROW and fresh.position is Position.SET:
        fresh = replace(fresh, set_this_turn=True)
    state = replace(state.with_card(fresh), arrived={**state.arrived, card.id: state.beat})
    return replay.after_move(state, card, fresh)


def move(
    state: State,
    card: Placed,
    to: Zone,
    doer: Doer,
    verb: Verb | None = None,
    seat: Seat | None = None,
    position: Position | None = None,
) -> State:
    if card.zone is Zone.MONSTER and to is Zone.MONSTER:
        return _change_control(state, card, seat or card.seat, position, doer)
    happenings = [Happening.LEAVES]
    if verb in _BY_VERB:
        happenings.append(_BY_VERB[verb])
    if to in _ON_ARRIVAL and not card.token and not (to is Zone.EXTRA and verb is Verb.DESTROY):
        happenings.append(_ON_ARRIVAL[to])
    if doer.cause is Cause.MATERIAL:
        happenings.append(Happening.USED_AS_MATERIAL)
    if to in BACK_ROW and (position or default_position(to)) is Position.SET:
        happenings.append(Happening.SET)
    origin = card.zone
    if state.attempt and state.attempt.card and state.attempt.card.id == card.id:
        # A monster whose summon is negated does not leave from the field, even in a Flip Summon.
        origin = (
            state.attempt.origin
            if state.attempt.origin and state.attempt.origin not in ON_FIELD
            else Zone.NONE
        )
    left = doer.did(
        *happenings,
        card=card,
        life=card.life + 1,
        seat=card.seat,
        destination=to,
        origin=origin,
    )
    state = _give_back_control(relocate(state, card, to, seat, position).noting(left), card)
    return _drop_attachments(state, card) if card.zone in ON_FIELD else state


def send(state: State, card: Placed, to: Zone, doer: Doer, verb: Verb | None = None) -> State:
    """Move a card off the field or between other places, to wherever it really ends up."""
    tied = _tied_to(state, card, verb) if card.zone in ON_FIELD else []
    state = move(state, card, destination(state, card, to), doer, verb)
    for force, partner in tied:
        if state.current(partner):
            state = send(
                state, partner, Zone.GRAVEYARD, Doer(Cause.EFFECT, force.seat, force.source), Verb.DESTROY
            )
    return state


def _tied_to(state: State, leaving: Placed, verb: Verb | None) -> list[tuple[InForce, Placed]]:
    """The cards that are destroyed when this one leaves the field in this way."""
    return [
        (force, card)
        for force in in_force.applying(state, Lasting.DESTROYED_WITH)
        if (not force.modifier.deeds or verb is Verb.DESTROY) and in_force.aimed_at(state, force, leaving)
        for card in state.cards.values()
        if card.zone in ON_FIELD and card.id != leaving.id and in_force.covers(state, force, card)
    ]


def _drop_attachments(state: State, gone: Placed) -> State:
    """Equip Cards go with it, and a Continuous card loses its link to it."""
    for worn in state.in_zone(Zone.SPELL_TRAP):
        if gone.id in worn.linked_to and worn.equipped_to != gone.id:
            state = state.with_card(
                replace(worn, linked_to=tuple(each for each in worn.linked_to if each != gone.id))
            )
        if worn.equipped_to == gone.id and state.current(worn):
            state = send(state, worn, Zone.GRAVEYARD, BY_RULE, Verb.DESTROY)
    return state


def _give_back_control(state: State, gone: Placed) -> State:
    """A monster that an Equip Card took goes home when that card leaves."""
    if gone.equipped_to is None or gone.known is None or gone.zone is not Zone.SPELL_TRAP:
        return state
    host = state.cards[gone.equipped_to]
    took = any(
        action.verb is Verb.TAKE_CONTROL and action.cards and action.cards.cards.ref is Ref.EQUIPPED
        for effect in gone.known.reading.effects
        for action in effect.actions
    )
    if not took or host.zone is not Zone.MONSTER or host.seat != gone.seat:
        return state
    home = host.owner if host.owner != host.seat else state.duel.seating.facing(host.seat)
    return _change_control(state, host, home, None, BY_RULE)


def _change_control(state: State, card: Placed, seat: Seat, position: Position | None, doer: Doer) -> State:
    moved = replace(card, seat=seat, position=position or card.position, column=None, extra_zone=False)
    state = replay.after_move(state.with_card(moved), card, moved)
    return state.noting(doer.did(Happening.CONTROL_CHANGED, card=moved, life=card.life, seat=seat))


def summon(
    state: State,
    card: Placed,
    method: SummonMethod,
    doer: Doer,
    seat: Seat | None = None,
    position: Position | None = None,
    *,
    attempt: bool = False,
) -> State:
    stays = card.zone is Zone.MONSTER
    if stays:
        arrived = replace(card, position=position or Position.ATTACK)
    else:
        state = relocate(state, card, Zone.MONSTER, seat, position)
        arrived = state.cards[card.id]
    arrived = replace(arrived, summoned=method, summoned_this_turn=True)
    happenings = [Happening.SUMMONED]
    if method is SummonMethod.FLIP:
        happenings += [Happening.FLIPPED, Happening.POSITION_CHANGED]
    elif arrived.position is Position.SET:
        happenings = [Happening.SET, *(happenings if method.broadly is SummonMethod.SPECIAL else ())]
    done = doer.did(
        *happenings,
        card=arrived,
        life=arrived.life,
        seat=doer.seat or arrived.seat,
        method=method,
        origin=card.zone,
        destination=Zone.MONSTER,
    )
    state = state.with_card(arrived)
    return replace(state, attempt=done) if attempt else state.noting(done)


def unlisted_monster(state: State, seat: Seat, *, token: bool = False) -> tuple[State, Placed]:
    """A stand-in, not yet on the field, for a monster that the situation does not name."""
    card = Placed(
        id=f"{UNLISTED}{len(state.cards)}",
        known=None,
        seat=seat,
        owner=seat,
        zone=Zone.NONE,
        position=Position.FACE_UP,
        token=token,
    )
    return state.with_card(card), card


def add_unlisted(state: State, seat: Seat, doer: Doer, *happenings: Happening) -> State:
    """A card surely goes from the Deck to the hand, even where the situation does not say which."""
    state, card = unlisted_monster(state, seat)
    added = (Happening.ADDED_TO_HAND, *happenings)
    return state.noting(doer.did(*added, card=card, seat=seat, origin=Zone.DECK, destination=Zone.HAND))


def turn(state: State, card: Placed, position: Position, doer: Doer) -> State:
    if position is Position.FACE_UP and card.zone is Zone.MONSTER:
        position = Position.DEFENSE if card.position is Position.SET else card.position
    if position is card.position:
        return state
    turned = replace(card, position=position)
    happenings = [Happening.POSITION_CHANGED]
    if card.position is Position.SET:
        happenings.append(Happening.FLIPPED)
    elif position is Position.SET:
        happenings.append(Happening.SET)
        turned = replace(turned, used=(), counters=card.counters and {}, set_this_turn=card.zone in BACK_ROW)
        state = _drop_attachments(_forget(state, card), card)
    return state.with_card(turned).noting(doer.did(*happenings, card=turned, life=card.life, seat=card.seat))


def _forget(state: State, card: Placed) -> State:
    """Turning face-down ends everything that was applied to a card."""
    kept = (
        force
        if force.affected is None
        else replace(force, affected=tuple(each for each in force.affected if each.id != card.id))
        for force in state.lingering
    )
    return replace(state, lingering=tuple(kept))


def change_lp(state: State, team: Team, change: int, happening: Happening | None, doer: Doer) -> State:
    left = max(0, state.lp[team] + change)
    state = replace(state, lp={**state.lp, team: left})
    if left == 0 and state.winner is None:
        state = replace(state, winner=other_team(team))
    if happening is None or change == 0:
        return state
    return state.noting(doer.did(happening, seat=team, amount=abs(change)))


def linger(state: State, force: InForce) -> State:
    keyed = replace(force, key=("lingering", len(state.lingering), state.beat), lingers=True)
    return replace(state, lingering=(*state.lingering, keyed))


def by_event(card: Placed, modifier: Modifier) -> InForce:
    return InForce(modifier=modifier, source=card, printed_on=card, seat=card.seat, key=(), affected=(card,))


def fix_stat(
    state: State, card: Placed, stat: Measure, value: int | None, by: InForce | None = None
) -> State:
    """Give a current value, which holds every change now in force."""
    force = by or by_event(card, Modifier(kind=Lasting.BECOME))
    modifier = replace(force.modifier, kind=Lasting.BECOME, stats=frozenset({stat}), conditions=())
    includes = stats.included_changes(state, card, stat)
    return linger(state, replace(force, modifier=modifier, affected=(card,), value=value, includes=includes))


def expire(state: State, duration: Duration) -> State:
    if all(force.modifier.duration is not duration for force in state.lingering):
        return state
    return replace(state, lingering=tuple(f for f in state.lingering if f.modifier.duration is not duration))
