"""What a player picks when activating an effect: a bullet, targets, cards for the cost, a name."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from app.effects.action import Cost
from app.effects.effect import Effect
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.terms import ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.engine.actions.proposals import DESTINATIONS
from app.engine.ruling import EffectVerdict, Verdict
from app.engine.seating import other_team, team_of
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
    payments = [
        Payment(field, bullet, cost, payers, None if cost.verb is Verb.DETACH else cost.cards.most)
        for field, bullet, cost in _costs(effect)
        if cost.verb in _PAID_TO and cost.cards and (payers := _payers(duel, card, cost))
    ]
    targets = [target for target in verdict.targets or () if target in duel.now]
    # The ruling lists targets for one bullet only. It will object if another's is picked wrongly.
    for selection in (selection for option in effect.options for selection in option.targets):
        targets += _roughly(duel, card, selection.cards, ON_FIELD)
    limits = [selection.most for selection in effect.targets]
    most = sum(filter(None, limits)) if limits and all(limits) and not effect.options else None
    return Offer(card, effect, verdict, list(dict.fromkeys(targets)), most, payments)


def _costs(effect: Effect) -> Iterator[tuple[str, int | None, Cost]]:
    """Each with the name of its form field, and the bullet that it belongs to."""
    for index, cost in enumerate(effect.costs):
        yield f"cost{index}", None, cost
    for bullet, option in enumerate(effect.options, 1):
        for index, cost in enumerate(option.costs):
            yield f"cost{bullet}.{index}", bullet, cost


def _payers(duel: Duel, user: Placed, cost: Cost) -> list[CardId]:
    if cost.verb is Verb.DETACH:
        return duel.materials_of(user)
    if cost.cards is None or cost.cards.cards.ref or cost.cards.from_top:
        return []
    wanted = cost.cards.cards
    own = replace(wanted, party=Party.YOU) if wanted.party is Party.ANY else wanted
    return _roughly(duel, user, own, frozenset({Zone.HAND}) if cost.verb is Verb.DISCARD else ON_FIELD)


def _roughly(duel: Duel, user: Placed, wanted: CardFilter, usual_zones: frozenset[Zone]) -> list[CardId]:
    """The cards of the right side, zone and kind. The engine checks the rest once one is picked."""
    zones = wanted.zones.union(*(each.zones for each in wanted.any_of)) or usual_zones
    barred = {Party.YOU: other_team(team_of(user.seat)), Party.OPPONENT: team_of(user.seat)}.get(wanted.party)
    return [
        card.id
        for card in duel.now.values()
        if card.zone in zones
        and team_of(card.seat) != barred
        and (card.id != user.id or (card.zone is Zone.MONSTER and not wanted.other))
        and not (card.known and wanted.kinds and card.known.card.kind not in wanted.kinds)
    ]


def cost_events(
    duel: Duel, offer: Offer, choice: int | None, picked: dict[str, tuple[CardId, ...]]
) -> tuple[Event, ...] | None:
    """None leaves the cost to the engine. Once any of it is named, all of it has to be."""
    costs = {field: cost for field, bullet, cost in _costs(offer.effect) if bullet in (None, choice)}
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
