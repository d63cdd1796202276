"""The sheet's second page: the deck's effects against the cards to prepare for."""

from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from starlette.requests import Request

from app.ask.pairs import Meeting, pairings
from app.cards.model import Card
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.engine.ruling import Outcome, Verdict
from app.engine.situation import RuleSet
from app.web.answer.asking import view_of
from app.web.dependencies import catalog_of, corrections_of
from app.web.picking import unique_name
from app.web.versus.table import left_out, outcome_of
from app.wording.effect_names import effect_name
from app.wording.language import N_

MOST_THREATS = 15
MOST_CARDS = 90  # a full Main, Extra and Side Deck, with no card twice

# The worst for the deck's owner first.
FATES = {
    "stops": N_("Stopped by"),
    "depends": N_("Check"),
    "chains": N_("Can be chained, without stopping it"),
}
_STOPPED = (Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED, Outcome.NO_EFFECT)


class Exposure(NamedTuple):
    card: Card
    effect: str  # by its words
    threats: dict[str, list[Card]]  # by fate; those that cannot be chained are left out


def usual_threats(cards: CardSource) -> str:
    """The common hand traps, as a list in the reader's language."""
    names = files(__package__).joinpath("threats.txt").read_text(encoding="utf-8").splitlines()
    return "\n".join(unique_name(known, cards) for known in map(cards.find, names) if known)


def exposures(
    request: Request, deck: list[KnownCard], threats: list[KnownCard], rules: RuleSet
) -> list[Exposure]:
    return [one for known in deck for one in _of_card(request, known, threats, rules)]


def _of_card(
    request: Request, known: KnownCard, threats: list[KnownCard], rules: RuleSet
) -> Iterator[Exposure]:
    by_effect = {
        effect.label: defaultdict[str, list[Card]](list)
        for effect in known.reading.effects
        if effect.activates
    }
    for threat in threats if by_effect else ():
        for label, fate in _fates(request, threat, known, rules).items():
            if label in by_effect:
                by_effect[label][fate].append(threat.card)
    for label, found in by_effect.items():
        yield Exposure(
            known.card, effect_name(known, label), {fate: found[fate] for fate in FATES if fate in found}
        )


def _fates(request: Request, threat: KnownCard, known: KnownCard, rules: RuleSet) -> dict[str, str]:
    """For each effect of the deck's card, the worst that any effect of the threat does when chained to it."""
    corrections = corrections_of(request).for_cards([threat.card, known.card])
    found = pairings(
        threat, known, catalog_of(request), rules=rules, corrections=corrections, kinds=[Meeting.CHAIN]
    )
    fates: dict[str, str] = {}
    for pairing in found + left_out(found, threat, known):
        label, verdict = pairing.effect_b or "", pairing.answer.headline.verdict
        if verdict is not Verdict.NO:
            fate = _fate(verdict, outcome_of(request, view_of(pairing.answer)))
            fates[label] = min(fate, fates.get(label, fate), key=list(FATES).index)
    return fates


def _fate(verdict: Verdict | None, outcome: Outcome | None) -> str:
    if verdict is not Verdict.YES or outcome is Outcome.DEPENDS:
        return "depends"
    return "stops" if outcome in _STOPPED else "chains"
