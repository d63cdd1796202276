"""Restrictions on activating, on responding and on negating."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.response import Response
from app.effects.selection import CardFilter
from app.effects.terms import ON_FIELD, Period, Zone
from app.effects.verb import Verb
from app.engine.answering import responses
from app.engine.continuous import in_force, restrictions, standing
from app.engine.continuous.layer import as_sure_as
from app.engine.duel import history
from app.engine.duel.looks import unchanged_look
from app.engine.duel.records import InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both
from app.engine.queries import conditions, matching
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat

Ban = tuple[InForce, Truth]
ON_ACTIVATING = (
    Lasting.CANNOT_ACTIVATE,
    Lasting.ACTIVATION_COST,
    Lasting.CANNOT_ANSWER_SUMMON,
    Lasting.UNIQUE,
)


def on_activating(state: State, link: Link) -> Iterator[Ban]:
    """The bans that forbid this would-be link, or may."""
    for force in in_force.binding(state, Lasting.CANNOT_ACTIVATE, link.seat):
        stand = in_force.behind(state, force)
        banned = force.modifier.activations
        truth = both(force.truth, responses.describes(banned, _as_placed(link, banned), stand))
        if force.affected is not None or force.modifier.cards is not None:
            truth = both(truth, _is_covered(state, force, link.card))
        if truth is not False and force.modifier.amount:
            truth = both(truth, _ration_is_spent(state, force, link.seat))
        if truth is not False:
            yield force, truth
    if link.card_activation and (force_of_one := restrictions.one_too_many(state, link.seat, link.card)):
        yield force_of_one, True
    yield from _beyond_their_means(state, link)
    yield from _around_a_summon(state, link)


def _ration_is_spent(state: State, force: InForce, seat: Seat) -> Truth:
    """Only so many such activations are allowed in a turn."""
    stand, modifier = in_force.behind(state, force), force.modifier
    own = (it.link for it in state.uses if it.turn == state.clock.turn and it.seat == seat and not it.negated)
    made = [responses.describes(modifier.activations, link, stand) if link else None for link in own]
    ration = modifier.amount.value if modifier.amount else 0
    if made.count(True) >= ration:
        return True
    return False if history.is_whole(Period.TURN, state, force.source) and None not in made else None


def _as_placed(link: Link, banned: Response | None) -> Link:
    """A Spell or Trap from the hand is activated on the field, where a ban on its kind reaches it."""
    from_hand = link.card_activation and link.card.zone is Zone.HAND
    if from_hand and banned and banned.kinds and banned.card and banned.card.zones == ON_FIELD:
        return replace(link, card=replace(link.card, zone=Zone.SPELL_TRAP))
    return link


def _is_covered(state: State, force: InForce, card: Placed) -> Truth:
    """A ban on a monster's effects does not reach one that is unaffected."""
    truth = in_force.covers(state, force, card)
    return truth if truth is False else both(truth, in_force.affects(state, force, card))


def _beyond_their_means(state: State, link: Link) -> Iterator[Ban]:
    for force in in_force.binding(state, Lasting.ACTIVATION_COST, link.seat):
        toll = force.modifier.amount
        if toll and state.lp[team_of(link.seat)] < toll.value:
            fits = responses.describes(force.modifier.activations, link, in_force.behind(state, force))
            if fits is not False:
                yield force, both(fits, force.truth)


def _around_a_summon(state: State, link: Link) -> Iterator[Ban]:
    """A summon that cannot be negated, or whose success cannot be answered."""
    attempted = state.attempt and state.attempt.card
    awaited = (each.happening for each in link.effect.triggers)
    if attempted and not state.chain and Happening.WOULD_BE_SUMMONED in awaited:
        kind = Lasting.SUMMON_CANNOT_BE_NEGATED
        for force in (*in_force.applying(state, kind), *standing.printed_on(attempted, kind)):
            stand = in_force.behind(state, force)
            methods = frozenset().union(*(deed.methods for deed in force.modifier.deeds))
            wanted = replace(force.modifier.cards or CardFilter(), summoned=methods)
            if (truth := matching.fits(wanted, attempted, stand, anywhere=True)) is not False:
                yield force, both(truth, force.truth)
    if state.chain:
        return
    summoned = [
        each.card
        for each in state.answerable
        if each.card and each.last and Happening.SUMMONED in each.happenings
    ]
    for force in in_force.binding(state, Lasting.CANNOT_ANSWER_SUMMON, link.seat) if summoned else ():
        truth = any_of(in_force.covers(state, force, card) for card in summoned)
        truth = both(
            truth, responses.describes(force.modifier.activations, link, in_force.behind(state, force))
        )
        if truth is not False:
            yield force, truth


def _guards_against(shield: Modifier, way: Verb) -> bool:
    return not shield.deeds or any(deed.verb is way for deed in shield.deeds)


def cannot_be_negated(state: State, link: Link, way: Verb) -> InForce | None:
    """What shields this link from having its activation, or its effect, negated."""
    kind = Lasting.CANNOT_BE_NEGATED
    own = (*link.effect.oaths, *(modifier for action in link.effect.actions for modifier in action.modifiers))
    for modifier in own:
        if modifier.kind is kind and modifier.activations is None and _guards_against(modifier, way):
            force = InForce.of_link(modifier, link)
            if conditions.all_hold(modifier.conditions, in_force.behind(state, force)):
                return force
    for force in (it for it in in_force.applying(state, kind) if _guards_against(it.modifier, way)):
        stand = in_force.behind(state, force)
        if force.modifier.activations is None:
            if (
                not force.lingers
                and force.source.id == link.card.id
                and force.effect
                and len(force.effect.modifiers) == 1
            ):
                return force
        elif force.sure and responses.describes(force.modifier.activations, link, stand):
            return force
    return None


def on_responding(state: State, link: Link) -> Iterator[Ban]:
    """The bans on answering the newest link with this would-be one."""
    if not state.chain:
        return
    newest = state.chain[-1]
    forces = [
        InForce.of_link(oath, newest) for oath in newest.effect.oaths if oath.kind is Lasting.CANNOT_RESPOND
    ]
    for force in in_force.applying(state, Lasting.CANNOT_RESPOND):
        stand, shielded = in_force.behind(state, force), force.modifier.cards
        covers = shielded is None or matching.fits(shielded, newest.card, stand, anywhere=True, peek=True)
        if covers is not False:
            forces.append(as_sure_as(force, covers))
    for force in forces:
        stand = in_force.behind(state, force)
        truth = both(stand.on_side(force.modifier.party, link.seat), force.truth)
        truth = both(truth, conditions.all_hold(force.modifier.conditions, stand))
        truth = both(truth, responses.describes(force.modifier.activations, link, stand))
        if force.modifier.paid_kinds_only:
            kinds = unchanged_look(link.card).kinds
            paid = (unchanged_look(card).is_kind(kinds) for card in newest.paid or ())
            truth = both(truth, None if newest.paid is None else any_of(paid))
        if truth is not False:
            yield force, truth
