"""Words that do nothing themselves, but add to a step before them."""

from msgspec.structs import replace

from app.effects.action import Action, Body, Join
from app.effects.condition import Condition, Exists
from app.effects.lasting import Duration
from app.effects.selection import Amount, CardFilter, Ref, Selection, Trait
from app.effects.span import Span
from app.effects.terms import Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.conditions.logic import negated
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.times import Lasts
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import IS, ITS, A
from app.reader.nouns.filters import both
from app.reader.resolution.step import SINGLE, Rider, Step, Steps, riding

RIDER = Phrase[Steps]("step rider")
_SUMMONS = frozenset({Verb.SPECIAL_SUMMON})


def _add(step: Action, verbs: frozenset[Verb], fields: Details) -> Action | None:
    return detailed(step, fields) if step.verb in verbs else None


def _adding(pattern: str, verbs: frozenset[Verb], fields: Details) -> None:
    RIDER.means(pattern, riding(_add, verbs, fields))


@RIDER.rule(
    f"(this | these) [special summon~] {IS} treated as [{A}] <method> summon~"
    " [(with | by) (<by:cards> | <by:possessor> effect | the effect of <by:cards>)]"
)
def treated_as(method: SummonMethod, by: CardFilter | None = None) -> Steps:
    counts_as = None if method is SummonMethod.SPECIAL else method
    return riding(_add, _SUMMONS, details(method=counts_as, counts_as_by=by))


_HOST = "(it | this card | (that | the) [summoned] (monster | target | card))"
_adding(
    f"transfer ({ITS} | this card's) materials [to {_HOST}]"
    f" | ([xyz] materials attached to {_HOST} | attached xyz materials)"
    f" [also] become~ [xyz] materials on {_HOST}",
    _SUMMONS | {Verb.ATTACH},
    details(transfers_materials=True),
)
_adding(
    f"[its] flip [monsters'] effect~ {IS} not activated [at this time]",
    frozenset({Verb.CHANGE_POSITION, Verb.DESTROY}),
    details(mutes_flips=True),
)
_adding(
    f"(these | those | the) [fusion | synchro] material~ [monsters] {IS} (banished | removed from play)"
    " instead of being sent to the gy",
    _SUMMONS,
    details(materials_verb=Verb.BANISH),
)


_adding(
    "you can only equip 1 monster at a time to this card [with this effect]",
    frozenset({Verb.EQUIP}),
    details(at_most=Amount()),
)


_adding(
    r"if (it's a tie | tied) , you [get to] choose",
    frozenset(Verb) - {Verb.LISTED},
    details(chooser=Party.YOU),
)


_adding(
    "the card in the hand is chosen at random",
    frozenset({Verb.BANISH, Verb.SEND, Verb.DESTROY, Verb.RETURN_TO_DECK}),
    details(random_from=frozenset({Zone.HAND})),
)


def _as_possible(step: Action) -> Action | None:
    if step.cards and step.amount is None:
        return replace(step, cards=replace(step.cards, as_possible=True))
    return replace(step, as_possible=True) if step.amount else None


AS_POSSIBLE = riding(_as_possible)
RIDER.means(
    "or as many as (possible | you can | they can) | if (possible | able)"
    " | or your entire hand , if you do not have enough cards",
    AS_POSSIBLE,
)


def _all_if_fewer(step: Action, number: int) -> Action | None:
    asked = step.amount.value if step.amount else step.cards and step.cards.most
    return _as_possible(step) if asked == number else None


@RIDER.rule("or (all | (your | their) entire (hand | deck)) [,] if less than <number>")
def all_if_fewer(number: int) -> Steps:
    return riding(_all_if_fewer, number)


def _stays_a_trap(step: Action) -> Action | None:
    if step.verb is not Verb.SPECIAL_SUMMON:
        return None
    return replace(step, body=replace(step.body or Body(), still_a_trap=True))


RIDER.means("(this [card] | it) is (also [still] | still) [treated as] a trap [card]", riding(_stays_a_trap))


def for_a_time(step: Action, lasts: Lasts) -> Action | None:
    modifiers = tuple(
        replace(one, duration=lasts.duration, moment=lasts.moment)
        if one.duration is Duration.INDEFINITE
        else one
        for one in step.modifiers
    )
    return replace(step, modifiers=modifiers) if modifiers else None


@RIDER.rule(
    "(this | these | the) [atk [(/ | and) def] | def] (effect~ | change~ | increase | decrease | gain | loss)"
    " (last~ | remain~ [negated] | apply | applies | is applied | are applied) <duration>"
)
def lasting(duration: Lasts, printed: str) -> Steps:
    rider = Rider(for_a_time, (duration,), is_for_all=printed.lower().startswith("these"))
    return (Step(Verb.OTHER, rider=rider),)


def _only_if(step: Action, condition: Condition) -> Action | None:
    return replace(step, conditions=(condition,)) if step.verb is Verb.DESTROY else None


def seen_first(span: Span) -> Steps:
    """Whether a Set card is destroyed is for the sentences that follow to say."""
    is_up, is_set = (Exists(CardFilter(ref=Ref.TARGET, face_up=face), span=span) for face in (True, False))
    look = Step(
        Verb.REVEAL, Selection(CardFilter(ref=Ref.TARGET)), viewer=Party.YOU, conditions=(is_set,), span=span
    )
    return (*riding(_only_if, is_up), look)


def _with_materials_among(step: Action, cards: CardFilter) -> Action | None:
    used = step.materials
    return replace(step, materials=replace(used, cards=both(used.cards, cards))) if used else None


@RIDER.rule(
    "only <cards> can be used as fusion material~ for [a fusion summon using] this [card's] effect", yields=-1
)
def only_those_materials(cards: CardFilter) -> Steps:
    return riding(_with_materials_among, cards)


def _all_alike(step: Action, verb: Verb, traits: frozenset[Trait]) -> Action | None:
    return (
        replace(step, cards=replace(step.cards, alike=traits)) if step.cards and step.verb is verb else None
    )


@RIDER.rule("if you add 2 or more monsters , they must have the same <traits>", verb=Verb.ADD_TO_HAND)
@RIDER.rule(
    "if you special summon 2 or more monsters , they must have the same <traits>", verb=Verb.SPECIAL_SUMMON
)
def all_alike(verb: Verb, traits: Traits) -> Steps:
    return riding(_all_alike, verb, frozenset(traits.traits))


def _narrowed_if(step: Action, condition: Condition, cards: CardFilter) -> Action | None:
    if step.verb is not Verb.SPECIAL_SUMMON or step.cards is None:
        return None
    wide = replace(step, join=Join.FIRST, optional=False, conditions=(negated(condition),))
    narrow = replace(wide, cards=replace(step.cards, cards=both(step.cards.cards, cards)), conditions=())
    return Action(
        Verb.EITHER,
        alternatives=(narrow, wide),
        join=step.join,
        optional=step.optional,
        conditions=step.conditions,
        span=step.span,
    )


@SINGLE.rule("if <condition> , you can only special summon <cards> with this effect", yields=-1)
def narrower_if(condition: Condition, cards: CardFilter) -> Steps:
    return riding(_narrowed_if, condition, cards)


@RIDER.rule(
    "if the (target | selected card) is set , (reveal it | pick up and see the card) (, and | .)"
    " (destroy it if it is <cards> | if it is <cards> , (destroy it | it is destroyed))"
    " [. (otherwise | if it is <other:cards>) , return it to its original position]"
)
def if_set(cards: CardFilter, span: Span, other: CardFilter | None = None) -> Steps:
    return riding(_only_if, Exists(replace(cards, ref=Ref.TARGET), span=span))
