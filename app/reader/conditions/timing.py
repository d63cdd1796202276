"""Phrases of time: "during your Main Phase", "at the start of the Damage Step"."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Cost
from app.effects.condition import Condition, During, Since, Unseen
from app.effects.selection import Ref
from app.effects.span import Span
from app.effects.terms import (
    BEFORE_CALCULATION,
    DAMAGE_STEP,
    MAIN_PHASES,
    Moment,
    Party,
    Phase,
    Step,
    Window,
)
from app.effects.trigger import Timing
from app.effects.verb import Verb
from app.reader.conditions.logic import FACT, SUPPOSITION, any_holds, negated
from app.reader.conditions.requirements import Requirements
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.words import ITS
from app.reader.nouns.binding import binder
from app.reader.scope import Scope
from app.reader.shared_phrases import TIMING

_BATTLE = frozenset({Phase.BATTLE})
_BATTLE_STEP = frozenset({Window.DECLARATION, Window.BATTLE_STEP})


class Stretch(Struct, frozen=True):
    """A turn, phase, step or window."""

    phases: frozenset[Phase] = frozenset()
    step: Step | None = None
    windows: frozenset[Window] = frozenset()
    turn: Party | None = None  # None: not said
    either_turn: bool = False  # said outright, which is the old way to mark a Quick Effect
    nth: int = 0
    next_turn: bool = False

    @property
    def during(self) -> During:
        windows = _BATTLE_STEP if self.step is Step.BATTLE else self.windows
        return During(self.turn or Party.ANY, self.phases, windows)


UNIT = Phrase[Stretch]("unit of time").words(
    {
        "turn~": Stretch(),
        "phase": Stretch(),
        "main phase 1 or 2": Stretch(MAIN_PHASES),
        "damage step": Stretch(windows=DAMAGE_STEP),
        "damage calculation": Stretch(windows=frozenset({Window.DURING})),
        "attack declaration": Stretch(windows=frozenset({Window.DECLARATION})),
    }
)
PHASE_NAME = Phrase[frozenset[Phase]]("phase name").words(
    {"main": MAIN_PHASES} | {phase.value: frozenset({phase}) for phase in Phase if phase not in MAIN_PHASES}
)


@UNIT.rule("(<names:phase name> ([,] or | / | ,))* <phase>")
def phases(names: tuple[frozenset[Phase], ...], phase: frozenset[Phase]) -> Stretch:
    return Stretch(phase.union(*names))


@UNIT.rule("<step:battle phase step> [of (the | <whose>) battle phase]")
def step(step: Step, whose: Party | None = None) -> Stretch:
    return Stretch(_BATTLE, step, turn=whose)


WHOSE_TIME = Phrase[Details]("whose time").words(
    {
        (
            "the | a | each | every | any | this | that | (this | that) turn's | either | that same"
            " | the same"
        ): (),
        "your and your opponent's": details(turn=Party.ANY),
        "the next turn's": details(nth=1, next_turn=True),
        "the summoning player's": details(turn=Party.YOU),
    }
)
WHOSE_TIME.means("either player's", details(turn=Party.ANY, either_turn=True), yields=-1)


@WHOSE_TIME.rule("[(each | any | either) [of]] <whose>")
def of_player(whose: Party) -> Details:
    return details(turn=Party.ANY if whose is Party.BOTH else whose)


@WHOSE_TIME.rule("<whose time> <ordinal>")
@WHOSE_TIME.rule("<whose time> next", ordinal=1)
def counted(whose_time: Details, ordinal: int) -> Details:
    return whose_time + details(nth=ordinal)


STRETCH = Phrase[Stretch]("stretch of time")


@STRETCH.rule("[<whose time>] <unit:unit of time>")
def stretch(unit: Stretch, whose_time: Details = ()) -> Stretch | None:
    return detailed(unit, whose_time)


@STRETCH.rule("<part:stretch of time> (of | in | during) <whose time> turn~")
@STRETCH.rule(
    "<part:stretch of time> (this turn | that same turn | of (either | each) player)", whose_time=()
)
@STRETCH.rule(
    f"<part:stretch of time> of (this card's | {ITS}) controller", whose_time=details(turn=Party.YOU)
)
def of_turn(part: Stretch, whose_time: Details) -> Stretch | None:
    is_counted = any(name == "nth" for name, _ in whose_time)
    return detailed(part, whose_time, details(next_turn=True) if is_counted else ())


STRETCHES = Phrase[tuple[Stretch, ...]]("stretches of time")


@STRETCHES.rule("<parts:stretch of time!> ([,] (or | and) [during] <parts:stretch of time>)*")
def stretches(parts: tuple[Stretch, ...]) -> tuple[Stretch, ...]:
    """In "your Main Phase or Battle Phase" both are yours."""
    return tuple(part if part.turn else replace(part, turn=parts[0].turn) for part in parts)


TIME = Phrase[Requirements]("time of use")
DURING = "(during | in | on | at)"


@TIME.rule(f"[only] {DURING} <parts:stretches of time> [only]", rf"\( {DURING} <parts:stretches of time> \)")
def during(parts: tuple[Stretch, ...], span: Span) -> Requirements:
    first, times = parts[0], [part.during for part in parts]
    turns = {time.turn for time in times}
    timing = Timing(turn=times[0].turn if len(turns) == 1 else Party.ANY, span=span)
    is_exact = len(turns) == 1
    if len(parts) == 1:
        steps = frozenset({first.step} if first.step else ())
        timing = replace(timing, phases=first.phases, steps=steps, windows=first.windows)
    elif all(time.windows for time in times):
        timing = replace(timing, windows=frozenset().union(*(time.windows for time in times)))
    elif all(time.phases for time in times):
        timing = replace(timing, phases=frozenset().union(*(time.phases for time in times)))
    else:
        is_exact = False
    conditions: list[Condition] = [] if is_exact else [replace(any_holds(*times), span=span)]
    if first.nth:
        moment = Moment(min(first.phases, default=None), timing.turn, first.nth, first.next_turn)
        conditions.append(Since(moment, span=span))
    return Requirements(timing, conditions=tuple(conditions), either_turn=first.either_turn)


@TIME.rule("[only] (at | during) the (<start=start | beginning> | end) of <part:stretch of time>")
def at_edge(part: Stretch, span: Span, start: bool = False) -> Requirements | None:
    if part.windows == DAMAGE_STEP:
        return during((replace(part, windows=frozenset({Window.START if start else Window.END})),), span)
    if part.windows or part.step:
        return None
    if part.phases == _BATTLE:
        return during((replace(part, step=Step.START if start else Step.END),), span)
    time = during(
        (replace(part, phases=part.phases or frozenset({Phase.DRAW if start else Phase.END})),), span
    )
    if part.phases.isdisjoint(MAIN_PHASES):
        return time
    edge = During(at_start=True, span=span) if start else Unseen(span=span)
    return replace(time, conditions=(*time.conditions, edge))


@TIME.rule("[immediately] before damage calculation", windows=frozenset({Window.BEFORE}))
@TIME.rule("[immediately] after damage calculation", windows=frozenset({Window.AFTER}))
@TIME.rule("after (the | that) damage step", windows=frozenset({Window.END}))
@TIME.rule(
    "(from the start of | during) the damage step [,] (until | [but] before) damage calculation",
    "until damage calculation",
    windows=BEFORE_CALCULATION,
)
def in_windows(windows: frozenset[Window], span: Span) -> Requirements:
    return Requirements(Timing(windows=windows, span=span))


@TIME.rule(
    "before (you draw | drawing | (your | their | the) [normal] draw)",
    "<instead=instead> of (conducting (your | a) normal draw | drawing)",
)
def before_the_draw(span: Span, instead: bool = False) -> Requirements:
    costs = (Cost(Verb.GIVE_UP_DRAW, span=span),) if instead else ()
    turn = Party.YOU if instead else Party.ANY  # only the turn player has a normal draw to give up
    return Requirements(Timing(turn=turn, phases=frozenset({Phase.DRAW}), span=span), costs=costs)


@TIMING.rule("<time:time of use>")
def timing(time: Requirements) -> Timing | None:
    return None if time.conditions or time.costs else time.timing


@SUPPOSITION.rule("during <parts:stretches of time> [only]")
@FACT.rule("(it is | it's) [<denied=not>] <parts:stretches of time>")
@FACT.rule("(you activated this card | this card was activated) during <parts:stretches of time>", yields=-3)
def it_is(parts: tuple[Stretch, ...], span: Span, denied: bool = False) -> Condition | None:
    if any(part.nth or part.step in (Step.START, Step.END) for part in parts):
        return None
    time = any_holds(*(part.during for part in parts))
    return replace(negated(time) if denied else time, span=span)


@binder.register
def _timing(timing: Timing, scope: Scope) -> Timing:
    """This card's controller is you."""
    is_yours = timing.turn is Party.CONTROLLER and scope.it.ref is Ref.THIS
    return replace(timing, turn=Party.YOU) if is_yours else timing
