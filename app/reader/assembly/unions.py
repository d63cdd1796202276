"""A Union monster's one effect, which is two choices: to equip itself, or to come back."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.condition import Condition, Exists
from app.effects.effect import Option, Part
from app.effects.selection import THIS_CARD, Selection
from app.effects.span import Span
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.reader.assembly.activation import read_activated, require
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Phrase
from app.reader.scope import Scope
from app.reader.text import Text

_EITHER = Cue("you can [either [:]]")
_OR = Cue("[,] or [:] unequip")
_ON_THE_FIELD = Cue(", if you control this (card | monster) on the field$")
_COMES_BACK = Phrase[Action]("return of a union")


@_COMES_BACK.rule(
    "or [:] unequip (this card | it | the union equipment) (and | to) special summon (it | this card)"
    " [in <position>]"
)
def comes_back(span: Span, position: Position | None = None) -> Action:
    return Action(Verb.SPECIAL_SUMMON, Selection(THIS_CARD, span=span), position=position, span=span)


def read_union(head: Text, scope: Scope, draft: Draft) -> bool:
    """False, with `draft` untouched, for any other sentence."""
    second = _OR.first_in(head)
    first = _EITHER.first_in(second.before) if second else None
    if first is None or second is None:
        return False
    # That it must be on the field as a monster is said of the first choice only, which needs that anyway.
    on_field = _ON_THE_FIELD.first_in(first.before)
    if condition := (on_field.before if on_field else first.before).strip(" :"):
        require(condition, scope, draft)
    draft.zones, draft.optional = frozenset({Zone.MONSTER, Zone.SPELL_TRAP}), True
    draft.options = (_equipping(first.after, scope, draft), _unequipping(second.onwards, draft))
    return True


def _equipping(text: Text, scope: Scope, draft: Draft) -> Option:
    own = Draft()
    read_activated(text, scope, own)
    draft.unread += own.unread
    own.conditions += _stands_in(Zone.MONSTER, text)
    return own.as_option(text.span)


def _unequipping(text: Text, draft: Draft) -> Option:
    summon = _COMES_BACK.read(text)
    if summon is None:
        draft.leave_unread(Part.RESOLUTION, text)
    actions = (summon,) if summon else ()
    return Option(conditions=_stands_in(Zone.SPELL_TRAP, text), actions=actions, span=text.span)


def _stands_in(zone: Zone, text: Text) -> tuple[Condition, ...]:
    return (Exists(replace(THIS_CARD, zones=frozenset({zone})), span=text.span),)
