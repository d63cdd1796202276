"""Phases, points in the turns to come, and how long something lasts."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.lasting import Duration
from app.effects.terms import MAIN_PHASES, Moment, Party, Period, Phase, Step, Window
from app.reader.grammar.phrase import Phrase

PHASE = Phrase[frozenset[Phase]]("phase").words(
    {
        "draw phase~": frozenset({Phase.DRAW}),
        "standby phase~": frozenset({Phase.STANDBY}),
        "main phase~": MAIN_PHASES,
        "main phase 1": frozenset({Phase.MAIN1}),
        "battle phase~": frozenset({Phase.BATTLE}),
        "main phase 2": frozenset({Phase.MAIN2}),
        "end phase~": frozenset({Phase.END}),
    }
)
STEP = Phrase[Step]("battle phase step").words(
    {"start step": Step.START, "battle step": Step.BATTLE, "end step": Step.END}
)
WINDOW = Phrase[Window]("window").words(
    {
        "at the (start | beginning) of the damage step": Window.START,
        "before damage calculation": Window.BEFORE,
        "(during | at) damage calculation": Window.DURING,
        "after damage calculation": Window.AFTER,
        "at the end of the damage step": Window.END,
    }
)
PERIOD = Phrase[Period]("period").words(
    {
        "[during] (this | that) turn | per turn | each turn": Period.TURN,
        "[during the] (last | previous) turn": Period.LAST_TURN,
        "[during] this phase | per phase": Period.PHASE,
        "per battle | during (this | that) battle": Period.BATTLE,
        "per chain | in (this | the same) chain": Period.CHAIN,
        "[during] this duel | per duel": Period.DUEL,
    }
)

# "Your opponent's next", before a phase or "turn".
WHICH = Phrase[Moment]("which")
WHICH.means("this | that | the current", Moment())


@WHICH.rule("(the | <whose>) [<next=next> | <ordinal> [next]]")
def which(whose: Party = Party.ANY, next: bool = False, ordinal: int = 0) -> Moment:
    return Moment(turn=Party.ANY if whose is Party.BOTH else whose, nth=ordinal or int(next))


MOMENT = Phrase[Moment]("moment")
_FROM_NOW = (
    "[after ([its] activation | activating this (card | effect)"
    " | this (card | effect) ('s activation | is activated))]"
)
MOMENT.passes(f"<which> turn {_FROM_NOW}")


@MOMENT.rule(f"<which> <phase> {_FROM_NOW}")
def in_phase(which: Moment, phase: frozenset[Phase]) -> Moment | None:
    """The next Main Phase to begin is a first one, but the one under way may be either."""
    if phase == MAIN_PHASES:
        return replace(which, phase=Phase.MAIN1) if which.nth else None
    return replace(which, phase=min(phase))


@MOMENT.rule(f"the <phase> of <which> turn {_FROM_NOW}", "<which> turn's <phase>")
@MOMENT.rule(
    "the <phase> of the turn (this (card | effect) (is | was) activated"
    " | you activated this (card | effect))",
    which=Moment(),
)
def in_phase_of_turn(phase: frozenset[Phase], which: Moment) -> Moment | None:
    moment = in_phase(which, phase)
    return moment and replace(moment, next_turn=which.nth > 0)


@MOMENT.rule("the end of <moment>")
def end_of(moment: Moment) -> Moment | None:
    return None if moment.at_end else replace(moment, at_end=True)


class Lasts(Struct, frozen=True):
    """The two fields of a modifier that say how long it holds."""

    duration: Duration
    moment: Moment | None = None


DURATION = Phrase[Lasts]("duration")
_THIS = "(this | that | the)"
_REST_OF = "(for the (rest | remainder) of | until the end of)"
DURATION.words(
    {
        f"{_REST_OF} {_THIS} turn | [during | for] this turn [only] | until [the] end of turn": Lasts(
            Duration.TURN
        ),
        f"{_REST_OF} {_THIS} duel | during the current duel": Lasts(Duration.DUEL),
        f"({_REST_OF} | during) {_THIS} phase": Lasts(Duration.PHASE),
        f"{_REST_OF} {_THIS} chain": Lasts(Duration.CHAIN),
        f"{_REST_OF} {_THIS} battle phase | during (this | that) battle phase [only]": Lasts(
            Duration.BATTLE_PHASE
        ),
        f"({_REST_OF} | until after) {_THIS} damage step | during {_THIS} damage step only": Lasts(
            Duration.DAMAGE_STEP
        ),
        f"during [{_THIS}] damage calculation only": Lasts(Duration.CALCULATION),
        "(while | [for] as long as) (this [face-up] (card | monster) (is | remains) (face-up [on the field]"
        " | on the field) | you control this face-up card)": Lasts(Duration.SOURCE),
        "(while | as long as) (it | they) (is | are | remain~) face-up [on the field]": Lasts(
            Duration.INDEFINITE
        ),
    }
)


@DURATION.rule("until <moment>", yields=1, duration=Duration.UNTIL)
@DURATION.rule("during <moment>", yields=1, duration=Duration.LATER)
def by_moment(moment: Moment, duration: Duration) -> Lasts | None:
    """ "During your turn" is no later time, but a condition."""
    return None if duration is Duration.LATER and not moment.nth else Lasts(duration, moment)
