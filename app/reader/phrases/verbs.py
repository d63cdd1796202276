"""The table of verbs, and what their rules share."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.selection import Selection
from app.effects.terms import Party, Zone
from app.reader import nouns
from app.reader.phrases.filters import placed
from app.reader.phrases.phrasebook import Found, Phrasebook
from app.reader.scope import Scope
from app.reader.text import Text

Meaning = Action | Sequence[Action] | None
VerbRule = Callable[[Found], Meaning]

# By the verb's plain form. A rule's pattern covers the words after the verb.
VERBS: defaultdict[str, Phrasebook[VerbRule]] = defaultdict(Phrasebook)

PLAYER = (
    r"(?:you|yourself|your opponent|the opponent|they|them|each player|both players|that player|the turn player|the player"
    r"|(?:its|their|the|that (?:monster|card|target)'s|(?:this card|the [a-z]+ (?:monster|card))'s) (?:controller|owner)s?"
    r"|the (?:controller|owner) of (?:this card|it|(?:that|the [a-z]+) (?:card|monster|target)))"
)
_FRONTED_PLACE = re.compile(r"(?P<place>from [^\"\d]+?),? (?P<cards>(?:\d|up to |any number |as many ).+)")


def verb(names: str, *patterns: str) -> Callable[[VerbRule], VerbRule]:
    """Enter a rule under each of the verbs in `names`, which are parted by "|"."""

    def enter(rule: VerbRule) -> VerbRule:
        for name in names.split("|"):
            VERBS[name].rule(*patterns)(rule)
        return rule

    return enter


def player_named(words: str) -> Party:
    if words in ("", "you", "yourself"):
        return Party.YOU
    if words in ("each player", "both players"):
        return Party.BOTH
    if words == "the turn player":
        return Party.TURN_PLAYER
    if words.startswith(("this card's", "the controller of this", "the owner of this")):
        return Party.YOU
    if "owner" in words:
        return Party.OWNER
    return Party.CONTROLLER if "controller" in words or words.endswith("player") else Party.OPPONENT


def joined(*pieces: Text) -> Text:
    """Pieces run together with spaces. Offsets inside the result are only approximate."""
    kept = [piece for piece in pieces if piece] or [pieces[0]]
    raw, words = " ".join(piece.raw for piece in kept), " ".join(piece.words for piece in kept)
    return Text(raw, words, min(piece.start for piece in kept), kept[0].box)


def take_out(pattern: re.Pattern[str], text: Text) -> tuple[re.Match[str] | None, Text]:
    """Find an adverbial such as "in Defense Position", wherever it stands, and close the gap."""
    match = pattern.search(text.words)
    if match is None:
        return None, text
    before, after = text.cut(0, match.start()), text.cut(match.end())
    return match, Text(before.raw + after.raw, before.words + after.words, text.start, text.box).strip(" ,")


def objects(
    text: Text, scope: Scope, zones: frozenset[Zone] = frozenset(), party: Party = Party.ANY
) -> tuple[Selection, ...] | None:
    """The cards that a verb acts on; `zones` and `party` say where they are if the text does not."""
    text = text.strip(" ,")
    if fronted := _FRONTED_PLACE.fullmatch(text.words):
        cards, place = text.group(fronted, "cards"), text.group(fronted, "place")
        exception = cards.words.find(", except")
        head, tail = (cards.cut(0, exception), cards.cut(exception + 2)) if exception > 0 else (cards, cards.cut(0, 0))
        text = joined(head, place, tail)
    selections = nouns.read_selections(text, scope)
    if selections is None or not zones:
        return selections
    return tuple(replace(one, cards=placed(one.cards, zones, party)) for one in selections)


def each(action: Action, selections: Sequence[Selection] | None) -> list[Action] | None:
    """One action for each selection, all done at once."""
    if not selections:
        return None
    return [
        replace(action, cards=selection, join=Join.AND if index else Join.FIRST)
        for index, selection in enumerate(selections)
    ]
