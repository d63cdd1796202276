"""Watching an attack: what stops it, what replays it, and what cuts its Damage Step short."""

from app.effects.happening import Happening
from app.effects.terms import Position, Zone
from app.engine.continuous import attacking
from app.engine.duel.reasons import because, caveat
from app.engine.duel.records import BY_RULE, Attack, Doer, Occurrence
from app.engine.duel.state import State
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import Placed, RuleSet


def stop(state: State, *reasons: Reason) -> State:
    if state.battle is None or state.in_damage_step:
        return state
    return state.with_attack(stopped=reasons, replay=())


def aim(state: State, target: Placed | None) -> State:
    """Point the attack at a target, and note what a later replay is measured against."""
    if state.attack is None:
        return state
    attacker = state.attack.attacker
    state = state.with_attack(target=target, replay=())
    return state.with_attack(
        could_hit_target=attacking.cannot_hit(state, attacker, target) is None,
        could_attack_directly=attacking.cannot_hit(state, attacker, None) is None,
    )


def after_move(state: State, before: Placed, after: Placed) -> State:
    """React to a card having changed its location or its controller."""
    attack = state.battle
    if attack is None or Zone.MONSTER not in (before.zone, after.zone):
        return state
    if before.zone is after.zone and team_of(before.seat) == team_of(after.seat):
        return state
    battlers = [card.id for card in (attack.attacker, attack.target) if card and card.life == before.life]
    if state.in_damage_step or attack.forced:
        cut_short = before.id in battlers and attack.result is None
        return state.with_attack(battler_left=True) if cut_short else state
    if before.id == attack.attacker.id:
        why = "attacker_changed_control" if after.zone is Zone.MONSTER else "attacker_left"
        return stop(state, because("attack.stopped", why, before))
    for card, why in ((before, "left"), (after, "arrived")):
        if card.zone is Zone.MONSTER and team_of(card.seat) != team_of(attack.attacker.seat):
            return state.with_attack(replay=(*attack.replay, because("replay.count-changed", why, card)))
    return state


def watch(state: State) -> State:
    """React to everything else that may have changed: positions, bans and permissions."""
    attack = state.battle
    attacker = attack and state.current(attack.attacker)
    if not attack or not attacker or attack.battler_left or attack.result:
        return state
    target = attack.target and state.current(attack.target)
    if attacker is not attack.attacker or (target and target is not attack.target):
        state = state.with_attack(attacker=attacker, target=target or attack.target)
    barred = attacking.cannot_attack(state, attacker) if attack.could_attack else None
    if state.in_damage_step or attack.forced:
        turned = barred is not None and attacker.position is not Position.ATTACK
        return state.with_attack(battler_left=True) if turned else state
    if barred is not None:
        if attacker.position is not Position.ATTACK:
            return stop(state, because("attack.stopped", "attacker_turned", attacker))
        return stop(
            state, because("attack.stopped", "cannot_attack", attacker), barred, caveat("cannot-attack")
        )
    if attack.replay:
        return state
    if attacking.is_one_too_many(state, attacker, target):
        return stop(state, because("attack.stopped", "cannot_attack", attacker))
    if attack.could_hit_target and (lost := attacking.cannot_hit(state, attacker, target)):
        return state.with_attack(replay=(because("replay.target-illegal", "", attacker), lost))
    if target and not attack.could_attack_directly and attacking.cannot_hit(state, attacker, None) is None:
        return state.with_attack(
            replay=(because("replay.gains-direct", "", attacker), caveat("gains-direct"))
        )
    return state


def cancel(state: State) -> State:
    if state.attack is None:
        return state
    reasons = [because("replay.cancelled", "", state.attack.attacker)]
    if state.duel.rules is RuleSet.TCG:
        reasons.append(because("replay.history"))
    return stop(state, *reasons)


def targeted(attack: Attack) -> list[Occurrence]:
    target, attacker = attack.target, attack.attacker
    if target is None:
        return []
    return [BY_RULE.did(Happening.TARGETED_FOR_ATTACK, card=target, other=attacker, life=target.life)]


def negate(state: State, doer: Doer) -> State:
    if state.battle is None or state.in_damage_step:
        return state
    attacker = state.battle.attacker
    state = state.noting(doer.did(Happening.ATTACK_NEGATED, card=attacker, life=attacker.life))
    return stop(state, because("attack.stopped", "negated", attacker))


def redirect(state: State, target: Placed | None) -> State:
    if state.battle is None or state.in_damage_step:
        return state
    state = aim(state, target).with_attack(remarks=(because("replay.redirect", "", target),))
    return state.noting(*targeted(state.attack)) if state.attack else state
