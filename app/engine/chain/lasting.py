"""Starting what a resolving link leaves in force."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.modifier import Lasting, Modifier
from app.effects.selection import CardFilter, Mark, Ref, Selection
from app.effects.terms import Position
from app.engine.activation import eligibility
from app.engine.board import amounts, stats
from app.engine.board.state import InForce
from app.engine.board.truth import Truth, any_of
from app.engine.chain.choosing import choose
from app.engine.chain.performance import Performance, leave_open
from app.engine.play import changes
from app.engine.situation import Placed

_FIXED_AS_IT_BEGINS = frozenset({*stats.STAT_CHANGES, Lasting.NEGATED, Lasting.NEGATE_SAME_NAME})


def _is_fixed_as_it_begins(modifier: Modifier) -> bool:
    return modifier.kind in _FIXED_AS_IT_BEGINS and not modifier.goes_on_negating


def start_modifiers(run: Performance, action: Action) -> Truth:
    return any_of([_start(run, modifier, action) for modifier in action.modifiers] or [True])


def _start(run: Performance, modifier: Modifier, action: Action) -> Truth:
    link = run.link
    force = InForce(
        modifier=modifier,
        source=run.stand.card,
        printed_on=link.printed_on,
        seat=link.seat,
        key=(),
        effect=link.effect,
        link=link,
        previous=run.previous,
    )
    wanted = modifier.cards
    if modifier.kind is Lasting.NEGATE_SAME_NAME and link.declares:
        named = replace(modifier, cards=CardFilter(names=frozenset({link.declares})))
        force, wanted = replace(force, modifier=named), None
    if (
        wanted
        and modifier.goes_on_negating
        and Mark.IN_THIS_COLUMN in wanted.marks
        and not force.source.column
    ):
        run.note("chain.resolve", "not_applied", None, action)
        return True
    if wanted is not None and (wanted.ref is not None or action.cards or _is_fixed_as_it_begins(modifier)):
        strict = modifier.kind is Lasting.NEGATED
        cards = choose(run, action, action.cards or Selection(cards=wanted, every=True, strict=strict))
        if cards is None:
            return leave_open(run, action)
        if modifier.kind is not Lasting.NEGATE_SAME_NAME:
            cards = _face_up(run, cards, action)
        if modifier.exact:
            cards = [card for card in cards if eligibility.has_enough_to_lose(modifier, card, run.stand)]
        if not cards:
            return False
        force, run.previous = replace(force, affected=tuple(cards)), tuple(cards)
    if modifier in link.effect.modifiers:
        pass  # It applies from the card itself, for as long as that stays.
    elif modifier.kind in stats.STAT_CHANGES:
        _change_stats(run, force, action)
    else:
        run.state = changes.linger(run.state, force)
    run.note("chain.resolve", "lasts", None, action)
    return True


def _face_up(run: Performance, cards: list[Placed], action: Action) -> list[Placed]:
    for card in cards:
        if card.position is Position.SET:
            run.note("resolve.target", "face_down", card, action)
    return [card for card in cards if card.position is not Position.SET]


def _change_stats(run: Performance, force: InForce, action: Action) -> None:
    """An activated effect works out its numbers once, as it resolves."""
    modifier = force.modifier
    on_itself = modifier.cards is not None and modifier.cards.ref is Ref.THIS
    previous = force.previous if on_itself and force.previous else run.previous
    for card in force.affected or ():
        stand = replace(run.stand, affected=card, previous=previous)
        amount = amounts.value_of(modifier.amount, stand).exactly if modifier.amount else None
        if modifier.amount and amount is None:
            leave_open(run, action)
        elif (
            modifier.kind in (Lasting.GAIN, Lasting.BECOME_ORIGINAL)
            or modifier.conditions
            or modifier.stats.isdisjoint(stats.STATS)
        ):
            run.state = changes.linger(run.state, replace(force, affected=(card,), value=amount))
        else:
            _fix_stats(run, force, card, amount)


def _fix_stats(run: Performance, force: InForce, card: Placed, amount: int | None) -> None:
    kind = force.modifier.kind
    now = [stats.current(run.state, card, stat).exactly for stat in stats.STATS]
    for stat, own, other in zip(stats.STATS, now, reversed(now), strict=True):
        if stat in force.modifier.stats or kind is Lasting.SWAP_STATS:
            value = (
                amount
                if kind is Lasting.BECOME
                else stats.scaled(own, force)
                if kind is Lasting.SCALE
                else other
            )
            run.state = changes.fix_stat(run.state, card, stat, value, force)
