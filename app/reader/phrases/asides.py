"""The words round a clause: when it happens, on what condition, and reminders in brackets."""

import re

from app.effects.condition import Condition, Unseen
from app.effects.terms import Window
from app.reader import conditions
from app.reader.scope import Scope
from app.reader.text import Text

_TURN = r"(?:this|that|the|the next|your next|your opponent's next|the same|your|your opponent's|their next) turn"
_LATER_PHASE = (
    r"(?:during|at|in|at the (?:start|end|beginning) of) (?:the|your|your opponent's|their|this turn's|that turn's|this|that|each|each of your)"
    rf"(?: next| 2nd| 3rd| second)? (?:end|standby|draw|battle|main) phases?(?: [12])?(?: of {_TURN}| this turn| after (?:this card's )?activation)?"
    rf"|at the end of {_TURN}|(?:when|if) (?:it|they|this card|that monster) leaves? the field"
)
_LATER_WINDOW = (
    r"at the (?P<edge>start|end) of (?:the|that|this) damage step|(?P<side>after|before) (?:the )?damage calculation"
)
LATER = rf"(?:{_LATER_PHASE}|{_LATER_WINDOW})"

REMINDER = re.compile(
    r"\.? ?\((?:this card is (?:also still|not treated as|still treated as|also treated as) an? (?:trap|spell)(?: card)?"
    r"|even if this card leaves the field|if (?:any|possible|able|applicable)|(?:your|their|your opponent's) choice,? if tied"
    r"|if it is a monster|if it's a tie, you (?:get to )?choose|transfer its materials[^()]*|(?:xyz )?materials attached to [^()]+ (?:also )?becomes? [^()]+"
    r"|flip effects? (?:is|are) not activated(?: at this time)?|without (?:applying )?damage calculation|damage calculation is applied normally"
    r"|round(?:ed)? (?:up|down)|you (?:do not|don't) pay costs?|this is a quick effect|regardless of (?:its |their )?(?:battle )?position"
    r"|or as many as (?:possible|you can|they can)|or (?:your|their) entire hand,? if less than \d|or all,? if less than \d"
    r"|it is otherwise treated as[^()]*|skip over any that do not apply|in sequence)\.?\)"
)

# How an earlier step turned out. No situation shows this before the link resolves.
_OUTCOME = re.compile(
    r"(?:you|they|your opponent) (?:call(?:s|ed)?|guess(?:es|ed)?) (?:it )?(?:right|wrong|correctly|incorrectly)"
    r"|(?:you|they|it|your opponent) (?:do not|does not|did not|cannot|don't|do|did|does)(?: so)?"
    r"|(?:the (?:result|roll|total|toss|coin|die)s?(?: of the \w+)? (?:is|was|are|were)|you roll(?:ed)?|it is|all \d (?:results )?are|both are) "
    r"(?:an? )?(?:heads|tails|odd|even|\d[\d, or-]*(?: heads| tails| more| less| higher| lower)?)"
    r"|heads|tails|(?:you|they) (?:win|lose)"
    r"|(?:you|they|your opponent) (?:excavated|drew|revealed|sent|banished|discarded|destroyed|tributed|returned|shuffled|detached|added|paid|used) [^,]+"
)


def delay_window(match: re.Match[str]) -> Window | None:
    if match["edge"]:
        return Window.START if match["edge"] == "start" else Window.END
    if match["side"]:
        return Window.AFTER if match["side"] == "after" else Window.BEFORE
    return None


def read_proviso(text: Text, scope: Scope) -> Condition | None:
    """The clause after an "if" inside a resolution."""
    if condition := conditions.read_condition(text, scope):
        return condition
    return Unseen(span=text.span) if _OUTCOME.fullmatch(text.words) else None
