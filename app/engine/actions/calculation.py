"""Damage calculation: which monsters lose, and who takes how much."""

from app.effects.effect import Topic
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.effects.terms import Position
from app.engine.actions import substitutes
from app.engine.actions.battle_damage import Calculation
from app.engine.continuous import in_force, unread
from app.engine.continuous.layer import is_counted
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import Attack, BattleResult
from app.engine.duel.state import State
from app.engine.duel.truth import both
from app.engine.seating import TEAMS, other_team, team_of
from app.engine.situation import Placed


def calculate(state: State, attack: Attack) -> BattleResult:
    attacker = state.cards[attack.attacker.id]
    target = attack.target and state.cards[attack.target.id]
    work = Calculation(state, attacker, target)
    battlers = {card.id for card, _ in attack.battlers}
    work.doubts += [it.reason for it in state.doubts if it.topics or not it.moved.isdisjoint(battlers)]
    work.doubts += unread.reasons(state, Topic.STATS, Topic.BATTLE, about=(attacker, target))
    for force, truth in in_force.on_card(state, Lasting.CANNOT_ATTACK, attacker):
        if truth is None and force.began > attack.began:  # it may have stopped the attack
            work.doubts.append(because_of(force, "attack.stopped", "may_apply"))
    if attack.target_assumed:
        work.doubts.append(because("replay.choices", "not_chosen", attacker))
    losers = [card for card in _compare(work) if not _survives(work, card)]
    work.modify_damage()
    for card in losers:
        work.reasons.append(because("battle.calculation", "destroyed", card))
    for team in TEAMS:
        if work.damage[team]:
            work.reasons.append(because("battle.calculation", "damage", team=team, amount=work.damage[team]))
    reasons = (*work.doubts, *work.reasons)
    return BattleResult(
        certain=not work.doubts,
        doomed=tuple(losers),
        damage=work.damage,
        reasons=reasons,
        healed=work.healed,
        passed_on_to=frozenset(work.passed_on_to),
        applied=tuple(work.applied),
        substitutes=tuple(work.substitutes),
    )


def _value(work: Calculation, card: Placed, stat: Measure, *, matters: bool = True) -> int | None:
    state = work.state
    number = in_force.sheet_of(state).stat(card, stat)
    if number.exactly is None and matters:
        work.doubts.append(because("battle.calculation", "stat_unknown", card, stat=stat.name))
    for each in in_force.sheet_of(state).changes_to(card):
        if each.changes(stat) and each.force.effect is not None:
            work.reasons.append(because_of(each.force, "ds.continuous", "changes_stats", card))
    return number.listed


def _battles_with_def(work: Calculation, card: Placed) -> bool:
    return any(
        work.applies(force, truth, "ds.continuous", "battles_with_def", card)
        for force, truth in in_force.on_card(work.state, Lasting.BATTLES_WITH_DEF, card)
    )


def _attacking_stat(work: Calculation) -> Measure:
    state, attacker = work.state, work.attacker
    if _battles_with_def(work, attacker):
        return Measure.DEF
    if attacker.position is Position.DEFENSE:
        for force, _ in in_force.on_card(state, Lasting.ATTACK_IN_DEFENSE, attacker):
            if Measure.DEF in force.modifier.stats:
                return Measure.DEF
    return Measure.ATK


def _surely_breaks_through(work: Calculation, stat: Measure) -> bool:
    """With no piercing, it does not matter by how much a Defense Position monster is beaten."""
    if work.target is None or work.target.position is Position.ATTACK:
        return False
    power = in_force.sheet_of(work.state).stat(work.attacker, stat)
    guard = in_force.sheet_of(work.state).stat(work.target, Measure.DEF)
    return None not in (power.listed, guard.listed) and power.low > guard.high and not work.may_pierce()


def _compare(work: Calculation) -> list[Placed]:
    """Fill in the plain damage, and return the monsters that lose."""
    attacker, target = work.attacker, work.target
    attacking_team = team_of(attacker.seat)
    defending_team = other_team(attacking_team)
    stat = _attacking_stat(work)
    matters = not _surely_breaks_through(work, stat)
    power = _value(work, attacker, stat, matters=matters)
    if target is None:
        if power is not None:
            work.reasons.append(because("battle.calculation", "direct", attacker, atk=power))
            work.damage[defending_team] = power
        return []
    defends = target.position is not Position.ATTACK
    guard = _value(
        work,
        target,
        Measure.DEF if defends or _battles_with_def(work, target) else Measure.ATK,
        matters=matters,
    )
    if power is None or guard is None:
        return []
    why = "against_defense" if defends else "against_attack"
    work.reasons.append(
        because("battle.calculation", why, attacker, other=target.id, atk=power, against=guard)
    )
    if power > guard:
        if defends:
            work.pierce(power - guard)
        else:
            work.damage[defending_team] = power - guard
        return [target]
    work.damage[attacking_team] = guard - power
    if defends or guard == 0:
        return []
    return [attacker] if power < guard else [attacker, target]


def _survives(work: Calculation, card: Placed) -> bool:
    rival = work.rival_of(card)
    shields = in_force.between(work.state, Lasting.BATTLE_INDESTRUCTIBLE, card, rival)
    for force, truth in sorted(shields, key=lambda pair: not pair[1] or is_counted(pair[0])):
        if work.applies(force, truth, "ds.continuous", "not_destroyed", card):
            if is_counted(force):  # all that must apply do so at once, and each is used up
                work.applied += [
                    it for it, sure in shields if sure and it is not force and not it.modifier.optional
                ]
            return True
    for force, truth in in_force.between(work.state, Lasting.SUBSTITUTE, card, rival):
        truth = both(truth, substitutes.can_pay(work.state, force, card))
        if truth is not False and work.applies(force, truth, "ds.continuous", "substitute", card):
            work.substitutes.append((force, card))
            return True
    return False


def no_battle(attack: Attack) -> BattleResult:
    """The result of an attack that never came to damage calculation."""
    reasons = attack.stopped or (because("ds.battler-left", "no_damage"),)
    certain = bool(attack.stopped) or not attack.target_assumed
    return BattleResult(certain=certain, doomed=(), damage=dict.fromkeys(TEAMS, 0), reasons=reasons)
