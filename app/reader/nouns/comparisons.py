"""Qualifiers that measure or compare: "with 1500 or less ATK", "with the same Type as it"."""

from msgspec.structs import replace

from app.effects.history import Quality
from app.effects.selection import Amount, Bound, CardFilter, Mark, Measure, Ref, Relation
from app.effects.terms import Zone
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, details
from app.reader.lexicon.numbers import ORIGINALS, Figures, Stats
from app.reader.lexicon.traits import CounterName, Traits
from app.reader.lexicon.words import IS, ITS, OR, A
from app.reader.nouns.filters import (
    MONSTERS,
    SOME_EARLIER_CARDS,
    all_of,
    both,
    bounded,
    either,
    having,
    joined,
    marked,
    none_of,
    number_test,
)
from app.reader.nouns.inner import EXCEPTION, is_anchored
from app.reader.nouns.noun import GROUP_QUALIFIER, QUALIFIER, likeness
from app.reader.nouns.pronouns import IT, THAT_CARD, Pointing, unbound
from app.reader.nouns.qualifiers import POSSESSION, PREDICATE, STATE

HIGHEST_GRADE = 13
_ITSELF = CardFilter(ref=Ref.AFFECTED)
_DECLARED = CardFilter(ref=Ref.DECLARED)
_NOWHERE = frozenset[Zone]()

# The far side of a comparison. Where it is just a card, the measure is SAME until `measured` fills it.
COMPARED = Phrase[Amount]("compared", passes_rank=True)
_SAME_STAT = Amount(measure=Measure.SAME, of=THAT_CARD)


def measured(compared: Amount, stat: Measure) -> Amount:
    """ "Less ATK than this card" leaves the second "ATK" unsaid."""
    return replace(compared, measure=stat) if compared.measure is Measure.SAME and compared.of else compared


@COMPARED.rule("<amount?>", anchored=True)
@COMPARED.rule("<amount?>", yields=1, anchored=False)
def an_amount(amount: Amount, anchored: bool) -> Amount | None:
    return amount if (amount.of is None or is_anchored(amount.of)) is anchored else None


@COMPARED.rule(
    "[<half=half [of]>] [(that | those) of] <cards:related> [('s | had | has | does) [<as_in:back then>]]"
)
@COMPARED.rule("its [own] | itself", cards=IT, yields=-1)
@COMPARED.rule("theirs", cards=unbound(Pointing.THEY))
def a_card(cards: CardFilter, half: bool = False, as_in: frozenset[Zone] = _NOWHERE) -> Amount:
    return replace(_SAME_STAT, of=cards, divisor=2 if half else 1, as_in=as_in)


FIGURED = Phrase[CardFilter]("figured")


@FIGURED.rule("[exactly] <figures> <stats>")
@POSSESSION.rule(f"[{A}] <stats> [of] <figures>")
@QUALIFIER.rule(f"whose <stats> {IS} <figures>")
def figured(stats: Stats, figures: Figures) -> CardFilter:
    return joined([number_test(stat, figures) for stat in stats.measures], stats.either)


@POSSESSION.rule(f"{A} <stat> from <low:number> to <high:number>")
def within(stat: Measure, low: int, high: int) -> CardFilter:
    return both(bounded(stat, Relation.AT_LEAST, Amount(low)), bounded(stat, Relation.AT_MOST, Amount(high)))


@FIGURED.rule("<number> <stats> <relation:or beyond>")
@FIGURED.rule("<relation> <number> <stats>")
@POSSESSION.rule(f"[{A}] <stats> equal to <number> [points] <relation:or beyond>")
def figured_loosely(stats: Stats, number: int, relation: Relation) -> CardFilter | None:
    return figured(stats, Figures((number,), relation))


PAIR = Phrase[CardFilter]("figured pair")
PAIR.passes("<figured>")


@PAIR.rule("<first:figured> (/ | and) <second:figured>")
def figured_twice(first: CardFilter, second: CardFilter) -> CardFilter:
    return both(first, second)


@POSSESSION.rule("<pairs:figured pair!> ([,] or [with] <pairs:figured pair!>)*")
def figured_either(pairs: tuple[CardFilter, ...]) -> CardFilter:
    return either(pairs)


@POSSESSION.rule(
    f"[{A}] <stats> [that is] <relation> <compared>",
    f"[{A}] <relation:comparative> <stats> [(than | to) <compared>]",
)
@QUALIFIER.rule(f"whose <stats> [{IS}] <relation> <compared>")
def compared_with(stats: Stats, relation: Relation, compared: Amount = _SAME_STAT) -> CardFilter:
    return joined(
        [bounded(stat, relation, measured(compared, stat)) for stat in stats.measures], stats.either
    )


_ITS_OWN = f"{ITS} (own <own:stat> | original (value | atk | def | level | rank))"


