"""What was asked about a ruling, which decides its headline."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from app.contract.errors import echo, not_among
from app.contract.parse import effect_label
from app.contract.tidy import read_choice
from app.effects.terms import Window
from app.engine.ruling import Ruling
from app.engine.situation import CardId, Situation
from app.wording.cards import Names
from app.wording.headline import (
    Headline,
    answered,
    battle_headline,
    chain_headline,
    headline,
    replay_headline,
)


class About(StrEnum):
    ATTACK = "attack"
    REPLAY = "replay"
    BATTLE = "battle"
    CHAIN = "chain"


class Focus(Struct, frozen=True, omit_defaults=True):
    """With nothing set, the headline is the most telling thing in the ruling. Links store this."""

    card: CardId | None = None
    effect: str | None = None
    window: Window | None = None
    about: About | None = None

    @property
    def query(self) -> dict[str, str | None]:
        return {"card": self.card, "effect": self.effect, "at": self.window, "about": self.about}

    def headline(self, ruling: Ruling, names: Names) -> Headline:
        match self.about:
            case About.ATTACK if ruling.attack:
                return answered(ruling.attack.verdict, ruling.attack.reasons, names)
            case About.REPLAY if ruling.replay:
                return replay_headline(ruling.replay, names)
            case About.BATTLE if ruling.battle:
                return battle_headline(ruling, names)
            case About.CHAIN if ruling.chain:
                return chain_headline(ruling.chain, names)
        return headline(ruling, names, self.card, effect=self.effect, window=self.window)


def read_focus(fields: Mapping[str, str], situation: Situation) -> Focus:
    card, effect, at, about = (fields.get(name) for name in Focus().query)
    ids = [placed.id for placed in situation.cards]
    if card and card not in ids:
        raise not_among("card", f"No card on this board has the id {echo(card)}.", card, ids)
    return Focus(
        card=card or None,
        effect=effect_label(effect[:8]) if effect else None,
        window=read_choice(Window, at, "at") if at and situation.attack else None,
        about=read_choice(About, about, "about") if about else None,
    )
