"""Declaring an attack."""

from msgspec.structs import replace

from app.effects.happening import Happening
from app.effects.terms import Window, Zone
from app.engine.actions import attack as attacks
from app.engine.chain import recurring
from app.engine.continuous import attacking
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import BY_RULE, Attack
from app.engine.duel.state import State
from app.engine.resolving import steps
from app.engine.ruling import AttackRuling, Verdict
from app.engine.seating import team_of
from app.engine.situation import Declaration, ImpossibleSituation, Placed
from app.engine.turn import tolls, windows


def declare(state: State, declaration: Declaration) -> tuple[State, AttackRuling]:
    """An illegal declaration is still applied."""
    attacker = state.cards[declaration.attacker]
    target = None if declaration.target is None else state.cards[declaration.target]
    if target is attacker:
        raise ImpossibleSituation("attack.target", "a monster cannot attack itself; name another, or null")
    objections = list(attacking.declaration_objections(state, attacker, target))
    if toll := tolls.unpayable_for_attack(state, attacker):
        objections.append(because_of(toll, "attack.declare", "cannot_declare", attacker))
    doubts = attacking.declaration_doubts(state, attacker, target)
    if waived := objections and doubts and attacking.may_be_waived(state, attacker, objections):
        doubts, objections = doubts + objections, []
    allowed = [
        because("attack.declare", "allowed", attacker),
        because("attack.target", "allowed", attacker, other=declaration.target),
    ]
    allowed += attacking.attack_costs(state, attacker)
    allowed += [because("tag.attack", "allowed", attacker)] if state.duel.seating.is_tag else []
    could_attack = attacking.cannot_attack(state, attacker) is None
    offered = attacking.choices(state, attacker) if could_attack else attacking.Choices([], False)
    ruling = AttackRuling(
        verdict=Verdict.NO if objections else Verdict.DEPENDS if doubts else Verdict.YES,
        targets=offered.listed_ids,
        direct=offered.direct,
        reasons=objections or doubts + ([] if waived else allowed),
    )
    # What an earlier effect may have said of attacking bore only on the declaration.
    settled = (replace(doubt, topics=doubt.topics - attacking.ATTACK_TOPICS) for doubt in state.doubts)
    state = replace(state, doubts=tuple(settled)) if state.doubts else state
    attacker = replace(attacker, attacks_declared=attacker.attacks_declared + 1)
    attack = Attack(attacker=attacker, target=target, could_attack=could_attack, began=state.beat + 1)
    if attacker.attacks_declared > 1 and attacking.is_within_its_attacks(state, attacker, target):
        attack = replace(attack, is_further=True)
    state = attacks.aim(
        replace(state.with_card(attacker), attack=attack, window=Window.DECLARATION), target
    ).later()
    declared = BY_RULE.did(
        Happening.ATTACK_DECLARED, card=attacker, other=target, life=attacker.life, seat=attacker.seat
    )
    state = _negate_if_foretold(state.noting(declared, *attacks.targeted(attack)), attacker)
    return windows.enter(recurring.recur(state), Window.DECLARATION), ruling


def _negate_if_foretold(state: State, attacker: Placed) -> State:
    """An earlier "negate the next attack" falls on this one, unless another has been declared."""
    if sum(card.attacks_declared for card in state.in_zone(Zone.MONSTER)) == 1:
        for delayed in state.delayed:
            is_theirs = team_of(delayed.link.seat) != team_of(attacker.seat)
            if delayed.action.delayed_to is Window.DECLARATION and is_theirs:
                state = steps.resume(state, delayed)
    return state