@POSSESSION.rule(f"[{A}] <stats> [that is] <relation> {_ITS_OWN}", yields=-1)
@QUALIFIER.rule(f"whose <stats> [{IS}] <relation> {_ITS_OWN}", yields=-1)
@QUALIFIER.rule(f"whose <stats> [{IS}] <relation> {ITS} <other:stat>", yields=-1)
def compared_with_itself(
    stats: Stats, relation: Relation, own: Measure | None = None, other: Measure | None = None
) -> CardFilter | None:
    """ "Whose DEF is higher than its ATK"; with the same stat twice, "its" is another card's."""
    if other and {other, *stats.measures} != {Measure.ATK, Measure.DEF}:
        return None
    own = own or other
    others = [own or ORIGINALS.get(stat, stat) for stat in stats.measures]
    pairs = zip(stats.measures, others, strict=True)
    tests = [bounded(stat, relation, Amount(measure=other, of=_ITSELF)) for stat, other in pairs]
    return joined(tests, stats.either)


WAYS = Phrase[tuple[int, ...]]("ways").words(
    {"higher": (1,), "lower": (-1,), "higher or [1 | 2] lower": (1, -1)}
)
_STEPS = f"<number> ({OR} <number>)*"


@STATE.rule(f"{_STEPS} <stat> <ways> [than <compared>]")
@QUALIFIER.rule(
    f"(but | and) {_STEPS} <stat> <ways> [than <compared>]",
    f"whose <stat> is {_STEPS} <ways> [than <compared>]",
)
@POSSESSION.rule(f"{A} <stat> [that is] {_STEPS} <ways> [than <compared>]")
def steps_away(
    number: tuple[int, ...], stat: Measure, ways: tuple[int, ...], compared: Amount = _SAME_STAT
) -> CardFilter:
    base = measured(compared, stat)
    return either(
        [bounded(stat, Relation.EQUAL, replace(base, plus=way * n)) for way in ways for n in number]
    )


@POSSESSION.rule("a number between <low:name> and <high:name> in (its | their) name")
def numbered(low: str, high: str) -> CardFilter | None:
    if not (low + high).isdecimal() or not low or not high:
        return None
    ends = ((Relation.AT_LEAST, int(low)), (Relation.AT_MOST, int(high)))
    return all_of(bounded(Measure.NUMBER_IN_NAME, relation, Amount(end)) for relation, end in ends)


@POSSESSION.rule("a <stat> difference of <number>")
def so_far_apart(stat: Measure, number: int) -> CardFilter:
    """From the other of the two."""
    return steps_away((number,), stat, (1, -1), replace(_SAME_STAT, of=SOME_EARLIER_CARDS))


@POSSESSION.rule("an odd <stat>", first=1)
@POSSESSION.rule("an even <stat>", first=0)
def odd_or_even(stat: Measure, first: int) -> CardFilter:
    return number_test(stat, Figures(tuple(range(first, HIGHEST_GRADE + 1, 2))))


@POSSESSION.rule(f"{A} <stats>")
def graded(stats: Stats) -> CardFilter:
    return either([bounded(stat, Relation.AT_LEAST, Amount(1)) for stat in stats.measures])


POSSESSION.means(
    r"a level between [\( exclusive \)] the pendulum scales of the [2] cards in your pendulum zones",
    both(bounded(Measure.LEVEL, Relation.AT_LEAST, Amount(1)), having(Quality.BETWEEN_SCALES)),
)
_EXTREMES = {mark.value: marked(mark) for mark in Mark} | {each.value: having(each) for each in Quality}


@POSSESSION.rule("[the] highest <stat>", end="highest")
@POSSESSION.rule("[the] lowest <stat>", end="lowest")
def extreme(end: str, stat: Measure) -> CardFilter | None:
    return _EXTREMES.get(f"{end}_{stat}")


@EXCEPTION.rule("except the monster~ with the highest <stat>", yields=-2)
def but_the_greatest(stat: Measure) -> CardFilter | None:
    greatest = extreme("highest", stat)
    return greatest and none_of(both(replace(MONSTERS, zones=frozenset({Zone.MONSTER})), greatest))


@PREDICATE.rule("require~ <figures> materials")
def needs_materials(figures: Figures) -> CardFilter:
    return number_test(Measure.MATERIALS_NEEDED, figures)


HELD = Phrase[Bound]("held")
HELD.means("[xyz] material~ [attached [to it]]", Bound(Measure.MATERIALS, Relation.AT_LEAST, Amount(1)))


@HELD.rule("<counter> [on (it | them)]")
def counters(counter: CounterName) -> Bound:
    return Bound(Measure.COUNTERS, Relation.AT_LEAST, Amount(1), counter.name)


@POSSESSION.rule(f"[{A} | any | at least <number> | <number> [<relation:or beyond>]] <held>")
@POSSESSION.rule("exactly <number> <held>", relation=Relation.EQUAL)
@POSSESSION.rule("no <held>", number=0, relation=Relation.EQUAL)
@QUALIFIER.rule(f"without [{A} | any] <held>", number=0, relation=Relation.EQUAL)
@PREDICATE.rule(f"(does | do) not have [{A} | any] <held>", number=0, relation=Relation.EQUAL)
def holding(held: Bound, number: int = 1, relation: Relation = Relation.AT_LEAST) -> CardFilter:
    return bounded(held.measure, relation, Amount(number), held.counter)


