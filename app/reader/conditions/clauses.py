"""The clauses before the colon: a limit, a time, an event, a link to answer, or a state."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from app.effects.condition import Activated, AnyOf, Condition, Exists, Happened, Not, Since, Unseen
from app.effects.happening import Happening
from app.effects.selection import THIS_CARD, CardFilter, Mark, Selection
from app.effects.span import Span
from app.effects.terms import DAMAGE_STEP, Moment, Party, Period, Step
from app.effects.trigger import Timing, Trigger
from app.reader.conditions.activations import Responses
from app.reader.conditions.comparisons import chain_length
from app.reader.conditions.event_verbs import AS_TARGET
from app.reader.conditions.events import of_card
from app.reader.conditions.history import history_of, state_of
from app.reader.conditions.incidents import Incidents, Role, as_trigger, resolved
from app.reader.conditions.logic import WHILE, any_holds, negated, quoting
from app.reader.conditions.requirements import Requirements, requiring, together
from app.reader.conditions.timing import Stretch
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.words import IS
from app.reader.nouns.filters import MONSTERS, both, marked

BATTLE_EVENTS = frozenset({
    Happening.BATTLES, Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK, Happening.DESTROYS_BY_BATTLE,
    Happening.BATTLE_DAMAGE,
})  # fmt: skip


class Lead(Enum):
    IF = auto()
    WHEN = auto()  # an optional effect can miss its timing
    WHILE = auto()


class Clause(Struct, frozen=True):
    """Whether an event is awaited, or only describes the moment, depends on the clauses around it."""

    says: Requirements
    lead: Lead | None = None
    after_or: bool = False
    as_state: Condition | None = None
    as_history: Condition | None = None
    past: bool = False


LEAD = Phrase[Lead]("lead of a clause").words(
    {
        "[only] if | whenever | (each | every) time | [immediately] after": Lead.IF,
        "[only] when | at the time": Lead.WHEN,
    }
)

# A clause that needs a lead, of its own or from one before it.
STATEMENT = Phrase[Clause]("stated clause", passes_rank=True)
ANSWER = Phrase[Requirements]("link to answer")


@ANSWER.rule("<responses:activating>")
def activating(responses: Responses) -> Requirements:
    return Requirements(responses=responses)


_AN_ATTACK = "<attack=for an attack>"


@ANSWER.rule(
    f"<cards:cards targeted> [,] ({IS} targeted [{_AN_ATTACK} [,] or] by"
    " | becomes the target of) <activations>"
    f" [[,] or [targeted] {_AN_ATTACK}]",
    f"<player> targets <cards:cards targeted> [{_AN_ATTACK} [,] or] with <activations> [[,] or {_AN_ATTACK}]",
)
def targeted(
    cards: Selection, activations: Responses, attack: tuple[bool, ...], player: Party | None = None
) -> Requirements:
    aimed = (replace(each, targets=cards, party=player or each.party) for each in activations)
    attacks = (Trigger(Happening.TARGETED_FOR_ATTACK, cards.cards),) if attack else ()
    return Requirements(responses=tuple(aimed), triggers=attacks)


@ANSWER.rule(
    "<responses:activating> [,] or [[when] <attacker:cards>] targets (it | them | one"
    f" | this card) {AS_TARGET}",
    yields=-1,
)
def or_attacks_it(responses: Responses, attacker: CardFilter | None = None) -> Requirements | None:
    aim = responses[0].targets
    if aim is None:
        return None
    return Requirements(
        responses=responses, triggers=(Trigger(Happening.TARGETED_FOR_ATTACK, aim.cards, attacker),)
    )


@STATEMENT.rule("<answer:link to answer>", yields=2)
def answers(answer: Requirements) -> Clause:
    return Clause(answer)


@STATEMENT.rule("<incidents>", yields=2)
def happens(incidents: Incidents) -> Clause | None:
    first = incidents[0]
    if incidents[-1].period:
        told = history_of(incidents, incidents[-1].period)
        return Clause(requiring(told)) if told else None
    is_counted = first.least > 1 or (first.most and first.subject and first.subject.ref is None)
    if first.happening is Happening.BANISHED and is_counted and not (first.at_once or first.origins):
        return None  # "5 of your cards are banished"
    is_of_battle = all(each.happening in BATTLE_EVENTS for each in incidents)
    if first.denied or (
        first.past and not is_of_battle and first.happening is not Happening.USED_AS_MATERIAL
    ):
        return None
    says = Requirements(triggers=tuple(map(as_trigger, incidents)))
    return Clause(
        says, as_state=state_of(incidents), as_history=history_of(incidents, Period.TURN), past=first.past
    )


@STATEMENT.rule("<incidents:event predicates>", "<incidents:participles of an event>", yields=2)
def happens_to_it(incidents: Incidents) -> Clause | None:
    """ "If Summoned this way", "when attacked"."""
    told = of_card(Selection(THIS_CARD, most=None), incidents)
    told = told and resolved(told)
    if (
        not told
        or told[0].happening in (Happening.EQUIPPED, Happening.LEAVES)
        or incidents[0].role is Role.OTHER
    ):
        return None
    return happens(told)


@STATEMENT.rule("<fact:alternative facts>")
def holds(fact: Condition) -> Clause:
    return Clause(requiring(fact))


STATEMENT.means(
    "this card (is activated | resolves) | (you activate | activating) this card", Clause(Requirements())
)
STATEMENT.means(
    "you do | you summon this way",
    Clause(Requirements(triggers=(Trigger(Happening.SUMMONED, THIS_CARD, unseen=True),)), as_state=Unseen()),
)

CLAUSE = Phrase[Clause]("requirement", passes_rank=True)


def _quoted(clause: Clause, span: Span) -> Clause:
    says = clause.says
    says = replace(
        says,
        triggers=tuple(replace(each, span=span) for each in says.triggers),
        responses=tuple(replace(each, span=span) for each in says.responses),
        conditions=tuple(quoting(each, span) for each in says.conditions),
    )
    as_state, as_history = (each and quoting(each, span) for each in (clause.as_state, clause.as_history))
    return replace(clause, says=says, as_state=as_state, as_history=as_history)


@CLAUSE.rule("(<when=when> | each time) <incidents>", yields=1)
def later_this_turn(incidents: Incidents, span: Span, when: bool = False) -> Clause | None:
    """ "When it is destroyed this turn" is still awaited, where "if it was" looks back."""
    if incidents[0].past or incidents[-1].period is not Period.TURN:
        return None
    awaited = happens(tuple(replace(each, period=None) for each in incidents))
    return led(Lead.WHEN if when else Lead.IF, awaited, span) if awaited else None


@CLAUSE.rule("<lead:lead of a clause> <statement:stated clause>")
def led(lead: Lead | None, statement: Clause, span: Span) -> Clause:
    return replace(_quoted(statement, span), lead=lead)


@CLAUSE.rule(f"[only] {WHILE} <fact:alternative facts>", "<unless=unless> <fact:alternative facts>")
def while_so(fact: Condition, span: Span, unless: bool = False) -> Clause:
    return led(Lead.WHILE, holds(negated(fact) if unless else fact), span)


@CLAUSE.rule("in response to [the activation of] <activations>", yields=3)
def in_response(activations: Responses, span: Span) -> Clause:
    return led(Lead.WHEN, answers(activating(activations)), span)


@CLAUSE.rule("<says:time of use>", "<says:frequency>", "<says:side remark>", yields=1)
def unled(says: Requirements) -> Clause:
    return Clause(says)


def _is_in_a_battle(time: Requirements) -> bool:
    return bool(time.timing.windows) or Step.BATTLE in time.timing.steps


_IN_WHICH = "(in which | during which | that | where)"


@CLAUSE.rule(f"<time:time of use> {_IN_WHICH} <statement:stated clause> [in]", yields=-2)
def in_its_battle(time: Requirements, statement: Clause, span: Span) -> Clause | None:
    if not (_is_in_a_battle(time) and statement.says.triggers):
        return None
    told = led(Lead.IF, statement, span)
    return replace(told, says=together(time, told.says))


@CLAUSE.rule(
    "(<time:time of use> of | during) (<cards:possessor> | <whose>) attack", role=Mark.ATTACKING, yields=1
)
@CLAUSE.rule(
    "(<time:time of use> [(of | in | for) (a | an | the) (battle | attack)] | during (a | an"
    " | the) (battle | attack)"
    " | <time:frequency>) involving <cards>",
    role=Mark.BATTLING,
    yields=1,
)
def of_its_battle(
    role: Mark,
    span: Span,
    time: Requirements | None = None,
    cards: CardFilter = MONSTERS,
    whose: Party = Party.ANY,
) -> Clause:
    battler = Exists(both(cards, replace(marked(role), party=whose)), span=span)
    return Clause(together(time or Requirements(), requiring(battler)))


@CLAUSE.rule(f"<time:time of use> [{_IN_WHICH}] <event:recalled event>", yields=1)
def in_the_turn_of(time: Requirements, event: Condition, span: Span) -> Clause | None:
    return None if _is_in_a_battle(time) else Clause(together(time, requiring(quoting(event, span))))


_ITS_ACTIVATION = (
    "(activation | that | (this card's | this effect's) activation"
    " | activating this (card | effect) | the attack)"
)


@CLAUSE.rule(f"<time:time of use> (after | following) (<event:recalled event> | {_ITS_ACTIVATION})", yields=0)
def counted_from(time: Requirements, span: Span, event: Condition | None = None) -> Clause | None:
    timing = time.timing
    if _is_in_a_battle(time) or not timing.phases:
        return None
    counts = [each.moment for each in time.conditions if isinstance(each, Since)]
    moment = counts[0] if counts else Moment(min(timing.phases), timing.turn, nth=1)
    since: Condition = Since(moment, event and _within(event, Period.DUEL), span=span)
    if event and moment.next_turn and moment.nth == 1 and moment.turn is Party.ANY:
        since = quoting(_within(event, Period.LAST_TURN), span)
    others = tuple(each for each in time.conditions if not isinstance(each, Since))
    return Clause(replace(time, conditions=(*others, since)))


def _within(event: Condition, period: Period) -> Condition:
    if isinstance(event, Happened | Activated):
        return replace(event, period=period)
    if isinstance(event, AnyOf):
        return any_holds(*(_within(each, period) for each in event.conditions))
    if isinstance(event, Exists) and Mark.SUMMONED_THIS_TURN in event.cards.marks:
        cards = replace(event.cards, marks=frozenset(), summoned=frozenset())
        return Happened(Happening.SUMMONED, cards, methods=event.cards.summoned, period=period)
    return event


REMARK = Phrase[Requirements]("side remark", passes_rank=True).words(
    {
        r"\( [this is a] quick effect [.] \)": Requirements(quick=True),
        "you can [also] [either | activate this effect]": Requirements(optional=True),
        (
            r"at any of the following timings | activate this card | at any time"
            r" | \( this is not optional \)"
        ): Requirements(),
    }
)
EXCEPT = "(except | but not | not | other than | outside of)"
EXCEPTION = Phrase[Requirements]("time excepted", passes_rank=True)
REMARK.passes("[and] <time excepted>", r"\( [and] <time excepted> \)")


@EXCEPTION.rule(f"{EXCEPT} [during | in] <parts:stretches of time>")
def not_during(parts: tuple[Stretch, ...], span: Span) -> Requirements:
    bars_damage_step = any(part.windows == DAMAGE_STEP for part in parts)
    others = [part.during for part in parts if not (bars_damage_step and part.windows)]
    timing = Timing(excludes_damage_step=span if bars_damage_step else None)
    return Requirements(timing, conditions=tuple(Not(each, span=span) for each in others))


@EXCEPTION.rule("(even | including) (during | in) the damage step")
def even_then(span: Span) -> Requirements:
    return Requirements(Timing(allows_damage_step=span))


def not_that_turn(event: Condition, span: Span, before: Requirements | None = None) -> Requirements:
    moves = (Happening.SENT_TO_GY, Happening.BANISHED)
    if (
        isinstance(event, Happened)
        and event.happening in moves
        and event == Happened(event.happening, event.subject)
    ):
        event = Exists(both(THIS_CARD, marked(Mark.MOVED_THIS_TURN)))
    return together(before or Requirements(), requiring(Not(event, span=span)))


# A noun before it would take the words for its own exception.
EXCEPTION.rule(f"{EXCEPT} [during | in] the [same] turn [that] <event:recalled event>", yields=-4)(
    not_that_turn
)
EXCEPTION.rule("<before:time excepted> [,] or the turn <event:recalled event>")(not_that_turn)


@REMARK.rule("[activate [this card]] as chain link <figures>")
def as_chain_link(figures: Figures, span: Span) -> Requirements:
    return requiring(replace(chain_length(figures, already=1), span=span))


# A clause after the first, with the words that join it on.
FURTHER = Phrase[Clause]("further requirement", passes_rank=True)
_AND = "(and | but | then | also | because)"


@FURTHER.rule(f"[,] [<after_or=or> | {_AND}] <clause:requirement>", yields=1)
def further(clause: Clause, after_or: bool = False) -> Clause:
    return replace(clause, after_or=after_or)


@FURTHER.rule(f"([,] (<after_or=or> | {_AND}) | ,) <clause:bare statement>", yields=1)
def further_statement(clause: Clause, after_or: bool = False) -> Clause:
    return replace(clause, after_or=after_or)


BARE = Phrase[Clause]("bare statement", passes_rank=True)
BARE.rule("<statement:stated clause>", lead=None)(led)
CLAUSES = Phrase[tuple[Clause, ...]]("requirements")
_CLAUSES = Phrase[tuple[Clause, ...]]("run of requirements", passes_rank=True)
CLAUSES.passes("[(then | also) [,]] <run of requirements> [,]")


@_CLAUSES.rule("<clause:requirement>", earlier=())
@_CLAUSES.rule("<earlier:run of requirements> <clause:further requirement>")
def run(earlier: tuple[Clause, ...], clause: Clause) -> tuple[Clause, ...]:
    return (*earlier, clause)
