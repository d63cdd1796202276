"""An activated effect's kind and spell speed, from its parts and the Japanese witness."""

import re

from app.cards.model import Card, CardKind, Tag
from app.effects.effect import EffectKind, Part
from app.effects.terms import MAIN_PHASES, Party, Phase, Window
from app.effects.trigger import Happening, Timing
from app.reader.draft import Draft
from app.reader.japanese.witness import Witness

_FREE_WINDOWS = frozenset({Window.START, Window.BEFORE})


def kind_of(draft: Draft, witness: Witness | None, acts_as: CardKind) -> EffectKind:
    opening = draft.opening
    if draft.flip:
        return EffectKind.FLIP
    if opening.quick or opening.responses or _negates_summon(draft):
        return EffectKind.QUICK
    if witness and witness.either_turn and not draft.quick_if and not opening.triggers:
        return EffectKind.QUICK
    if opening.either_turn and _is_free_choice(draft):
        return EffectKind.QUICK
    if opening.triggers and not _is_free_choice(draft):
        return EffectKind.TRIGGER
    if acts_as is CardKind.TRAP:
        return (
            EffectKind.TRIGGER if _is_appointed(opening.timing) and not draft.optional else EffectKind.QUICK
        )
    if (
        _is_appointed(opening.timing)
        or not (draft.optional or draft.costs or _in_main_phase(opening.timing))
        and opening.timing.phases
    ):
        return EffectKind.TRIGGER
    if (
        opening.timing.turn is Party.OPPONENT
        or opening.timing.windows
        or Phase.BATTLE in opening.timing.phases
    ):
        return EffectKind.QUICK
    unsure = any(each.part in (Part.CONDITION, Part.TIMING) for each in opening.unread)
    if (
        witness
        and witness.awaits_event
        and re.search(r"\b(?:if|when) ", draft.lead_in)
        and (unsure or not opening.timing.phases)
    ):
        return EffectKind.TRIGGER
    return EffectKind.TRIGGER if unsure and not (draft.optional or draft.costs) else EffectKind.IGNITION


def speed_of(kind: EffectKind, card: Card, acts_as: CardKind) -> int:
    if kind is EffectKind.ACTIVATION and card.kind is CardKind.TRAP:
        return 3 if Tag.COUNTER in card.tags else 2
    if kind is EffectKind.ACTIVATION:
        return 2 if Tag.QUICK_PLAY in card.tags else 1
    return 2 if kind is EffectKind.QUICK or acts_as is CardKind.TRAP else 1


def _negates_summon(draft: Draft) -> bool:
    return any(trigger.happening is Happening.WOULD_BE_SUMMONED for trigger in draft.opening.triggers)


def _is_free_choice(draft: Draft) -> bool:
    """No event sets it off: a battle named beside a stretch of time is only a condition."""
    opening = draft.opening
    if not opening.triggers:
        return True
    battles = all(trigger.happening is Happening.BATTLES for trigger in opening.triggers)
    spread = opening.timing.windows >= _FREE_WINDOWS or bool(opening.timing.steps)
    return draft.optional and (opening.either_turn or (battles and spread))


def _is_appointed(timing: Timing) -> bool:
    """It names one moment at which it goes off, rather than a stretch of time to choose from."""
    if timing.windows:
        return len(timing.windows) == 1
    if timing.steps:
        return "battle" not in timing.steps
    return bool(timing.phases) and timing.phases <= {Phase.DRAW, Phase.STANDBY, Phase.END}


def _in_main_phase(timing: Timing) -> bool:
    return not timing.phases.isdisjoint(MAIN_PHASES)
