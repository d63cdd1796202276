"""Rules on the text's own demands: its conditions, costs and targets, and having something to do."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.condition import Condition, Exists
from app.effects.effect import ACTIVATION_PARTS, EffectKind, Part, Topic
from app.effects.lasting import Duration, Lasting
from app.effects.terms import Party, Window, Zone
from app.effects.verb import Verb
from app.engine.actions import options
from app.engine.activation import feasibility, needed_actions
from app.engine.activation.events_at_hand import foreseen_damage
from app.engine.activation.feasibility import Demands
from app.engine.activation.trial import Trial
from app.engine.continuous import in_force, restrictions, unread
from app.engine.duel.reasons import because_of, caveat
from app.engine.duel.zones import free_zones
from app.engine.queries import conditions
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import CardId
from app.engine.vocabulary.screening import is_unapplied


def condition(trial: Trial) -> Reason | None:
    """Every condition must hold."""
    for each in trial.effect.conditions:
        if objection := trial.require(
            conditions.holds(_without_itself(each, trial), trial.stand),
            "act.condition",
            "condition",
            each.span,
        ):
            if trial.state.duel.seating.is_tag:
                trial.remarks.append(trial.reason("tag.you-team", "counts_partner", each.span))
            return objection
    return None


def _without_itself(asked: Condition, trial: Trial) -> Condition:
    """A card that is activated from the hand is not one of the cards that it needs there."""
    if not (trial.card_activation and isinstance(asked, Exists) and asked.least and asked.cards.ref is None):
        return asked
    return (
        replace(asked, cards=replace(asked.cards, other=True)) if asked.cards.zones == {Zone.HAND} else asked
    )


def _note_partner(trial: Trial, zones: frozenset[Zone]) -> None:
    if Zone.GRAVEYARD in zones:
        trial.support.append(trial.reason("tag.shared-gy"))
    elif Zone.HAND in zones:
        trial.support += [trial.reason("tag.you-team", "counts_partner"), caveat("tag-your-hand")]
    else:
        trial.support.append(trial.reason("tag.shared-material"))


def _demands(trial: Trial) -> Demands:
    """A mandatory effect is activated even with no target, and with nothing to do."""
    effect, known = trial.effect, trial.card.known
    costs = [
        each
        for each in (*trial.waiver_costs, *effect.costs)
        if not (each.optional or is_unapplied(each) or trial.is_waived(each))
    ]
    targets = [
        (selection, options.target_choices(index, selection, effect.actions, trial.stand))
        for index, selection in enumerate(effect.targets)
    ]
    if targets:
        trial.targets = list({card.id: card for _, found in targets for card in found.listed}.values())
    if effect.mandatory:
        return Demands(costs)
    stays = effect.kind is EffectKind.ACTIVATION and known is not None and known.card.stays_on_field
    return Demands(
        costs, targets, list(needed_actions.required_actions(effect.actions, trial.stand, stays=stays))
    )


def _weigh(trial: Trial, part: Part, rule: str, why: str) -> Reason | None:
    for check in (each for each in trial.checks if each.part is part):
        finding = check.finding
        if finding.ban is not None and finding.truth is False:
            trial.remarks.append(trial.reason(rule, f"{why}_unmet", check.span))
            return because_of(finding.ban, "act.prohibited", f"{why}_banned", trial.card)
        if finding.partner_zones is not None:
            _note_partner(trial, finding.partner_zones)
        if objection := trial.require(finding.truth, rule, why, check.span):
            return objection
    return None


def cost(trial: Trial) -> Reason | None:
    """The whole cost must be payable. One dry run answers for this rule and the next two."""
    trial.checks = feasibility.try_out(_demands(trial), trial.as_link(), trial.stand)
    objection = _weigh(trial, Part.COST, "act.cost", "cost")
    if objection and (other_ways := trial.other_ways_to_pay()):
        trial.doubts += other_ways
        trial.checks = feasibility.try_out(replace(_demands(trial), costs=()), trial.as_link(), trial.stand)
        return None
    if objection and trial.state.is_doomed(trial.card):
        trial.remarks.append(trial.reason("ds.doomed", "cannot_pay"))
    return objection


def with_these(trial: Trial, stated: frozenset[CardId]) -> Reason | None:
    """An effect that could be used in some way may have nothing to do with this cost and these targets."""
    if not stated or not any(check.part is Part.RESOLUTION for check in trial.checks) or trial.doubts:
        return None
    checks = feasibility.try_out(replace(_demands(trial), stated=stated), trial.as_link(), trial.stand)
    fails = checks[-1].part is Part.RESOLUTION and checks[-1].finding.truth is False
    return trial.reason("act.condition", "action_unmet", checks[-1].span) if fails else None


def target(trial: Trial) -> Reason | None:
    """The targets must exist, and still be there once the cost is paid."""
    return _weigh(trial, Part.TARGET, "act.target", "target")


def something_to_do(trial: Trial) -> Reason | None:
    """An optional effect must be able to do what it says."""
    objection = _weigh(trial, Part.RESOLUTION, "act.condition", "action")
    if objection and objection.rule == "act.condition" and (eased := _may_ease_its_summon(trial)):
        trial.doubts += eased
        return None
    if objection is None and not trial.effect.mandatory:
        objection = _ban_on_what_may_follow(trial) or _has_no_damage_to_prevent(trial)
        _weigh_unread_steps(trial)
        if any(
            it.verb is Verb.SPECIAL_SUMMON for it in trial.effect.actions if not (it.optional or it.delayed)
        ):
            blind = unread.on_board(trial.state, Topic.SUMMON)
            theirs = (it for it in blind if it.source.id != trial.card.id and it.cards is None)
            trial.doubts += [it.reason for it in theirs if team_of(trial.seat) in it.teams]
    return objection


def _has_no_damage_to_prevent(trial: Trial) -> Reason | None:
    """For an effect that does nothing but spare its player the damage of the battle being calculated."""
    effect = trial.effect
    if effect.timing.windows != {Window.DURING} or len(effect.actions) != 1 or effect.unread:
        return None
    step = effect.actions[0]
    spares = [it.kind is Lasting.NO_BATTLE_DAMAGE and it.party is Party.YOU for it in step.modifiers]
    if spares != [True] or step.modifiers[0].duration in (Duration.TURN, Duration.BATTLE_PHASE):
        return None
    threatened = (it.seat for it in foreseen_damage(trial.state))
    return (
        None
        if team_of(trial.seat) in threatened
        else trial.reason("act.condition", "action_unmet", step.span)
    )


def _ban_on_what_may_follow(trial: Trial) -> Reason | None:
    """A player who cannot summon cannot use an effect that may turn out to make them, or grants them one."""
    if not in_force.any_stands(trial.state, Lasting.CANNOT):
        return None
    for action in needed_actions.summons_in_prospect(trial.effect.actions, trial.stand):
        if ban := in_force.surely(
            restrictions.on_doing(trial.state, trial.seat, action.verb, None, by=trial.card)
        ):
            trial.remarks.append(trial.reason("act.may-have-to", "", action.span))
            return because_of(ban, "act.prohibited", "action_banned", trial.card)
    return None


def _may_ease_its_summon(trial: Trial) -> list[Reason]:
    """Its player's unread text about summons, where the effect summons with materials."""
    uses_materials = any(it.materials and it.method for it in trial.effect.actions)
    return unread.easing_for(trial.state, trial.seat) if uses_materials else []


