"""Time moving on through an attack, with nobody using an optional effect."""

from msgspec.structs import replace

from app.effects.lasting import Duration
from app.effects.terms import WINDOWS, Position, Window, Zone
from app.engine.actions import attack as attacks
from app.engine.actions.doubts import perhaps
from app.engine.activation.judging import trials_of, waiting_triggers
from app.engine.activation.trial import Trial
from app.engine.chain import closing, links, recurring, resolution
from app.engine.continuous import attacking
from app.engine.duel.cards import stand_in
from app.engine.duel.reasons import because
from app.engine.duel.state import State
from app.engine.resolving import steps
from app.engine.ruling import Verdict
from app.engine.turn import windows

_MOST_CHAINS = 8  # mandatory triggers can feed one another without end


def _perhaps_used(state: State, trial: Trial) -> State:
    """A mandatory trigger whose event or condition is not certain."""
    tried = resolution.resolve_links(links.add_link(trial), down_to=len(state.chain) + 1).state
    reason = trial.reason("ds.mandatory", "may_activate", trial.effect.span)
    doubted = perhaps(state, replace(tried, chain=state.chain), reason)
    return replace(doubted, waiting=state.waiting)


def _for_each_event(trial: Trial) -> State:
    state = links.add_link(trial)
    for _ in state.answerable[1:] if trial.met else ():
        again = trials_of(state, trial.printed_on, trial.effect)[:1]
        if not again or again[0].verdict is not Verdict.YES or again[0].assumes:
            break
        state = links.add_link(again[0])
    return state


def use_mandatory_triggers(state: State) -> State:
    for _ in range(_MOST_CHAINS):
        for _, first_look in waiting_triggers(state, mandatory_only=True):
            same = (
                trial
                for _, trial in waiting_triggers(state, mandatory_only=True)
                if (trial.card.id, trial.effect.label) == (first_look.card.id, first_look.effect.label)
            )
            trial = next(same, None) if state is not first_look.state else first_look
            if trial is None:
                continue
            if trial.verdict is Verdict.YES and not trial.assumes:
                state = _for_each_event(trial)
            else:
                state = _perhaps_used(state, trial)
        if not state.chain:
            break
        used = [
            because("ds.mandatory", "assumed_used", link.card, link.effect.span, link.printed_on)
            for link in state.chain
        ]
        state = windows.resolve_chain(state)
        state = state.with_attack(used=(*state.attack.used, *used)) if state.attack else state
    return state


def _assume_replay_choice(state: State) -> State:
    """With the choice not given, keep the target if it can be kept, or else take the only choice."""
    attack = state.battle
    if attack is None or not attack.replay:
        return state
    offered = attacking.choices(state, attack.attacker)
    options = [*offered.targets, *([None] if offered.direct else [])]
    if not options:
        return attacks.cancel(state)
    old = attack.target and (attack.target.id, attack.target.life)
    kept = [card for card in options if (card and (card.id, card.life)) == old] or options
    if len(kept) > 1:
        unknown = replace(stand_in(offered.targets[0].seat, Zone.MONSTER), position=Position.ATTACK)
        state, kept[0] = state.with_stand_in(unknown)
    return attacks.aim(state, kept[0]).with_attack(target_assumed=True)


def _do_delayed(state: State) -> State:
    """What earlier effects left to be done in this window, if their card or its target is battling."""
    attack = state.battle
    for delayed in state.delayed:
        link, action = delayed.link, delayed.action
        is_battling = attack and any(map(attack.involves, (link.card, *(link.targets or ()))))
        if action.delayed_to is state.window and is_battling and state.window:
            done = because("ds.sequence", "delayed_action", link.card, action.span, link.printed_on)
            state = steps.resume(state, delayed).with_attack(
                used=(*state.attack.used, done) if state.attack else ()
            )
            state = closing.make_answerable(state, keep=True)
            state = replace(state, opened={**state.opened, state.window or action.delayed_to: state})
    return state


def next_window(state: State, *, mandatory: bool = True) -> State | None:
    """The state as the next window opens; None once the attack is over."""
    window = state.window
    if state.chain:
        state = windows.resolve_chain(state)
    if mandatory and state.window is window and window is not Window.END:
        state = use_mandatory_triggers(state)
    if state.window is not window:
        return state
    if window is Window.BATTLE_STEP:
        state = _assume_replay_choice(state)
    upcoming = windows.following(state)
    if upcoming is None:
        return replace(state, window=None) if window else None
    state = windows.open_window(replace(state, answerable=(), waiting=()), upcoming)
    return _do_delayed(attacks.watch(state))


def advance(state: State, goal: Window) -> State | None:
    """Move on to that window; None if it does not happen.

    If a mandatory effect would have cut the attack short, the situation's word that it went on is taken.
    """
    for mandatory in (True, False):
        reached: State | None = state
        while reached and reached.window and WINDOWS.index(reached.window) < WINDOWS.index(goal):
            reached = next_window(reached, mandatory=mandatory)
        if reached and reached.window is goal:
            return reached
    return None


def play_out(state: State) -> State:
    """The state once the attack is over."""
    while following := next_window(state):
        state = following
    return state


def conclude(final: State) -> State:
    """From the end of an attack back to the Battle Step, once its last triggers have been used."""
    if Window.END in final.opened:
        final = use_mandatory_triggers(replace(final, window=Window.END))
    state = final.expired(Duration.CALCULATION, Duration.DAMAGE_STEP)
    doubts = tuple(replace(doubt, topics=frozenset()) if doubt.cards else doubt for doubt in state.doubts)
    state = replace(state, attack=None, window=None, opened={}, chains_in_window=0, doubts=doubts)
    return closing.open_game_state(recurring.settle(state))
