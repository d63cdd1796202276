"""Adding a link to the chain: the card is shown, its cost is paid and its limits are spent."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.effects.action import Cost
from app.effects.condition import AllOf, AnyOf, Condition, Unseen
from app.effects.effect import Effect
from app.effects.happening import Cause
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Measure, Ref
from app.effects.terms import ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.engine.actions import attack, pipeline, playing, told
from app.engine.actions.proposals import DESTINATIONS
from app.engine.activation import triggers
from app.engine.activation.place import price_of
from app.engine.activation.trial import Trial
from app.engine.answering import responses
from app.engine.continuous import in_force
from app.engine.duel.records import Doer, InForce, Link, Use
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both
from app.engine.queries import conditions, pools
from app.engine.resolving.performance import Performance
from app.engine.resolving.steps import step
from app.engine.situation import Activate, CardId, ChangeCounters, ChangeLp, ChangeStats, Event, Move, Placed


def _is_listed_in(cost: Cost, listed: tuple[Event, ...], run: Performance) -> bool:
    """A cost that an event spells out leaves out only what the text gives no choice about."""
    if cost.verb is Verb.PAY_LP:
        return any(isinstance(event, ChangeLp) for event in listed)
    if cost.verb is Verb.REMOVE_COUNTER:
        return any(isinstance(event, ChangeCounters) for event in listed)
    moved = [run.state.cards[event.card] for event in listed if isinstance(event, Move)]
    if cost.verb is Verb.DETACH:
        return any(card.came_from is None for card in moved) and _were_attached(moved, run)
    is_itself = cost.cards is not None and cost.cards.cards.ref is Ref.THIS
    return not is_itself or run.state.current(run.link.card) is None


def _were_attached(moved: list[Placed], run: Performance) -> bool:
    now = run.state.current(run.link.card)
    return bool(moved) and now is not None and now.materials != run.link.card.materials


def _figures(run: Performance, listed: tuple[Event, ...]) -> dict[Measure, int]:
    """The LP and the counters that the cost took, where that is known."""
    figures = {
        Measure.LP_PAID: run.figures.get(Measure.LP_PAID)
        or -sum(event.change for event in listed if isinstance(event, ChangeLp)),
        Measure.COUNTERS_REMOVED: -sum(event.change for event in listed if isinstance(event, ChangeCounters)),
    }
    return {measure: figure for measure, figure in figures.items() if figure > 0}


def _waiver(state: State, link: Link, cost: Cost) -> tuple[InForce, Truth] | None:
    """What lets the effect's own cost go unpaid, or be paid in another way."""
    for force in in_force.binding(state, Lasting.COST_SUBSTITUTE, link.seat) if cost.span else ():
        fits = responses.describes(force.modifier.activations, link, in_force.behind(state, force))
        if fits is not False and any(deed.verb is cost.verb for deed in force.modifier.deeds):
            return force, both(fits, force.truth)
    return None


def _paid_otherwise(run: Performance, cost: Cost, force: InForce, truth: Truth) -> State:
    """Unless it is surely waived, the situation does not say how it was paid."""
    if not truth or force.modifier.optional or force.modifier.steps:
        run.perhaps(cost, lambda tried: step(tried, cost))
    return run.state


def _with_other_cards(cost: Cost) -> Cost:
    """In "reveal this card and 1 monster in your hand", that monster is another."""
    if cost.cards is None or cost.cards.cards.ref is not None:
        return cost
    return replace(cost, cards=replace(cost.cards, cards=replace(cost.cards.cards, other=True)))


def _pay(
    state: State, link: Link, costs: tuple[Cost, ...], listed: tuple[Event, ...] | None
) -> tuple[State, Link]:
    paid = [state.cards[event.card] for event in listed or () if isinstance(event, Move)]
    doer, unpaid = Doer(Cause.COST, link.seat, link.card, link=link), state
    for event in listed or ():
        if not isinstance(event, ChangeStats) or state.cards[event.card].zone is Zone.MONSTER:
            state = told.apply(state, event, doer, link.effect.costs)
    run, is_known = Performance(state, link, Cause.COST), True
    unsure: list[Placed] = []
    for cost in costs:
        is_shown = cost.verb is Verb.REVEAL and not any(isinstance(it, Move) for it in listed or ())
        if cost.optional or (listed is not None and not is_shown and _is_listed_in(cost, listed, run)):
            continue
        before = run.state
        if waiver := _waiver(before, link, cost) or _waiver(unpaid, link, cost):
            is_replaced = any(card.id == waiver[0].source.id for card in paid)
            run.state = before if is_replaced else _paid_otherwise(run, cost, *waiver)
            is_known = is_known and not cost.cards
            continue
        step(run, _with_other_cards(cost) if any(card.id == link.card.id for card in paid) else cost)
        if cost.cards and (listed is None or is_shown):
            is_known = is_known and run.previous is not None
            unsure += run.candidates if run.previous is None else ()
            paid += [before.cards.get(card.id, card) for card in run.previous or ()]
    life = run.state.cards[link.card.id].life
    return run.state, replace(
        link,
        life=life,
        figures=_figures(run, listed or ()),
        paid=tuple(paid) if is_known and (paid or listed is not None) else None,
        could_have_paid=tuple(run.state.cards[card.id] for card in (*paid, *unsure)) if unsure else (),
    )


