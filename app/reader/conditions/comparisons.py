"""Conditions on numbers: LP, counts of cards, counters, and a card's own values."""

from msgspec.structs import replace

from app.effects.condition import Compare, Condition, Exists, Not, Only
from app.effects.selection import THIS_CARD, Amount, Bond, CardFilter, Measure, Ref, Relation, Trait
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.conditions.logic import FACT, all_hold, any_holds
from app.reader.conditions.presence import BE, CONTROLS, DOES_NOT, HAS, HELD, HOLDING, SIDES
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import LESS, MORE, Figures
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import CounterName
from app.reader.lexicon.words import IS, LP
from app.reader.nouns.comparisons import measured
from app.reader.nouns.filters import both, bounded, either, placed, tied
from app.reader.nouns.placing import in_places

_LP = Amount(measure=Measure.LP, party=Party.CONTROLLER)
_OF_PILES = (Measure.COUNT, Measure.DISTINCT_TYPES, Measure.DISTINCT_ATTRIBUTES, Measure.DISTINCT_FRAMES)

# A comparison that lacks its left side. On the right, Measure.SAME is the left's measure.
TEST = Phrase[Compare]("number test")
_SAME = Amount(measure=Measure.SAME)
YARDSTICK = Phrase[Amount]("yardstick")
YARDSTICK.passes("<compared>", yields=1)
YARDSTICK.means("theirs", replace(_SAME, party=Party.OPPONENT))


@YARDSTICK.rule("[<half=half [of]>] <whose>")
def the_other_side(whose: Party, half: bool = False) -> Amount:
    return replace(_SAME, party=whose, divisor=2 if half else 1)


FIGURE = Phrase[Figures]("so many").words(
    {"no": Figures((0,)), "a | an | any": Figures((1,), Relation.AT_LEAST)}
)


@FIGURE.rule("<number> <relation:or beyond>", "<relation> <number>")
@FIGURE.rule("<number> [+]", relation=Relation.AT_LEAST)
@FIGURE.rule("(exactly | only) <number>", relation=Relation.EQUAL)
def figure(number: int, relation: Relation) -> Figures:
    return Figures((number,), relation)


def _against(amount: Amount, figures: Figures) -> Condition:
    return any_holds(*(Compare(amount, figures.relation, Amount(value)) for value in figures.values))


@TEST.rule("<relation> <yardstick>")
def related(relation: Relation, yardstick: Amount) -> Compare:
    return Compare(_SAME, relation, yardstick)


@TEST.rule(
    f"(at least <number> | <number> or more) [{LP} | points] (<more={MORE}> | {LESS}) than <yardstick>",
    f"(<more={MORE}> | {LESS}) than <yardstick> by (at least <number> | <number> or more)",
)
def by_a_margin(number: int, yardstick: Amount, more: bool = False) -> Compare:
    return Compare(
        _SAME, Relation.AT_LEAST if more else Relation.AT_MOST, yardstick, number if more else -number
    )


def _on_side(amount: Amount, side: Party) -> Amount:
    if amount.of is None:
        return replace(amount, party=side)
    return replace(amount, of=replace(amount.of, party=side))


def compared(left: Amount, test: Compare) -> Condition | None:
    right = test.right
    if right.measure is Measure.SAME and right.of is None:
        if left.measure is not Measure.LP and left.measure not in _OF_PILES:
            return None
        right = replace(_on_side(left, right.party), divisor=right.divisor)
    right = measured(right, left.measure)
    if test.margin < 0:
        return Compare(right, Relation.AT_LEAST, left, -test.margin)
    return replace(test, left=left, right=right)


def _for_each_player(left: Amount, figures: Figures) -> Condition:
    if left.measure is not Measure.LP or left.party not in (Party.ANY, Party.BOTH):
        return _against(left, figures)
    sides = (_against(replace(left, party=side), figures) for side in SIDES)
    return any_holds(*sides) if left.party is Party.ANY else all_hold(*sides)


@FACT.rule(f"<left:amount> {BE} [now] <test:number test>", "<left:amount> <relation> <right:yardstick>")
def compares(
    left: Amount, test: Compare | None = None, relation: Relation = Relation.EQUAL, right: Amount = _SAME
) -> Condition | None:
    return None if left.measure is Measure.FIXED else compared(left, test or Compare(left, relation, right))


@FACT.rule(f"<left:amount> ({BE} | become~) [now | exactly] <figures>", yields=-1)
def is_figure(left: Amount, figures: Figures) -> Condition | None:
    if left.measure is Measure.DIFFERENCE and not left.between:
        left = Amount(measure=Measure.LP_DIFFERENCE)
    return None if left.measure is Measure.FIXED else _for_each_player(left, figures)


@FACT.rule(f"<whose> {LP} {IS} <relation:comparative>")
@FACT.rule(
    f"both players (have the same {LP} | 's {LP} are (equal | the same))",
    whose=Party.YOU,
    relation=Relation.EQUAL,
)
def against_the_other_player(whose: Party, relation: Relation) -> Condition | None:
    if whose not in SIDES:
        return None
    return Compare(replace(_LP, party=whose), relation, replace(_LP, party=SIDES[whose is Party.YOU]))


@FACT.rule(f"the <stat> of (each | every) <cards> {IS} <test:number test>", yields=-2)
def each_compares(stat: Measure, cards: CardFilter, test: Compare) -> Condition | None:
    fits = bounded(stat, test.relation, measured(test.right, stat))
    return None if test.margin else Only(placed(cards, ON_FIELD), fits)


