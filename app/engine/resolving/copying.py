"""An effect that applies one effect of another card."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Effect, EffectKind
from app.effects.response import Deed
from app.effects.selection import Ref
from app.effects.terms import SummonMethod
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.engine.actions import options
from app.engine.duel.records import Link
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed


def model_of(run: Performance, action: Action) -> Placed | None:
    """The one card that was targeted or paid, if the situation shows it."""
    ref = action.cards.cards.ref if action.cards else None
    named = run.stand.referents(ref or Ref.COST) or ()
    of_a_monster = bool(action.copied or action.copied_trigger)
    models = [it for it in named if it.known and (of_a_monster or not it.known.card.is_monster)]
    models = [it for it in models if it.id != run.link.card.id and not it.attached_to]
    return models[0] if len(models) == 1 else None


def _is_such(deed: Deed, step: Action) -> bool:
    is_itself = step.cards is not None and step.cards.cards.ref is Ref.THIS
    names_itself = deed.cards is not None and deed.cards.ref is Ref.THIS
    is_so_done = not deed.methods or not deed.methods.isdisjoint((step.method, SummonMethod.SPECIAL))
    return step.verb is deed.verb and is_so_done and (is_itself or not names_itself)


def _is_alike(wanted: Trigger, trigger: Trigger) -> bool:
    is_so_done = not wanted.methods or not wanted.methods.isdisjoint(trigger.methods)
    return trigger.happening is wanted.happening and wanted.causes <= trigger.causes and is_so_done


def _is_meant(effect: Effect, action: Action) -> bool:
    if action.copied_trigger:
        return any(_is_alike(each, it) for each in action.copied_trigger for it in effect.triggers)
    if (copied := action.copied) and copied.paid_by:
        return any(_is_such(deed, cost) for deed in copied.paid_by for cost in effect.costs)
    if copied and copied.includes:
        return any(_is_such(deed, step) for deed in copied.includes for step in effect.actions)
    return copied is None and effect.kind is EffectKind.ACTIVATION


def effect_of(model: Placed, action: Action) -> Effect | None:
    """The one that the step copies, if it was read in full."""
    own = [it for it in (model.known.reading.effects if model.known else ()) if _is_meant(it, action)]
    return own[0] if len(own) == 1 and not (own[0].unread or own[0].options) else None


def as_copied(run: Performance, model: Placed, action: Action) -> Link | None:
    """The link with the model's steps and targets. Its costs are not copied."""
    link, copied = run.link, effect_of(model, action)
    if copied is None or any(step.verb is Verb.COPY_EFFECT for step in copied.actions):
        return None
    effect = replace(
        link.effect,
        actions=copied.actions,
        targets=copied.targets,
        span=copied.span,
        mentions=copied.mentions,
    )
    stand = replace(run.stand, effect=effect, targets=None)
    offered = (
        options.target_choices(index, wanted, copied.actions, stand)
        for index, wanted in enumerate(copied.targets)
    )
    return replace(
        link,
        effect=effect,
        printed_on=model,
        targets=tuple(card for card in link.targets or () if card.id != model.id) or None,
        could_target=tuple(card for found in offered for card in found.listed),
    )
