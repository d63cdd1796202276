"""Putting a play to the engine before it is made, to learn whether to offer it."""

from app.contract.reply import worded
from app.engine.effort import MOST_STEPS, TooIntricate
from app.engine.judge import judge
from app.engine.ruling import Reason, Ruling
from app.engine.situation import CardId, Situation

# One page tries a dozen plays, so each gets a share of the work that a ruling may take.
_STEPS = MOST_STEPS // 6


def objections_to_last(situation: Situation) -> list[Reason]:
    ruling, last = _tried(situation), len(situation.events) - 1
    objections = worded(ruling, situation).illegal if ruling else []
    return [reason for objection in objections if objection.event == last for reason in objection.reasons]


def first_options(situation: Situation) -> list[CardId | int]:
    ruling = _tried(situation)
    return ruling.open[0].options if ruling and ruling.open else []


def _tried(situation: Situation) -> Ruling | None:
    try:
        return judge(situation, _STEPS, only=())
    except TooIntricate:
        return None
