"""Time moving on through the turn. Mandatory effects happen, optional ones do not, and durations end."""

import math

from msgspec.structs import replace

from app.effects.lasting import Duration, Lasting
from app.effects.terms import BACK_ROW, Party, Phase, Step, Zone
from app.effects.verb import Verb
from app.engine.actions import drawing, pipeline
from app.engine.actions.doubts import perhaps
from app.engine.actions.proposals import Moving
from app.engine.actions.told import ImpossibleEvent
from app.engine.chain import closing, recurring
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import is_face_up, is_trap
from app.engine.duel.clock import PHASES, is_turn_of
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import BY_RULE, Delayed, Doubt, InForce
from app.engine.duel.state import State
from app.engine.resolving import steps
from app.engine.ruling import Reason
from app.engine.seating import other_team, team_of
from app.engine.situation import Placed
from app.engine.turn import timeline, windows

_HAND_LIMIT = 6
_STEPS = tuple(Step)


def quiet(state: State) -> State:
    """Whatever is under way comes to its end, and then everyone passes."""
    state = windows.resolve_chain(state) if state.chain else state
    state = closing.open_game_state(state) if state.attempt else state
    state = timeline.use_mandatory_triggers(state)
    return quiet(catch_up(state)) if _is_behind(state) else closing.open_game_state(state)


def _is_behind(state: State) -> bool:
    return state.clock.cut_short and not state.chain and state.attack is None


def catch_up(state: State) -> State:
    """An effect that ends the turn passes over the phases between. Triggers that wait go along."""
    if not _is_behind(state):
        return state
    state = replace(state, clock=replace(state.clock, cut_short=False))
    state = replace(state, waiting=(*state.answerable, *state.waiting), answerable=(), answering=False)
    return _enter(state.expired(Duration.BATTLE_PHASE), Phase.END)


def _restored(now: Placed, then: Placed) -> Moving:
    if now.zone is then.zone:
        return Moving(now, then.zone, seat=then.seat)
    if then.zone is Zone.MONSTER and is_trap(then):  # it comes back as no monster, and so cannot stay
        return Moving(now, Zone.GRAVEYARD)
    return Moving(now, then.zone, seat=then.seat, position=then.position)


def _undo(state: State, delayed: Delayed) -> State:
    """A monster that was taken goes home, and a card that was banished comes back as it stood."""
    pairs = ((state.current(now), then) for now, then in zip(delayed.handled, delayed.restores, strict=True))
    batch = [
        _restored(now, then)
        for now, then in pairs
        if now is not None and now.zone is not Zone.NONE  # a Token that has left is gone for good
        if (now.zone is not then.zone or now.seat != then.seat)
    ]
    return pipeline.change(state, BY_RULE, *batch)


def _do_delayed(state: State, *, at_end: bool) -> State:
    for delayed in state.delayed:
        due = delayed.due
        is_untimed = due is None and delayed.action.delayed_to is None
        if is_untimed or (due and due.has_come(state.clock) and (at_end or not due.at_end)):
            state = replace(state, delayed=tuple(it for it in state.delayed if it is not delayed)).later()
            state = _undo(state, delayed) if delayed.restores else steps.resume(state, delayed)
    return recurring.settle(state)


def _has_ended(force: InForce, state: State) -> bool:
    """ "Until your Standby Phase" or "next turn" ends as that begins; anything else lasts it out."""
    ends = force.ends
    if ends is None:
        return False
    moment = force.modifier.moment
    is_a_turn = moment is not None and moment.phase is None and moment.turn is not Party.ANY
    is_early = force.modifier.duration is Duration.UNTIL and not ends.at_end
    if is_early and is_a_turn and ends.phase is None:
        return state.clock.turn >= ends.turn
    is_early &= ends.phase not in (None, Phase.END)
    return ends.has_come(state.clock) if is_early else ends.has_gone(state.clock)


def _enter(state: State, phase: Phase) -> State:
    state = state.later()
    clock = replace(state.clock, phase=phase, step=Step.START if phase is Phase.BATTLE else Step.BATTLE)
    state = replace(state, clock=clock, battle_phase_ends=False)
    state = replace(
        state, lingering=tuple(force for force in state.lingering if not _has_ended(force, state))
    )
    state = _draw_for_turn(state) if phase is Phase.DRAW else state
    state = recurring.recur_in_phase(_do_delayed(state, at_end=False))
    state = closing.make_answerable(state) if state.waiting else state
    return replace(state, clock=replace(clock, phase_began=state.beat))


def to_step(state: State, step: Step) -> State:
    while _STEPS.index(state.clock.step) < _STEPS.index(step):
        state = quiet(state)
        state = replace(state, clock=replace(state.clock, step=_STEPS[_STEPS.index(state.clock.step) + 1]))
    return state


def _leave(state: State) -> State:
    in_battle = state.clock.phase is Phase.BATTLE
    state = _do_delayed(quiet(to_step(state, Step.END) if in_battle else state), at_end=True)
    state = recurring.recur_in_phase(state, at_end=True)
    state = quiet(closing.make_answerable(state)) if state.waiting else state
    return state.expired(Duration.BATTLE_PHASE) if in_battle else state


def is_skipped(state: State, phase: Phase) -> InForce | None:
    skips = in_force.binding(state, Lasting.SKIP, state.clock.player)
    return next((force for force in skips if force.sure and phase in force.modifier.phases), None)


def may_be_skipped(state: State, phase: Phase) -> list[Reason]:
    skips = in_force.binding(state, Lasting.SKIP, state.clock.player)
    unsure = (force for force in skips if not force.sure and phase in force.modifier.phases)
    return [because_of(force, "turn.sequence", "may_apply") for force in unsure]


