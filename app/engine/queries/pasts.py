"""What was done to a card: "that was destroyed this turn", "Summoned this way", "banished by this effect"."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.happening import Cause, Happening
from app.effects.history import Done
from app.effects.lasting import BATTLE_STATS
from app.effects.selection import THIS_CARD, CardFilter, Past
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Period, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.duel import history
from app.engine.duel.cards import is_listed, is_same, lives_in_extra_deck
from app.engine.duel.records import Occurrence
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

# Whether a card that the history names is one that a phrase describes.
Describes = Callable[[CardFilter, Placed, Standpoint], Truth]

_DONE_BY = {
    Done.DESTROYED: Verb.DESTROY,
    Done.SENT: Verb.SEND,
    Done.BANISHED: Verb.BANISH,
    Done.TRIBUTED: Verb.TRIBUTE,
    Done.DISCARDED: Verb.DISCARD,
    Done.DRAWN: Verb.DRAW,
    Done.ADDED: Verb.ADD_TO_HAND,
    Done.SHUFFLED: Verb.RETURN_TO_DECK,
    Done.SUMMONED: Verb.SPECIAL_SUMMON,
    Done.CHANGED: Verb.CHANGE_POSITION,
    Done.FLIPPED: Verb.CHANGE_POSITION,
}
_TURNED = (Done.CHANGED, Done.FLIPPED)
# Each of these but the last is what brought the card to where it is.
_RECORDED_AS = {
    Done.DESTROYED: {Happening.DESTROYED},
    Done.SENT: {Happening.SENT_TO_GY},
    Done.BANISHED: {Happening.BANISHED},
    Done.TRIBUTED: {Happening.TRIBUTED},
    Done.DISCARDED: {Happening.DISCARDED},
    Done.DRAWN: {Happening.DRAWN},
    Done.ADDED: {Happening.ADDED_TO_HAND},
    Done.SHUFFLED: {Happening.RETURNED_TO_DECK},
    Done.RETURNED: {Happening.RETURNED_TO_DECK, Happening.ADDED_TO_HAND},
    Done.USED: {Happening.USED_AS_MATERIAL},
    Done.LEFT_FIELD: {Happening.LEAVES},
    Done.SUMMONED: {Happening.SUMMONED},
    Done.WON_BATTLE: {Happening.DESTROYS_BY_BATTLE},
}
# A bare `move` does not say that it was one of these.
_UNTOLD = frozenset({Done.TRIBUTED, Done.DISCARDED, Done.DRAWN})


def is_of_that_kind(past: Past, done: Occurrence) -> bool:
    return not done.happenings.isdisjoint(_RECORDED_AS.get(past.done, ()))


def _manner_fits(past: Past, done: Occurrence, stand: Standpoint) -> Iterator[Truth]:
    yield done.sure or None
    if past.causes:
        yield None if done.cause is None else done.cause in past.causes
    if past.methods:
        yield None if done.method is None else not past.methods.isdisjoint((done.method, done.method.broadly))
    origins = ON_FIELD if past.done is Done.LEFT_FIELD else past.origin and past.origin.zones
    if origins:
        yield None if done.origin in (None, Zone.NONE) else done.origin in origins
    if past.destination and past.destination.zones:
        yield None if done.destination is None else done.destination in past.destination.zones
    if past.destination and done.card:
        yield stand.on_side(past.destination.party, done.card.owner)
    yield stand.on_side(past.by, done.by_seat) if done.by_seat else past.by is Party.ANY or None
    if past.turn is not Party.ANY:
        clock = stand.state.clock
        yield stand.on_side(past.turn, stand.state.duel.seating.after(clock.player, done.turn - clock.turn))
    if past.using:
        yield None


def _came_by_its_procedure(card: Placed, method: SummonMethod | None, stand: Standpoint) -> Truth:
    """Whether a summon that no effect made was by the procedure that is printed last before this effect."""
    reading = card.known.reading if card.known else None
    if method is None or reading is None or reading.unread:
        return None
    start = stand.effect.span.start if stand.effect else 0
    meant = [it for it in reading.procedures if it.span and it.span.start <= start][-1:] or reading.procedures
    alike = [it for it in meant if it.method.broadly is method.broadly]
    if not alike or method in (SummonMethod.SPECIAL, SummonMethod.PENDULUM):
        return any(each.method is method for each in alike)
    if card.made_of is None or method.broadly is not SummonMethod.NORMAL:
        return None  # it may as well have been summoned in the usual way
    taken = [cost.cards for cost in alike[0].costs if cost.cards]
    return (
        len(card.made_of) == sum(it.least for it in taken)
        if all(it.least == it.most for it in taken)
        else None
    )


def _was_this_way(done: Occurrence, stand: Standpoint) -> Truth:
    if done.by_card is not None:
        return done.by_card.id == stand.card.id
    if done.cause is not Cause.RULE:
        return None
    is_its_summon = done.card is not None and Happening.SUMMONED in done.happenings
    return _came_by_its_procedure(done.card, done.method, stand) if done.card and is_its_summon else False


def _was_so(past: Past, done: Occurrence, stand: Standpoint, describes: Describes) -> Truth:
    tests = list(_manner_fits(past, done, stand))
    if past.this_way:
        tests.append(_was_this_way(done, stand))
    if past.by_card and done.by_card:
        tests.append(describes(past.by_card, done.by_card, stand))
    elif past.by_card:
        tests.append(False if done.cause is Cause.RULE else None)
    return all_of(tests)


def _own_history(card: Placed, state: State) -> list[Occurrence]:
    """Since it came to where it is. For a card as it once stood, its leaving counts too."""
    has_left = state.current(card) is None
    return [
        it
        for it in state.history
        if it.card and it.card.id == card.id
        if it.life == card.life or (has_left and it.card.life == card.life)
    ]


def _was_equipped(card: Placed, past: Past, stand: Standpoint) -> Truth:
    """ "Equipped to it by this effect", of a card that is equipped or was as it left the field."""
    if past.by_card != THIS_CARD and not past.this_way:
        return None
    arrivals = [it for it in _own_history(card, stand.state) if it.destination]
    if card.zone in BACK_ROW:
        return _was_this_way(arrivals[-1], stand) if arrivals else None
    if past.this_way or not arrivals:
        return None
    return card.equipped_to == stand.card.id


def _was_changed(card: Placed, stand: Standpoint) -> Truth:
    """ "If its ATK became 0 by this effect", asked as that effect resolves."""
    own = [
        force
        for force in stand.state.lingering
        if force.link and force.source.id == stand.card.id and force.modifier.stats
        if force.began >= force.link.card.since and any(is_same(it, card) for it in force.affected or ())
    ]
    if not (stand.resolving and own) or own[-1].modifier.stats.isdisjoint(BATTLE_STATS):
        return None
    return own[-1].truth and not own[-1].in_vain


def _as_listed(card: Placed, past: Past, stand: Standpoint) -> Truth:
    """What the board itself shows, where the history has nothing."""
    if past.done is Done.SUMMONED and past.this_way and card.id == stand.card.id:
        if card.zone is Zone.MONSTER and card.known and not card.known.card.is_monster:
            return True
        is_by_hand = card.summoned is not None and card.summoned.broadly is not SummonMethod.SPECIAL
        return _came_by_its_procedure(card, card.summoned, stand) if is_by_hand else None
    period = past.period or Period.DUEL
    has_stayed = period is Period.TURN and card.moved_this_turn is False and past.done is not Done.WON_BATTLE
    return False if has_stayed or history.is_whole(period, stand.state, card) else None


def _has_activated(card: Placed, period: Period, state: State) -> Truth:
    """Its effect, since it came to where it is. A negated activation does not count."""
    own = (it for it in state.uses if is_same(it.card, card) and not it.negated and it.beat >= card.since)
    if any(history.falls_in(it, period, state, card) for it in own):
        return True
    has_none = card.token or (card.known and not any(it.activates for it in card.known.reading.effects))
    return False if has_none or card.since >= 0 or history.is_whole(period, state, card) else None


def has_past(card: Placed, past: Past, stand: Standpoint, describes: Describes) -> Truth:
    """Since it came to where it is; or in the event that this effect answers, wherever it is now."""
    state, period = stand.state, past.period or Period.DUEL
    if past.done is Done.EQUIPPED:
        return _was_equipped(card, past, stand)
    if past.done is Done.CHANGED and past.this_way:
        return _was_changed(card, stand)
    if past.done is Done.BATTLED and past.by_card is None:
        fought = any(it.card and is_same(it.card, card) for it in history.battles_in(period, state, card))
        return fought or (False if history.shows_its_battles(period, state, card) else None)
    if past.done is Done.ACTIVATED and past == Past(past.done, period=past.period):
        return _has_activated(card, period, state)
    if past.done not in _RECORDED_AS:
        return None
    own = _own_history(card, state)
    own += [stand.event] if stand.event and stand.event.card and stand.event.card.id == card.id else []
    alike = (it for it in own if is_of_that_kind(past, it) and history.falls_in(it, period, state, card))
    found = any_of(_was_so(past, it, stand, describes) for it in alike)
    if found is not False:
        return found
    if past.done in _UNTOLD and any(
        it.destination and not (it.by_card or it.cause is Cause.RULE) for it in own
    ):
        return None
    is_on_record = card.life > 0 or any(is_of_that_kind(past, it) for it in own)
    return False if is_on_record and past.done is not Done.WON_BATTLE else _as_listed(card, past, stand)


def _has_step(steps: tuple[Action, ...], past: Past) -> bool:
    verbs = (
        (Verb.RETURN_TO_DECK, Verb.ADD_TO_HAND) if past.done is Done.RETURNED else (_DONE_BY.get(past.done),)
    )
    return any(
        each.verb in verbs or _has_step((*each.alternatives, *each.followed_by), past) for each in steps
    )


def _was_turned_so(past: Past, done: Occurrence) -> bool:
    if done.card is None or done.turned_from is None:
        return False
    wanted, position = past.destination or CardFilter(), done.card.position
    is_face_down = position is Position.SET
    is_so = position in wanted.positions or (is_face_down and Position.DEFENSE in wanted.positions)
    return wanted.face_up is not is_face_down and (is_so or not wanted.positions)


def done_this_way(pasts: tuple[Past, ...], stand: Standpoint) -> list[Occurrence] | None:
    """What this very link has done of that kind, or else its cost. None if the history cannot tell."""
    past, state, effect = pasts[0] if len(pasts) == 1 else None, stand.state, stand.effect
    if past is None or not past.this_way or not (stand.resolving and effect):
        return None
    is_a_turning = past.done in _TURNED and _has_step(effect.actions, past)
    if past.done not in _RECORDED_AS and not is_a_turning:
        return None
    period = Period.CHAIN if state.chain else Period.PHASE  # with no chain, it was left for this phase
    done = [
        it
        for it in state.history
        if it.by_card and it.by_card.id == stand.card.id
        if (_was_turned_so(past, it) if is_a_turning else is_of_that_kind(past, it))
        if (
            history.is_in_chain(it, state) if state.chain else history.falls_in(it, period, state, stand.card)
        )
        if not (it.card and it.card.attached_to) and all_of(_manner_fits(past, it, stand)) is not False
    ]
    if _has_step(effect.actions, past) and not past.causes:
        return [it for it in done if it.cause is Cause.EFFECT]
    return done if done or (state.chain and _has_step(effect.costs, past)) else None


def shown_this_way(pasts: tuple[Past, ...], stand: Standpoint) -> tuple[Placed, ...] | None:
    """The cards that this link targeted, or revealed as its cost, which no history records."""
    effect = stand.effect
    if len(pasts) != 1 or not (pasts[0].this_way and stand.resolving and effect):
        return None
    if pasts[0].done is Done.TARGETED:
        return stand.targets
    taking = {cost.verb for cost in effect.costs if cost.cards}
    return stand.paid if pasts[0].done is Done.REVEALED and taking == {Verb.REVEAL} else None


def remembered(wanted: CardFilter, stand: Standpoint) -> tuple[Placed, ...] | None:
    """ "The card banished by this effect", in a later effect: those of the last time that it did so.

    None where the events do not show that time.
    """
    past = next((it for it in wanted.history if it.this_way or it.by_card == THIS_CARD), None)
    done = [
        it
        for it in (stand.state.history if past else ())
        if past and it.by_card and it.by_card.id == stand.card.id and is_of_that_kind(past, it)
        if it.cause in (past.causes or (Cause.EFFECT, Cause.COST))
    ]
    if not done or not all(it.sure and it.card and is_listed(it.card.id) for it in done):
        return None
    return tuple(replace(it.card, life=it.life) for it in done if it.card and it.event == done[-1].event)


def was_summoned(card: Placed, methods: frozenset[SummonMethod]) -> Truth:
    if card.summoned is not None:
        return card.summoned in methods or card.summoned.broadly in methods
    if card.token or lives_in_extra_deck(card):
        if SummonMethod.SPECIAL in methods:
            return True
        if all(method.broadly is not SummonMethod.SPECIAL for method in methods):
            return False
    return None
