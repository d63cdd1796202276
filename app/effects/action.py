"""One step of a cost or a resolution."""

from enum import StrEnum

from app.effects.condition import Condition
from app.effects.modifier import Modifier
from app.effects.selection import Amount, Selection
from app.effects.span import Span
from app.effects.terms import Fact, Party, Position, SummonMethod, Window, Zone
from app.effects.verb import Verb


class Join(StrEnum):
    """How an action hangs on the one before it."""

    FIRST = "first"  # it opens a sentence
    AND = "and"  # both or neither, at once
    IF_YOU_DO = "if_you_do"  # needs the one before, at once
    THEN = "then"  # needs the one before, and is later
    ALSO = "also"  # independent, at once
    AFTER_THAT = "after_that"  # independent, and later


NEEDS_PREVIOUS = (Join.AND, Join.IF_YOU_DO, Join.THEN)


class Action(Fact, frozen=True):
    verb: Verb
    cards: Selection | None = None
    party: Party = Party.YOU  # who does it, or whose LP or hand it touches
    amount: Amount | None = None  # LP, cards drawn, materials, counters (named in the amount)
    to: Zone | None = None
    onto: Selection | None = None  # what a card is equipped or attached to
    side: Party = Party.YOU  # whose field a summon or placement goes to
    position: Position | None = None  # None on CHANGE_POSITION: the other one
    method: SummonMethod | None = None
    summons_properly: bool = False  # with the monster's own materials, not just "treated as" `method`
    materials: Selection | None = None  # of a Fusion, Ritual or other summon
    materials_verb: Verb | None = None  # how they leave, if not to the GY
    modifiers: tuple[Modifier, ...] = ()
    alternatives: tuple["Action", ...] = ()
    followed_by: tuple["Action", ...] = ()  # the rest of an alternative that has several steps
    join: Join = Join.FIRST
    optional: bool = False  # "you can", inside a resolution
    conditions: tuple[Condition, ...] = ()  # checked as it resolves
    glimpsed: bool = False  # a verb in an unread clause; with a ref, `any_of` holds the zones named near it
    settled: bool = False  # its conditions are about the activation, and so known from then on
    ignores_conditions: bool = False  # "ignoring its Summoning conditions"
    mutes_flips: bool = False  # "Flip Effects are not activated"
    delayed: bool = False  # it happens after the link has resolved: "during the End Phase"
    delayed_to: Window | None = None  # ... in this window of a battle that involves this card
    span: Span | None = None


Cost = Action
