"""Changes to ATK, DEF, Level, Rank and Pendulum Scale."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.lasting import Duration, Lasting
from app.effects.selection import Amount, CardFilter, Mark, Measure, Selection, Trait
from app.reader.continuous.clauses import put_on
from app.reader.continuous.statement import (
    EACH,
    FRAME,
    OF_CARDS,
    STATEMENT,
    SUBJECT,
    TAIL,
    Stated,
    Statements,
    Tail,
    flat,
    framed,
    said_of,
    with_fields,
    with_marks,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import ORIGINALS, Stats
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import IS, ITS, A
from app.reader.nouns.amounts import times
from app.reader.nouns.comparisons import measured
from app.reader.nouns.filters import MONSTERS
from app.reader.nouns.noun import likeness
from app.reader.nouns.pronouns import IT, Pointing, unbound

_CURRENT = {original: stat for stat, original in ORIGINALS.items()}
_BATTLE_STATS = (Measure.ATK, Measure.DEF)
_PAIRS = {
    Measure.ATK_AND_DEF: _BATTLE_STATS,
    Measure.ORIGINAL_ATK_AND_DEF: (Measure.ORIGINAL_ATK, Measure.ORIGINAL_DEF),
}
HIGHEST_LEVEL = r"[\( (max [.] 12 | min [.] (0 | 1)) \)]"  # the rules' own bounds


def _current(stats: Stats) -> tuple[Measure, ...]:
    return tuple(_CURRENT.get(stat, stat) for stat in stats.measures)


def change(kind: Lasting, stats: Stats, amount: Amount) -> Statements:
    """One modifier, or one for each stat if each goes by its own: "that monster's ATK/DEF"."""
    measures = _current(stats)
    if kind is Lasting.BECOME and measures != stats.measures:
        kind = Lasting.BECOME_ORIGINAL
    if len(measures) == 2 and amount.measure in _PAIRS:
        amounts = [replace(amount, measure=measure) for measure in _PAIRS[amount.measure]]
    elif amount.measure is Measure.SAME and amount.of:
        amounts = [measured(amount, stat) for stat in stats.measures]
    else:
        return (Stated(kind, SUBJECT, stats=frozenset(measures), amount=amount),)
    pairs = zip(measures, amounts, strict=True)
    return tuple(Stated(kind, SUBJECT, stats=frozenset({stat}), amount=own) for stat, own in pairs)


def _signed(gains: Statements, sign: int) -> Statements:
    return tuple(replace(it, amount=it.amount and _times(it.amount, sign)) for it in gains)


def _times(amount: Amount, sign: int) -> Amount:
    return replace(times(amount, sign), plus=amount.plus * sign)


GAINED = Phrase[Statements]("gained", passes_rank=True)
GAINS = Phrase[int]("gains").words({"gain~ | gaining": 1, "lose~": -1})
MOVES = Phrase[int]("moves").words({"increase~ | raise~": 1, "decrease~ | reduce~ | lower~": -1})
MOVED = Phrase[int]("moved").words({"increased": 1, "decreased | reduced | lowered": -1})


@GAINED.rule(
    "[an additional | another | a further | <exact=exactly>] <number> [more | additional] <stats>"
    " [points] [each]"
    f" {HIGHEST_LEVEL}"
)
def so_much(number: int, stats: Stats, exact: bool = False) -> Statements:
    return with_fields(change(Lasting.GAIN, stats, Amount(number)), exact=exact)


@GAINED.rule("[an amount of] <stats> [,] [<frame> [,]] [each] equal to <amount:figure> [[,] respectively]")
@GAINED.rule(
    "(that (much | many) | (the same | that [same] | an equal) (amount | number) of) <stats>",
    amount=Amount(measure=Measure.SAME),
)
def equal_to(stats: Stats, amount: Amount, frame: Tail | None = None) -> Statements | None:
    return framed(change(Lasting.GAIN, stats, amount), frame)


@GAINED.rule("<amount>", yields=1)
def that_stat(amount: Amount) -> Statements | None:
    """ "Gains half that monster's ATK"."""
    measure = Measure.ATK if amount.measure in (Measure.JUST_LOST, Measure.JUST_GAINED) else amount.measure
    stats = Stats(_current(Stats(_PAIRS.get(measure, (measure,)))))
    return change(Lasting.GAIN, stats, amount) if stats.measures[0] in _BATTLE_STATS else None


@STATEMENT.rule("add <amount> to <affected>")
def added_to(amount: Amount, affected: Selection) -> Statements | None:
    """ "Add that lost ATK to the other monster"."""
    gain = that_stat(amount)
    return gain and put_on(gain, affected)


@OF_CARDS.rule("gain~ (the <traits> of <related> | <related:possessor> <traits>)")
def gains_traits(traits: Traits, related: CardFilter) -> Statements | None:
    is_additional = {Trait.ATTRIBUTE, Trait.TYPE}.issuperset(traits.traits)
    return (
        (Stated(Lasting.ADD_TRAITS, SUBJECT, traits=likeness(traits, related, same=True)),)
        if is_additional
        else None
    )


@GAINED.rule("<parts:gained> (/ | and) <parts:gained>", yields=2)
def several(parts: tuple[Statements, ...]) -> Statements:
    return flat(parts)


@OF_CARDS.rule("[each | also] <sign:gains> <gained>")
def gains(sign: int, gained: Statements) -> Statements:
    return _signed(gained, sign)


@OF_CARDS.rule(f"lose~ half [of] {ITS} [current] <stats>", yields=-2)
def loses_half(stats: Stats) -> Statements:
    return scaled(stats, (1, 2))


def _per(modifier: Stated, per: Amount, most: int | None) -> Stated | None:
    amount = modifier.amount
    if amount is None or amount.measure is not Measure.FIXED:
        return None
    if modifier.kind is Lasting.ATTACKS_PER_TURN:
        return replace(modifier, amount=replace(times(per, amount.value - 1), plus=1))
    if modifier.kind is not Lasting.GAIN:
        return None
    return replace(modifier, amount=replace(times(per, amount.value), most=most))


_MOST = r"[\( max [.] <most:number> [atk] \)]"


@FRAME.rule(f"<per:for each> {_MOST}")
@TAIL.rule("(x | times | multiplied by) <per:amount>")
def for_each(per: Amount, most: int | None = None) -> Tail:
    return Tail(_per, (per, most))


@OF_CARDS.rule("<sign:gains> <first:gained> , and <second:gained> [<per:for each>]")
def gains_twice(
    sign: int, first: Statements, second: Statements, per: Amount | None = None
) -> Statements | None:
    """The comma keeps "for each" from the first."""
    later = for_each(per).on(second) if per else second
    return later and _signed(first + later, sign)


class Owned(Struct, frozen=True):
    owner: Selection
    stats: Stats


OWNER = Phrase[Selection]("stat owner").words(
    {"its [own]": Selection(IT), "their [own]": Selection(unbound(Pointing.THEY))}
)
OWNER.passes("<affected> 's [own]")
OWNER.means("each monster's", Selection(unbound(Pointing.THEY)), yields=-1)
OWNED = Phrase[Owned]("owned stat")


@OWNED.rule("<owner:stat owner> <stats> ['s]", "[both] [the] <stats> ['s] of <owner:affected>")
@OWNED.rule("[the] <stats>", owner=Selection(IT))
def owned(owner: Selection, stats: Stats) -> Owned:
    return Owned(owner, stats)


VALUE = Phrase[Amount]("new value", passes_rank=True)
VALUE.passes(f"[equal to | the same as] <figure> [each] [[,] respectively] {HIGHEST_LEVEL}")
FIGURE = Phrase[Amount]("figure")
FIGURE.passes("<amount>")
FIGURE.passes("level <amount>", yields=2)
FIGURE.passes("<compared>", yields=1)  # "that monster's", with the stat left unsaid
_BECOMES = f"([each | both] ({IS} | become~ | will (be | become)) [each | both | always])"
FACTORED = Phrase[tuple[int, int]]("factored").words({"halved": (1, 2), "doubled": (2, 1), "tripled": (3, 1)})
SCALES = Phrase[tuple[int, int]]("scales").words({"halve": (1, 2), "double": (2, 1), "triple": (3, 1)})


def scaled(stats: Stats, factor: tuple[int, int]) -> Statements:
    amount = Amount(factor[0], divisor=factor[1])
    if _current(stats) == stats.measures:
        return change(Lasting.SCALE, stats, amount)
    return change(Lasting.BECOME, stats, replace(amount, measure=Measure.SAME, of=EACH))


@STATEMENT.rule(
    f"<owned:owned stat> [<frame>] {_BECOMES} <factor:factored>", "<factor:scales> <owned:owned stat>"
)
def is_scaled(owned: Owned, factor: tuple[int, int], frame: Tail | None = None) -> Statements | None:
    return framed(put_on(scaled(owned.stats, factor), owned.owner), frame)


@STATEMENT.rule(
    f"<owned:owned stat> [<frame>] ({_BECOMES} [(changed | reduced) to | treated as] | equal~)"
    " <value:new value>",
    "(change | reduce) <owned:owned stat> [<frame>] [,] to [be] <value:new value>",
    "(make | have) <owned:owned stat> [become | equal] <value:new value>",
    "treat <owned:owned stat> [as] <value:new value>",
    yields=1,
)
def becomes(owned: Owned, value: Amount, frame: Tail | None = None) -> Statements | None:
    return framed(put_on(_becoming(owned.stats, value), owned.owner), frame)


def _becoming(stats: Stats, value: Amount) -> Statements:
    """To become "double its current ATK" is to be doubled."""
    is_own = value.of in (unbound(Pointing.ITS), unbound(Pointing.THEY), IT) and not value.plus
    is_current = _PAIRS.get(value.measure, (value.measure,)) == stats.measures == _current(stats)
    if is_own and is_current and (value.value, value.divisor) in ((1, 2), (2, 1), (3, 1)):
        return scaled(stats, (value.value, value.divisor))
    return change(Lasting.BECOME, stats, value)


@STATEMENT.rule(f"<owned:owned stat> ({_BECOMES} | return~ to) {ITS} original value~")
def reverts(owned: Owned) -> Statements:
    originals = (Stats((stat,)) for stat in owned.stats.measures)
    said = flat(
        change(Lasting.BECOME, it, Amount(1, ORIGINALS.get(it.measures[0], it.measures[0]), EACH))
        for it in originals
    )
    return put_on(said, owned.owner)


@OF_CARDS.rule(f"(has | have) {ITS} <stats> become <value:new value>")
@OF_CARDS.rule("become~ the same <stats> as <value:compared>")
def has_it_become(stats: Stats, value: Amount) -> Statements:
    return _becoming(stats, value)


@OF_CARDS.rule(f"({IS} [treated as] | become~) [{A}] <stat> <number> [monster~]", yields=-1)
@STATEMENT.rule(f"(make | treat) <affected> [as] [{A}] <stat> <number> [monster~]", yields=-1)
def is_level(stat: Measure, number: int, affected: Selection | None = None) -> Statements:
    said = change(Lasting.BECOME, Stats((stat,)), Amount(number))
    return put_on(said, affected) if affected else said


@OF_CARDS.rule("become~ <amount>", yields=1)
def becomes_that_level(amount: Amount) -> Statements | None:
    stat = (
        Measure.LEVEL if amount.measure is Measure.DECLARED else _CURRENT.get(amount.measure, amount.measure)
    )
    is_grade = stat in (Measure.LEVEL, Measure.RANK, Measure.SCALE)
    return change(Lasting.BECOME, Stats((stat,)), amount) if is_grade else None


_BY = f"[<frame>] by <amount:figure> [each] {HIGHEST_LEVEL}"


@STATEMENT.rule(
    f"<sign:moves> {HIGHEST_LEVEL} <owned:owned stat> {_BY}",
    f"<owned:owned stat> ({_BECOMES} <sign:moved> | <sign:moves>) {_BY}",
)
def moves(sign: int, owned: Owned, amount: Amount, frame: Tail | None = None) -> Statements | None:
    return framed(put_on(moves_own(sign, owned.stats, amount), owned.owner), frame)


@STATEMENT.rule("<sign:moves> <owned:owned stat> by <amount> [,] and [its | the] <stats> by <further:amount>")
def moves_two(sign: int, owned: Owned, amount: Amount, stats: Stats, further: Amount) -> Statements:
    return put_on(moves_own(sign, owned.stats, amount) + moves_own(sign, stats, further), owned.owner)


@OF_CARDS.rule(
    f"<sign:moves> {ITS} [own] <stats> by <amount>", f"(has | have) {ITS} <stats> <sign:moved> by <amount>"
)
def moves_own(sign: int, stats: Stats, amount: Amount) -> Statements:
    return _signed(change(Lasting.GAIN, stats, amount), sign)


@STATEMENT.rule("(switch | swap) <owned:owned stat>", f"<owned:owned stat> {_BECOMES} (switched | swapped)")
def swapped(owned: Owned) -> Statements | None:
    stats = frozenset(owned.stats.measures)
    if len(stats) == 2:
        return put_on((Stated(Lasting.SWAP_STATS, SUBJECT, stats=stats),), owned.owner)
    return put_on((Stated(Lasting.EXCHANGE_STATS, SUBJECT, stats=stats),), owned.owner)


STATEMENT.means("all effects that add or subtract atk or def are reversed", (Stated(Lasting.REVERSE_GAINS),))


@STATEMENT.rule("damage calculation for this battle uses each monster's <stats>")
def calculated_with(stats: Stats) -> Statements:
    said = flat(
        change(Lasting.BECOME, Stats(_current(Stats((it,)))), Amount(1, it, EACH)) for it in stats.measures
    )
    return with_fields(said_of(said, with_marks(MONSTERS, Mark.BATTLING)), duration=Duration.CALCULATION)
