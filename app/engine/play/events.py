"""Folding a situation's events into the state, and judging those that are plays."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.effects.terms import MAIN_PHASES, WINDOWS, Position, SummonMethod, Window, Zone
from app.effects.verb import Verb
from app.engine.board import in_force
from app.engine.board.state import State
from app.engine.board.traits import has_tag
from app.engine.chain import resolution, results
from app.engine.combat import attack as attacks
from app.engine.combat import replay, timeline, windows
from app.engine.play import changes, facts
from app.engine.play.activating import activate
from app.engine.play.changes import Doer
from app.engine.play.facts import ImpossibleEvent
from app.engine.play.recurring import recur
from app.engine.play.settling import force_positions, settle
from app.engine.play.summons import judge_summon
from app.engine.reasons import because, because_of
from app.engine.ruling import Objection, Reason, Verdict
from app.engine.situation import (
    Activate,
    CancelAttack,
    ChangePosition,
    Event,
    ImpossibleSituation,
    Move,
    Negate,
    Pass,
    Placed,
    Resolve,
    Retarget,
    Summon,
)


@dataclass(slots=True)
class Replayed:
    """The events so far: the state that they lead to, and the verdict on each play."""

    state: State
    judged: dict[Verdict, list[Objection]] = field(
        default_factory=lambda: {verdict: [] for verdict in Verdict}
    )
    index: int = 0
    materials: list[Move] = field(default_factory=list)  # held back for the summon that follows them
    last_fact: tuple[Event, Zone | None] | None = None

    def record(self, verdict: Verdict, reasons: list[Reason]) -> None:
        self.judged[verdict].append(Objection(event=self.index, reasons=reasons))

    def record_unless(self, objections: list[Reason], allowed: list[Reason]) -> None:
        self.record(Verdict.NO if objections else Verdict.YES, objections or allowed)


def _move_time(state: State, window: Window) -> State:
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
    if reached is None:
        raise ImpossibleEvent(
            f"{window} does not happen in this attack, which was cut short; drop the event or its `at`"
        )
    return reached


def _resolve(state: State, event: Resolve) -> State:
    if not state.chain:
        raise ImpossibleEvent("there is no open chain to resolve; add an `activate` before it")
    return (
        resolution.resolve(state) if event.results is None else results.resolve_as_told(state, event.results)
    )


def _pass(state: State, event: Pass) -> State:
    if state.chain or (event.at is not None and event.at is not Window.BATTLE_STEP):
        return state
    if state.window is Window.DECLARATION:
        state = timeline.advance(state, Window.BATTLE_STEP) or state
    return state if state.in_damage_step and not state.chains_in_window else resolution.open_game_state(state)


def _chainless_summon(run: Replayed, event: Summon) -> State:
    state = (
        resolution.open_game_state(resolution.open_game_state(run.state))
        if not run.state.chain
        else run.state
    )
    card, moves = state.cards[event.card], run.materials
    used = [state.cards[move.card] for move in moves]
    way = judge_summon(state, card, event.how, [each for each in used if each.zone is Zone.MONSTER] or None)
    run.record(way.verdict, way.reasons)
    method = way.method if way.method.broadly is event.how else event.how
    if method is SummonMethod.TRIBUTE and event.position is Position.SET and not used:
        method = SummonMethod.NORMAL
    is_normal = method.broadly is SummonMethod.NORMAL
    doer = Doer(Cause.MATERIAL, card.seat, card, method)
    state = state.later()
    for move in moves:
        verb = Verb.TRIBUTE if is_normal else None
        state = changes.move(state, state.cards[move.card], move.to, doer, verb, move.seat, move.position)
    run.materials = []
    state = changes.summon(
        state.later(),
        state.cards[card.id],
        method,
        Doer(Cause.RULE, card.seat),
        event.seat,
        event.position,
        attempt=event.attempt,
    )
    state = replace(state, normal_summons=(*state.normal_summons, *([card.seat] if is_normal else [])))
    if event.attempt or state.chain:
        return replace(state, answering=True)
    return windows.make_answerable(settle(state))


def _manual_change_objections(state: State, card: Placed, position: Position) -> list[Reason]:
    if state.chain or card.seat != state.duel.turn_player:
        return [because("act.open-state", "position_not_now", card)]
    if card.attacks_declared:
        return [
            because(
                "replay.cancelled" if not card.attacked else "act.open-state", "position_after_attack", card
            )
        ]
    if card.summoned_this_turn or card.set_this_turn or card.turned_this_turn:
        return [because("act.open-state", "position_too_soon", card)]
    turns_up_in_defense = card.position is Position.SET and position is not Position.ATTACK
    if position is Position.SET or turns_up_in_defense or has_tag(card, Tag.LINK):
        return [because("act.open-state", "position_impossible", card)]
    locks = in_force.on_card(state, Lasting.POSITION_LOCKED, card)
    return [because_of(force, "act.prohibited", "position_locked", card) for force, truth in locks if truth]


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
        return _reopen(replay.cancel(state))
    target = facts.attack_target(state, event.target)
    if not objections and (wrong := attacks.target_objection(state, attack.attacker, target)):
        objections = [because("replay.choices", "not_offered", attack.attacker), wrong]
    chosen = because("replay.choices", "chosen", attack.attacker, other=event.target)
    run.record_unless(objections, [chosen, because("replay.not-declaration")])
    if attack.stopped or state.in_damage_step:
        return state
    state = replay.aim(state, target).with_attack(remarks=(chosen,)).later()
    return _reopen(state.noting(*windows.targeted(state.attack or attack)))


def _reopen(state: State) -> State:
    return state if state.chain else resolution.after_happening(state)


def _fact(run: Replayed, event: Event) -> State:
    state = run.state
    doer = Doer(Cause.EFFECT if state.attack or isinstance(event, Summon) else None)
    if isinstance(event, ChangePosition) and state.attack is None and state.duel.phase in MAIN_PHASES:
        card = state.cards[event.card]
        if card.zone is Zone.MONSTER:
            objections = _manual_change_objections(state, card, event.position)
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
    state = replay.watch(recur(force_positions(facts.apply(state, event, doer))))
    return (
        state if state.chain else resolution.after_happening(state, keep=follows_fact or state.in_damage_step)
    )


def _is_material(state: State, events: tuple[Event, ...], index: int) -> bool:
    """A move is a Tribute or a material if only moves stand between it and a chainless summon."""
    following = next(
        (event for event in events[index:] if not isinstance(event, Move) or event.destroyed), None
    )
    return state.attack is None and isinstance(following, Summon) and not following.by_effect


def _step(run: Replayed, event: Event) -> State:
    match event:
        case Activate():
            state, trial = activate(run.state, event)
            if trial.choice and not trial.effect.options:
                state = replace(state, uses=(*state.uses[:-1], replace(state.uses[-1], choice=trial.choice)))
            run.record(trial.verdict, trial.reasons + ([] if trial.objection else trial.assumes))
        case Resolve():
            state = _resolve(run.state, event)
        case Pass():
            state = _pass(run.state, event)
        case Retarget() | CancelAttack():
            state = _choose_in_replay(run, event)
        case Summon(by_effect=False) if run.state.attack is None:
            state = _chainless_summon(run, event)
        case Negate():
            raise ImpossibleEvent("`negate` belongs inside the `results` of a `resolve`")
        case _:
            return _fact(run, event)
    run.last_fact = None
    return state


def fold(state: State, events: tuple[Event, ...]) -> Replayed:
    run = Replayed(state)
    for index, event in enumerate(events):
        run.index = index
        try:
            if event.at is not None and event.at is not run.state.window:
                stays = event.at is Window.DECLARATION and run.last_fact is not None
                run.state = run.state if stays else _move_time(run.state, event.at)
            if isinstance(event, Move) and _is_material(run.state, events, index):
                run.materials.append(event)
            else:
                run.state = _step(run, event)
        except ImpossibleEvent as fault:
            raise ImpossibleSituation(f"events[{index}]", str(fault)) from None
    return run
