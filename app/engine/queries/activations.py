"""Whether an activation is of the kind that a text describes, going by its card, player and targets."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.effect import Part
from app.effects.response import Deed, Response
from app.effects.selection import CardFilter, Selection
from app.effects.terms import Party, Zone
from app.engine.duel.looks import unchanged_look
from app.engine.duel.records import Link
from app.engine.duel.truth import Truth, all_of, any_of
from app.engine.queries import matching, pools
from app.engine.queries.standpoint import Standpoint

_MONSTERS = frozenset({CardKind.MONSTER})


def target_selections(link: Link) -> tuple[Selection, ...]:
    options = link.effect.options
    return (*link.effect.targets, *(each for option in options for each in option.targets))


def is_of_kind(response: Response, link: Link, stand: Standpoint) -> Truth:
    return all_of(_tests(response, link, stand))


def _targets(link: Link, wanted: Selection, stand: Standpoint) -> Truth:
    if link.targets is None:
        is_unread = any(clause.part is Part.TARGET for clause in link.effect.unread)
        return None if is_unread or target_selections(link) else False
    if wanted.most == 1 and len(link.targets) != 1:
        return False
    anywhere = wanted.cards.ref is not None
    placed = wanted.cards if anywhere else replace(wanted.cards, zones=pools.zones_of(wanted.cards))
    fitting = [matching.fits(placed, card, stand) for card in link.targets]
    if fitting.count(True) >= wanted.least:
        return True
    return None if len(fitting) - fitting.count(False) >= wanted.least else False


def _is_kind(link: Link, kinds: frozenset[CardKind]) -> Truth:
    """A Trap Monster's effect is a monster effect, and a Pendulum Card is activated as a Spell."""
    look = unchanged_look(link.card)
    is_monster = link.card.known is not None and CardKind.MONSTER in look.kinds
    if is_monster and link.card_activation:
        return CardKind.SPELL in kinds
    return CardKind.MONSTER in kinds if is_monster else look.is_kind(kinds)


def _is_paid_by(link: Link, deed: Deed, stand: Standpoint) -> Truth:
    """Which cards pay is known only once they have."""
    costs = [*link.effect.costs, *(cost for option in link.effect.options for cost in option.costs)]
    if not any(each.verb is deed.verb for cost in costs for each in (cost, *cost.alternatives)):
        return None if any(clause.part is Part.COST for clause in link.effect.unread) else False
    if not any(cost.verb is deed.verb and not cost.optional for cost in link.effect.costs):
        return None
    if deed.cards in (None, CardFilter()):
        return True
    paid = (matching.fits(deed.cards, card, stand, anywhere=True, peek=True) for card in link.paid or ())
    return any_of(paid) or None


def _tests(response: Response, link: Link, stand: Standpoint) -> Iterator[Truth]:
    yield stand.on_side(response.party, link.seat)
    if response.card_only and not link.card_activation:
        yield CardKind.MONSTER in response.kinds and _is_kind(link, _MONSTERS)
    if response.effect_only:
        yield not link.card_activation
    if response.kinds:
        yield _is_kind(link, response.kinds)
    if response.card is not None and response.card.face_up is False and not response.card.zones:
        yield link.origin is not Zone.HAND  # a card in the hand is not Set
    if response.card is not None:
        yield matching.fits(response.card, link.card, stand, peek=True)
    if response.answers_yours:
        chain = stand.state.chain
        yield 1 < link.number <= len(chain) + 1 and stand.on_side(Party.YOU, chain[link.number - 2].seat)
    if response.targets is not None:
        yield _targets(link, response.targets, stand)
    if response.paid_by:
        yield any_of(_is_paid_by(link, deed, stand) for deed in response.paid_by)
    if response.unseen:
        yield None
