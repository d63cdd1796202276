"""What depends on a card's text alone, worked out once for each card."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from app.effects.effect import Effect, KnownCard, Option
from app.engine.damage_step import Admission, admission


class Variant(Struct, frozen=True):
    """An effect with one of its bullets chosen, or an effect that has none."""

    effect: Effect
    choice: int | None
    admission: Admission


def _with_bullet(effect: Effect, option: Option) -> Effect:
    def is_outside_other_bullets(start: int) -> bool:
        spans = (other.span for other in effect.options if other is not option)
        return not any(span and span.start <= start < span.end for span in spans)

    has_own_moment = bool(option.triggers or option.responses)
    return replace(
        effect,
        options=(),
        timing=option.timing or effect.timing,
        triggers=option.triggers if has_own_moment else effect.triggers,
        responses=option.responses if has_own_moment else effect.responses,
        conditions=effect.conditions + option.conditions,
        costs=effect.costs + option.costs,
        targets=effect.targets + option.targets,
        actions=effect.actions + option.actions,
        unread=tuple(clause for clause in effect.unread if is_outside_other_bullets(clause.span.start)),
    )


@lru_cache(maxsize=8192)
def variants_of(known: KnownCard) -> dict[str, tuple[Variant, ...]]:
    """By label, for every effect of the card."""
    by_label = {}
    for effect in known.reading.effects:
        bullets: list[tuple[Effect, int | None]] = [
            (_with_bullet(effect, option), number) for number, option in enumerate(effect.options, 1)
        ]
        by_label[effect.label] = tuple(
            Variant(each, choice, admission(each, known.card)) for each, choice in bullets or [(effect, None)]
        )
    return by_label
