"""Verbs that deal in a number: damage, Life Points and draws."""

from msgspec.structs import replace

from app.effects.action import Join
from app.effects.selection import Amount, CardFilter, Measure, Past, Selection
from app.effects.span import Span
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import detailed
from app.reader.lexicon.words import LP
from app.reader.nouns.amounts import times
from app.reader.nouns.counts import ANY_NUMBER, counted_by
from app.reader.resolution.step import DOING, SINGLE, Step, Steps, bare, forms, is_fixed, quantity

_DAMAGE = "([points of] [direct | effect] damage)"
_MORE = "[an additional | another | an extra]"
_EQUAL_TO = "[,] [exactly] equal [to]"

DAMAGE = Phrase[Amount]("sum of damage")
LIFE = Phrase[Amount]("sum of lp")
for _phrase, _unit in ((DAMAGE, _DAMAGE), (LIFE, f"([points of] {LP})")):
    _phrase.passes(f"{_MORE} <amount> [of] {_unit} [each]", yields=1)
    _phrase.passes(f"[an amount of] {_unit} {_EQUAL_TO} <amount>")


@DAMAGE.rule("<amount>", yields=2, measures=(Measure.BATTLE_DAMAGE, Measure.EFFECT_DAMAGE))
@LIFE.rule("<amount>", yields=2, measures=(Measure.LP,))
def with_its_own_unit(amount: Amount, measures: tuple[Measure, ...]) -> Amount | None:
    """ "Half your LP", "double the damage you took"."""
    return amount if amount.measure in measures else None


@DAMAGE.rule(f"<number> {_DAMAGE} (x | times) <amount>")
@LIFE.rule(f"<number> {LP} (x | times) <amount>")
def multiplied(number: int, amount: Amount) -> Amount:
    return times(amount, number)


VICTIM = Phrase[Party]("victim")
VICTIM.passes("to <player>", f"to <whose> {LP}")
_INFLICT = forms("inflict")


@DOING.rule(
    f"{_INFLICT} (<amount:sum of damage> [,] <victim> | <victim> [,] <amount:sum of damage>)",
    f"{_INFLICT} [an amount of] {_DAMAGE} <victim> {_EQUAL_TO} <amount>",
)
def inflict(amount: Amount, victim: Party, span: Span) -> Steps:
    return (Step(Verb.DAMAGE, party=victim, amount=amount, has_subject=True, span=span),)


@DOING.rule(f"{forms('take')} <amount:sum of damage>", verb=Verb.DAMAGE)
@DOING.rule(f"{forms('gain')} <amount:sum of lp>", verb=Verb.GAIN_LP)
@DOING.rule(f"{forms('lose')} <amount:sum of lp>", verb=Verb.LOSE_LP)
@DOING.rule(f"{forms('pay')} <amount:sum of lp>", verb=Verb.PAY_LP)
def change_life(verb: Verb, amount: Amount, span: Span) -> Steps:
    return (Step(verb, amount=amount, span=span),)


_PAY = forms("pay")


@DOING.rule(
    rf"{_PAY} ([any (number | amount) of] {LP} in | any | a) multiple~ of <number> [{LP}]"
    r" [\( max [.] <most:number> \)]",
    f"{_PAY} up to <most:number> {LP} [,] in multiples of <number>",
)
def pay_multiples(number: int, span: Span, most: int = 0) -> Steps:
    step = Step(Verb.PAY_LP, amount=Amount(number), or_more=True, in_multiples=True, span=span)
    return (replace(step, at_most=Amount(most) if most else None),)


def _excess(first: Amount, second: Amount) -> Amount:
    return Amount(measure=Measure.EXCESS, between=(first, second))


@DOING.rule(
    f"{_PAY} {LP} (so [that] | until) you [only] have [only] <number> [{LP}] [left]",
    f"{_PAY} all but <number> [of your] {LP}",
)
def pay_down_to(number: int, span: Span) -> Steps | None:
    return change_life(Verb.PAY_LP, _excess(Amount(measure=Measure.LP), Amount(number)), span)


_LIFE_OF = f"(<whose> {LP} | the {LP} of <whose:player>)"


@DOING.rule(f"{forms('increase')} {_LIFE_OF} by <amount>", verb=Verb.GAIN_LP)
@DOING.rule(f"{forms('decrease', 'reduce')} {_LIFE_OF} by <amount>", verb=Verb.LOSE_LP)
@DOING.rule(f"{forms('make')} {_LIFE_OF} [become] [equal to] <amount>", verb=Verb.SET_LP)
@SINGLE.rule(f"{_LIFE_OF} become~ [equal to | the same as] <amount>", verb=Verb.SET_LP)
def change_life_of(verb: Verb, whose: Party, amount: Amount, span: Span) -> Steps:
    return (Step(verb, party=whose, amount=amount, has_subject=True, span=span),)


@DOING.rule(f"{forms('halve')} {_LIFE_OF}")
@SINGLE.rule(f"{_LIFE_OF} (is | are) halved")
def halve_life(whose: Party, span: Span) -> Steps | None:
    return change_life_of(Verb.LOSE_LP, whose, Amount(measure=Measure.LP, party=whose, divisor=2), span)


