"""The words round a clause: when it happens, on what condition, and reminders in brackets."""

import re

from app.effects.condition import Condition, Unseen
from app.effects.terms import Window
from app.reader.conditions.reading import read_condition
from app.reader.phrases.phrasebook import reworded, take_out
from app.reader.scope import Scope
from app.reader.text import Text

_TURN = (
    r"(?:this|that|the|the next|your next|your opponent's next|the same|your|your opponent's|their next"
    r"|your opponent's \d(?:st|nd|rd|th)) turn"
)
_LATER_PHASE = (
    r"(?:during|at|in|at the (?:start|end|beginning) of) (?:the|your next turn's|your|your opponent's"
    r"|their|this turn's|that turn's|this|that|each|each of your)"
    r"(?: next| \d(?:st|nd|rd|th)| second| third)? (?:end|standby|draw|battle|main) phases?(?: [12])?"
    rf"(?: of {_TURN}| this turn| after (?:this card's |this effect's )?activation"
    r"| after activating this (?:card|effect)| after the attack"
    r"| of the turn (?:this (?:card|effect) (?:is|was) activated|you activated? this (?:card|effect)))?"
    rf"|at the end of {_TURN}|(?:when|if) "
    r"(?:it|they|th(?:is|at) (?:face-up )?(?:\w+ )?(?:card|monster|target)) "
    r"(?:leaves? the field|is removed from the field)(?: this turn)?"
)
_LATER_WINDOW = (
    r"at the (?P<edge>start|end) of (?:the|that|this) damage step|(?P<side>after|before) "
    r"(?:the )?damage calculation"
)
LATER = rf"(?:{_LATER_PHASE}|{_LATER_WINDOW})"

_REMINDER = re.compile(
    r"\.? ?\((?:this card is (?:also still|not treated as|still treated as|also treated as) an? "
    r"(?:trap|spell)(?: card)?"
    r"|even if this card leaves the field|if (?:any|possible|able|applicable)"
    r"|(?:your|their|your opponent's) choice,? if tied"
    r"|if it is a monster|if it's a tie, you (?:get to )?choose|transfer its materials[^()]*"
    r"|(?:xyz )?materials attached to [^()]+ (?:also )?becomes? [^()]+"
    r"|flip effects? (?:is|are) not activated(?: at this time)?"
    r"|without (?:applying )?damage calculation|damage calculation is applied normally"
    r"|round(?:ed)? (?:up|down)|no damage calculation is conducted|you (?:do not|don't) pay costs?"
    r"|this is a quick effect"
    r"|regardless of (?:its |their )?(?:battle )?position"
    r"|or as many as (?:possible|you can|they can)|or (?:your|their) entire hand,? if less than \d"
    r"|or all,? if less than \d"
    r"|if it was there when [^()]+|even if not|quick effect|this is not optional|simultaneously"
    r"|if attacked, this effect resolves after damage calculation"
    r"|(?:this|these|the) [\w/ ]*remains?(?: negated)? even (?:if|after) [^()]+"
    r"|flip monsters' effects are not activated(?: at this time)?"
    r"|(?:a|1) monster can only be equipped with 1 union monster at a time[^()]*"
    r"|you can only equip 1 monster at a time to this card(?: with this effect)?"
    r"|keep [^()]+ revealed[^()]*|you (?:cannot choose the same|can only apply each) effect [^()]+"
    r"|the card in the hand is chosen at random"
    r"|(?:when summoned, )?(?:this|that|each|the) token's (?:original )?(?:atk|def|level)[^()]+"
    r"|when summoned, its (?:atk|def)[^()]+"
    r"|if the target is set, reveal it|if it is not a (?:trap|spell) card, return it face-down"
    r"|(?:if )?face-down, reveal (?:it|them)|or your entire hand, if you do not have enough cards"
    r"|if either player has less than \d cards in their deck, reveal as many as possible"
    r"|the second special summon is treated as[^()]+"
    r"|if a card is set, reveal it|if that card is set, reveal it|regardless of their type"
    r"|or (?:your|their) entire deck, if less than \d+|even if it's tied|for no effect|at resolution[^()]*"
    r"|the (?:attacked player|activating player|(?:opponent of this card's )?activator(?: of this card)?)"
    r"|if both, apply them in sequence|when this card resolves|immediately|permanently"
    r"|this is treated as being [^()]+"
    r"|these special summons are treated as[^()]+"
    r"|other effects cannot be activated during this battle"
    r"|the effects of the face-down cards are not activated"
    r"|(?:but )?you can only (?:use|declare|banish|gain) (?:each|this) [^()]+ once per turn[^()]*"
    r"|(?:its )?flip effect is not activated|even if (?:it is )?face-down|min\. level 1|max\. 1[02]"
    r"|even though you do not control it|this is their one normal summon/set for that turn"
    r"|even if the targeting conditions are no longer correct|even if you no longer control [^()]+"
    r"|it is otherwise treated as[^()]*|skip over any that do not apply|in sequence)\.?\)"
)

