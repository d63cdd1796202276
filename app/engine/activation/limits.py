"""Rules on how often an effect may be used, and on bans."""

from app.effects.action import Modifier
from app.effects.condition import Activated, Unseen
from app.effects.effect import Limit, Topic
from app.effects.lasting import Lasting
from app.effects.selection import Ref
from app.effects.terms import Party, Period, Phase, Zone
from app.effects.verb import Verb
from app.engine.activation import triggers
from app.engine.activation.trial import Trial
from app.engine.answering import prohibitions, responses
from app.engine.continuous import in_force, restrictions, unread
from app.engine.duel import history
from app.engine.duel.cards import is_same, printed_name
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import Use
from app.engine.duel.state import State
from app.engine.queries import matching
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import Placed

_ATTACK_OATHS = (Lasting.CANNOT_ATTACK, Lasting.CANNOT_DECLARE_ATTACK)


def _counts(use: Use, limit: Limit, trial: Trial) -> bool:
    card = trial.printed_on
    if use.label not in limit.shared_with and use.label != trial.effect.label:
        return False
    if not history.falls_in(use, limit.per, trial.state, card):
        return False
    if limit.by_name:
        same_name = printed_name(use.card) == printed_name(card)
        return same_name and use.seat == trial.seat and not (use.negated and limit.on_activation)
    return (
        use.card.id == card.id
        and use.card.life == card.life
        and use.beat >= min(card.since, trial.state.beat)
    )


def _spent(trial: Trial, limit: Limit) -> Reason:
    return trial.reason("act.once-per-turn", "by_name" if limit.by_name else "this_copy", limit.span)


def _on_chain(state: State) -> tuple[Use, ...]:
    return state.uses[len(state.uses) - len(state.chain) :]


def _has_had_its_phase(trial: Trial) -> bool:
    """A trigger that waits only for a phase is activated once in it."""
    effect, state = trial.effect, trial.state
    if effect.kind not in triggers.TRIGGER_KINDS or effect.triggers or effect.timing.windows:
        return False
    own = (use for use in state.uses if use.label == effect.label and is_same(use.card, trial.printed_on))
    return any(history.falls_in(use, Period.PHASE, state, trial.card) for use in own)


def _is_on_its_way_out(trial: Trial) -> bool:
    """A card in the hand that summons itself at no cost does so once in a chain."""
    effect = trial.effect
    if trial.card.zone is not Zone.HAND or effect.costs or not effect.actions:
        return False
    first = effect.actions[0]
    return first.verb is Verb.SPECIAL_SUMMON and first.cards is not None and first.cards.cards.ref is Ref.THIS


def once_per_turn(trial: Trial) -> Reason | None:
    """ "Once per turn" binds one copy; a limit that quotes the name binds all of yours."""
    state, effect = trial.state, trial.effect
    on_chain = any(
        link.printed_on.id == trial.printed_on.id and link.effect.label == effect.label
        for link in state.chain
    )
    is_trigger = effect.kind in triggers.TRIGGER_KINDS
    if on_chain and (triggers.is_answered(trial.met, trial.stand) if trial.met else is_trigger):
        return trial.reason("act.once-per-turn", "already_on_chain")
    if on_chain and _is_on_its_way_out(trial):
        return trial.reason("act.once-per-turn", "already_on_chain")
    if on_chain and trial.met:
        trial.support.append(trial.reason("trigger.each-event", "", trial.met.trigger.span))
    if _has_had_its_phase(trial):
        return trial.reason("act.once-per-turn", "this_copy", effect.timing.span)
    for limit in effect.limits:
        spent = (
            on_chain or (limit.by_name and any(_counts(use, limit, trial) for use in _on_chain(state)))
            if limit.per_chain
            else sum(_counts(use, limit, trial) for use in state.uses) >= limit.times
        )
        if spent and limit.up_to:
            trial.assumes.append(trial.reason("act.once-per-turn", "uses_left_assumed", limit.span))
        elif spent and limit.per_option:
            chosen = [use.link and use.link.choice for use in state.uses if _counts(use, limit, trial)]
            if trial.choice and chosen.count(trial.choice) >= limit.times:
                return _spent(trial, limit)
            if None in chosen or limit.per_chain:
                trial.assumes.append(trial.reason("act.once-per-turn", "other_choice_assumed", limit.span))
        elif spent:
            return _spent(trial, limit)
        elif state.uses and any(use.card.known is trial.card.known for use in state.uses):
            trial.support.append(trial.reason("act.once-per-turn", "not_spent", limit.span))
    return None


