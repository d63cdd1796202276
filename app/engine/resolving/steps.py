"""Doing what one link says: its conjunctions, and one handler for each verb."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from app.effects.action import NEEDS_PREVIOUS, Action, Join, Modifier
from app.effects.condition import Unseen
from app.effects.effect import EffectKind
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Window, Zone
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.actions import attack, obstacles
from app.engine.actions.proposals import DESTINATIONS, LP_VERBS
from app.engine.duel.records import Delayed, InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of, both, opposite
from app.engine.queries import conditions
from app.engine.resolving import copying, decisions, intervening, life_points, moving, unknowns
from app.engine.resolving.dry_run import DryRun, Finding
from app.engine.resolving.lasting import start_modifiers
from app.engine.resolving.performance import Performance, are_one_deed
from app.engine.resolving.references import lost_reference
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import Placed
from app.engine.vocabulary.screening import Unapplied

# Showing or picking the cards that a later step takes is nothing done, if that step fails.
_PREPARATIONS = frozenset({Verb.REVEAL, Verb.CHOOSE})
_TAKINGS = frozenset({Verb.ADD_TO_HAND, Verb.SET, Verb.SPECIAL_SUMMON})
_LATER = (Join.THEN, Join.AFTER_THAT)


def _is_standing_tie(run: Performance, action: Action) -> bool:
    """ "When this card leaves the field, destroy that monster" is not done as the link resolves."""
    return bool(action.modifiers) and all(
        each.kind is Lasting.DESTROYED_WITH and each in run.link.effect.modifiers for each in action.modifiers
    )


def _is_dealt_apart(actions: tuple[Action, ...], index: int) -> bool:
    """Damage to one player "and" to the other: preventing either leaves the other as it is."""
    action = actions[index]
    return index > 0 and action.join is Join.AND and action.verb is actions[index - 1].verb is Verb.DAMAGE


def _is_inseparable(action: Action) -> bool:
    """ "A and B" is both or neither, unless B has an "if" or a "you can", or takes all there are."""
    sweeps = action.cards is not None and action.cards.every
    is_loose = action.conditions or action.optional or sweeps or action.verb is Verb.DAMAGE
    return action.join is Join.AND and not is_loose


def _rides_on(failed: Action, action: Action) -> bool:
    """Whether a later sentence is only about the card that a failed summon or equip would have brought."""
    named = (action.cards and action.cards.cards, *(each.cards for each in action.modifiers))
    refs = {cards.ref for cards in named if cards}
    if any(cards and cards.ref is None and not cards.history for cards in named):
        return False
    if failed.verb is Verb.EQUIP:
        return Ref.EQUIPPED in refs
    is_rider = failed.verb in moving.SUMMONS and (action.verb is Verb.APPLY or action.delayed)
    return is_rider and bool(refs) and refs <= {Ref.PREVIOUS, failed.cards and failed.cards.cards.ref}


def _with_what_is_settled(
    run: Performance, action: Action, last: Truth, held: dict[Span | None, Truth]
) -> Action | None:
    """None if it is not to be done. A condition that several steps share is checked once, for the first."""
    truths = []
    for condition in action.conditions:
        if type(condition) is Unseen and action.join in (Join.IF_NOT, Join.OTHERWISE):
            truths.append(
                opposite(last if action.join is Join.IF_NOT else next(reversed(held.values()), None))
            )
        elif isinstance(condition, Unapplied):
            truths.append(None)
        elif condition.span is None or action.delayed or action.glimpsed:
            return action
        else:
            if condition.span not in held:
                held[condition.span] = conditions.holds(condition, run.stand)
            truths.append(held[condition.span])
    truth = all_of(truths)
    if truth is False:
        return None
    return replace(action, conditions=() if truth else (Unseen(),)) if truths else action


def _was_spared(reasons: list[Reason]) -> bool:
    """A card that is protected does not keep the other half of an "and" from being done."""
    return any(reason.rule == "resolve.unaffected" for reason in reasons)


def _take_together(run: Performance, first_half: tuple[Placed, ...]) -> None:
    """After "A and B", "them" means both."""
    run.previous = tuple({card.id: card for card in (*first_half, *(run.previous or ()))}.values())
    run.figures[Measure.SAME] = len(run.previous)


def _banishes_the_same(destroying: Action, action: Action) -> bool:
    if destroying.verb is not Verb.DESTROY or action.verb is not Verb.BANISH:
        return False
    first, second = (each.cards.cards.ref if each.cards else None for each in (destroying, action))
    is_plain = action.join in (Join.AND, Join.IF_YOU_DO) and not (action.optional or action.delayed)
    is_theirs = second is Ref.PREVIOUS or (second is not None and second is first)
    return is_plain and is_theirs and action.conditions == destroying.conditions


def _with_banishing_joined(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """A card that is destroyed "and banished" goes there at once, and is never in the GY."""
    for index, (first, second) in enumerate(pairwise(actions)):
        if _banishes_the_same(first, second):
            joined = replace(first, to=Zone.BANISHED, position=second.position)
            return (*actions[:index], joined, *actions[index + 2 :])
    return actions


def perform(run: Performance, actions: tuple[Action, ...]) -> Truth:
    """Whether any of them was done."""
    results: list[Truth] = []
    preparations: list[Truth] = []
    held: dict[Span | None, Truth] = {}
    last: Truth = True
    tied, dropped = False, None
    failed: Action | None = None
    told, actions = len(run.reasons), _with_banishing_joined(actions)
    for index, action in enumerate(actions):
        is_second_half = index > 0 and are_one_deed(actions[index - 1], action)
        needs_previous = action.join in NEEDS_PREVIOUS and not _is_dealt_apart(actions, index)
        needs_previous = needs_previous and not (is_second_half and _was_spared(run.reasons[told:]))
        told, first_half = len(run.reasons), run.previous if last else None
        tied = _is_standing_tie(run, action) or (tied and needs_previous)
        if (action.verb in WEIGHTLESS and HANDLERS[action.verb] is _nothing) or tied:
            continue
        if last is False and needs_previous:
            run.note("resolve.conjunction", "needs_previous", None, action)
            dropped = action.span if action.verb is Verb.APPLY else None
            results.append(False)
            continue
        if (failed is not None and _rides_on(failed, action)) or (dropped and action.span == dropped):
            continue
        due = _with_what_is_settled(run, action, last, held)
        if due and action.join in _LATER and not action.delayed_until:
            run.state = run.state.later()
        if due and last is False and action.join in (Join.ALSO, Join.AFTER_THAT):
            run.note("resolve.conjunction", "independent", None, action)
        if due is None:
            last = False
        elif last is None and needs_previous:
            last = _maybe(run, due)
        else:
            last = _with_its_partner(run, due, actions[index + 1 : index + 2])
        if is_second_half and first_half and run.previous is not None and action.verb is not Verb.APPLY:
            _take_together(run, first_half)
            last = last or not _is_inseparable(action) or _was_spared(run.reasons[told:])
        run.state = attack.watch(run.state)
        if action.negates_this and last is not False:
            return last is None and _perhaps_the_rest(run, action, actions[index + 1 :])
        is_preparation = action.verb in _PREPARATIONS and any(it.verb in _TAKINGS for it in actions[index:])
        (preparations if is_preparation else results).append(last)
        failed = action if last is False else None
    return any_of(results or preparations or [True])


def _perhaps_the_rest(run: Performance, way_out: Action, rest: tuple[Action, ...]) -> Truth:
    return None if run.perhaps(way_out, partial(perform, actions=rest)) is not False else False


def _is_impossible(run: Performance, action: Action) -> bool:
    tried = run.rehearsal()
    return step(tried, action) is False and not _was_spared(tried.reasons)


def _with_its_partner(run: Performance, action: Action, following: tuple[Action, ...]) -> Truth:
    before, told = run.state, len(run.reasons)
    bound = (it for it in following if it.join in NEEDS_PREVIOUS and not (it.optional or it.conditions))
    run.next_step = next(bound, None)
    done = step(run, action)
    if done and any(_is_inseparable(each) and _is_impossible(run, each) for each in following):
        run.state, run.reasons[told:] = before, []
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
    ) and not _is_due(run.state, action)
    applies = conditions.all_hold(action.conditions, run.stand)
    if applies is False and not action.delayed_until:
        return False
    if is_for_later:
        return _delay(run, action)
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
    if len(tried.choices) < len(run.choices) or decisions.given_option(run, [1]):
        return step(run, sure)
    if tried.open:
        run.open.append(replace(tried.open[0], may_decline=True))
    else:
        decisions.leave_open(run, action, [1])
    return _maybe(run, action)


def _is_due(state: State, action: Action) -> bool:
    """The "next attack" is the one under way, until its Damage Step."""
    if action.delayed_to is Window.DECLARATION:
        return state.battle is not None and not state.in_damage_step
    return action.delayed_to is not None and action.delayed_to is state.window


def _delay(run: Performance, action: Action) -> Truth:
    state, moment = run.state, action.delayed_until
    recurs = any(it.kind is Lasting.RECURRING for each in run.link.effect.actions for it in each.modifiers)
    if action.delayed_for:
        later = replace(action, delayed=False, delayed_for=(), join=Join.FIRST)
        waiting = Modifier(Lasting.RECURRING, triggers=action.delayed_for, steps=(later,), span=action.span)
        run.state = state.lingered(replace(InForce.of_link(waiting, run.link), previous=run.previous))
    elif moment or action.delayed_to or not recurs:
        delayed = Delayed(
            link=run.link,
            action=action,
            due=state.deadline(moment, run.link.seat) if moment else None,
            previous=run.previous,
            candidates=run.candidates,
            handled=tuple(state.cards[each] for each in sorted(run.handled)),
        )
        run.state = replace(state, delayed=(*state.delayed, delayed))
    return True


def _is_still_known(state: State, card: Placed, link: Link) -> bool:
    """It has not moved since, or only by an earlier part of what the link left for later."""
    if state.current(card):
        return True
    life = state.cards[card.id].life
    moves = (it for it in state.history if it.card and it.card.id == card.id and it.life == life)
    return life == card.life + 1 and any(it.by_card == link.card and it.destination for it in moves)


def resume(state: State, delayed: Delayed) -> State:
    """Do what a link left for later. Where its moment was not read, it only may be due."""
    handled = frozenset(card.id for card in delayed.handled if _is_still_known(state, card, delayed.link))
    unactivated = replace(delayed.link.effect, kind=EffectKind.OTHER)  # it starts no chain of its own
    run = Performance(
        state,
        replace(delayed.link, effect=unactivated),
        previous=delayed.previous,
        candidates=delayed.candidates,
        handled=handled,
    )
    action = replace(delayed.action, delayed=False, delayed_to=None, delayed_until=None, delayed_for=())
    is_timed = delayed.due is not None or delayed.action.delayed_to is not None
    (step if delayed.sure and is_timed else _maybe)(run, action)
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


def _attack_again(run: Performance, action: Action) -> Truth:
    cards = action.cards.cards if action.cards else None
    again = Modifier(Lasting.ATTACKS_PER_TURN, cards, duration=Duration.TURN)
    return start_modifiers(run, replace(action, verb=Verb.APPLY, modifiers=(again,)))


def _wears_its_fill(run: Performance, action: Action) -> bool:
    """ "You can only equip 1 monster at a time to this card"."""
    card = run.link.card
    permissions = card.known.reading.permissions if card.known and action.onto else ()
    limits = [it.amount.value for it in permissions if it.kind is Lasting.EQUIP_LIMIT and it.amount]
    worn = (it.known for it in run.state.in_zone(Zone.SPELL_TRAP) if it.equipped_to == card.id)
    return bool(limits) and sum(it is not None and it.card.is_monster for it in worn) >= min(limits)


def _equip(run: Performance, action: Action) -> Truth:
    done = not _wears_its_fill(run, action) and moving.move_cards(run, action)
    if done and action.modifiers:
        start_modifiers(run, replace(action, verb=Verb.APPLY, cards=action.onto))
    return done


def _copy_effect(run: Performance, action: Action) -> Truth:
    if run.dry:
        return True
    own, model = run.link, copying.model_of(run, action)
    is_targeted = action.cards is not None and action.cards.cards.ref is Ref.TARGET
    if model is not None and is_targeted and not run.state.current(model):
        run.note("resolve.target", "gone", model, action)
        return False
    copied = copying.as_copied(run, model) if model else None
    if model is None or copied is None:
        return intervening.anything(run, action)
    run.link = copied
    done = perform(run, copied.effect.actions)
    run.link, run.previous = own, (model,)
    return True if done is None else done


def _special_summon(run: Performance, action: Action) -> Truth:
    """What the text makes of the monster holds from the moment that it arrives."""
    done, it = moving.move_cards(run, action), CardFilter(ref=Ref.PREVIOUS)
    traits = action.summoned_as
    made = (Modifier(Lasting.CHANGE_TRAITS, it, traits=traits, span=action.span),) if traits else ()
    if done and (made or action.modifiers) and not run.dry:
        previous, candidates = run.previous, run.candidates
        start_modifiers(run, Action(Verb.APPLY, modifiers=(*made, *action.modifiers), span=action.span))
        run.previous, run.candidates = previous, candidates
    return done


def _win(run: Performance, _action: Action) -> Truth:
    run.state = replace(run.state, winner=run.state.winner or team_of(run.link.seat))
    return True


def _nothing(run: Performance, _action: Action) -> Truth:
    return True


_MOVES = (
    *DESTINATIONS,
    *moving.SUMMONS,
    Verb.SET,
    Verb.PLACE,
    Verb.ADD_COUNTER,
    Verb.CHANGE_POSITION,
    Verb.TAKE_CONTROL,
    Verb.SWITCH_CONTROL,
)
_STEERS = (Verb.NEGATE_ATTACK, Verb.END_BATTLE_PHASE, Verb.REDIRECT_ATTACK, Verb.CALCULATE_DAMAGE)
HANDLERS: dict[Verb, Callable[[Performance, Action], Truth]] = {
    **dict.fromkeys(Verb, intervening.anything),  # a verb with no handler of its own puts everything in doubt
    **dict.fromkeys(_MOVES, moving.move_cards),
    **dict.fromkeys((Verb.DETACH, Verb.REMOVE_COUNTER), moving.spend_from_cards),
    **dict.fromkeys(LP_VERBS, life_points.change_lp),
    **dict.fromkeys(_STEERS, intervening.steer_attack),
    **dict.fromkeys((Verb.CHOOSE, Verb.REVEAL, Verb.EXCAVATE), moving.single_out),
    **dict.fromkeys((Verb.NEGATE_ACTIVATION, Verb.NEGATE_EFFECT), intervening.negate_link),
    **dict.fromkeys(WEIGHTLESS, _nothing),
    **dict.fromkeys((Verb.MOVE, Verb.UNEQUIP), moving.rearrange),
    **dict.fromkeys((Verb.END_PHASE, Verb.END_TURN), intervening.end_phase),
    **dict.fromkeys((Verb.TOSS_COIN, Verb.CALL_COIN), unknowns.toss),
    Verb.ROLL_DIE: unknowns.roll,
    Verb.DECLARE: unknowns.declare,
    Verb.SET_LP: life_points.set_lp,
    Verb.RETARGET: intervening.retarget,
    Verb.DRAW: moving.draw,
    Verb.SPECIAL_SUMMON: _special_summon,
    Verb.EQUIP: _equip,
    Verb.APPLY: start_modifiers,
    Verb.ATTACK_AGAIN: _attack_again,
    Verb.NEGATE_SUMMON: intervening.negate_summon,
    Verb.REPLACE_EFFECT: intervening.replace_effect,
    Verb.WIN: _win,
    Verb.COPY_EFFECT: _copy_effect,
    Verb.EITHER: _either,
}