def _weigh_unread_steps(trial: Trial) -> None:
    """A step that was not read is taken to be possible, unless something on the board speaks against it."""
    steps = [it for it in trial.effect.actions if it.glimpsed and not it.optional and not it.delayed]
    for clause in (it for it in trial.effect.unread if it.part is Part.RESOLUTION):
        if any(_may_be_hindered(step, trial) for step in steps if step.span == clause.span):
            trial.doubts.append(trial.reason("reader.unread", "", clause.span, part=clause.part))
        elif steps:
            trial.require(None, "act.condition", "action", clause.span)


def _may_be_hindered(step: Action, trial: Trial) -> bool:
    state, seat = trial.state, trial.seat
    if restrictions.on_doing(state, seat, step.verb, None, step.method, trial.card):
        return True
    is_summon = step.verb is Verb.SPECIAL_SUMMON
    if is_summon and (
        in_force.binding(state, Lasting.TRAIT_LIMIT, seat) or free_zones(state, seat, Zone.MONSTER) < 1
    ):
        return True
    named = step.cards.cards.zones if step.cards and step.cards.cards.ref is None else frozenset()
    others = (card for zone in named for card in state.in_zone(zone) if card.id != trial.card.id)
    return step is trial.effect.actions[0] and bool(named) and state.shows_all(named) and not any(others)


def understood(trial: Trial) -> None:
    """A clause that was not understood might forbid the activation."""
    for clause in trial.effect.unread:
        if clause.spare and trial.met and trial.met.trigger.span != clause.span:
            continue
        if clause.part in ACTIVATION_PARTS:
            trial.doubts.append(trial.reason("reader.unread", "", clause.span, part=clause.part))
