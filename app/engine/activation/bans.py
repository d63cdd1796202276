"""Bans in force: on activating, on responding, and on doing particular things."""

from collections.abc import Iterator

from app.effects.modifier import Lasting
from app.effects.terms import SummonMethod
from app.effects.trigger import Deed
from app.effects.verb import Verb
from app.engine.activation import responses
from app.engine.board import in_force, matching, traits
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, Link, State
from app.engine.board.truth import Truth, any_of, both
from app.engine.situation import Placed, Seat

Ban = tuple[InForce, Truth]


def _sure(force: InForce) -> Truth:
    return True if force.sure else None


def on_activating(state: State, link: Link) -> Iterator[Ban]:
    """The bans that forbid this would-be link, or may."""
    for force in in_force.binding(state, Lasting.CANNOT_ACTIVATE, link.seat):
        stand = Standpoint.of_force(state, force)
        truth = both(_sure(force), responses.describes(force.modifier.activations, link, stand))
        if force.affected is not None or force.modifier.cards is not None:
            truth = both(truth, in_force.covers(state, force, link.card))
        if truth is not False:
            yield force, truth


def on_responding(state: State, link: Link) -> Iterator[Ban]:
    """The bans on answering the newest link with this would-be one."""
    if not state.chain:
        return
    newest = state.chain[-1]
    forces = [
        InForce(
            modifier=oath,
            source=newest.card,
            printed_on=newest.printed_on,
            seat=newest.seat,
            key=(),
            effect=newest.effect,
        )
        for oath in newest.effect.oaths
        if oath.kind is Lasting.CANNOT_RESPOND
    ]
    for force in in_force.applying(state, Lasting.CANNOT_RESPOND):
        stand, shielded = Standpoint.of_force(state, force), force.modifier.cards
        if shielded is None or matching.fits(shielded, newest.card, stand, anywhere=True):
            forces.append(force)
    for force in forces:
        stand = Standpoint.of_force(state, force)
        truth = both(stand.on_side(force.modifier.party, link.seat), _sure(force))
        truth = both(truth, responses.describes(force.modifier.activations, link, stand))
        if force.modifier.paid_kinds_only:
            kinds = traits.unchanged_look(link.card).kinds
            paid = (traits.unchanged_look(card).is_kind(kinds) for card in newest.paid or ())
            truth = both(truth, None if newest.paid is None else any_of(paid))
        if truth is not False:
            yield force, truth


def _forbids(
    deed: Deed, verb: Verb, method: SummonMethod | None, card: Placed | None, stand: Standpoint
) -> Truth:
    if deed.verb is not verb or (deed.methods and not deed.methods & {method, method and method.broadly}):
        return False
    if deed.cards is None:
        return True
    return None if card is None else matching.fits(deed.cards, card, stand, peek=True)


def on_doing(
    state: State, seat: Seat, verb: Verb, card: Placed | None, method: SummonMethod | None = None
) -> list[Ban]:
    """The bans on this duelist doing that with the card, or with some card."""
    found = []
    for force in in_force.binding(state, Lasting.CANNOT, seat):
        stand = Standpoint.of_force(state, force)
        forbidden = any_of(_forbids(deed, verb, method, card, stand) for deed in force.modifier.deeds)
        if card is not None and force.affected is not None:
            forbidden = both(forbidden, in_force.covers(state, force, card))
        if forbidden is not False:
            found.append((force, both(forbidden, _sure(force))))
    return found


def first_sure(found: list[Ban]) -> InForce | None:
    return next((force for force, truth in found if truth), None)
