"""Following a story on to its results: through the triggers that it sets off, and into later phases."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.ask.answers.finding import Evaluate, Finding, weigh
from app.ask.answers.outcomes import played_out, unless_refused, with_figures
from app.ask.matching import Doer
from app.ask.staging.hints import best_cues
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial, judged
from app.ask.story import Horizon, Play, Story, Thing, Time, Use, is_present
from app.effects.terms import MAIN_PHASES, Phase, Step
from app.engine.ruling import Ruling, Verdict
from app.engine.situation import EndTurn, EnterPhase, Event

_PHASES = tuple(Phase)
_MOST_TRIGGERS = 2


def followed(
    story: Story,
    stage: Stage,
    read: Evaluate,
    doers: Iterable[Doer],
    patient: Thing | None = None,
    *,
    last: Sequence[Play] = (),
    spared: Play | None = None,
    needs_figures: bool = False,
) -> Finding | None:
    """As it was told; and if that is no yes, with each trigger that would bring it about."""

    def weighed(plays: list[Play], play: Play | None) -> Finding | None:
        scenes = played_out(story, stage, plays, play if play in plays else None)
        return weigh(with_figures(scenes) if needs_figures else scenes, unless_refused(play, read), but=play)

    told = weighed(list(last), spared)
    if told and (told.verdict in (Verdict.YES, None) or told.fault):
        return told
    refusal = None
    for doer in [each for each in doers if _is_unplayed_trigger(story, each, last)][:_MOST_TRIGGERS]:
        play = set_off(story, doer, patient)
        found = weighed([*last, play], play)
        if found and found.verdict is not Verdict.NO:
            return found
        refusal = refusal or found
    return refusal if refusal and (told is None or told.verdict is Verdict.NO) else told


def _is_unplayed_trigger(story: Story, doer: Doer, last: Sequence[Play]) -> bool:
    known, label = doer.thing.known, doer.cue.effect.label
    plays = [play for play in (*story.plays, *last) if is_present(play)]
    uses = (play for play in plays if isinstance(play, Use) and play.card is doer.thing)
    meant = (cue for use in uses if known for cue in best_cues(known, use.hint).cues)
    is_played = any(cue.effect.label == label for cue in meant)
    is_due = bool(plays) if doer.cue.effect.triggers else _own_time(story, doer) is not None
    is_left_to_the_engine = doer.cue.effect.mandatory and story.horizon is not None
    return doer.waits and is_due and not (is_played or is_left_to_the_engine)


def _own_time(story: Story, doer: Doer) -> Time | None:
    """The later moment of this turn that an effect with no event names."""
    timing, horizon = doer.cue.effect.timing, story.horizon
    if timing.windows or timing.phases & MAIN_PHASES or (horizon and horizon.turns):
        return story.now if timing.windows and story.attack else None
    phase = Phase.BATTLE if timing.steps else next(iter(timing.phases), None)
    if phase is None or _PHASES.index(phase) < _PHASES.index(story.now.phase or Phase.MAIN1):
        return None
    if horizon and horizon.phase and _PHASES.index(phase) > _PHASES.index(horizon.phase):
        return None
    return Time(story.now.turn, phase, Step.END if Step.END in timing.steps else None)


def set_off(story: Story, doer: Doer, patient: Thing | None = None) -> Use:
    effect = doer.cue.effect
    time = (None if effect.triggers else _own_time(story, doer)) or story.now
    on = patient if effect.targets and patient is not doer.thing else None
    return Use(doer.thing, on, hint=doer.hint, time=time, is_later=True, is_set_off=True)


def is_unsettled(trial: Trial) -> bool:
    return trial.scene.story.horizon is not None or bool(trial.ruling.now.triggers)


def carried_on(trial: Trial, horizon: Horizon | None = None, *, through: bool = False) -> Trial | None:
    """With the attack and all that is mandatory over, at the horizon or, if `through`, just past it."""
    ruling, horizon = trial.ruling, horizon or trial.scene.story.horizon
    if ruling.replay and ruling.replay.verdict is not Verdict.NO:
        return None
    if not (horizon or ruling.now.triggers or trial.scene.stage.attack):
        return trial
    scene = trial.scene.fork()
    horizon = replace(horizon, turn=horizon.turn and trial.seat(horizon.turn)) if horizon else Horizon()
    scene.stage.events += _way_to(horizon, ruling, through=through)
    return judged(scene)


def _way_to(horizon: Horizon, ruling: Ruling, *, through: bool) -> list[Event]:
    now = ruling.phase or Phase.MAIN1
    is_another_turn = horizon.turn not in (None, ruling.turn_player)
    phase = horizon.phase or (Phase.MAIN1 if horizon.turns or is_another_turn else now)
    turns = int(bool(horizon.turns) or is_another_turn or _PHASES.index(phase) < _PHASES.index(now))
    turns += bool(turns and horizon.turn and not is_another_turn)
    events: list[Event] = [EndTurn(phase=Phase.DRAW) for _ in range(turns)]
    if through and horizon.phase is Phase.END:
        return [*events, EndTurn(phase=Phase.DRAW)]
    if through and horizon.phase is Phase.BATTLE:
        phase = Phase.MAIN2
    # Entering a phase a second time lets its mandatory effects happen.
    return [*events, EnterPhase(phase=phase), EnterPhase(phase=phase)]
