"""The state that a situation starts in: its board, what lingers from earlier, and the declaration."""

from msgspec.structs import replace

from app.effects.happening import Happening
from app.effects.selection import Measure
from app.effects.terms import Phase, SummonMethod, Window, Zone
from app.engine.activation.triggers import trigger_effects
from app.engine.board import in_force
from app.engine.board.state import Attack, Duel, State, Use
from app.engine.chain.performance import Performance
from app.engine.chain.performing import step
from app.engine.combat import attack as attacks
from app.engine.combat import replay, windows
from app.engine.effort import Effort
from app.engine.play import changes
from app.engine.play.changes import BY_RULE
from app.engine.play.facts import ImpossibleEvent
from app.engine.play.recalling import recall
from app.engine.play.recurring import recur
from app.engine.play.settling import force_positions
from app.engine.reasons import because
from app.engine.ruling import AttackRuling, Verdict
from app.engine.seating import TEAMS, Seating, team_of
from app.engine.situation import Declaration, ImpossibleSituation, Placed, Situation


def _duel(situation: Situation, cards: dict[str, Placed], effort: Effort) -> Duel:
    seating, attack = Seating.of(situation.format), situation.attack
    return Duel(
        rules=situation.rules,
        seating=seating,
        turn_player=situation.turn_player or (cards[attack.attacker].seat if attack else seating.seats[0]),
        turn=situation.turn,
        phase=situation.phase or (Phase.BATTLE if attack else Phase.MAIN1),
        step=situation.step,
        complete=situation.complete,
        corrections=situation.corrections,
        effort=effort,
        with_lasting_effects=tuple(
            card.id for card in cards.values() if card.known and in_force.lasting_effects(card.known)
        ),
        with_triggers=tuple(card.id for card in cards.values() if card.known and trigger_effects(card.known)),
    )


def _fix_given_stats(state: State) -> State:
    for card in state.in_zone(Zone.MONSTER):
        for stat, value in ((Measure.ATK, card.atk), (Measure.DEF, card.defense)):
            state = state if value is None else changes.fix_stat(state, card, stat, value)
    return state


def _as_it_has_settled(state: State) -> State:
    """A monster that a continuous effect holds in one position was turned before the situation began."""
    turned = force_positions(state)
    return state if turned is state else replace(turned, waiting=())


def opening_state(situation: Situation, effort: Effort) -> State:
    cards = {card.id: card for card in situation.cards}
    duel = _duel(situation, cards, effort)
    uses = tuple(
        Use(card=card, label=label, seat=card.seat) for card in situation.cards for label in card.used
    )
    lp = {team: situation.lp.get(team, duel.seating.starting_lp) for team in TEAMS}
    state = State(duel=duel, cards=cards, lp=lp, uses=uses)
    for index, event in enumerate(situation.earlier):
        try:
            state = recall(state, event)
        except ImpossibleEvent as fault:
            raise ImpossibleSituation(f"earlier[{index}]", str(fault)) from None
    normal = (SummonMethod.NORMAL, SummonMethod.TRIBUTE)
    listed = {card.seat for card in situation.cards if card.summoned_this_turn and card.summoned in normal}
    state = replace(state, normal_summons=(*state.normal_summons, *listed.difference(state.normal_summons)))
    return _as_it_has_settled(_fix_given_stats(state))


def declare(state: State, declaration: Declaration) -> tuple[State, AttackRuling]:
    """An illegal declaration is still applied."""
    attacker = state.cards[declaration.attacker]
    target = None if declaration.target is None else state.cards[declaration.target]
    if target is attacker:
        raise ImpossibleSituation("attack.target", "a monster cannot attack itself; name another, or null")
    objections = list(attacks.declaration_objections(state, attacker, target))
    doubts = attacks.declaration_doubts(state, attacker, target)
    if waived := objections and doubts and attacks.may_be_waived(state, attacker, objections):
        doubts, objections = doubts + objections, []
    allowed = [
        because("attack.declare", "allowed", attacker),
        because("attack.target", "allowed", attacker, other=declaration.target),
    ]
    allowed += attacks.attack_costs(state, attacker)
    allowed += [because("tag.attack", "allowed", attacker)] if state.duel.seating.is_tag else []
    offered = attacks.choices(state, attacker)
    ruling = AttackRuling(
        verdict=Verdict.NO if objections else Verdict.DEPENDS if doubts else Verdict.YES,
        targets=offered.listed_ids,
        direct=offered.direct,
        reasons=objections or doubts + ([] if waived else allowed),
    )
    # What an earlier effect may have said of attacking bore only on the declaration.
    settled = (replace(doubt, topics=doubt.topics - attacks.ATTACK_TOPICS) for doubt in state.doubts)
    state = replace(state, doubts=tuple(settled)) if state.doubts else state
    could_attack = attacks.cannot_attack(state, attacker) is None
    attacker = replace(attacker, attacks_declared=attacker.attacks_declared + 1)
    attack = Attack(attacker=attacker, target=target, could_attack=could_attack)
    state = replay.aim(
        replace(state.with_card(attacker), attack=attack, window=Window.DECLARATION), target
    ).later()
    declared = BY_RULE.did(
        Happening.ATTACK_DECLARED, card=attacker, other=target, life=attacker.life, seat=attacker.seat
    )
    state = _negate_if_foretold(state.noting(declared, *windows.targeted(attack)), attacker)
    return windows.enter(recur(state), Window.DECLARATION), ruling


def _negate_if_foretold(state: State, attacker: Placed) -> State:
    """An earlier "negate the next attack" falls on this one, unless another has been declared."""
    if sum(card.attacks_declared for card in state.in_zone(Zone.MONSTER)) == 1:
        for link, action in state.delayed:
            if action.delayed_to is Window.DECLARATION and team_of(link.seat) != team_of(attacker.seat):
                performance = Performance(state, link)
                step(performance, action)
                state = performance.state
    return state
