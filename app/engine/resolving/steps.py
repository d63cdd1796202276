"""Doing what one link says: its steps in order, with their options and alternatives."""

from functools import partial

from msgspec.structs import replace

from app.effects.action import NEEDS_PREVIOUS, Action, Join
from app.effects.selection import Ref
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Zone
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.actions import attack, obstacles, settling
from app.engine.actions.proposals import LP_VERBS
from app.engine.duel.records import Delayed
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both
from app.engine.queries import conditions
from app.engine.resolving import copying, decisions, intervening
from app.engine.resolving.conjunctions import (
    bound_to,
    goes_with,
    is_dealt_apart,
    is_inseparable,
    is_standing_tie,
    rides_on,
    take_together,
    was_spared,
    went_astray,
    with_banishing_joined,
    with_what_is_settled,
)
from app.engine.resolving.delaying import delay, is_due, taken_up
from app.engine.resolving.dry_run import DryRun, Finding
from app.engine.resolving.handlers import SIMPLE_HANDLERS, Handler, do_nothing
from app.engine.resolving.performance import Performance, are_one_deed
from app.engine.resolving.references import lost_reference
from app.engine.situation import Placed

# Showing or picking the cards that a later step takes is nothing done, if that step fails.
_PREPARATIONS = frozenset({Verb.REVEAL, Verb.CHOOSE})
_TAKINGS = frozenset({Verb.ADD_TO_HAND, Verb.SET, Verb.SPECIAL_SUMMON})
_LATER = (Join.THEN, Join.AFTER_THAT)


def perform(run: Performance, actions: tuple[Action, ...]) -> Truth:
    """Whether any of them was done."""
    results: list[Truth] = []
    preparations: list[Truth] = []
    held: dict[Span | None, Truth] = {}
    last: Truth = True
    tied, dropped = False, None
    failed: Action | None = None
    told, actions = len(run.reasons), with_banishing_joined(actions)
    for index, action in enumerate(actions):
        is_second_half = index > 0 and are_one_deed(actions[index - 1], action)
        needs_previous = action.join in NEEDS_PREVIOUS and not is_dealt_apart(actions, index)
        needs_previous = needs_previous and not (is_second_half and went_astray(run.reasons[told:]))
        told, first_half = len(run.reasons), run.previous if last else None
        if action.recalls:
            run.recall(action.recalls)
        tied = is_standing_tie(run, action) or (tied and needs_previous)
        if (action.verb in WEIGHTLESS and HANDLERS[action.verb] is do_nothing) or tied:
            continue
        if last is False and needs_previous:
            run.note("resolve.conjunction", "needs_previous", None, action)
            dropped = action.span if action.verb is Verb.APPLY else None
            results.append(False)
            continue
        if (failed is not None and rides_on(failed, action)) or goes_with(dropped, action):
            continue
        due = with_what_is_settled(run, action, last, held)
        before = run.state
        if due and action.join in _LATER and not action.delayed_until:
            run.state = run.state.later()
        if due and last is False and action.join in (Join.ALSO, Join.AFTER_THAT):
            run.note("resolve.conjunction", "independent", None, action)
        if due is None:
            last = False
        elif last is None and needs_previous:
            last = _maybe(run, due)
        else:
            last = _with_its_partner(run, due, actions[index + 1 :])
        if last is False and len(run.state.history) == len(before.history):
            run.state = replace(
                run.state, beat=before.beat
            )  # what was not done makes no trigger miss the timing
        if is_second_half and first_half and run.previous is not None and action.verb is not Verb.APPLY:
            take_together(run, first_half)
            last = last or not is_inseparable(action) or was_spared(run.reasons[told:])
        run.remember(action, last, is_second_half=is_second_half)
        run.state = attack.watch(run.state)
        if last and not run.dry and index + 1 < len(actions):
            run.state = settling.drop_lone_scales(run.state)
        if action.negates_this and last is not False:
            return last is None and _perhaps_the_rest(run, action, actions[index + 1 :])
        is_preparation = action.verb in _PREPARATIONS and any(it.verb in _TAKINGS for it in actions[index:])
        (preparations if is_preparation else results).append(last)
        failed = action if last is False else None
    return any_of(results or preparations or [True])


def _perhaps_the_rest(run: Performance, way_out: Action, rest: tuple[Action, ...]) -> Truth:
    return None if run.perhaps(way_out, partial(perform, actions=rest)) is not False else False


def _are_impossible(run: Performance, actions: list[Action]) -> bool:
    """Whether any of them cannot be done, once those before it have been. "The rest" may be no cards."""
    tried = run.rehearsal()
    needed = (action for action in actions if not (action.cards and action.cards.rest))
    return any(step(tried, action) is False and not went_astray(tried.reasons) for action in needed)