def _aims_at_last_link(trial: Trial) -> bool:
    """A negation that is chained to its one listed target is meant for that card."""
    chain = trial.state.chain
    kinds = {modifier.kind for action in trial.effect.actions for modifier in action.modifiers}
    negates = Lasting.NEGATED in kinds or Lasting.NEGATE_SAME_NAME in kinds
    return negates and bool(chain) and [card.id for card in trial.targets or ()] == [chain[-1].card.id]


def _forced_targets(trial: Trial) -> tuple[Placed, ...] | None:
    """The targets, where the board leaves no choice."""
    selections, listed = trial.effect.targets, trial.targets or []
    if not selections:
        return None if trial.effect.options else ()
    closed = trial.state.shows_all(ON_FIELD) or all(each.cards.ref for each in selections)
    closed = closed or _aims_at_last_link(trial)
    takes_all = any(each.every for each in selections) or len(listed) <= sum(
        each.least for each in selections
    )
    return tuple(listed) if closed and takes_all and (listed or trial.effect.mandatory) else None


def _as_its_payer_reads_it(cost: Cost) -> Cost:
    cards = cost.cards and replace(cost.cards, cards=replace(cost.cards.cards, party=Party.YOU))
    return replace(cost, party=Party.YOU, cards=cards, span=None)


def _tolls(state: State, link: Link, unplayed: Placed) -> Iterator[Cost]:
    """What other cards charge for this activation, which may go by where the card was."""
    for force in in_force.binding(state, Lasting.ACTIVATION_COST, link.seat):
        wanted, stand = force.modifier.activations, in_force.behind(state, force)
        fits = any_of(responses.describes(wanted, it, stand) for it in (link, replace(link, card=unplayed)))
        if fits is not False:
            unsure = () if fits and force.sure else (Unseen(),)
            yield from (
                replace(_as_its_payer_reads_it(it), conditions=unsure) for it in price_of(force.modifier)
            )


def swear_oaths(state: State, link: Link) -> State:
    for oath in link.effect.oaths:
        if oath.kind is not Lasting.CANNOT_RESPOND:
            for_the_turn = oath.duration is Duration.INDEFINITE
            state = state.lingered(
                InForce.of_link(replace(oath, duration=Duration.TURN) if for_the_turn else oath, link)
            )
    return state


def _with_what_held(state: State, link: Link) -> Link:
    """ "If it was co-linked when this effect was activated" is not asked again as the link resolves."""
    stand = in_force.resolving(state.with_link(link), link)

    def as_it_stands(condition: Condition) -> Condition:
        truth = conditions.holds(condition, stand)
        return condition if truth is None else (AllOf if truth else AnyOf)((), span=condition.span)

    actions = tuple(
        replace(it, conditions=tuple(map(as_it_stands, it.conditions))) if it.settled else it
        for it in link.effect.actions
    )
    return replace(link, effect=replace(link.effect, actions=actions))


def _is_its_first_step(effect: Effect, event: Activate, state: State) -> bool:
    """An event may give as a cost what the text has done as the link resolves."""
    step = effect.actions[0] if effect.actions else None
    if not event.cost or effect.costs or effect.unread or step is None or step.cards is None:
        return False
    places = pools.zones_of(step.cards.cards) if step.cards.cards.ref is None else frozenset()
    return all(
        isinstance(it, Move) and it.to is DESTINATIONS.get(step.verb) and state.cards[it.card].zone in places
        for it in event.cost
    )


def add_link(trial: Trial, event: Activate | None = None, prefers: frozenset[CardId] = frozenset()) -> State:
    """`event` gives what was chosen with the activation."""
    state, effect, event = trial.state.later(), trial.effect, event or Activate(card=trial.card.id)
    is_charged = trial.waiver_costs or in_force.any_stands(state, Lasting.ACTIVATION_COST)
    if _is_its_first_step(effect, event, state) and not is_charged:
        prefers = prefers.union(it.card for it in event.cost or () if isinstance(it, Move))
        event = replace(event, cost=None)
    if trial.card_activation:
        state = playing.show_card(state, trial.card, event.column)
    if event.declares:
        state = state.with_card(replace(state.cards[trial.card.id], declared=event.declares))
    shown = state.cards[trial.card.id]
    given = None if event.targets is None else tuple(trial.state.cards[each] for each in event.targets)
    link = replace(
        trial.as_link(),
        card=shown,
        life=shown.life,
        declares=event.declares,
        prefers=prefers if effect.targets else prefers.union(event.targets or ()),  # old text "selects"
        targets=_forced_targets(trial) if given is None else given,
        could_target=tuple(trial.targets or ()),
        rank=None if trial.card_activation else triggers.rank(state, effect, trial.card, trial.seat),
    )
    state = replace(pipeline.spend(state, trial.waivers), chain=(*state.chain, link), answering=True)
    costs = effect.costs
    if costs and event.cost is None and trial.other_ways_to_pay() and not any(map(trial.is_waived, costs)):
        costs = tuple(replace(each, conditions=(*each.conditions, Unseen())) for each in costs)
    state, link = _pay(
        state, link, (*_tolls(state, link, trial.card), *trial.waiver_costs, *costs), event.cost
    )
    if event.targets:  # they are chosen once the cost is paid
        link = replace(link, targets=tuple(state.cards[each] for each in event.targets))
    if any(action.settled for action in effect.actions):
        link = _with_what_held(state, link)
    use = state.dated(Use(card=trial.printed_on, label=effect.label, seat=link.seat, link=link))
    state = replace(swear_oaths(state, link).with_link(link), uses=(*state.uses, use))
    return attack.watch(state)
