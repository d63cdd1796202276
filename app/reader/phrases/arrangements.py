"""Sentences that set something up, and are not a list of deeds."""

import re

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.modifier import Duration, Lasting, Modifier
from app.effects.selection import Selection
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.lasting.table import joined
from app.reader.nouns import read_selection
from app.reader.scope import Scope
from app.reader.text import Text
from app.reader.turn_counts import REMAINS, read_turn_count

_SWAP = re.compile(
    r"each player (?:chooses|selects) (?P<cards>1 .+?) they control,? and switch(?:es)? control of"
    r" (?:those|the selected) monsters(?: with each other)?"
)


def read_arrangement(text: Text, scope: Scope) -> list[Action] | None:
    if REMAINS.fullmatch(text.words) and read_turn_count(text) and not scope.card.is_monster:
        stays = Modifier(Lasting.OTHER, duration=Duration.SOURCE, span=text.span)
        return [Action(verb=Verb.APPLY, modifiers=(stays,), span=text.span)]
    swap = _SWAP.fullmatch(text.words)
    chosen = swap and read_selection(joined(text.group(swap, "cards"), "on the field"), scope)
    return _swap(chosen, text) if chosen else None


def _swap(chosen: Selection, text: Text) -> list[Action]:
    """Each side needs a monster; the pair is known only if there are no others."""
    yours, theirs = (
        replace(chosen, cards=replace(chosen.cards, party=party)) for party in (Party.YOU, Party.OPPONENT)
    )
    pair = replace(chosen, least=2, most=2, whole=True)
    return [
        Action(verb=Verb.CHOOSE, cards=yours, span=text.span),
        Action(verb=Verb.CHOOSE, cards=theirs, join=Join.AND, span=text.span),
        Action(verb=Verb.SWITCH_CONTROL, cards=pair, join=Join.AND, span=text.span),
    ]