def _has_unknown_reach(ban: Modifier) -> bool:
    """No fuller situation would show what it forbids, so it is not assumed away."""
    covered = (ban.cards, ban.activations, ban.activations and ban.activations.card)
    return any(it and it.unseen for it in covered) or any(isinstance(it, Unseen) for it in ban.conditions)


def prohibited(trial: Trial) -> Reason | None:
    """A ban in force stops the activation; one on responding binds only the next link."""
    state = trial.state
    if state.chain or state.attempt or in_force.any_stands(state, *prohibitions.ON_ACTIVATING):
        link = trial.as_link()
        for why, found in (
            ("banned", prohibitions.on_activating(state, link)),
            ("no_response", prohibitions.on_responding(state, link)),
        ):
            for force, truth in found:
                if truth:
                    return because_of(force, "act.prohibited", why, trial.card)
                is_own = force.source.id == trial.card.id
                left_open = (
                    trial.assumes if is_own or not _has_unknown_reach(force.modifier) else trial.doubts
                )
                left_open.append(because_of(force, "act.prohibited", "ban_assumed_off", trial.card))
    trial.doubts += [doubt.reason for doubt in state.doubts if Topic.ACTIVATION in doubt.topics]
    for blind in unread.on_board(state, Topic.ACTIVATION):
        # A card's restrictions on its own effects have no such topic.
        if (
            blind.source.id != trial.card.id
            and team_of(trial.seat) in blind.teams
            and blind.reaches(trial.card)
        ):
            trial.doubts.append(blind.reason)
    return None


def _attacker_against(oath: Modifier, trial: Trial) -> Placed | None:
    if oath.kind not in _ATTACK_OATHS or oath.against is not None:
        return None
    attackers = (
        it for it in trial.state.in_zone(Zone.MONSTER) if it.seat == trial.seat and it.attacks_declared
    )
    return next(
        (it for it in attackers if oath.cards is None or matching.fits(oath.cards, it, trial.stand)), None
    )


def _is_broken(oath: Modifier, trial: Trial) -> bool:
    state, clock = trial.state, trial.state.clock
    if oath.kind is Lasting.SKIP:
        return (
            Phase.BATTLE in oath.phases
            and clock.phase in (Phase.BATTLE, Phase.MAIN2)
            and clock.player == trial.seat
        )
    if oath.kind is Lasting.CANNOT_ACTIVATE and oath.party is not Party.OPPONENT:
        own = (it for it in state.uses if it.turn == clock.turn and it.seat == trial.seat and not it.negated)
        others = (it.link for it in own if it.link and it.card.known is not trial.card.known)
        made = sum(bool(responses.describes(oath.activations, it, trial.stand)) for it in others)
        allowed = sum(each.least for each in oath.conditions if isinstance(each, Activated))
        return oath.cards is None and made > allowed
    if oath.kind is not Lasting.CANNOT or oath.amount or oath.party is Party.OPPONENT:
        return False
    done = (it for it in state.history if it.turn == clock.turn and (it.by_seat or it.seat) == trial.seat)
    return any(restrictions.was_deed(deed, each, trial.stand) for each in done for deed in oath.deeds)


def oaths_kept(trial: Trial) -> Reason | None:
    """What the text forbids "the turn you activate this" must not have been done already."""
    for oath in trial.effect.oaths:
        attacker = _attacker_against(oath, trial)
        if attacker and not attacker.attacked:
            trial.remarks.append(because("replay.cancelled", "spent", attacker))
        if attacker or _is_broken(oath, trial):
            return trial.reason("act.prohibited", "oath_broken", oath.span)
    return None