@GROUP_QUALIFIER.rule(
    "(whose | with [a] | so [that] their | that have [a]) (total | combined) <stat> [is | are | of]"
    " [<relation>] [exactly] <compared> [<relation_after:or beyond>]"
)
def total(
    stat: Measure,
    compared: Amount,
    relation: Relation = Relation.EQUAL,
    relation_after: Relation | None = None,
) -> Details:
    return details(total=Bound(stat, relation_after or relation, measured(compared, stat)))


# The card whose trait another must have, and where it was then.
MODEL = Phrase[tuple[CardFilter, frozenset[Zone]]]("model", passes_rank=True)


@MODEL.rule(
    "[(that | those) of] <cards:related>"
    " ['s [<as_in:back then>] | had [<as_in:back then!>] | has | did | does]"
)
@MODEL.rule("its", cards=IT)
def model(cards: CardFilter, as_in: frozenset[Zone] = _NOWHERE) -> tuple[CardFilter, frozenset[Zone]]:
    return cards, as_in


_THAT_CARD = (THAT_CARD, _NOWHERE)
_SAME = "([both] the same | a same | same)"


@POSSESSION.rule(f"{_SAME} <traits> as <model>", "(that [same] | its same) <traits>", same=True)
@QUALIFIER.rule(f"of ({_SAME} <traits> as <model> | that <traits>)", same=True)
@QUALIFIER.rule(f"whose <traits> {IS} the same as <model>", yields=1, same=True)
@POSSESSION.rule(
    f"[{A}] different <traits> (from | than | to | as) <model>",
    f"{A} <traits> different (from | than) <model>",
    same=False,
)
@PREDICATE.rule(f"share~ {A} <traits> with <model>", same=True)
@PREDICATE.rule("(has | have) the same <traits>", yields=1, same=True)
@QUALIFIER.rule("of a different <traits>", yields=1, same=False)
@POSSESSION.rule("(a | 1) different <traits>", yields=1, same=False)
@QUALIFIER.rule(f"whose <traits> {IS} different (from | than) <model>", yields=1, same=False)
@QUALIFIER.rule("but not with the same <traits> as <model>", same=False)
@PREDICATE.rule("(does | do) not have the same <traits> as <model>", same=False)
def like(traits: Traits, same: bool, model: tuple[CardFilter, frozenset[Zone]] = _THAT_CARD) -> CardFilter:
    cards, as_in = model
    return likeness(traits, cards, same, as_in)


@POSSESSION.rule(
    "<possessor> <traits>",
    "the same <traits> as <possessor> <again:traits>",
    "the same <traits> <possessor:inner> (had [<as_in:back then!>] | does)",
    yields=1,
)
@POSSESSION.rule("the same <traits> that <possessor:inner> had [<as_in:back then!>]", yields=2)
def with_its_trait(
    possessor: CardFilter, traits: Traits, again: Traits | None = None, as_in: frozenset[Zone] = _NOWHERE
) -> CardFilter | None:
    is_same = again is None or again.traits == traits.traits
    return likeness(again or traits, possessor, True, as_in) if is_same and possessor.ref else None


@POSSESSION.rule("[both] (the | that) (declared | chosen | listed) <traits>")
@QUALIFIER.rule("of (the | that) (declared | chosen) <traits>")
def as_declared(traits: Traits) -> CardFilter:
    return likeness(traits, _DECLARED, same=True)


@POSSESSION.rule("the same <stat> as <amount?>", yields=1)
def same_as_number(stat: Measure, amount: Amount) -> CardFilter:
    return bounded(stat, Relation.EQUAL, amount)


@POSSESSION.rule(
    "the same <alike:traits> [,] but [with] a different <unlike:traits> [,] (as | than | from) <model>"
)
def same_but_different(
    alike: Traits, unlike: Traits, model: tuple[CardFilter, frozenset[Zone]]
) -> CardFilter:
    return both(likeness(alike, model[0], True, model[1]), likeness(unlike, model[0], False, model[1]))


@POSSESSION.rule(
    "the same <traits> [,] but (<number> <stat> <ways> | a <relation:comparative> <stat>)"
    " [,] (as | than) <model>"
)
def same_but_graded(
    traits: Traits,
    stat: Measure,
    model: tuple[CardFilter, frozenset[Zone]],
    number: int = 0,
    ways: tuple[int, ...] = (0,),
    relation: Relation = Relation.EQUAL,
) -> CardFilter:
    """ "With the same Type, but 1 Rank lower, as that monster" compares twice with one card."""
    cards, as_in = model
    tests = [bounded(stat, relation, Amount(measure=stat, of=cards, plus=way * number)) for way in ways]
    return both(likeness(traits, cards, True, as_in), either(tests))
