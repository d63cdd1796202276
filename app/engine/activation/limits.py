"""Rules on how often an effect may be used, and on bans."""

from app.effects.action import Modifier
from app.effects.effect import Limit, Topic
from app.effects.lasting import Lasting
from app.effects.terms import Phase, Zone
from app.effects.verb import Verb
from app.engine.activation import bans, triggers
from app.engine.activation.trial import Trial
from app.engine.board import in_force, matching
from app.engine.board.state import Use
from app.engine.reasons import because, because_of
from app.engine.ruling import Reason
from app.engine.situation import Placed

_ACTIVATION_TOPICS = frozenset({Topic.ACTIVATION})
_ATTACK_OATHS = (Lasting.CANNOT_ATTACK, Lasting.CANNOT_DECLARE_ATTACK)


def _counts(use: Use, limit: Limit, trial: Trial) -> bool:
    card = trial.printed_on
    if use.label not in limit.shared_with and use.label != trial.effect.label:
        return False
    if limit.by_name:
        same_name = use.card.known and card.known and use.card.known.card.name == card.known.card.name
        return bool(same_name) and use.seat == trial.seat and not (use.negated and limit.on_activation)
    return use.card.id == card.id and use.card.life == card.life


def _spent(trial: Trial, limit: Limit) -> Reason:
    return trial.reason("act.once-per-turn", "by_name" if limit.by_name else "this_copy", limit.span)


def once_per_turn(trial: Trial) -> Reason | None:
    """ "Once per turn" binds one copy; a limit that quotes the name binds all of yours."""
    state, effect = trial.state, trial.effect
    on_chain = any(
        link.printed_on.id == trial.printed_on.id and link.effect.label == effect.label
        for link in state.chain
    )
    if on_chain and (trial.met or effect.kind in triggers.TRIGGER_KINDS):
        return trial.reason("act.once-per-turn", "already_on_chain")
    for limit in effect.limits:
        spent = (
            on_chain
            if limit.per_chain
            else sum(_counts(use, limit, trial) for use in state.uses) >= limit.times
        )
        if spent and limit.per_option:
            chosen = [use.choice for use in state.uses if _counts(use, limit, trial)]
            if trial.choice and chosen.count(trial.choice) >= limit.times:
                return _spent(trial, limit)
            if None in chosen or limit.per_chain:
                trial.assumes.append(trial.reason("act.once-per-turn", "other_choice_assumed", limit.span))
        elif spent:
            return _spent(trial, limit)
        elif state.uses and any(use.card.known is trial.card.known for use in state.uses):
            trial.support.append(trial.reason("act.once-per-turn", "not_spent", limit.span))
    return None


def prohibited(trial: Trial) -> Reason | None:
    """A ban in force stops the activation; one on responding binds only the next link."""
    state = trial.state
    if state.chain or state.attempt or in_force.any_stands(state, bans.ON_ACTIVATING):
        link = trial.as_link()
        for why, found in (
            ("banned", bans.on_activating(state, link)),
            ("no_response", bans.on_responding(state, link)),
        ):
            for force, truth in found:
                if truth:
                    return because_of(force, "act.prohibited", why, trial.card)
                trial.assumes.append(because_of(force, "act.prohibited", "ban_assumed_off", trial.card))
    if "unread_bans" not in state.memo:
        state.memo["unread_bans"] = in_force.unread_on_board(state, _ACTIVATION_TOPICS, "reader.unread")
    if unread := state.memo["unread_bans"]:  # a card's bans on its own effects have no such topic
        trial.doubts += [reason for reason in unread if reason.values.get("source") != trial.card.id]
    return None


def _has_broken(oath: Modifier, card: Placed, trial: Trial) -> bool:
    if oath.kind in _ATTACK_OATHS:
        covered = oath.cards is None or matching.fits(oath.cards, card, trial.stand)
        return bool(card.attacks_declared and covered and oath.against is None)
    if oath.kind is not Lasting.CANNOT or not card.summoned_this_turn or card.summoned is None:
        return False
    verb = {"special": Verb.SPECIAL_SUMMON, "normal": Verb.NORMAL_SUMMON}.get(card.summoned.broadly)
    return any(
        deed.verb is verb
        and (not deed.methods or card.summoned in deed.methods)
        and (deed.cards is None or (not deed.cards.zones and matching.fits(deed.cards, card, trial.stand)))
        for deed in oath.deeds
    )


def oaths_kept(trial: Trial) -> Reason | None:
    """What the text forbids "the turn you activate this" must not have been done already."""
    state = trial.state
    for oath in trial.effect.oaths:
        battled = state.duel.phase in (Phase.BATTLE, Phase.MAIN2) and state.duel.turn_player == trial.seat
        if oath.kind is Lasting.SKIP and Phase.BATTLE in oath.phases and battled:
            return trial.reason("act.prohibited", "oath_broken", oath.span)
        for card in state.in_zone(Zone.MONSTER):
            if card.seat == trial.seat and _has_broken(oath, card, trial):
                if oath.kind in _ATTACK_OATHS and not card.attacked:
                    trial.remarks.append(because("replay.cancelled", "spent", card))
                return trial.reason("act.prohibited", "oath_broken", oath.span)
    return None
