"""Folding a situation's events into the state, and judging those that are plays."""

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.terms import MAIN_PHASES, WINDOWS, Phase, Step, Window, Zone
from app.engine.actions import attack as attacks
from app.engine.actions import settling, told
from app.engine.actions.told import ImpossibleEvent
from app.engine.activation.judging import effects_of
from app.engine.chain import closing, recurring, resolution, results
from app.engine.chain.activating import activate
from app.engine.continuous import attacking, in_force
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import Doer
from app.engine.duel.state import State
from app.engine.ruling import Objection, Verdict
from app.engine.situation import (
    Activate,
    CancelAttack,
    ChangePosition,
    Choose,
    Declaration,
    DeclareAttack,
    EndTurn,
    EnterPhase,
    Event,
    ImpossibleSituation,
    Move,
    Negate,
    Pass,
    Resolve,
    Retarget,
    SetCard,
    Situation,
    Summon,
)
from app.engine.turn import declaring, main_phase, phases, timeline, tolls, windows
from app.engine.turn.replayed import Replayed


def _move_time(state: State, window: Window, *, is_a_pass: bool) -> State:
    if state.window is None:
        raise ImpossibleEvent(
            "`at` names a window of an attack, but there is none; add `attack` or drop `at`"
        )
    if WINDOWS.index(window) < WINDOWS.index(state.window):
        raise ImpossibleEvent(
            f"time has already moved on to {state.window}, past {window}; put the events in order"
        )
    if state.chain:
        raise ImpossibleEvent(
            f"a chain is still open in {state.window}; add a `resolve` before moving on to {window}"
        )
    reached = timeline.advance(state, window)
    if reached is None and is_a_pass:  # time has gone past it all the same
        reached = timeline.advance(state, Window.END)
    if reached is None:
        raise ImpossibleEvent(
            f"{window} does not happen in this attack, which was cut short; drop the event or its `at`"
        )
    return reached


def _resolve(run: Replayed, event: Resolve) -> State:
    state = run.state
    if not state.chain:
        raise ImpossibleEvent("there is no open chain to resolve; add an `activate` before it")
    if event.results is not None:
        return windows.after_happening(results.resolve_as_told(state, event.results))
    if any((choice.link or 1) > len(state.chain) for choice in event.choices):
        raise ImpossibleEvent(f"`link` must be from 1 to {len(state.chain)}, the length of the chain")
    resolved = resolution.resolve_links(state, event.choices)
    run.open = resolved.open
    if resolved.doubtful and not resolved.refused:
        run.record(Verdict.DEPENDS, resolved.doubtful)
    elif event.choices:
        run.record_unless(resolved.refused, [because("resolve.decision", "legal")])
    return windows.after_happening(closing.close_as_read(resolved.state, resolved.links))


def _between_attacks(run: Replayed) -> State:
    """An attack that is under way is played out first."""
    state = run.state
    if state.attack is None:
        return state
    settled = windows.resolve_chain(state) if state.chain else state
    final = timeline.play_out(settled)
    run.last_attack = settled, final
    return phases.catch_up(timeline.conclude(final))


def _attack(run: Replayed, event: DeclareAttack) -> State:
    state = _between_attacks(run)
    if state.clock.phase not in (Phase.MAIN2, Phase.END):
        ends = state.battle_phase_ends and state.clock.phase is Phase.BATTLE
        state = phases.to_step(phases.go_to(state, Phase.BATTLE), Step.END if ends else Step.BATTLE)
    state = phases.quiet(state)
    for battler in filter(None, (event.attacker, event.target)):
        if state.cards[battler].zone is not Zone.MONSTER:
            raise ImpossibleEvent(f"{battler!r} is not in a Monster Zone at that point; name another monster")
    state, run.declaration = declaring.declare(
        state, Declaration(attacker=event.attacker, target=event.target)
    )
    run.record(run.declaration.verdict, run.declaration.reasons)
    return tolls.pay_for_attack(state)


