"""An activated effect's kind and spell speed, from its parts and the Japanese witness."""

import re

from app.cards.model import Card, CardKind, Tag
from app.effects.effect import EffectKind
from app.effects.happening import Happening
from app.effects.terms import BEFORE_CALCULATION, Party, Phase, Step, Window
from app.effects.trigger import Timing
from app.reader.draft import Draft
from app.reader.japanese.witness import Witness

_QUIET_PHASES = frozenset({Phase.DRAW, Phase.STANDBY, Phase.END})
_STANDING_BATTLE = frozenset({Happening.BATTLES, Happening.WOULD_TAKE_BATTLE_DAMAGE})
_SUPPOSES = re.compile(r"\b(?:if|when) ")


def kind_of(draft: Draft, witness: Witness | None, acts_as: CardKind, old_wording: bool) -> EffectKind:
    opening = draft.opening
    if draft.flip:
        return EffectKind.FLIP
    if _is_marked_quick(draft, witness):
        return EffectKind.QUICK
    if opening.either_turn and acts_as is CardKind.MONSTER and (draft.optional or draft.costs):
        return EffectKind.QUICK
    if any(trigger.happening not in _STANDING_BATTLE for trigger in opening.triggers):
        return EffectKind.TRIGGER
    if draft.optional and _is_chosen_freely(draft, acts_as, old_wording):
        return EffectKind.QUICK
    if opening.triggers or opening.timing.windows:
        return EffectKind.TRIGGER
    if acts_as is CardKind.TRAP:
        # An optional effect of a Trap is used at any point of its phase, as a fast effect.
        forced = not draft.optional and _is_appointed(opening.timing)
        return EffectKind.TRIGGER if forced else EffectKind.QUICK
    if _is_appointed(opening.timing):
        return EffectKind.TRIGGER
    if opening.timing.turn is Party.OPPONENT:
        return EffectKind.QUICK if draft.optional else EffectKind.TRIGGER
    return EffectKind.TRIGGER if opening.timing.phases == {Phase.BATTLE} else EffectKind.IGNITION


def is_mandatory(kind: EffectKind, draft: Draft) -> bool:
    """A fast effect is forced only by something that it must answer."""
    if draft.optional or kind in (EffectKind.ACTIVATION, EffectKind.IGNITION):
        return False
    return kind is not EffectKind.QUICK or bool(draft.opening.responses or draft.opening.triggers)


def speed_of(kind: EffectKind, card: Card, acts_as: CardKind) -> int:
    if kind is EffectKind.ACTIVATION and card.kind is CardKind.TRAP:
        return 3 if Tag.COUNTER in card.tags else 2
    if kind is EffectKind.ACTIVATION:
        return 2 if Tag.QUICK_PLAY in card.tags else 1
    return 2 if kind is EffectKind.QUICK or acts_as is CardKind.TRAP else 1


def _is_marked_quick(draft: Draft, witness: Witness | None) -> bool:
    opening = draft.opening
    if opening.quick or opening.responses:
        return True
    if any(trigger.happening is Happening.WOULD_BE_SUMMONED for trigger in opening.triggers):
        return True
    return witness is not None and witness.either_turn and not (draft.quick_if or opening.triggers)


def _is_chosen_freely(draft: Draft, acts_as: CardKind, old_wording: bool) -> bool:
    """A stretch of time to choose from. A battle named beside it is only a condition."""
    timing = draft.opening.timing
    if draft.opening.either_turn or timing.windows >= BEFORE_CALCULATION or Step.BATTLE in timing.steps:
        return True
    return timing.windows == {Window.DURING} and (old_wording or acts_as is CardKind.TRAP)


def awaits_unread_event(draft: Draft, witness: Witness | None) -> bool:
    """Whether an "if" that was not understood is an event rather than a state."""
    opening = draft.opening
    if opening.triggers or opening.responses or opening.timing.span or not _SUPPOSES.search(draft.lead_in):
        return False
    if witness and witness.number:
        return witness.awaits_event
    return not (draft.optional or draft.costs or draft.of_card)


def _is_appointed(timing: Timing) -> bool:
    """It names one moment at which it goes off."""
    if timing.steps:
        return Step.BATTLE not in timing.steps
    return bool(timing.phases) and timing.phases <= _QUIET_PHASES
