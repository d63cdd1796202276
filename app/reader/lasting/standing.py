"""What an activated effect keeps in force for as long as its card stays where it is."""

import re

from msgspec.structs import replace

from app.cards.model import Card, Tag
from app.effects.action import Action
from app.effects.effect import Effect, EffectKind
from app.effects.modifier import Duration, Lasting, Modifier
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.reader.lasting.clause import Modifiers
from app.reader.lasting.recurring import with_recurring_part
from app.reader.phrases.filters import MONSTERS
from app.reader.text import Text

_ONE_OFF = re.compile(r"(?:when|if) (?:this card (?:is activated|resolves)|you activate this card)")
_WORN_CARDS = CardFilter(
    zones=frozenset({Zone.SPELL_TRAP}), kinds=MONSTERS.kinds, marks=frozenset({Mark.EQUIPPED_TO_THIS})
)


def with_standing_part(effect: Effect, head: Text, card: Card) -> Effect:
    """What the activation of a card that stays puts in force for good holds only while the card does.

    Those modifiers stay in the actions too, where they show what the activation needs and does.
    """
    effect = _with_what_it_wears(with_recurring_part(effect, card), card)
    effect = _with_equipping_bullets(effect, card)
    started = (modifier for action in effect.actions for modifier in action.modifiers)
    remains = any(each.kind is Lasting.OTHER and each.duration is Duration.SOURCE for each in started)
    equips = any(_equips_itself(action) and not action.optional for action in effect.actions)
    stays = card.stays_on_field or remains or equips
    if effect.kind is not EffectKind.ACTIVATION or not stays or _ONE_OFF.match(head.words):
        return effect
    actions, standing = _standing_in(effect.actions, effect, card)
    return replace(effect, actions=actions, modifiers=effect.modifiers + standing)


def _with_equipping_bullets(effect: Effect, card: Card) -> Effect:
    for index, option in enumerate(effect.options):
        if effect.kind is EffectKind.ACTIVATION and any(map(_equips_itself, option.actions)):
            actions, standing = _standing_in(option.actions, effect, card)
            options = (
                *effect.options[:index],
                replace(option, actions=actions),
                *effect.options[index + 1 :],
            )
            effect = replace(effect, options=options, modifiers=effect.modifiers + standing)
    return effect


def _standing_in(
    steps: tuple[Action, ...], effect: Effect, card: Card
) -> tuple[tuple[Action, ...], Modifiers]:
    standing: list[Modifier] = []
    actions = []
    for action in steps:
        plain = not (action.optional or action.delayed or action.conditions)
        kept = [_as_standing(modifier, effect, card) if plain else None for modifier in action.modifiers]
        standing += filter(None, kept)
        modifiers = tuple(new or old for new, old in zip(kept, action.modifiers, strict=True))
        actions.append(replace(action, modifiers=modifiers))
    return tuple(actions), tuple(standing)


def _with_what_it_wears(effect: Effect, card: Card) -> Effect:
    """A monster's ATK that follows "that equipped monster" does so for as long as that is equipped."""
    if not card.is_monster or not any(
        it.verb is Verb.EQUIP and not _equips_itself(it) for it in effect.actions
    ):
        return effect
    actions = tuple(replace(it, modifiers=tuple(map(_from_worn, it.modifiers))) for it in effect.actions)
    standing = (
        it for action in actions for it in action.modifiers if it.amount and it.amount.of == _WORN_CARDS
    )
    return replace(effect, actions=actions, modifiers=(*effect.modifiers, *standing))


def _from_worn(modifier: Modifier) -> Modifier:
    amount = modifier.amount
    if modifier.cards != THIS_CARD or not (amount and amount.of and amount.of.ref is Ref.EQUIPPED):
        return modifier
    return replace(modifier, amount=replace(amount, of=_WORN_CARDS))


def _equips_itself(action: Action) -> bool:
    return action.verb is Verb.EQUIP and action.cards is not None and action.cards.cards.ref is Ref.THIS


def _as_standing(modifier: Modifier, effect: Effect, card: Card) -> Modifier | None:
    cards = modifier.cards
    if modifier.duration not in (Duration.INDEFINITE, Duration.SOURCE):
        return None
    if (
        modifier.amount
        and modifier.amount.of
        and modifier.amount.of.ref in (Ref.COST, Ref.PREVIOUS, Ref.EVENT)
    ):
        return None
    if cards is None or cards.ref not in (Ref.PREVIOUS, Ref.EVENT, Ref.COST):
        return modifier
    linked = cards.ref is Ref.PREVIOUS and (effect.targets or Tag.EQUIP in card.tags)
    return replace(modifier, cards=replace(cards, ref=Ref.TARGET)) if linked else None
