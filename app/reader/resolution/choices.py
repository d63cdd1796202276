"""What is left to a player or to chance: declarations, coins, dice, zones and listed effects."""

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Join, Modifier
from app.effects.lasting import Lasting
from app.effects.selection import Amount, CardFilter, Measure, Past, Ref, Selection, Trait
from app.effects.span import Span
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.places import Place
from app.reader.lexicon.times import Lasts
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import A
from app.reader.nouns.counts import ONE, counted_by
from app.reader.nouns.descriptions import Core
from app.reader.nouns.filters import ANY_CARD, both, bounded, either, none_of
from app.reader.nouns.placing import in_places
from app.reader.resolution.step import DOING, SINGLE, Step, Steps, bare, changed, forms, one_of, quantity

DECLARED = Phrase[Step]("what is declared")
_ONE = f"({A} | 1 | the)"


@DECLARED.rule(f"{_ONE} <traits>", yields=-1)
@DECLARED.rule(f"{_ONE} <core?> <traits>")
def trait_declared(traits: Traits, core: Core | None = None) -> Step | None:
    step = Step(Verb.DECLARE, declares=frozenset(traits.traits), declared_among=core.cards if core else None)
    if not traits.either:
        return step
    return one_of([(replace(step, declares=frozenset({trait})),) for trait in traits.traits], None)


@DECLARED.rule("<number> [monster card] <traits>", yields=1)
def several_declared(number: int, traits: Traits) -> Step:
    return Step(Verb.DECLARE, declares=frozenset(traits.traits), times=number)


@DECLARED.rule("either <least:number> or <most:number>")
def one_of_two(least: int, most: int) -> Step | None:
    return in_a_range(Step(Verb.DECLARE), least, most) if most == least + 1 else None


@DECLARED.rule("level <figures>")
def one_of_some_levels(figures: Figures) -> Step:
    levels = [bounded(Measure.LEVEL, figures.relation, Amount(each)) for each in figures.values]
    return Step(Verb.DECLARE, declares=frozenset({Trait.LEVEL}), declared_among=either(levels))


DECLARED.means(f"{_ONE} type of monster", Step(Verb.DECLARE, declares=frozenset({Trait.TYPE})))
DECLARED.means(
    "either spell or trap",
    Step(
        Verb.DECLARE,
        declares=frozenset({Trait.KIND}),
        declared_among=CardFilter(kinds=frozenset({CardKind.SPELL, CardKind.TRAP})),
    ),
)


@DECLARED.rule("<step:what is declared> [,] (except | other than) <adjectives>", yields=2)
def but_for(step: Step, adjectives: CardFilter) -> Step | None:
    return among(step, none_of(adjectives))


DECLARED.means(f"{_ONE} [whole] number", Step(Verb.DECLARE))


@DECLARED.rule("<step:what is declared> (from | between) <least:number> (to | and | -) <most:number>")
def in_a_range(step: Step, least: int, most: int) -> Step | None:
    return None if step.amount else replace(step, amount=Amount(least), or_more=True, at_most=Amount(most))


@DECLARED.rule("<step:what is declared> [,] (<cards:exception> | [currently] <places>)", yields=1)
@DECLARED.rule("<step:what is declared> <cards:qualifier>", yields=2)
def among(step: Step, cards: CardFilter = ANY_CARD, places: tuple[Place, ...] = ()) -> Step:
    cards = in_places(places) if places else cards
    return replace(step, declared_among=both(step.declared_among or ANY_CARD, cards))


@DOING.rule(
    f"{forms('declare', 'choose', 'call', 'select')} <step:what is declared> (and <step:what is declared>)*",
    yields=1,
)
def declare(step: tuple[Step, ...], span: Span) -> Steps:
    return (replace(step[0], span=span), *changed(step[1:], join=Join.AND, span=span))


@DOING.rule(f"{forms('toss')} ({A} | <number>) coin~ [<times>]", verb=Verb.TOSS_COIN)
@DOING.rule(f"{forms('roll')} ({A} | <number>) [six-sided] (die | dice) [<times>]", verb=Verb.ROLL_DIE)
def try_luck(verb: Verb, span: Span, number: int = 1, times: int = 1) -> Steps:
    return (Step(verb, amount=Amount(number * times), span=span),)


DOING.rule(rf"{forms('call')} (it [\( heads or tails \)] | heads or tails)", verb=Verb.CALL_COIN)(bare)


@DOING.rule(
    f"{forms('choose', 'select')} [<count>] <zone:one zone> [or <zone:one zone>] [[,] equal to <amount>]",
    yields=1,
)
def choose_zones(
    zone: tuple[CardFilter, ...], span: Span, count: Selection = ONE, amount: Amount | None = None
) -> Steps | None:
    so_many = quantity(counted_by(count, amount, exactly=True) if amount else count)
    step = so_many and detailed(Step(Verb.CHOOSE_ZONES, to_zone=either(zone), span=span), so_many)
    return (step,) if step else None


# The bullets that such words announce are read on their own, with the headings that pick among them.
_THESE = "(these | this | the following | the appropriate | the listed | this card's [following])"
_EFFECTS = "[appropriate | following | additional | listed] (effect~ | result~) [below]"
LISTED = Phrase[Details]("listed effects").words(
    {
        f"[all of | both of | each of] {_THESE} {_EFFECTS} | the (effect~ | result) [below]"
        " | the rest of this card's effect": details(),
        f"({A} | either of {_THESE}) {_EFFECTS}": details(amount=Amount()),
        "both [of them | effects] [,] in sequence | both effects | all these effects": details(),
        f"(1 or both | any) of ({_THESE} {_EFFECTS} | them [,] in sequence)": details(
            amount=Amount(), or_more=True
        ),
    }
)


