"""What was asked about a ruling, which decides its headline."""

from collections.abc import Mapping

from msgspec import Struct

from app.contract.errors import echo, not_among
from app.contract.parse import effect_label
from app.contract.tidy import read_choice
from app.effects.terms import Window
from app.engine.ruling import Ruling
from app.engine.situation import CardId, Situation
from app.wording.cards import Names
from app.wording.headline import Headline, headline


class Focus(Struct, frozen=True, omit_defaults=True):
    """With nothing set, the headline is the most telling thing in the ruling. Links store this."""

    card: CardId | None = None
    effect: str | None = None
    window: Window | None = None
    targets: tuple[CardId, ...] = ()  # of that card, once it is chained
    strips: bool = False  # each card's seven windows are shown with the answer

    @property
    def query(self) -> dict[str, str | None]:
        return {"card": self.card, "effect": self.effect, "at": self.window, "strips": "1" * self.strips}

    def headline(self, ruling: Ruling, names: Names) -> Headline:
        return headline(ruling, names, self.card, effect=self.effect, window=self.window)


def read_focus(fields: Mapping[str, str], situation: Situation) -> Focus:
    card, effect, at, strips = (fields.get(name) for name in Focus().query)
    ids = [placed.id for placed in situation.cards]
    if card and card not in ids:
        raise not_among("card", f"No card on this board has the id {echo(card)}.", card, ids)
    return Focus(
        card=card or None,
        effect=effect_label(effect[:8]) if effect else None,
        window=read_choice(Window, at, "at") if at and situation.attack else None,
        strips=bool(strips and situation.attack),
    )
