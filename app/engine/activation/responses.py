"""Whether an activation is the kind that a response, or a ban, describes."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.effect import Part
from app.effects.response import Response
from app.effects.selection import Selection
from app.effects.terms import Party
from app.engine.activation import destruction, includes
from app.engine.board import matching, traits
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import Link
from app.engine.board.truth import Truth, all_of

_MONSTERS = frozenset({CardKind.MONSTER})


def _targets(link: Link, wanted: Selection, stand: Standpoint) -> Truth:
    if link.targets is None:
        may_target = includes.target_selections(link) or any(
            u.part is Part.TARGET for u in link.effect.unread
        )
        return None if may_target else False
    if wanted.most == 1 and len(link.targets) != 1:
        return False
    anywhere = wanted.cards.ref is not None
    placed = wanted.cards if anywhere else replace(wanted.cards, zones=matching.zones_of(wanted.cards))
    fitting = [matching.fits(placed, card, stand) for card in link.targets]
    if fitting.count(True) >= wanted.least:
        return True
    return None if len(fitting) - fitting.count(False) >= wanted.least else False


def _basics(response: Response, link: Link, stand: Standpoint) -> Iterator[Truth]:
    yield stand.on_side(response.party, link.seat)
    if response.card_only and not link.card_activation:
        yield CardKind.MONSTER in response.kinds and traits.unchanged_look(link.card).is_kind(_MONSTERS)
    if response.effect_only:
        yield not link.card_activation
    if response.kinds:
        yield traits.unchanged_look(link.card).is_kind(response.kinds)
    if response.card is not None:
        yield matching.fits(response.card, link.card, stand, peek=True)
    if response.answers_yours:
        chain = stand.state.chain
        yield 1 < link.number <= len(chain) + 1 and stand.on_side(Party.YOU, chain[link.number - 2].seat)
    if response.targets is not None:
        yield _targets(link, response.targets, stand)
    if response.unseen:
        yield None


def tests(response: Response, link: Link, stand: Standpoint) -> Iterator[tuple[str, Truth]]:
    """Each part of the description, under the rule that decides it."""
    yield "chain.direct-response", all_of(_basics(response, link, stand))
    if response.includes:
        yield "chain.includes", includes.includes(stand.state, link, response.includes)
    if response.would_destroy is not None:
        yield "chain.would-destroy", destruction.would_destroy(link, response.would_destroy, stand)


def describes(response: Response | None, link: Link, stand: Standpoint) -> Truth:
    return True if response is None else all_of(truth for _, truth in tests(response, link, stand))
