"""An effect that applies the activation effect of a Spell or Trap."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Effect, EffectKind
from app.effects.selection import Ref
from app.effects.verb import Verb
from app.engine.actions import options
from app.engine.duel.records import Link
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed


def model_of(run: Performance, action: Action) -> Placed | None:
    """The one Spell or Trap that was targeted or paid, if the situation shows it."""
    ref = action.cards.cards.ref if action.cards else None
    named = run.stand.referents(ref or Ref.COST) or ()
    models = [it for it in named if it.known and not it.known.card.is_monster and it.id != run.link.card.id]
    return models[0] if len(models) == 1 else None


def _activation_of(model: Placed) -> Effect | None:
    effects = model.known.reading.effects if model.known else ()
    own = [effect for effect in effects if effect.kind is EffectKind.ACTIVATION]
    return own[0] if len(own) == 1 and not (own[0].unread or own[0].options) else None


def as_copied(run: Performance, model: Placed) -> Link | None:
    """The link with the model's steps and targets. Its costs and conditions are not copied."""
    link, copied = run.link, _activation_of(model)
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
