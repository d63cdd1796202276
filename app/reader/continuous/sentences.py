"""A continuous sentence: a lasting clause, or one that would be a plain step in a resolution."""

from app.effects.action import Action, Modifier
from app.effects.condition import Exists
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref, Selection
from app.effects.span import Span
from app.effects.terms import Moment, Party, Position
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.reader.continuous.clauses import joined, opened, quoted
from app.reader.continuous.recurring import EACH_TIME, Steps, recurring
from app.reader.continuous.statement import STATEMENT, Stated, Statements, Tail, said_of, with_marks
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.words import IS

STANDING = Phrase[Statements]("standing", passes_rank=True)
SENTENCE = Phrase[tuple[Modifier, ...]]("continuous sentence")
ALONE = Phrase[tuple[Modifier, ...]]("lasting sentence")  # a restriction or a bullet of an activated effect

_LEAD = "[(also | and | but | however | in addition | additionally | furthermore | regardless) [,]]"
ALONE.rule(
    f"{_LEAD} [(after this effect resolves | if you (activate | use) this (card | effect)) ,]"
    " <said:clause of statements>",
    r"\( <said:clause of statements> [.] \)",
)(quoted)
SENTENCE.passes("<lasting sentence>")
SENTENCE.rule(f"{_LEAD} <said:standing>", r"\( <said:standing> [.] \)", yields=1)(quoted)
SENTENCE.means(
    r"\( (this applies even if this card leaves the field | flip effects are not activated"
    r" | this is not optional) [.] \)",
    (),
)
STANDING.rule("<frame> , <said:standing>", yields=1)(opened)
STANDING.rule(
    "<first:simple clause> <joint> <second:standing>",
    "<first:standing> <joint> <second:clause of statements>",
    yields=9,
)(joined)

_DESTROY_IT = (
    "(destroy (this [face-up] card | it) | (this card | it) is [immediately] destroyed"
    " | <sent=send this (card | monster) to the gy | this card is sent to the gy>)"
)


@STANDING.rule(f"<frame> , {_DESTROY_IT}", f"{_DESTROY_IT} <frame>", yields=-3)
def self_destructs(frame: Tail, sent: bool = False) -> Statements | None:
    steps = (Action(Verb.SEND, Selection(THIS_CARD)),) if sent else ()
    said = frame.on((Stated(Lasting.SELF_DESTRUCTS, THIS_CARD, steps=steps),))
    return said if said and said[0].conditions and said[0].duration is Duration.INDEFINITE else None


@STANDING.rule("after resolving a card effect that targets this face-up card , destroy (this card | it)")
def dies_when_targeted(span: Span) -> Statements:
    targeted = Exists(with_marks(THIS_CARD, Mark.JUST_TARGETED), span=span)
    return (Stated(Lasting.SELF_DESTRUCTS, THIS_CARD, conditions=(targeted,)),)


@STANDING.rule("change <group> to <position>", f"<group> {IS} changed to <position>")
def turned(group: Selection, position: Position) -> Statements | None:
    forced = Stated(Lasting.FORCED_POSITION, group.cards, traits=CardFilter(positions=frozenset({position})))
    return (forced,) if group.every or group.cards.ref not in (None, Ref.THIS) else None


@STANDING.rule("take control of <cards>")
def holds_control(cards: CardFilter) -> Statements | None:
    return (Stated(Lasting.CONTROLS, cards, Party.YOU),) if cards.ref else None


STANDING.rule(
    f"<steps:repeated steps> [,] {EACH_TIME} <event> [, <frame>]",
    yields=1,
)(recurring)
STANDING.rule("(if | when) <event> , <steps:repeated steps>", yields=6)(recurring)


@STANDING.rule(f"<gain:predicates> [,] {EACH_TIME} <event> [, <frame>]")
def grows(
    gain: Statements, event: tuple[Trigger, ...], span: Span, frame: Tail | None = None
) -> Statements | None:
    step = Action(
        Verb.APPLY, Selection(THIS_CARD), modifiers=quoted(said_of(gain, THIS_CARD), span), span=span
    )
    return recurring(event, (step,), frame)


@STANDING.rule("<timing> , <steps>", "<steps?> [,] <timing>", yields=4)
def at_that_time(timing: Timing, steps: Steps, span: Span) -> Statements | None:
    is_a_point = timing.phases or len(timing.windows) == 1
    return recurring((Trigger(Happening.TIME, timing=timing, span=span),), steps) if is_a_point else None


@STANDING.rule("<steps>", yields=5)
def in_due_course(steps: Steps) -> Statements | None:
    """ "Destroy this card during your 2nd Standby Phase after activation"."""
    moment = steps[0].delayed_until
    return (Stated(Lasting.RECURRING, steps=steps, moment=moment, times=1),) if moment else None


_REMAINS = "[after this card's activation ,] (it | this card) remains on the field"


@STATEMENT.rule(f"{_REMAINS} [[,] but destroy it (during | at) <moment> | until <moment>]")
def remains(moment: Moment | None = None) -> Statements:
    return (Stated(Lasting.REMAINS, THIS_CARD, duration=Duration.SOURCE, moment=moment),)


@STATEMENT.rule(f"{_REMAINS} for <number> [of <whose>] turns")
def remains_for(number: int, whose: Party = Party.ANY) -> Statements:
    return remains(Moment(turn=whose, nth=number, at_end=True))
