"""The table of verbs, and what their rules share."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.selection import Selection
from app.effects.terms import Party, Zone
from app.reader.nouns.antecedents import some_of_them
from app.reader.nouns.counts import counted_by
from app.reader.nouns.filters import placed
from app.reader.phrases import nouns
from app.reader.phrases.nouns import read_amount
from app.reader.phrases.phrasebook import Found, Phrasebook, joined
from app.reader.scope import Scope
from app.reader.text import Text

Meaning = Action | Sequence[Action] | None
VerbRule = Callable[[Found], Meaning]

# By the verb's plain form. A rule's pattern covers the words after the verb.
VERBS: defaultdict[str, Phrasebook[VerbRule]] = defaultdict(Phrasebook)

PLAYER = (
    r"(?:you|yourself|your opponent|the opponent|they|them|each player|both players|that player"
    r"|the turn player|the attack(?:ing|ed) player|their opponent|that opponent|the summoning player"
    r"|the player whose (?:effect activation was negated|card was added to their hand)"
    r"|the player(?: who (?:controlled|summoned|destroyed|conducted) "
    r"(?:it|th(?:is|at|e) (?:\w+ )?(?:card|monster|summon)))?"
    r"|the (?:controller|owner) of (?:this card|it|(?:that|the [a-z]+) (?:card|monster|target))"
    r"|(?:its|their|the|that (?:monster|card|target)'s|(?:this card|the [a-z]+ (?:monster|card))'s) "
    r"(?:new |current )?(?:controller|owner)s?)"
)
_HAS_LEFT_THE_FIELD = re.compile(
    r"\b(?:(?:sent|destroyed|tributed|discarded) (?:to|by|from|for|this|and)|(?:was|were) used (?:as|for))\b"
)
_SOME_OF_THEM = re.compile(
    r"\d(?: of the \d)?(?: at random)?|each (?:one|monster|card)|one|the other one|all (?:of )?the cards"
    r"|\d of the (?:selected |targeted )?(?:monsters|cards)|the remaining \d(?: cards)?"
)
_FRONTED_PLACE = re.compile(
    r"(?P<place>from [^\"\d]+?),? (?P<cards>(?:\d|up to |any number |as many |this card|either ).+)"
)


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
    if words in ("the turn player", "the attacking player"):
        return Party.TURN_PLAYER
    if words.startswith(("this card's", "the controller of this", "the owner of this")):
        return Party.YOU
    if "owner" in words:
        return Party.OWNER
    return (
        Party.CONTROLLER
        if "controller" in words or (words.endswith("player") and "attack" not in words) or " who" in words
        else Party.OPPONENT
    )


def objects(
    text: Text, scope: Scope, zones: frozenset[Zone] = frozenset(), party: Party = Party.ANY
) -> tuple[Selection, ...] | None:
    """The cards that a verb acts on; `zones` and `party` say where they are if the text does not."""
    text = text.strip(" ,")
    if _SOME_OF_THEM.fullmatch(text.words):
        return (Selection(cards=some_of_them(scope)),)
    if fronted := _FRONTED_PLACE.fullmatch(text.words):
        cards, place = text.group(fronted, "cards"), text.group(fronted, "place")
        exception = cards.words.find(", except")
        head, tail = (
            (cards.cut(0, exception), cards.cut(exception + 2)) if exception > 0 else (cards, cards.cut(0, 0))
        )
        text = joined(head, place, tail)
    selections = nouns.read_selections(text, scope) or _so_many_each(text, scope)
    if selections is None or not zones:
        return selections
    if _HAS_LEFT_THE_FIELD.search(text.words):
        zones, party = frozenset({Zone.GRAVEYARD, Zone.BANISHED}), Party.ANY
    return tuple(replace(one, cards=placed(one.cards, zones, party)) for one in selections)


def _so_many_each(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    """ "1 card for each monster you control"."""
    per = re.search(r",? for (?:each|every) ", text.words)
    selection = per and nouns.read_selection(text.cut(0, per.start()), scope)
    amount = per and selection and read_amount(text.cut(per.start()), scope)
    if not selection or not amount:
        return None
    return (
        counted_by(selection, replace(amount, value=selection.most or 1), exactly="up to" not in text.words),
    )


def each(action: Action, selections: Sequence[Selection] | None) -> list[Action] | None:
    """One action for each selection, all done at once."""
    if not selections:
        return None
    return [
        replace(action, cards=selection, join=Join.AND if index else Join.FIRST)
        for index, selection in enumerate(selections)
    ]