@LISTED.rule(f"<count> [{_THESE}] {_EFFECTS}", yields=1)
def some_listed(count: Selection) -> Details | None:
    return quantity(count)


LISTED.passes(
    r"<listed effects> [,] (in sequence | in order | simultaneously | \( (in sequence | simultaneously) \))"
)


LISTED.passes("<listed effects> [,] and resolve [them] in sequence")


@LISTED.rule(rf"1 of {_THESE} {_EFFECTS} for each <cards> [when this effect resolves] [\( your choice \)]")
def one_for_each(cards: CardFilter) -> Details:
    return details(amount=Amount(1, Measure.COUNT, cards))


@LISTED.rule("<listed:listed effects> [,] up to <amount>")
def no_more_than(listed: Details, amount: Amount) -> Details:
    return listed + details(amount=Amount(), or_more=True, at_most=amount)


@LISTED.rule("<listed:listed effects> [,] (depending | based) [on] <basis:basis of a list>")
def by_case(listed: Details, basis: Details) -> Details:
    return listed + basis


# What the headings of the bullets are about.
BASIS = Phrase[Details]("basis of a list")
BASIS.means(
    "the (result~ | roll | total) [of the (die | dice | coin) [roll | toss]] | whose turn it is", details()
)
BASIS.means(
    "the type of damage | what was (activated | detached) | how many you control | where you sent it from"
    " | (the | those) type~"
    " | what the (card | monster) was before it was banished [, if it was any of these]",
    details(),
)
_ASPECT = "([current] [battle] position | <traits>)"


@BASIS.rule(
    f"<cards:possessor> {_ASPECT}",
    f"the {_ASPECT} of <cards>",
    "[the number of] <cards> [at that time]",
    f"the {_ASPECT} <cards> (had | has) [on the field]",
    "which player (controls | owns) <cards>",
    "where <cards> (is [at activation] | was [special] summoned from)",
)
def basis(cards: CardFilter, traits: Traits | None = None) -> Details:
    told_by = details(depends_on=frozenset(traits.traits if traits else ()))
    return told_by + (() if cards == ANY_CARD else details(cards=Selection(cards)))


@BASIS.rule("[the] <traits> <places>", yields=1)
def basis_in(traits: Traits, places: tuple[Place, ...]) -> Details:
    return basis(in_places(places), traits)


@BASIS.rule("[1 of] the (<traits> | materials | <core>) <past>", yields=1)
def basis_done(past: Past, traits: Traits | None = None, core: Core | None = None) -> Details:
    return basis(replace(core.cards if core else ANY_CARD, ref=Ref.SPENT, history=(past,)), traits)


@BASIS.rule("<amount>", yields=3)
def counted_basis(amount: Amount) -> Details:
    return basis(amount.of or ANY_CARD)


_APPLY = forms("apply", "activate", "choose", "select", "use", "resolve", "gain")


@DOING.rule(f"{_APPLY} [and (apply | activate)] <listed:listed effects>", yields=-1)
def apply_listed(listed: Details, span: Span) -> Steps | None:
    step = detailed(Step(Verb.LISTED, span=span), listed)
    return (step,) if step else None


@DOING.rule("<doing> [,] <duration>", yields=1)
@SINGLE.rule("<doing:single step> [,] <duration>", "<duration> , <doing:single step>", yields=5)
def listed_for_a_time(doing: Steps, duration: Lasts) -> Steps | None:
    """The modifier only says how long what the bullets start will last."""
    lasts = Modifier(Lasting.OTHER, duration=duration.duration, moment=duration.moment)
    is_a_list = len(doing) == 1 and doing[0].verb is Verb.LISTED and not doing[0].modifiers
    return changed(doing, modifiers=(lasts,)) if is_a_list else None


@DOING.rule("<doing> for you to apply")
def chosen_for_you(doing: Steps) -> Steps | None:
    chosen = changed(doing, chooser=Party.OPPONENT, has_subject=True)
    return chosen if doing[-1].verb is Verb.LISTED else None


@DOING.rule("<doing> [,] (depending | based) [on] <basis:basis of a list>", yields=2)
def timed_by_case(doing: Steps, basis: Details) -> Steps | None:
    is_timed = doing[-1].verb is Verb.LISTED and doing[-1].modifiers
    return changed(doing, **{"cards": Selection(ANY_CARD), **dict(basis)}) if is_timed else None


@SINGLE.rule("<selection> [also] (gain~ | gets) <listed:listed effects>", yields=-1)
@DOING.rule(f"{forms('apply')} <listed:listed effects> to <selection>", yields=-1)
def gain_listed(selection: Selection, listed: Details, span: Span) -> Steps | None:
    steps = apply_listed(listed, span)
    return steps and changed(steps, onto=selection)


@DOING.rule("<doing> with (this | these | the following) effect~")
def with_listed(doing: Steps, span: Span) -> Steps | None:
    if doing[-1].verb not in (Verb.EQUIP, Verb.SPECIAL_SUMMON, Verb.PLACE, Verb.SET):
        return None
    return (*doing, Step(Verb.LISTED, join=Join.AND, span=span))


@DOING.rule(f"{forms('count')} <amount>")
def count_up(amount: Amount, span: Span) -> Steps:
    return (Step(Verb.COUNT, amount=amount, span=span),)
