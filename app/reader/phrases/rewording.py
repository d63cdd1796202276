"""Rarer wordings, brought to the plain order of verb and object."""

import re

from app.reader.phrases.nouns import LP
from app.reader.phrases.phrasebook import joined, reworded
from app.reader.text import Text

_ACTIVE = {
    "destroyed": "destroy",
    "sent": "send",
    "banished": "banish",
    "removed": "remove",
    "returned": "return",
    "returns": "return",
    "added": "add",
    "shuffled": "shuffle",
    "changed": "change",
    "flipped": "flip",
    "switched": "switch",
    "special summoned": "special summon",
    "discarded": "discard",
    "placed": "place",
    "negated": "negate",
}
_PASSIVE = re.compile(
    r"(?P<cards>(?:it|they|th(?:is|at|e|ose)|all|level|defense position|attack position)\b[^,]*?) "
    r"(?:(?:is|are) (?:then |also |immediately )?|(?=returns))"
    rf"(?P<verb>{'|'.join(_ACTIVE)})(?P<rest>(?: (?:to|into|on|from play|face-)\b.*)?)"
)
_RITUAL = re.compile(r"(?:this card )?(?:is|can be) used to (?=ritual summon )")
_LIFE_BECOMES = re.compile(
    rf"(?P<whose>your|your opponent's|their|both players'|each player's) {LP} becomes? "
)


def in_usual_words(text: Text) -> Text | None:
    if ritual := _RITUAL.match(text.words):
        return text.cut(ritual.end())
    if life := _LIFE_BECOMES.match(text.words):
        return reworded(text, 0, life.end(), f"make {life['whose']} lp ")
    passive = _PASSIVE.fullmatch(text.words)
    if passive is None or (
        passive["verb"] == "negated" and not re.search("activation|attack|summon", passive["cards"])
    ):
        return None
    cards = text.group(passive, "cards")
    return joined(reworded(cards, 0, 0, _ACTIVE[passive["verb"]] + " "), text.group(passive, "rest"))
