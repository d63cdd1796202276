"""The phrases by which one part of the grammar uses another. Each part enters the rules of its own."""

from app.effects.action import Action, Modifier
from app.effects.condition import Condition
from app.effects.response import Response
from app.effects.selection import Selection
from app.effects.trigger import Timing, Trigger
from app.reader.grammar.phrase import Phrase

# conditions/
CONDITION = Phrase[Condition]("condition")  # after "if" or "while": "you control no monsters"
EVENT = Phrase[tuple[Trigger, ...]]("event")  # after "when" or "each time": "a monster is destroyed"
TIMING = Phrase[Timing]("timing")  # "during your Main Phase"
ACTIVATION = Phrase[Response]("activation")  # what can be activated: "Spell Cards or monster effects"

# costs/, targets/ and resolution/
COSTS = Phrase[tuple[Action, ...]]("costs")  # "discard 1 card and pay 500 LP"
COSTS_BY = Phrase[tuple[Action, ...]]("costs by")  # after "by": "discarding 1 card"
TARGETS = Phrase[tuple[Selection, ...]]("targets")  # "target 1 monster on the field"
STEPS = Phrase[tuple[Action, ...]]("steps")  # "destroy it, and if you do, draw 1 card"

# continuous/
LASTING_CLAUSE = Phrase[tuple[Modifier, ...]]("lasting clause")  # "it gains 500 ATK until the End Phase"
LASTING_STEP = Phrase[tuple[Action, ...]]("lasting step")  # the same, as the steps that start it
