"""What a battle does to the duel: the flip, the damage, the substitutes and the losers."""

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration
from app.effects.terms import Position, Window, Zone
from app.effects.verb import Verb
from app.engine.actions import attack as attacks
from app.engine.actions import calculation, pipeline, settling
from app.engine.actions.proposals import LifeChange, Moving, Turning
from app.engine.duel.records import BY_RULE, Attack, BattleResult, Doer, Doubt, Occurrence
from app.engine.duel.state import State
from app.engine.seating import TEAMS, team_of
from app.engine.situation import Placed


def count_as_attacked(state: State, attack: Attack) -> State:
    attacker = state.current(attack.attacker)
    if attacker is None:
        return state
    attacker = replace(attacker, attacked=True)
    return state.with_card(attacker).with_attack(attacker=attacker, replay=())


def flip_target(state: State, attack: Attack) -> State:
    target = attack.target and state.current(attack.target)
    if target is None or target.position is not Position.SET:
        return state
    target = replace(target, position=Position.DEFENSE, since=state.beat)
    return settling.force_positions(state.with_card(target).with_attack(target=target, flipped=True))


def turn_battlers_up(state: State) -> State:
    """A battling monster that is turned face-down during damage calculation is turned up again for it."""
    for card, _ in state.attack.battlers if state.attack else ():
        now = state.current(card)
        if now is not None and now.position is Position.SET:
            state = pipeline.change(state, BY_RULE, Turning(now, Position.DEFENSE, quietly=True))
    return state


def force_calculation(state: State, target: Placed | None) -> State:
    """An effect performs damage calculation at once, skipping the first three windows."""
    if state.battle is None or state.battle.result:
        return state
    state = attacks.aim(state, target or state.battle.target).with_attack(forced=True)
    for step in (count_as_attacked, flip_target):
        state = step(state, state.attack) if state.attack else state
    return calculate(state)


def damage_dealt(attack: Attack, result: BattleResult, happening: Happening) -> list[Occurrence]:
    """Where the battle is not certain, either side may take damage."""
    dealt = []
    for team in TEAMS:
        attacker_takes = team_of(attack.attacker.seat) == team
        dealer, own = (attack.target, attack.attacker) if attacker_takes else (attack.attacker, attack.target)
        if result.damage[team] or (not result.certain and dealer):
            dealer = None if result.certain and team in result.passed_on_to else dealer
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


def _with_the_battle_on_record(state: State, attack: Attack) -> State:
    """Its `seat` is the attacking player's."""
    when = {"beat": state.beat, "turn": state.clock.turn, "phase": state.clock.phase}
    fought = (
        BY_RULE.did(Happening.BATTLES, card=it, other=rival, life=it.life, seat=attack.attacker.seat, **when)
        for it, rival in attack.battlers
    )
    return replace(state, battles=(*state.battles, *fought))


def calculate(state: State) -> State:
    attack = state.attack
    if attack is None:
        return state
    result = calculation.calculate(replace(state, window=Window.DURING), attack)
    state = _with_the_battle_on_record(pipeline.remember(state, result.doomed), attack)
    if not result.certain:
        state = state.doubting(Doubt(reason=result.reasons[0], teams=frozenset(TEAMS)))
    batch = [LifeChange(team, -damage) for team, damage in result.damage.items() if damage]
    batch += [LifeChange(team, gain, Happening.LP_GAINED) for team, gain in result.healed.items()]
    return pipeline.spend(pipeline.change(state, BY_RULE, *batch), result.applied).with_attack(result=result)


def after_calculation(state: State) -> State:
    state = state.expired(Duration.CALCULATION)
    attack = state.attack
    if attack is None or attack.result is None:
        return state
    state = state.noting(*damage_dealt(attack, attack.result, Happening.BATTLE_DAMAGE))
    for force, saved in attack.result.substitutes:
        state = pipeline.pay_substitute(state, force, saved)
    target = attack.target and state.current(attack.target)
    if attack.flipped and target:
        flipped = Doer(Cause.BATTLE, attack.attacker.seat, attack.attacker)
        state = state.noting(
            flipped.did(Happening.FLIPPED, card=target, other=attack.attacker, life=target.life)
        )
        state = settling.self_destruct(state, target)
    return state


def _destroyed(state: State, losers: list[tuple[Placed, Placed]]) -> State:
    """Each loser with the monster that beat it. They leave at one time."""
    batch = [Moving(card, Zone.GRAVEYARD, Verb.DESTROY, rival=rival) for card, rival in losers]
    state = pipeline.change(state, Doer(Cause.BATTLE), *batch)
    for card, rival in losers:
        doer, end = Doer(Cause.BATTLE, rival.seat, rival), state.cards[card.id].zone
        won = doer.did(Happening.DESTROYS_BY_BATTLE, card=rival, other=card, life=rival.life, destination=end)
        state = state.noting(won)
    return state


def send_losers(state: State) -> State:
    attack = state.attack
    if attack is None or attack.result is None:
        return state
    result = attack.result
    standing = [(now, rival) for card, rival in attack.battlers if rival and (now := state.current(card))]
    lost = [pair for pair in standing if state.is_doomed(pair[0])]
    after = _destroyed(state, lost)
    if not result.certain:  # either of them may have lost
        maybe = tuple(
            replace(it, sure=False) for it in _destroyed(state, standing).history[len(state.history) :]
        )
        doubt = Doubt(reason=result.reasons[0], cards=frozenset(card.id for card, _ in standing))
        after = replace(after.doubting(doubt), waiting=state.waiting + maybe, history=state.history + maybe)
    return after.with_attack(result=replace(result, doomed=tuple(card for card, _ in lost)))