def _with_its_partner(run: Performance, action: Action, following: tuple[Action, ...]) -> Truth:
    before, told, asked, handled = run.state, len(run.reasons), len(run.open), run.handled
    bound = (it for it in following[:1] if it.join in NEEDS_PREVIOUS and not (it.optional or it.conditions))
    run.next_step = next(bound, None)
    done = step(run, action)
    if done and _are_impossible(run, bound_to(action, following)):
        run.state, run.reasons[told:], run.open[asked:] = before, [], []
        run.previous, run.candidates, run.handled = (), (), handled
        run.note("resolve.conjunction", "both_or_neither", None, action)
        return False
    return done


def _maybe(run: Performance, action: Action) -> Truth:
    sure = replace(action, optional=False, conditions=())
    if conditions.all_hold(action.conditions, run.stand) is False:
        return False
    return None if run.perhaps(action, lambda tried: step(tried, sure)) is not False else False


def step(run: Performance, action: Action) -> Truth:
    is_for_later = (
        action.delayed or action.delayed_to or action.delayed_until or action.delayed_for
    ) and not is_due(run.state, action)
    applies = conditions.all_hold(action.conditions, run.stand)
    if applies is False and not action.delayed_until:
        return False
    if is_for_later:
        return delay(run, action)
    if action.glimpsed:
        return _glimpse(run, action)
    if lost := lost_reference(run, action):
        run.note("resolve.target", "gone" if run.state.current(lost) is None else "face_down", lost, action)
        return False
    if applies is None:
        return _maybe(run, action)
    return _if_wanted(run, action) if action.optional else HANDLERS[action.verb](run, action)


def _if_wanted(run: Performance, action: Action) -> Truth:
    """ "You can" is done if a decision given is one for this step."""
    sure, first = replace(action, optional=False), next(iter(decisions.pending(run)), None)
    if first and first.declines:
        decisions.use(run, first)
        return False
    tried = run.rehearsal()
    if step(tried, sure) is False:
        return False
    if first and first.cards and run.next_step and len(tried.choices) == len(run.choices):
        going_on = tried.rehearsal()
        going_on.next_step = None
        step(going_on, run.next_step)  # it may be for the step that goes with this one
        if len(going_on.choices) < len(run.choices):
            return step(run, sure)
    names_its_cards = first and first.cards and (tried.fixed - run.fixed or tried.fixed) >= set(first.cards)
    if len(tried.choices) < len(run.choices) or names_its_cards or decisions.given_option(run, [1]):
        return step(run, sure)
    if tried.open:
        run.open.append(replace(tried.open[0], may_decline=True))
    else:
        decisions.leave_open(run, action, [1])
    return _maybe(run, action)


def resume(state: State, delayed: Delayed) -> State:
    """Do what a link left for later. Where its moment was not read, it only may be due."""
    run = taken_up(state, delayed)
    first, *rest = (
        replace(each, delayed=False, delayed_to=None, delayed_until=None, delayed_for=())
        for each in (delayed.action, *delayed.rest)
    )
    actions = (replace(first, join=Join.FIRST), *rest)
    if delayed.sure and (delayed.due is not None or delayed.action.delayed_to is not None):
        perform(run, actions) if rest else step(run, first)
    else:
        run.perhaps(first, partial(perform, actions=actions))
    return attack.watch(run.state)


def _glimpse(run: Performance, action: Action) -> Truth:
    """Only the verb is known, and the zones that are named near it."""
    wanted = action.cards.cards if action.cards else None
    cards: list[Placed] = []
    if wanted and action.verb not in (Verb.EXCAVATE, Verb.REVEAL, Verb.CHOOSE):
        named = wanted.zones.union(*(each.zones for each in wanted.any_of))
        zones = {Zone.DECK} if action.verb is Verb.DRAW else named or (() if wanted.ref else ON_FIELD)
        cards = [card for zone in sorted(zones) for card in run.state.in_zone(zone)]
        cards += (run.stand.referents(wanted.ref) or run.candidates) if wanted.ref else ()
    ids, teams = (
        frozenset(card.id for card in cards),
        frozenset(run.state.lp if action.verb in LP_VERBS else ()),
    )
    run.doubt(action, cards=ids, teams=teams, topics=obstacles.topics_of(action, True))
    run.previous = None
    return None


