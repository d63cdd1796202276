"""The players. "They" and "their" are the opponent, unless a rule knows of another subject."""

from app.effects.terms import Party
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.words import ITS

OPPONENT = "((your | the | an | that) opponent)"
OPPONENTS = "([your | the | an | that | their] opponent's)"
_WHICH = "[destroyed | returned | equipped | targeted | attacking | ritual | spell]"
_THAT_CARD = f"(it | (that | the) {_WHICH} (card~ | monster~ | target))"
_THAT_CARDS = f"({ITS} | the | (that | the) {_WHICH} (card | monster | target)'s)"
_WHO = "the player~ (who | that)"

PLAYER = Phrase[Party]("player").words(
    {
        "you | yourself": Party.YOU,
        "this card's [current] controller | the controller of this [equip] card": Party.YOU,
        f"{OPPONENT} | they | them | he/she": Party.OPPONENT,
        "each player | both players": Party.BOTH,
        "(either | any | a) player": Party.ANY,
        "the (turn | attacking) player": Party.TURN_PLAYER,
        f"that player | {_THAT_CARDS} [new | current] controller~": Party.CONTROLLER,
        f"the [current] controller of {_THAT_CARD} | the player": Party.CONTROLLER,
        f"the (summoning | activating) player | {_WHO} ((controlled | activated) {_THAT_CARD}"
        " | conducted the summon)": Party.CONTROLLER,
        f"{_THAT_CARDS} [original] owner~ | the owner of ({_THAT_CARD} | this card)": Party.OWNER,
    }
)

WHOSE = Phrase[Party]("whose").words(
    {
        "your [own]": Party.YOU,
        f"({OPPONENTS} | their | his/her | his or her) [own]": Party.OPPONENT,
        "each player's [own] | both players'": Party.BOTH,
        "(either | any | a) player's | (your | you) (or | and/or) your opponent's": Party.ANY,
        "the turn player's": Party.TURN_PLAYER,
        f"({ITS} | the | that) controller's | (that | the) [activating] player's": Party.CONTROLLER,
        f"({ITS} | the | it's) [original | respective] owner~ 's": Party.OWNER,
    }
)
