"""What a player picks when activating an effect: a bullet, targets, cards for the cost, a name."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.effects.action import Cost
from app.effects.effect import Effect
from app.effects.selection import Measure, Ref
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.actions.proposals import DESTINATIONS
from app.engine.ruling import EffectVerdict, Verdict
from app.engine.seating import team_of
from app.engine.situation import CardId, ChangeLp, Event, Move, Placed
from app.web.board.duel import Duel

_PAID_TO = DESTINATIONS | {Verb.DETACH: Zone.GRAVEYARD}


@dataclass(frozen=True)
class Payment:
    """One part of a cost that is paid with cards of the player's choosing."""

    field: str
    bullet: int | None
    cost: Cost
    cards: list[CardId]
    most: int | None


@dataclass(frozen=True)
class Offer:
    """One effect of a card, with everything that can be chosen for it now."""

    card: Placed
    effect: Effect
    verdict: EffectVerdict
    targets: list[CardId]
    most_targets: int | None
    payments: list[Payment]

    @property
    def declares(self) -> bool:
        return any(step.verb is Verb.DECLARE for step in (*self.effect.costs, *self.effect.actions))

    @property
    def needs_choices(self) -> bool:
        return bool(self.effect.options or self.payments or self.declares or len(self.targets) > 1)


def offers_for(duel: Duel, card: Placed) -> list[Offer]:
    """Its effects, the usable ones first, then the one that came nearest."""
    if not card.known or card.id not in duel.verdicts:
        return []
    effects = {effect.label: effect for effect in card.known.reading.effects}
    offers = [
        _offer(duel, card, effects[verdict.effect], verdict)
        for verdict in duel.verdicts[card.id].effects
        if verdict.effect in effects
    ]
    deciding = duel.verdicts[card.id].reasons
    return sorted(
        offers, key=lambda it: (list(Verdict).index(it.verdict.verdict), it.verdict.reasons != deciding)
    )


def one_tap_offer(duel: Duel, card: Placed) -> Offer | None:
    """The card's only usable effect, if there is nothing to choose."""
    usable = [offer for offer in offers_for(duel, card) if offer.verdict.verdict is not Verdict.NO]
    return usable[0] if len(usable) == 1 and not usable[0].needs_choices else None


def _offer(duel: Duel, card: Placed, effect: Effect, verdict: EffectVerdict) -> Offer:
    costs = {(bullet, part): cost for bullet, part, cost in _costs(effect)}
    payments = [
        Payment(_field(it.bullet, it.part), it.bullet, costs[it.bullet, it.part], payers, it.most)
        for it in verdict.costs or ()
        if (payers := [payer for payer in it.cards if payer in duel.now])
    ]
    offered = (verdict.targets or (), *(verdict.bullet_targets or {}).values())
    targets = [target for each in offered for target in each if target in duel.now]
    limits = [selection.most for selection in effect.targets]
    most = sum(filter(None, limits)) if limits and all(limits) and not effect.options else None
    return Offer(card, effect, verdict, list(dict.fromkeys(targets)), most, payments)


def _costs(effect: Effect) -> Iterator[tuple[int | None, int, Cost]]:
    """Each with the bullet that it belongs to, and its place there."""
    yield from ((None, part, cost) for part, cost in enumerate(effect.costs))
    for bullet, option in enumerate(effect.options, 1):
        yield from ((bullet, part, cost) for part, cost in enumerate(option.costs))


def _field(bullet: int | None, part: int) -> str:
    return f"cost{part}" if bullet is None else f"cost{bullet}.{part}"


def cost_events(
    duel: Duel, offer: Offer, choice: int | None, picked: dict[str, tuple[CardId, ...]]
) -> tuple[Event, ...] | None:
    """None leaves the cost to the engine. Once any of it is named, all of it has to be."""
    costs = {
        _field(bullet, part): cost for bullet, part, cost in _costs(offer.effect) if bullet in (None, choice)
    }
    if not any(map(picked.get, costs)):
        return None
    events: list[Event] = []
    team = team_of(offer.card.seat)
    for field, cost in costs.items():
        if cost.verb in _PAID_TO and cost.cards:
            is_itself = cost.cards.cards.ref is Ref.THIS and cost.verb is not Verb.DETACH
            cards = (offer.card.id,) if is_itself else picked.get(field, ())
            to = _PAID_TO[cost.verb]
            events += [Move(card=card, to=to, destroyed=cost.verb is Verb.DESTROY) for card in cards]
        elif cost.verb is Verb.PAY_LP and (amount := cost.amount):
            units = {Measure.FIXED: 1, Measure.LP: duel.ruling.lp[team]}.get(amount.measure, 0)
            events.append(ChangeLp(team=team, change=-(amount.value * units // amount.divisor)))
    return tuple(events)
