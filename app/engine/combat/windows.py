"""What happens as each window of an attack opens and closes."""

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration
from app.effects.terms import WINDOWS, Position, Window, Zone
from app.effects.verb import Verb
from app.engine.board.state import Attack, BattleResult, Occurrence, State
from app.engine.combat import battle, replay
from app.engine.play import changes, settling, substitutes
from app.engine.play.changes import BY_RULE, Doer
from app.engine.seating import TEAMS, team_of
from app.engine.situation import Placed


def battlers(attack: Attack) -> list[tuple[Placed, Placed | None]]:
    """Each battling monster with its rival."""
    pairs: list[tuple[Placed, Placed | None]] = [(attack.attacker, attack.target)]
    return pairs if attack.target is None else [*pairs, (attack.target, attack.attacker)]


def targeted(attack: Attack) -> list[Occurrence]:
    target, attacker = attack.target, attack.attacker
    if target is None:
        return []
    return [BY_RULE.did(Happening.TARGETED_FOR_ATTACK, card=target, other=attacker, life=target.life)]


def make_answerable(state: State, *, keep: bool = False) -> State:
    """What has been waiting becomes what the next chain is built on."""
    fresh = (replace(each, last=each.last and each.beat >= state.beat) for each in state.waiting)
    answerable = (*(state.answerable if keep else ()), *fresh)
    return replace(state, answerable=answerable, waiting=(), answering=True)


def enter(state: State, window: Window) -> State:
    """Open a window on whatever is waiting, and remember how it opened."""
    state = make_answerable(replace(state, window=window, chains_in_window=0))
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
        state = _count_as_attacked(state, attack)
    elif window is Window.BEFORE:
        state = _flip_target(state, attack)
    elif window is Window.AFTER:
        state = _after_calculation(state if attack.result else calculate(state))
    elif window is Window.END:
        state = _send_losers(changes.expire(state, Duration.CALCULATION))
    return enter(state, window)


def _count_as_attacked(state: State, attack: Attack) -> State:
    attacker = state.current(attack.attacker)
    if attacker is None:
        return state
    attacker = replace(attacker, attacked=True)
    return state.with_card(attacker).with_attack(attacker=attacker, replay=())


def _flip_target(state: State, attack: Attack) -> State:
    target = attack.target and state.current(attack.target)
    if target is None or target.position is not Position.SET:
        return state
    target = replace(target, position=Position.DEFENSE)
    return settling.force_positions(state.with_card(target).with_attack(target=target, flipped=True))


def force_calculation(state: State, target: Placed | None) -> State:
    """An effect performs damage calculation at once, skipping the first three windows."""
    if state.battle is None or state.battle.result:
        return state
    state = replay.aim(state, target or state.battle.target).with_attack(forced=True)
    for step in (_count_as_attacked, _flip_target):
        state = step(state, state.attack) if state.attack else state
    return calculate(state)


def calculate(state: State) -> State:
    attack = state.attack
    if attack is None:
        return state
    result = battle.calculate(replace(state, window=Window.DURING), attack)
    for team in TEAMS:
        before = state
        state = changes.change_lp(state, team, -result.damage[team], None, BY_RULE)
        if not result.certain:
            state = replace(state, winner=before.winner)
    return state.with_attack(result=result)


def _after_calculation(state: State) -> State:
    state = changes.expire(state, Duration.CALCULATION)
    attack = state.attack
    if attack is None or attack.result is None:
        return state
    state = state.noting(*damage_dealt(attack, attack.result, Happening.BATTLE_DAMAGE))
    for force, saved in attack.result.substitutes:
        state = substitutes.pay(state, force, saved)
    target = attack.target and state.current(attack.target)
    if attack.flipped and target:
        flipped = Doer(Cause.BATTLE, attack.attacker.seat, attack.attacker)
        state = state.noting(
            flipped.did(Happening.FLIPPED, card=target, other=attack.attacker, life=target.life)
        )
        state = settling.self_destruct(state, target)
    return state


def damage_dealt(attack: Attack, result: BattleResult, happening: Happening) -> list[Occurrence]:
    """Where the battle is not certain, either side may take damage."""
    dealt = []
    for team in TEAMS:
        attacker_takes = team_of(attack.attacker.seat) == team
        dealer, own = (attack.target, attack.attacker) if attacker_takes else (attack.attacker, attack.target)
        if result.damage[team] or (not result.certain and dealer):
            doer = Doer(Cause.BATTLE, dealer.seat if dealer else None, dealer)
            amount = result.damage[team] if result.certain else None
            life = dealer.life if dealer else 0
            dealt.append(
                doer.did(
                    happening,
                    card=dealer,
                    other=own,
                    life=life,
                    seat=team,
                    amount=amount,
                    sure=result.certain,
                )
            )
    return dealt


def _send_losers(state: State) -> State:
    attack = state.attack
    if attack is None or attack.result is None:
        return state
    result = attack.result
    lost = tuple(card for card in result.doomed if state.current(card))
    ends = {card.id: changes.destination(state, card, Zone.GRAVEYARD) for card, _ in battlers(attack)}
    for card, rival in battlers(attack):
        now = state.current(card)
        if now is None or rival is None:
            continue
        doer = Doer(Cause.BATTLE, rival.seat, rival)
        noted = len(state.waiting)
        destroyed = changes.move(state, now, ends[card.id], doer, Verb.DESTROY)
        won = doer.did(
            Happening.DESTROYS_BY_BATTLE, card=rival, other=now, life=rival.life, destination=ends[card.id]
        )
        destroyed = destroyed.noting(won)
        happened = [replace(each, other=each.other or rival) for each in destroyed.waiting[noted:]]
        if any(each.id == card.id for each in lost):
            state = destroyed
        elif result.certain:
            continue
        happened = [replace(each, sure=result.certain) for each in happened]
        state = replace(state, waiting=(*state.waiting[:noted], *happened))
    return state.with_attack(result=replace(result, doomed=lost))