# How an earlier step turned out. No situation shows this before the link resolves.
_OUTCOME = re.compile(
    r"(?:you|they|your opponent) (?:call(?:s|ed)?|guess(?:es|ed)?) (?:it )?(?:right|wrong|correctly"
    r"|incorrectly)"
    r"|(?:you|they|it|your opponent) (?:do not|does not|did not|cannot|don't|do|did|does|is not)"
    r"(?: so| take damage| have any(?: in your hand)?)?"
    r"|(?:the (?:result|roll|total|toss|coin|die)s?(?: of the \w+)? (?:is|was|are|were)"
    r"|you roll(?:ed)?|it is|all \d (?:results )?are|both are) "
    r"(?:an? )?(?:heads|tails|odd|even|\d[\d, or-]*(?: heads| tails| more| less| higher| lower)?)"
    r"|(?:at least )?\d (?:or more )?of the results (?:is|are|were) (?:heads|tails|the same)"
    r"|he/she calls it (?:right|wrong)"
    r"|the (?:discarded|sent|banished|revealed|excavated|drawn|added|destroyed|tributed) "
    r"(?:card|monster) (?:was|is) [^,]+"
    r"|you (?:summon(?:ed)?|equipped|activated) (?:it|this card) from [^,]+"
    r"|(?:both|all) the \w+ (?:monsters|cards) (?:were|are) [^,]+|all the materials [^,]+"
    r"|any [^,]+ (?:was|were) [^,]+ by this effect|you did not [^,]+ by this effect"
    r"|it was (?:face-up|an? [^,]+)|heads|tails|(?:you|they) (?:win|lose)"
    r"|(?:you|they|your opponent) (?:excavated|drew|revealed|sent|banished|discarded|destroyed"
    r"|tributed|returned|shuffled|detached|added|paid|used|picked|chose|placed"
    r"|(?:\w+ )?summon(?:ed)?|excavate|fail to find|did not|targeted|showed|equipped|negated|took|gained"
    r"|had|controlled|set|banish|place|send|roll) [^,]+"
    r"|(?:it|they|that card|the card) (?:is|was|were|are) (?:not )?"
    r"(?:the declared|that|one of the declared) [^,]+"
    r"|it (?:wasn't|was not)|it's a tie|tied|possible|this card on the field was used as material"
    r"|(?:you|they) cannot add|your result is (?:higher|lower)"
    r"|the (?:detached material|targeted monster|card sent to the gy|first card added) was [^,]+"
    r"|(?:both monsters|this effect) (?:was|were|did) [^,]+|you activated this (?:card|effect)(?: [^,]+)?"
    r"|[^,]+ (?:by this effect|when this (?:effect|card) was activated)"
)


_AT_ACTIVATION = re.compile(
    r"(?:this card|you) (?P<was>was|controlled) (?P<state>.+) "
    r"(?:at activation|when this (?:effect|card) was activated)"
)
_AT_RESOLUTION = re.compile(r" (?:when this (?:effect|card) resolves|at resolution)$")


def delay_window(match: re.Match[str]) -> Window | None:
    if match["edge"]:
        return Window.START if match["edge"] == "start" else Window.END
    if match["side"]:
        return Window.AFTER if match["side"] == "after" else Window.BEFORE
    return None


def read_proviso(text: Text, scope: Scope) -> Condition | None:
    """The clause after an "if" inside a resolution."""
    _, text = take_out(_AT_RESOLUTION, text)
    if then := _AT_ACTIVATION.fullmatch(text.words):
        text = reworded(
            text.cut(0, then.end("state")), *then.span("was"), "is" if then["was"] == "was" else "control"
        )
    if condition := read_condition(text, scope):
        return condition
    return Unseen(span=text.span) if _OUTCOME.fullmatch(text.words) else None


def without_reminders(text: Text) -> Text:
    if "(" in text.words:
        for reminder in reversed(list(_REMINDER.finditer(text.words))):
            text = reworded(text, *reminder.span(), "")
    return text.strip()