@HOLDING.rule(f"{HAS} <figures:so many> {LP}", f"{HAS} <number> {LP} <relation:or beyond>")
def has_lp(figures: Figures | None = None, number: int = 0, relation: Relation = Relation.EQUAL) -> Condition:
    return _against(_LP, figures or Figures((number,), relation))


# How one player's count stands to the other's.
LEAD = Phrase[Compare]("lead in number").words(
    {
        "more": Compare(_SAME, Relation.MORE, _SAME),
        "fewer | less": Compare(_SAME, Relation.LESS, _SAME),
        "the same number of": Compare(_SAME, Relation.EQUAL, _SAME),
        "at least as many": Compare(_SAME, Relation.AT_LEAST, _SAME),
        "as many or fewer": Compare(_SAME, Relation.AT_MOST, _SAME),
    }
)


@LEAD.rule("(at least <number> | <number> or [more]) more")
def leads_by(number: int) -> Compare:
    return Compare(_SAME, Relation.AT_LEAST, _SAME, number)


_THAN = "(than | as) (<rival:player> [do | does | control~ | have | has] | <rival:whose>)"


@HOLDING.rule(
    f"[<denied={DOES_NOT}>] ({CONTROLS} | {HAS}) <lead:lead in number> ([total] <cards> | {LP}) {_THAN}"
)
def has_more(
    lead: Compare, rival: Party, cards: CardFilter | None = None, denied: bool = False
) -> Condition | None:
    if rival not in SIDES:
        return None
    own = Amount(measure=Measure.COUNT, of=placed(cards, ON_FIELD)) if cards else _LP
    found = replace(lead, left=_on_side(own, Party.CONTROLLER), right=_on_side(own, rival))
    return Not(found) if denied else found


@FACT.rule(
    "(you and your opponent | both players) (control | have) <lead:lead in number> <cards>",
)
@FACT.rule("you control as many or fewer <cards>", lead=Compare(_SAME, Relation.AT_MOST, _SAME))
def as_many(lead: Compare, cards: CardFilter) -> Condition | None:
    if lead.margin:
        return None
    pile = Amount(measure=Measure.COUNT, of=placed(cards, ON_FIELD))
    return replace(lead, left=_on_side(pile, Party.YOU), right=_on_side(pile, Party.OPPONENT))


@FACT.rule(f"there {IS} <lead:lead in number> <cards> than <rival:whose>")
def more_there(lead: Compare, cards: CardFilter, rival: Party) -> Condition:
    pile = Amount(measure=Measure.COUNT, of=cards)
    return replace(lead, left=pile, right=_on_side(pile, rival))


@FACT.rule("<whose> hand is <figures>")
def hand_size(whose: Party, figures: Figures) -> Condition:
    hand = CardFilter(party=whose, zones=frozenset({Zone.HAND}))
    return _against(Amount(measure=Measure.COUNT, of=hand), figures)


@FACT.rule("<more:cards> outnumber <fewer:cards>")
def outnumber(more: CardFilter, fewer: CardFilter) -> Condition:
    return Compare(
        Amount(measure=Measure.COUNT, of=more), Relation.MORE, Amount(measure=Measure.COUNT, of=fewer)
    )


@HOLDING.rule(f"{CONTROLS} more <cards> than <amount>", yields=1)
def more_than_amount(cards: CardFilter, amount: Amount) -> Condition:
    return Compare(
        Amount(measure=Measure.COUNT, of=placed(both(cards, HELD), ON_FIELD)), Relation.MORE, amount
    )


@HOLDING.rule(f"({HAS} | {CONTROLS}) <figures:so many> <countable>", yields=1)
@FACT.rule(f"there {IS} <figures:so many> <countable>", yields=1)
def so_many_of(figures: Figures, countable: Amount) -> Condition | None:
    """Counters, or different Types; a count of cards has rules of its own."""
    is_of_cards = countable.measure in (Measure.COUNT, Measure.UNSEEN, Measure.DISTINCT_NAMES)
    return None if is_of_cards or countable.of is None else _against(countable, figures)


@FACT.rule(f"<figures:so many> <counter> {IS} on <holder>")
@FACT.rule("[<holder>] has <figures:so many> of these <counter>")
def counters_on(figures: Figures, counter: CounterName, holder: CardFilter = THIS_CARD) -> Condition:
    return _against(Amount(measure=Measure.COUNTERS, of=holder, counter=counter.name), figures)


@HOLDING.rule(f"{CONTROLS} <cards> with <figures:so many> different <trait>", yields=1)
def variety(cards: CardFilter, figures: Figures, trait: Trait) -> Condition | None:
    measure = {Trait.TYPE: Measure.DISTINCT_TYPES, Trait.ATTRIBUTE: Measure.DISTINCT_ATTRIBUTES}.get(trait)
    pile = placed(both(cards, HELD), ON_FIELD)
    return _against(Amount(measure=measure, of=pile), figures) if measure else None


@HOLDING.rule(f"{HAS} an (<odd=odd> | even) pendulum scale <location>")
def scale_parity(location: Place, odd: bool = False) -> Condition:
    scales = [bounded(Measure.SCALE, Relation.EQUAL, Amount(scale)) for scale in range(int(odd), 14, 2)]
    return Exists(both(in_places((location,)), either(scales)))


@FACT.rule("<least:number> or more cards are in the same column", yields=-2)
def in_one_column(least: int) -> Condition:
    return Exists(tied(Bond.IN_COLUMN_OF, CardFilter(ref=Ref.AFFECTED)), least)


def chain_length(figures: Figures, already: int = 0) -> Condition:
    """To be Chain Link 3, there must be 2 links already."""
    values = tuple(value - already for value in figures.values)
    return _against(Amount(measure=Measure.CHAIN_LENGTH), Figures(values, figures.relation))
