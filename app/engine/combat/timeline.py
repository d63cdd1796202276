"""Time moving on through an attack, with nobody using an optional effect."""

from msgspec.structs import replace

from app.effects.effect import Effect, Part, Topic
from app.effects.terms import WINDOWS, Position, Window, Zone
from app.effects.verb import Verb
from app.engine.activation.judging import waiting_triggers
from app.engine.board.state import State
from app.engine.chain import links, resolution
from app.engine.chain.performance import Performance
from app.engine.chain.performing import step
from app.engine.combat import attack as attacks
from app.engine.combat import replay, windows
from app.engine.play import changes
from app.engine.reasons import because
from app.engine.ruling import Verdict

_MOST_CHAINS = 4  # mandatory triggers can feed one another without end
_HARMLESS = frozenset({Verb.DRAW, Verb.DAMAGE, Verb.GAIN_LP, Verb.REVEAL, Verb.OTHER})


def _may_bear_on_the_battle(effect: Effect) -> bool:
    harmless = all(action.verb in _HARMLESS for action in effect.actions) and not effect.options
    return not harmless or any(clause.part is Part.RESOLUTION for clause in effect.unread)


def _use_mandatory_triggers(state: State) -> State:
    for _ in range(_MOST_CHAINS):
        for _, first_look in waiting_triggers(state, mandatory_only=True):
            same = (
                trial
                for _, trial in waiting_triggers(state, mandatory_only=True)
                if (trial.card.id, trial.effect.label) == (first_look.card.id, first_look.effect.label)
            )
            trial = next(same, None) if state.chain else first_look
            if trial is None:
                continue
            if trial.verdict is Verdict.YES and not trial.assumes:
                state = links.add_link(trial)
            elif _may_bear_on_the_battle(trial.effect):
                reason = trial.reason("ds.mandatory", "may_activate", trial.effect.span)
                state = state.doubting(reason, frozenset({Topic.BATTLE}))
        if not state.chain:
            break
        used = [
            because("ds.mandatory", "assumed_used", link.card, link.effect.span, link.printed_on)
            for link in state.chain
        ]
        state = resolution.resolve(state)
        state = state.with_attack(used=(*state.attack.used, *used)) if state.attack else state
    return state


def _assume_replay_choice(state: State) -> State:
    """With the choice not given, keep the target if it can be kept, or else take the only choice."""
    attack = state.battle
    if attack is None or not attack.replay:
        return state
    offered = attacks.choices(state, attack.attacker)
    options = [*offered.targets, *([None] if offered.direct else [])]
    if not options:
        return replay.cancel(state)
    old = attack.target and (attack.target.id, attack.target.life)
    kept = [card for card in options if (card and (card.id, card.life)) == old] or options
    if len(kept) > 1:
        state, unknown = changes.unlisted_monster(state, offered.targets[0].seat)
        kept = [replace(unknown, zone=Zone.MONSTER, position=Position.ATTACK)]
        state = state.with_card(kept[0]) if kept[0] else state
    return replay.aim(state, kept[0]).with_attack(target_assumed=True)


def _do_delayed(state: State) -> State:
    """What earlier effects left to be done in this window, if their card is battling."""
    attack = state.battle
    for link, action in state.delayed:
        battling = attack and any(card.id == link.card.id for card, _ in windows.battlers(attack))
        if action.delayed_to is state.window and battling and state.window:
            performance = Performance(state, link)
            step(performance, replace(action, delayed=False, delayed_to=None))
            done = because("ds.sequence", "delayed_action", link.card, action.span, link.printed_on)
            state = replay.watch(performance.state).with_attack(
                used=(*state.attack.used, done) if state.attack else ()
            )
            state = windows.make_answerable(state, keep=True)
            state = replace(state, opened={**state.opened, state.window or action.delayed_to: state})
    return state


def next_window(state: State, *, mandatory: bool = True) -> State | None:
    """The state as the next window opens; None once the attack is over."""
    window = state.window
    if state.chain:
        state = resolution.resolve(state)
    if mandatory and state.window is window and window is not Window.END:
        state = _use_mandatory_triggers(state)
    if state.window is not window:
        return state
    if window is Window.BATTLE_STEP:
        state = _assume_replay_choice(state)
    upcoming = windows.following(state)
    if upcoming is None:
        return replace(state, window=None) if window else None
    state = windows.open_window(replace(state, answerable=(), waiting=()), upcoming)
    return _do_delayed(replay.watch(state))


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