def attempt(run: Performance, dry: DryRun, action: Action) -> Finding:
    """Try one step of a dry run."""
    was_blind, dry.finding = dry.is_blind, Finding()
    if HANDLERS[action.verb](run, action) is False:
        is_sure = dry.finding.ban is not None or not was_blind or (dry.is_first and dry.finding.hopeless)
        dry.finding.truth = False if is_sure else None
    return dry.finding


def _on_offer(run: Performance, alternative: Action) -> Finding:
    offered = conditions.all_hold(alternative.conditions, run.stand)
    if offered is False:
        return Finding(False)
    tried = run.rehearsal()
    tried.dry = DryRun(run.stand)
    if outer := run.dry:
        tried.dry = DryRun(outer.start, paid=outer.paid, is_first=outer.is_first)
    finding = attempt(tried, tried.dry, alternative)
    finding.truth = both(finding.truth, offered)
    return finding


def _either(run: Performance, action: Action) -> Truth:
    findings = [(each, _on_offer(run, each)) for each in action.alternatives]
    if dry := run.dry:
        possible = [pair for truth in (True, None) for pair in findings if pair[1].truth is truth]
        if (chosen := dry.pick(possible)) is None:
            dry.finding.ban = findings[0][1].ban if findings else None
            return False
        done = not dry.goes_on or HANDLERS[chosen[0].verb](run, chosen[0])
        return done is not False and dry.needs(chosen[1].truth)
    ways = {
        number: (replace(each, join=Join.FIRST), *each.followed_by)
        for number, (each, finding) in enumerate(findings, 1)
        if finding.truth is not False
    }
    return one_of(run, action, ways)


def _implied_option(run: Performance, ways: dict[int, tuple[Action, ...]]) -> int | None:
    """The only one left; the way out, for one who declines; or the only one that takes the cards chosen."""
    first = next(iter(decisions.pending(run)), None)
    ways_out = [number for number, way in ways.items() if way and _is_a_way_out(way[0])]
    if first and first.declines and ways_out:
        decisions.use(run, first)
        return ways_out[0]
    if first and first.cards:
        ways = _taking_most_choices(run, ways)
    return min(ways) if len(ways) == 1 else None


def _is_a_way_out(action: Action) -> bool:
    is_itself = action.cards is not None and action.cards.cards.ref is Ref.THIS
    return action.verb is Verb.OTHER or (is_itself and action.verb in (Verb.DESTROY, Verb.SEND))


def _taking_most_choices(
    run: Performance, ways: dict[int, tuple[Action, ...]]
) -> dict[int, tuple[Action, ...]]:
    """Where those all come to the same, the first stands for them."""
    tried = {number: run.rehearsal() for number in ways}
    for number, each in tried.items():
        perform(each, ways[number])
    fewest = min((len(each.choices) for each in tried.values()), default=0)
    best = [number for number, each in tried.items() if len(each.choices) == fewest]
    ends = [(end.cards, end.lp, end.lingering, end.delayed) for end in (tried[it].state for it in best)]
    are_alike = fewest < len(run.choices) and all(end == ends[0] for end in ends)
    return {number: ways[number] for number in (best[:1] if are_alike else best)}


def one_of(run: Performance, action: Action, ways: dict[int, tuple[Action, ...]]) -> Truth:
    """Alternatives by their numbers: the one that is chosen, or each of them perhaps."""
    number = decisions.given_option(run, list(ways)) or _implied_option(run, ways)
    if number is not None:
        return perform(run, ways[number])
    if not ways:
        return False
    decisions.leave_open(
        run, action, list(ways), spans=[way[0].span if way else None for way in ways.values()]
    )
    previous, candidates, done = run.previous, run.candidates, []
    touched: tuple[Placed, ...] = ()
    for way in ways.values():
        run.previous, run.candidates = previous, candidates
        done.append(run.perhaps(action, partial(perform, actions=way)))
        touched += run.candidates
    run.previous, run.candidates = None, touched
    return any_of(done)


def _copy_effect(run: Performance, action: Action) -> Truth:
    if run.dry:
        return True
    own, model = run.link, copying.model_of(run, action)
    is_targeted = action.cards is not None and action.cards.cards.ref is Ref.TARGET
    if model is not None and is_targeted and not run.state.current(model):
        run.note("resolve.target", "gone", model, action)
        return False
    copied = copying.as_copied(run, model, action) if model else None
    if model is None or copied is None:
        return intervening.anything(run, action)
    run.link = copied
    done = perform(run, copied.effect.actions)
    run.link, run.previous = own, (model,)
    return True if done is None else done


# These two hold steps of their own.
HANDLERS: dict[Verb, Handler] = {**SIMPLE_HANDLERS, Verb.COPY_EFFECT: _copy_effect, Verb.EITHER: _either}
