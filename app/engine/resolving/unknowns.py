"""The steps whose result only the situation can give: coins, dice and declarations."""

from msgspec.structs import replace

from app.cards.model import ATTRIBUTES, MONSTER_TYPES, CardKind
from app.effects.action import Action
from app.effects.selection import Measure, Trait
from app.effects.terms import Party
from app.engine.duel.cards import printed_name
from app.engine.duel.truth import Truth, any_of
from app.engine.queries import matching, measures
from app.engine.queries.standpoint import Standpoint
from app.engine.resolving import decisions
from app.engine.resolving.performance import Performance
from app.engine.situation import Toss


def _is_as_many(run: Performance, action: Action, results: tuple[object, ...] | None) -> bool:
    times = run.amount(action.amount) if action.amount else 1
    return bool(results) and (
        times is None or len(results or ()) == times * len(run.stand.seats_of(action.party))
    )


def toss(run: Performance, action: Action) -> Truth:
    choice = decisions.given(run, lambda it: _is_as_many(run, action, it.coins))
    coins = choice.coins if choice and action.party is not Party.BOTH else None
    if coins and set(coins) <= {Toss.HEADS, Toss.TAILS}:
        run.figures |= {Measure.HEADS: coins.count(Toss.HEADS), Measure.TAILS: coins.count(Toss.TAILS)}
    elif coins and set(coins) <= {Toss.RIGHT, Toss.WRONG}:
        run.figures[Measure.RIGHT_CALLS] = coins.count(Toss.RIGHT)
    return True


def roll(run: Performance, action: Action) -> Truth:
    """Several dice count as their total, unless the text goes on to ask how each one fell."""
    choice = decisions.given(run, lambda it: _is_as_many(run, action, it.dice))
    dice = choice.dice if choice and action.party is not Party.BOTH else None
    if dice and (len(dice) == 1 or not any(each.conditions for each in run.link.effect.actions)):
        run.figures[Measure.DIE_RESULT] = sum(dice)
    return True


def declare(run: Performance, action: Action) -> Truth:
    choice = decisions.given(
        run, lambda it: bool(it.declares and may_declare(action, it.declares, run.stand))
    )
    if choice:
        run.link = replace(run.link, declares=choice.declares)
        if card := run.state.current(run.link.card):
            run.state = run.state.with_card(replace(card, declared=choice.declares))
    return True


def _traits_meant(declared: str) -> set[Trait]:
    if declared.isdigit():
        return {Trait.NAME, *measures.NUMBERED_TRAITS}
    values = {Trait.TYPE: MONSTER_TYPES, Trait.ATTRIBUTE: ATTRIBUTES, Trait.KIND: tuple(CardKind)}
    return {trait for trait, every in values.items() if declared in every} or {Trait.NAME, Trait.FRAME}


def _is_in_range(number: int, action: Action, stand: Standpoint) -> bool:
    least = matching.value_of(action.amount, stand).low if action.amount and action.or_more else 0
    return least <= number <= (matching.value_of(action.at_most, stand).high if action.at_most else number)


def may_declare(action: Action, declared: str, stand: Standpoint) -> bool:
    """A name can be held against the text only where a card of that name is listed."""
    if action.declares and action.declares.isdisjoint(_traits_meant(declared)):
        return False
    if declared.isdigit() and not _is_in_range(int(declared), action, stand):
        return False
    among = action.declared_among
    if among is None:
        return True
    if (allowed := among.types | among.attributes) and Trait.NAME not in _traits_meant(declared):
        return declared in allowed
    named = [card for card in stand.state.cards.values() if printed_name(card) == declared]
    fitting = (
        matching.fits(replace(among, party=Party.ANY), it, stand, anywhere=True, peek=True) for it in named
    )
    return not named or any_of(fitting) is not False
