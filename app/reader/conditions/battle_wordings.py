"""Battles told inside a noun phrase, or implied by the two monsters being compared."""

from msgspec.structs import replace

from app.effects.condition import Compare, Happened
from app.effects.happening import Happening
from app.effects.selection import (
    Amount,
    Bound,
    CardFilter,
    Measure,
    Ref,
    Relation,
    Selection,
)
from app.effects.span import Span
from app.effects.terms import Period
from app.effects.trigger import Trigger
from app.reader.conditions.clauses import STATEMENT, Clause
from app.reader.conditions.comparisons import compared
from app.reader.conditions.event_verbs import CLAUSE, PARTICIPLE, PLAYER_VERB
from app.reader.conditions.events import event, of_card
from app.reader.conditions.incidents import ATTACKED, ATTACKING, Incident, Incidents, Role, resolved
from app.reader.conditions.manners import DETAIL
from app.reader.conditions.requirements import Requirements
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, details
from app.reader.lexicon.traits import Traits
from app.reader.nouns.filters import MONSTERS, both, bounded
from app.reader.nouns.noun import QUALIFIER, likeness
from app.reader.nouns.qualifiers import POSSESSION

_DECLARED = CardFilter(ref=Ref.DECLARED)
_ATTACKER = CardFilter(ref=Ref.ATTACKER)

OF_A_NOUN = Phrase[tuple[Trigger, ...]]("event of a noun")


@OF_A_NOUN.rule("<cards:cards affected> (that | which) <incidents:event predicates>")
def of_a_noun(cards: Selection, incidents: Incidents, span: Span) -> tuple[Trigger, ...] | None:
    """Old text puts its trigger in the object: "destroy any monster that attacks this card"."""
    told = of_card(cards, incidents)
    told = told and resolved(told)
    return event(told, span) if told else None


@STATEMENT.rule("the <stat> of <attacker:cards> that attacks <target:cards> is <test:number test>", yields=2)
def attacker_compares(
    stat: Measure, attacker: CardFilter, target: CardFilter, test: Compare
) -> Clause | None:
    holds = compared(Amount(measure=stat, of=_ATTACKER), test)
    battle = Trigger(Happening.BATTLES, both(target, ATTACKED), attacker)
    return Clause(Requirements(triggers=(battle,), conditions=(holds,))) if holds else None


@PLAYER_VERB.rule("declares a <ordinal> direct attack during the same battle phase")
def attacks_again(ordinal: int) -> Incidents:
    direct = Happened(
        Happening.ATTACK_DECLARED, direct=True, least=ordinal, most=ordinal, period=Period.PHASE
    )
    attack = Incident(Happening.ATTACK_DECLARED, MONSTERS, role=Role.HOLDER, direct=True)
    return (replace(attack, conditions=(direct,)),)


@CLAUSE.rule("the <ordinal> attack of (each | the) turn is declared")
def nth_attack(ordinal: int) -> Incidents:
    so_far = Happened(Happening.ATTACK_DECLARED, least=ordinal, most=ordinal)
    return (Incident(Happening.ATTACK_DECLARED, conditions=(so_far,)),)


@DETAIL.rule("while attacking <cards>")
def while_attacking(cards: CardFilter) -> Details:
    return details(agent=ATTACKING, rival=cards)


@DETAIL.rule("without (a | any) <held>")
def without(held: Bound) -> Details:
    return details(agent=bounded(held.measure, Relation.EQUAL, Amount(0), held.counter))


@POSSESSION.rule("a declared <traits>")
@QUALIFIER.rule("of a <traits> that has been declared")
def as_declared(traits: Traits) -> CardFilter:
    return likeness(traits, _DECLARED, same=True)


@QUALIFIER.rule("whose <stat> is at least <number> higher than its <own:stat>")
def raised_by(stat: Measure, number: int, own: Measure) -> CardFilter:
    return bounded(stat, Relation.AT_LEAST, Amount(measure=own, of=CardFilter(ref=Ref.AFFECTED), plus=number))


@PARTICIPLE.rule("battling that <traits> of monster")
def battles_that_sort(traits: Traits) -> Incidents:
    return (Incident(Happening.BATTLES, other=both(MONSTERS, as_declared(traits))),)