_DRAW = forms("draw")
_CARDS = "card~ [from (your | their) deck] [each]"


@DOING.rule(
    f"{_DRAW} <count:count of things> {_CARDS}",
    f"{_DRAW} [<count>] {_CARDS} [,] (<exactly=equal to> | up to | <exactly=as>) <amount>",
)
@DOING.rule(f"{_DRAW} <count:count of things>", yields=1)
def draw(
    span: Span, count: Selection = ANY_NUMBER, amount: Amount | None = None, exactly: bool = False
) -> Steps | None:
    so_many = quantity(counted_by(count, amount, exactly) if amount else count)
    step = so_many and detailed(Step(Verb.DRAW, span=span), so_many)
    return (step,) if step else None


@DOING.rule(
    f"{_DRAW} (the | that) same number of {_CARDS} [[as | that] [<player> | were] <past>]"
    r" [(<more=+ | plus> | -) <number>]",
    yields=-1,
)
def draw_as_many(
    span: Span, past: Past | None = None, player: Party = Party.ANY, more: bool = False, number: int = 0
) -> Steps:
    """What "you discarded" only tells which step is meant, and it is the one before."""
    spent = CardFilter(history=(replace(past, by=player),)) if past else None
    amount = Amount(measure=Measure.SAME, of=spent, plus=number if more else -number)
    return (Step(Verb.DRAW, amount=amount, span=span),)


@DOING.rule(
    f"{_DRAW} [cards] (until | so [that]) (<player> (has | have) | <player:whose> hand has) <number> [cards]"
    " [in (your | their) hand~]"
)
def draw_up_to(player: Party, number: int, span: Span) -> Steps:
    hand = Amount(measure=Measure.COUNT, of=CardFilter(party=player, zones=frozenset({Zone.HAND})))
    return (Step(Verb.DRAW, amount=_excess(Amount(number), hand), span=span),)


_NORMAL_DRAW = "(a | your) normal draw [this turn | (during | in) (your | the) draw phase]"
DOING.rule(f"{forms('give')} up {_NORMAL_DRAW}", verb=Verb.GIVE_UP_DRAW)(bare)
_INSTEAD_OF_DRAWING = f"instead of (drawing | conducting {_NORMAL_DRAW})"
# The draw that is given up is the cost, and is read with the timing.
SINGLE.passes(f"<single step> [,] {_INSTEAD_OF_DRAWING}", f"{_INSTEAD_OF_DRAWING} , <single step>")


@DOING.rule("<steps:doing> [,] <for each>", yields=1)
@SINGLE.rule("<for each> , <steps:single step>", yields=1)
def so_much_each(steps: Steps, for_each: Amount, span: Span) -> Steps | None:
    """ "Draw 1 card for each ...", "destroy 1 card for each ..."."""
    step = replace(steps[0], span=span)
    if len(steps) > 1 or step.or_more:
        return None
    if step.amount and is_fixed(step.amount):
        if step.amount.counter and for_each.counter not in (None, step.amount.counter):
            return None
        amount = replace(times(for_each, step.amount.value), counter=step.amount.counter or for_each.counter)
        return (replace(step, amount=amount),)
    cards = step.cards
    if step.amount or step.modifiers or cards is None or cards.most is None or cards.cards.ref:
        return None
    is_exact = cards.least == cards.most and not cards.as_possible
    return (replace(step, cards=counted_by(cards, times(for_each, cards.most), is_exact)),)


@DOING.rule("<steps:doing> [,] (x | times) <amount>", yields=2)
def times_as_much(steps: Steps, amount: Amount, span: Span) -> Steps | None:
    return so_much_each(steps, amount, span) if steps[0].verb is Verb.DAMAGE else None


@DOING.rule("<steps:doing> [,] and <number> [points] [of damage | damage] <for each>")
def and_so_much_more(steps: Steps, number: int, for_each: Amount, span: Span) -> Steps | None:
    """One sum, counted in two parts."""
    first = replace(steps[0], span=span)
    second = replace(first, amount=times(for_each, number), join=Join.ALSO)
    return (first, second) if len(steps) == 1 and first.verb is Verb.DAMAGE else None


@DOING.rule(r"<steps:doing> \( max [.] <number> \)", yields=2)
def capped(steps: Steps, number: int) -> Steps | None:
    step = steps[-1]
    if step.amount is None or is_fixed(step.amount) or step.amount.most or step.at_most:
        return None
    if step.verb is Verb.ADD_COUNTER:
        return (*steps[:-1], replace(step, at_most=Amount(number)))
    return (*steps[:-1], replace(step, amount=replace(step.amount, most=number)))


@DOING.rule("<steps:doing> and <amount:sum of damage> <victim>", yields=1)
def and_to_the_other(steps: Steps, amount: Amount, victim: Party, span: Span) -> Steps | None:
    second = replace(steps[-1], party=victim, amount=amount, join=Join.AND, span=span)
    return (*steps, second) if steps[-1].verb is Verb.DAMAGE else None


@DOING.rule("<steps:doing> [,] and <for each>")
def and_for_each(steps: Steps, for_each: Amount, span: Span) -> Steps | None:
    amount = steps[0].amount
    return and_so_much_more(steps, amount.value, for_each, span) if amount and amount.of else None
