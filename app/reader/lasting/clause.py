"""What the predicates of a lasting clause share: their subject, and their two tables."""

from dataclasses import dataclass

from app.effects.action import Modifier
from app.effects.selection import CardFilter
from app.effects.terms import Party
from app.reader.lasting.battling import Battle
from app.reader.lasting.table import Table

Modifiers = tuple[Modifier, ...]

PLAYERS = {
    "you": Party.YOU,
    "yourself": Party.YOU,
    "a player": Party.ANY,
    "your opponent": Party.OPPONENT,
    "the opponent": Party.OPPONENT,
    "they": Party.OPPONENT,
    "neither player": Party.ANY,
    "either player": Party.ANY,
    "you and your opponent": Party.ANY,
    "both players": Party.ANY,
    "each player": Party.ANY,
    "players": Party.ANY,
    "the turn player": Party.TURN_PLAYER,
    "its controller": Party.CONTROLLER,
    "the controller": Party.CONTROLLER,
    "the controller of this card": Party.YOU,
    "this card's controller": Party.YOU,
    "the controller of the equipped monster": Party.CONTROLLER,
    "the equipped monster's controller": Party.CONTROLLER,
}
PLAYER = "|".join(sorted(PLAYERS, key=len, reverse=True))


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a clause stands, and the battle that its sentence opened with."""

    battle: Battle | None = None
    standing: "Table[[Setting], Modifiers] | None" = None  # further rules, outside a resolution


# "... cannot be destroyed by battle", said of some cards.
OF_CARDS: Table[[CardFilter], Modifiers] = Table()
# "... cannot Special Summon", said of a player.
OF_PLAYER: Table[[Party], Modifiers] = Table()
# A clause with a shape of its own: "negate all Trap effects on the field".
WHOLE: Table[[Setting], Modifiers] = Table()
