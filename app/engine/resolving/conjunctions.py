"""How the steps of one effect hang on each other: "and", "then", "also", "otherwise"."""

from itertools import pairwise, takewhile

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.condition import Unseen
from app.effects.lasting import Lasting
from app.effects.selection import Measure, Ref, Trait
from app.effects.span import Span
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.duel.truth import Truth, all_of, opposite
from app.engine.queries import conditions
from app.engine.resolving.performance import Performance
from app.engine.resolving.proposing import SUMMONS
from app.engine.ruling import Reason
from app.engine.situation import Placed
from app.engine.vocabulary.screening import Unapplied


def is_standing_tie(run: Performance, action: Action) -> bool:
    """ "When this card leaves the field, destroy that monster" is not done as the link resolves."""
    return bool(action.modifiers) and all(
        each.kind is Lasting.DESTROYED_WITH and each in run.link.effect.modifiers for each in action.modifiers
    )


def is_dealt_apart(actions: tuple[Action, ...], index: int) -> bool:
    """Damage to one player "and" to the other: preventing either leaves the other as it is."""
    action = actions[index]
    return index > 0 and action.join is Join.AND and action.verb is actions[index - 1].verb is Verb.DAMAGE


def is_inseparable(action: Action) -> bool:
    """ "A and B" is both or neither, unless B has an "if" or a "you can", or takes all there are."""
    sweeps = action.cards is not None and action.cards.every
    is_loose = action.conditions or action.optional or sweeps or action.verb is Verb.DAMAGE
    return action.join is Join.AND and not is_loose


def rides_on(failed: Action, action: Action) -> bool:
    """Whether a later sentence is only about the card that a failed summon or equip would have brought."""
    named = (action.cards and action.cards.cards, *(each.cards for each in action.modifiers))
    refs = {cards.ref for cards in named if cards}
    if any(cards and cards.ref is None and not cards.history for cards in named):
        return False
    if failed.verb is Verb.EQUIP:
        return Ref.EQUIPPED in refs
    is_rider = failed.verb in SUMMONS and (action.verb is Verb.APPLY or action.delayed)
    return is_rider and bool(refs) and refs <= {Ref.PREVIOUS, failed.cards and failed.cards.cards.ref}


def goes_with(dropped: Span | None, action: Action) -> bool:
    """More of a clause that was not done. What it says of a player, and not of its cards, stands alone."""
    is_about_a_player = bool(action.modifiers) and all(each.cards is None for each in action.modifiers)
    return dropped is not None and action.span == dropped and not is_about_a_player


def _takes_its_twin(first: Action, second: Action) -> bool:
    """A card leaves the Deck only so that one of its name can follow it."""
    if not (first.cards and second.cards) or second.optional or second.join is not Join.IF_YOU_DO:
        return False
    wanted = second.cards.cards
    is_twin = any(
        it.trait is Trait.NAME and it.same and it.to.ref is Ref.PREVIOUS for it in wanted.likenesses
    )
    return is_twin and first.cards.cards.zones == wanted.zones == {Zone.DECK}


def bound_to(action: Action, following: tuple[Action, ...]) -> list[Action]:
    """The steps without which this one is not done either."""
    if following and _takes_its_twin(action, following[0]):
        return [following[0]]
    return list(takewhile(is_inseparable, following))


def went_astray(reasons: list[Reason]) -> bool:
    """A card that is protected, or ends up elsewhere, leaves the other half of one deed to be done."""
    return was_spared(reasons) or any(reason.values.get("why") == "diverted" for reason in reasons)


def with_what_is_settled(
    run: Performance, action: Action, last: Truth, held: dict[Span | None, Truth]
) -> Action | None:
    """None if it is not to be done. A condition that several steps share is checked once, for the first."""
    truths = []
    for condition in action.conditions:
        if type(condition) is Unseen and action.join in (Join.IF_NOT, Join.OTHERWISE):
            stated = last if action.join is Join.IF_NOT else next(reversed(held.values()), last)
            truths.append(opposite(stated))
            if not held and condition.span:  # the steps that go on from it have the same condition
                held[condition.span] = truths[-1]
        elif isinstance(condition, Unapplied):
            truths.append(None)
        elif condition.span is None or action.delayed or action.glimpsed:
            return action
        else:
            if condition.span not in held:
                held[condition.span] = conditions.holds(condition, run.stand)
            truths.append(held[condition.span])
    truth = all_of(truths)
    if truth is False:
        return None
    return replace(action, conditions=() if truth else (Unseen(),)) if truths else action


def was_spared(reasons: list[Reason]) -> bool:
    """A card that is protected does not keep the other half of an "and" from being done."""
    return any(reason.rule == "resolve.unaffected" for reason in reasons)


def take_together(run: Performance, first_half: tuple[Placed, ...]) -> None:
    """After "A and B", "them" means both."""
    run.previous = tuple({card.id: card for card in (*first_half, *(run.previous or ()))}.values())
    run.figures[Measure.SAME] = len(run.previous)


def _which(action: Action) -> int | None:
    return action.cards.which if action.cards else None


def _banishes_the_same(destroying: Action, action: Action) -> bool:
    if destroying.verb is not Verb.DESTROY or action.verb is not Verb.BANISH:
        return False
    first, second = (each.cards.cards.ref if each.cards else None for each in (destroying, action))
    is_plain = action.join in (Join.AND, Join.IF_YOU_DO) and not (action.optional or action.delayed)
    is_theirs = second is Ref.PREVIOUS or (second is not None and second is first)
    is_another = action.cards is not None and (
        action.cards.rest or _which(action) not in (None, _which(destroying))
    )
    return is_plain and is_theirs and not is_another and action.conditions == destroying.conditions


def with_banishing_joined(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """A card that is destroyed "and banished" goes there at once, and is never in the GY."""
    for index, (first, second) in enumerate(pairwise(actions)):
        if _banishes_the_same(first, second):
            joined = replace(first, to=Zone.BANISHED, position=second.position)
            return (*actions[:index], joined, *actions[index + 2 :])
    return actions