def go_to(state: State, goal: Phase) -> State:
    """With no attack under way. From Main Phase 1, the End Phase is reached without a Battle Phase."""
    start = PHASES.index(state.clock.phase)
    if PHASES.index(goal) < start:
        raise ImpossibleEvent(f"this turn is already in {state.clock.phase}, past {goal}; add an `end_turn`")
    skips_battle = goal is Phase.END and start < PHASES.index(Phase.BATTLE)
    for phase in PHASES[start + 1 : PHASES.index(goal) + 1]:
        is_passed_over = (skips_battle and phase in (Phase.BATTLE, Phase.MAIN2)) or is_skipped(state, phase)
        if phase is goal or not is_passed_over:
            state = _leave(state)
            if state.clock.phase is Phase.END:  # an effect ended the turn on the way
                break
            state = _enter(state, phase)
    return state


def _draw_for_turn(state: State) -> State:
    seat = state.clock.player
    bans = restrictions.on_doing(state, seat, Verb.DRAW, None)
    if is_skipped(state, Phase.DRAW) or in_force.surely(bans):
        return state
    if state.deck_size.get(seat) == 0:
        after = replace(state, winner=state.winner or other_team(team_of(seat)))
    else:
        after = drawing.draw(state, seat, 1, BY_RULE, because("turn.sequence", "draw", seat=seat))[0]
    doubts = may_be_skipped(state, Phase.DRAW)
    doubts += [because_of(force, "turn.sequence", "may_apply") for force, _ in bans]
    return perhaps(state, after, doubts[0]) if doubts else after


def _turns_counted(state: State, card: Placed, party: Party) -> int | None:
    clock, seating = state.clock, state.duel.seating
    uses = (use for use in state.uses if use.card.id == card.id and use.link and use.link.card_activation)
    ago = next((clock.turn - use.turn for use in uses), None)
    if ago is None and card.activated_turn and clock.number:
        ago = clock.number - card.activated_turn
    if ago is None:
        return None
    return sum(is_turn_of(party, seating.after(clock.player, -back), card.seat) for back in range(ago + 1))


def _run_out(state: State) -> State:
    """A card that stays for so many turns is destroyed in the End Phase of the last."""
    for card in [it for zone in sorted(BACK_ROW) for it in state.in_zone(zone) if is_face_up(it)]:
        counts = (effect.turn_count for effect in (card.known.reading.effects if card.known else ()))
        count = next(filter(None, counts), None)
        if count is None or not is_turn_of(count.party, state.clock.player, card.seat):
            continue
        counted = _turns_counted(state, card, count.party)
        if counted is None:
            ids = frozenset({card.id})
            reason = because("turn.duration", "count_unknown", card, count.span)
            state = state.doubting(Doubt(reason=reason, cards=ids, moved=ids))
        elif counted >= count.turns:
            state = pipeline.change(state, BY_RULE, Moving(card, Zone.GRAVEYARD, Verb.DESTROY))
    return state


def _discard_down(state: State) -> State:
    seat = state.clock.player
    hand = frozenset(card.id for card in state.in_zone(Zone.HAND) if card.seat == seat)
    reason = because("turn.sequence", "hand_limit", seat=seat)
    limit: float = _HAND_LIMIT
    for force in in_force.binding(state, Lasting.HAND_LIMIT, seat):
        limit = force.modifier.amount.value if force.modifier.amount else math.inf
    return state.doubting(Doubt(reason=reason, cards=hand, moved=hand)) if len(hand) > limit else state


def _overnight(state: State) -> State:
    """A value or status that was only given, or whose end was not read, may have ended with the turn."""
    given = [force for force in state.lingering if force.effect is None]
    sheet = in_force.sheet_of(replace(state, lingering=tuple(it for it in state.lingering if it.effect)))
    redundant = [
        force.key
        for force in given
        if force.includes is not None and force.affected
        if all(sheet.stat(force.affected[0], stat).exactly == force.value for stat in force.modifier.stats)
    ]
    kept = (
        replace(force, sure=False)
        if force.effect is None or (force.modifier.duration is Duration.UNTIL and force.ends is None)
        else force
        for force in state.lingering
        if force.key not in redundant
    )
    return replace(state, lingering=tuple(kept))


def _rested(card: Placed) -> Placed:
    return replace(
        card,
        set_this_turn=False,
        summoned_this_turn=False,
        turned_this_turn=False,
        moved_this_turn=False,
        attacks_declared=0,
        attacked=False,
        used=(),
    )


def end_turn(state: State, stop: Phase) -> State:
    """Through the End Phase, to the next duelist's turn. Before Main Phase 1, triggers are left waiting."""
    state = _overnight(_discard_down(_run_out(_leave(go_to(state, Phase.END)))))
    clock = state.clock
    state = replace(
        state.expired(Duration.CALCULATION, Duration.DAMAGE_STEP, Duration.BATTLE_PHASE),
        clock=replace(
            clock,
            player=state.duel.seating.after(clock.player),
            number=clock.number and clock.number + 1,
            turn=clock.turn + 1,
        ),
        cards={card.id: _rested(card) for card in state.cards.values()},
        normal_summons=(),
        delayed=tuple(each for each in state.delayed if each.action.delayed_to is None),
        doubts=tuple(replace(doubt, topics=frozenset()) for doubt in state.doubts),
    )
    state = go_to(_enter(state, Phase.DRAW), stop)
    return quiet(state) if stop is Phase.MAIN1 else state
