"""Adding a link to the chain: the card is shown, its cost is paid and its limits are spent."""

from msgspec.structs import replace

from app.effects.action import Cost
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure, Ref
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.engine.activation import eligibility, triggers
from app.engine.activation.place import home_zone
from app.engine.activation.trial import Trial
from app.engine.board import amounts
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, Link, State, Use
from app.engine.combat import replay
from app.engine.play import changes, facts
from app.engine.play.changes import BY_RULE, Doer
from app.engine.seating import team_of
from app.engine.situation import ChangeLp, ChangeStats, Event, Move, Placed


def _show_card(state: State, card: Placed) -> State:
    if card.zone is Zone.HAND:
        home = home_zone(card)
        for replaced in state.in_zone(home) if home is Zone.FIELD else ():
            if replaced.seat == card.seat:
                state = changes.send(state, replaced, Zone.GRAVEYARD, BY_RULE)
        state = changes.relocate(state, card, home, card.seat, Position.FACE_UP)
    shown = replace(
        state.cards[card.id], position=Position.FACE_UP, activated_turn=state.duel.turn, column=card.column
    )
    return state.with_card(shown)


def _pay_unlisted(state: State, cost: Cost, link: Link, listed: tuple[Event, ...]) -> State:
    """Pay what the text leaves no choice about and the event did not list."""
    doer = Doer(Cause.COST, link.seat, link.card)
    card = state.current(link.card)
    if cost.verb is Verb.PAY_LP and cost.amount and not any(isinstance(event, ChangeLp) for event in listed):
        price = amounts.value_of(cost.amount, Standpoint.of_link(state, link)).exactly or 0
        return changes.change_lp(state, team_of(link.seat), -price, Happening.LP_PAID, doer)
    if card is None or (cost.cards is not None and cost.cards.cards.ref is not Ref.THIS):
        return state
    if cost.verb is Verb.DETACH and card.materials and cost.amount and cost.amount.measure is Measure.FIXED:
        card = replace(card, materials=max(0, card.materials - cost.amount.value))
        return state.with_card(card).noting(doer.did(Happening.DETACHED, card=card, life=card.life))
    if cost.cards is not None and cost.verb in eligibility.DESTINATIONS:
        return changes.send(state, card, eligibility.DESTINATIONS[cost.verb], doer, cost.verb)
    return state


def _aims_at_last_link(trial: Trial) -> bool:
    """A negation that is chained to its one listed target is meant for that card."""
    chain = trial.state.chain
    kinds = {modifier.kind for action in trial.effect.actions for modifier in action.modifiers}
    negates = Lasting.NEGATED in kinds or Lasting.NEGATE_SAME_NAME in kinds
    return negates and bool(chain) and [card.id for card in trial.targets or ()] == [chain[-1].card.id]


def _forced_targets(trial: Trial) -> tuple[Placed, ...] | None:
    """The targets, where the board leaves no choice."""
    selections, listed = trial.effect.targets, trial.targets or []
    if not selections:
        return None if trial.effect.options else ()
    closed = trial.state.duel.complete or all(each.cards.ref for each in selections)
    closed = closed or _aims_at_last_link(trial)
    takes_all = any(each.every for each in selections) or len(listed) <= sum(
        each.least for each in selections
    )
    return tuple(listed) if closed and takes_all and (listed or trial.effect.mandatory) else None


def swear_oaths(state: State, link: Link) -> State:
    for oath in link.effect.oaths:
        if oath.kind is not Lasting.CANNOT_RESPOND:
            force = InForce(
                modifier=oath,
                source=link.card,
                printed_on=link.printed_on,
                seat=link.seat,
                key=(),
                effect=link.effect,
                link=link,
            )
            state = changes.linger(state, force)
    return state


def add_link(
    trial: Trial,
    targets: tuple[Placed, ...] | None = None,
    cost: tuple[Event, ...] | None = None,
    declares: str | None = None,
) -> State:
    state, effect = trial.state.later(), trial.effect
    if trial.card_activation and trial.card.zone in (Zone.HAND, Zone.SPELL_TRAP, Zone.FIELD):
        state = _show_card(state, trial.card)
    shown = state.cards[trial.card.id]
    link = replace(
        trial.as_link(),
        card=shown,
        life=shown.life,
        declares=declares,
        event=trial.met and trial.met.occurrence,
        targets=targets if targets is not None else _forced_targets(trial),
        rank=None if trial.card_activation else triggers.rank(state, effect, trial.card, trial.seat),
    )
    paid = tuple(state.cards[event.card] for event in cost or () if isinstance(event, Move))
    state = replace(state, chain=(*state.chain, link), answering=True)
    for event in cost or ():
        if not isinstance(event, ChangeStats) or state.cards[event.card].zone is Zone.MONSTER:
            state = facts.apply(state, event, Doer(Cause.COST, link.seat, shown), effect.costs)
    for each in (*trial.waiver_costs, *effect.costs):
        state = _pay_unlisted(state, each, link, cost or ())
    link = replace(link, life=state.cards[shown.id].life, paid=paid if cost is not None else None)
    use = Use(card=trial.printed_on, label=effect.label, seat=link.seat)
    state = replace(swear_oaths(state, link), chain=(*state.chain[:-1], link), uses=(*state.uses, use))
    return replay.watch(state)