def _enter_phase(run: Replayed, event: EnterPhase) -> State:
    state = phases.quiet(_between_attacks(run))
    clock = state.clock
    entered = phases.go_to(state, event.phase)
    skip = phases.is_skipped(state, event.phase) or phases.is_skipped(entered, event.phase)  # "your next"
    if event.phase is not clock.phase and skip:
        run.record(Verdict.NO, [because_of(skip, "turn.sequence", "skipped", phase=event.phase)])
    elif event.phase is Phase.BATTLE and clock.number and clock.number < state.duel.seating.first_attack_turn:
        run.record(Verdict.NO, [because("turn.sequence", "no_battle_yet")])
    elif event.phase is not clock.phase and (doubts := phases.may_be_skipped(state, event.phase)):
        run.record(Verdict.DEPENDS, doubts)
    if event.step is None:
        return entered
    state = phases.to_step(entered, event.step)
    if state.clock.step is not event.step:
        raise ImpossibleEvent(f"the Battle Phase is already past its {event.step} step; drop the event")
    return state


def _choose(run: Replayed, event: Choose) -> State:
    state, card = run.state, run.state.cards[event.card]
    effects = [effect for _, effect in effects_of(state, card)]
    modifiers = [each for effect in effects for each in effect.modifiers]
    modifiers += [each for effect in effects for action in effect.actions for each in action.modifiers]
    asks = any(each.optional or each.steps for each in modifiers)
    clause = next((each for effect in effects for each in effect.unread), None)
    if not asks and clause:
        run.record(Verdict.DEPENDS, [because("reader.unread", "", card, clause.span, part=clause.part)])
    elif not asks:
        run.record(Verdict.NO, [because("resolve.decision", "not_offered", card)])
    return replace(state, standing_choices={**state.standing_choices, card.id: event})


def _pass(state: State, event: Pass) -> State:
    if state.chain or (event.at is not None and event.at is not Window.BATTLE_STEP):
        return state
    if state.window is Window.DECLARATION:
        state = timeline.advance(state, Window.BATTLE_STEP) or state
    return state if state.in_damage_step and not state.chains_in_window else closing.open_game_state(state)


def _choose_in_replay(run: Replayed, event: Retarget | CancelAttack) -> State:
    state, attack = run.state, run.state.attack
    if attack is None:
        raise ImpossibleEvent("there is no attack to replay; add `attack` to the situation")
    objections = []
    if attack.stopped:
        objections = [*attack.stopped, because("replay.timing", "no_replay")]
    elif state.in_damage_step:
        objections = [because("replay.damage-step")]
    elif state.chain or not attack.replay:
        objections = [because("replay.timing", "chain_open" if state.chain else "no_replay")]
    if isinstance(event, CancelAttack):
        run.record_unless(objections, [because("replay.choices", "cancelled", attack.attacker)])
        return _reopen(attacks.cancel(state))
    target = told.attack_target(state, event.target)
    if not objections and (wrong := attacking.target_objection(state, attack.attacker, target)):
        objections = [because("replay.choices", "not_offered", attack.attacker), wrong]
    chosen = because("replay.choices", "chosen", attack.attacker, other=event.target)
    run.record_unless(objections, [chosen, because("replay.not-declaration")])
    if attack.stopped or state.in_damage_step:
        return state
    state = attacks.aim(state, target).with_attack(remarks=(chosen,)).later()
    return _reopen(state.noting(*attacks.targeted(state.attack or attack)))


def _reopen(state: State) -> State:
    return state if state.chain else windows.after_happening(state)


