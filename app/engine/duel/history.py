"""Looking back over a stretch of the duel."""

from app.effects.terms import Period
from app.engine.duel.cards import is_same
from app.engine.duel.records import Occurrence, Use
from app.engine.duel.state import State
from app.engine.situation import Placed


def is_in_chain(record: Occurrence | Use, state: State) -> bool:
    """Since the open chain began."""
    uses = state.uses[len(state.uses) - len(state.chain) :]
    return bool(uses) and record.beat >= uses[0].beat


def falls_in(record: Occurrence | Use, period: Period, state: State, card: Placed) -> bool:
    """`card` is the one whose time face-up is meant. A chain takes in the events that it answers."""
    clock = state.clock
    match period:
        case Period.TURN:
            return record.turn == clock.turn
        case Period.LAST_TURN:
            return record.turn == clock.turn - 1
        case Period.PHASE:
            return record.turn == clock.turn and record.phase is clock.phase
        case Period.BATTLE:
            return state.attack is not None and record.beat >= state.attack.began
        case Period.CHAIN:
            answered = state.answerable if isinstance(record, Occurrence) else ()
            return is_in_chain(record, state) or any(record.beat == each.beat for each in answered)
        case Period.FACE_UP:
            return record.beat >= card.since
        case Period.DUEL:
            return True


def is_whole(period: Period, state: State, card: Placed) -> bool:
    """Whether the history holds all that happened in that period."""
    turns_known = state.clock.turn + state.duel.complete_history
    match period:
        case Period.TURN:
            return turns_known >= 1
        case Period.LAST_TURN:
            return turns_known >= 2 or state.clock.number == 1
        case Period.PHASE:
            return turns_known >= 1 or state.clock.phase_began is not None
        case Period.BATTLE | Period.CHAIN:
            return True
        case Period.FACE_UP:
            return card.since >= 0
        case Period.DUEL:
            return turns_known == state.clock.number


def battles_in(period: Period, state: State, card: Placed) -> list[Occurrence]:
    """Without those that `card` fought before it was last turned face-down, which it forgets."""
    return [
        it
        for it in state.battles
        if falls_in(it, period, state, card)
        if not (it.card and it.card.id == card.id and (it.beat < card.since or it.life != card.life))
    ]


def shows_its_battles(period: Period, state: State, card: Placed) -> bool:
    """Whether all of this monster's are on record. One of the turn player's battles only by attacking."""
    if card.since >= 0 or (state.clock.turn and period in (Period.TURN, Period.PHASE)):
        return True
    recorded = any(it.card and is_same(it.card, card) for it in state.battles)
    is_this_turns = period in (Period.TURN, Period.PHASE) and card.seat == state.clock.player
    return is_this_turns and card.attacks_declared > 0 and not card.attacked and not recorded
