"""Brackets that only restate a rule of the game, or what the words before them already say."""

from app.effects.selection import CardFilter, Past
from app.effects.terms import Zone
from app.effects.trigger import Trigger
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import ZONE, Place
from app.reader.lexicon.words import IS, ITS, WAS

_LEAVES = "(if | after) this card leaves the field"
_REMAINS = "(this | these | the) [atk [/ def] | def] [gain | loss | change~ | effect~] (remain~ | applies)"
_UNAFFECTED = "[or the monster becomes unaffected by card effects]"
_IN_ORDER = "[, and you resolve them in the listed order , skipping any that were not chosen]"
_PARAPHRASES = (
    f"[{_REMAINS}] even {_LEAVES} {_UNAFFECTED}",
    f"even after they are summoned [/ set] [, and even {_LEAVES}]",
    "even if not | even if [it is] face-down | even if it's tied",
    "even if you no longer control (it | this face-up card) | even though you do not control it",
    f"regardless of [{ITS}] ([battle] position | type)",
    "if (any | applicable)",
    "permanently | immediately | simultaneously | in sequence | for no effect",
    "this is not optional",
    "face-down defense position monsters are flipped to face-up attack position",
    "damage calculation is applied normally",
    "without [applying] damage calculation | no damage calculation is conducted",
    "skip over any that do not apply | if both , apply them in sequence",
    "you (do not | don't) pay cost~",
    "if [(a | that | the) (card | target) is] (set | face-down) , reveal (it | them)",
    f"the effects of the face-down cards {IS} not activated",
    "when this card resolves | even if the targeting conditions are no longer correct",
    f"you cannot choose the same effect twice {_IN_ORDER} | you can only apply each effect once {_IN_ORDER}",
    "if attacked , this effect resolves after damage calculation",
    "this card is not treated as a (trap | spell) [card]",
    "round~ up | rounded up",
    "if revealed from the hand , shuffle into the main deck | regardless of their type",
)

REMINDER = Phrase[bool]("reminder text")
for _words in _PARAPHRASES:
    REMINDER.means(rf"[.] \( ({_words}) [.] \)", True)


@REMINDER.rule(
    rf"\( if it was there when (<cards> {WAS} <past> [(or | /) <past>] | <event> | the summon resolved"
    r" | (you | they) (activated [/ negated] | tributed) | that spell/trap left"
    r" | the battle position was changed) \)"
)
def was_there(
    past: tuple[Past, ...], cards: CardFilter | None = None, event: tuple[Trigger, ...] = ()
) -> bool:
    """It repeats the trigger, which any card in the GY must have been there for."""
    return True


@ZONE.rule("<zone> <reminder:reminder text>", yields=1)
def reminded(zone: Place, reminder: bool) -> Place | None:
    return zone if zone.zones <= {Zone.GRAVEYARD, Zone.HAND} else None
