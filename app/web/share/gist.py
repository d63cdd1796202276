"""A ruling's conclusions without its reasons, for telling whether two answers are the same."""

from collections.abc import Collection

from app.engine.ruling import CardVerdict, Ruling
from app.engine.situation import CardId


def gist(ruling: Ruling, ignoring: Collection[CardId] = ()) -> object:
    def verdicts(cards: list[CardVerdict]) -> object:
        return {card.id: _of_card(card) for card in cards if card.id not in ignoring}

    choices = [
        part and (part.verdict, sorted(part.targets), part.direct) for part in (ruling.attack, ruling.replay)
    ]
    battle = ruling.battle and (ruling.battle.certain, sorted(ruling.battle.destroyed), ruling.battle.damage)
    tag = ruling.tag and {
        card.id: (
            [(one.effect, one.you, one.opponent) for one in card.effects],
            card.expires and card.expires.turn,
        )
        for card in ruling.tag.cards
        if card.id not in ignoring
    }
    return (
        verdicts(ruling.now.cards),
        (ruling.now.window, ruling.now.response_order, ruling.now.triggers),
        [(window.status, verdicts(window.cards)) for window in ruling.windows],
        [(link.card, link.outcome) for link in ruling.chain],
        [[objection.event for objection in part] for part in (ruling.illegal, ruling.doubtful)],
        (choices, battle, tag, ruling.winner),
    )


def _of_card(card: CardVerdict) -> object:
    effects = [(one.effect, one.verdict, one.if_chained and one.if_chained.outcome) for one in card.effects]
    return card.verdict, card.summon, effects
