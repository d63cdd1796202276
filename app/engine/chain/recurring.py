"""What lasting effects do by themselves, with no chain: each time something happens, or as the board is."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.condition import Condition, Exists, Unseen
from app.effects.effect import Effect, EffectKind
from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, Mark, Ref, Selection
from app.effects.terms import DAMAGE_STEP, ON_FIELD, WINDOWS, Phase, Step, Window, Zone
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.engine.actions import pipeline, settling
from app.engine.actions.proposals import LP_VERBS
from app.engine.continuous import in_force, standing
from app.engine.duel.cards import is_face_up, is_same, printed_name
from app.engine.duel.reasons import because_of
from app.engine.duel.records import BY_RULE, Doubt, InForce, Link, Occurrence
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of, both
from app.engine.queries import conditions, occurrences
from app.engine.resolving.performance import Performance
from app.engine.resolving.steps import perform
from app.engine.situation import Choice, Placed

_IN_A_BATTLE = frozenset({Mark.ATTACKING, Mark.ATTACKING_DIRECTLY, Mark.BATTLING, Mark.BEING_ATTACKED})

_IN_ORDER = (
    settling.wipe_own_boosts,
    settling.drop_terms_of_summons,
    settling.drop_copied_boosts,
    settling.drop_spell_counters,
    settling.unmake_trap_monsters,
    settling.shed_equips,
    settling.hold_equipped,
    settling.take_control,
    settling.destroy_second_copies,
    settling.thin_out,
    settling.force_positions,
)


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


def _is_its_own_play(done: Occurrence, force: InForce) -> bool:
    """A card was not yet applying when it was itself activated."""
    is_a_play = Happening.LINK_RESOLVED in done.happenings and done.origin is not None
    return is_a_play and done.card is not None and is_same(done.card, force.source)


def _answer(state: State, force: InForce, fresh: Sequence[Occurrence]) -> State:
    stand, triggers = in_force.behind(state, force), force.modifier.triggers
    met: dict[object, list[tuple[Occurrence, Truth]]] = {}
    for each in fresh:
        truth = any_of(
            occurrences.fits(it, each, stand) for it in triggers if it.happening in each.happenings
        )
        if truth is not False and force.began <= each.beat and not _is_its_own_play(each, force):
            dealer = each.by_card.id if each.amount and each.by_card else None  # each deals its own damage
            met.setdefault((each.beat, dealer), []).append((each, truth))
    for at_once in met.values():
        event, truth = max(at_once, key=lambda pair: bool(pair[1]))
        event = replace(event, together=len(at_once)) if all(sure for _, sure in at_once) else event
        state = do_steps(state, force, event, both(truth, force.truth))
    return state if triggers or force.modifier.moment else _doubt_what_recurs(state, force)


def recur(state: State) -> State:
    """Answer each occurrence once. What is done shares its beat, so no trigger misses the timing."""
    fresh, seen = state.history[state.recurred :], len(state.history)
    forces = in_force.applying(state, Lasting.RECURRING) if fresh else []
    for force in forces:
        state = _answer(state, force, fresh)
    since = state.history[seen:]
    for force in forces if since else ():  # one may answer what another did, but no further
        state = _answer(state, force, [it for it in since if it.by_card and it.by_card.id != force.source.id])
    for each in fresh:
        if each.origin in ON_FIELD and each.cause is not Cause.MATERIAL:
            state = _do_what_it_says_on_leaving(state, each)
        if each.card and each.sure and Happening.SUMMONED in each.happenings:
            state = _start_what_follows_its_summon(state, each.card)
            state = _do_what_its_materials_say(state, each.card, fresh)
    return replace(state, recurred=len(state.history)) if fresh else state


def _do_what_it_says_on_leaving(state: State, left: Occurrence) -> State:
    """ "When this card leaves the field" applies though the card is gone by then."""
    card = left.card
    if card is None or Happening.LEAVES not in left.happenings or not is_face_up(card):
        return state
    for force in standing.printed_on(card, Lasting.RECURRING):
        if force.effect is None or force.effect.activates or card.zone not in force.effect.zones:
            continue
        stand = in_force.behind(state, force)
        own = (it for it in force.modifier.triggers if it.happening is Happening.LEAVES)
        truth = any_of(occurrences.fits(it, left, stand) for it in own if _is_about(it, card))
        if truth is not False and left.destination not in force.effect.zones:
            may_be_off = force.modifier.conditions or in_force.any_stands(state, Lasting.NEGATED)
            state = do_steps(state, force, left, both(truth, None if may_be_off else left.sure or None))
    return state


def do_what_it_says_on_resolving(state: State, link: Link) -> State:
    """ "When this card resolves, shuffle it into the Deck" comes before it would go to the GY."""
    for force in standing.printed_on(state.cards[link.card.id], Lasting.RECURRING):
        awaited = (it.activation for it in force.modifier.triggers if it.happening is Happening.LINK_RESOLVED)
        if any(it and it.card == THIS_CARD for it in awaited):
            state = do_steps(state, force, None, None if force.modifier.conditions else True)
    return state


def _is_about(trigger: Trigger, card: Placed) -> bool:
    """Old text calls this card by its name."""
    return trigger.is_about_itself or (
        trigger.subject is not None and printed_name(card) in trigger.subject.names
    )


def _start_what_follows_its_summon(state: State, card: Placed) -> State:
    """ "After this card is Summoned, for the rest of this turn" goes on even if the card leaves."""
    effects = standing.lasting_effects(card.known) if card.known else ()
    for kind in sorted({it.kind for each in effects for it in each.modifiers if _follows_its_summon(it)}):
        for force in in_force.applying(state, kind):
            if is_same(force.source, card) and not force.lingers and _follows_its_summon(force.modifier):
                state = state.lingered(replace(force, modifier=replace(force.modifier, conditions=())))
    return state


def _do_what_its_materials_say(state: State, monster: Placed, fresh: tuple[Occurrence, ...]) -> State:
    """ "If this card is used as material" applies though the card has left the field by then."""
    for used in (it for it in fresh if it.cause is Cause.MATERIAL and it.card in (monster.made_of or ())):
        card = state.cards[used.card.id] if used.card else monster
        for force in standing.printed_on(card, Lasting.RECURRING):
            stand, event = in_force.behind(state, force), replace(used, by_card=monster)
            own = (
                it for it in force.modifier.triggers if it.is_about_itself and it.happening in used.happenings
            )
            truth = any_of(occurrences.fits(trigger, event, stand) for trigger in own)
            if truth is not False:
                asks_more = force.modifier.conditions or any(it.conditions for it in force.modifier.steps)
                steps = tuple(replace(step, conditions=()) for step in force.modifier.steps)
                left = replace(force, modifier=replace(force.modifier, steps=steps), previous=(monster,))
                state = do_steps(state, left, event, None if asks_more else truth)
    return state


def _follows_its_summon(modifier: Modifier) -> bool:
    if modifier.duration is not Duration.TURN or modifier.changes_stats or standing.names_one_card(modifier):
        return False
    asked = [it.cards for it in modifier.conditions if isinstance(it, Exists) and it.cards.ref is Ref.THIS]
    return len(asked) == len(modifier.conditions) and any(it.summoned for it in asked)


def _doubt_what_recurs(state: State, force: InForce) -> State:
    """When it applies was not read, so whatever has happened may have been its event."""
    verbs = {deed.verb for deed in force.modifier.deeds}
    reason = because_of(force, "ds.continuous", "may_apply")
    if any(doubt.reason == reason for doubt in state.doubts):
        return state
    teams = frozenset(() if verbs.isdisjoint(LP_VERBS) else state.lp)
    cards = frozenset({force.source.id} if verbs - LP_VERBS.keys() - {Verb.DRAW} else ())
    return state.doubting(Doubt(reason=reason, cards=cards, teams=teams))


def recur_in_phase(state: State, *, at_end: bool = False) -> State:
    """What is done in a phase, or as it ends, with no activation, as a maintenance cost is."""

    def is_now(timing: Timing) -> bool:
        is_for_the_end = timing.steps == {Step.END}
        is_its_phase = state.clock.phase in (timing.phases or ({Phase.BATTLE} if timing.steps else ()))
        return is_its_phase and not timing.windows and is_for_the_end is at_end

    for force in in_force.applying(state, Lasting.RECURRING):
        moment = None if force.modifier.triggers else force.modifier.moment
        due = moment and moment.at_end is at_end and (force.ends or state.deadline(moment, force.seat))
        as_due = _looking_back(force, state)
        if due and due.is_now(state.clock):
            state = do_steps(state, as_due, None, force.truth)
        state = _at_its_time(state, as_due, is_now)
    return state


def recur_in_battle(state: State, window: Window) -> State:
    """What is done with no activation in one window of a battle. If none is named, it only may be."""
    for force in in_force.applying(state, Lasting.RECURRING) if window in DAMAGE_STEP else ():
        state, modifier = _at_its_time(state, force, lambda timing: window in timing.windows), force.modifier
        steps = tuple(replace(step, delayed=False, delayed_to=None) for step in modifier.steps)
        for trigger in (it for it in modifier.triggers if it.happening is Happening.BATTLES):
            named = [it.delayed_to for it in modifier.steps if it.delayed_to]
            named += trigger.timing.windows if trigger.timing else ()
            if window is not min(named, key=WINDOWS.index, default=Window.END) or state.battle is None:
                continue
            now, stand = (
                replace(force, modifier=replace(modifier, steps=steps)),
                in_force.behind(state, force),
            )
            for card, rival in state.battle.battlers:
                event = BY_RULE.did(Happening.BATTLES, card=card, other=rival, life=card.life)
                truth = all_of((occurrences.fits(trigger, event, stand), force.truth, bool(named) or None))
                if truth is not False:
                    state = do_steps(state, now, event, truth)
                    break
    return state


def _at_its_time(state: State, force: InForce, is_now: Callable[[Timing], bool]) -> State:
    for trigger in force.modifier.triggers:
        timing = trigger.timing if trigger.happening is Happening.TIME else None
        stand = in_force.behind(state, force)
        if timing and is_now(timing) and conditions.is_turn_of(timing.turn, stand):
            truth = both(force.truth, conditions.all_hold(trigger.conditions, stand))
            state = state if truth is False else do_steps(state, force, None, truth)
    return state


def _looking_back(force: InForce, state: State) -> InForce:
    """Its moment has come, so "if this card attacks" asks whether it did."""
    had_battles = any(card.attacked for card in state.cards.values())

    def past(condition: Condition) -> Condition:
        if not isinstance(condition, Exists) or condition.cards.marks.isdisjoint(_IN_A_BATTLE):
            return condition
        if condition.cards.marks == {Mark.ATTACKING}:
            return replace(condition, cards=replace(condition.cards, marks=frozenset({Mark.ATTACKED})))
        return Unseen(span=condition.span) if had_battles else condition

    def due(step: Action) -> Action:
        step = replace(step, conditions=tuple(map(past, step.conditions)))
        is_for_now = step.delayed_until is not None and step.delayed_until == force.modifier.moment
        return replace(step, delayed=False, delayed_until=None) if is_for_now else step

    return replace(force, modifier=replace(force.modifier, steps=tuple(map(due, force.modifier.steps))))


def win_by_what_is_held(state: State) -> State:
    """A win for holding certain cards needs no event, and its card applies from the hand."""
    for card in state.in_zone(Zone.HAND) if state.may_have(Lasting.RECURRING) and not state.winner else ():
        for force in standing.printed_on(card, Lasting.RECURRING):
            asked = force.modifier.conditions
            is_held = any(
                isinstance(it, Exists) and it.cards.ref is Ref.THIS and Zone.HAND in it.cards.zones
                for it in asked
            )
            wins = [step.verb for step in force.modifier.steps] == [Verb.WIN]
            if is_held and wins and conditions.all_hold(asked, in_force.behind(state, force)):
                state = do_steps(state, force, None, True)
    return state


def _resume_suspended(state: State) -> State:
    """A Continuous card that resolved while negated takes its target once it is negated no longer."""
    for link in state.suspended:
        card = state.current(link.card)
        if card and in_force.sheet_of(state).is_negated(card):
            continue
        state = replace(state, suspended=tuple(it for it in state.suspended if it is not link))
        if card:
            run = Performance(state, link)
            perform(run, link.effect.actions)
            state = run.state
    return state


def settle(state: State) -> State:
    """Before damage calculation is over, nothing destroys itself."""
    state = _resume_suspended(state)
    for follow in _IN_ORDER:
        state = follow(state)
    state = win_by_what_is_held(recur(state))
    if state.in_damage_step and state.attack and state.attack.result is None:
        return state
    return settling.self_destruct(state)
