"""What lasting effects do by themselves, with no chain: each time something happens, or as the board is."""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.effect import Effect, EffectKind
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import Selection
from app.effects.verb import Verb
from app.engine.actions import pipeline, settling
from app.engine.actions.proposals import LP_VERBS
from app.engine.continuous import in_force
from app.engine.duel.reasons import because_of
from app.engine.duel.records import Doubt, InForce, Link, Occurrence
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both
from app.engine.queries import conditions, occurrences
from app.engine.resolving.performance import Performance
from app.engine.resolving.steps import perform
from app.engine.situation import Choice


def _steps(modifier: Modifier) -> tuple[Action, ...]:
    if modifier.steps or not modifier.triggers or not modifier.deeds:
        return modifier.steps
    verb, span = modifier.deeds[0].verb, modifier.span
    if verb in LP_VERBS or verb is Verb.DRAW:
        return (Action(verb=verb, party=modifier.party, amount=modifier.amount, span=span),)
    gain = replace(modifier, kind=Lasting.GAIN, conditions=(), triggers=(), deeds=())
    cards = Selection(cards=gain.cards, every=True) if gain.cards else None
    return (Action(verb=Verb.APPLY, cards=cards, modifiers=(gain,), span=span),)


def _choices_for(state: State, force: InForce) -> tuple[Choice, ...]:
    chosen = state.standing_choices.get(force.source.id)
    if chosen is None:
        return ()
    if chosen.declines:
        return (Choice(declines=True),)
    option = () if chosen.cards and not chosen.option else (Choice(option=chosen.option or 1),)
    return (*option, Choice(cards=chosen.cards)) if chosen.cards else option


def do_steps(state: State, force: InForce, event: Occurrence | None, truth: Truth) -> State:
    steps = _steps(force.modifier)
    if not steps or force.effect is None:
        return state
    source = state.current(force.source) or force.source
    effect = Effect(label=force.effect.label, kind=EffectKind.CONTINUOUS, span=force.effect.span)
    link = Link.unchained(source, force.printed_on, effect, force.seat)
    link = replace(link, targets=in_force.behind(state, force).targets, event=event)
    run = Performance(state, link, previous=force.previous, choices=_choices_for(state, force))
    if truth and not force.modifier.optional:
        perform(run, steps)
    else:
        run.perhaps(steps[0], lambda tried: perform(tried, steps))
    return replace(pipeline.spend(run.state, [force]), beat=state.beat)


def recur(state: State) -> State:
    """Answer each occurrence once. What is done shares its beat, so no trigger misses the timing."""
    fresh = state.history[state.recurred :]
    for force in in_force.applying(state, Lasting.RECURRING) if fresh else ():
        stand, triggers = in_force.behind(state, force), force.modifier.triggers
        met: dict[int, tuple[Occurrence, Truth]] = {}
        for each in fresh:
            truth = any_of(
                occurrences.fits(it, each, stand) for it in triggers if it.happening in each.happenings
            )
            if truth is not False and force.began <= each.beat and not met.get(each.beat, (each, None))[1]:
                met[each.beat] = each, truth
        for event, truth in met.values():
            state = do_steps(state, force, event, both(truth, force.truth))
        if not triggers and not force.modifier.moment:
            state = _doubt_what_recurs(state, force)
    return replace(state, recurred=len(state.history)) if fresh else state


def _doubt_what_recurs(state: State, force: InForce) -> State:
    """When it applies was not read, so whatever has happened may have been its event."""
    verbs = {deed.verb for deed in force.modifier.deeds}
    reason = because_of(force, "ds.continuous", "may_apply")
    if any(doubt.reason == reason for doubt in state.doubts):
        return state
    teams = frozenset(() if verbs.isdisjoint(LP_VERBS) else state.lp)
    cards = frozenset({force.source.id} if verbs - LP_VERBS.keys() - {Verb.DRAW} else ())
    return state.doubting(Doubt(reason=reason, cards=cards, teams=teams))


def recur_in_phase(state: State) -> State:
    """What is done in a phase with no activation, as a maintenance cost is."""
    for force in in_force.applying(state, Lasting.RECURRING):
        stand = in_force.behind(state, force)
        moment = None if force.modifier.triggers else force.modifier.moment
        if moment and (force.ends or state.deadline(moment, force.seat)).is_now(state.clock):
            state = do_steps(state, force, None, force.truth)
        for trigger in force.modifier.triggers:
            timing = trigger.timing if trigger.happening is Happening.TIME else None
            if timing and state.clock.phase in timing.phases and conditions.is_turn_of(timing.turn, stand):
                state = do_steps(
                    state, force, None, both(force.truth, conditions.all_hold(trigger.conditions, stand))
                )
    return state


def settle(state: State) -> State:
    """Before damage calculation is over, nothing destroys itself."""
    state = settling.shed_equips(settling.unmake_trap_monsters(state))
    state = recur(settling.force_positions(settling.take_control(state)))
    if state.in_damage_step and state.attack and state.attack.result is None:
        return state
    return settling.self_destruct(state)
