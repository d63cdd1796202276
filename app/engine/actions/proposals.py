"""The changes that can be proposed. A batch of them happens at one time."""

from msgspec import Struct

from app.effects.action import Body
from app.effects.happening import Happening
from app.effects.selection import CardFilter
from app.effects.terms import Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.situation import CardId, Placed, Seat

DESTINATIONS = {
    Verb.DESTROY: Zone.GRAVEYARD,
    Verb.SEND: Zone.GRAVEYARD,
    Verb.DISCARD: Zone.GRAVEYARD,
    Verb.TRIBUTE: Zone.GRAVEYARD,
    Verb.BANISH: Zone.BANISHED,
    Verb.ADD_TO_HAND: Zone.HAND,
    Verb.RETURN_TO_DECK: Zone.DECK,
    Verb.ATTACH: Zone.NONE,
}
LP_VERBS = {
    Verb.DAMAGE: (-1, Happening.EFFECT_DAMAGE),
    Verb.LOSE_LP: (-1, None),
    Verb.PAY_LP: (-1, Happening.LP_PAID),
    Verb.GAIN_LP: (1, Happening.LP_GAINED),
}


class Moving(Struct, frozen=True):
    """To another place; from one Monster Zone to another, a change of control."""

    card: Placed
    to: Zone
    verb: Verb | None = None
    seat: Seat | None = None
    position: Position | None = None
    host: CardId | None = None  # that it is equipped or attached to
    column: int | None = None
    buried: bool = False  # to the bottom of the Deck
    placed_as: CardFilter | None = None
    rival: Placed | None = None  # that destroyed it by battle


class Summoning(Struct, frozen=True):
    card: Placed
    method: SummonMethod
    seat: Seat | None = None
    position: Position | None = None
    body: Body | None = None
    column: int | None = None
    extra_zone: bool = False
    uses_nothing: bool = False  # an effect brings it without materials, whatever it is treated as
    attempt: bool = False  # it can still be negated
    summoner: Seat | None = None  # where an effect has another player do it


class Turning(Struct, frozen=True):
    card: Placed
    position: Position
    quietly: bool = False  # no effect is activated on it


class Recounting(Struct, frozen=True):
    """A change in its materials, or in its counters of one name. None: by an unknown number."""

    card: Placed
    verb: Verb
    change: int | None
    counter: str | None = None


class LifeChange(Struct, frozen=True):
    seat: Seat
    change: int
    happening: Happening | None = None


OnCard = Moving | Summoning | Turning | Recounting
Proposal = OnCard | LifeChange
