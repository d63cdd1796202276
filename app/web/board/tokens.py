"""Tokens are listed as they are made, so that they can be drawn, attacked and used."""

from msgspec.structs import replace

from app.effects.happening import Happening
from app.effects.terms import Zone
from app.engine.ruling import Change
from app.engine.situation import Placed, Situation
from app.web.board.duel import Duel
from app.web.board.setup import new_card, with_card


def is_waiting(card: Placed) -> bool:
    return card.token and card.zone is Zone.NONE


def with_tokens_listed(duel: Duel) -> Duel:
    """The engine makes Tokens out of listed ones where it can. Any that it leaves unused are dropped."""
    situation = duel.situation
    for change in filter(_comes_from_nowhere, duel.present.ruling.changes):
        for _each in range(change.amount or 1):
            token = new_card(situation, None, change.seat or duel.turn_player, Zone.NONE, token=True)
            situation = with_card(situation, token)
    if situation is duel.situation:
        return duel
    made = {change.card for change in Duel.judged(situation).ruling.changes}
    return Duel.judged(_with_only(situation, made | duel.placed.keys()))


def _comes_from_nowhere(change: Change) -> bool:
    return change.what is Happening.SUMMONED and change.card is None and change.origin in (Zone.NONE, None)


def _with_only(situation: Situation, kept: set[str | None]) -> Situation:
    return replace(situation, cards=tuple(card for card in situation.cards if card.id in kept))
