"""What an activated effect keeps in force for as long as its card stays where it is."""

from msgspec.structs import replace

from app.cards.model import Card, Tag
from app.effects.action import Action, Modifier, equips_this_card
from app.effects.effect import Effect, EffectKind
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Ref
from app.effects.verb import Verb
from app.reader.continuous.reading import Modifiers, read_modifiers
from app.reader.continuous.subjects import WORN_CARDS
from app.reader.grammar.cues import Cue
from app.reader.scope import Scope
from app.reader.text import Text

_OF_THE_MOMENT = (Ref.COST, Ref.PREVIOUS, Ref.EVENT)
_UNION_REMINDER = Cue(r"\( (a | 1) monster can only be equipped with 1 union monster ... instead . \)")
_ONE_OFF = Cue("^(when | if) (this card (is activated | resolves) | you activate this card)")


def with_standing_part(effect: Effect, head: Text, card: Card) -> Effect:
    """What the activation of a card that stays puts in force for good holds only while the card does.

    Those modifiers stay in the actions too, where they show what the activation needs and does.
    """
    effect = _with_what_it_wears(effect, card)
    effect = _with_union_reminder(_with_what_it_gives(_with_equipping_bullets(effect, card)), card)
    started = (modifier for action in effect.actions for modifier in action.modifiers)
    remains = any(each.kind is Lasting.REMAINS for each in started)
    equips = any(equips_this_card(action) and not action.optional for action in effect.actions)
    stays = card.stays_on_field or remains or equips
    if effect.kind is not EffectKind.ACTIVATION or not stays or _ONE_OFF.is_in(head):
        return effect
    actions, standing = _standing_in(effect.actions, effect, card)
    return replace(effect, actions=actions, modifiers=effect.modifiers + standing)


def _with_what_it_gives(effect: Effect) -> Effect:
    """What a card that an effect of its own equips gives the monster, it gives while it is equipped."""
    if effect.kind is EffectKind.ACTIVATION:
        return effect
    actions, given = _given_by(effect.actions)
    options = []
    for option in effect.options:
        steps, more = _given_by(option.actions)
        options.append(replace(option, actions=steps))
        given += more
    if not given:
        return effect
    return replace(effect, actions=actions, options=tuple(options), modifiers=effect.modifiers + given)


def _given_by(actions: tuple[Action, ...]) -> tuple[tuple[Action, ...], Modifiers]:
    """From the step that equips it on, "it" is the equipped monster."""
    first = next((index for index, it in enumerate(actions) if equips_this_card(it)), len(actions))
    later = [replace(it, modifiers=tuple(map(_on_the_host, it.modifiers))) for it in actions[first:]]
    given = (each for it in later if not it.conditions for each in it.modifiers if _lasts_on_the_host(each))
    return (*actions[:first], *later), tuple(given)


def _on_the_host(modifier: Modifier) -> Modifier:
    if modifier.cards is None or modifier.cards.ref is not Ref.PREVIOUS:
        return modifier
    return replace(modifier, cards=CardFilter(ref=Ref.EQUIPPED))


def _lasts_on_the_host(modifier: Modifier) -> bool:
    measured = modifier.amount.of if modifier.amount else None
    return (
        modifier.cards is not None
        and modifier.cards.ref in (Ref.EQUIPPED, Ref.TARGET)
        and modifier.duration in (Duration.INDEFINITE, Duration.SOURCE)
        and not (measured and measured.ref in _OF_THE_MOMENT)
    )


def _with_union_reminder(effect: Effect, card: Card) -> Effect:
    """An old Union Monster's substitution stands in brackets after whichever effect comes last."""
    if Tag.UNION not in card.tags or not effect.activates:
        return effect
    text = Text.on(card, effect.span.box).cut(effect.span.start)
    reminder = _UNION_REMINDER.first_in(text)
    if reminder is None or reminder.span.start > effect.span.end + len(". "):
        return effect
    modifiers = read_modifiers(reminder.text, Scope(card)) or ()
    if not modifiers:
        return effect
    start = reminder.span.start
    return replace(
        effect,
        modifiers=(*effect.modifiers, *modifiers),
        actions=tuple(each for each in effect.actions if not each.span or each.span.start < start),
        unread=tuple(each for each in effect.unread if each.span.start < start),
    )


def _with_equipping_bullets(effect: Effect, card: Card) -> Effect:
    for index, option in enumerate(effect.options):
        if effect.kind is EffectKind.ACTIVATION and any(map(equips_this_card, option.actions)):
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
        it.verb is Verb.EQUIP and not equips_this_card(it) for it in effect.actions
    ):
        return effect
    started = (each for action in effect.actions for each in action.modifiers)
    standing = (each for each in started if each.amount and each.amount.of == WORN_CARDS)
    return replace(effect, modifiers=(*effect.modifiers, *standing))


def _as_standing(modifier: Modifier, effect: Effect, card: Card) -> Modifier | None:
    cards = modifier.cards
    if modifier.duration not in (Duration.INDEFINITE, Duration.SOURCE):
        return None
    if modifier.amount and modifier.amount.of and modifier.amount.of.ref in (Ref.PREVIOUS, Ref.EVENT):
        return None
    if cards is None or cards.ref not in (Ref.PREVIOUS, Ref.EVENT, Ref.COST):
        return modifier
    linked = cards.ref is Ref.PREVIOUS and (effect.targets or Tag.EQUIP in card.tags)
    return replace(modifier, cards=replace(cards, ref=Ref.TARGET)) if linked else None
