"""Words that stand for cards named earlier. Rules leave them open, and `binding` settles them."""

from enum import Enum, auto

from app.effects.history import Done
from app.effects.selection import CardFilter, Ref
from app.effects.terms import Fact


class Pointing(Enum):
    IT = auto()
    ITS = auto()  # as IT, but that after a cost "its Level" is that of the card paid
    THEY = auto()
    THAT = auto()  # "that monster"
    THOSE = auto()
    THE = auto()  # "the monster"
    DEFINITE = auto()  # "the Equip Spell", which only describes unless one was named so
    UNSAID = auto()  # the other side of "with the same Level"
    YOURS = auto()  # "your monster", which may also be just any
    TARGET = auto()
    NTH = auto()  # "the second monster"
    BOTH = auto()
    ALL = auto()
    REST = auto()  # "the other", "the remaining cards"
    DONE = auto()  # "the destroyed monster"
    SPENT = auto()  # "the monster sent to the GY": as DONE, but the cost comes first
    ACTIVATING = auto()


class Pronoun(Fact, frozen=True):
    pointing: Pointing
    described: CardFilter = CardFilter()  # the words that tell which of the earlier cards is meant
    done: Done | None = None
    nth: int = 0
    several: bool | None = None  # None: "that monster(s)", or words that show no number
    needs: CardFilter = CardFilter()  # what the words around it can be said of


class Unbound(CardFilter, frozen=True):
    """Its other fields are qualifiers, which will hold of whatever it is bound to."""

    pronoun: Pronoun = Pronoun(Pointing.IT)


def unbound(
    pointing: Pointing,
    described: CardFilter | None = None,
    done: Done | None = None,
    nth: int = 0,
    several: bool | None = None,
) -> CardFilter:
    """It has a ref, so that no rule takes it for a description and gives it a place."""
    several = True if pointing is Pointing.THEY else several
    return Unbound(ref=Ref.PREVIOUS, pronoun=Pronoun(pointing, described or CardFilter(), done, nth, several))


IT = unbound(Pointing.IT)
ALL_OF_THEM = unbound(Pointing.THOSE, several=True)
FOR_EACH = unbound(Pointing.THE, several=True)
THAT_CARD = unbound(Pointing.UNSAID)
