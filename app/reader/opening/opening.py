"""What the words before the colon say, and how the readings of their clauses add up."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from app.effects.condition import AnyOf, Condition
from app.effects.effect import Limit, Part, Unread
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.terms import Zone
from app.effects.trigger import Timing, Trigger

NO_TIMING = Timing()


@dataclass(slots=True)
class Opening:
    timing: Timing = field(default=NO_TIMING)
    triggers: tuple[Trigger, ...] = ()
    responses: tuple[Response, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Limit, ...] = ()
    zones: frozenset[Zone] = frozenset()
    unread: tuple[Unread, ...] = ()
    quick: bool = False  # "(Quick Effect)"
    either_turn: bool = False  # "during either player's turn"
    optional: bool = False  # "you can" stands before the colon
    after_link: bool = False  # "if" a card is activated, rather than "when"

    @property
    def is_only_a_state(self) -> bool:
        return bool(self.conditions) and not (self.triggers or self.responses or self.timing.span)

    def await_unread(self) -> None:
        """Take the clauses that were not understood for an event, since something else shows one."""
        for clause in self.unread:
            if clause.part is Part.CONDITION:
                self.triggers += (Trigger(happening=Happening.OTHER, span=clause.span),)
        self.unread = tuple(
            replace(each, part=Part.TRIGGER) if each.part is Part.CONDITION else each for each in self.unread
        )

    def add(self, other: "Opening") -> None:
        if other.timing is not NO_TIMING:
            self.timing = self.timing.narrowed(other.timing)
        self.triggers += other.triggers
        self.responses += other.responses
        self.conditions += other.conditions
        self.limits += other.limits
        self.zones |= other.zones
        self.unread += other.unread
        self.quick |= other.quick
        self.either_turn |= other.either_turn
        self.optional |= other.optional
        self.after_link |= other.after_link


def alternatives(clauses: list[tuple[bool, Opening]]) -> list[Opening]:
    """Add up the clauses between each "or". Each comes with whether one stands before it."""
    arms = [Opening()]
    previous = None
    for after_or, clause in clauses:
        arm = arms[-1]
        if after_or and previous and previous.is_only_a_state and clause.is_only_a_state:
            either = AnyOf((arm.conditions[-1], *clause.conditions), span=arm.conditions[-1].span)
            arm.conditions, clause.conditions = arm.conditions[:-1], (either,)
        elif after_or and previous and previous.is_only_a_state and clause.unread:
            arm.conditions = arm.conditions[:-1]  # it need not hold if the unread alternative does
        elif after_or and previous and previous.unread and clause.is_only_a_state:
            continue
        elif after_or and previous:
            arms.append(Opening())
        arms[-1].add(clause)
        previous = clause
    return arms


def combined(arms: list[Opening]) -> Opening:
    if len(arms) == 1:
        return arms[0]
    _keep_apart(arms)
    whole = Opening()
    for arm in arms:
        whole.add(arm)
    return whole


def _keep_apart(arms: list[Opening]) -> None:
    """In "if it is Summoned, or at the end of the Battle Phase" the time binds one alternative only."""
    first = arms[0]
    timed = (
        bool(first.timing.windows or first.timing.steps)
        or bool(first.timing.phases and not (first.triggers or first.responses))
        or any(arm.timing.windows or arm.timing.phases for arm in arms[1:])
    )
    awaited = any(arm.triggers or arm.responses for arm in arms)
    for arm in arms:
        if awaited and not (arm.triggers or arm.responses):
            arm.await_unread()
        if timed and not arm.responses:
            triggers = arm.triggers or (Trigger(happening=Happening.TIME, span=arm.timing.span),)
            arm.triggers = tuple(
                replace(each, timing=arm.timing, conditions=arm.conditions) for each in triggers
            )
            arm.timing, arm.conditions = NO_TIMING, ()
        elif arm.timing.excludes_damage_step and arm is not arms[-1] and arm.triggers:
            ban = Timing(excludes_damage_step=arm.timing.excludes_damage_step)
            arm.triggers = tuple(replace(each, timing=ban) for each in arm.triggers)
            arm.timing = replace(arm.timing, excludes_damage_step=None)
