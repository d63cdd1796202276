"""The `activate` event: which effect is meant, and whether it was allowed."""

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Cost
from app.effects.effect import Effect, EffectKind, Part, Topic, Unread
from app.effects.selection import THIS_CARD, Amount, Measure, Ref, Selection
from app.effects.span import Span
from app.effects.terms import BACK_ROW, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import options
from app.engine.actions.told import ImpossibleEvent
from app.engine.activation import judging, place, requirements, triggers
from app.engine.activation.damage_step import Admission
from app.engine.activation.trial import Trial
from app.engine.chain import closing, links
from app.engine.continuous import in_force, unread
from app.engine.duel.looks import unchanged_look
from app.engine.duel.reasons import because
from app.engine.duel.records import Doubt
from app.engine.duel.state import State
from app.engine.duel.zones import occupant
from app.engine.queries import matching
from app.engine.resolving import unknowns
from app.engine.ruling import Reason, Verdict
from app.engine.situation import Activate, ChangeCounters, ChangeLp, Move, Placed

_NO_TEXT = Span(0, 0)


def _unreadable(state: State, card: Placed, label: str | None) -> Trial:
    """An unnamed card, or one with no effect to activate, still makes a link."""
    kinds = unchanged_look(card).kinds
    is_card = CardKind.MONSTER not in kinds and (card.zone is Zone.HAND or card.position is Position.SET)
    unread = () if card.known else (Unread(part=Part.RESOLUTION, span=_NO_TEXT, topics=frozenset(Topic)),)
    effect = Effect(
        label=label or "1",
        kind=EffectKind.ACTIVATION if is_card else EffectKind.QUICK,
        span=_NO_TEXT,
        spell_speed=2 if kinds == {CardKind.TRAP} else 1,
        unread=unread,
    )
    admission = Admission(rule="ds.closed", windows=frozenset())
    trial = Trial(state, card, card, effect, admission, in_force.standpoint(state, card, effect))
    trial.card_activation = is_card
    if card.known or card.token:
        trial.objection = because("ds.continuous", "nothing_to_activate", card)
    else:
        trial.doubts.append(because("reader.unread", "unnamed", card))
    return trial


def effects_meant(state: State, card: Placed, label: str | None) -> list[Effect]:
    effects = [effect for _, effect in judging.effects_of(state, card)]
    if label is None:
        return [effect for effect in effects if effect.activates]
    named = [effect for effect in effects if label in (effect.label, effect.family)]
    if card.known and not named:
        labels = ", ".join(effect.label for effect in effects) or "none"
        raise ImpossibleEvent(f"{card.known.card.name} has no effect {label!r}; its effects are: {labels}")
    return [effect for effect in named if effect.activates]


def _fits_once_paid(paid: Move, trial: Trial) -> bool:
    card = replace(trial.state.cards[paid.card], zone=paid.to, position=Position.FACE_UP)
    return any(matching.fits(each.cards, card, trial.stand) is not False for each in trial.effect.targets)


def _suits_the_cost(card: Placed, trial: Trial, event: Activate) -> bool:
    paid = tuple(trial.state.cards[it.card] for it in event.cost or () if isinstance(it, Move))
    stand = replace(trial.stand, paid=paid)
    return not paid or any(matching.fits(it.cards, card, stand) is not False for it in trial.effect.targets)


def _most(targets: Selection, trial: Trial) -> int | None:
    """Some texts allow more targets only while a certain card is at hand."""
    if targets.plain_most is None or targets.wider_with is None:
        return targets.most
    is_widened = matching.find(targets.wider_with, trial.stand).at_least(1) is not False
    return targets.most if is_widened else targets.plain_most


def _wrong_sum(trial: Trial, event: Activate) -> Reason | None:
    paid = -sum(each.change for each in event.cost or () if isinstance(each, ChangeLp))
    for cost in trial.effect.costs:
        is_uneven = cost.in_multiples and cost.amount and paid % (cost.amount.value or 1)
        is_too_much = cost.at_most and paid > matching.value_of(cost.at_most, trial.stand).high
        if cost.verb is Verb.PAY_LP and (is_uneven or is_too_much):
            return trial.reason("act.cost", "cost_unmet", cost.span)
    return None


