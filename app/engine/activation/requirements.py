"""Rules on the text's own demands: its conditions, costs and targets, and having something to do."""

from app.effects.action import Action
from app.effects.effect import ACTIVATION_PARTS
from app.effects.terms import Party, Zone
from app.engine.actions import feasibility, options
from app.engine.actions.feasibility import Check
from app.engine.actions.proposals import DESTINATIONS
from app.engine.activation import needed_actions
from app.engine.activation.trial import Trial
from app.engine.duel.reasons import because_of, caveat
from app.engine.queries import conditions, groups, matching
from app.engine.ruling import Reason


def condition(trial: Trial) -> Reason | None:
    """Every condition must hold."""
    for each in trial.effect.conditions:
        if objection := trial.require(
            conditions.holds(each, trial.stand), "act.condition", "condition", each.span
        ):
            if trial.state.duel.seating.is_tag:
                trial.remarks.append(trial.reason("tag.you-team", "counts_partner", each.span))
            return objection
    return None


def _note_partner(trial: Trial, zones: frozenset[Zone]) -> None:
    if Zone.GRAVEYARD in zones:
        trial.support.append(trial.reason("tag.shared-gy"))
    elif Zone.HAND in zones:
        trial.support += [trial.reason("tag.you-team", "counts_partner"), caveat("tag-your-hand")]
    else:
        trial.support.append(trial.reason("tag.shared-material"))


def _weigh(trial: Trial, action: Action, check: Check, rule: str, why: str) -> Reason | None:
    if check.ban is not None:
        trial.remarks.append(trial.reason(rule, f"{why}_unmet", action.span))
        return because_of(check.ban, "act.prohibited", f"{why}_banned", trial.card)
    if check.uses_partner and action.cards:
        _note_partner(trial, matching.zones_of(action.cards.cards))
    return trial.require(check.truth, rule, why, action.span)


def cost(trial: Trial) -> Reason | None:
    """The whole cost must be payable."""
    costs, stand = [each for each in trial.effect.costs if not each.optional], trial.stand
    for each in costs:
        if objection := _weigh(
            trial, each, feasibility.can_do(each, stand, as_cost=True), "act.cost", "cost"
        ):
            if trial.state.is_doomed(trial.card):
                trial.remarks.append(trial.reason("ds.doomed", "cannot_pay"))
            return objection
    if len(costs) < 2:
        return None
    taken = [(each, each.cards) for each in costs if each.cards and each.verb in DESTINATIONS]
    needs = [(cards, options.choices_for(each, cards, stand, as_cost=True)) for each, cards in taken]
    return trial.require(options.enough_apart(needs), "act.cost", "cost", costs[-1].span)


def target(trial: Trial) -> Reason | None:
    """The targets must exist, though a mandatory effect activates without them."""
    effect, stand = trial.effect, trial.stand
    if not effect.targets:
        return None
    needs = [
        (selection, options.target_choices(index, selection, effect.actions, stand))
        for index, selection in enumerate(effect.targets)
    ]
    trial.targets = list({card.id: card for _, found in needs for card in found.listed}.values())
    if effect.mandatory:
        return None
    for selection, found in needs:
        truth = groups.enough(found, selection, stand)
        if objection := trial.require(truth, "act.target", "target", selection.span):
            return objection
        if selection.cards.party is Party.YOU and any(card.seat != trial.seat for card in found.sure):
            _note_partner(trial, matching.zones_of(selection.cards))
    return trial.require(options.enough_apart(needs), "act.target", "target", effect.targets[-1].span)


def something_to_do(trial: Trial) -> Reason | None:
    """An optional effect must be able to do what it says."""
    effect = trial.effect
    if effect.mandatory:
        return None
    for action, check in needed_actions.required_actions(effect.costs, effect.actions, trial.stand):
        if objection := _weigh(trial, action, check, "act.condition", "action"):
            return objection
    return None


def understood(trial: Trial) -> None:
    """A clause that was not understood might forbid the activation."""
    for clause in trial.effect.unread:
        if clause.spare and trial.met and trial.met.trigger.span != clause.span:
            continue
        if clause.part in ACTIVATION_PARTS:
            trial.doubts.append(trial.reason("reader.unread", "", clause.span, part=clause.part))
