"""The state that a situation starts in: its board, what lingers from earlier, and the declaration."""

from msgspec.structs import replace

from app.effects.effect import Effect, EffectKind, Part, Topic
from app.effects.selection import Measure
from app.effects.terms import Phase, Position, SummonMethod, Window, Zone
from app.effects.trigger import Happening
from app.effects.verb import Verb
from app.engine.activation.triggers import trigger_effects
from app.engine.board import in_force
from app.engine.board.state import Attack, Duel, Link, State, Use
from app.engine.chain import links
from app.engine.chain.performance import Performance
from app.engine.chain.performing import step
from app.engine.combat import attack as attacks
from app.engine.combat import replay, windows
from app.engine.effort import Effort
from app.engine.play import changes
from app.engine.play.activating import effects_meant
from app.engine.play.changes import BY_RULE
from app.engine.play.facts import ImpossibleEvent
from app.engine.play.recurring import recur
from app.engine.play.settling import force_positions
from app.engine.reasons import because
from app.engine.ruling import AttackRuling, Verdict
from app.engine.seating import TEAMS, Seating, team_of
from app.engine.situation import Activate, Declaration, Event, ImpossibleSituation, Placed, Situation, Summon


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


def _effect_used_earlier(card: Placed, label: str | None) -> Effect | None:
    effects = effects_meant(card, label)
    effects = [effect for effect in effects if effect.kind is EffectKind.ACTIVATION] or effects
    if label is None and len({effect.family for effect in effects}) > 1:
        raise ImpossibleEvent(f"give `effect`: one of {', '.join(effect.label for effect in effects)}")
    return effects[0] if effects else None


def _recall(state: State, event: Event) -> State:
    """Keep only what an earlier event used up, and what it left in force."""
    if isinstance(event, Summon):
        card = state.cards[event.card]
        if event.how.broadly is SummonMethod.NORMAL:
            state = replace(state, normal_summons=(*state.normal_summons, event.seat or card.seat))
        return state.with_card(replace(card, summoned=card.summoned or event.how, summoned_this_turn=True))
    if not isinstance(event, Activate):
        raise ImpossibleEvent(
            "only `activate` and `summon` events can be earlier; show the rest on the board"
        )
    card = state.cards[event.card]
    effect = _effect_used_earlier(card, event.effect)
    if effect is None:
        return state
    link = Link(
        number=1,
        card=card,
        printed_on=card,
        effect=effect,
        seat=event.by or card.seat,
        origin=card.zone,
        card_activation=effect.kind is EffectKind.ACTIVATION,
        life=card.life,
        declares=event.declares,
        targets=tuple(state.cards[each] for each in event.targets) if event.targets else None,
    )
    chosen = effect.options[event.choice - 1 : event.choice] if event.choice else ()
    if link.card_activation and card.position is Position.FACE_UP and card.zone is Zone.SPELL_TRAP:
        state = state.with_card(replace(card, linked_to=event.targets or ()))
    if link.card_activation and card.zone is Zone.GRAVEYARD:
        state = replace(state, arrived={**state.arrived, card.id: -1})
    performance = Performance(links.swear_oaths(state, link), link, previous=link.targets)
    for action in (*effect.actions, *(action for option in chosen for action in option.actions)):
        if action.verb in (Verb.APPLY, Verb.ATTACK_AGAIN) or action.delayed_to:
            step(performance, action)
    use = Use(card=card, label=effect.label, seat=link.seat, choice=event.choice)
    state = replace(performance.state, uses=(*state.uses, use), doubts=state.doubts)
    for clause in effect.unread:
        if clause.part is Part.RESOLUTION and Topic.BATTLE in clause.topics:
            unread = because("reader.unread", "resolution", card, clause.span, card)
            state = state.doubting(unread, frozenset({Topic.BATTLE}))
    return state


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
            state = _recall(state, event)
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