def _fact(run: Replayed, event: Event) -> State:
    state = run.state
    doer = Doer(Cause.EFFECT if state.attack or isinstance(event, Summon) else None)
    if isinstance(event, ChangePosition) and state.attack is None and state.clock.phase in MAIN_PHASES:
        card = state.cards[event.card]
        if card.zone is Zone.MONSTER:
            objections = main_phase.manual_change_objections(state, card, event.position)
            locks = in_force.on_card(state, Lasting.POSITION_LOCKED, card)
            if locks and not objections:
                run.record(
                    Verdict.DEPENDS, [because_of(it, "act.prohibited", "may_apply") for it, _ in locks]
                )
            else:
                run.record_unless(objections, [because("act.open-state", "position_changed", card)])
            state, doer = (
                state.with_card(replace(card, turned_this_turn=True)),
                Doer(Cause.RULE, card.seat),
            )
    together = results.goes_together(state, event, run.last_fact)
    follows_fact, run.last_fact = run.last_fact is not None, (event, results.origin_of(state, event))
    if not together:
        earlier = (
            tuple(replace(each, last=False) for each in state.answerable)
            if follows_fact
            else state.answerable
        )
        state = replace(state.later(), answerable=earlier)
    state = recurring.recur(settling.force_positions(told.apply(state, event, doer)))
    state = attacks.watch(recurring.win_by_what_is_held(state))
    return state if state.chain else windows.after_happening(state, keep=follows_fact or state.in_damage_step)


def _is_material(state: State, events: tuple[Event, ...], index: int) -> bool:
    """A move is a Tribute or a material if only moves stand between it and a chainless summon."""
    following = next(
        (event for event in events[index:] if not isinstance(event, Move) or event.destroyed), None
    )
    return state.attack is None and isinstance(following, Summon) and not following.by_effect


def _as_it_is_answered(state: State, event: Activate) -> State:
    effects = () if state.chain else effects_of(state, state.cards[event.card])
    awaited = (it.happening for _, effect in effects for it in effect.triggers)
    return closing.back_to_the_attempt(state) if Happening.WOULD_BE_SUMMONED in awaited else state


def _step(run: Replayed, event: Event) -> State:
    match event:
        case Activate():
            state, trial = activate(_as_it_is_answered(run.state, event), event)
            run.record(trial.verdict, trial.reasons + ([] if trial.objection else trial.assumes))
        case Resolve():
            state = phases.catch_up(_resolve(run, event))
        case DeclareAttack():
            state = _attack(run, event)
        case EnterPhase():
            state = _enter_phase(run, event)
        case EndTurn():
            state = phases.end_turn(phases.quiet(_between_attacks(run)), event.phase)
        case Choose():
            state = _choose(run, event)
        case SetCard():
            state = main_phase.set_card(run, event)
        case Pass():
            state = _pass(run.state, event)
        case Retarget() | CancelAttack():
            state = _choose_in_replay(run, event)
        case Summon(by_effect=False) if run.state.attack is None:
            state = main_phase.chainless_summon(run, event)
        case Negate():
            raise ImpossibleEvent("`negate` belongs inside the `results` of a `resolve`")
        case _:
            return _fact(run, event)
    run.last_fact = None
    return state


def fold(state: State, situation: Situation) -> Replayed:
    run, events = Replayed(state), situation.events
    if situation.attack:
        run.state, run.declaration = declaring.declare(state, situation.attack)
        run.judged[run.declaration.verdict].append(Objection(event=None, reasons=run.declaration.reasons))
    for index, event in enumerate(events):
        run.index, run.state = index, replace(run.state, event=index)
        try:
            if event.at not in (None, run.state.window) and event.at and not isinstance(event, DeclareAttack):
                stays = event.at is Window.DECLARATION and run.last_fact is not None
                run.state = (
                    run.state if stays else _move_time(run.state, event.at, is_a_pass=isinstance(event, Pass))
                )
            if isinstance(event, Move) and _is_material(run.state, events, index):
                run.materials.append(event)
            else:
                run.state = _step(run, event)
        except ImpossibleEvent as fault:
            raise ImpossibleSituation(f"events[{index}]", str(fault)) from None
    return run
