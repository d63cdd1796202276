"""How many cards a noun phrase asks for: "up to 2", "all", "the top 3 cards of your Deck"."""

from msgspec.structs import replace

from app.effects.selection import Amount, Measure, Selection
from app.effects.terms import DeckPlace, Party
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.filters import ANY_CARD

ONE = Selection(ANY_CARD)
ANY_NUMBER = Selection(ANY_CARD, most=None)
EVERY = replace(ANY_NUMBER, every=True)
_THAT_MANY = replace(ANY_NUMBER, size=Amount(measure=Measure.SAME))
_SAME_NUMBER = "(that many | (an equal | the same | that [same]) number of)"

# A selection of any card at all, for a noun to narrow.
COUNT = Phrase[Selection]("count").words(
    {
        "a | an | any [1 | one] [of [the]] | only (a | an)": ONE,
        "all [of] [the] | each [of [the]] | every": EVERY,
        "as many [[copies] of [the]]": replace(EVERY, as_possible=True),
        "(any | a | the following) number of": ANY_NUMBER,
        f"[exactly] {_SAME_NUMBER}": _THAT_MANY,
        f"up to {_SAME_NUMBER} | an equal or lower number of": replace(_THAT_MANY, up_to_size=True),
        "both [of [the]]": Selection(ANY_CARD, 2, 2),
    }
)
_ONLY = "[a total of | exactly | only | just]"
_OF = "[[copy | copies] of [the]]"


COUNT.means(f"up to 1 {_OF}", replace(ONE, as_possible=True), yields=-1)


@COUNT.rule(f"{_ONLY} <number> {_OF}")
def exactly(number: int) -> Selection:
    return Selection(ANY_CARD, number, number)


@COUNT.rule(f"{_ONLY} up to <most:number> {_OF}", least=1)
@COUNT.rule(f"{_ONLY} <most:number> or (fewer | less) {_OF}", least=0)
@COUNT.rule(
    f"{_ONLY} (at least <least:number> | <least:number> or more) {_OF}",
    f"{_ONLY} <least:number> (to | -) <most:number> {_OF}",
)
def between(least: int, most: int | None = None) -> Selection:
    return Selection(ANY_CARD, least, most)


@COUNT.rule(f"{_ONLY} <least:number> or <most:number> {_OF}")
def one_of_two(least: int, most: int) -> Selection | None:
    """ "5 or 7" is no range."""
    return between(least, most) if most == least + 1 else None


def counted_by(selection: Selection, amount: Amount, exactly: bool) -> Selection:
    """A selection whose size is read off the game: "cards equal to the number of ..."."""
    if amount.measure is Measure.FIXED:
        return replace(selection, least=amount.value if exactly else 1, most=amount.value, every=False)
    return replace(selection, least=1, most=None, every=False, size=amount, up_to_size=not exactly)


def from_end(selection: Selection, end: DeckPlace | None) -> Selection:
    if end is None:
        return selection
    return replace(selection, from_top=end is not DeckPlace.BOTTOM, from_bottom=end is not DeckPlace.TOP)


CHOOSER = Phrase[Party]("chooser")
CHOOSER.passes("of <whose> choice", r"\( [of] <whose> choice [[,] if tied] \)")
CHOOSER.passes(r"\( if (it's a tie | tied), <player> [get to] choose \)")
