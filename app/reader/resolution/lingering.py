"""Clauses of a resolution that leave something in force."""

from msgspec.structs import asdict

from app.effects.action import Action
from app.reader.resolution.step import SINGLE, Step, Steps


@SINGLE.rule("<actions:lasting step>")
def lasting(actions: tuple[Action, ...]) -> Steps:
    return tuple(Step(**asdict(action), has_subject=True) for action in actions)
