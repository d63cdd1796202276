"""Steps that only go by a target: by its name, its Level or its ATK."""

from collections.abc import Iterator

from app.effects.action import Action
from app.effects.selection import Amount, CardFilter, Ref
from app.effects.terms import Position, Zone
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed


def _read_off(action: Action) -> Iterator[CardFilter]:
    """The cards whose traits or numbers the step reads."""
    described = [action.cards.cards] if action.cards else []
    described += [modifier.traits for modifier in action.modifiers if modifier.traits]
    amounts: list[Amount | None] = [action.amount, *(modifier.amount for modifier in action.modifiers)]
    for cards in described:
        yield from (likeness.to for likeness in cards.likenesses)
        amounts += [bound.amount for bound in cards.bounds]
    yield from (amount.of for amount in amounts if amount and amount.of)


def lost_reference(run: Performance, action: Action) -> Placed | None:
    """The one target, if the step reads it and it has since left its place or been turned face-down."""
    targets = run.link.targets or ()
    if len(targets) != 1 or targets[0].id in run.handled or not run.state.chain:
        return None
    target, now = targets[0], run.state.current(targets[0])
    is_hidden = now is not None and now.zone is Zone.MONSTER and now.position is Position.SET
    is_lost = now is None or (is_hidden and target.position is not Position.SET)
    return target if is_lost and any(cards.ref is Ref.TARGET for cards in _read_off(action)) else None
