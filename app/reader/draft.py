"""An effect while it is being read: the parts gathered so far."""

from dataclasses import dataclass, field

from app.effects.action import Action, Cost, Modifier
from app.effects.condition import Condition
from app.effects.effect import Limit, Option, Part, Unread
from app.effects.selection import Selection
from app.effects.span import Span
from app.reader.opening.opening import Opening
from app.reader.text import Text
from app.reader.topics import topics_of


@dataclass(slots=True)
class Draft:
    opening: Opening = field(default_factory=Opening)
    of_card: bool = False  # it is the activation of a Spell or Trap Card
    flip: bool = False
    optional: bool = False
    lead_in: str = ""  # the words up to the semicolon
    body: str = ""  # the words after it
    costs: tuple[Cost, ...] = ()
    targets: tuple[Selection, ...] = ()
    actions: tuple[Action, ...] = ()
    options: tuple[Option, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    oaths: tuple[Modifier, ...] = ()
    limits: tuple[Limit, ...] = ()
    quick_if: tuple[Condition, ...] = ()
    must_stay: Span | None = None
    unread: tuple[Unread, ...] = ()

    def leave_unread(self, part: Part, text: Text) -> None:
        self.unread += (Unread(part=part, span=text.span, topics=topics_of(text)),)
