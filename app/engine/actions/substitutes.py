"""The price of a substitute: what is given up so that a card is not destroyed."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Measure, Selection
from app.effects.terms import ON_FIELD, Zone
from app.effects.verb import Verb
from app.engine.actions import eligibility
from app.engine.actions.proposals import DESTINATIONS, LP_VERBS, LifeChange, Moving, Proposal, Recounting
from app.engine.continuous import in_force
from app.engine.duel.numbers import at_least
from app.engine.duel.reasons import because_of
from app.engine.duel.records import Doubt, InForce
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of, opposite
from app.engine.queries import matching, measures
from app.engine.queries.found import Found
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import CardId, Choice, Choose, Placed

_HELD = {Verb.DETACH: Measure.MATERIALS, Verb.REMOVE_COUNTER: Measure.COUNTERS}


def _steps(force: InForce) -> tuple[Action, ...]:
    """Where only the kind of price was read, it is one card or one material."""
    return force.modifier.steps or tuple(
        Action(
            verb=deed.verb,
            cards=Selection(cards=deed.cards) if deed.cards else None,
            amount=Amount() if deed.verb is Verb.DETACH else None,
        )
        for deed in force.modifier.deeds[:1]
    )


def _can_be_destroyed(stand: Standpoint, card: Placed) -> Truth:
    shields = in_force.shields(stand, Lasting.EFFECT_INDESTRUCTIBLE, card) if card.zone in ON_FIELD else []
    return opposite(any_of(truth for _, truth in shields))


def _payers(state: State, force: InForce, step: Action, saved: Placed) -> Found:
    stand = replace(in_force.behind(state, force), affected=saved, previous=(saved,))
    if step.verb in _HELD:
        holder = stand.card if stand.card.zone is Zone.MONSTER or step.verb is Verb.REMOVE_COUNTER else saved
        held = at_least(measures.measure_card(_HELD[step.verb], holder, stand), 1)
        return Found([holder], [], False).narrowed(lambda _: held)
    if step.cards is None:
        return Found([], [], True)
    found = matching.find(step.cards.cards, stand, peek=True)
    choice = state.standing_choices.get(force.source.id)
    if choice and choice.cards and not step.cards.cards.ref:
        found = Found([card for card in found.listed if card.id in choice.cards], [], False)
    found = found.narrowed(
        lambda card: eligibility.allows(step, card, stand) if card.id != saved.id else True
    )
    if step.verb is Verb.DESTROY:
        found = found.narrowed(lambda card: _can_be_destroyed(stand, card))
    return found.narrowed(lambda card: card.id != saved.id or bool(step.cards and step.cards.cards.ref))


def can_pay(state: State, force: InForce, saved: Placed, with_it: Collection[CardId] = ()) -> Truth:
    """Whether there is anything to give up in the card's place, but for what is being destroyed `with_it`."""
    steps = (step for step in _steps(force) if step.verb not in LP_VERBS)
    return all_of(
        _payers(state, force, step, saved).without(with_it if step.verb is Verb.DESTROY else ()).at_least(1)
        for step in steps
    )


def offered(state: State, choice: Choice) -> Iterator[Choose]:
    """The optional replacements that a decision may be about: it names the card, or what that gives up."""
    kinds = (Lasting.EFFECT_SUBSTITUTE, Lasting.GOES_ELSEWHERE)
    for force in (it for kind in kinds for it in in_force.applying(state, kind) if it.modifier.optional):
        if choice.declines or choice.option == 1 or choice.cards == (force.source.id,):
            yield Choose(card=force.source.id, declines=choice.declines)
        elif choice.cards and force.modifier.kind is Lasting.EFFECT_SUBSTITUTE:
            payers = (_payers(state, force, step, force.source).listed for step in _steps(force))
            if {card.id for each in payers for card in each}.issuperset(choice.cards):
                yield Choose(card=force.source.id, cards=choice.cards)


def price(state: State, force: InForce, saved: Placed) -> tuple[list[Proposal], Doubt | None]:
    """What surely goes, and what a choice leaves in doubt."""
    paid: list[Proposal] = []
    cards: set[str] = set()
    teams: set[str] = set()
    stand = in_force.behind(state, force)
    for step in _steps(force):
        amount = matching.value_of(step.amount, stand).exactly if step.amount else None
        found = _payers(state, force, step, saved)
        if step.verb in LP_VERBS and amount is not None:
            sign, happening = LP_VERBS[step.verb]
            paid.append(LifeChange(stand.seat_of(step.party), sign * amount, happening))
        elif step.verb in LP_VERBS:
            teams.add(team_of(stand.seat_of(step.party)))
        elif step.verb in _HELD:
            counter = step.amount.counter if step.amount else None
            paid += [Recounting(card, step.verb, amount and -amount, counter) for card in found.listed]
        elif step.verb in DESTINATIONS and len(found.sure) == 1 and not (found.maybe or found.open):
            paid.append(Moving(found.sure[0], DESTINATIONS[step.verb], step.verb))
        else:
            cards |= {card.id for card in found.listed} or {saved.id}
    reason = because_of(force, "resolve.replacement", "may_apply")
    return paid, Doubt(
        reason=reason, cards=frozenset(cards), teams=frozenset(teams)
    ) if cards or teams else None
