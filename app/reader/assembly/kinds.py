"""An activated effect's kind and spell speed, from its parts and the Japanese witness."""

from msgspec.structs import replace

from app.cards.model import Card, CardKind, Tag
from app.effects.effect import EffectKind, Part
from app.effects.happening import Happening
from app.effects.span import Box
from app.effects.terms import BEFORE_CALCULATION, Party, Phase, Step, Window
from app.effects.trigger import Timing, Trigger
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.japanese.witness import Witness
from app.reader.pre_psct.cutting import ACTS
from app.reader.text import Text

_QUIET_PHASES = frozenset({Phase.DRAW, Phase.STANDBY, Phase.END})
_STANDING_BATTLE = frozenset({Happening.BATTLES, Happening.WOULD_TAKE_BATTLE_DAMAGE})
_SUPPOSES = Cue("if | when")
_AS_MONSTER = Cue(
    "summoned this way | this card is ([treated as] (a | an) [effect] monster | in (the | your) monster zone)"
)
_ON_WHOEVER_DOES = Cue("any [<any word>] monster that | (each | every) time")
_AS_TRAP = Cue("this card is [treated as] a continuous trap")


def acts_as(draft: Draft, is_a_monsters: bool, card: Card, box: Box) -> CardKind:
    """The kind of card that it is while it has this effect, which sets the spell speed."""
    if is_a_monsters or (card.kind is CardKind.TRAP and _AS_MONSTER.is_in(draft.lead_in)):
        return CardKind.MONSTER
    if _AS_TRAP.is_in(draft.lead_in):
        return CardKind.TRAP
    return CardKind.SPELL if box is Box.PENDULUM_ENGLISH else card.kind


def kind_of(draft: Draft, witness: Witness | None, role: CardKind, old_wording: bool) -> EffectKind:
    if draft.flip:
        return EffectKind.FLIP
    if _is_marked_quick(draft, witness):
        return EffectKind.QUICK
    if draft.either_turn and role is CardKind.MONSTER and (draft.optional or draft.costs):
        return EffectKind.QUICK
    if any(trigger.happening not in _STANDING_BATTLE for trigger in draft.triggers):
        return EffectKind.TRIGGER
    if draft.optional and _is_chosen_freely(draft, role, old_wording):
        return EffectKind.QUICK
    if draft.triggers or draft.timing.windows:
        return EffectKind.TRIGGER
    if role is CardKind.TRAP:
        # An optional effect of a Trap is used at any point of its phase, as a fast effect.
        forced = not draft.optional and _is_appointed(draft.timing)
        return EffectKind.TRIGGER if forced else EffectKind.QUICK
    if _is_appointed(draft.timing):
        return EffectKind.TRIGGER
    if draft.timing.turn is Party.OPPONENT:
        return EffectKind.QUICK if draft.optional else EffectKind.TRIGGER
    return EffectKind.TRIGGER if draft.timing.phases == {Phase.BATTLE} else EffectKind.IGNITION


def is_mandatory(kind: EffectKind, draft: Draft) -> bool:
    """A fast effect is forced only by something that it must answer."""
    if draft.optional or kind in (EffectKind.ACTIVATION, EffectKind.IGNITION):
        return False
    return kind is not EffectKind.QUICK or bool(draft.responses or draft.triggers)


def speed_of(kind: EffectKind, card: Card, role: CardKind) -> int:
    if kind is EffectKind.ACTIVATION and card.kind is CardKind.TRAP:
        return 3 if Tag.COUNTER in card.tags else 2
    if kind is EffectKind.ACTIVATION:
        return 2 if Tag.QUICK_PLAY in card.tags else 1
    return 2 if kind is EffectKind.QUICK or role is CardKind.TRAP else 1


def _is_marked_quick(draft: Draft, witness: Witness | None) -> bool:
    if draft.quick or draft.responses:
        return True
    if any(trigger.happening is Happening.WOULD_BE_SUMMONED for trigger in draft.triggers):
        return True
    return witness is not None and witness.either_turn and not (draft.quick_if or draft.triggers)


def _is_chosen_freely(draft: Draft, role: CardKind, old_wording: bool) -> bool:
    """A stretch of time to choose from. A battle named beside it is only a condition."""
    timing = draft.timing
    if draft.either_turn or timing.windows >= BEFORE_CALCULATION or Step.BATTLE in timing.steps:
        return True
    return timing.windows == {Window.DURING} and (old_wording or role is CardKind.TRAP)


def await_unread_event(draft: Draft, witness: Witness | None) -> None:
    """Take an "if" that was not understood for an event, where something else shows that it is one."""
    clauses = [each for each in draft.unread if each.part is Part.CONDITION]
    if clauses and _awaits_an_event(draft, witness):
        draft.triggers += tuple(Trigger(Happening.OTHER, span=clause.span) for clause in clauses)
        draft.unread = tuple(
            replace(each, part=Part.TRIGGER) if each in clauses else each for each in draft.unread
        )


def await_what_forces_it(head: Text, witness: Witness | None, draft: Draft) -> None:
    """An old effect that nobody chooses to use is no Ignition Effect, though its event was not made out."""
    has_a_moment = draft.awaits_something or draft.flip or draft.timing.span or draft.options
    if has_a_moment or draft.optional or draft.costs or draft.targets or draft.limits:
        return
    if not ACTS.is_in(head) or _ON_WHOEVER_DOES.is_in(head) or (witness and witness.awaits_event):
        draft.triggers = (Trigger(Happening.OTHER, span=head.span),)
        draft.leave_unread(Part.TRIGGER, head)


def _awaits_an_event(draft: Draft, witness: Witness | None) -> bool:
    if draft.awaits_something or draft.timing.span or not _SUPPOSES.is_in(draft.lead_in):
        return False
    if witness and witness.number:
        return witness.awaits_event
    return not (draft.optional or draft.costs or draft.of_card)


def _is_appointed(timing: Timing) -> bool:
    """It names one moment at which it goes off."""
    if timing.steps:
        return Step.BATTLE not in timing.steps
    return bool(timing.phases) and timing.phases <= _QUIET_PHASES
