"""Weighing the ways of staging a story: an answer stands only where the likeliest ones agree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from app.ask.reply import Kind
from app.ask.staging.hints import label_of
from app.ask.staging.scene import Fork, Scene
from app.ask.staging.trial import Trial, judged
from app.ask.story import Play, Thing
from app.engine.ruling import RANKS, Objection, Reason, Verdict
from app.wording.headline import explained
from app.wording.language import _

_MOST_TRIALS = 20
_MISTIMED = frozenset({"wrong_turn", "not_your_turn", "summon_not_your_turn"})
_BESIDE_THE_POINT = frozenset({"trigger_unmet", "nothing_to_answer", "no_way", "too_slow", "not_open"})
OPPOSITES = {Verdict.YES: Verdict.NO, Verdict.NO: Verdict.YES}


@dataclass
class Finding:
    verdict: Verdict | None
    statement: str
    trial: Trial
    reasons: list[Reason] = field(default_factory=list)
    kind: Kind = Kind.ACTIVATION
    understood: str = ""
    about: Thing | None = None
    play: Play | None = None  # the play in question, which the board that is shown stops short of
    fault: Objection | None = None  # a play of the story that the rules refuse
    undecided: list[Fork] = field(default_factory=list)  # the readings that disagree
    others: list[Fork] = field(default_factory=list)  # the readings that were not taken

    def reversed(self) -> "Finding":
        return replace(self, verdict=OPPOSITES.get(self.verdict, self.verdict) if self.verdict else None)

    @property
    def dullness(self) -> int:
        """A refusal for being in the wrong place or turn teaches little, if there is another way."""
        if self.verdict is not Verdict.NO or not self.reasons:
            return 0
        rule, why = self.reasons[0].rule, self.reasons[0].values.get("why")
        return 2 if rule == "act.location" or why in _MISTIMED else int(why in _BESIDE_THE_POINT)


Evaluate = Callable[[Trial], Finding | None]


def yes_or_no(holds: bool) -> Verdict:
    return Verdict.YES if holds else Verdict.NO


def weigh(scenes: list[Scene], evaluate: Evaluate, *, but: Play | None = None) -> Finding | None:
    """`but` is a play that may be illegal without spoiling the story."""
    found: list[Finding] = []
    spoilt: list[Trial] = []
    for scene in scenes[:_MOST_TRIALS]:
        telling = [each for each in found if each.dullness < 2]
        if telling and scene.strain > telling[0].trial.scene.strain:
            break
        if any(
            each.verdict is Verdict.YES and _reading(each.trial.scene) == _reading(scene) for each in found
        ):
            continue
        if (trial := judged(scene)) is None:
            continue
        if trial.faults(but=but):
            spoilt.append(trial)
        elif finding := evaluate(trial):
            found.append(finding)
    if not found or all(each.dullness == 2 for each in found):
        short = (each for each in spoilt if all(map(each.is_shortfall, each.faults(but=but))))
        found += filter(None, map(evaluate, short)) if not found else ()
    result = _agreed(found) if found else _refused(spoilt, but)
    if result:
        taken = result.trial.scene.forks
        result.others = _distinct(fork for scene in scenes for fork in scene.forks if fork not in taken)
    return result


def _reading(scene: Scene) -> tuple[object, ...]:
    return tuple(_key(fork) for fork in scene.forks if not fork.is_free)


def _key(fork: Fork) -> tuple[object, ...]:
    return fork.thing, fork.known, fork.cue and label_of(fork.cue), fork.variant


def _distinct(forks: Iterable[Fork]) -> list[Fork]:
    return list({(*_key(fork), fork.cue and fork.cue.by_battle): fork for fork in forks}.values())


def _agreed(found: list[Finding]) -> Finding:
    found = [each for each in found if each.dullness < 2] or found[:1]
    best: dict[tuple[object, ...], Finding] = {}
    for each in sorted(found, key=lambda each: (RANKS[each.verdict or Verdict.YES], each.dullness)):
        best.setdefault(_reading(each.trial.scene), each)
    first, *rest = best.values()
    if all(each.verdict is first.verdict for each in rest):
        return first
    shared = set.intersection(*(set(reading) for reading in best))
    forks = (fork for each in best.values() for fork in each.trial.scene.forks)
    undecided = _distinct(fork for fork in forks if not fork.is_free and _key(fork) not in shared)
    return replace(first, verdict=Verdict.DEPENDS, undecided=undecided, play=None)


def _refused(spoilt: list[Trial], but: Play | None) -> Finding | None:
    """The story cannot have happened as it was told."""
    findings = []
    for trial in spoilt:
        fault = trial.faults(but=but)[0]
        refusal = _("that attack is not allowed") if fault.event is None else _("that play is not allowed")
        statement = explained(refusal, fault.reasons, trial.names)
        if but and trial.never_comes(but, fault):
            return Finding(Verdict.NO, statement, trial, fault.reasons)
        findings.append(Finding(Verdict.NO, statement, trial, fault.reasons, fault=fault))
    best = min(findings, key=lambda each: each.dullness, default=None)
    return best and replace(best, verdict=Verdict.DEPENDS)
