"""What happens as each window of an attack opens and closes."""

from msgspec.structs import replace

from app.effects.lasting import Duration
from app.effects.terms import WINDOWS, Window
from app.engine.actions import attack as attacks
from app.engine.actions import battle
from app.engine.chain import closing, recurring, resolution
from app.engine.duel.state import State


def enter(state: State, window: Window) -> State:
    """Open a window on whatever is waiting, and remember how it opened."""
    state = closing.make_answerable(replace(state, window=window, chains_in_window=0))
    return replace(state, opened={**state.opened, window: state})


def following(state: State) -> Window | None:
    """The next window that happens."""
    attack, window = state.attack, state.window
    if attack is None or window is None or window is Window.END:
        return None
    if attack.stopped:
        return Window.BATTLE_STEP if window is Window.DECLARATION else None
    if attack.battler_left:
        return Window.END
    if attack.forced and attack.result and WINDOWS.index(window) < WINDOWS.index(Window.AFTER):
        return Window.AFTER
    return WINDOWS[WINDOWS.index(window) + 1]


def open_window(state: State, window: Window) -> State:
    """Leave the current window for the next one, doing what the rules do in between."""
    state = state.later()
    attack = state.attack
    if attack is None:
        return state
    if window is Window.START:
        state = battle.count_as_attacked(state, attack)
    elif window is Window.BEFORE:
        state = battle.flip_target(state, attack)
    elif window is Window.AFTER:
        state = battle.after_calculation(state if attack.result else battle.calculate(state))
    elif window is Window.END:
        state = battle.send_losers(state.expired(Duration.CALCULATION))
    return enter(recurring.recur(recurring.recur_in_battle(replace(state, window=window), window)), window)


def after_happening(state: State, *, keep: bool = False) -> State:
    """Move on to the moment for answering what has just happened."""
    state = attacks.watch(state)
    state = battle.turn_battlers_up(state) if state.window is Window.DURING else state
    attack = state.attack
    if attack and attack.forced and Window.AFTER not in state.opened and not attack.battler_left:
        return open_window(state, Window.AFTER)
    if state.window is Window.DECLARATION:
        return enter(state, Window.BATTLE_STEP)
    return closing.make_answerable(state, keep=keep)


def resolve_chain(state: State) -> State:
    resolved = resolution.resolve_links(state)
    return after_happening(closing.close_as_read(resolved.state, resolved.links))
