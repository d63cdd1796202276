"""One press of a button, which sends `do=VERB` or `do=VERB:ARGUMENT` with its form's fields."""

from dataclasses import dataclass

from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.engine.situation import CardId, Event, Placed, Situation
from app.web.board.duel import Duel
from app.web.board.fields import FieldError, Fields, one_among
from app.web.board.plays import then
from app.wording.language import _


@dataclass(frozen=True)
class Tap:
    duel: Duel
    form: Fields
    catalog: CardSource

    @property
    def verb(self) -> str:
        return self.form.text("do").partition(":")[0]

    @property
    def argument(self) -> str:
        return self.form.text("do").partition(":")[2]

    @property
    def card(self) -> Placed:
        """The card whose sheet is open, as it stands now."""
        return self.duel.now[self.form.one("card", self.duel.now)]

    @property
    def named_card(self) -> CardId | None:
        return one_among("do", self.argument, self.duel.now) if self.argument else None

    def known(self, key: str) -> KnownCard:
        if known := self.catalog.find(key):
            return known
        raise FieldError("do", _("Pick one of the choices shown."))

    def then(self, *played: Event) -> Situation:
        return then(self.duel.situation, *played)
