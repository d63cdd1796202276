"""The continuous effects of one state, as far as they have been worked out.

`continuous.order` fills a sheet in, one layer after another. Each layer reads only what is on it so far,
so no question can come back to itself.
"""

from msgspec import Struct

from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.engine.duel.looks import Look, unchanged_look
from app.engine.duel.numbers import Number
from app.engine.duel.records import Covering, InForce
from app.engine.duel.tally import Adjustment, Sums
from app.engine.duel.truth import Truth, any_of
from app.engine.situation import CardId, Placed

Identity = tuple[CardId, int]  # a card's id and its life


class Sheet(Struct, eq=False):
    standing: dict[Lasting, list[InForce]]  # every modifier in its place, negated or not
    live: dict[Lasting, list[InForce]] = {}  # of the kinds asked about so far, those that apply
    negators: dict[Identity, Covering] = {}
    looks: dict[Identity, Look] = {}
    adjustments: dict[Identity, list[Adjustment]] = {}
    stats: dict[tuple[CardId, int, Measure], Number] = {}

    def negating(self, card: Placed) -> Covering:
        return self.negators.get((card.id, card.life), [])

    def is_negated(self, card: Placed) -> Truth:
        return any_of(truth for _, truth in self.negating(card)) if self.negators else False

    def look(self, card: Placed) -> Look:
        return (self.looks and self.looks.get((card.id, card.life))) or unchanged_look(card)

    def changes_to(self, card: Placed) -> list[Adjustment]:
        return self.adjustments.get((card.id, card.life), [])

    def sums(self, card: Placed) -> Sums:
        is_monster = card.known is not None and card.known.card.is_monster
        silenced = is_monster and self.is_negated(card) is True
        return Sums(card, self.changes_to(card), silenced, bool(self.live.get(Lasting.REVERSE_GAINS)))

    def stat(self, card: Placed, stat: Measure) -> Number:
        """Its current ATK or DEF."""
        if card.known is None:  # the stand-ins that are only tried share one id
            return self.sums(card).current(stat)
        key = (card.id, card.life, stat)
        if key not in self.stats:
            self.stats[key] = self.sums(card).current(stat)
        return self.stats[key]