def _wrong_choices(trial: Trial, event: Activate) -> Reason | None:
    """Whether the targets and the cost that the event gives are ones that the text allows."""
    effect, state = trial.effect, trial.state
    if event.targets and not trial.has_unread(Part.TARGET, Part.COST, Part.RESOLUTION) and effect.targets:
        # Targets are chosen after the cost, so a card that paid it may have become one.
        allowed = {card.id for card in trial.targets or () if _suits_the_cost(card, trial, event)}
        allowed |= {
            each.card for each in event.cost or () if isinstance(each, Move) and _fits_once_paid(each, trial)
        }
        if any(each.cards.ref is Ref.PREVIOUS for each in effect.targets):
            allowed |= set(event.targets)  # "that monster", where the reader could not tell which
        if stray := next((each for each in event.targets if each not in allowed), None):
            return trial.reason("act.target", "not_a_target", effect.targets[0].span, other=stray)
        fewest, most = sum(it.least for it in effect.targets), [_most(it, trial) for it in effect.targets]
        exact = not any(each.every or each.size for each in effect.targets) and not effect.mandatory
        if exact and (
            len(event.targets) < fewest or (None not in most and len(event.targets) > sum(filter(None, most)))
        ):
            return trial.reason("act.target", "wrong_count", effect.targets[0].span)
    costs = [each for cost in effect.costs for each in (cost, *cost.alternatives)]
    pools = [options.choices_for(cost, cost.cards, trial.stand, as_cost=True) for cost in costs if cost.cards]
    if any(cost.cards and cost.cards.cards.ref is Ref.PREVIOUS for cost in costs):
        return None
    if trial.other_ways_to_pay():
        return None
    if not pools or trial.has_unread(Part.COST) or any(cost.verb is Verb.DETACH for cost in costs):
        return None
    payable = {card.id for pool in pools for card in pool.listed} | {trial.card.id}
    for paid in event.cost or ():
        if (
            isinstance(paid, Move)
            and paid.card not in payable
            and state.cards[paid.card].zone is not Zone.NONE
        ):
            blind = [it.reason for it in unread.on_board(state, *Topic) if it.source.seat == trial.seat]
            if blind and state.cards[paid.card].seat != trial.seat:  # it may let the opponent's cards pay
                trial.doubts += blind
                return None
            return trial.reason("act.cost", "not_a_cost", costs[0].span, other=paid.card)
    return None


def _are_its_counters(cost: Cost, removed: list[ChangeCounters], trial: Trial) -> bool:
    holders, amount = cost.cards.cards if cost.cards else THIS_CARD, cost.amount or Amount()
    for each in removed:
        card = trial.state.cards[each.card]
        is_short = card.counters is not None and card.counters.get(each.counter, 0) < -each.change
        is_other = amount.counter not in (None, each.counter)
        if is_short or is_other or matching.fits(holders, card, trial.stand) is False:
            return False
    count = -sum(each.change for each in removed)
    if amount.measure is not Measure.FIXED:
        return True
    return count >= amount.value if cost.or_more or cost.at_most else count == amount.value


def _wrong_counters(trial: Trial, event: Activate) -> Reason | None:
    removed = [each for each in event.cost or () if isinstance(each, ChangeCounters) and each.change < 0]
    if not removed or trial.has_unread(Part.COST):
        return None
    costs = (each for cost in trial.effect.costs for each in (cost, *cost.alternatives))
    removals = [cost for cost in costs if cost.verb is Verb.REMOVE_COUNTER]
    if any(_are_its_counters(cost, removed, trial) for cost in removals):
        return None
    return trial.reason("act.cost", "wrong_counters", removals[0].span if removals else None)


def _wrong_declaration(trial: Trial, event: Activate) -> Reason | None:
    asking = [each for each in (*trial.effect.costs, *trial.effect.actions) if each.verb is Verb.DECLARE]
    if not asking or not event.declares:
        return None
    if any(unknowns.may_declare(each, event.declares, trial.stand) for each in asking):
        return None
    return trial.reason("resolve.decision", "not_offered", asking[0].span)


def _leads_nowhere(trial: Trial, event: Activate) -> Reason | None:
    paid = (each.card for each in event.cost or () if isinstance(each, Move))
    return requirements.with_these(trial, frozenset((*paid, *(event.targets or ()))))


def _with_itself_targeted(event: Activate, trial: Trial) -> Activate:
    """In "target 1 monster and this card", an event need not name the one that leaves no choice."""
    is_named = any(each.cards.ref is Ref.THIS for each in trial.effect.targets)
    if not (is_named and event.targets) or event.card in event.targets:
        return event
    return replace(event, targets=(*event.targets, event.card))


def _trial_for(state: State, card: Placed, effect: Effect, event: Activate) -> Trial:
    card = next(text for text, each in judging.effects_of(state, card) if each is effect)
    slow = effect.spell_speed < 2 and effect.kind in (EffectKind.IGNITION, EffectKind.ACTIVATION)
    answers = any(option.triggers or option.responses for option in effect.options)
    slow = slow or (triggers.waits_for_a_phase(effect) and not state.attack)
    if slow and not state.chain and not (answers and state.attack):
        state = closing.open_game_state(closing.open_game_state(state))
    elif state.attempt and not state.chain and judging.trials_of(state, card, effect)[0].objection:
        state = closing.open_game_state(state)
    trials = judging.trials_of(state, card, effect)
    if event.choice is not None and effect.options:
        if event.choice > len(effect.options):
            raise ImpossibleEvent(f"`choice` must be from 1 to {len(effect.options)}")
        trials = [trial for trial in trials if trial.choice in (event.choice, None)]
    for trial in trials:
        stated = _with_itself_targeted(event, trial)
        checks = (_wrong_choices, _wrong_sum, _wrong_counters, _wrong_declaration, _leads_nowhere)
        trial.objection = trial.objection or next(filter(None, (it(trial, stated) for it in checks)), None)
    allowed = [trial for trial in trials if not trial.objection]
    if effect.options and len({trial.choice for trial in allowed or trials}) > 1:
        (allowed or trials)[0].effect = effect  # the situation does not say which bullet
    return (allowed or trials)[0]


