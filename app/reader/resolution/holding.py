"""What is put on a card or taken off it: Equip Cards, materials and counters."""

from msgspec.structs import replace

from app.effects.action import Join, Modifier
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Selection, Trait
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import detailed
from app.reader.lexicon.numbers import Stats
from app.reader.lexicon.traits import CounterName
from app.reader.lexicon.words import A
from app.reader.nouns.counts import ANY_NUMBER, ONE, counted_by
from app.reader.nouns.filters import ANY_CARD
from app.reader.resolution.manner import Said, act
from app.reader.resolution.step import DOING, Step, Steps, changed, each, forms, one_of, quantity

_EQUIP = forms("equip")


@act(_EQUIP, "onto as_equip")
def equip(said: Said) -> Step | None:
    return Step(Verb.EQUIP) if said.onto else None


@DOING.rule(
    f"{_EQUIP} <onto:selection?> with <selections> [as [{A}] equip (card~ | spell~ [card~])]", yields=1
)
def equip_with(onto: Selection, selections: tuple[Selection, ...], span: Span) -> Steps:
    return each(Step(Verb.EQUIP, onto=onto, span=span), selections)


@DOING.rule(
    "<doing> (that (gives | each give | makes) | whose effect makes)"
    " (it | (this | that) (card | monster)) [gain]"
    " <number> <stats>"
)
def equip_that_gives(doing: Steps, number: int, stats: Stats, span: Span) -> Steps | None:
    onto = doing[-1].onto
    if onto is None or doing[-1].verb is not Verb.EQUIP:
        return None
    gain = Modifier(
        Lasting.GAIN, onto.cards, stats=frozenset(stats.measures), amount=Amount(number), span=span
    )
    return changed(doing, modifiers=(gain,))


@DOING.rule(r"<doing> \( max [.] <number> \) [as an equip spell]", yields=1)
def equip_at_most(doing: Steps, number: int) -> Steps | None:
    return changed(doing, at_most=Amount(number)) if doing[-1].verb is Verb.EQUIP else None


@DOING.rule("<doing> [,] as if it were equipped by <possessor> effect")
def as_if_by(doing: Steps, possessor: CardFilter) -> Steps | None:
    return changed(doing, counts_as_by=possessor) if doing[-1].verb is Verb.EQUIP else None


@act(forms("attach"), "onto as_material")
def attach(said: Said) -> Step | None:
    return Step(Verb.ATTACH) if said.onto else None


# The cards that counters or materials are taken from; all of them, if it is a whole field.
STORE = Phrase[Selection]("store")
STORE.passes("<group>", yields=1)


@STORE.rule("[anywhere on] <place:holder>", yields=2)
def anywhere(place: CardFilter) -> Selection:
    return Selection(place, most=None)


HOW_MANY = Phrase[Selection]("count of things")
HOW_MANY.passes("<count> [more | additional | new]")


_MATERIALS = "[xyz] material~"
_FROM = "[(from | attached to) <store?>]"
_LIMITS = r"[as possible] [\( min [.] <least:number> \)]"


@DOING.rule(
    f"{forms('detach')} <count:count of things> {_MATERIALS} {_FROM} {_LIMITS}",
    f"{forms('detach')} <count:count of things> <owner:possessor> {_MATERIALS} {_LIMITS}",
)
@DOING.rule(f"{forms('detach')} <count:count of things> <adjectives> {_MATERIALS} {_FROM}", yields=1)
@DOING.rule(
    f"{forms('detach')} <count:count of things> {_MATERIALS} <adjectives:qualifier> {_FROM}", yields=2
)
@DOING.rule(
    f"{forms('detach')} <count:count of things> {_MATERIALS} you control", owner=CardFilter(party=Party.YOU)
)
def detach(
    count: Selection,
    span: Span,
    store: Selection | None = None,
    owner: CardFilter = THIS_CARD,
    adjectives: CardFilter | None = None,
    least: int = 0,
) -> Steps | None:
    store = replace(store, every=False) if store else Selection(owner, most=1 if owner.ref else None)
    so_many = quantity(replace(count, least=least or count.least), Amount(1, Measure.MATERIALS, store.cards))
    materials = replace(count, cards=adjectives) if adjectives else None
    step = so_many and detailed(Step(Verb.DETACH, store, materials=materials, span=span), so_many)
    return (step,) if step else None


@DOING.rule(f"{forms('detach')} [<count>] {_MATERIALS} {_FROM} [,] (<exactly=equal to> | up to) <amount>")
def detach_so_many(
    amount: Amount,
    span: Span,
    count: Selection = ANY_NUMBER,
    store: Selection | None = None,
    exactly: bool = False,
) -> Steps | None:
    return detach(counted_by(count, amount, exactly), span, store)


