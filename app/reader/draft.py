"""An effect while it is being read: the parts gathered so far."""

from dataclasses import dataclass

from msgspec.structs import replace

from app.effects.action import Action, Cost, Modifier
from app.effects.condition import Condition
from app.effects.effect import Effect, Limit, Option, Part, Unread
from app.effects.response import Response
from app.effects.selection import Selection
from app.effects.span import Span
from app.effects.terms import Zone
from app.effects.trigger import Timing, Trigger
from app.reader.conditions.requirements import Requirements
from app.reader.text import Text
from app.reader.topics import unread

_NO_TIMING = Timing()
_NO_TEXT = Text.of("")


@dataclass(slots=True)
class Draft:
    of_card: bool = False  # it is the activation of a Spell or Trap Card
    flip: bool = False
    optional: bool = False
    quick: bool = False  # "(Quick Effect)"
    either_turn: bool = False
    lead_in: Text = _NO_TEXT  # the words up to the semicolon
    body: Text = _NO_TEXT  # the words after it
    first_option: Text = _NO_TEXT  # the lead-in of its first bullet
    zones: frozenset[Zone] = frozenset()  # where its words say that this card is
    timing: Timing = _NO_TIMING
    triggers: tuple[Trigger, ...] = ()
    responses: tuple[Response, ...] = ()
    conditions: tuple[Condition, ...] = ()
    costs: tuple[Cost, ...] = ()
    targets: tuple[Selection, ...] = ()
    actions: tuple[Action, ...] = ()
    options: tuple[Option, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    oaths: tuple[Modifier, ...] = ()
    limits: tuple[Limit, ...] = ()
    wider_if: tuple[Condition, ...] = ()
    quick_if: tuple[Condition, ...] = ()
    must_stay: Span | None = None
    unread: tuple[Unread, ...] = ()

    @property
    def awaits_something(self) -> bool:
        return bool(self.triggers or self.responses)

    def require(self, needs: Requirements) -> None:
        if needs.timing != _NO_TIMING:
            self.timing = self.timing.narrowed(needs.timing)
        self.triggers += needs.triggers
        self.responses += needs.responses
        self.conditions += needs.conditions
        self.limits += needs.limits
        self.zones |= needs.zones
        self.costs += needs.costs
        self.unread += needs.unread
        self.quick |= needs.quick
        self.either_turn |= needs.either_turn
        self.optional |= needs.optional

    def leave_unread(self, part: Part, text: Text) -> None:
        self.unread += (unread(part, text),)

    def as_option(self, span: Span) -> Option:
        return Option(
            timing=None if self.timing == _NO_TIMING else self.timing,
            triggers=self.triggers,
            responses=self.responses,
            conditions=self.conditions,
            costs=self.costs,
            targets=self.targets,
            actions=self.actions,
            limits=self.limits,
            oaths=self.oaths,
            span=span,
        )

    def filling(self, effect: Effect) -> Effect:
        return replace(
            effect,
            timing=self.timing,
            triggers=self.triggers,
            responses=self.responses,
            conditions=effect.conditions + self.conditions,
            costs=self.costs,
            targets=self.targets,
            actions=self.actions,
            options=self.options,
            modifiers=self.modifiers,
            oaths=self.oaths,
            limits=self.limits + effect.limits,
            wider_if=self.wider_if,
            quick_if=self.quick_if,
            must_stay=self.must_stay,
            unread=self.unread,
        )
