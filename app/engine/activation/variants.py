"""The ways in which each effect of a card can be activated, worked out once for each card."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.effects.effect import Effect, EffectKind, KnownCard, Option, per_card
from app.effects.happening import Happening
from app.effects.trigger import Trigger
from app.engine.activation.damage_step import Admission, admission


class Variant(Struct, frozen=True):
    """An effect with one bullet chosen, and one time at which it is used."""

    effect: Effect
    choice: int | None
    admission: Admission


def _with_bullet(effect: Effect, option: Option) -> Effect:
    def is_outside_other_bullets(start: int) -> bool:
        spans = (other.span for other in effect.options if other is not option)
        return not any(span and span.start <= start < span.end for span in spans)

    has_own_moment = bool(option.triggers or option.responses)
    kind, speed = effect.kind, effect.spell_speed
    if has_own_moment and kind is EffectKind.IGNITION:
        kind, speed = (EffectKind.QUICK, 2) if option.responses else (EffectKind.TRIGGER, 1)
    return replace(
        effect,
        kind=kind,
        spell_speed=speed,
        options=(),
        timing=effect.timing.narrowed(option.timing) if option.timing else effect.timing,
        triggers=option.triggers if has_own_moment else effect.triggers,
        responses=option.responses if has_own_moment else effect.responses,
        conditions=effect.conditions + option.conditions,
        oaths=effect.oaths + option.oaths,
        limits=effect.limits + tuple(replace(limit, per_option=True) for limit in option.limits),
        costs=effect.costs + option.costs,
        targets=effect.targets + option.targets,
        actions=effect.actions + option.actions,
        unread=tuple(clause for clause in effect.unread if is_outside_other_bullets(clause.span.start)),
    )


def _on_trigger(effect: Effect, trigger: Trigger) -> Effect:
    return replace(
        effect,
        timing=effect.timing.narrowed(trigger.timing) if trigger.timing else effect.timing,
        triggers=() if trigger.happening is Happening.TIME else (trigger,),
        responses=(),
        conditions=effect.conditions + trigger.conditions,
    )


def _by_time(effect: Effect) -> Iterator[Effect]:
    """Apart, the triggers that have a time of their own; and the fast form of a sometimes Quick Effect."""
    if effect.quick_if:
        yield replace(
            effect, kind=EffectKind.QUICK, spell_speed=2, conditions=effect.conditions + effect.quick_if
        )
    timed = [trigger for trigger in effect.triggers if trigger.timing]
    others = tuple(trigger for trigger in effect.triggers if not trigger.timing)
    if others or effect.responses or not timed:
        yield replace(effect, triggers=others) if timed else effect
    yield from (_on_trigger(effect, trigger) for trigger in timed)


@per_card
def variants_of(known: KnownCard) -> dict[str, tuple[Variant, ...]]:
    """By label, for every effect of the card."""
    by_label = {}
    for effect in known.reading.effects:
        bullets: list[tuple[Effect, int | None]] = [
            (_with_bullet(effect, option), number) for number, option in enumerate(effect.options, 1)
        ]
        by_label[effect.label] = tuple(
            Variant(form, choice, admission(form, known.card))
            for each, choice in bullets or [(effect, None)]
            for form in _by_time(each)
        )
    return by_label
