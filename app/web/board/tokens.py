"""Tokens are listed as their effect is activated, so that once made they can be drawn and attacked."""

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.effect import Effect
from app.effects.selection import CardFilter, Measure
from app.effects.terms import Zone
from app.engine.duel.looks import makes_token
from app.engine.situation import Placed, Seat, Situation, Traits
from app.web.board.setup import new_card, with_card, without_card


def is_waiting(card: Placed) -> bool:
    return card.token and card.zone is Zone.NONE


def with_tokens_for(situation: Situation, effect: Effect, seat: Seat) -> Situation:
    for action in effect.actions:
        if action.cards and makes_token(action):
            for _each in range(action.cards.least):
                token = new_card(situation, None, seat, Zone.NONE, token=True)
                situation = with_card(situation, _described(token, action.cards.cards))
    return situation


def _described(token: Placed, printed: CardFilter) -> Placed:
    fixed = {it.measure: it.amount.value for it in printed.bounds if it.amount.measure is Measure.FIXED}
    traits = Traits(
        kind=CardKind.MONSTER,
        attribute=min(printed.attributes, default=None),
        type=min(printed.types, default=None),
        level=fixed.get(Measure.LEVEL),
    )
    return replace(token, traits=traits, atk=fixed.get(Measure.ATK), defense=fixed.get(Measure.DEF))


def without_last_tokens(situation: Situation, effect: Effect) -> Situation:
    """The reverse of `with_tokens_for`, for an activation that is taken back."""
    count = sum(action.cards.least for action in effect.actions if action.cards and makes_token(action))
    for token in [card for card in reversed(situation.cards) if is_waiting(card)][:count]:
        situation = without_card(situation, token.id)
    return situation
