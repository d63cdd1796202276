"""Starting what a resolving link leaves in force."""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Mark, Measure, Ref, Selection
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
_BATTLERS = frozenset({Ref.THEIR_BATTLER, Ref.YOUR_BATTLER, Ref.ATTACKER, Ref.ATTACK_TARGET})
_IN_BATTLE = frozenset({Mark.BATTLING, Mark.BATTLING_THIS, Mark.ATTACKING, Mark.BEING_ATTACKED})


def _is_fixed_as_it_begins(modifier: Modifier) -> bool:
    return modifier.kind in _FIXED_AS_IT_BEGINS and not modifier.goes_on_negating


def _awaits_a_battle(modifier: Modifier) -> bool:
    """ "This turn, if it battles, that opponent's monster ..." falls on whichever monster that will be."""
    cards = modifier.cards
    if cards is None or not modifier.conditions or modifier.duration is not Duration.TURN:
        return False
    return cards.ref in _BATTLERS or (cards.ref is None and not cards.marks.isdisjoint(_IN_BATTLE))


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
    if _awaits_a_battle(modifier):
        run.state = changes.linger(run.state, force)
        run.note("chain.resolve", "lasts", None, action)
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
    before = _total_atk(run, force)
    for card in force.affected or ():
        stand = run.stand_for(modifier.amount) if modifier.amount else run.stand
        stand = replace(
            stand, affected=card, previous=stand.previous if stand is run.before_move else previous
        )
        amount = amounts.value_of(modifier.amount, stand).exactly if modifier.amount else None
        if modifier.amount and modifier.amount.measure is Measure.JUST_LOST and run.atk_lost is not None:
            amount = run.atk_lost * modifier.amount.value // modifier.amount.divisor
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
    after = _total_atk(run, force)
    if before is not None and after is not None and after < before:
        run.atk_lost = before - after


def _total_atk(run: Performance, force: InForce) -> int | None:
    """None where it is not known, or no later step asks for it."""
    asked = (each.amount for action in run.link.effect.actions for each in action.modifiers)
    own = (action.amount for action in run.link.effect.actions)
    if not any(each and each.measure is Measure.JUST_LOST for each in (*asked, *own)):
        return None
    values = [
        stats.current(run.state, run.state.cards[card.id], Measure.ATK).exactly
        for card in force.affected or ()
    ]
    return None if None in values else sum(filter(None, values))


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
