"""Ways to summon, and battle positions."""

from app.effects.terms import Position, SummonMethod
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.words import OR

METHOD = Phrase[SummonMethod]("method").words({method.value: method for method in SummonMethod})
METHODS = Phrase[frozenset[SummonMethod]]("methods")
SUMMONED = Phrase[frozenset[SummonMethod]]("summoned")
SUMMONED.means("summoned", frozenset())


@METHODS.rule(f"<method> (({OR} | / | [,] and/or) <method>)*")
@SUMMONED.rule(f"<method> ([summoned] ({OR} | /) <method>)* summoned [(/ | or) set]")
def methods(method: tuple[SummonMethod, ...]) -> frozenset[SummonMethod]:
    return frozenset(method)


POSITION = Phrase[Position]("position").words(
    {
        "[face-up] attack position": Position.ATTACK,
        "[face-up] defense position": Position.DEFENSE,
        "face-down defense position": Position.SET,
    }
)
# Which way a monster is turned, whatever its face.
STANCE = Phrase[Position]("stance").words(
    {"attack position": Position.ATTACK, "defense position": Position.DEFENSE}
)
