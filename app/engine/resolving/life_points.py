"""The steps that change LP."""

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.happening import Cause
from app.effects.selection import Amount, Measure
from app.effects.terms import Party
from app.effects.verb import Verb
from app.engine.actions.proposals import LP_VERBS, LifeChange
from app.engine.duel.reasons import because
from app.engine.duel.truth import Truth, any_of
from app.engine.queries.amounts import life_points
from app.engine.resolving.performance import Performance
from app.engine.seating import TEAMS, team_of
from app.engine.situation import Seat

_FIGURES = {
    Verb.DAMAGE: Measure.EFFECT_DAMAGE,
    Verb.PAY_LP: Measure.LP_PAID,
    Verb.GAIN_LP: Measure.LP_GAINED,
    Verb.LOSE_LP: Measure.LP_LOST,
}


def _seats_meant(run: Performance, party: Party) -> list[Seat] | None:
    """ "Its controller" is known where the link is about just one card."""
    if party not in (Party.CONTROLLER, Party.OWNER):
        return None if party is Party.ANY else run.stand.seats_of(party)
    cards = run.link.targets or (run.before_move.previous if run.before_move else None) or ()
    if not cards and run.link.event and run.link.event.card:
        cards = (run.link.event.card,)
    if len(cards) != 1:
        return None
    card = run.state.current(cards[0]) or cards[0]
    return [card.owner if party is Party.OWNER else card.seat]


def _can_pay(run: Performance, amount: int, seats: list[Seat]) -> bool:
    """The cost of an illegal activation is still paid."""
    is_forced = run.cause is Cause.COST and run.dry is None
    return is_forced or all(life_points(team_of(seat), run.stand).high >= amount for seat in seats)


def _as_one_side(amount: Amount, party: Party) -> Amount:
    """In "damage to each player for each card returned to their hand", each counts their own."""
    if amount.of is None:
        return amount
    pasts = tuple(
        replace(it, destination=replace(it.destination, party=party))
        if it.destination and it.destination.party is Party.BOTH
        else it
        for it in amount.of.history
    )
    return replace(amount, of=replace(amount.of, history=pasts))


def change_lp(run: Performance, action: Action) -> Truth:
    if (
        action.party is Party.BOTH
        and action.amount
        and _as_one_side(action.amount, Party.YOU) != action.amount
    ):
        amounts = {it: _as_one_side(action.amount, it) for it in (Party.YOU, Party.OPPONENT)}
        return any_of([change_lp(run, replace(action, party=it, amount=amounts[it])) for it in amounts])
    sign, happening = LP_VERBS[action.verb]
    amount, seats = run.amount(action.amount), _seats_meant(run, action.party)
    if action.verb is Verb.PAY_LP and amount and not _can_pay(run, amount, seats or []):
        return False
    if run.dry:
        has_weight = amount != 0 or action.verb in (Verb.PAY_LP, Verb.LOSE_LP) or not run.dry.is_first
        return has_weight and not run.is_shut_out(action)
    if amount is None or seats is None or action.or_more:
        run.doubt(action, teams=frozenset(map(team_of, seats) if seats else TEAMS))
        return True
    attack = run.state.attack
    if action.join is Join.IF_YOU_DO and run.battle:  # dealt at the very time that it stops the attack
        run.state = replace(run.state, attack=run.battle)
    done = run.carry_out([LifeChange(seat, sign * amount, happening) for seat in seats]).done
    run.state = run.state if run.state.attack is attack else replace(run.state, attack=attack)
    changes = [each for each in done if isinstance(each, LifeChange) and each.change]
    for each in changes:
        run.reasons.append(
            because("chain.resolve", "lp_changed", team=team_of(each.seat), amount=each.change)
        )
    dealt = next((abs(each.change) for each in changes if each.happening is happening), 0)
    run.figures |= {_FIGURES[action.verb]: dealt, Measure.SAME: dealt}
    if action.verb is Verb.DAMAGE and action.party is Party.YOU:
        run.figures[Measure.BATTLE_DAMAGE] = dealt
    return bool(changes)


def set_lp(run: Performance, action: Action) -> Truth:
    amount, seats = run.amount(action.amount), _seats_meant(run, action.party)
    if amount is None or seats is None:
        run.doubt(action, teams=frozenset(TEAMS))
    else:
        run.carry_out([LifeChange(seat, amount - run.state.lp[team_of(seat)]) for seat in seats])
    return True
