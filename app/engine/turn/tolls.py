"""What other cards charge for an attack, a summon or a Set. It is tried and paid as any cost is."""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.condition import Unseen
from app.effects.effect import Effect, EffectKind
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Measure, Selection
from app.effects.span import Span
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.engine.activation import feasibility
from app.engine.continuous import attacking, in_force
from app.engine.duel.records import Covering, InForce, Link
from app.engine.duel.state import State
from app.engine.resolving import steps
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed

_PAYING = Effect(label="", kind=EffectKind.OTHER, span=Span(0, 0))


def _costs(toll: Modifier) -> list[Action]:
    """As the one who pays reads them."""
    if toll.kind is Lasting.SUMMON_COST:
        return [replace(step, party=Party.YOU) for step in toll.steps]
    if toll.amount is None:
        return []
    if not (toll.deeds and (wanted := toll.deeds[0].cards)):
        return [Action(Verb.PAY_LP, amount=toll.amount, span=toll.span)]
    count = toll.amount.value
    cards = Selection(wanted, least=count, most=count, from_top=wanted.zones == {Zone.DECK})
    return [Action(toll.deeds[0].verb, cards, span=toll.span)]


def _added_up(costs: list[Action]) -> list[Action]:
    """A dry run takes no LP, so several sums are tried as one."""
    sums = [it for it in costs if it.verb is Verb.PAY_LP and it.amount and it.amount.measure is Measure.FIXED]
    total = Amount(sum(it.amount.value for it in sums if it.amount))
    return [*(replace(it, amount=total) for it in sums[:1]), *(it for it in costs if it not in sums)]


def _unpayable(state: State, card: Placed, tolls: Covering) -> InForce | None:
    """The first that cannot be paid on top of those before it."""
    costs: list[Action] = []
    for force in (force for force, truth in tolls if truth):
        costs = _added_up([*costs, *_costs(force.modifier)])
        link = Link.unchained(card, card, _PAYING, card.seat)
        checks = feasibility.try_out(feasibility.Demands(costs), link, in_force.standpoint(state, card))
        if checks and checks[-1].finding.truth is False:
            return force
    return None


def _pay(state: State, card: Placed, tolls: Covering) -> State:
    for force, truth in tolls:
        run = Performance(state, Link.unchained(card, force.printed_on, _PAYING, card.seat), Cause.COST)
        for cost in _costs(force.modifier):
            steps.step(run, replace(cost, conditions=() if truth else (Unseen(),)))
        state = run.state
    return state


def unpayable_for_attack(state: State, attacker: Placed) -> InForce | None:
    return _unpayable(state, attacker, attacking.tolls(state, attacker))


def pay_for_attack(state: State) -> State:
    """For an attack among the events. A listed board already shows what its own attack cost."""
    attacker = state.attack.attacker if state.attack else None
    return _pay(state, attacker, attacking.tolls(state, attacker)) if attacker else state


def _on_playing(state: State, card: Placed) -> Covering:
    forces = in_force.binding(state, Lasting.SUMMON_COST, card.seat) if card.zone is Zone.HAND else []
    return [(force, force.truth) for force in forces]


def unpayable_for_play(state: State, card: Placed) -> InForce | None:
    """For a summon or a Set."""
    return _unpayable(state, card, _on_playing(state, card))


def pay_for_play(state: State, card: Placed) -> State:
    return _pay(state, card, _on_playing(state, card))
