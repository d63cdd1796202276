"""What an "if" inside a resolution may ask beyond the board: how an earlier step turned out."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.condition import AllOf, AnyOf, Compare, Condition, Exists, Not, Unseen
from app.effects.happening import Cause
from app.effects.history import Done
from app.effects.selection import Amount, CardFilter, Likeness, Measure, Past, Ref, Relation, Selection, Trait
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, SummonMethod
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import IS, WAS, A
from app.reader.nouns.counts import ANY_NUMBER
from app.reader.nouns.descriptions import Core
from app.reader.nouns.filters import both, bounded, none_of, placed
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT, Pointing, unbound
from app.reader.shared_phrases import CONDITION

OUTCOME = Phrase[Condition]("step outcome")
_BE = f"({IS} | {WAS})"
_RESULT = "((the | that) [die | coin] (result~ | roll | total | toss | coin | die) [of the (die | toss)])"
_CALLER = "(you | they | your opponent | he/she)"

SIDE = Phrase[Measure]("coin side").words({"heads": Measure.HEADS, "tails": Measure.TAILS})


def _came_up(measure: Measure, relation: Relation, number: int, span: Span) -> Condition:
    return Compare(Amount(measure=measure), relation, Amount(number), span=span)


@OUTCOME.rule(f"[({_RESULT} | it) {_BE}] <side:coin side>")
@OUTCOME.rule(f"(at least <number> | <number> or more) [of the] results {_BE} <side:coin side>")
@OUTCOME.rule(f"all <number> [results] {_BE} <side:coin side>")
@OUTCOME.rule(f"both [results] {_BE} <side:coin side>", number=2)
@OUTCOME.rule(f"{_RESULT} {_BE} <number> <side:coin side>", relation=Relation.EQUAL)
@OUTCOME.rule(
    f"{_CALLER} (call~ | called | guess | guesses | guessed) [it] (right | correctly)",
    side=Measure.RIGHT_CALLS,
)
@OUTCOME.rule(
    f"{_CALLER} (call~ | called | guess | guesses | guessed) [it] (wrong | incorrectly)",
    side=Measure.RIGHT_CALLS,
    relation=Relation.LESS,
)
def coins(side: Measure, span: Span, number: int = 1, relation: Relation = Relation.AT_LEAST) -> Condition:
    return _came_up(side, relation, number, span)


_ROLLED = f"({_RESULT} {_BE} | you (roll | rolled)) [{A}]"


@OUTCOME.rule(f"{_ROLLED} <figures>")
def die(figures: Figures, span: Span) -> Condition:
    faces = tuple(_came_up(Measure.DIE_RESULT, figures.relation, face, span) for face in figures.values)
    return faces[0] if len(faces) == 1 else AnyOf(faces, span=span)


@OUTCOME.rule(f"{_ROLLED} <least:number> (- | to) <most:number>")
@OUTCOME.rule(f"{_ROLLED} odd [number]", least=1, most=5, step=2)
@OUTCOME.rule(f"{_ROLLED} even [number]", least=2, most=6, step=2)
def die_between(least: int, most: int, span: Span, step: int = 1) -> Condition | None:
    faces = range(least, most + 1, step)
    return die(Figures(tuple(faces)), span) if 0 < len(faces) <= 12 else None


PAST_DEED = Phrase[Past]("past deed")


@PAST_DEED.rule("<done:did>", "(<summoned> | [<method>] summon)")
@PAST_DEED.rule("picked", done=Done.CHOSEN)
@PAST_DEED.rule("excavate", done=Done.EXCAVATED)
@PAST_DEED.rule("banish", done=Done.BANISHED)
@PAST_DEED.rule("place", done=Done.PLACED)
@PAST_DEED.rule("send", done=Done.SENT)
def past_deed(
    done: Done = Done.SUMMONED,
    summoned: frozenset[SummonMethod] = frozenset(),
    method: SummonMethod | None = None,
) -> Past | None:
    return None if done is Done.ACTIVATED else Past(done, frozenset({method}) if method else summoned)


AT_ACTIVATION = (
    "(at [this card's] activation"
    " | when (this (card | effect) (is | was) activated | you activated this (card | effect)))"
)


@OUTCOME.rule(
    "<player> [<never=did not>] <past:past deed> [<group?> | <count> | any] <circumstance>*"
    f" [<paid={AT_ACTIVATION}>]"
)
@OUTCOME.rule(f"<group> {_BE} <past>", yields=1)
def was_done(
    past: Past,
    span: Span,
    group: Selection | None = None,
    count: Selection = ANY_NUMBER,
    player: Party = Party.ANY,
    circumstance: tuple[Details, ...] = (),
    never: bool = False,
    paid: bool = False,
) -> Condition | None:
    """ "You destroyed 2 or more monsters". With no other time named, it was by this effect."""
    whole = detailed(replace(past, by=past.by if player is Party.ANY else player), *circumstance)
    group = group or count
    if whole is None or (player is Party.ANY and not whole.this_way) or whole.period:
        return None
    whole = replace(whole, this_way=True, causes=whole.causes | {Cause.COST} if paid else whole.causes)
    spent = Ref.COST if Cause.COST in whole.causes else Ref.SPENT
    cards = replace(group.cards, ref=group.cards.ref or spent, history=(*group.cards.history, whole))
    found = Exists(cards, group.least, None if group.least == 1 else group.most, span=span)
    return Not(found, span=span) if never else found


@OUTCOME.rule("<cards:reference> (was | were) [<negated=not>] <description>", yields=2)
@OUTCOME.rule("either card was <description>", cards=Selection(unbound(Pointing.THEY)))
@OUTCOME.rule(f"any {IS} <description>", cards=Selection(unbound(Pointing.THEY)))
@OUTCOME.rule(f"<cards:bare reference> {_BE} [<negated=not>] <description>", yields=2)
def turned_out(
    cards: Selection, description: CardFilter, span: Span, negated: bool = False
) -> Condition | None:
    """ "The discarded card was a monster"."""
    if description.ref:
        return None
    return Exists(both(cards.cards, none_of(description) if negated else description), span=span)


@CONDITION.rule("both [of] the <done> <core> were <description>", yields=-3)
def both_turned_out(done: Done, core: Core, description: CardFilter, span: Span) -> Condition | None:
    """They count as they were on the field, and a test would find them as they are in the GY."""
    return None if done is not Done.DESTROYED or core.cards.ref or description.ref else Unseen(span=span)


@OUTCOME.rule(f"[<cards:reference>] {_BE} [<negated=not>] [of] the declared (<traits> | card)")
@OUTCOME.rule("its (attribute | type) is one of the declared <traits>")
@OUTCOME.rule(f"<cards:reference> {_BE} the same <traits> as the one declared [by your opponent]")
def as_declared(
    span: Span, cards: Selection | None = None, traits: Traits | None = None, negated: bool = False
) -> Condition:
    declared = CardFilter(ref=Ref.DECLARED)
    kinds = traits.traits if traits else (Trait.NAME,)
    likenesses = tuple(Likeness(trait, declared, same=not negated) for trait in kinds)
    return Exists(replace(cards.cards if cards else IT, likenesses=likenesses), span=span)


@OUTCOME.rule("you [special] summon [it | a monster] <places> (this way | with this effect)", yields=-1)
def summoned_from(places: tuple[Place, ...], span: Span) -> Condition | None:
    return was_done(Past(Done.SUMMONED, origin=in_places(places), this_way=True), span)


@OUTCOME.rule("[<methods>] summoning <group> this way", done=Done.SUMMONED)
@OUTCOME.rule("you use <group> [as [fusion] material]", done=Done.USED)
def is_being_done(
    done: Done, group: Selection, span: Span, methods: frozenset[SummonMethod] = frozenset()
) -> Condition | None:
    return was_done(Past(done, methods, this_way=True), span, group)


@OUTCOME.rule(
    "<cards:possessor> <stat> (become~ | became | (is | was | has been) reduced to) <number>"
    " (by this effect | as a result)"
)
def stat_became(cards: CardFilter, stat: Measure, number: int, span: Span) -> Condition:
    now = both(cards, bounded(stat, Relation.EQUAL, Amount(number)))
    return Exists(replace(now, history=(Past(Done.CHANGED, this_way=True),)), span=span)


# How things stood as the effect was activated.
BACK_THEN = Phrase[Condition]("state at activation")


@BACK_THEN.rule("<player> ((controlled | had) [<none=no>] | <none=did not control>) <group>")
def controlled(player: Party, group: Selection, span: Span, none: bool = False) -> Condition:
    cards = placed(group.cards, ON_FIELD, player)
    return Exists(cards, 0, 0, span=span) if none else Exists(cards, group.least, span=span)


@BACK_THEN.rule("only your opponent controlled <group>")
def only_they_controlled(group: Selection, span: Span) -> Condition:
    theirs, yours = (placed(group.cards, ON_FIELD, party) for party in (Party.OPPONENT, Party.YOU))
    return AllOf((Exists(theirs, group.least, span=span), Exists(yours, 0, 0, span=span)), span=span)


class Proviso(Struct, frozen=True):
    condition: Condition
    settled: bool = False  # it is about the activation


PROVISO = Phrase[Proviso]("step proviso")


@PROVISO.rule("<condition> [when this (effect | card) resolves | at resolution [of this effect]]", yields=1)
@PROVISO.rule(f"<condition> {AT_ACTIVATION}", settled=True, yields=1)
@PROVISO.rule(
    f"<condition:state at activation> {AT_ACTIVATION}",
    "you activated this (card | effect) while <condition:state at activation>",
    settled=True,
    yields=2,
)
def proviso(condition: Condition, settled: bool = False) -> Proviso:
    return Proviso(condition, settled)


@PROVISO.rule("you activated this (card | effect) by targeting <cards>")
def by_its_target(cards: CardFilter, span: Span) -> Proviso:
    return Proviso(Exists(replace(cards, ref=Ref.TARGET), span=span), settled=True)


@PROVISO.rule("<outcome:step outcome>", yields=2)
def by_outcome(outcome: Condition) -> Proviso:
    was_paid = isinstance(outcome, Exists) and any(
        Cause.COST in past.causes for past in outcome.cards.history
    )
    return Proviso(outcome, was_paid)
