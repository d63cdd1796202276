"""Sentences that set something up, and are not a list of deeds."""

import re

from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.condition import During, Not
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import Party, Window
from app.effects.verb import Verb
from app.reader.conditions.limits import read_turn_count
from app.reader.lasting.table import joined
from app.reader.phrases.nouns import read_selection
from app.reader.scope import Scope
from app.reader.text import Text

REMAINS = re.compile(
    r"(?:after this card's activation, )?(?:it|this card) remains on the field(?:,? (?:but|for|until) .+)?"
)

_SWAP = re.compile(
    r"each player (?:chooses|selects) (?P<cards>1 .+?) they control,? and switch(?:es)? control of"
    r" (?:those|the selected) monsters(?: with each other)?"
)
_NEW_TARGET = re.compile(r"that (?:\w+/){0,2}attack(?:/\w+){0,2} now targets the new target")
_SEARCHES_AND_DESTROYS = re.compile(
    r"look at your opponent's hand, all (?P<kind>monsters|spells/traps) they control, and all cards they "
    r"draw "
    r"until [^,]+, and destroy all (?:those monsters|cards)(?P<which> [^,]+)"
)


def read_arrangement(text: Text, scope: Scope) -> list[Action] | None:
    if REMAINS.fullmatch(text.words) and read_turn_count(text) and not scope.card.is_monster:
        stays = Modifier(Lasting.OTHER, duration=Duration.SOURCE, span=text.span)
        return [Action(verb=Verb.APPLY, modifiers=(stays,), span=text.span)]
    if _NEW_TARGET.fullmatch(text.words):
        return [_new_target(text)]
    if virus := _SEARCHES_AND_DESTROYS.fullmatch(text.words):
        return _lasting_search(text, virus, scope)
    swap = _SWAP.fullmatch(text.words)
    chosen = swap and read_selection(joined(text.group(swap, "cards"), "on the field"), scope)
    return _swap(chosen, text) if chosen else None


def _new_target(text: Text) -> Action:
    """It moves an attack if it answers one. A link's new target is not followed."""
    attack = During(windows=frozenset({Window.DECLARATION}))
    target = Selection(cards=CardFilter(ref=Ref.TARGET))
    ways = (
        Action(verb=Verb.REDIRECT_ATTACK, cards=target, conditions=(attack,), span=text.span),
        Action(verb=Verb.OTHER, conditions=(Not(attack),), span=text.span),
    )
    return Action(verb=Verb.EITHER, alternatives=ways, span=text.span)


def _lasting_search(text: Text, match: re.Match[str], scope: Scope) -> list[Action] | None:
    """Destruction in the hand and on the field, which goes on for the cards drawn later."""
    phrase = joined(text.group(match, "kind"), text.group(match, "which"), "in your opponent's hand or field")
    cards = read_selection(phrase, scope)
    if cards is None:
        return None
    watch = Modifier(Lasting.RECURRING, deeds=(Deed(Verb.DESTROY),), duration=Duration.TURN, span=text.span)
    return [
        Action(verb=Verb.APPLY, modifiers=(watch,), span=text.span),
        Action(verb=Verb.DESTROY, cards=replace(cards, span=text.span), join=Join.ALSO, span=text.span),
    ]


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
