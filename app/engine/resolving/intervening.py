"""The steps that stop or change something under way: a link, a summon, an attack or a phase."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Topic
from app.effects.terms import Phase, Zone
from app.effects.verb import Verb
from app.engine.actions import attack, battle, pipeline
from app.engine.answering import prohibitions
from app.engine.duel.reasons import because, because_of
from app.engine.duel.truth import Truth
from app.engine.resolving.choosing import act_on, choose
from app.engine.resolving.performance import Performance
from app.engine.seating import TEAMS
from app.engine.situation import Negated, Placed


def end_phase(run: Performance, action: Action) -> Truth:
    """What follows Main Phase 1 is the turn player's choice, so whatever is played next is in doubt."""
    clock = run.state.clock
    if action.verb is Verb.END_TURN or clock.phase is Phase.MAIN2:
        run.state = replace(run.state, clock=replace(clock, cut_short=clock.phase is not Phase.END))
    elif clock.phase is not Phase.BATTLE:
        run.doubt(action, topics=frozenset({Topic.ACTIVATION, Topic.SUMMON}))
    return clock.phase is not Phase.BATTLE or steer_attack(run, Action(Verb.END_BATTLE_PHASE))


def _reaches(run: Performance, card: Placed | None) -> Truth:
    shields = pipeline.protections(run.stand, card) if card and not run.dry else []
    if card is None or not shields:
        return True
    run.reasons.append(pipeline.why_spared(*shields[0], card))
    return None if shields[0][1] is None else False


def negate_link(run: Performance, action: Action) -> Truth:
    below = run.stand.answered
    if below is None or below.negated:
        return False
    if run.dry:
        return True
    if shield := prohibitions.cannot_be_negated(run.state, below, action.verb):
        run.reasons.append(because_of(shield, "resolve.unaffected", "cannot_be_negated", below.card))
        return False
    reaches = _reaches(run, run.state.current(below.card))
    if reaches is None:
        run.doubt(action, links=frozenset({below.number}))
    elif reaches:
        what = Negated.ACTIVATION if action.verb is Verb.NEGATE_ACTIVATION else Negated.EFFECT
        negated = replace(below, negated=what, negated_by=run.link.printed_on, negation=action.span)
        run.state = run.state.with_link(negated)
    run.previous = (below.card,)
    return reaches


def retarget(run: Performance, action: Action) -> Truth:
    below = run.stand.answered
    if below is None or action.cards is None:
        return False
    taken = choose(run, action, action.cards)
    targets = tuple(taken.sure) or None
    run.state = run.state.with_link(replace(below, targets=targets, could_target=tuple(taken.maybe)))
    return True


def replace_effect(run: Performance, action: Action) -> Truth:
    below = run.stand.answered
    if below is not None and action.becomes:
        effect = replace(below.effect, actions=action.becomes, options=(), unread=())
        run.state = run.state.with_link(replace(below, effect=effect, printed_on=run.link.printed_on))
        return True
    if below is not None:
        run.doubt(action, links=frozenset({below.number}))
        anything(run, action)
    return below is not None


def anything(run: Performance, action: Action) -> Truth:
    """It does what some other text says."""
    cards = frozenset(card.id for card in run.state.cards.values() if card.id != run.link.card.id)
    topics = frozenset({Topic.BATTLE, Topic.MOVEMENT})
    run.doubt(action, cards=cards, teams=frozenset(TEAMS), topics=topics)
    return True


def negate_summon(run: Performance, _action: Action) -> Truth:
    attempt = run.state.attempt
    if attempt is None or attempt.card is None or run.stand.answered:
        return False
    run.previous = (attempt.card,)
    run.state = replace(run.state, attempt=replace(attempt, sure=False))
    return True


def steer_attack(run: Performance, action: Action) -> Truth:
    state, under_way = run.state, run.state.battle
    if action.verb is Verb.END_BATTLE_PHASE:
        ended = because("attack.stopped", "phase_ended", under_way.attacker if under_way else None)
        run.state = replace(attack.stop(state, ended), battle_phase_ends=True)
        return True
    if run.dry and action.verb is Verb.CALCULATE_DAMAGE and under_way is None:
        return True  # it may start a battle of its own
    if under_way is None or (state.in_damage_step and action.verb is not Verb.CALCULATE_DAMAGE):
        return False
    if _reaches(run, under_way.attacker) is False:
        return False
    if action.verb is Verb.NEGATE_ATTACK:
        run.state, run.previous = attack.negate(state, run.doer), (under_way.attacker,)
        return True
    steer = attack.redirect if action.verb is Verb.REDIRECT_ATTACK else battle.force_calculation

    def aim(each: Performance, cards: list[Placed]) -> Truth:
        others = (card for card in cards if card.id != under_way.attacker.id and card.zone is Zone.MONSTER)
        each.state = steer(each.state, next(others, None))
        return True

    if action.cards is None:
        return aim(run, [])
    taken = choose(run, action, action.cards)
    if taken.open or taken.maybe:
        run.doubt(action, topics=frozenset({Topic.BATTLE}))
    return act_on(run, action, taken, aim)
