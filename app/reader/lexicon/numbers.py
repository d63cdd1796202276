"""Numbers, a card's own numbers, and the words that compare them."""

from msgspec import Struct

from app.effects.selection import Measure, Relation
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.tokens import Kind
from app.reader.lexicon.words import OR, Connector

LESS = "(less | lower | fewer)"
MORE = "(more | higher | greater)"

NUMBER = Phrase[int]("number").words({"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6})
NUMBER.token(Kind.NUMBER, lambda token: int(token.word.replace(",", "")))

ORDINAL = Phrase[int]("ordinal").words({"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5})
ORDINAL.token(Kind.ORDINAL, lambda token: int(token.word[:-2]))

TIMES = Phrase[int]("times").words({"once": 1, "twice": 2, "thrice": 3})
TIMES.passes("<number> time~")

# Each is a numerator and a divisor.
FACTOR = Phrase[tuple[int, int]]("factor").words({"half": (1, 2), "double | twice": (2, 1), "triple": (3, 1)})

RELATION = Phrase[Relation]("relation").words(
    {
        f"{LESS} than": Relation.LESS,
        f"{LESS} than or equal to | equal [to] or {LESS} than": Relation.AT_MOST,
        "[exactly] equal~ [to | exactly] | the same as": Relation.EQUAL,
        f"{MORE} than or equal to | equal [to] or {MORE} than": Relation.AT_LEAST,
        "equal~ or exceed~ | at least": Relation.AT_LEAST,
        f"{MORE} than | exceed~": Relation.MORE,
        "different (from | than)": Relation.DIFFERENT,
    }
)
# Before the number's name: "with less ATK".
COMPARATIVE = Phrase[Relation]("comparative").words(
    {
        LESS: Relation.LESS,
        f"equal or {LESS} | {LESS} or equal": Relation.AT_MOST,
        f"equal or {MORE} | {MORE} or equal": Relation.AT_LEAST,
        MORE: Relation.MORE,
    }
)
OR_BEYOND = Phrase[Relation]("or beyond").words(
    {f"(or | and) ({LESS} | below)": Relation.AT_MOST, f"(or | and) ({MORE} | above)": Relation.AT_LEAST}
)


class Figures(Struct, frozen=True):
    values: tuple[int, ...]
    relation: Relation = Relation.EQUAL


FIGURES = Phrase[Figures]("figures")


@FIGURES.rule(
    "<number> [points] [<relation:or beyond>]",
    f"<number> (({OR} | and/or | /) <number>)+",
)
def figures(number: tuple[int, ...], relation: Relation = Relation.EQUAL) -> Figures:
    """ "4", "4 or lower", "3 or 4"."""
    return Figures(number, relation)


ORIGINALS = {
    Measure.ATK: Measure.ORIGINAL_ATK,
    Measure.DEF: Measure.ORIGINAL_DEF,
    Measure.LEVEL: Measure.ORIGINAL_LEVEL,
    Measure.RANK: Measure.ORIGINAL_RANK,
}

PLAIN_STAT = Phrase[Measure]("plain stat").words(
    {
        "atk": Measure.ATK,
        "def": Measure.DEF,
        "level~ [stars]": Measure.LEVEL,
        "rank~": Measure.RANK,
        "link rating~": Measure.LINK_RATING,
        "[pendulum] scale~": Measure.SCALE,
    }
)
STAT = Phrase[Measure]("stat")
STAT.passes("[current] <plain stat>")


@STAT.rule("original <plain stat>")
def original_stat(plain_stat: Measure) -> Measure:
    return ORIGINALS.get(plain_stat, plain_stat)


class Stats(Struct, frozen=True):
    measures: tuple[Measure, ...]
    either: bool = False  # "ATK or DEF", as against "ATK and DEF"


STATS = Phrase[Stats]("stats")


@STATS.rule("<stat> ((<connector> | &) <stat>)*")
def stats(stat: tuple[Measure, ...], connector: tuple[Connector, ...]) -> Stats | None:
    """In "original ATK/DEF" both are original. No monster has both a Level and a Rank."""
    if connector and connector[-1] is Connector.COMMA:
        return None
    exclusive = len(stat) > 1 and not {Measure.RANK, Measure.ORIGINAL_RANK, Measure.LINK_RATING}.isdisjoint(
        stat
    )
    if stat[0] in ORIGINALS.values():
        stat = tuple(ORIGINALS.get(each, each) for each in stat)
    return Stats(stat, either=exclusive or Connector.OR in connector or Connector.AND_OR in connector)
