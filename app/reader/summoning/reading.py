"""Reading a sentence that is no effect, and the line of materials."""

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.cards.model import Card, Tag
from app.effects.action import Action, Modifier
from app.effects.effect import Part, Procedure, Reading, Topic, Unread
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Selection
from app.effects.span import Box
from app.effects.terms import SummonMethod, Zone
from app.reader.continuous.statement import all_or_none, flat
from app.reader.nouns.binding import read
from app.reader.scope import Scope
from app.reader.summoning.materials import MATERIALS
from app.reader.summoning.procedures import CARD_RULE, THE_ABOVE
from app.reader.text import Text

_METHODS = {
    Tag.FUSION: SummonMethod.FUSION,
    Tag.SYNCHRO: SummonMethod.SYNCHRO,
    Tag.XYZ: SummonMethod.XYZ,
    Tag.LINK: SummonMethod.LINK,
}


def _line(card: Card) -> Text:
    return Text.on(card, Box.ENGLISH).cut(0, len(card.materials or "")).strip()


def materials_of(card: Card) -> tuple[Selection, ...] | None:
    return read(MATERIALS, _line(card), Scope(card)) if card.materials else None


def read_materials(card: Card) -> Reading:
    """The summon that the materials line gives, as a reading to merge with the rest."""
    method = next((method for tag, method in _METHODS.items() if tag in card.tags), None)
    if not card.materials or method is None:
        return Reading()
    span = _line(card).span
    if materials := materials_of(card):
        return Reading(
            procedures=(Procedure(method, frozenset({Zone.EXTRA}), materials=materials, span=span),)
        )
    return Reading(unread=(Unread(Part.PROCEDURE, span, frozenset({Topic.SUMMON})),))


def read_card_rule(text: Text, scope: Scope) -> Reading | None:
    """An empty reading: the sentence only repeats a rule of the game."""
    rule = read(CARD_RULE, text.strip(), rescoped(scope, that=THIS_CARD))
    if rule is None or (not scope.card.is_monster and any(map(_is_of_a_ritual_monster, rule.permissions))):
        return None
    if rule.mentions - {scope.card.name}:
        return None
    procedures = all_or_none(_for_card(each, scope.card) for each in rule.procedures)
    return None if procedures is None else replace(rule, procedures=procedures)


def _is_of_a_ritual_monster(permission: Modifier) -> bool:
    return permission.kind is Lasting.RITUAL_SUMMONED_WITH


def _for_card(procedure: Procedure, card: Card) -> Procedure | None:
    costs = all_or_none(_spelt_out(cost, card) for cost in procedure.costs)
    home = frozenset({Zone.EXTRA if card.lives_in_extra_deck else Zone.HAND})
    return None if costs is None else replace(procedure, zones=procedure.zones or home, costs=flat(costs))


def _spelt_out(cost: Action, card: Card) -> tuple[Action, ...] | None:
    """ "The above cards" are the printed materials, each paid in the same way."""
    if cost.cards is None or cost.cards.cards.ties != THE_ABOVE.ties:
        return (cost,)
    where, materials = cost.cards.cards, materials_of(card)
    placed = {"party": where.party, "zones": where.zones, "face_up": where.face_up}
    if materials is None:
        return None
    return tuple(
        replace(cost, cards=replace(each, cards=replace(each.cards, **placed))) for each in materials
    )
