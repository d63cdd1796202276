"""What a player can pick when activating an effect: the cards for its cost, and each bullet's targets."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Effect
from app.effects.selection import Measure, Selection
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.actions import options
from app.engine.actions.proposals import DESTINATIONS
from app.engine.activation.trial import Trial
from app.engine.duel.cards import is_listed
from app.engine.queries.found import Found
from app.engine.ruling import CostOffer
from app.engine.situation import CardId


def _ids(found: Found) -> list[CardId]:
    return [card.id for card in found.listed if is_listed(card.id)]


def _as_printed(trial: Trial) -> Effect:
    """With all its bullets, where the trial is of just one."""
    effects = trial.printed_on.known.reading.effects if trial.printed_on.known else ()
    return next((each for each in effects if each.label == trial.effect.label), trial.effect)


def _payers(cost: Action, wanted: Selection, trial: Trial) -> list[CardId]:
    is_chosen = cost.verb in DESTINATIONS and not (wanted.cards.ref or wanted.from_top)
    if not is_chosen and cost.verb is not Verb.DETACH:
        return []
    found = options.choices_for(cost, wanted, trial.stand, as_cost=True)
    if is_chosen:
        return _ids(found)
    return _ids(Found([each for host in found.listed for each in trial.state.materials_of(host)], [], False))


def _materials_due(cost: Action) -> tuple[int, int | None]:
    if cost.amount is None or cost.amount.measure is not Measure.FIXED:
        return 1, None
    return cost.amount.value, None if cost.or_more or cost.at_most else cost.amount.value


def _payments(costs: tuple[Action, ...], bullet: int | None, trial: Trial) -> Iterator[CostOffer]:
    known = trial.printed_on.known
    for part, cost in enumerate(costs):
        wanted = cost.cards
        if wanted is None or not (cards := _payers(cost, wanted, trial)):
            continue
        least, most = _materials_due(cost) if cost.verb is Verb.DETACH else (wanted.least, wanted.most)
        yield CostOffer(
            part=part,
            bullet=bullet,
            cards=cards,
            least=least,
            most=most,
            to=DESTINATIONS.get(cost.verb, Zone.GRAVEYARD),
            quote=cost.span.quote(known.card) if cost.span and known else None,
        )


def costs(trial: Trial) -> list[CostOffer] | None:
    effect = _as_printed(trial)
    found = list(_payments(effect.costs, None, trial))
    for bullet, option in enumerate(effect.options, 1):
        found += _payments(option.costs, bullet, trial)
    return found or None


def bullet_targets(trial: Trial) -> dict[int, list[CardId]] | None:
    effect, found = _as_printed(trial), {}
    for bullet, option in enumerate(effect.options, 1):
        if option.targets:
            stand = replace(trial.stand, effect=replace(effect, targets=option.targets))
            pools = (
                options.target_choices(at, it, option.actions, stand) for at, it in enumerate(option.targets)
            )
            found[bullet] = list(dict.fromkeys(card for pool in pools for card in _ids(pool)))
    return found or None
