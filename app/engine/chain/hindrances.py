"""What keeps a link from doing anything: a negation, or its card having left."""

from msgspec.structs import replace

from app.cards.model import STAYS_ON_FIELD_TAGS
from app.effects.lasting import Duration, Lasting
from app.effects.terms import BACK_ROW, ON_FIELD, Position, Zone
from app.effects.verb import Verb
from app.engine.answering import includes, prohibitions, responses
from app.engine.continuous import in_force
from app.engine.duel.cards import is_face_up
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.resolving.performance import Performance
from app.engine.ruling import Outcome, Reason
from app.engine.situation import Negated, Placed

Ending = tuple[Outcome, list[Reason]]


def stays_on_field(card: Placed) -> bool:
    """A Continuous, Field, Equip or Pendulum Zone card, where it stands."""
    if card.known is None:
        return card.zone in BACK_ROW and not STAYS_ON_FIELD_TAGS.isdisjoint(card.traits.tags)
    return card.zone in BACK_ROW and (card.known.card.stays_on_field or card.known.card.is_monster)


def _negates(link: Link) -> bool:
    steps = (each for action in link.effect.actions for each in (action, *action.alternatives))
    return any(each.verb.startswith("negate") for each in steps)


def negated_by_link(link: Link) -> Ending | None:
    if link.negated is None:
        return None
    is_activation = link.negated is Negated.ACTIVATION
    rule = "resolve.negate-activation" if is_activation else "resolve.negate-effect"
    values = {"other": link.negated_by.id} if link.negated_by else {}
    reasons = [
        because(rule, "by_link" if values else "", link.card, link.negation, link.negated_by, **values)
    ]
    if _negates(link):
        reasons.append(because("resolve.negated-negation", "", link.card))
    reasons += [because("resolve.cost-paid", "", link.card)] if link.effect.costs else []
    return Outcome.ACTIVATION_NEGATED if is_activation else Outcome.EFFECT_NEGATED, reasons


def is_negated_by(state: State, force: InForce, link: Link) -> Truth:
    """What negates effects that move cards from one place spares one that takes them from another."""
    wanted, stand = force.modifier.activations, in_force.behind(state, force)
    if wanted and wanted.includes:  # what it leaves for later moves nothing as it resolves
        now = tuple(each for each in link.effect.actions if not each.delayed)
        link = replace(link, effect=replace(link.effect, actions=now))
    if wanted and wanted.includes and includes.could_do_without(link, wanted.includes, stand):
        return False
    return responses.describes(wanted, link, stand)


def _is_one_off(force: InForce) -> bool:
    """One that lasts only while its source is face-up works as a continuous one does."""
    is_kept_up = force.link is not None and force.modifier.duration is Duration.SOURCE
    return force.affected is not None and not is_kept_up


def negated_by_board(state: State, link: Link) -> Ending | None:
    """A one-off negation follows a monster off the field; a continuous one needs it still there."""
    card = state.current(link.card)
    found = [
        (force, bool(truth), "same_name")
        for force in in_force.applying(state, Lasting.NEGATE_SAME_NAME)
        if (truth := in_force.shares_name(state, force, link.card)) is not False
        if card is None or card.zone not in ON_FIELD or in_force.affects(state, force, card) is not False
    ]
    if link.card.zone in ON_FIELD:
        for force, truth in in_force.on_card(state, Lasting.NEGATED, card or link.card):
            if _is_one_off(force) or (card is not None and is_face_up(card)):
                found.append((force, bool(truth), "card_negated"))
    for force in in_force.applying(state, Lasting.NEGATE_LINKS):
        fits = is_negated_by(state, force, link)
        found += (
            [(force, bool(fits) and force.sure and not force.modifier.optional, "link_negated")]
            if fits is not False
            else []
        )
    shield = prohibitions.cannot_be_negated(state, link, Verb.NEGATE_EFFECT) if found else None
    if not found or (shield and (shield.modifier.deeds or shield.modifier.activations is None)):
        return None
    if shield:  # whether it covers effects, or only activations, was not read
        return Outcome.DEPENDS, [because_of(shield, "resolve.unaffected", "may_apply", link.card)]
    force, sure, why = max(found, key=lambda each: each[1])
    is_monster = link.card.zone is Zone.MONSTER
    rule = (
        "resolve.same-name"
        if why == "same_name"
        else "resolve.negated-monster"
        if is_monster
        else "resolve.negate-effect"
    )
    if not sure:
        return Outcome.DEPENDS, [because_of(force, rule, "may_apply")]
    reasons = [because_of(force, rule, why, link.card)]
    if _negates(link):
        reasons.append(because("resolve.negated-negation", "", link.card))
    return Outcome.EFFECT_NEGATED, reasons


def escaped_negation(state: State, link: Link) -> list[Reason]:
    """Why a face-up card that negates monsters on the field did not negate this one."""
    now = state.current(link.card)
    if link.card.zone is not Zone.MONSTER or (now is not None and is_face_up(now)):
        return []
    negators = in_force.on_card(state, Lasting.NEGATED, link.card)
    return [because_of(force, "resolve.negated-monster", "escaped", link.card) for force, _ in negators[:1]]


def had_to_stay(state: State, link: Link) -> Ending | None:
    now = state.current(link.card)
    if (now is not None and now.position is not Position.SET) or link.life != link.card.life:
        return None
    if link.effect.must_stay:
        return Outcome.NO_EFFECT, [
            because("resolve.condition", "must_stay", link.card, link.effect.must_stay)
        ]
    if stays_on_field(link.card):
        return Outcome.NO_EFFECT, [because("resolve.stay-face-up", "", link.card)]
    return None


def _must_answer(link: Link) -> bool:
    return link.effect.mandatory and bool(link.effect.responses)


def came_too_late(run: Performance) -> Ending | None:
    """Mandatory effects that answer one link all go on the chain, but only the first is next to it."""
    link, links = run.link, run.state.chain
    if not (_must_answer(link) and _negates(link)):
        return None
    for between in reversed(links[1 : link.number - 1]):
        if not _must_answer(between) or between.card.id == link.card.id:
            break
        answered = links[between.number - 2]
        if any(responses.describes(it, answered, run.stand) for it in link.effect.responses):
            reason = because("chain.direct-response", "not_next", link.card, other=answered.card.id)
            return Outcome.NO_EFFECT, [reason]
    return None


def waits_out_negation(state: State, link: Link) -> bool:
    """A Continuous card holds its target for as long as it applies, so it can begin to do so later."""
    card, verbs = state.current(link.card), {it.verb for it in link.effect.actions}
    if card is None or link.negated or not (link.card_activation and link.targets and stays_on_field(card)):
        return False
    return verbs - {Verb.APPLY} == {Verb.TAKE_CONTROL} and bool(in_force.sheet_of(state).is_negated(card))