@DOING.rule(f"{forms('detach')} <count> different types of {_MATERIALS} {_FROM}")
def detach_unlike(count: Selection, span: Span, store: Selection | None = None) -> Steps | None:
    steps = detach(count, span, store)
    return steps and changed(steps, materials=replace(count, unlike=frozenset({Trait.KIND})))


@DOING.rule(f"{forms('attach')} <count> {_MATERIALS} from <store> to <onto:selection>", yields=-1)
def hand_over(count: Selection, store: Selection, onto: Selection, span: Span) -> Steps | None:
    steps = detach(count, span, store)
    return steps and changed(steps, onto=onto)


def _counters(step: Step, count: Selection, counter: CounterName, everything: Amount | None) -> Step | None:
    so_many = quantity(count, everything)
    counted = so_many and detailed(step, so_many)
    if not counted or counted.amount is None:
        return None
    if counted.amount.counter not in (None, counter.name):
        return None  # one field cannot name both
    return replace(counted, amount=replace(counted.amount, counter=counter.name))


_PLACE = forms("place", "put", "add")
_CAP = r"[\( max [.] <most:number> \)]"
_SIZE = "(<exactly=equal to> | up to) <amount>"


@DOING.rule(
    f"{_PLACE} [<count:count of things>] [of these] <counter> {_CAP} [each] on <holders:act objects?> {_CAP}"
    f" [[,] {_SIZE}]",
    f"{_PLACE} [<count:count of things>] <counter> {_SIZE} [,] on <holders:act objects> {_CAP}",
)
def add_counters(
    counter: CounterName,
    holders: tuple[Selection, ...],
    most: tuple[int, ...],
    span: Span,
    count: Selection = ONE,
    amount: Amount | None = None,
    exactly: bool = False,
) -> Steps | None:
    count = counted_by(count, amount, exactly) if amount else count
    step = _counters(Step(Verb.ADD_COUNTER, span=span), count, counter, None)
    if step is None or len(most) + step.or_more > 1:
        return None
    capped = replace(step, at_most=Amount(most[0])) if most else step
    return each(capped, holders)


@DOING.rule(
    f"{_PLACE} the same number of <counter> on <holders:act objects?> that <had:reference> had [as a monster]"
)
def carry_counters_over(
    counter: CounterName, holders: tuple[Selection, ...], had: Selection, span: Span
) -> Steps | None:
    held = Amount(1, Measure.COUNTERS, had.cards, counter=counter.name, as_in=ON_FIELD)
    return add_counters(counter, holders, (), span, amount=held, exactly=True)


@DOING.rule(f"{forms('remove')} <number> (, <number>)* [,] or <number> <counter> from <store>", yields=1)
def remove_some_counters(
    number: tuple[int, ...], counter: CounterName, store: Selection, span: Span
) -> Steps:
    ways = (remove_counters(counter, span, Selection(ANY_CARD, it, it), store) for it in number)
    return (one_of(list(filter(None, ways)), span),)


@DOING.rule(f"{_PLACE} all <counter> on this card on <holders:act objects>")
def move_counters(counter: CounterName, holders: tuple[Selection, ...], span: Span) -> Steps | None:
    held = Amount(1, Measure.COUNTERS, THIS_CARD, counter=counter.name)
    added = add_counters(counter, holders, (), span, amount=held, exactly=True)
    return added and (
        *added,
        Step(Verb.REMOVE_COUNTER, Selection(THIS_CARD), amount=held, join=Join.AND, span=span),
    )


@DOING.rule(
    f"{forms('distribute')} [a number of] [new] <counter> equal to <amount> [,] (among | on) <cards>",
    exactly=True,
)
@DOING.rule(
    f"{forms('place')} that many <counter> among <cards>", amount=Amount(measure=Measure.SAME), exactly=True
)
@DOING.rule(f"{forms('distribute')} [a number of] <counter> (among | on) <cards> , {_SIZE}")
def distribute(
    counter: CounterName, amount: Amount, cards: CardFilter, span: Span, exactly: bool = False
) -> Steps | None:
    """Over a free number of cards, the amount is what they get in all."""
    among = replace(ANY_NUMBER, cards=cards)
    return add_counters(counter, (among,), (), span, amount=amount, exactly=exactly)


@DOING.rule(
    f"{forms('remove')} [<count:count of things>] [these] <counter> [(from | on) <store?>] {_LIMITS}",
    f"{forms('remove')} <count:count of things> <owner:possessor> <counter>",
)
def remove_counters(
    counter: CounterName,
    span: Span,
    count: Selection = ONE,
    store: Selection | None = None,
    owner: CardFilter = THIS_CARD,
    least: int = 0,
) -> Steps | None:
    store = replace(store, every=False) if store else Selection(owner)
    everything = Amount(1, Measure.COUNTERS, store.cards)
    count = replace(count, least=least or count.least)
    step = _counters(Step(Verb.REMOVE_COUNTER, store, span=span), count, counter, everything)
    return (step,) if step else None
