"""When a clause says that something happens."""

from dataclasses import dataclass, field, replace

from app.ask.grammar.clauses import Clause
from app.ask.grammar.phrases import Moment, NotUnderstood
from app.ask.grammar.referents import Referents
from app.ask.story import Act, Time
from app.effects.terms import DAMAGE_STEP, WINDOWS, Phase, Step, Window

_WHOLE_STEP = tuple(window for window in WINDOWS if window in DAMAGE_STEP)
_PHASES = tuple(Phase)
BEFORE_BATTLE = (Phase.DRAW, Phase.STANDBY, Phase.MAIN1)
_BESIDE = {"before": -1, "after": 1}
# By window, and then by "before", "after", "start" or "end".
_AROUND: dict[str, dict[str, tuple[Window, ...]]] = {
    "damage_step": {
        "before": (Window.BATTLE_STEP,),
        "start": (Window.START,),
        "end": (Window.END,),
        "after": (),
    },
    Window.DURING: {"before": (Window.BEFORE,), "after": (Window.AFTER,)},
    Window.DECLARATION: {"before": (), "after": (Window.BATTLE_STEP,)},
    Window.BATTLE_STEP: {"before": (), "after": _WHOLE_STEP},
}


@dataclass
class Said:
    """All that one clause says of time."""

    time: Time = field(default_factory=Time)
    is_now: bool = False
    is_this_turn: bool = False
    is_later: bool = False
    is_next_turn: bool = False
    is_outside: bool = False
    is_numbered: bool = False
    turns_on: int = 0  # since the turn that was last given a number


def time_in(clause: Clause, referents: Referents, said: Said | None = None) -> Said:
    said = said or Said()
    is_denied = clause.is_negated and clause.verb is None and not clause.peek("legal")
    for part in (clause, *clause.details):
        for moment in [each for each in part.rest if isinstance(each, Moment)]:
            if moment.relation == "until" and moment.unit.sort == "window" and "can" in clause.helpers:
                raise NotUnderstood
            part.rest.remove(moment)
            is_of_the_question = clause.is_inverted and not (moment.ago or moment.order == "last")
            if (part.lead == "which" and not is_of_the_question) or moment.relation == "until":
                continue
            _add_moment(said, moment, referents, is_denied=is_denied)
        while when := part.take("when"):
            said.is_now |= when.value == "now"
            said.is_this_turn |= when.value in ("this_turn", "just")
            said.is_later |= when.value == "later"
            said.is_next_turn |= when.value == "next_turn"
            if when.value == "earlier":
                said.time = replace(said.time, is_earlier=True)
            elif when.value == "last_turn":
                said.time = replace(said.time, turns_ago=1)
    clause.is_dated = bool(said.time.turns_ago or said.time.is_earlier)
    return said


def _add_moment(said: Said, moment: Moment, referents: Referents, *, is_denied: bool) -> None:
    time, unit, story = said.time, moment.unit, referents.story
    seat = referents.seat(moment.owner)
    if moment.relation == "outside" or is_denied:
        said.is_outside = True
        if unit.sort == "turn" and seat:
            said.time = replace(time, turn="2" if seat == "1" else "1")
        elif unit.value == Phase.BATTLE:
            story.denied.add(Act.ATTACK)
        elif unit.value == Phase.MAIN1:
            said.time = replace(time, phase=Phase.END)
        return
    time = replace(
        time, turn=seat or time.turn, turns_ago=moment.ago or int(moment.order == "last") or time.turns_ago
    )
    said.is_next_turn |= moment.order == "next"
    if unit.sort == "turn":
        said.is_this_turn |= moment.order in ("same", "the") and not moment.number
        if moment.number and not (moment.owner and moment.number > 1 and not story.is_tag):
            number = max(moment.number + _BESIDE.get(moment.relation, 0), 1)
            said.turns_on = max(number - (story.turn_number or number), 0)
            story.turn_number, said.is_numbered = number, True
        if moment.edge:
            time = replace(time, phase=Phase.END if moment.edge == "end" else Phase.DRAW)
    elif unit.sort == "phase":
        index = _PHASES.index(Phase(unit.value)) + _BESIDE.get(moment.relation, 0)
        if not 0 <= index < len(_PHASES):
            raise NotUnderstood
        step = Step(moment.edge) if moment.edge and _PHASES[index] is Phase.BATTLE else time.step
        time = replace(time, phase=_PHASES[index], step=step)
    elif unit.sort == "step":
        time = replace(time, phase=Phase.BATTLE, step=Step(unit.value))
    else:
        usual = _WHOLE_STEP if unit.value == "damage_step" else (Window(unit.value),)
        windows = _AROUND.get(unit.value, {}).get(moment.relation or moment.edge, usual)
        is_narrower = not time.windows or len(windows) < len(time.windows)
        time = replace(time, phase=Phase.BATTLE, windows=windows if is_narrower else time.windows)
    said.time = time


def merged(old: Time, new: Time) -> Time:
    """The moment once `new` has been said."""
    if new.phase is None:
        return replace(old, turn=new.turn or old.turn)
    is_vaguer = new.phase is old.phase and not new.windows and not new.step and len(old.windows) == 1
    step = new.step or (
        old.step if new.phase is old.phase and old.step is Step.START and not new.windows else None
    )
    return Time(new.turn or old.turn, new.phase, step, old.windows if is_vaguer else new.windows)
