"""What the words before the colon ask for."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Cost
from app.effects.condition import Condition
from app.effects.effect import Limit, Part, Unread
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.terms import Zone
from app.effects.trigger import Timing, Trigger

NO_TIMING = Timing()


class Requirements(Struct):
    """An effect gathers these with `add`. One that a rule has built is never changed."""

    timing: Timing = NO_TIMING
    triggers: tuple[Trigger, ...] = ()
    responses: tuple[Response, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Limit, ...] = ()
    zones: frozenset[Zone] = frozenset()
    costs: tuple[Cost, ...] = ()  # "instead of conducting your normal draw"
    unread: tuple[Unread, ...] = ()
    quick: bool = False  # "(Quick Effect)"
    either_turn: bool = False  # "during either player's turn"
    optional: bool = False  # "you can" stands before the colon
    after_link: bool = False  # "if" a card is activated, rather than "when"

    @property
    def awaits(self) -> bool:
        return bool(self.triggers or self.responses)

    @property
    def is_only_a_state(self) -> bool:
        return bool(self.conditions) and not (self.awaits or self.timing.span)

    def await_unread(self) -> None:
        """Take the clauses that were not understood for an event, since something else shows one."""
        for clause in self.unread:
            if clause.part is Part.CONDITION:
                self.triggers += (Trigger(happening=Happening.OTHER, span=clause.span),)
        self.unread = tuple(
            replace(each, part=Part.TRIGGER) if each.part is Part.CONDITION else each for each in self.unread
        )

    def add(self, other: "Requirements") -> None:
        if other.timing != NO_TIMING:
            self.timing = self.timing.narrowed(other.timing)
        self.triggers += other.triggers
        self.responses += other.responses
        self.conditions += other.conditions
        self.limits += other.limits
        self.zones |= other.zones
        self.costs += other.costs
        self.unread += other.unread
        self.quick |= other.quick
        self.either_turn |= other.either_turn
        self.optional |= other.optional
        self.after_link |= other.after_link


def together(*parts: Requirements) -> Requirements:
    whole = Requirements()
    for part in parts:
        whole.add(part)
    return whole


def requiring(*conditions: Condition) -> Requirements:
    return Requirements(conditions=conditions)