def _works_from_here(trial: Trial) -> bool:
    probe = Trial(trial.state, trial.card, trial.printed_on, trial.effect, trial.admission, trial.stand)
    return trial.works_from_here and place.location(probe) is None


def _the_one_meant(card: Placed, trials: list[Trial], event: Activate) -> Trial:
    own = [trial for trial in trials if trial.effect.kind is EffectKind.ACTIVATION]
    is_set = card.zone in BACK_ROW and card.position is Position.SET
    preferences = (
        [
            trial
            for trial in own
            if is_set and not trial.objection and (trial.effect.targets or not event.targets)
        ],
        [trial for trial in trials if trial.verdict is Verdict.YES and trial.met and not event.targets],
        [trial for trial in trials if trial.verdict is Verdict.YES],
        [trial for trial in trials if trial.verdict is Verdict.DEPENDS],
        [trial for trial in own if _works_from_here(trial)],
        [trial for trial in trials if _works_from_here(trial)],
    )
    remaining = next(filter(None, preferences), (own or trials)[:1])
    if event.targets is not None:
        remaining = [
            each for each in remaining if bool(each.effect.targets) is bool(event.targets)
        ] or remaining
    if event.effect is None and len({trial.effect.family for trial in remaining}) > 1:
        labels = ", ".join(trial.effect.label for trial in remaining)
        raise ImpossibleEvent(
            f"{event.card!r} has several effects that could be meant; give `effect`: one of {labels}"
        )
    return remaining[0]


def _jumped(state: State, trial: Trial) -> Reason | None:
    """A mandatory trigger that was waiting had to go on the chain first."""
    own_rank = triggers.rank(state, trial.effect, trial.card, trial.seat)
    for rank, waiting in judging.waiting_triggers(state, mandatory_only=True):
        if triggers.waits_for_a_phase(waiting.effect) and not waiting.effect.timing.windows:
            continue  # it may be activated at any point in its phase
        if waiting.verdict is Verdict.YES and not waiting.assumes and (own_rank is None or rank < own_rank):
            rule = "chain.response-order" if own_rank is None else "trigger.order"
            rule = "tag.trigger-order" if own_rank is not None and state.duel.seating.is_tag else rule
            return trial.reason(rule, "jumped", other=waiting.card.id)
    return None


def _granted_now(state: State, card: Placed, event: Activate) -> list[Trial]:
    """The first effect that another card gives it, and that it could use as the event says."""
    moments = (state,) if state.chain else (state, closing.open_game_state(state))
    trials = (trial for moment in moments for trial in judging.granted_trials(moment, card))
    return [trial for trial in trials if not (trial.objection or _wrong_choices(trial, event))][:1]


def _with_unread_price(state: State, trial: Trial) -> State:
    """The unread text that may have allowed it from the hand may charge its own card for that."""
    for blind in unread.on_board(trial.state, Topic.FROM_HAND):
        if blind.reason in trial.doubts:
            state = state.doubting(Doubt(reason=blind.reason, cards=frozenset({blind.source.id})))
    return state


def activate(state: State, event: Activate) -> tuple[State, Trial]:
    """An illegal activation is still applied."""
    card = state.cards[event.card]
    trials = [_trial_for(state, card, effect, event) for effect in effects_meant(state, card, event.effect)]
    if event.effect is None and all(trial.objection for trial in trials):
        trials = _granted_now(state, card, event) or trials
    trial = _the_one_meant(card, trials, event) if trials else _unreadable(state, card, event.effect)
    if event.by is not None and event.by != trial.seat:
        is_partner = event.by in state.duel.seating.team(trial.seat)
        trial.objection = because(
            "tag.own-cards" if is_partner else "act.location", "not_the_holder", card, seat=event.by
        )
    trial.objection = trial.objection or _jumped(state, trial)
    trial.card_activation = trial.card_activation or trial.effect.kind is EffectKind.ACTIVATION
    if (
        event.column
        and card.zone is Zone.HAND
        and (taken := occupant(state, card.seat, Zone.SPELL_TRAP, event.column))
    ):
        trial.objection = trial.objection or because("summon.zones", "occupied", card, other=taken.id)
    return _with_unread_price(links.add_link(trial, _with_itself_targeted(event, trial)), trial), trial
